import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.partitions import (
    assign_folds,
    list_folds,
    partition,
    shuffle_target,
)

seeds = st.integers(0, 10**6)


@given(seeds, st.integers(2, 10), st.integers(10, 90))
def test_folds_and_their_classes_differ_by_at_most_one_row(seed, folds, n_rows):
    classes = np.random.default_rng(seed).integers(0, 3, n_rows)
    for column in assign_folds(n_rows, 2, folds, seed, classes).T:
        for rows in (column, *(column[classes == value] for value in range(3))):
            assert np.ptp(np.bincount(rows, minlength=folds)) <= 1


@given(seeds, st.integers(2, 6))
def test_a_group_stays_in_one_fold_and_no_fold_is_empty(seed, folds):
    rng = np.random.default_rng(seed)
    groups = np.r_[np.arange(6), rng.integers(0, 8, 50)]
    for column in assign_folds(56, 2, folds, seed, rng.integers(0, 2, 56), groups).T:
        assert all(len(set(column[groups == group])) == 1 for group in set(groups))
        assert len(set(column)) == folds


def test_grouped_splits_differ_and_spread_a_rare_class():
    groups = np.repeat(np.arange(40), 5)
    classes = groups < 10
    table = assign_folds(200, 2, 5, 0, classes, groups)
    assert (table[:, 0] != table[:, 1]).any()
    assert np.bincount(table[classes, 0]).tolist() == [10] * 5


def test_rows_without_a_group_are_not_kept_together():
    assert len(set(assign_folds(6, 1, 3, groups=[np.nan] * 6)[:, 0])) == 3


@given(seeds)
def test_a_partition_follows_its_shares(seed):
    classes = np.arange(200) < 40
    parts = partition(200, [60, 0, 40], seed, classes)
    assert np.bincount(parts).tolist() == [120, 0, 80]
    assert np.bincount(parts[classes]).tolist() == [24, 0, 16]


def test_adding_a_split_leaves_the_others_as_they_were():
    assert (assign_folds(30, 3, 5)[:, :2] == assign_folds(30, 2, 5)).all()


def test_each_usable_row_is_tested_once_and_never_trained_on_in_that_fold():
    usable = np.arange(20) % 7 > 0
    folds = list_folds(assign_folds(20, 1, 4), usable=usable)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(np.flatnonzero(usable))
    assert all(sorted([*fold.train, *fold.test]) == list(np.flatnonzero(usable)) for fold in folds)


def test_too_few_groups_are_refused():
    with pytest.raises(InputError, match="5 folds need at least 5 groups, and the data has 2"):
        assign_folds(10, 1, 5, groups=[0, 1] * 5)


def test_shuffling_moves_only_known_targets():
    y = np.r_[np.nan, np.arange(30.0)]
    shuffled = shuffle_target(y)
    assert np.isnan(shuffled[0])
    assert sorted(shuffled[1:]) == list(y[1:]) != list(shuffled[1:])
