"""Dot Product and Borda, on arrays of sets × models × measures in which higher is better."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.stats import rankdata

from ..ties import is_tie, levels

METHODS = {"dot-product": "Dot Product", "borda": "Borda"}


def standings(values: np.ndarray, method: str) -> np.ndarray:
    """Return each value among the models: scaled from 0.5 to 1, or ranked from 1 for Borda.

    An undefined value counts as the worst.
    """
    if method == "borda":
        return rankdata(-levels(values, axis=1), axis=1)
    low, high = (edge.reduce(values, axis=1, keepdims=True) for edge in (np.fmin, np.fmax))
    with np.errstate(invalid="ignore", divide="ignore"):
        scaled = np.where(is_tie(low, high), 1.0, 0.5 + 0.5 * (values - low) / (high - low))
    return np.where(np.isnan(values), 0.5, scaled)


def contributions(standing: np.ndarray, sets: Sequence[str], method: str) -> np.ndarray:
    """Return models × measures: what each measure adds to a model's score.

    The test set weighs as much as the training and verification sets together.
    """
    is_test = np.array([name == "test" for name in sets])
    test, pool = standing[is_test], standing[~is_test]
    share = 1 / max(1, len(pool))
    if method == "borda":
        return test.sum(axis=0) + pool.sum(axis=0) * share
    return test.prod(axis=0) * pool.prod(axis=0) ** share


def places(scores: np.ndarray, method: str) -> np.ndarray:
    """Return each model's rank. Equal scores share one: 1, 1, 3."""
    order = levels(np.asarray(scores, dtype=float))
    return rankdata(order if method == "borda" else -order, method="min").astype(int)
