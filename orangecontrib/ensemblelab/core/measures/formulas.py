"""The arithmetic of each measure. An undefined value is NaN."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows to be scored, none of them with a missing value.

    For a binary target, `actual` and `labels` are 1 for the active class and `score` is that
    class's score. For a number, `labels` and `score` are both the predicted value.
    """

    actual: np.ndarray
    labels: np.ndarray
    score: np.ndarray
    n_classes: int
    m: float | None = None

    @cached_property
    def weights(self) -> np.ndarray:
        """Each row's share of the `m` highest places; rows tied at the cut-off share equally."""
        n_rows = len(self.score)
        if self.m is None or self.m >= n_rows:
            return np.ones(n_rows)
        if self.m <= 0:
            return np.zeros(n_rows)
        place = n_rows - math.ceil(self.m)
        cut_off = np.partition(self.score, place)[place]
        above, tied = self.score > cut_off, self.score == cut_off
        return above + tied * ((self.m - above.sum()) / tied.sum())

    @cached_property
    def confusion(self) -> np.ndarray:
        """Actual × predicted class: the weight of the rows in each cell."""
        size = self.n_classes
        cells = self.actual.astype(int) * size + self.labels.astype(int)
        weights = None if self.m is None else self.weights
        return np.bincount(cells, weights, minlength=size * size).reshape(size, size).astype(float)


def _ratio(numerator: float, denominator: float) -> float:
    return float(numerator / denominator) if denominator > 0 else math.nan


def _correlation(a: np.ndarray, b: np.ndarray) -> float:
    if np.ptp(a) == 0 or np.ptp(b) == 0:
        return math.nan
    a, b = a - a.mean(), b - b.mean()
    return float(np.clip(_ratio(a @ b, math.sqrt(a @ a) * math.sqrt(b @ b)), -1, 1))


def _mid_ranks(values: np.ndarray) -> np.ndarray:
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[level]


def rmse(sample: Sample) -> float:
    errors = sample.score - sample.actual
    return math.sqrt(errors @ errors / len(errors))


def mae(sample: Sample) -> float:
    return float(np.abs(sample.score - sample.actual).mean())


def q2(sample: Sample) -> float:
    if np.ptp(sample.actual) == 0:
        return math.nan
    return 1 - _ratio(rmse(sample) ** 2, sample.actual.var())


def pearson_r2(sample: Sample) -> float:
    return _correlation(sample.actual, sample.score) ** 2


def spearman(sample: Sample) -> float:
    return _correlation(_mid_ranks(sample.actual), _mid_ranks(sample.score))


def enhancement(sample: Sample) -> float:
    gain = sample.actual if sample.n_classes else sample.actual - sample.actual.min()
    return _ratio(float(sample.weights @ gain), sample.weights.sum() * gain.mean())


def auc(sample: Sample) -> float:
    _, level = np.unique(sample.score, return_inverse=True)
    active = np.bincount(level, sample.weights * sample.actual)
    inactive = np.bincount(level, sample.weights * (1 - sample.actual))
    pairs_in_order = float(active @ (np.cumsum(inactive) - inactive / 2))
    return _ratio(pairs_in_order, active.sum() * inactive.sum())


def sensitivity(sample: Sample) -> float:
    return _ratio(sample.confusion[1, 1], sample.confusion[1].sum())


def specificity(sample: Sample) -> float:
    return _ratio(sample.confusion[0, 0], sample.confusion[0].sum())


def ppv(sample: Sample) -> float:
    return _ratio(sample.confusion[1, 1], sample.confusion[:, 1].sum())


def f1(sample: Sample) -> float:
    table = sample.confusion
    return _ratio(2 * table[1, 1], table[1].sum() + table[:, 1].sum())


def error_rate(sample: Sample) -> float:
    table = sample.confusion
    return _ratio(table.sum() - table.trace(), table.sum())


def mcc(sample: Sample) -> float:
    table = sample.confusion
    actual, predicted, total = table.sum(axis=1), table.sum(axis=0), table.sum()
    if min(np.count_nonzero(actual), np.count_nonzero(predicted)) < 2:
        return math.nan
    spread = (total**2 - actual @ actual) * (total**2 - predicted @ predicted)
    return _ratio(table.trace() * total - actual @ predicted, math.sqrt(spread))


def youden(sample: Sample) -> float:
    """Youden's index over the classes that occur among the rows."""
    sizes = sample.confusion.sum(axis=1)
    recalls = sample.confusion.diagonal()[sizes > 0] / sizes[sizes > 0]
    return _ratio(recalls.sum() - 1, len(recalls) - 1)
