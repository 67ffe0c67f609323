import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from orangecontrib.ensemblelab.core.errors import InputError
from orangecontrib.ensemblelab.core.regressors import select_features, selection
from tests.core.regressors.samples import sample


def test_informative_columns_are_chosen_and_their_copies_and_constants_are_not():
    a, b = np.random.default_rng(0).random((2, 200))
    X = np.column_stack([np.ones(200), a, -2 * a, b, b])
    assert select_features(X, a + b).tolist() == [1, 3]


def test_nothing_is_chosen_when_nothing_varies():
    X, y, _ = sample()
    assert len(select_features(np.ones_like(X), y)) == len(select_features(X, 0 * y)) == 0


@given(st.integers(0, 10_000), st.integers(3, 30))
def test_the_selection_does_not_depend_on_units(seed, rows):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 3, (rows, 25)), rng.random(rows)
    units = 10 ** rng.uniform(-9, 9, 25)
    assert_array_equal(select_features(X * units, y), select_features(X, y))


def test_missing_descriptors_are_imputed_and_rows_without_a_target_left_out():
    X, y, _ = sample(60, 12)
    X[::5, 1] = y[:7] = np.nan
    filled = np.nan_to_num(X[7:], nan=np.nanmean(X[7:, 1]))
    assert_array_equal(select_features(X, y), select_features(filled, y[7:]))


def test_the_same_rows_are_searched_once_and_the_answer_cannot_be_spoilt(monkeypatch):
    X, y, _ = sample(seed=5)
    expected = select_features(X, y).tolist()
    select_features(X, y)[:] = -1
    monkeypatch.delattr(selection, "_search")
    assert select_features(X.copy(), y).tolist() == expected


def test_a_target_of_another_length_is_refused():
    X, y, _ = sample()
    with pytest.raises(InputError, match="one target value for each row"):
        select_features(X, y[1:])
