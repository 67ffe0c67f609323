import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmarks import false_winners
from orangecontrib.ensemblelab.core import InputError, compare_folds
from orangecontrib.ensemblelab.core.comparison import verdict
from orangecontrib.ensemblelab.core.comparison.standings import stand


def folds(splits=3, noise=0.01, seed=0, **means):
    random = np.random.default_rng(seed)
    rows = [
        (name, split + 1, fold + 1, mean + random.normal(0, noise))
        for name, mean in means.items()
        for split, fold in np.ndindex(splits, 5)
    ]
    return pd.DataFrame(rows, columns=["model", "split", "fold", "auc"])


def said(scores):
    standings = stand(scores, "auc", True)
    remarks = [*verdict.warnings(standings), *verdict.notes(standings)]
    return " ".join([verdict.headline(standings), verdict.detail(standings), *remarks])


@pytest.mark.parametrize(("sizes", "ratio"), [({}, 1 / 4), ({"n_train": 90, "n_test": 10}, 1 / 9)])
def test_two_models_get_the_corrected_resampled_t_test(sizes, ratio):
    scores = folds(a=0.7, b=0.71).assign(**sizes)
    differences = scores["auc"].to_numpy()[15:] - scores["auc"].to_numpy()[:15]
    error = np.sqrt(differences.var(ddof=1) * (1 / 15 + ratio))
    (pair,) = compare_folds(scores, "AUC").pairs.itertuples()
    assert (pair.a, pair.b, pair.difference) == ("b", "a", pytest.approx(differences.mean()))
    assert pair.p == pytest.approx(2 * stats.t.sf(abs(pair.difference) / error, 14))
    assert pair.upper == pytest.approx(pair.difference + stats.t.ppf(0.975, 14) * error)


def test_each_pair_uses_its_own_folds_and_the_range_of_all_models():
    scores = folds(a=0.7, b=0.72, c=0.7).drop(index=[15, 16])
    wide = scores.pivot(index=["split", "fold"], columns="model", values="auc")
    differences = (wide["b"] - wide["a"]).dropna()
    q = differences.mean() / np.sqrt(differences.var() * (1 / 13 + 1 / 4) / 2)
    p = compare_folds(scores, "auc").p.at["a", "b"]
    assert p == pytest.approx(stats.studentized_range.sf(q, 3, 12), abs=1e-6)


def test_one_fold_per_split_needs_the_sizes():
    with pytest.raises(InputError, match="n_train and n_test"):
        compare_folds(folds(a=1, b=2).query("fold == 1"), "auc")


def test_a_clear_winner_is_named_with_its_lead():
    text = said(folds(a=0.7, b=0.9, c=0.6))
    assert text.startswith("b (AUC 0.90")
    assert "better than every other combination on new data. Its lead over a is 0.20" in text


def test_those_that_cannot_be_told_from_the_best_are_named():
    scores = folds(a=0.9, b=0.905, c=0.6)
    assert stand(scores, "auc", True).as_good_as_best == ["b", "a"]
    assert "a cannot be told from it" in said(scores)
    assert "It is better than c." in said(scores)


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_direction_and_row_order_change_no_verdict(seed):
    scores = folds(seed=seed, a=0.7, b=0.72, c=0.71)
    mirrored = scores.assign(auc=1 - scores["auc"]).sample(frac=1, random_state=seed)
    up, down = stand(scores, "auc", True), stand(mirrored, "auc", False)
    assert (up.as_good_as_best, up.beaten) == (down.as_good_as_best, down.beaten)
    assert up.pairs[["a", "b"]].equals(down.pairs[["a", "b"]])


def test_without_folds_the_order_is_given_and_no_winner():
    scores = folds(a=0.7, b=0.9).query("fold == 1").drop(columns="fold")
    assert stand(scores, "auc", True).as_good_as_best == []
    assert said(scores).startswith("In order of AUC: b and a. To name a winner, connect scores per")


def test_a_model_that_failed_on_one_fold_is_never_best():
    scores = folds(a=0.7, b=0.99, c=0.6)
    scores.loc[15, "auc"] = np.nan
    assert stand(scores, "auc", True).as_good_as_best == ["a"]
    assert "b cannot be named best" in said(scores)


def test_a_row_of_totals_disqualifies_only_itself():
    total = pd.DataFrame({"model": ["Total"], "split": [60], "fold": [90], "auc": [24.0]})
    standings = stand(pd.concat([folds(a=0.7, b=0.9), total]), "auc", True)
    assert (standings.as_good_as_best, standings.failed) == (["b"], ("Total",))


def test_a_measure_that_is_mostly_undefined_does_not_win():
    scores = folds(a=0.7, b=0.99, c=0.6).assign(error_rate=0.1)
    scores.loc[[0, *range(15, 27)], "auc"] = np.nan
    assert stand(scores, "auc", True).as_good_as_best == ["a"]
    assert "undefined on most folds for b" in said(scores)
    assert "undefined on some folds for a" in said(scores)


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        (folds(splits=1, a=0.7, b=0.9), "needs at least two splits"),
        (folds(splits=1, a=0.7, b=0.9), "is better than a on new data"),
        (folds(a=0.7), "no other combination"),
        (folds(noise=0, a=0.7, b=0.9), "error variance across splits is zero"),
        (folds(noise=0, a=0.7, b=0.9), "no winner can be named"),
        (folds(noise=0, a=0.7, b=0.7), "a shares the best mean (AUC 0.700), but on new data b"),
        (folds(a=np.nan, b=np.nan), "undefined on every fold"),
        (
            folds(a=0.7, b=0.9).assign(auc=lambda t: t.auc.where(t.fold > 1)),
            "undefined on 3 of 15 folds",
        ),
    ],
)
def test_what_cannot_be_computed_gets_a_sentence(scores, sentence):
    assert sentence in said(scores)


def test_equal_sets_fool_the_test_across_splits_but_not_the_corrected_one():
    runs = [
        row for run in range(12) for row in false_winners.one_run("4 equal sets", "numeric", run)
    ]
    shares = pd.DataFrame(runs).query("measure == 'rmse'").mean(numeric_only=True)
    assert shares["splits_any_pair"] > 0.7
    assert shares["corrected_any_pair"] < 0.2
