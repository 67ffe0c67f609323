import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.errors import InputError
from orangecontrib.ensemblelab.core.regressors import ALGORITHMS, Algorithm
from tests.core.regressors.samples import sample

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_passes_the_checks_of_scikit_learn(name):
    check_estimator(make_regressor(name))


def test_a_tuned_and_reducing_regressor_passes_them_too():
    check_estimator(Algorithm.named("BG-kNN", reduce=True).regressor())


def test_parameters_can_be_read_set_and_cloned():
    X, y, _ = sample()
    model = clone(make_regressor("AR-kNN", shrinkage=0.5).set_params(k=3))
    assert model.get_params()["shrinkage"] == 0.5
    assert model.fit(X, y).params_ == {"shrinkage": 0.5, "k": 3}


def test_a_fitted_model_survives_pickling_and_predicts_more_than_once():
    X, y, new = sample()
    model = Algorithm.named("RotF-M5P", reduce=True).regressor().fit(X, y)
    first = model.predict(new)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(new), first)


@pytest.mark.parametrize("name", ["M5P", "kNN", "RotF-PLS"])
def test_a_missing_descriptor_gets_the_training_mean(name):
    X, y, new = sample()
    X[::4, 0] = new[::2, 0] = np.nan
    filled, filled_new = (np.nan_to_num(rows, nan=np.nanmean(X[:, 0])) for rows in (X, new))
    expected = make_regressor(name).fit(filled, y).predict(filled_new)
    assert_allclose(make_regressor(name).fit(X, y).predict(new), expected)


def test_rows_without_a_target_are_left_out():
    X, y, new = sample()
    y[:10] = np.nan
    expected = make_regressor("SVR").fit(X[10:], y[10:]).predict(new)
    assert_allclose(make_regressor("SVR").fit(X, y).predict(new), expected)
    with pytest.raises(InputError, match="No training row has a target"):
        make_regressor("SVR").fit(X[:10], y[:10])


@pytest.mark.parametrize(
    ("name", "count"),
    [("ZeroR", 1), ("SLR", 2), ("DS", 3), ("PLS", 6), ("kNN", 360), ("BG-DS", 30), ("AR-DS", 31)],
)
def test_fitted_parameters_are_counted(name, count):
    X, y, _ = sample(60, 5)
    assert make_regressor(name).fit(X, y).n_parameters_ == count


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("RF-NN", {}, "no algorithm named 'RF-NN'.*as in AR-DS"),
        ("AR-kNN", {"C": 1}, "no parameter 'C'. Use shrinkage or k"),
        ("DS", {"k": 1}, "no parameter 'k'. Leave it out"),
        ("kNN", {"k": 2.5}, "whole number from 1 up"),
        ("SVR", {"C": np.inf}, "C cannot be inf"),
        ("RS-DS", {"subspace_size": 0.5}, "percentage from 1 to 100, such as 50"),
        ("BG-DS", {"members": 0}, "members cannot be 0"),
    ],
)
def test_a_wrong_name_or_parameter_gets_the_cause_and_the_cure(name, params, message):
    with pytest.raises(InputError, match=message):
        make_regressor(name, **params)


def test_an_infinite_value_is_refused_with_its_place():
    X, y, new = sample()
    model = make_regressor("PLS").fit(X, y)
    new[2, 1] = y[4] = np.inf
    with pytest.raises(InputError, match=r"descriptors \(row 3, column 2\). Replace"):
        model.predict(new)
    with pytest.raises(InputError, match=r"target \(row 5\)"):
        model.fit(X, y)
