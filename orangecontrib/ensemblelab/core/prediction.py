"""What a model says about some rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

Kind = Literal["numeric", "binary", "multiclass"]


def target_kind(n_classes: int) -> Kind:
    """Return the kind of a target with that many classes; a number has none."""
    return "numeric" if n_classes == 0 else "binary" if n_classes == 2 else "multiclass"


@dataclass(frozen=True, eq=False)
class Prediction:
    """One value per row: a number, or a class index with rows × classes of probabilities.

    The class need not be the most probable one. NaN stands for no prediction.
    """

    values: np.ndarray
    probabilities: np.ndarray | None = None

    @classmethod
    def of(cls, predicted: ArrayLike | Prediction) -> Prediction:
        """Read one number per row, or rows × classes of probabilities."""
        if isinstance(predicted, Prediction):
            return predicted
        array = np.asarray(predicted, dtype=float)
        if array.ndim == 1:
            return cls(array)
        return cls(np.where(np.isnan(array).any(axis=1), np.nan, array.argmax(axis=1)), array)

    @classmethod
    def join(cls, parts: Sequence[Prediction]) -> Prediction:
        """Put the rows of several predictions one after another."""
        values = np.concatenate([part.values for part in parts])
        tables = [part.probabilities for part in parts if part.probabilities is not None]
        return cls(values, np.concatenate(tables) if tables else None)

    @property
    def kind(self) -> Kind:
        return target_kind(0 if self.probabilities is None else self.probabilities.shape[1])

    @property
    def defined(self) -> np.ndarray:
        """Which rows have a prediction. One whose square would overflow counts as infinite."""
        finite = np.abs(self.values) < 1e100
        if self.probabilities is None or np.isfinite(self.probabilities.sum()):
            return finite
        return finite & np.isfinite(self.probabilities).all(axis=1)

    def take(self, rows: np.ndarray | slice) -> Prediction:
        """Return the prediction for some of the rows."""
        table = None if self.probabilities is None else self.probabilities[rows]
        return Prediction(self.values[rows], table)
