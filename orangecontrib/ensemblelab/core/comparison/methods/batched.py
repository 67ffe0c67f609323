"""One of the benchmark study's batched regressors as a single model."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...regressors.base import Base, Model
from .training import Training


@dataclass(frozen=True, eq=False)
class BatchOfOne:
    """A batch of one fit, with a model for each output."""

    model: Model

    @classmethod
    def fit(cls, base: type[Base], training: Training, value: float) -> BatchOfOne:
        values = np.full((1, training.Y.shape[1]), value)
        regressor = base(training.X[None], np.array([training.seed]))
        return cls(regressor.fit(training.Y.T[None], values))

    @property
    def n_parameters_(self) -> float:
        return self.model.size()

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model.predict(X[None])[0].T
