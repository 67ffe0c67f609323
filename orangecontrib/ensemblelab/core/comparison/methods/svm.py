"""Support vector machines with a Gaussian kernel."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR

from .training import Predictor, Training

#: Up to this many rows the whole kernel matrix is kept, as one matrix product makes it far faster
#: than LIBSVM does entry by entry.
_MATRIX_ROWS = 5000
_PREDICTED_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class _Machine:
    """The sum of weighted kernels on support vectors; a probability if it has a `sigmoid`."""

    vectors: np.ndarray
    weights: np.ndarray
    intercept: float
    gamma: float
    sigmoid: tuple[float, float] | None = None

    @property
    def n_parameters_(self) -> float:
        return len(self.weights) + 1 + len(self.sigmoid or ())

    def predict(self, X: np.ndarray) -> np.ndarray:
        values = np.full(len(X), self.intercept)
        for start in range(0, len(X) if len(self.vectors) else 0, _PREDICTED_AT_ONCE):
            rows = slice(start, start + _PREDICTED_AT_ONCE)
            values[rows] += rbf_kernel(X[rows], self.vectors, self.gamma) @ self.weights
        return values if self.sigmoid is None else expit(np.polyval(self.sigmoid, values))


@dataclass(frozen=True, eq=False)
class _Machines:
    machines: list[_Machine]

    @property
    def n_parameters_(self) -> float:
        return sum(machine.n_parameters_ for machine in self.machines)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.column_stack([machine.predict(X) for machine in self.machines])


class _Kernel:
    """Fits machines on any of the training rows."""

    def __init__(self, X: np.ndarray) -> None:
        self.X = X
        self.gamma = 1 / X.var(axis=0).sum()
        self.matrix = rbf_kernel(X, gamma=self.gamma) if len(X) <= _MATRIX_ROWS else None

    def fit(self, estimator: SVC | SVR, rows: np.ndarray, y: np.ndarray) -> _Machine:
        if np.ptp(y[rows]) == 0:  # An inner fold without the rare class.
            return _Machine(self.X[:0], np.zeros(0), 2 * y[rows[0]] - 1, self.gamma)
        estimator.gamma, estimator.kernel = self.gamma, "rbf"
        if self.matrix is None:
            estimator.fit(self.X[rows], y[rows])
        else:
            estimator.kernel = "precomputed"
            estimator.fit(self.matrix[rows].take(rows, axis=1), y[rows])
        vectors = self.X[rows[estimator.support_]]
        return _Machine(vectors, estimator.dual_coef_[0], estimator.intercept_[0], self.gamma)


def svm(training: Training) -> Predictor:
    kernel = _Kernel(training.X)
    if training.classes is None:
        return kernel.fit(SVR(), np.arange(len(training.X)), training.y)
    return _Machines([_one_against_rest(kernel, training, y) for y in training.Y.T])


def _one_against_rest(kernel: _Kernel, training: Training, y: np.ndarray) -> _Machine:
    """Return a machine with Platt's sigmoid, fitted to values for rows that were held out."""
    estimator, held_out = SVC(class_weight="balanced"), np.empty(len(y))
    for train, test in training.inner_folds():
        held_out[test] = kernel.fit(estimator, train, y).predict(training.X[test])
    platt = LogisticRegression(solver="newton-cholesky").fit(held_out[:, None], y)
    slope, level = platt.coef_.item(), platt.intercept_.item()
    if slope <= 0:  # No signal was found, which is no reason to reverse the machine's order.
        slope, level = 0.01, np.log(y.mean() / (1 - y.mean()))
    machine = kernel.fit(estimator, np.arange(len(y)), y)
    return _Machine(
        machine.vectors, machine.weights, machine.intercept, machine.gamma, (slope, level)
    )
