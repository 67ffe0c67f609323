"""The distribution of the studentized range, for many values at once.

Q is the range W of k standard normal values over an independent estimate S of their deviation, so
P(Q > q) is the mean of P(W > qS) over S. P(W > w) is tabulated once and interpolated, which leaves
one short sum per value. Both integrands are smooth bells, where the trapezoid rule excels.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline
from scipy.optimize import brentq
from scipy.special import chdtri, gammaincinv, ndtr

_RANGES = np.concatenate([np.arange(0, 9, 0.04), np.arange(9, 24.1, 0.5)])
_MAXIMA = np.arange(-6.5, 18, 0.15)
_NEGLIGIBLE = 1e-18
#: Past this many degrees of freedom, S is 1 to within the accuracy of the table.
_MANY = 1e10


def survival(q: ArrayLike, k: int, df: ArrayLike) -> np.ndarray:
    """Return P(Q > q) for `k` means, to about 1e-7. `q` and `df` broadcast; `df` may be inf.

    The result is NaN where `q` is NaN or `df` is not positive.
    """
    q, df = np.broadcast_arrays(np.asarray(q, dtype=float), np.asarray(df, dtype=float))
    table = _log_tail_of_range(k)
    p = np.full(q.shape, np.nan)
    for each in np.unique(df[df > 0]):
        cells = (df == each) & ~np.isnan(q)
        p[cells] = _tail(q[cells], table, *_deviations(each))
    return p[()]


def critical_value(alpha: ArrayLike, k: int, df: ArrayLike) -> np.ndarray:
    """Return the q that is exceeded with probability `alpha`. `alpha` and `df` broadcast."""
    alpha, df = np.broadcast_arrays(np.asarray(alpha, dtype=float), np.asarray(df, dtype=float))
    table = _log_tail_of_range(k)
    q = np.full(df.shape, np.nan)
    for each in np.unique(df[df > 0]):
        for level in np.unique(alpha[df == each]):
            q[(df == each) & (alpha == level)] = _solve(level, table, *_deviations(each))
    return q[()]


def _log_tail_of_range(k: int) -> CubicSpline:
    """Return log P(W > w): given the largest value z, some other must lie below z − w."""
    below = ndtr(_MAXIMA)
    density = np.exp(-(_MAXIMA**2) / 2) * below ** (k - 1)
    share = np.minimum(ndtr(_MAXIMA - _RANGES[:, None]) / below, 1 - 1e-16)
    some_other = -np.expm1((k - 1) * np.log1p(-share))
    return CubicSpline(_RANGES, np.log(some_other @ density / density.sum()))


def _deviations(df: float) -> tuple[np.ndarray, np.ndarray]:
    """Return values of S, evenly spaced in log S, and their probabilities."""
    if df > _MANY:
        return np.ones(1), np.ones(1)
    squares = np.array([2 * gammaincinv(df / 2, _NEGLIGIBLE), chdtri(df, _NEGLIGIBLE)]) / df
    low, high = np.log(squares) / 2
    logs = np.arange(low, high, min(0.05, 0.4 / math.sqrt(df)))
    weights = np.exp(df * (logs - np.expm1(2 * logs) / 2))
    return np.exp(logs), weights / weights.sum()


def _tail(q: ArrayLike, table: CubicSpline, s: np.ndarray, weights: np.ndarray) -> np.ndarray:
    ranges = np.multiply.outer(q, s)
    tails = np.exp(table(np.clip(ranges, 0, _RANGES[-1]))) * (ranges < _RANGES[-1])
    return np.minimum(tails @ weights, 1)


def _solve(alpha: float, table: CubicSpline, s: np.ndarray, weights: np.ndarray) -> float:
    return math.exp(brentq(lambda log: _tail(math.exp(log), table, s, weights) - alpha, -30, 40))
