"""A rough model of running time, for deciding how to share out work."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .algorithm import Algorithm


def fold_seconds(algorithm: Algorithm, rows: int, columns: int, outer: int, inner: int) -> float:
    """Estimate the time of a fold with these training rows and numbers of values to try."""
    members = algorithm.members if algorithm.ensemble else 1
    fits = members * (1 + outer * (outer * inner > 1))
    return 1e-3 + fits * (1e-4 + 1e-7 * rows * columns)
