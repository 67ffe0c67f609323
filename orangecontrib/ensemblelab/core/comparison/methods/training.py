"""What a built-in method learns from, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...partitions import partition


class Predictor(Protocol):
    def predict(self, X: np.ndarray) -> np.ndarray:
        """Map scaled descriptors to rows × outputs, or to a probability for each class."""


@dataclass(frozen=True, eq=False)
class Training:
    """Descriptors scaled to 0..1, none constant, and a target as rows × outputs.

    A number is one output, standardised. Two classes are one output, 1 for the second class. More
    classes are one 0/1 output each. `classes` holds each row's class from 0, or None for a number.
    """

    X: np.ndarray
    Y: np.ndarray
    classes: np.ndarray | None
    seed: int

    @property
    def y(self) -> np.ndarray:
        """The target in the shape that scikit-learn expects."""
        return self.Y[:, 0] if self.Y.shape[1] == 1 else self.Y

    def inner_folds(self, count: int = 3) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the training and test rows of a cross-validation within these rows."""
        parts = partition(len(self.X), [1] * count, self.seed, self.classes)
        for part in np.unique(parts):
            yield np.flatnonzero(parts != part), np.flatnonzero(parts == part)
