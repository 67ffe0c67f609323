"""Linear support vector regression, by an interior-point method on a batch of problems.

With K = XXᵀ, the dual is: minimise ½βᵀKβ − yᵀβ + ε‖β‖₁ subject to Σβ = 0 and |β| ≤ C. Mehrotra's
predictor-corrector solves it in about ten steps whatever C is, where SMO slows down as C grows.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from .arrays import chunks, divide, flip
from .linear import Centred, Linear

EPSILON = 0.001
_GAP = 1e-9
_MOST_STEPS = 60
# β = α₊ − α₋, and arrays that hold both begin with an axis of this sign.
_SIGN = np.array([1.0, -1.0])[:, None, None]

Solver = Callable[[np.ndarray], np.ndarray]


class SupportVectors(Centred):
    """ε-insensitive regression with a linear kernel, on a target scaled to 0..1."""

    @cached_property
    def kernel(self) -> _Kernel:
        rows, columns = self.X.shape[1:]
        if 2 * columns < rows:
            return _LowRankKernel(self.centred)
        return _Kernel(self.centred @ flip(self.centred))

    def fit(self, y: np.ndarray, values: np.ndarray) -> Linear:
        low = y.min(axis=2, keepdims=True)
        width = y.max(axis=2, keepdims=True) - low
        y = np.broadcast_to(divide(y - low, width), (*values.shape, y.shape[2]))
        slopes = self._duals(y, values) @ self.centred
        # The best intercept, or the middle one if several are equally good.
        errors = y - slopes @ flip(self.centred)
        edges = np.concatenate([errors - EPSILON, errors + EPSILON], axis=2)
        level = np.median(edges, axis=2, keepdims=True)
        return self.through(low + level * width, slopes * width)

    def _duals(self, y: np.ndarray, costs: np.ndarray) -> np.ndarray:
        duals = np.zeros(y.shape)
        fits, values = np.nonzero(y.any(axis=2))
        for run in chunks(len(fits), self.kernel.matrices[0].size, 2**19):
            these = fits[run], values[run]
            duals[these] = _solve(self.kernel.take(fits[run]), y[these], costs[these])
        return duals


class _Kernel:
    """Kernel matrices K, as problems × rows × rows."""

    def __init__(self, matrices: np.ndarray) -> None:
        self.matrices = matrices

    def take(self, problems: np.ndarray) -> _Kernel:
        return type(self)(self.matrices[problems])

    def times(self, vectors: np.ndarray) -> np.ndarray:
        return (self.matrices @ vectors[..., None])[..., 0]

    def solver(self, h: np.ndarray) -> Solver:
        """Return a function that solves (K + diag(1/h))x = b for problems × vectors × rows."""
        return _cholesky(self.matrices.copy(), 1 / h)


class _LowRankKernel(_Kernel):
    """K = XXᵀ kept as X, for many rows and few columns. Solves by the Woodbury identity."""

    def times(self, vectors: np.ndarray) -> np.ndarray:
        return (vectors[:, None] @ self.matrices @ flip(self.matrices))[:, 0]

    def solver(self, h: np.ndarray) -> Solver:
        weighted = self.matrices * h[..., None]
        inner = _cholesky(flip(self.matrices) @ weighted, 1.0)
        return lambda b: b * h[:, None] - inner(b @ weighted) @ flip(weighted)


def _cholesky(matrices: np.ndarray, diagonal: np.ndarray | float) -> Solver:
    """Add a diagonal to symmetric matrices and factorise them, in place."""
    matrices = np.ascontiguousarray(matrices)  # LAPACK overwrites only contiguous arrays
    np.einsum("pii->pi", matrices)[...] += diagonal
    factors = list(flip(matrices))
    for factor in factors:
        dpotrf(factor, 1, 0, 1)  # lower, no cleaning, overwrite

    def solve(vectors: np.ndarray) -> np.ndarray:
        solutions = vectors.copy()
        for factor, solution in zip(factors, flip(solutions), strict=True):
            dpotrs(factor, solution, 1, 1)  # lower, overwrite
        return solutions

    return solve


def _solve(kernel: _Kernel, y: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return β for each problem. Each stops on its own, so none depends on the others."""
    duals = np.empty(y.shape)
    unsolved = np.arange(len(y))
    point = _Point.start(y, costs)
    for _ in range(_MOST_STEPS):
        point.advance(kernel, y)
        duals[unsolved] = point.beta
        going = point.gap() > _GAP * np.minimum(costs[unsolved], 1)
        if not going.any():
            break
        if not going.all():
            unsolved, y, kernel = unsolved[going], y[going], kernel.take(going)
            point = _Point(point.slack[:, :, going], point.price[:, :, going], point.bias[going])
    return duals


class _Point:
    """An iterate. `slack` holds α and C − α, and `price` their Lagrange multipliers.

    Both are 2 bounds × 2 signs × problems × rows, and stay positive.
    """

    def __init__(self, slack: np.ndarray, price: np.ndarray, bias: np.ndarray) -> None:
        self.slack, self.price, self.bias = slack, price, bias

    @classmethod
    def start(cls, y: np.ndarray, costs: np.ndarray) -> _Point:
        """Start at β = 0, with prices that satisfy the optimality equations."""
        bias = y.mean(axis=1, keepdims=True)
        gradient = _SIGN * (bias - y) + EPSILON
        slack = np.broadcast_to(costs[:, None] / 2, (2, 2, *y.shape)).copy()
        price = np.maximum(np.stack([gradient, -gradient]), 0) + 0.05
        return cls(slack, price, bias)

    @property
    def beta(self) -> np.ndarray:
        return self.slack[0, 0] - self.slack[0, 1]

    def gap(self) -> np.ndarray:
        return _mean_product(self.slack, self.price)

    def advance(self, kernel: _Kernel, y: np.ndarray) -> None:
        """Take one predictor-corrector step."""
        slack, price, beta = self.slack, self.price, self.beta
        descent = _SIGN * (y - kernel.times(beta) - self.bias) - EPSILON
        ratio = price / slack
        # The small constant keeps the matrix positive definite when rows repeat.
        give = 1 / (ratio[0] + ratio[1] + 1e-9)
        h = give[0] + give[1]
        solve = kernel.solver(h)
        unit = solve(np.ones((len(y), 1, y.shape[1])))[:, 0]

        def newton(pull: np.ndarray, aim: np.ndarray | float) -> tuple[np.ndarray, ...]:
            free = pull * give
            push = (free[0] - free[1]) / h
            change = solve(push[:, None])[:, 0]
            bias = (change + beta).sum(axis=1, keepdims=True) / unit.sum(axis=1, keepdims=True)
            alpha = free - _SIGN * give * (push - (change - bias * unit) / h)
            d_slack = np.stack([alpha, -alpha])
            return d_slack, aim - price - ratio * d_slack, bias

        d_slack, d_price, _ = newton(descent, 0.0)
        length = self._reach(d_slack, d_price)
        gap = self.gap()
        left = _mean_product(slack + length * d_slack, price + length * d_price)
        aim = ((left**3 / gap**2)[:, None] - d_slack * d_price) / slack
        d_slack, d_price, d_bias = newton(descent + aim[0] - aim[1], aim)
        length = 0.995 * self._reach(d_slack, d_price)
        slack += length * d_slack
        price += length * d_price
        self.bias += length * d_bias

    def _reach(self, d_slack: np.ndarray, d_price: np.ndarray) -> np.ndarray:
        """Return the longest step, up to 1, after which nothing is negative."""
        fall = np.minimum(d_slack / self.slack, d_price / self.price).min(axis=(0, 1))
        return -1 / np.minimum(fall.min(axis=1, keepdims=True), -1)


def _mean_product(slack: np.ndarray, price: np.ndarray) -> np.ndarray:
    return (slack * price).sum(axis=(0, 1)).mean(axis=1) / 4
