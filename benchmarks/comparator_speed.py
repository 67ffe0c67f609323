"""Time Split Comparator's built-in methods beside Orange's and R's, on the same folds.

    ENSEMBLELAB_REFERENCE=FOLDER python -m benchmarks.comparator_speed [orange] [r]

Everything runs on one core, and CPU seconds are compared. Ours include scoring and both tests.
Each side's mean score is given too, to show that accuracy does not pay for speed.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from Orange.data import ContinuousVariable, Domain, Table
from Orange.evaluation import RMSE, CrossValidation
from Orange.regression import (
    KNNRegressionLearner,
    PLSRegressionLearner,
    RidgeRegressionLearner,
    SVRLearner,
)
from threadpoolctl import threadpool_limits

from benchmarks.weka_study import read_set, reference_folder
from orangecontrib.ensemblelab.bridge.candidates import Candidates
from orangecontrib.ensemblelab.bridge.comparison.analysis import Comparison, Question, analyse
from orangecontrib.ensemblelab.bridge.comparison.sets import Sources
from orangecontrib.ensemblelab.bridge.comparison.training import run_study
from orangecontrib.ensemblelab.core.comparison.design import Design
from orangecontrib.ensemblelab.core.partitions import assign_folds
from orangecontrib.ensemblelab.core.running import Execution

R_SCRIPT = Path(__file__).parent / "r" / "comparator.R"
R_MISSING = (
    "R is not installed. On Debian: apt install r-cran-rpart r-cran-randomforest r-cran-e1071 "
    "r-cran-nnet r-cran-class r-cran-pls r-cran-mass"
)
_SEVEN = ("tree", "forest", "svm", "network", "knn", "pls", "pls_lda")


def r_available() -> bool:
    return shutil.which("Rscript") is not None


def beside_orange() -> pd.DataFrame:
    """Return the row for kNN, SVM, PLS and ridge in 10 folds of mtp2; the score is the RMSE."""
    X, y = read_set(reference_folder(), "mtp2")
    data = _table(X, y)
    design = Design(("knn", "svm", "pls", "ridge"), splits=1)
    ours, result = _run([data], design, Question("rmse"))
    learners = [
        KNNRegressionLearner(n_neighbors=10),
        SVRLearner(),
        PLSRegressionLearner(n_components=5),
        RidgeRegressionLearner(),
    ]
    folds = design.list_folds(y, False, None)

    class OnOurFolds(CrossValidation):
        def get_indices(self, data: Table) -> list[tuple[np.ndarray, np.ndarray]]:
            return [(fold.train, fold.test) for fold in folds]

    with threadpool_limits(1):
        start = time.process_time()
        results = OnOurFolds()(data, learners, suppresses_exceptions=False)
        peer = time.process_time() - start
    return _row("4 methods on mtp2, beside Orange", peer, RMSE(results).mean(), ours, result)


def beside_r() -> pd.DataFrame:
    """Return the row for 7 methods × 2 sets × 3 × 10 folds of aid364; the score is the AUC."""
    table = pd.read_csv(reference_folder() / "data" / "aid364" / "aid364.csv").to_numpy(float)
    y, sets, design = table[:, 1], [table[:, 2:26], table[:, 26:]], Design(_SEVEN)
    tables = [_table(X, y) for X in sets]
    tables[1].ids = tables[0].ids
    ours, result = _run(tables, design, Question("auc", active="1"))
    assignment = assign_folds(len(y), design.splits, design.folds, design.seed, y)
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{index}.csv")) for index in range(4)]
        for path, values in zip(paths, [assignment, y, *sets], strict=True):
            np.savetxt(path, values, delimiter=",")
        output = subprocess.check_output(["Rscript", str(R_SCRIPT), *paths], text=True)
    seconds, scores = np.array([line.split()[1:] for line in output.splitlines()], dtype=float).T
    return _row("7 methods on aid364, beside R", seconds.sum(), scores.mean(), ours, result)


def measure() -> pd.DataFrame:
    """Return `work`, the seconds of the `peer` and `ours`, their `ratio`, and both mean scores.

    Without R, its row is left out.
    """
    rows = [beside_orange(), *([beside_r()] if r_available() else [])]
    return pd.concat(rows, ignore_index=True)


def _table(X: np.ndarray, y: np.ndarray) -> Table:
    columns = [ContinuousVariable(f"x{column}") for column in range(X.shape[1])]
    return Table.from_numpy(Domain(columns, ContinuousVariable("y")), X, y)


def _run(tables: Sequence[Table], design: Design, question: Question) -> tuple[float, Comparison]:
    start, execution = time.process_time(), Execution(jobs=1)
    study = run_study(Sources(tables), design, Candidates(), execution)
    result = analyse(study, question, execution)
    if study.evaluation.failures:
        raise RuntimeError(study.evaluation.failures[0])
    return time.process_time() - start, result


def _row(work: str, peer: float, score: float, ours: float, result: Comparison) -> pd.DataFrame:
    scores = {"peer_score": score, "our_score": result.standings.splits.mean}
    return pd.DataFrame([{"work": work, "peer": peer, "ours": ours, "ratio": peer / ours} | scores])


def main() -> None:
    peers = {"orange": beside_orange, "r": beside_r}
    chosen = sys.argv[1:] or list(peers)
    if not set(chosen) <= set(peers):
        sys.exit(__doc__)
    if "r" in chosen and not r_available():
        sys.exit(R_MISSING)
    rows = pd.concat([peers[name]() for name in chosen])
    print(rows.to_string(index=False, float_format="%.3f"))


if __name__ == "__main__":
    main()
