"""Many trees in one set of arrays: growing them level by level, and walking down them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np

from ..arrays import STEP, spans
from .splits import Criterion, best_splits


@dataclass(frozen=True)
class Forest:
    """One entry for each node, tree after tree, with parents before their children."""

    tree: np.ndarray
    depth: np.ndarray
    count: np.ndarray  # training rows
    start: np.ndarray  # where those rows begin in the order that `grow` returns
    mean: np.ndarray
    squares: np.ndarray  # sum of squares about the mean
    column: np.ndarray  # −1 in a leaf
    threshold: np.ndarray
    skip: np.ndarray  # distance to the left child; the right child follows it

    def take(self, nodes: np.ndarray) -> Forest:
        return Forest(*(getattr(self, field.name)[nodes] for field in fields(self)))

    def roots(self) -> np.ndarray:
        return np.flatnonzero(self.depth == 0)

    def copies(self, trees: np.ndarray) -> Forest:
        """Return a forest of the given trees, which may repeat."""
        sizes = np.bincount(self.tree)[trees]
        chosen = self.take(spans(self.roots()[trees], sizes))
        return replace(chosen, tree=np.repeat(np.arange(len(trees)), sizes))

    def children(self) -> np.ndarray:
        """Return each node's left child; for a leaf, any node."""
        return np.arange(len(self.skip)) + self.skip

    def levels(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return, from the roots down, the nodes that split and their left children."""
        levels = []
        nodes = self.roots()
        while len(nodes := nodes[self.column[nodes] >= 0]):
            left = nodes + self.skip[nodes]
            levels.append((nodes, left))
            nodes = np.concatenate([left, left + 1])
        return levels

    def cut(self, leaves: np.ndarray) -> Forest:
        """Turn the marked nodes into leaves. What was below them stays, out of reach."""
        return replace(self, column=np.where(leaves, -1, self.column))

    def descend(self, X: np.ndarray, fits: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        """Send the rows of X[fits[tree]] down each tree, and yield each level's visits.

        A visit is a place in a flat trees × rows array, with its fit, its row and the node.
        """
        rows = X.shape[1]
        place = np.arange(len(fits) * rows)
        fit, row, node = np.repeat(fits, rows), place % rows, np.repeat(self.roots(), rows)
        children = self.children()
        while len(place):
            yield place, fit, row, node
            on = np.flatnonzero(self.column[node] >= 0)
            place, fit, row, node = place[on], fit[on], row[on], node[on]
            node = children[node] + (X[fit, row, self.column[node]] > self.threshold[node])


@dataclass(frozen=True)
class Growth:
    """When a node is split: by its rows, its variance as a share of the root's, and its depth."""

    criterion: Criterion
    least_rows: int = 2
    least_variance: float = 0.0
    most_depth: float = np.inf


def grow(
    X: np.ndarray, ranks: np.ndarray, fits: np.ndarray, y: np.ndarray, growth: Growth
) -> tuple[Forest, np.ndarray]:
    """Grow a tree on X[fits[tree]] and y[tree] for each tree.

    Also return an order of the flat trees × rows array in which each node's rows are adjacent.
    """
    trees, rows = y.shape
    order = np.arange(y.size)
    # The second term is rounding error, which is not worth a split.
    floor = growth.least_variance * y.var(axis=1) + 1e-24
    tree, count = np.arange(trees), np.full(trees, rows)
    start = tree * rows
    levels: list[Forest] = []
    while len(tree):
        slots = spans(start, count)
        node = np.repeat(np.arange(len(tree)), count)
        targets = y.take(order[slots])
        mean = np.bincount(node, targets) / count
        targets -= mean[node]
        squares = np.bincount(node, targets**2)
        column, threshold = np.full(len(tree), -1), np.zeros(len(tree))
        left = np.zeros(len(tree), dtype=int)
        trying = (count >= growth.least_rows) & (squares > floor[tree] * count)
        if len(levels) < growth.most_depth and trying.any():
            inside = trying[node]
            slots, node = slots[inside], node[inside]
            fit, row = fits[tree], order[slots] % rows
            z = targets[inside] / np.sqrt(squares[node])
            z -= (np.bincount(node, z, len(tree)) / count)[node]
            best, below, above = best_splits(
                ranks, fit[node] * rows + row, z, count[trying], growth.criterion
            )
            column[trying] = best
            low, high = (X[fit[trying], side % rows, best] for side in (below, above))
            # A new value right in the middle goes left, whichever way it was rounded.
            threshold[trying] = (low + high) / 2 + np.minimum(2 * STEP, (high - low) / 4)
            right = X[fit[node], row, column[node]] > threshold[node]
            order[slots] = order[slots[np.argsort(2 * node + right, kind="stable")]]
            left = np.bincount(node[~right], minlength=len(tree))
        split = column >= 0
        skip = np.where(split, len(tree) - np.arange(len(tree)) + 2 * (split.cumsum() - 1), 0)
        depth = np.full(len(tree), len(levels))
        levels.append(Forest(tree, depth, count, start, mean, squares, column, threshold, skip))
        tree = np.repeat(tree[split], 2)
        start = np.column_stack([start, start + left])[split].ravel()
        count = np.column_stack([left, count - left])[split].ravel()
    return _by_tree(levels), order


def _by_tree(levels: list[Forest]) -> Forest:
    """Join levels, and bring the nodes of each tree together."""
    names = [field.name for field in fields(Forest)]
    forest = Forest(*(np.concatenate([getattr(level, name) for level in levels]) for name in names))
    order = np.argsort(forest.tree, kind="stable")
    place = np.argsort(order)
    return replace(forest, skip=place[forest.children()] - place).take(order)


@dataclass(frozen=True)
class Plan:
    """The trees that a batch needs, with no work done twice.

    Equal targets of a fit share a grown tree. It is pruned once for each distinct limit on rows.
    """

    fits: np.ndarray  # of each grown tree
    y: np.ndarray  # of each grown tree
    source: np.ndarray  # the grown tree behind each pruned tree
    limit: np.ndarray  # of each pruned tree
    layout: np.ndarray  # fits × values: the pruned tree that answers for each

    @classmethod
    def of(cls, y: np.ndarray, limits: np.ndarray) -> Plan:
        fits, targets, rows = y.shape
        first = (y[:, :, None] == y[:, None]).all(axis=3).argmax(axis=2)
        grown, tree = np.unique(first + targets * np.arange(fits)[:, None], return_inverse=True)
        limits = np.minimum(limits, rows + 1).astype(int)
        keys = tree.reshape(fits, targets) * (rows + 2) + limits
        pruned, layout = np.unique(keys, return_inverse=True)
        source, limit = np.divmod(pruned, rows + 2)
        y = y.reshape(-1, rows)[grown]
        return cls(grown // targets, y, source, limit, layout.reshape(keys.shape))
