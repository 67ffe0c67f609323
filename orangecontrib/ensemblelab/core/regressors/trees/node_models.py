"""The linear models in the nodes of M5′ trees, fitted for many nodes at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import NOISE, TIE, chunks, divide, first_best, flip, spans
from .forest import Forest

# A descriptor is left out if the earlier ones explain all but this share of its variance.
_COLLINEAR = 1e-6


@dataclass(frozen=True)
class NodeModels:
    """Each node's intercept and number of terms, then the terms, one node after another."""

    intercept: np.ndarray
    terms: np.ndarray
    first: np.ndarray
    column: np.ndarray
    slope: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def predict(
        self, X: np.ndarray, fit: np.ndarray, row: np.ndarray, node: np.ndarray
    ) -> np.ndarray:
        """Apply the model of each `node` to X[fit, row], clipped to what that node may trust."""
        term = spans(self.first[node], self.terms[node])
        visit = np.repeat(np.arange(len(node)), self.terms[node])
        x = X[fit[visit], row[visit], self.column[term]].clip(self.low[term], self.high[term])
        return self.intercept[node] + np.bincount(visit, x * self.slope[term], len(node))


def estimated_error(squares: np.ndarray, rows: np.ndarray, parameters: np.ndarray) -> np.ndarray:
    """Return the squared error expected on new rows: (RMSE × (n + 2v)/(n − v))²."""
    spare = rows - parameters
    factor = np.where(spare > 0, (rows + 2 * parameters) / np.maximum(spare, 1), 10)
    return np.maximum(squares, 0) / rows * factor**2


def fit_node_models(
    forest: Forest, X: np.ndarray, fits: np.ndarray, rows: np.ndarray, y: np.ndarray
) -> tuple[NodeModels, np.ndarray]:
    """Return every node's model and its sum of squared errors. A leaf's model is its mean.

    `rows` and `y` are in the order that `forest.start` refers to.
    """
    owner, column = _tested_below(forest, X.shape[2])
    offered = np.bincount(owner, minlength=len(forest.tree))
    first = offered.cumsum() - offered
    slope, low, high = np.zeros((3, len(owner)))
    intercept, errors = forest.mean.copy(), forest.squares.copy()
    for nodes in _similar_nodes(offered, forest.count):
        # Smaller nodes repeat their last row and term, which the masks then leave out.
        place, is_row = _padded(forest.start[nodes], forest.count[nodes])
        term, is_term = _padded(first[nodes], offered[nodes])
        x = X[fits[forest.tree[nodes], None, None], rows[place][:, None], column[term][..., None]]
        least, most = x.min(axis=2), x.max(axis=2)
        means = (x * is_row[:, None]).sum(axis=2) / forest.count[nodes, None]
        x = (x - means[..., None]) * (is_term & (most - least > NOISE))[..., None]
        target = y[place] - forest.mean[nodes, None]
        table = np.concatenate([x, target[:, None]], axis=1) * is_row[:, None]
        slopes, errors[nodes] = _regress(table @ flip(table), forest.count[nodes])
        intercept[nodes] -= (slopes * means).sum(axis=1)
        for kept, values in (slope, slopes), (low, 2 * least - most), (high, 2 * most - least):
            kept[term[is_term]] = values[is_term]
    used = slope != 0
    terms = np.bincount(owner[used], minlength=len(offered))
    kept_terms = column[used], slope[used], low[used], high[used]
    return NodeModels(intercept, terms, terms.cumsum() - terms, *kept_terms), errors


def _tested_below(forest: Forest, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted pairs of a node and a column that is tested at or below it."""
    parent = np.full(len(forest.tree), -1)
    for nodes, left in forest.levels():
        parent[left] = parent[left + 1] = nodes
    node = np.flatnonzero((forest.column >= 0) & ((parent >= 0) | (forest.depth == 0)))
    column = forest.column[node]
    pairs = [node * columns + column]
    while len(node):
        node, column = parent[node][parent[node] >= 0], column[parent[node] >= 0]
        pairs.append(node * columns + column)
    keys = np.sort(np.concatenate(pairs))
    return np.divmod(keys[np.diff(keys, prepend=-1) > 0], columns)


def _similar_nodes(terms: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """Group the nodes that have terms by size, so that little work goes into padding."""
    sizes = np.where(terms > 0, np.frexp(rows)[1], 0)
    groups = [np.flatnonzero(sizes == size) for size in np.unique(sizes[sizes > 0])]
    return [
        nodes[run]
        for nodes in groups
        for run in chunks(len(nodes), terms[nodes].max() * rows[nodes].max(), 2**18)
    ]


def _padded(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    steps = np.arange(counts.max())
    return starts[:, None] + np.minimum(steps, counts[:, None] - 1), steps < counts[:, None]


def _regress(products: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return slopes and squared errors from centred cross-products, with the target last.

    Terms are dropped, the least useful first, for as long as the estimated error does not rise.
    """
    lengths = np.sqrt(np.einsum("nii->ni", products))
    scale = divide(1.0, lengths)
    table = products * scale[:, None] * scale[..., None]
    nodes, terms = np.arange(len(table)), table.shape[1] - 1
    used = np.zeros((len(table), terms), dtype=bool)
    for term in range(terms):
        used[:, term] = table[:, term, term] > _COLLINEAR
        # The sweep operator: the terms swept in hold minus their inverse, and their slopes.
        inverse = divide(used[:, term], table[:, term, term])
        pivot = table[:, term] * inverse[:, None]
        table -= pivot[..., None] * table[:, term, None]
        table[:, term] = table[:, :, term] = pivot
        table[:, term, term] = -inverse
    while len(nodes := nodes[used[nodes].any(axis=1)]):
        diagonal = -np.einsum("nii->ni", table)[nodes, :-1]
        rise = np.where(used[nodes], divide(table[nodes, -1, :-1] ** 2, diagonal), np.inf)
        worst = first_best(-rise)
        error, size = table[nodes, -1, -1], used[nodes].sum(axis=1)
        now = estimated_error(error, rows[nodes], size + 1)
        then = estimated_error(error + rise.min(axis=1), rows[nodes], size)
        drop = then <= now + TIE / rows[nodes]
        nodes, worst = nodes[drop], worst[drop]
        pivot = table[nodes, worst]
        table[nodes] -= pivot[..., None] * (pivot / table[nodes, worst, worst, None])[:, None]
        used[nodes, worst] = False
    slopes = table[:, -1, :-1] * used * scale[:, :-1] * lengths[:, -1:]
    return slopes, np.maximum(table[:, -1, -1], 0) * products[:, -1, -1]
