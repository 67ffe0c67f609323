"""Folds and train/verify/test partitions, for every widget and for tuning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .errors import InputError


@dataclass(frozen=True, eq=False)
class Fold:
    """One training and testing round. Splits and folds are numbered from 1."""

    split: int
    fold: int
    train: np.ndarray
    test: np.ndarray
    seed: int


def derive_seed(*keys: int) -> int:
    """Return a seed that depends on the given non-negative numbers alone."""
    return int(np.random.SeedSequence(keys).generate_state(1)[0] >> 1)


def partition(
    n_rows: int,
    shares: Sequence[float],
    seed: int = 0,
    classes: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> np.ndarray:
    """Assign each row at random to a part, numbered from 0, in proportion to `shares`.

    Each of the `classes` is spread over the parts in the same proportions. Rows with one value of
    `groups` stay in one part; a row whose group is missing is a group of its own.
    """
    rng = np.random.default_rng(seed)
    weights = np.asarray(shares, dtype=float) / np.sum(shares)
    strata = np.zeros(n_rows, dtype=int) if classes is None else _codes(classes)
    if groups is None:
        order = np.lexsort((rng.random(n_rows), strata))
        parts = np.empty(n_rows, dtype=int)
        parts[order] = _turns(n_rows, weights)
        return parts
    return _place_groups(_codes(groups), strata, weights, rng)


def assign_folds(
    n_rows: int,
    splits: int,
    folds: int,
    seed: int = 0,
    classes: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> np.ndarray:
    """Return rows × splits: the fold, from 0, in which each row is tested.

    A split does not depend on how many follow it, so adding one leaves the others as they were.
    """
    if splits < 1 or folds < 2:
        raise InputError("Cross-validation needs at least 1 split and 2 folds. Raise the number.")
    units, unit = (n_rows, "rows") if groups is None else (len(set(_codes(groups))), "groups")
    if units < folds:
        raise InputError(
            f"{folds} folds need at least {folds} {unit}, and the data has {units}. "
            f"Use fewer folds or more {unit}."
        )
    columns = [
        partition(n_rows, [1] * folds, derive_seed(seed, split), classes, groups)
        for split in range(splits)
    ]
    return np.column_stack(columns)


def list_folds(assignment: ArrayLike, seed: int = 0, usable: ArrayLike | None = None) -> list[Fold]:
    """Turn rows × splits of fold numbers into folds, each with a seed of its own.

    Rows that are not `usable`, such as those without a target, are in no fold.
    """
    table = np.asarray(assignment).reshape(len(np.asarray(assignment)), -1)
    keep = np.ones(len(table), dtype=bool) if usable is None else np.asarray(usable, dtype=bool)
    return [
        Fold(
            split,
            fold,
            train=np.flatnonzero(keep & (column != number)),
            test=np.flatnonzero(keep & (column == number)),
            seed=derive_seed(seed, split, fold),
        )
        for split, column in enumerate(table.T, 1)
        for fold, number in enumerate(np.unique(column[keep]), 1)
    ]


def shuffle_target(y: ArrayLike, seed: int = 0) -> np.ndarray:
    """Return the known values of a target in random order; missing ones stay in their rows."""
    shuffled = np.array(y, dtype=float)
    known = ~np.isnan(shuffled)
    shuffled[known] = np.random.default_rng(derive_seed(seed, 0, 0, 1)).permutation(shuffled[known])
    return shuffled


def _codes(values: ArrayLike) -> np.ndarray:
    """Number the values by first appearance, giving each missing one a number of its own."""
    codes, distinct = pd.factorize(np.asarray(values))
    missing = codes < 0
    codes[missing] = len(distinct) + np.arange(missing.sum())
    return codes


def _turns(n_rows: int, weights: np.ndarray) -> np.ndarray:
    """Return the order in which parts take rows, so that every stretch is near proportional."""
    parts = np.flatnonzero(weights)
    places = [np.arange(int(n_rows * weights[part]) + 2) + 0.5 for part in parts]
    due = np.concatenate([place / weights[part] for part, place in zip(parts, places, strict=True)])
    owners = np.repeat(parts, [len(place) for place in places])
    return owners[np.argsort(due, kind="stable")[:n_rows]]


def _place_groups(
    groups: np.ndarray, strata: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Give each group to the part that is furthest behind on the group's classes."""
    counts = np.zeros((groups.max() + 1, strata.max() + 1))
    np.add.at(counts, (groups, strata), 1)
    sizes = counts.sum(axis=1)
    counts /= counts.sum(axis=0)
    parts = np.flatnonzero(weights)
    filled = np.zeros((len(parts), counts.shape[1]))
    owner = np.empty(len(counts), dtype=int)
    # Large groups tend to go first, which evens out the parts; the noise makes splits differ.
    for group in np.argsort(-sizes * rng.random(len(sizes))):
        load = np.round(filled @ counts[group] / weights[parts], 12)
        part = np.lexsort((-weights[parts], filled.sum(axis=1) / weights[parts], load))[0]
        filled[part] += counts[group]
        owner[group] = parts[part]
    return owner[groups]
