"""Time a large study on two cores beside the same on one. The machine must be otherwise idle.

python -m benchmarks.cores
"""

from __future__ import annotations

import pandas as pd

from benchmarks.common import seconds, synthetic
from orangecontrib.ensemblelab.core import run_benchmark
from orangecontrib.ensemblelab.core.running import release_workers


def measure() -> pd.DataFrame:
    """Run all 36 algorithms on two synthetic sets. Starting the workers counts."""
    datasets = {"a": synthetic(60, 400, 1), "b": synthetic(120, 150, 2)}
    release_workers()
    one, two = (seconds(lambda jobs=jobs: run_benchmark(datasets, jobs=jobs)) for jobs in (1, 2))
    row = {"work": "A large study on two cores", "peer": one, "ours": two, "ratio": one / two}
    return pd.DataFrame([row])


if __name__ == "__main__":
    print(measure().to_string(index=False, float_format="%.2f"))
