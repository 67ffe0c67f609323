"""Any object with `fit` and `predict` as a base regressor."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .base import Base


@dataclass(frozen=True)
class ForeignModels:
    """Fitted copies of an estimator, by fit and target."""

    estimators: list[list[Any]]

    def predict(self, X: np.ndarray) -> np.ndarray:
        predictions = [
            [np.ravel(estimator.predict(rows.copy())) for estimator in estimators]
            for rows, estimators in zip(X, self.estimators, strict=True)
        ]
        return np.array(predictions, dtype=float)

    def size(self) -> float:
        """Add up the `n_parameters_` of the copies, which is NaN if they do not tell."""
        sizes = [getattr(one, "n_parameters_", None) for row in self.estimators for one in row]
        return float(np.array(sizes, dtype=float).sum())


@dataclass(frozen=True)
class _Constant:
    value: float
    n_parameters_: int = 1

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.full(len(X), self.value)


class Foreign(Base):
    """Fits copies of an estimator, one at a time. One without a seed gets the fit's.

    A constant target, which a small bag or a finished boosting run has, needs no estimator.
    """

    def __init__(self, estimator: Any, X: np.ndarray, seeds: np.ndarray) -> None:
        super().__init__(X, seeds)
        self.estimator = estimator

    def fit(self, y: np.ndarray, values: np.ndarray) -> ForeignModels:
        return ForeignModels(
            [
                [self._fit(rows, target, int(seed)) for target in targets]
                for rows, targets, seed in zip(self.X, y, self.seeds, strict=True)
            ]
        )

    def _fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Any:
        from sklearn.base import (
            clone,
        )  # Importing it is most of the time that a worker takes to start.

        if y.min() == y.max():
            return _Constant(y[0])
        estimator = clone(self.estimator, safe=False)
        for name, value in getattr(estimator, "get_params", dict)().items():
            if name.rpartition("__")[2] == "random_state" and value is None:
                estimator.set_params(**{name: seed})
        estimator.fit(X.copy(), y.copy())
        return estimator
