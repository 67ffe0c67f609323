"""k nearest neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import NOISE, chunks, flip
from .base import Base


@dataclass(frozen=True)
class Neighbourhood:
    """The mean target of the k nearest rows, and of all rows tied with the k-th."""

    X: np.ndarray
    squares: np.ndarray
    y: np.ndarray
    k: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        fits, rows, _ = self.X.shape
        runs = chunks(X.shape[1], fits * rows, 2**22)
        return np.concatenate([self._predict(X[:, run]) for run in runs], axis=2)

    def _predict(self, X: np.ndarray) -> np.ndarray:
        distances = self.squares[:, None] - 2 * (X @ flip(self.X)) + _squares(X)[..., None]
        most = self.k.max()
        ordered = np.sort(np.partition(distances, most - 1, axis=2)[..., :most])
        predictions = np.zeros((*self.k.shape, X.shape[1]))
        for k in np.unique(self.k):
            reach = ordered[..., k - 1, None]
            near = (distances <= reach + NOISE * np.sqrt(np.abs(reach)) + 1e-11).astype(float)
            means = self.y @ flip(near) / near.sum(axis=2)[:, None]
            np.copyto(predictions, means, where=(self.k == k)[..., None])
        return predictions

    def size(self) -> int:
        """A neighbourhood's parameters are the rows that it keeps."""
        return self.X.size + self.y.size


class NearestNeighbours(Base):
    """Euclidean nearest neighbours. One search serves every k."""

    @cached_property
    def squares(self) -> np.ndarray:
        return _squares(self.X)

    def fit(self, y: np.ndarray, values: np.ndarray) -> Neighbourhood:
        k = np.minimum(values, self.X.shape[1]).astype(int)
        return Neighbourhood(self.X, self.squares, y, k)


def _squares(X: np.ndarray) -> np.ndarray:
    return np.einsum("frc,frc->fr", X, X)
