import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeRegressor

from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.regressors.trees import splits
from orangecontrib.ensemblelab.core.regressors.trees.m5 import ModelTree
from orangecontrib.ensemblelab.core.regressors.trees.regression import RepTree
from tests.core.regressors import textbook
from tests.core.regressors.samples import sample

SEEDS = st.integers(0, 10_000)


def on_grid(X, levels):
    """Few levels make many values tie. A power of two leaves scaling nothing to round."""
    return np.round(X * levels) / levels


@given(SEEDS, st.integers(8, 80))
def test_stump_equals_a_scikit_learn_tree_of_depth_one(seed, rows):
    X, y, new = sample(rows, 2, seed)
    ours = make_regressor("DS").fit(X, y)
    theirs = DecisionTreeRegressor(max_depth=1, random_state=0).fit(X, y)
    assert_allclose(ours.predict(X), theirs.predict(X))
    assert set(ours.predict(new)) <= set(ours.predict(X))


def test_a_value_midway_between_two_training_values_goes_left():
    model = make_regressor("DS").fit([[0], [1], [3], [7]], [0, 0, 1, 1])
    assert model.predict([[2], [2.001]]).tolist() == [0, 1]


@pytest.mark.parametrize("name", ["DS", "SLR", "M5P", "REP"])
def test_the_first_of_equally_good_columns_wins(name):
    x = np.arange(30.0)
    model = make_regressor(name).fit(np.column_stack([-3 * x, x, x]), x > 14)
    assert model.predict([[0, 29, 29]])[0] < 0.5 < model.predict([[-87, 0, 0]])[0]


@settings(max_examples=15)
@given(SEEDS, st.integers(6, 70), st.sampled_from([8, 2**20]))
def test_one_rep_tree_gives_the_textbook_tree_of_every_min_instances(seed, rows, levels):
    X, y, new = sample(rows, 3, seed)
    X = on_grid(X, levels)
    base = RepTree(X[None], np.array([seed]))
    assert len(base.held[0]) == round(rows / 3)
    ours = base.fit(y[None, None], np.array([[1, 2, 5]])).predict(new[None])[0]
    for limit, predicted in zip((1, 2, 5), ours, strict=True):
        assert_allclose(predicted, textbook.rep_tree(X, y, base.kept[0], base.held[0], limit, new))


@settings(max_examples=15)
@given(SEEDS, st.integers(6, 90))
def test_one_model_tree_gives_the_textbook_tree_of_every_min_instances(seed, rows):
    X, y, new = sample(rows, 4, seed)
    X, new = on_grid(X, 2**20), 6 * new - 2.5
    base = ModelTree(X[None], np.array([0]))
    ours = base.fit(y[None, None], np.array([[1, 5, 12]])).predict(new[None])[0]
    for limit, predicted in zip((1, 5, 12), ours, strict=True):
        assert_allclose(predicted, textbook.model_tree(X, y, limit, new), atol=1e-7)


def test_a_model_tree_of_a_plane_is_pruned_to_that_plane():
    X, _, new = sample(100, 2)
    model = make_regressor("M5P").fit(X, X @ [2, -1])
    assert_allclose(model.predict(new), new @ [2, -1], atol=1e-7)
    assert model.n_parameters_ == 3


def test_trees_do_not_depend_on_how_nodes_are_packed_into_blocks(monkeypatch):
    # So many rows in one block also need keys of 64 bits.
    X, y, new = sample(3000, 2)
    usual = make_regressor("BG-REP", members=3).fit(X, y).predict(new)
    monkeypatch.setattr(splits, "_BLOCK_ROWS", 10**6)
    assert_allclose(make_regressor("BG-REP", members=3).fit(X, y).predict(new), usual)
