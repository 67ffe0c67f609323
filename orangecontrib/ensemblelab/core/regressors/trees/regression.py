"""Trees with a constant in each leaf: the decision stump and the REP tree."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import TIE
from ..base import Base
from .forest import Forest, Growth, Plan, grow
from .splits import Criterion, rank_columns, variance_gain

_VARIANCE = Criterion(variance_gain)


@dataclass(frozen=True)
class Trees:
    """Fitted trees, the fit that each belongs to, and the tree for each fit and value."""

    forest: Forest
    fits: np.ndarray
    layout: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        predictions = np.empty((len(self.fits), X.shape[1]))
        for place, _, _, node in self.forest.descend(X, self.fits):
            predictions.put(place, self.forest.mean[node])
        return predictions[self.layout]

    def size(self) -> int:
        """Count a threshold for each split and a constant for each leaf."""
        return len(self.fits) + 2 * sum(len(nodes) for nodes, _ in self.forest.levels())


class Stump(Base):
    """The one split that leaves the least squared error."""

    def __init__(self, X: np.ndarray, seeds: np.ndarray) -> None:
        super().__init__(X, seeds)
        self.ranks = rank_columns(X)

    def fit(self, y: np.ndarray, values: np.ndarray) -> Trees:
        plan = Plan.of(y, values)
        forest, _ = grow(self.X, self.ranks, plan.fits, plan.y, Growth(_VARIANCE, most_depth=1))
        return Trees(forest, plan.fits, plan.source[plan.layout])


class RepTree(Base):
    """A variance-reduction tree, grown on two thirds of the rows and pruned on the rest.

    A node whose best split leaves fewer than `min_instances` rows on a side is a leaf, so one grown
    tree serves every value. After pruning, the leaves are refitted to all rows (backfitting).
    """

    def __init__(self, X: np.ndarray, seeds: np.ndarray) -> None:
        super().__init__(X, seeds)
        rows = X.shape[1]
        shuffled = np.array([np.random.default_rng(seed).permutation(rows) for seed in seeds])
        self.held, self.kept = np.split(shuffled, [(rows + 1) // 3], axis=1)
        fit = np.arange(len(X))[:, None]
        self.X_held, self.X_kept = X[fit, self.held], X[fit, self.kept]
        self.ranks = rank_columns(self.X_kept)

    def fit(self, y: np.ndarray, values: np.ndarray) -> Trees:
        plan = Plan.of(y, values)
        y_held, y_kept = (
            np.take_along_axis(plan.y, rows[plan.fits], axis=1) for rows in (self.held, self.kept)
        )
        growth = Growth(_VARIANCE, 2 * plan.limit.min(), least_variance=1e-3)
        forest, _ = grow(self.X_kept, self.ranks, plan.fits, y_kept, growth)
        held, shifts, errors = np.zeros((3, len(forest.tree)))
        for place, _, _, node in forest.descend(self.X_held, plan.fits):
            error = y_held.take(place) - forest.mean[node]
            held += np.bincount(node, minlength=len(held))
            shifts += np.bincount(node, error, len(held))
            errors += np.bincount(node, error**2, len(held))
        # From here on a node has the mean of all its rows and the error of the held-out ones.
        forest = replace(forest, mean=forest.mean + shifts / (forest.count + held), squares=errors)
        pruned = _prune(forest.copies(plan.source), plan.limit)
        return Trees(pruned, plan.fits[plan.source], plan.layout)


def _prune(forest: Forest, limits: np.ndarray) -> Forest:
    """Keep a split if both sides are large enough and it lowers the held-out error."""
    errors = forest.squares.copy()
    leaves = np.ones(len(errors), dtype=bool)
    for nodes, left in reversed(forest.levels()):
        below = errors[left] + errors[left + 1]
        large = np.minimum(forest.count[left], forest.count[left + 1]) >= limits[forest.tree[nodes]]
        keep = large & (below < errors[nodes] * (1 - TIE) - 1e-24)
        errors[nodes[keep]] = below[keep]
        leaves[nodes[keep]] = False
    return forest.cut(leaves)
