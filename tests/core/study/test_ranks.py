import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from orangecontrib.ensemblelab.core import InputError, compare_ranks

SHAPES = st.tuples(st.integers(3, 7), st.integers(2, 8))
MATRICES = arrays(float, SHAPES, elements=st.integers(1, 5), fill=st.nothing())


def table(values, measure="rmse"):
    rows = [(f"m{row}", f"d{column}", value) for (row, column), value in np.ndenumerate(values)]
    return pd.DataFrame(rows, columns=["model", "dataset", measure])


def test_36_algorithms_on_15_sets_have_the_papers_critical_difference():
    result = compare_ranks(table(np.random.default_rng(0).random((36, 15))), "rmse")
    assert result.critical_difference == pytest.approx(14.76, abs=0.005)


@given(MATRICES)
def test_ranks_and_p_follow_scipys_friedman_statistic(values):
    k, n = values.shape
    result = compare_ranks(table(values), "rmse")
    ranks = stats.rankdata(values, axis=0)
    np.testing.assert_allclose(result.mean_ranks.sort_index(), ranks.mean(axis=1))
    if np.ptp(ranks, axis=1).any():
        chi2 = stats.friedmanchisquare(*values).statistic
        p = stats.f.sf((n - 1) * chi2 / (n * (k - 1) - chi2), k - 1, (k - 1) * (n - 1))
        assert result.friedman_p == pytest.approx(p, abs=1e-6)


@settings(max_examples=12)
@given(MATRICES, st.integers(0, 99))
def test_row_order_and_direction_change_nothing(values, seed):
    result = compare_ranks(table(values), "rmse")
    other = compare_ranks(table(-values, "q2").sample(frac=1, random_state=seed), "Q2")
    pd.testing.assert_frame_equal(result.ranks, other.ranks)
    assert (result.best, result.cliques) == (other.best, other.cliques)


def test_cliques_join_exactly_the_pairs_within_the_critical_difference():
    values = np.arange(12)[:, None] + 3 * np.random.default_rng(1).normal(size=(12, 20))
    result = compare_ranks(table(values), "rmse")
    means, joined = result.mean_ranks.to_numpy(), np.eye(12, dtype=bool)
    for first, last in result.cliques:
        joined[first : last + 1, first : last + 1] = True
    assert len(result.cliques) > 2
    assert (joined == (abs(means[:, None] - means) < result.critical_difference)).all()


def test_scores_equal_up_to_rounding_share_a_rank():
    result = compare_ranks(table(np.array([[0.3] * 9, [0.1 + 0.2] * 9])), "rmse")
    assert (result.best, result.friedman_p) == (["m0", "m1"], 1)


@pytest.mark.parametrize("n", [2, 5, 6])
def test_a_clean_sweep_of_two_models_has_the_p_of_the_sign_test(n):
    result = compare_ranks(table(np.array([[1] * n, [2] * n])), "rmse")
    assert result.friedman_p == pytest.approx(stats.binomtest(n, n).pvalue)
    assert result.contenders == (["m0"] if n == 6 else ["m0", "m1"])


def test_one_data_set_gives_ranks_but_no_test():
    result = compare_ranks(table(np.array([[2], [1]])), "rmse")
    assert result.best == ["m1"]
    assert np.isnan([result.friedman_p, result.critical_difference]).all()


@pytest.mark.parametrize("absent", [False, True])
def test_a_model_with_one_failed_fold_is_left_out(absent):
    once = table(np.array([[0.1, 0.1], [2, 3], [3, 2]]))
    scores = pd.concat([once.assign(fold=1), once.assign(fold=2)], ignore_index=True)
    scores.loc[0, "rmse"] = np.nan
    result = compare_ranks(scores.dropna() if absent else scores, "rmse")
    assert (list(result.ranks.index), result.left_out) == (["m1", "m2"], ("m0",))


def test_a_data_set_on_which_most_models_failed_is_left_out():
    values = np.array([[1, 1, 1], [2, 2, np.nan], [3, 3, np.nan]])
    result = compare_ranks(table(values), "rmse")
    assert (result.left_out, result.datasets_left_out) == ((), ("d2",))


def test_versions_of_the_descriptors_compete_and_are_never_averaged():
    once = table(np.array([[1, 1], [2, 2]]))
    both = [
        once.assign(descriptors="original"),
        once.assign(descriptors="reduced", rmse=[0, 0, 5, 5]),
    ]
    assert compare_ranks(pd.concat(both), "rmse").best == ["m0 (reduced)"]


def test_the_direction_of_an_unknown_measure_is_never_guessed():
    scores = table(np.array([[1, 1], [2, 2]]), "yield")
    with pytest.raises(InputError, match="higher or lower"):
        compare_ranks(scores, "yield")
    assert compare_ranks(scores, "yield", directions={"yield": True}).best == ["m1"]
