import itertools
import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge

from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.errors import InputError
from orangecontrib.ensemblelab.core.partitions import assign_folds, derive_seed, list_folds
from orangecontrib.ensemblelab.core.regressors import (
    ALGORITHMS,
    Algorithm,
    select_features,
)
from tests.core.regressors.samples import data, halves, mean_rmse, predictions, sample


def coarse(rows=17, columns=7, seed=0):
    """Whole numbers on few rows, where splits, lines and distances tie all the time."""
    rng = np.random.default_rng(seed)
    return rng.integers(0, 4, (rows, columns)).astype(float), rng.integers(0, 3, rows).astype(float)


def awkward_sets():
    X, y, _ = sample(12, 5)
    wide, target, _ = sample(12, 60)
    return {
        "twelve rows": (X, y),
        "twelve wide rows": (wide, target),
        "duplicate rows": (np.tile(X[:4], (3, 1)), y),
        "duplicate columns": (np.tile(X[:, :2], 3), y),
        "constant descriptors": (np.full((12, 4), 0.1), y),
        "no descriptors": (X[:, :0], y),
        "constant target": (X, np.full(12, 0.1)),
        "two rows": (X[:2], y[:2]),
        "missing values": (np.where((X > 0.6) | (np.arange(5) == 2), np.nan, X), y),
    }


def test_there_are_36_algorithms_that_know_their_names():
    assert len({Algorithm.named(name).name for name in ALGORITHMS} & set(ALGORITHMS)) == 36
    assert Algorithm("BG", Ridge()).name == "BG-Ridge"


def test_an_algorithm_can_be_pickled_and_hashed():
    algorithm = Algorithm.named("AR-kNN", params={"k": 3})
    assert {pickle.loads(pickle.dumps(algorithm)), algorithm} == {algorithm}


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_units_of_the_descriptors_change_nothing(name):
    X, y = coarse()
    units = 10 ** np.random.default_rng(1).uniform(-9, 9, X.shape[1])
    assert_array_equal(predictions(name, X * units, y), predictions(name, X, y))


@settings(max_examples=25)
@given(st.sampled_from(ALGORITHMS), st.integers(0, 10_000), st.booleans())
def test_predictions_follow_the_unit_of_the_target(name, seed, reduce):
    X, y = coarse(seed=seed)
    changed = predictions(name, X, 1e6 * y - 3, reduce=reduce)
    assert_allclose((changed + 3) / 1e6, predictions(name, X, y, reduce=reduce), atol=1e-7)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_fold_gives_the_same_in_a_batch_and_in_the_regressor(name):
    X, y = coarse()
    folds = halves(len(y), splits=2)
    algorithm = Algorithm.named(name, members=4)
    for fold, batched in zip(folds, algorithm.predict_folds(data(X, y), folds), strict=True):
        model = algorithm.regressor(fold.seed).fit(X[fold.train], y[fold.train])
        assert_allclose(model.predict(X[fold.test]), batched, atol=1e-8)


@pytest.mark.parametrize("case", awkward_sets())
def test_awkward_data_gives_finite_scores_within_ten_times_zeror(case):
    X, y = awkward_sets()[case]
    scores = {name: mean_rmse(name, X, y, halves(len(y)), members=3) for name in ALGORITHMS}
    assert not [name for name, score in scores.items() if not score <= 10 * scores["ZeroR"]]


@pytest.mark.parametrize("name", ["kNN", "BG-SVR", "AR-REP", "RS-M5P", "RotF-kNN"])
def test_tuning_equals_a_plain_search_of_the_joint_grid(name):
    X, y, new = sample(40, noise=0.3)
    algorithm = Algorithm.named(name, members=3)
    seed = derive_seed(7, 1)
    inner = list_folds(assign_folds(len(y), 1, 2, seed), seed)
    actual = np.concatenate([y[half.test] for half in inner])

    def error(params):
        predicted = predictions(name, X, y, inner, members=3, params=params)
        return round(np.sum((predicted - actual) ** 2), 7)

    grids = [[(p.name, value) for value in p.grid] for p in algorithm.parameters]
    best = min(map(dict, itertools.product(*grids)), key=error)
    tuned = algorithm.regressor(7).fit(X, y)
    assert tuned.params_ == best
    fixed = make_regressor(name, members=3, random_state=7, **best).fit(X, y)
    assert_array_equal(tuned.predict(new), fixed.predict(new))


def test_a_fixed_parameter_is_not_tuned():
    X, y, _ = sample()
    assert Algorithm.named("AR-kNN", params={"k": 2}).regressor().fit(X, y).params_["k"] == 2


def test_tuning_keeps_groups_together():
    # With copies of a row on both sides, a single neighbour looks perfect.
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(150), 2)
    X, y = rng.random((150, 3))[groups], rng.random(150)[groups]
    model = Algorithm.named("kNN").regressor()
    assert model.fit(X, y).params_ == {"k": 1}
    assert model.fit(X, y, groups=groups).params_ == {"k": 5}
    fold = replace(halves(300)[0], train=np.arange(300), seed=0)
    [predicted] = Algorithm.named("kNN").predict_folds(data(X, y, groups), [fold])
    assert_allclose(predicted, model.predict(X[fold.test]))


def test_a_single_group_cannot_be_halved_and_gets_the_defaults():
    X, y, _ = sample()
    model = Algorithm.named("BG-SVR").regressor().fit(X, y, groups=np.zeros(len(y)))
    assert model.params_ == {"bag_size": 100, "C": 1}


@pytest.mark.parametrize("name", ["PLS", "RotF-kNN", "AR-M5P"])
def test_test_rows_have_no_part_in_imputation_scaling_selection_or_tuning(name):
    X, y, _ = sample(40, 20)
    X[::3, 1] = np.nan
    fold = halves(40)[0]
    before = predictions(name, X, y, [fold], reduce=True)
    X[fold.test[1:]] *= 100
    y[fold.test] = -y[fold.test]
    assert predictions(name, X, y, [fold], reduce=True)[0] == pytest.approx(before[0])


def test_a_reducing_regressor_is_the_plain_one_on_the_selected_columns():
    X, y, new = sample(60, 20)
    columns = select_features(X, y)
    model = Algorithm.named("SVR", reduce=True).regressor().fit(X, y)
    plain = Algorithm.named("SVR").regressor().fit(X[:, columns], y)
    assert_array_equal(model.columns_, columns)
    assert_allclose(model.predict(new), plain.predict(new[:, columns]))


def test_the_time_estimate_grows_with_the_work_and_is_unknown_for_a_foreign_base():
    small, large = data(*sample(20, 5)[:2]), data(*sample(400, 300)[:2])
    for name in ALGORITHMS:
        assert 0 < Algorithm.named(name).seconds(small) < Algorithm.named(name).seconds(large)
    tuned = Algorithm.named("BG-M5P")
    assert replace(tuned, tune=False).seconds(large) < tuned.seconds(large)
    assert Algorithm("BG", Ridge()).seconds(small) == math.inf


@pytest.mark.parametrize(
    ("ensemble", "base", "message"),
    [("Boost", "DS", "Use BG, AR"), ("BG", "tree", "Use M5P"), (None, 3, "fit and predict")],
)
def test_unknown_methods_are_refused_with_the_choices(ensemble, base, message):
    with pytest.raises(InputError, match=message):
        Algorithm(ensemble, base)
