"""Scores that differ by rounding alone are equal, in every ranking."""

from __future__ import annotations

import numpy as np

_ROUNDING = 1e-9


def is_tie(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Tell where two scores are equal up to rounding."""
    return np.abs(one - other) <= _ROUNDING * np.maximum(np.abs(one), np.abs(other))


def levels(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """Number the distinct values upwards along an axis, tied ones alike. NaN is 0, below all."""
    order = np.argsort(values, axis=axis)
    ordered = np.take_along_axis(values, order, axis)
    steps = ~is_tie(ordered, np.roll(ordered, 1, axis))
    numbers = np.empty(values.shape, dtype=int)
    np.put_along_axis(numbers, order, steps.cumsum(axis=axis) + 1, axis)
    return np.where(np.isnan(values), 0, numbers)
