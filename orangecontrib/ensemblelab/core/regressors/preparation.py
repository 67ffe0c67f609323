"""Checking, imputing and scaling the data, from training rows alone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from .arrays import Range


def check_finite(values: np.ndarray, what: str) -> None:
    """Refuse infinite values, naming the first."""
    if np.isinf(values).any():
        places = zip(("row", "column"), np.argwhere(np.isinf(values))[0] + 1, strict=False)
        where = ", ".join(f"{axis} {number}" for axis, number in places)
        raise InputError(
            f"There is an infinite value in the {what} ({where}). "
            "Replace it with a number, or leave it missing."
        )


def checked(X: object, y: object) -> tuple[np.ndarray, np.ndarray]:
    """Return descriptors and target as arrays of numbers, in which NaN is a missing value."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if X.ndim != 2 or y.shape != X.shape[:1]:
        raise InputError(
            f"The descriptors have shape {X.shape} and the target {y.shape}. "
            "Give a table of rows × descriptors, and one target value for each row."
        )
    check_finite(X, "descriptors")
    check_finite(y, "target")
    return X, y


def with_target(rows: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return those of the rows that have a target, of which there must be some."""
    rows = rows[~np.isnan(y[rows])]
    if not len(rows):
        raise InputError("No training row has a target value. Give rows with a known target.")
    return rows


@dataclass(frozen=True)
class Preparation:
    """Puts the training mean for a missing value and, if there is a range, scales by it."""

    means: np.ndarray
    scaling: Range | None

    @classmethod
    def of(cls, X: np.ndarray, scale: bool = True) -> Preparation:
        """Learn from fits × rows × columns. A column with no known value is constant."""
        known = ~np.isnan(X)
        counts = known.sum(axis=1, keepdims=True)
        means = np.sum(X, axis=1, keepdims=True, where=known) / np.maximum(counts, 1)
        if not scale:
            return cls(means, None)
        low, high = (
            np.nan_to_num(extreme.reduce(X, axis=1, keepdims=True))
            for extreme in (np.fmin, np.fmax)
        )
        noise = 1e-12 * np.maximum(np.abs(low), np.abs(high)) + 1e-300
        return cls(means, Range.between(low, high, noise))

    def apply(self, X: np.ndarray) -> np.ndarray:
        X = np.where(np.isnan(X), self.means, X)
        return self.scaling.scale(X) if self.scaling else X
