import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor, ExtraTreeRegressor

from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.regressors import (
    ENSEMBLES,
    Algorithm,
    ensembles,
)
from orangecontrib.ensemblelab.core.regressors.pca import principal_axes
from tests.core.regressors.samples import predictions, sample


def members_data(ensemble, X, y, **params):
    """Return the (X, y) that each member of an ensemble around a foreign base is given."""
    seen = []

    class Spy:
        def fit(self, X, y):
            seen.append((X, y))

        def predict(self, X):
            return np.zeros(len(X))

    Algorithm(ensemble, Spy(), members=6, tune=False, params=params).regressor().fit(X, y)
    assert len(seen) == 6
    assert len({rows.tobytes() for rows, _ in seen}) > 1
    return seen


def test_a_bag_is_a_share_of_the_rows_drawn_with_replacement():
    X, y, _ = sample(40)
    for rows, targets in members_data("BG", 100 * X, y, bag_size=75):
        drawn = [y.tolist().index(target) for target in targets]
        assert len(set(drawn)) < len(drawn) == 30
        assert_array_equal(rows, 100 * X[drawn])


def test_a_subspace_is_a_share_of_the_columns_drawn_without_replacement():
    X, y, _ = sample(40, 12)
    for rows, _ in members_data("RS", X, y, subspace_size=25):
        drawn = [X.T.tolist().index(column) for column in rows.T.tolist()]
        assert len(set(drawn)) == 3
        assert_array_equal(rows, X[:, drawn])


@pytest.mark.parametrize("removed", [0, 50])
def test_a_rotation_is_the_pca_of_groups_of_three_on_a_sample_of_the_rows(removed):
    X, y, _ = sample(40, 8)
    for rows, _ in members_data("RotF", X, y, removed=removed):
        turn = np.linalg.lstsq(X, rows, rcond=None)[0]
        assert_allclose(turn.T @ turn, np.eye(8), atol=1e-6)
        assert (np.abs(turn) > 1e-6).sum(axis=0).tolist() == [3] * 6 + [2] * 2
        uncorrelated = np.allclose(np.corrcoef(rows[:, :3].T), np.eye(3), atol=1e-5)
        assert uncorrelated == (removed == 0)


@given(st.integers(0, 10_000), st.integers(1, 6))
def test_principal_axes_have_the_variances_that_lapack_finds(seed, rank):
    rows = np.random.default_rng(seed).normal(size=(50, rank, 3))
    scatter = rows.swapaxes(1, 2) @ rows
    axes = principal_axes(scatter)
    variances = np.einsum("nij,njk,nik->ni", axes, scatter, axes)
    assert_allclose(np.sort(variances), np.linalg.eigvalsh(scatter), atol=1e-5)


@pytest.mark.parametrize("shrinkage", [0.1, 1])
def test_additive_stumps_equal_gradient_boosting(shrinkage):
    X, y, _ = sample(80)
    theirs = GradientBoostingRegressor(learning_rate=shrinkage, n_estimators=7, max_depth=1)
    ours = make_regressor("AR-DS", shrinkage=shrinkage, members=7)
    assert_allclose(ours.fit(X, y).predict(X), theirs.fit(X, y).predict(X))


@pytest.mark.parametrize("ensemble", ENSEMBLES)
def test_a_foreign_stump_makes_the_same_tuned_ensemble_as_ours(ensemble):
    X, y, new = sample(200, 6)
    ours = Algorithm(ensemble, "DS").regressor().fit(X, y)
    theirs = Algorithm(ensemble, DecisionTreeRegressor(max_depth=1)).regressor().fit(X, y)
    assert ours.params_ == theirs.params_
    assert_allclose(ours.predict(new), theirs.predict(new))


def test_a_foreign_base_on_its_own_is_left_as_it_is():
    X, y, new = sample()
    base = LinearRegression()
    model = Algorithm(None, base).regressor().fit(X, y)
    assert not hasattr(base, "coef_")
    assert model.n_parameters_ is None
    assert_allclose(model.predict(50 * new), base.fit(X, y).predict(50 * new))


def test_a_random_foreign_base_takes_its_seed_from_ours():
    X, y, new = sample()
    algorithm = Algorithm(None, ExtraTreeRegressor())
    first, again, other = (algorithm.regressor(s).fit(X, y).predict(new) for s in (1, 1, 2))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("name", ["BG-REP", "RS-SVR", "RotF-M5P"])
def test_results_do_not_depend_on_how_many_members_are_fitted_at_once(name, monkeypatch):
    X, y, _ = sample(30)
    together = predictions(name, X, y, members=3)
    monkeypatch.setattr(ensembles, "_PART_CELLS", 1)
    assert_allclose(predictions(name, X, y, members=3), together, atol=1e-9)
