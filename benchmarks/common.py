"""A stopwatch, and synthetic data of any size."""

from __future__ import annotations

import time
from collections.abc import Callable

import numpy as np


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Return the least time on the clock that the work took."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def synthetic(n_rows: int, n_columns: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Return correlated descriptors, and a target that a few hidden factors set."""
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(n_rows, 10))
    X = factors @ rng.normal(size=(10, n_columns)) + rng.normal(0, 2, (n_rows, n_columns))
    return X, factors[:, 0] + np.abs(factors[:, 1]) + rng.normal(0, 0.5, n_rows)
