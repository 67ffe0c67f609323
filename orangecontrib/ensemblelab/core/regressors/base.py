"""What a base regressor offers to the ensembles."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np


class Model(Protocol):
    """A batch of fitted models: one for each fit and parameter value."""

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Map fits × rows × columns to fits × values × rows."""

    def size(self) -> float:
        """Count the fitted parameters of all the models."""


class Base(ABC):
    """A base regressor on a batch of descriptors scaled to 0..1, with one seed for each fit.

    Whatever does not depend on the target is computed once, as boosting fits many targets.
    """

    def __init__(self, X: np.ndarray, seeds: np.ndarray) -> None:
        self.X = X
        self.seeds = seeds

    @abstractmethod
    def fit(self, y: np.ndarray, values: np.ndarray) -> Model:
        """Fit a model for each of the parameter's `values`, given as fits × values.

        `y` is fits × values × rows, or fits × 1 × rows if all values share a target.
        """
