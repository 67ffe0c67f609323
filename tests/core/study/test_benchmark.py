import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_score

from orangecontrib.ensemblelab.core import InputError, run_benchmark
from orangecontrib.ensemblelab.core.regressors import Algorithm
from orangecontrib.ensemblelab.core.running import Dataset, Execution
from orangecontrib.ensemblelab.core.study import Design, analyse
from orangecontrib.ensemblelab.core.study.design import Problem

ZERO_R = {"benzo32": 0.2471, "mtp2": 0.1820, "pah": 0.1976}
ZERO_R |= {"pdgfr": 0.2332, "phen": 0.3018, "selwood": 0.3019}


def linear(rows=30, columns=4, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return X, X[:, 0] + 0.1 * rng.normal(size=rows)


def run(datasets, algorithms, **options):
    return run_benchmark(datasets, algorithms, jobs=1, **options)


class Broken:
    def fit(self, X, y):
        raise ValueError("no fit today")

    def predict(self, X):
        return X[:, 0]


def test_zero_r_matches_weka_on_the_reference_folds(reference):
    tables = {name: pd.read_csv(reference / f"data/drug-design/{name}.csv") for name in ZERO_R}
    datasets = {name: (table.iloc[:, :-1], table.iloc[:, -1]) for name, table in tables.items()}
    folds = {name: pd.read_csv(reference / f"reference/folds/{name}.csv") for name in ZERO_R}
    means = run(datasets, ["ZeroR"], folds=folds).groupby("dataset")["rmse"].mean()
    assert means.to_dict() == pytest.approx(ZERO_R, abs=5e-5)


def test_given_folds_give_scikit_learns_scores():
    (X, y), folds = linear(), np.arange(30) % 3
    scoring = "neg_root_mean_squared_error"
    expected = -cross_val_score(DummyRegressor(), X, y, cv=PredefinedSplit(folds), scoring=scoring)
    scores = run({"a": (X, y)}, ["ZeroR"], folds={"a": folds[:, None]})
    np.testing.assert_allclose(scores["rmse"], expected)


def test_the_default_is_36_algorithms_on_five_splits_of_two_folds():
    scores = run({"a": linear(12, 2)}, None)
    assert list(scores) == ["dataset", "model", "split", "fold", "n_train", "n_test", "rmse"]
    assert scores.groupby("model").size().tolist() == [10] * 36
    assert np.isfinite(scores["rmse"]).all()


def test_a_score_does_not_depend_on_what_else_is_run():
    alone = run({"b": linear(seed=1)}, ["BG-SLR"], n_splits=1)
    among = run({"a": linear(), "b": linear(seed=1)}, ["DS", "BG-SLR"], descriptors="both")
    same = among.query("dataset == 'b' and model == 'BG-SLR' and descriptors == 'original'")
    np.testing.assert_allclose(same["rmse"][:2], alone["rmse"])


def test_only_selection_on_all_rows_finds_signal_in_shuffled_targets():
    datasets = {str(seed): linear(30, 300, seed) for seed in range(6)}

    def wins(descriptors):
        scores = run(datasets, ["ZeroR", "PLS"], descriptors=descriptors, shuffled=True)
        counts = analyse(scores).shown.wins
        return counts.wins.loc["PLS", "ZeroR"], counts.significant.loc["PLS", "ZeroR"]

    assert wins("original")[1] == wins("reduced")[1] == 0
    assert wins("reduced")[0] <= 3 < wins("reduced-on-all-rows")[0]


def test_rows_without_a_target_are_in_no_fold():
    X, y = linear()
    gaps = np.r_[y, np.nan, np.nan]
    pd.testing.assert_frame_equal(
        run({"a": (np.vstack([X, X[:2]]), gaps)}, ["PLS"]), run({"a": (X, y)}, ["PLS"])
    )


def test_a_group_is_never_on_both_sides_of_a_fold():
    groups = np.arange(30) // 3
    for fold in Problem.of("a", Dataset(*linear(), groups), Design()).folds:
        assert not set(groups[fold.train]) & set(groups[fold.test])


def test_a_failing_algorithm_warns_and_costs_only_its_own_scores():
    with pytest.warns(RuntimeWarning, match="Broken on a failed .* no fit today"):
        scores = run({"a": linear()}, ["SLR", Algorithm(None, Broken())])
    missing = scores["rmse"].isna().groupby(scores["model"]).mean()
    assert missing.to_dict() == {"Broken": 1, "SLR": 0}


def test_an_execution_is_told_the_progress():
    shares = []
    run({"a": linear()}, ["SLR"], execution=Execution(progress=shares.append))
    assert shares[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"descriptors": "few"}, "original, reduced, both"),
        ({"folds": {"b": np.zeros(30)}}, "no data set named b"),
        ({"folds": {"a": np.zeros(5)}}, "Data set 'a'.*for 30 rows"),
        ({"folds": {"a": np.zeros(30)}}, "fewer than two folds"),
        ({"n_folds": 31}, "31 folds need at least 31 rows"),
        ({"n_splits": 10**7}, "more than the limit"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        run({"a": linear()}, ["SLR"], **options)
