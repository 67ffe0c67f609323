"""Correlation-based feature selection (Hall, 1999)."""

from __future__ import annotations

import hashlib
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .arrays import TIE, divide
from .preparation import Preparation, checked, with_target

_PATIENCE = 5
_LEAST_GAIN = 1e-5
_REMEMBERED = 4096
_memo: dict[bytes, np.ndarray] = {}


def select_features(X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Return the columns, from 0, that correlate with the target but little with one another.

    With s the SD of a descriptor scaled to 0..1 and r an absolute correlation, a subset's merit is
    Σ sᵢ·r(i, y) / √(ΣΣ sᵢ·sⱼ·r(i, j)). A forward best-first search finds a subset of high merit.
    Then each other descriptor joins it that correlates more with the target than with any member.
    Constant descriptors are never chosen, so the result may be empty.
    """
    X, y = checked(X, y)
    rows = with_target(np.arange(len(y)), y)
    X, y = np.ascontiguousarray(X[rows]), y[rows]
    # Every algorithm of a study asks for the selection of the same training rows.
    digest = hashlib.sha256(repr(X.shape).encode())
    digest.update(X.data)
    digest.update(y.data)
    chosen = _memo.get(digest.digest())
    if chosen is None:
        if len(_memo) >= _REMEMBERED:
            _memo.clear()
        correlations = _Correlations(X, y)
        chosen = _memo[digest.digest()] = _add_local(correlations, _search(correlations))
    return chosen.copy()


class _Correlations:
    """Absolute correlations. Those of a descriptor are computed only when it is chosen."""

    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        table = np.column_stack([X, y])[None]
        scaled = Preparation.of(table).apply(table)[0]
        scaled -= scaled.mean(axis=0)
        lengths = np.sqrt(np.einsum("rc,rc->c", scaled, scaled))
        scaled *= divide(1.0, lengths)
        self.weights = lengths[:-1] / np.sqrt(len(y))
        self.of = cache(lambda column: np.abs(scaled[:, column] @ scaled)[:-1])
        self.target = self.of(-1)


def _search(correlations: _Correlations) -> frozenset[int]:
    """Expand the most promising subset until several expansions in a row bring no gain."""
    best: frozenset[int] = frozenset()
    best_merit, stale = 0.0, 0
    queue, seen = [(best_merit, best)], {best}
    while queue and stale < _PATIENCE:
        _, subset = queue.pop(0)
        merits = _merits(correlations, subset)
        ranked = np.argsort(-np.round(merits / TIE), kind="stable")
        children = [(merits[c], subset | {int(c)}) for c in ranked[: _PATIENCE + len(queue)]]
        children = [child for child in children if child[0] > 0 and child[1] not in seen]
        seen.update(child for _, child in children)
        queue = sorted(queue + children, key=lambda entry: -round(entry[0] / TIE))[:_PATIENCE]
        stale += 1
        if children and children[0][0] > best_merit + _LEAST_GAIN:
            (best_merit, best), stale = children[0], 0
    return best


def _merits(correlations: _Correlations, subset: frozenset[int]) -> np.ndarray:
    """Return the merit of the subset with each column added, and 0 for those that add nothing."""
    weights, members = correlations.weights, sorted(subset)
    overlap = np.zeros(len(weights))
    for column in members:
        overlap += weights[column] * correlations.of(column)
    relevance = weights * correlations.target
    redundancy = weights[members] @ overlap[members] + weights * (weights + 2 * overlap)
    merits = divide(relevance[members].sum() + relevance, np.sqrt(redundancy)) * (weights > 0)
    merits[members] = 0
    return merits


def _add_local(correlations: _Correlations, subset: frozenset[int]) -> np.ndarray:
    """Add, best first, each descriptor that is closer to the target than to any chosen one."""
    chosen = set(subset)
    closest = np.zeros(len(correlations.target))
    for column in subset:
        np.maximum(closest, correlations.of(column), out=closest)
    for column in np.argsort(-np.round(correlations.target / TIE), kind="stable").tolist():
        if correlations.target[column] > closest[column] + TIE:
            chosen.add(column)
            np.maximum(closest, correlations.of(column), out=closest)
    return np.array(sorted(chosen), dtype=np.intp)
