"""Time Tukey–Kramer's p for 36 methods (630 pairs) beside SciPy's `studentized_range`.

python -m benchmarks.tukey_speed
"""

from __future__ import annotations

import time

import numpy as np
import pandas as pd
from scipy import stats
from threadpoolctl import threadpool_limits

from orangecontrib.ensemblelab.core.comparison.across_splits import across_splits

METHODS, SPLITS = 36, 3


def measure() -> pd.DataFrame:
    """Return one row: the CPU seconds of the `peer` and `ours`, their `ratio`, and the `p_gap`.

    Ours is the whole test, with the ANOVA and the intervals. SciPy's is the 630 p-values alone.
    """
    values = np.random.default_rng(0).normal(np.linspace(0, 4, METHODS), 1, (SPLITS, METHODS)).T
    with threadpool_limits(1):
        start = time.process_time()
        result = across_splits(pd.DataFrame(values))
        pairs = result.pairs
        ours = time.process_time() - start
        q = pairs["difference"].abs() / (result.root_mse / np.sqrt(SPLITS))
        start = time.process_time()
        p = stats.studentized_range.sf(q, METHODS, (METHODS - 1) * (SPLITS - 1))
        peer = time.process_time() - start
    row = {"work": "Tukey–Kramer, 630 pairs", "peer": peer, "ours": ours, "ratio": peer / ours}
    return pd.DataFrame([row | {"p_gap": np.abs(pairs["p"] - p).max()}])


if __name__ == "__main__":
    print(measure().to_string(index=False))
