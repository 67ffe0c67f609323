"""A rough model of running time, for deciding how to share out work.

The constants are nanoseconds, fitted to timings from 24 × 8 to 2,740 × 1,142 and 274 × 11,420.
"""

from __future__ import annotations

import math
from collections.abc import Callable

# One fit on n rows and p columns, for all the values of the base's parameter.
_FIT: dict[str, Callable[[float, float], float]] = {
    "ZeroR": lambda n, p: 100 * n,
    "M5P": lambda n, p: 50_000 + n * (9000 + 22 * p * math.log2(n + 1)),
    "REP": lambda n, p: 50_000 + n * (3000 + 10 * p * math.log2(n + 1)),
    "PLS": lambda n, p: 16_000 + n * (120 + 5 * p),
    "SLR": lambda n, p: 10_000 + n * (80 + 2 * p),
    "DS": lambda n, p: 20_000 + n * (400 + 17 * p),
    "kNN": lambda n, p: 14_000 + n * (600 + 4 * p + n * (10 + p / 30)),
    "SVR": lambda n, p: 130_000 + n * (11_000 + 6 * p + 0.4 * min(n, 2 * p) ** 2),
}
# For each cell of a member's data: resampling or rotating it, and scaling it again.
_VIEW = {"BG": 10, "RS": 2, "RotF": 30}


def fit_seconds(ensemble: str | None, base: str, members: int, rows: float, columns: int) -> float:
    """Estimate the time to fit on these rows and to predict as many."""
    member = _FIT[base](rows, columns) + _VIEW.get(ensemble or "", 0) * rows * columns
    # A fit on its own shares the cost of each NumPy call with no other.
    return 1e-9 * (150_000 + 15 * rows * columns + member * (members if ensemble else 1.8))
