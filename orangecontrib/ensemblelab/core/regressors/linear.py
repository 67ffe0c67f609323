"""ZeroR, simple linear regression and partial least squares."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import NOISE, divide, first_best, flip
from .base import Base


@dataclass(frozen=True)
class Linear:
    """Linear models: slopes as fits × values × columns, intercepts as fits × values × 1."""

    slopes: np.ndarray
    intercepts: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.slopes @ flip(X) + self.intercepts

    def size(self) -> int:
        return int(np.count_nonzero(self.slopes)) + self.intercepts.size


class ZeroR(Base):
    """The mean of the target."""

    def fit(self, y: np.ndarray, values: np.ndarray) -> Linear:
        return Linear(np.zeros((*y.shape[:2], self.X.shape[2])), y.mean(axis=2, keepdims=True))


class Centred(Base):
    """A linear method that works on centred descriptors."""

    def __init__(self, X: np.ndarray, seeds: np.ndarray) -> None:
        super().__init__(X, seeds)
        self.means = X.mean(axis=1, keepdims=True)
        self.centred = X - self.means

    @cached_property
    def squares(self) -> np.ndarray:
        """Each column's sum of squares, as fits × 1 × columns."""
        return np.einsum("frc,frc->fc", self.centred, self.centred)[:, None]

    def through(self, level: np.ndarray, slopes: np.ndarray) -> Linear:
        """Return the models with these slopes that predict `level` for the mean row."""
        return Linear(slopes, level - slopes @ flip(self.means))


class SimpleLinear(Centred):
    """The least-squares line on the one descriptor that leaves the least error."""

    def fit(self, y: np.ndarray, values: np.ndarray) -> Linear:
        mean = y.mean(axis=2, keepdims=True)
        products = (y - mean) @ self.centred
        slopes = divide(products, self.squares)
        best = first_best(divide(slopes * products, _squares(y - mean)))
        return self.through(mean, slopes * (np.arange(slopes.shape[2]) == best[..., None]))


class PartialLeastSquares(Centred):
    """PLS1. Each component is the direction of most covariance with the residual.

    Its scores are made orthogonal to the earlier ones, which equals deflating the descriptors.
    """

    def fit(self, y: np.ndarray, values: np.ndarray) -> Linear:
        mean = y.mean(axis=2, keepdims=True)
        residual = y - mean
        # Once the rank is used up, the covariance that is left is rounding error.
        floor = NOISE**2 * self.squares.sum(axis=2, keepdims=True) * _squares(residual)
        slopes = np.zeros((*values.shape, self.X.shape[2]))
        earlier: list[tuple[np.ndarray, np.ndarray]] = []
        for component in range(min(int(values.max()), *self.X.shape[1:])):
            weights = residual @ self.centred
            wanted = (component < values[..., None]) & (_squares(weights) > floor)
            scores = weights @ flip(self.centred)
            for old_weights, old_scores in earlier:
                overlap = (scores * old_scores).sum(axis=2, keepdims=True)
                weights = weights - overlap * old_weights
                scores = scores - overlap * old_scores
            unit = divide(wanted, np.sqrt(_squares(scores)))
            weights, scores = weights * unit, scores * unit
            loading = (scores * residual).sum(axis=2, keepdims=True)
            slopes += loading * weights
            residual = residual - loading * scores
            earlier.append((weights, scores))
        return self.through(mean, slopes)


def _squares(vectors: np.ndarray) -> np.ndarray:
    return np.einsum("fvi,fvi->fv", vectors, vectors)[..., None]
