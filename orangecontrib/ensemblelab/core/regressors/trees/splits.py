"""The best split of many nodes at once.

The rows of the nodes stand side by side in one columns × rows array. One sort of integer keys
(node, rank, position) orders every node by every column, and running sums then score every cut.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import STEP, TIE, chunks, spans

# NumPy's running sums are much faster on integers, so targets are summed in fixed point.
_ONE = 2.0**52
# A block of nodes should fit the processor's cache, and its keys 32 bits.
_BLOCK_CELLS = 2**17
_BLOCK_ROWS = 2**11


@dataclass(frozen=True)
class Cuts:
    """The places at which a block of nodes may be cut.

    `order` sorts the rows of each node by each column. A cut comes after a position of `after`,
    and has `left` of its node's `count` rows on its left. `sizes` is each row's node's count.
    """

    order: np.ndarray
    after: np.ndarray
    left: np.ndarray
    count: np.ndarray
    sizes: np.ndarray

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Sum `values` left of each cut, as columns × cuts. They must total 0 in each node."""
        sums = (values * _ONE).astype(np.int64).take(self.order)
        return np.cumsum(sums, axis=1, out=sums).take(self.after, axis=1) * (1 / _ONE)


@dataclass(frozen=True)
class Criterion:
    """How cuts are scored, and the least share of a node's rows that each side must get.

    `gain` is given a target that has mean 0 and sum of squares 1 in each node.
    """

    gain: Callable[[np.ndarray, Cuts], np.ndarray]
    least_share: float = 0.0


def variance_gain(z: np.ndarray, cuts: Cuts) -> np.ndarray:
    """Return the share of its node's sum of squares that each cut removes."""
    gains = cuts.sums(z)
    gains *= gains
    gains *= cuts.count / (cuts.left * (cuts.count - cuts.left))
    return gains


def deviation_gain(z: np.ndarray, cuts: Cuts) -> np.ndarray:
    """Return the share of its node's standard deviation that each cut removes."""
    excess = cuts.sums(z**2 - 1 / cuts.sizes)
    squared_sums = cuts.sums(z) ** 2 / cuts.count
    gains = np.ones(excess.shape)
    for share, sign in (cuts.left / cuts.count, 1), (1 - cuts.left / cuts.count, -1):
        spread = excess * (sign * share)
        spread += share**2
        spread -= squared_sums
        # The floor keeps the root from magnifying the rounding error of a side with no spread.
        gains -= np.sqrt(np.maximum(spread, 1e-10, out=spread), out=spread)
    return gains


def rank_columns(X: np.ndarray) -> np.ndarray:
    """Rank each fit's rows by each scaled column, equal values alike, as columns × (fits·rows)."""
    fits, rows, columns = X.shape
    bits = rows.bit_length()
    ranks = np.empty((columns, fits, rows), dtype=np.int32)
    for run in chunks(fits, rows * columns, _BLOCK_CELLS):
        keys = (X[run].transpose(2, 0, 1) * (2**bits / STEP)).astype(np.int64, order="C")
        keys += np.arange(rows)
        keys.sort()
        values = (keys >> bits).ravel()
        steps = np.zeros(keys.size, dtype=np.int64)
        np.not_equal(values[1:], values[:-1], out=steps[1:])
        dense = steps.cumsum(out=steps).reshape(keys.shape)
        dense -= dense[..., :1].copy()
        keys &= 2**bits - 1
        keys += np.arange(0, keys.size, rows).reshape(columns, -1, 1)
        unsorted = np.empty(keys.size, dtype=np.int32)
        unsorted[keys.ravel()] = dense.ravel()
        ranks[:, run] = unsorted.reshape(keys.shape)
    return ranks.reshape(columns, -1)


def best_splits(
    ranks: np.ndarray, rows: np.ndarray, z: np.ndarray, counts: np.ndarray, criterion: Criterion
) -> np.ndarray:
    """Return, for each node, the best column and the rows just below and just above the cut.

    `rows` (places in `ranks`) and `z` list one node after another, `counts` of each. The column is
    −1 if no cut gains anything. Of tied cuts the first column's lowest wins.
    """
    edges = np.concatenate([[0], counts.cumsum()])
    block = edges[:-1] // max(1, min(_BLOCK_CELLS // len(ranks), _BLOCK_ROWS))
    firsts = [0, *(np.flatnonzero(np.diff(block)) + 1), len(counts)]
    found = []
    for first, end in pairwise(firsts):
        run = slice(edges[first], edges[end])
        block_ranks = ranks.take(rows[run], axis=1)
        column, below, above = _search(block_ranks, z[run], counts[first:end], criterion)
        found.append([column, rows[run][below], rows[run][above]])
    return np.concatenate(found, axis=1)


def _search(
    ranks: np.ndarray, z: np.ndarray, counts: np.ndarray, criterion: Criterion
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    margin = np.maximum((counts * criterion.least_share + TIE).astype(int), 1)
    choices = counts - 2 * margin + 1
    node = np.repeat(np.arange(len(counts)), choices)
    left = spans(margin, choices)
    after = (counts.cumsum() - counts)[node] + left - 1
    order, differs = _sort(ranks, counts)
    gains = criterion.gain(z, Cuts(order, after, left, counts[node], np.repeat(counts, counts)))
    gains *= differs.take(after, axis=1)

    tops = gains.max(axis=0)
    best = np.maximum.reduceat(tops, choices.cumsum() - choices)
    enough = (best - TIE)[node]
    tied = np.flatnonzero(tops >= enough)
    columns = (gains[:, tied] >= enough[tied]).argmax(axis=0)
    starts = np.searchsorted(node[tied], np.arange(len(counts)))
    column, place = np.divmod(np.minimum.reduceat(columns * len(z) + after[tied], starts), len(z))
    return np.where(best > 2 * TIE, column, -1), order[column, place], order[column, place + 1]


def _sort(ranks: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Order each node's rows by each column, and tell where the next value is a different one."""
    bits = ranks.shape[1].bit_length()
    levels = int(ranks.max()) + 1
    kind = np.int32 if (len(counts) * levels) << bits < 2**31 else np.int64
    nodes = np.repeat(np.arange(len(counts)) * levels, counts)
    keys: np.ndarray = ranks.astype(kind, copy=False)
    keys <<= bits
    keys += ((nodes << bits) + np.arange(len(nodes))).astype(kind)
    keys.sort()
    order = (keys & (2**bits - 1)).astype(np.intp)
    keys >>= bits
    return order, keys[:, 1:] != keys[:, :-1]
