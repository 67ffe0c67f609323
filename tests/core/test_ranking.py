import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import f_classif, f_regression

from orangecontrib.ensemblelab.core import InputError, rank_models
from orangecontrib.ensemblelab.core.ranking.descriptors import relevance

seeds = st.integers(0, 10**6)
methods = st.sampled_from(["dot-product", "borda"])

EXAMPLE = pd.DataFrame(
    {
        "model": np.repeat(list("ABC"), 3),
        "set": ["train", "verify", "test"] * 3,
        "rmse": [0.4, 0.5, 0.5, 0.2, 0.6, 0.7, 0.3, 0.4, 0.45],
        "q2": [0.7, 0.6, 0.65, 0.9, 0.5, 0.4, 0.8, 0.7, 0.6],
        "complexity": np.repeat([10, 110, 30], 3),
    }
)


def random_scores(seed):
    values = np.random.default_rng(seed).integers(1, 6, (2, 18)) / 10
    keys = {"model": np.repeat(list("ABCDEF"), 3), "set": ["train", "verify", "test"] * 6}
    return pd.DataFrame(keys | {"rmse": values[0], "q2": values[1]})


def scores_of(table, method="dot-product"):
    return rank_models(table, method).sort_index().score.tolist()


def test_the_worked_example_holds():
    simple = EXAMPLE.drop(columns="complexity")
    assert scores_of(EXAMPLE) == pytest.approx([2.1635, 0.9571, 2.4554], abs=5e-5)
    assert scores_of(simple) == pytest.approx([1.1635, 0.7071, 1.6454], abs=5e-5)
    assert scores_of(EXAMPLE, "borda") == [10, 16, 10]
    assert scores_of(simple, "borda") == [8, 10, 6]
    assert rank_models(EXAMPLE, "borda")["rank"].to_dict() == {"A": 1, "C": 1, "B": 3}


@pytest.mark.parametrize(
    ("sets", "dot_product", "borda"),
    [
        (["train", "test"], [0.9 * 0.5, 0.5 * 1, 1 * 0.75], [5, 4, 3]),
        (["test"], [0.9, 0.5, 1], [2, 3, 1]),
        (["train"], [0.5, 1, 0.75], [3, 1, 2]),
        (["train", "verify"], np.sqrt([0.5 * 0.75, 1 * 0.5, 0.75 * 1]), [2.5, 2, 1.5]),
    ],
)
def test_an_absent_set_drops_out(sets, dot_product, borda):
    table = EXAMPLE.loc[EXAMPLE.set.isin(sets), ["model", "set", "rmse"]]
    assert scores_of(table) == pytest.approx(dot_product)
    assert scores_of(table, "borda") == borda


def test_an_undefined_measure_counts_as_worst():
    table = pd.DataFrame({"model": list("ABC"), "mcc": [np.nan, 0.2, 0.6]})
    assert scores_of(table) == [0.5, 0.5, 1]
    assert scores_of(table, "borda") == [3, 2, 1]


def test_complexity_is_left_out_if_unknown_for_one_model():
    table = EXAMPLE.assign(complexity=np.repeat([10, np.nan, 30], 3))
    assert scores_of(table) == scores_of(EXAMPLE.drop(columns="complexity"))


def test_a_model_that_failed_a_fold_is_not_ranked_on_the_others():
    table = pd.DataFrame({"model": list("AABB"), "fold": [1, 2] * 2, "rmse": [0.1, None, 0.5, 0.6]})
    assert rank_models(table).index.tolist() == ["B", "A"]


def test_values_equal_up_to_rounding_share_a_rank():
    table = pd.DataFrame({"model": list("AB"), "rmse": [0.1 + 0.2, 0.3]})
    for method in ("dot-product", "borda"):
        assert rank_models(table, method)["rank"].tolist() == [1, 1]


def test_the_direction_of_an_unknown_measure_is_never_guessed():
    table = pd.DataFrame({"model": list("AB"), "cost": [1, 2]})
    with pytest.raises(InputError, match="Say whether higher or lower is better"):
        rank_models(table)
    assert rank_models(table, directions={"cost": True}).index[0] == "B"
    assert rank_models(table, directions={"cost": False}).index[0] == "A"


@given(seeds, methods, st.floats(1e-6, 1e6))
def test_row_order_and_a_measures_unit_change_no_rank(seed, method, unit):
    table = random_scores(seed)
    changed = table.assign(rmse=table.rmse * unit).sample(frac=1, random_state=seed)
    pd.testing.assert_frame_equal(rank_models(changed, method), rank_models(table, method))


@given(seeds, st.integers(0, 17), st.sampled_from([0.05, 0.1, 1]))
def test_improving_a_measure_never_lowers_a_borda_place(seed, row, gain):
    table, better = random_scores(seed), random_scores(seed)
    better.loc[row, "q2"] += gain
    places = [rank_models(each, "borda")["rank"][table.model[row]] for each in (better, table)]
    assert places[0] <= places[1]


@given(seeds)
def test_descriptors_are_ordered_as_by_the_f_test(seed):
    rng = np.random.default_rng(seed)
    X, y, classes = rng.normal(size=(30, 8)), rng.normal(size=30), np.arange(30) % 3
    assert (relevance(X, y).argsort() == f_regression(X, y)[0].argsort()).all()
    assert (relevance(X, classes, 3).argsort() == f_classif(X, classes)[0].argsort()).all()
