"""Time the tuned 36-algorithm study beside Weka, on the same folds, grids and members.

    ENSEMBLELAB_REFERENCE=FOLDER python -m benchmarks.weka_study [--splits N] [SET ...]

The two run one after the other, on one core, and CPU seconds are compared. Weka needs over ten
minutes for a split of mtp2, so that set always runs on its first split alone.
"""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import weka_peer
from orangecontrib.ensemblelab.core.partitions import list_folds
from orangecontrib.ensemblelab.core.regressors import ALGORITHMS, Algorithm
from orangecontrib.ensemblelab.core.running import Dataset

SETS = ("selwood", "phen", "pah", "pdgfr", "benzo32", "mtp2")


def reference_folder() -> Path:
    """Return the folder of real data and peer results, or stop and say how to name it."""
    folder = Path(os.environ.get("ENSEMBLELAB_REFERENCE", ""))
    if not (folder / "data" / "drug-design").is_dir():
        sys.exit("Set ENSEMBLELAB_REFERENCE to the folder of real data and peer results.")
    return folder


def read_set(folder: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the descriptors and the target of one of the paper's data sets."""
    table = pd.read_csv(folder / "data" / "drug-design" / f"{name}.csv").to_numpy(dtype=float)
    return table[:, :-1], table[:, -1]


def read_folds(folder: Path, name: str, splits: int = 5) -> np.ndarray:
    """Return rows × splits of the fold numbers that Weka's reference scores were made on."""
    table = pd.read_csv(folder / "reference" / "folds" / f"{name}.csv").to_numpy()
    return table[:, : 1 if name == "mtp2" else splits]


def time_set(folder: Path, name: str, splits: int) -> dict[str, object]:
    """Return the CPU seconds that Weka and we need for all 36 algorithms on one set."""
    X, y = read_set(folder, name)
    assignment = read_folds(folder, name, splits)
    folds = list_folds(assignment)
    jobs = [(fold, weka_peer.commands(model)) for model in ALGORITHMS for fold in folds]
    weka = sum(seconds for seconds, _ in weka_peer.run(X, y, jobs))
    with threadpool_limits(1):
        start = time.process_time()
        for model in ALGORITHMS:
            Algorithm.named(model).predict_folds(Dataset(X, y), folds)
        ours = time.process_time() - start
    return {"dataset": name, "splits": assignment.shape[1], "weka": weka, "ours": ours}


def measure(names: Sequence[str] = SETS, splits: int = 5) -> pd.DataFrame:
    """Return `dataset`, `splits`, the seconds of `weka` and `ours`, and their `ratio`.

    There is a row for each set, and a last one, "all", with the sum of the seconds measured.
    """
    folder = reference_folder()
    rows = pd.DataFrame([time_set(folder, name, splits) for name in names])
    rows.loc[len(rows)] = ["all", rows["splits"].sum(), rows["weka"].sum(), rows["ours"].sum()]
    return rows.assign(ratio=rows["weka"] / rows["ours"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the tuned study beside Weka.")
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"any of {', '.join(SETS)}")
    parser.add_argument("--splits", type=int, default=5, choices=range(1, 6))
    arguments = parser.parse_args()
    if unknown := set(arguments.sets) - set(SETS):
        parser.error(f"There is no set named {unknown.pop()}. Use {', '.join(SETS)}.")
    if not weka_peer.available():
        sys.exit(weka_peer.MISSING)
    rows = measure(arguments.sets or SETS, arguments.splits)
    print(rows.to_string(index=False, float_format="%.1f"))


if __name__ == "__main__":
    main()
