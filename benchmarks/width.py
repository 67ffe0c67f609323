"""Time each feature of the scripting interface on a small and a large input.

python -m benchmarks.width

Where scikit-learn or SciPy does the same work, `ratio` is their time over ours on the large input.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from scipy.io import arff
from sklearn import metrics
from threadpoolctl import threadpool_limits

from benchmarks.common import seconds, synthetic
from orangecontrib.ensemblelab import core
from orangecontrib.ensemblelab.bridge.arff import ArffReader

#: A feature, our call for an input, and a peer's if there is one.
Case = tuple[str, Callable[[], object], Callable[[], object] | None]

_MEASURE_PEERS: dict[str, Callable[[np.ndarray, np.ndarray], object]] = {
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "q2": metrics.r2_score,
    "pearson_r2": stats.pearsonr,
    "spearman": stats.spearmanr,
    "auc": metrics.roc_auc_score,
    "sensitivity": lambda y, score: metrics.recall_score(y, score > 0.5),
    "specificity": lambda y, score: metrics.recall_score(y, score > 0.5, pos_label=0),
    "ppv": lambda y, score: metrics.precision_score(y, score > 0.5),
    "f1": lambda y, score: metrics.f1_score(y, score > 0.5),
    "error_rate": lambda y, score: metrics.zero_one_loss(y, score > 0.5),
    "mcc": lambda y, score: metrics.matthews_corrcoef(y, score > 0.5),
    "youden": lambda y, score: metrics.balanced_accuracy_score(y, score > 0.5, adjusted=True),
}
_START_UP = """
import time
from Orange.canvas.config import Config
from orangecanvas.registry import WidgetRegistry
points = list(Config.widgets_entry_points())
for ours in (False, True):
    start = time.process_time() * ours
    chosen = [point for point in points if ours == ("ensemblelab" in point.value)]
    Config.widget_discovery(WidgetRegistry()).run(chosen)
    print(time.process_time() - start)
"""


def scores(n_models: int, **blocks: range | list[str]) -> pd.DataFrame:
    index = pd.MultiIndex.from_product(
        [range(n_models), *blocks.values()], names=["model", *blocks]
    )
    return index.to_frame(index=False).assign(rmse=np.random.default_rng(0).random(len(index)))


def cases(large: bool, folder: Path) -> Iterator[Case]:
    X, y = synthetic(*((500, 800) if large else (25, 40)), seed=7)
    for name in core.ALGORITHMS:
        yield name, lambda name=name: core.make_regressor(name).fit(X, y).predict(X), None
    fresh = iter(range(99))  # Selection remembers its last inputs.
    yield "select_features", lambda: core.select_features(X, y + next(fresh)), None
    score = np.random.default_rng(0).random(1_000_000 if large else 100)
    actual = np.roll(score, 1)
    for key, entry in core.MEASURES.items():
        observed = (actual > 0.7) * 1.0 if "binary" in entry.kinds else actual
        peer = partial(_MEASURE_PEERS[key], observed, score) if key in _MEASURE_PEERS else None
        if entry.function:
            yield key, partial(core.measure, key, observed, score), peer
    yield "average", partial(core.average, np.tile(score, (10, 1))), None
    table = scores(10_000 if large else 5, set=["train", "verify", "test"])
    yield "rank_models", partial(core.rank_models, table), None
    table = scores(200 if large else 4, split=range(3), fold=range(10))
    yield "compare_splits", partial(core.compare_splits, table, "rmse"), None
    yield "compare_folds", partial(core.compare_folds, table, "rmse"), None
    table = scores(36, dataset=range(1500 if large else 6))
    yield "compare_ranks", partial(core.compare_ranks, table, "rmse"), None
    path = folder / "data.arff"
    header = "".join(f"@attribute d{column} numeric\n" for column in range(X.shape[1]))
    np.savetxt(path, X, "%.6g", ",", header=f"@relation r\n{header}@data", comments="")
    yield "ARFF", ArffReader(str(path)).read, partial(arff.loadarff, path)


def measure() -> pd.DataFrame:
    """Return milliseconds on the small and the large input."""
    rows: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for size in ("small", "large"):
            for name, ours, peer in cases(size == "large", Path(folder)):
                rows.setdefault(name, {})[size] = 1000 * seconds(ours, 3)
                if peer is not None and size == "large":
                    rows[name]["ratio"] = 1000 * seconds(peer, 3) / rows[name][size]
    return pd.DataFrame(rows).T


def start_up_share() -> float:
    """Return our part of the CPU time in which Orange imports itself and finds all widgets."""
    printed = subprocess.check_output([sys.executable, "-W", "ignore", "-c", _START_UP], text=True)
    orange, ours = map(float, printed.split())
    return ours / (orange + ours)


if __name__ == "__main__":
    print(measure().to_string(float_format="%.1f", na_rep=""))
    print(f"Our share of the canvas's start-up: {start_up_share():.1%}")
