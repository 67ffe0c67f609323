import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR

from benchmarks import weka_peer
from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.partitions import Fold
from tests.core.regressors.samples import sample

SEEDS = st.integers(0, 10_000)


@given(SEEDS, st.sampled_from([6, 90]), st.integers(1, 6))
def test_pls_equals_scikit_learn(seed, columns, components):
    X, y, new = sample(30, columns, seed)
    expected = PLSRegression(components, scale=False).fit(X, y).predict(new)
    assert_allclose(
        make_regressor("PLS", components=components).fit(X, y).predict(new), expected, atol=1e-6
    )


def test_pls_stops_at_the_rank_and_is_then_least_squares():
    X, y, new = sample(30, 2)
    mix = np.random.default_rng(0).random((2, 8))
    expected = LinearRegression().fit(X, y).predict(new)
    assert_allclose(make_regressor("PLS").fit(X @ mix, y).predict(new @ mix), expected, atol=1e-6)


@given(SEEDS)
def test_slr_is_the_best_of_the_single_descriptor_lines(seed):
    X, y, new = sample(20, 6, seed)
    best = np.argmax([LinearRegression().fit(x[:, None], y).score(x[:, None], y) for x in X.T])
    expected = LinearRegression().fit(X[:, [best]], y).predict(new[:, [best]])
    assert_allclose(make_regressor("SLR").fit(X, y).predict(new), expected, atol=1e-7)


@given(SEEDS, st.integers(1, 7))
def test_knn_equals_scikit_learn_when_no_distances_tie(seed, k):
    X, y, new = sample(30, 4, seed)
    expected = KNeighborsRegressor(k).fit(X, y).predict(new)
    assert_allclose(make_regressor("kNN", k=k).fit(X, y).predict(new), expected)


def test_all_neighbours_tied_at_the_kth_distance_count():
    model = make_regressor("kNN", k=1).fit([[0], [1], [3], [3], [7]], [9, 1, 2, 6, 9])
    assert_allclose(model.predict([[2], [3]]), [3, 4])


@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("columns", [3, 20, 100])
def test_svr_equals_scikit_learn_on_a_target_scaled_to_its_range(C, columns):
    X, y, new = sample(31, columns)
    scaled = (y - y.min()) / np.ptp(y)
    expected = SVR(kernel="linear", C=C, epsilon=0.001, tol=1e-7).fit(X, scaled).predict(new)
    ours = make_regressor("SVR", C=C).fit(X, y).predict(new)
    assert_allclose((ours - y.min()) / np.ptp(y), expected, atol=5e-4)


@pytest.mark.parametrize("name", ["PLS", "SLR", "SVR", "M5P"])
def test_new_rows_are_clipped_to_one_range_beyond_either_end(name):
    x = np.linspace(10, 20, 21)
    model = make_regressor(name).fit(x[:, None], x)
    assert_allclose(model.predict([[-1e9], [5], [25], [1e9]]), [0, 5, 25, 30], atol=0.1)


def test_a_prediction_stays_within_one_range_of_the_training_targets():
    # The target is the tiny difference of two descriptors, which new rows need not keep tiny.
    x, y = np.random.default_rng(0).random((2, 20))
    model = make_regressor("PLS").fit(np.column_stack([x, x + y / 1000]), y)
    assert_allclose(model.predict([[1, 0], [0, 1]]), [y.min() - np.ptp(y), y.max() + np.ptp(y)])


def test_a_descriptor_that_is_constant_up_to_rounding_is_ignored():
    X, y, new = sample(30, 3)
    wobble = np.where(y > y.mean(), 0.1 + 0.2, 0.3)
    model = make_regressor("PLS").fit(np.column_stack([X, wobble]), y)
    expected = make_regressor("PLS").fit(X, y).predict(new)
    assert_allclose(model.predict(np.column_stack([new, np.ones(len(new))])), expected)


# Ours, the place of the same setting in Weka's grid, and how close the two must be.
SAME_IN_WEKA = [
    ("ZeroR", {}, 0, 1e-12),
    ("SLR", {}, 0, 1e-7),
    ("DS", {}, 0, 1e-12),
    ("PLS", {}, 0, 1e-7),
    ("kNN", {"k": 3}, 1, 1e-12),
    ("SVR", {"C": 1}, 2, 0.02),  # Weka stops its search early
    ("AR-DS", {"shrinkage": 0.5}, 1, 1e-12),
    ("AR-SLR", {"shrinkage": 0.1}, 0, 1e-7),
    ("AR-kNN", {"shrinkage": 0.5, "k": 5}, 5, 1e-12),
]


@pytest.mark.skipif(not weka_peer.available(), reason=weka_peer.MISSING)
def test_deterministic_algorithms_predict_as_weka_does():
    X, y, new = sample(61, 8)
    fold = Fold(1, 1, np.arange(len(X)), len(X) + np.arange(len(new)), 0)
    jobs = [(fold, [weka_peer.commands(name)[place]]) for name, _, place, _ in SAME_IN_WEKA]
    results = weka_peer.run(np.vstack([X, new]), np.append(y, np.zeros(len(new))), jobs)
    for (name, params, _, tolerance), (_, expected) in zip(SAME_IN_WEKA, results, strict=True):
        ours = make_regressor(name, **params).fit(X, y).predict(new)
        assert_allclose(ours, expected, atol=tolerance, rtol=0, err_msg=name)
