from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.study import Options, analyse

#: Bagging helps most, and PLS is the best base.
ERRORS = {"ZeroR": 1.0, "PLS": 0.6, "DS": 0.8, "BG-PLS": 0.4, "BG-DS": 0.7}
ERRORS |= {"RS-PLS": 0.5, "RS-DS": 0.75}


def study(n_sets, errors=ERRORS, noise=0.01, seed=0):
    cells = list(product([f"d{n}" for n in range(n_sets)], errors, range(1, 6), (1, 2)))
    scores = pd.DataFrame(cells, columns=["dataset", "model", "split", "fold"])
    spread = noise * np.random.default_rng(seed).normal(size=len(scores))
    return scores.assign(rmse=scores["model"].map(errors) + spread)


def answers(scores):
    analysis = analyse(scores)
    return analysis.answers[analysis.shown.variant]["answer"].tolist()


@pytest.mark.parametrize("corrected", [True, False])
def test_wins_follow_scipys_paired_t_test(corrected):
    scores = study(8, noise=0.1)
    wins = analyse(scores, Options(corrected=corrected)).shown.wins
    folds = scores.set_index(["model", "dataset", "split", "fold"])["rmse"].unstack([2, 3])
    for one, other in permutations(ERRORS, 2):
        t = stats.ttest_rel(folds.loc[other], folds.loc[one], axis=1).statistic
        t /= np.sqrt(1 + 10) if corrected else 1  # 1/10 + n_test/n_train in place of 1/10
        expected = (t > 0).sum(), (t > stats.t.ppf(0.975, 9)).sum()
        assert (wins.wins.loc[one, other], wins.significant.loc[one, other]) == expected
        assert wins.as_text([one, other]).loc[one, other] == "{}({})".format(*expected)


def test_identical_models_never_beat_one_another():
    analysis = analyse(study(9, {"a": 1, "b": 1 + 1e-13}, noise=0))
    assert not analysis.shown.wins.wins.any(axis=None)
    assert analysis.headline("")[0].startswith("All 2 algorithms have the same mean rank")


def test_scores_without_folds_give_wins_but_no_significance():
    means = study(3).groupby(["dataset", "model"], as_index=False)["rmse"].mean()
    assert analyse(means).shown.wins.as_text(["PLS", "DS"]).loc["PLS", "DS"] == "3"


def test_the_wins_table_has_the_best_ten_and_zero_r_or_the_selection():
    findings = analyse(study(2, {"ZeroR": 99} | {f"m{n:02}": n for n in range(14)})).shown
    assert findings.rivals([]) == [*(f"m{n:02}" for n in range(10)), "ZeroR"]
    assert findings.rivals(["m13", "m02", "gone"]) == ["m02", "m13"]


def test_the_grid_has_mean_ranks_and_their_margins():
    grid = analyse(study(4)).shown.grid
    assert (list(grid.index), list(grid)) == (["PLS", "DS", "Mean"], ["Single", "BG", "RS", "Mean"])
    np.testing.assert_allclose(grid, [[3, 1, 2, 2], [6, 4, 5, 5], [4.5, 2.5, 3.5, 3.5]])


def test_the_best_of_each_set_stands_beside_zero_r_for_both_versions():
    reduced = study(2, ERRORS | {"DS": 0.1}, noise=0).assign(descriptors="reduced")
    best = analyse(pd.concat([study(2, noise=0).assign(descriptors="original"), reduced])).best
    assert best.iloc[0].tolist() == pytest.approx(["d0", 1, "BG-PLS", 0.4, "DS", 0.1])


def test_a_targets_unit_does_not_change_the_trees():
    scores = study(5, noise=0.1)
    scaled = scores.assign(rmse=scores["rmse"] * np.where(scores["dataset"] == "d2", 1000, 1))
    one, other = analyse(scores).shown, analyse(scaled).shown
    np.testing.assert_allclose(one.algorithm_tree.links, other.algorithm_tree.links)
    np.testing.assert_allclose(one.dataset_tree.links, other.dataset_tree.links)
    assert sorted(one.algorithm_tree.closest_pair) in (["BG-DS", "RS-DS"], ["DS", "RS-DS"])


def test_many_data_sets_answer_the_seven_questions():
    scores = study(20)
    worse = scores.assign(descriptors="reduced", rmse=1.1 * scores["rmse"])
    found = answers(pd.concat([scores.assign(descriptors="original"), worse]))
    starts = ["Yes", "BG, which", "BG-PLS leads", "PLS, which", "PLS, which", "Of 6", "It harms"]
    assert [text[: len(start)] for text, start in zip(found, starts, strict=True)] == starts
    assert "10.0% for the worse" in found[-1]


@pytest.mark.parametrize("n_sets", [1, 2])
def test_few_data_sets_are_said_to_be_too_thin(n_sets):
    assert all(text.startswith("The evidence is too thin") for text in answers(study(n_sets))[:6])


def test_an_ensemble_gains_nothing_by_being_run_on_the_best_base_alone():
    errors = {"BG-PLS": 0.4, "BG-DS": 0.9, "RS-PLS": 0.5, "AR-PLS": 0.6}
    assert answers(study(30, errors))[1].startswith("BG, which")


def test_one_data_set_is_judged_by_its_folds():
    clear, unclear = (analyse(study(1, noise=noise)).headline("")[0] for noise in (0.001, 1))
    assert clear.startswith("BG-PLS has the best RMSE on d0 (0.400), significantly ahead of all")
    assert unclear.endswith("no difference is significant.")


def test_selection_on_all_rows_is_labelled_wherever_the_scores_go():
    analysis = analyse(study(3).assign(descriptors="reduced-on-all-rows"))
    assert "test rows included" in analysis.warnings[0]
    assert "on all rows" in analysis.headline("reduced-on-all-rows")[0]


NAMES = st.lists(
    st.sampled_from([*ERRORS, "Mean", "BG-Mean", "model", "SD"]), min_size=1, unique=True
)


@settings(max_examples=20)
@given(NAMES, st.integers(1, 4), st.sampled_from([0, 0.02, 0.2]), st.integers(0, 99))
def test_any_study_with_gaps_gets_all_its_tables_or_a_message(names, n_sets, gaps, seed):
    scores = study(n_sets, dict.fromkeys(names, 1), noise=seed % 2, seed=seed)
    scores["dataset"] = scores["dataset"].replace({"d0": "model", "d1": "SD"})
    scores.loc[np.random.default_rng(seed).random(len(scores)) < gaps, "rmse"] = np.nan
    try:
        analysis = analyse(scores)
    except InputError:
        assert gaps
        return
    ranked = scores["model"].isin(analysis.shown.models)
    assert scores["rmse"][ranked & scores["dataset"].isin(analysis.shown.datasets)].notna().all()
    assert all(table.columns.is_unique for table in analysis.tables().values())
    assert "nan" not in " ".join([*analysis.headline(""), *analysis.answers[""]["answer"]])
