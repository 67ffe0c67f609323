"""Time a large study on two cores beside the same on one. The machine must be otherwise idle.

python -m benchmarks.cores
"""

from __future__ import annotations

import pandas as pd

from benchmarks.common import seconds, synthetic
from orangecontrib.ensemblelab.core import run_benchmark
from orangecontrib.ensemblelab.core.running import release_workers


def measure() -> pd.DataFrame:
    """Run all 36 algorithms on synthetic sets: a minute on one core. Starting workers counts."""
    shapes = [(60, 400), (120, 150), (90, 900), (200, 300), (30, 1100), (150, 500)]
    datasets = {str(seed): synthetic(*shape, seed) for seed, shape in enumerate(shapes)}
    release_workers()
    one, two = (seconds(lambda jobs=jobs: run_benchmark(datasets, jobs=jobs)) for jobs in (1, 2))
    row = {"work": "A large study on two cores", "peer": one, "ours": two, "ratio": one / two}
    return pd.DataFrame([row])


if __name__ == "__main__":
    print(measure().to_string(index=False, float_format="%.2f"))
