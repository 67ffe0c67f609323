"""The M5′ model tree of Wang and Witten (1997)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import TIE
from ..base import Base
from .forest import Forest, Growth, Plan, grow
from .node_models import NodeModels, estimated_error, fit_node_models
from .splits import Criterion, deviation_gain, rank_columns

_SMOOTHING = 15
_LEAST_ROWS = 4
_DEVIATION = Criterion(deviation_gain, least_share=0.2)


@dataclass(frozen=True)
class ModelTrees:
    """Fitted model trees, the fit that each belongs to, and the tree for each fit and value."""

    forest: Forest
    models: NodeModels
    fits: np.ndarray
    layout: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Smooth: a child of n rows passes p up as (n·p + 15·q)/(n + 15), q being the parent's.

        That is a weighted sum of the models on the path, which is added up on the way down.
        """
        predictions, parent = np.zeros((2, len(self.fits) * X.shape[1]))
        weight = np.ones(len(predictions))
        trust = self.forest.count / (self.forest.count + _SMOOTHING * (self.forest.depth > 0))
        for place, fit, row, node in self.forest.descend(X, self.fits):
            own = self.models.predict(X, fit, row, node)
            weight[place] *= trust[node]
            predictions[place] += weight[place] * (own - parent[place])
            parent[place] = own
        return predictions.reshape(len(self.fits), -1)[self.layout]

    def size(self) -> int:
        """Count the thresholds, and the coefficients of every node, as smoothing uses them all."""
        own = self.models.terms + 1
        below = (own[left] + own[left + 1] + 1 for _, left in self.forest.levels())
        return int(own[self.forest.roots()].sum() + sum(level.sum() for level in below))


class ModelTree(Base):
    """Split by SD reduction, fit a linear model in each node, and prune by estimated error.

    A node is not split if it has fewer than 4 or `min_instances` rows, or under 5% of the root's
    SD. Its model may use the descriptors that are tested at or below it.
    """

    def __init__(self, X: np.ndarray, seeds: np.ndarray) -> None:
        super().__init__(X, seeds)
        self.ranks = rank_columns(X)

    def fit(self, y: np.ndarray, values: np.ndarray) -> ModelTrees:
        plan = Plan.of(y, np.maximum(values, _LEAST_ROWS))
        growth = Growth(_DEVIATION, max(plan.limit.min(), _LEAST_ROWS), least_variance=0.05**2)
        forest, order = grow(self.X, self.ranks, plan.fits, plan.y, growth)
        forest = forest.copies(plan.source)
        forest = forest.cut(forest.count < plan.limit[forest.tree])
        fits = plan.fits[plan.source]
        models, errors = fit_node_models(
            forest, self.X, fits, order % y.shape[2], plan.y.take(order)
        )
        return ModelTrees(_prune(forest, models.terms + 1, errors), models, fits, plan.layout)


def _prune(forest: Forest, parameters: np.ndarray, errors: np.ndarray) -> Forest:
    """Keep a split only if its subtree has a lower estimated error than the node's own model."""
    leaves = np.ones(len(errors), dtype=bool)
    negligible = 1e-10 * (forest.squares / forest.count)[forest.roots()][forest.tree]
    for nodes, left in reversed(forest.levels()):
        count = forest.count[nodes]
        below = errors[left] + errors[left + 1]
        size = parameters[left] + parameters[left + 1] + 1
        own = estimated_error(errors[nodes], count, parameters[nodes])
        keep = (estimated_error(below, count, size) < own * (1 - TIE)) & (own > negligible[nodes])
        kept = nodes[keep]
        errors[kept], parameters[kept], leaves[kept] = below[keep], size[keep], False
    return forest.cut(leaves)
