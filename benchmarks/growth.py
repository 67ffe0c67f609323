"""Measure CPU time and peak memory at ten times the usual rows, descriptors and data sets.

python -m benchmarks.growth

Each size runs in a new process, on one core. Rows and descriptors grow from 274 × 1,142, for one
tuned fold of all 36 algorithms; data sets grow from 15 of 30 × 50, for one split of two folds.
"""

from __future__ import annotations

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.common import synthetic
from orangecontrib.ensemblelab.core import ALGORITHMS, run_benchmark
from orangecontrib.ensemblelab.core.partitions import assign_folds, list_folds
from orangecontrib.ensemblelab.core.regressors import Algorithm
from orangecontrib.ensemblelab.core.running import Dataset


def one_fold(n_rows: int, n_columns: int) -> dict[str, float]:
    """Return the seconds of each base, alone and in its four ensembles together."""
    data, folds = Dataset(*synthetic(n_rows, n_columns)), list_folds(assign_folds(n_rows, 1, 2))
    times: dict[str, float] = {}
    for name in ALGORITHMS[1:]:
        start, base = time.process_time(), name.split("-")[-1]
        with threadpool_limits(1):
            Algorithm.named(name).predict_folds(data, folds[:1])
        times[base] = times.get(base, 0) + time.process_time() - start
    return {"all": sum(times.values()), **times, "peak MB": _peak()}


def many_sets(count: int) -> dict[str, float]:
    start = time.process_time()
    run_benchmark({str(seed): synthetic(30, 50, seed) for seed in range(count)}, n_splits=1, jobs=1)
    return {"all": time.process_time() - start, "peak MB": _peak()}


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def measure() -> pd.DataFrame:
    """Return how many times longer each larger size takes, and its peak memory."""
    cases = {
        "usual": (one_fold, 274, 1142),
        "2,740 rows": (one_fold, 2740, 1142),
        "11,420 descriptors": (one_fold, 274, 11_420),
        "15 data sets": (many_sets, 15),
        "150 data sets": (many_sets, 150),
    }
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        table = pd.DataFrame({name: pool.submit(*case).result() for name, case in cases.items()}).T
    larger = table.iloc[[1, 2, 4]]
    return (larger / table.iloc[[0, 0, 3]].to_numpy()).assign(**{"peak MB": larger["peak MB"]})


if __name__ == "__main__":
    print(measure().to_string(float_format="%.1f", na_rep=""))
