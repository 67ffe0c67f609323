"""Conventions and small tools for batches.

Descriptors come as fits × rows × columns. Every fit of a batch has the same shape, and is
computed as if it were alone.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

# Gains closer than this, as a share of the largest possible gain, are equal: the first wins.
TIE = 1e-9
# Scaled descriptors are multiples of this (about 9 decimals), so that a change of unit leaves not
# even a rounding error behind.
STEP = 2.0**-30
# A difference between scaled descriptors that rounding to STEP could have made.
NOISE = 16 * STEP
# Scaled descriptors and predictions go at most one training range beyond either end.
REACH = (-1.0, 2.0)


@dataclass(frozen=True)
class Range:
    """The range of each column in the training rows of each fit, as fits × 1 × columns."""

    low: np.ndarray
    factor: np.ndarray

    @classmethod
    def between(cls, low: np.ndarray, high: np.ndarray, noise: float | np.ndarray) -> Range:
        """Make a range in which columns that vary by no more than `noise` are constant."""
        width = high - low
        return cls(low, np.divide(1, width, out=np.zeros_like(width), where=width > noise))

    @classmethod
    def of(cls, X: np.ndarray) -> Range:
        """Measure descriptors that were derived from scaled ones."""
        return cls.between(X.min(axis=1, keepdims=True), X.max(axis=1, keepdims=True), NOISE)

    def scale(self, X: np.ndarray) -> np.ndarray:
        """Map the range to 0..1 and constants to 0, and clip to one range beyond either end."""
        scaled = X - self.low
        scaled *= self.factor
        np.clip(scaled, *REACH, out=scaled)
        # A sum of this size has no bits below STEP, so the two lines round to it.
        scaled += 1.5 * 2**52 * STEP
        scaled -= 1.5 * 2**52 * STEP
        return scaled


def first_best(gains: np.ndarray) -> np.ndarray:
    """Return the first index along the last axis whose gain ties with the largest."""
    return (gains >= gains.max(axis=-1, keepdims=True) - TIE).argmax(axis=-1)


def divide(top: np.ndarray | float, bottom: np.ndarray) -> np.ndarray:
    """Divide, giving 0 where `bottom` is not positive."""
    return top / np.where(bottom > 0, bottom, np.inf)


def flip(stack: np.ndarray) -> np.ndarray:
    """Transpose each matrix of a stack."""
    return stack.swapaxes(-1, -2)


def chunks(count: int, cells_each: int, cells: int) -> Iterator[slice]:
    """Cut `count` items into runs of about `cells` array cells, and at least one item."""
    size = max(1, cells // max(cells_each, 1))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def spans(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return range(start, start + count) for each start and count, joined."""
    return np.repeat(starts - (counts.cumsum() - counts), counts) + np.arange(counts.sum())
