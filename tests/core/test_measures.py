import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from orangecontrib.ensemblelab.core import InputError, measure
from orangecontrib.ensemblelab.core.measures import Scoring, measures_for, score_prediction
from orangecontrib.ensemblelab.core.prediction import Prediction

seeds = st.integers(0, 10**6)


def binary(seed):
    rng = np.random.default_rng(seed)
    actual = np.r_[0, 1, rng.integers(0, 2, 38)]
    return actual, np.r_[0.1, 0.9, rng.integers(0, 11, 38) / 10]


@given(seeds)
def test_numeric_measures_agree_with_scikit_learn_and_scipy(seed):
    actual, predicted = np.random.default_rng(seed).integers(0, 9, (2, 30)) + 0.5
    expected = {
        "rmse": metrics.root_mean_squared_error(actual, predicted),
        "mae": metrics.mean_absolute_error(actual, predicted),
        "q2": metrics.r2_score(actual, predicted),
        "pearson_r2": stats.pearsonr(actual, predicted)[0] ** 2,
        "spearman": stats.spearmanr(actual, predicted)[0],
    }
    assert {key: measure(key, actual, predicted) for key in expected} == pytest.approx(expected)


@given(seeds)
def test_binary_measures_agree_with_scikit_learn(seed):
    actual, score = binary(seed)
    labels = score > 0.5
    expected = {
        "auc": metrics.roc_auc_score(actual, score),
        "sensitivity": metrics.recall_score(actual, labels),
        "specificity": metrics.recall_score(actual, labels, pos_label=0),
        "ppv": metrics.precision_score(actual, labels),
        "f1": metrics.f1_score(actual, labels),
        "error_rate": metrics.zero_one_loss(actual, labels),
        "mcc": metrics.matthews_corrcoef(actual, labels),
        "youden": metrics.balanced_accuracy_score(actual, labels, adjusted=True),
    }
    assert {key: measure(key, actual, score) for key in expected} == pytest.approx(expected)


@given(seeds)
def test_many_class_measures_agree_with_scikit_learn(seed):
    actual, labels = np.c_[[[0, 1, 2, 3]] * 2, np.random.default_rng(seed).integers(0, 4, (2, 40))]
    expected = {
        "error_rate": metrics.zero_one_loss(actual, labels),
        "mcc": metrics.matthews_corrcoef(actual, labels),
        "youden": metrics.balanced_accuracy_score(actual, labels, adjusted=True),
    }
    for predicted in (labels, np.eye(4)[labels]):
        assert {key: measure(key, actual, predicted) for key in expected} == pytest.approx(expected)


@given(seeds, st.sampled_from([None, 1, 7, 20, 500]))
def test_row_order_changes_no_measure(seed, m):
    actual, score = binary(seed)
    order = np.random.default_rng(seed).permutation(len(actual))
    for key in measures_for("binary"):
        shuffled = measure(key, actual[order], score[order], m)
        assert measure(key, actual, score, m) == pytest.approx(shuffled, nan_ok=True)


def test_rows_tied_at_the_cut_off_share_its_places():
    # One sure hit, then one place for three tied rows that hold one active: (1 + 1/3) / 2 / (2/8).
    actual, score = [1, 1, 0, 0, 0, 0, 0, 0], [0.9, 0.5, 0.5, 0.5, 0, 0, 0, 0]
    assert measure("enhancement", actual, score) == pytest.approx(8 / 3)


def test_numeric_enhancement_counts_from_the_lowest_value():
    assert measure("enhancement", [10, 11, 12, 15], [1, 2, 3, 4]) == pytest.approx(5 / 2)


def test_m_shrinks_with_a_folds_share_of_the_rows():
    actual, score = binary(1)
    fold = Prediction.of(np.c_[1 - score, score])
    scores = score_prediction(["enhancement"], actual, fold, Scoring(m=100), n_total=400)
    assert scores["enhancement"] == pytest.approx(measure("enhancement", actual, score, m=10))


@pytest.mark.parametrize(
    ("key", "actual", "predicted"),
    [
        ("auc", [0, 0], [0.2, 0.7]),
        ("ppv", [0, 1], [0.2, 0.3]),
        ("mcc", [0, 1], [0.2, 0.3]),
        ("q2", [0.1] * 3, [1, 2, 3]),
        ("pearson_r2", [1, 2, 3], [0.1] * 3),
        ("rmse", [1, 2], [1, math.nan]),
        ("rmse", [], []),
    ],
)
def test_an_undefined_measure_is_missing(key, actual, predicted):
    assert math.isnan(measure(key, actual, predicted))


def test_rows_without_a_target_are_left_out():
    assert measure("mae", [1, math.nan, 3], [2, 100, 3]) == 0.5


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (("r2", [1], [1]), "Choose one of"),
        (("auc", [1, 2], [0, 1]), "1 for the active class"),
        (("rmse", [1, 2], [1]), "one prediction per row"),
        (("auc", [0, 1], [0, 1], 0), "positive number"),
    ],
)
def test_a_bad_call_names_the_cure(arguments, cure):
    with pytest.raises(InputError, match=cure):
        measure(*arguments)


def test_measures_of_chemmodlabs_predictions_equal_the_reference(reference):
    keys = ["split", "descriptors", "method"]
    predictions = pd.read_csv(
        reference / "reference/aid364.predictions.csv.gz", float_precision="round_trip"
    )
    groups = dict(list(predictions.groupby(keys)))
    table = pd.read_csv(reference / "reference/aid364.measures.csv")
    ours = [
        measure(row.measure, rows.actual, rows.score, None if math.isnan(row.m) else row.m)
        for row in table.itertuples()
        for rows in [groups[row.split, row.descriptors, row.method]]
    ]
    np.testing.assert_allclose(ours, table.expected, rtol=1e-9, atol=1e-12)
