"""Weka as a black box: its predictions and CPU seconds on folds that we choose."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from orangecontrib.ensemblelab.core.partitions import Fold

JAR = Path("/usr/share/java/weka.jar")
DRIVER = Path(__file__).parent / "weka" / "Driver.java"
MISSING = "Weka is not installed. On Debian: apt install weka default-jdk-headless"

# Weka's class, and its options with a gap for each value of the paper's grid.
BASES = {
    "ZeroR": ("rules.ZeroR", "", [None]),
    "M5P": ("trees.M5P", "-M {}", [1, 2, 3, 4, 5]),
    "REP": ("trees.REPTree", "-M {}", [1, 2, 3, 4, 5]),
    "PLS": (
        "functions.PLSClassifier",
        '-filter "weka.filters.supervised.attribute.PLSFilter -C {} -M -A PLS1 -P center"',
        [5],
    ),
    "SLR": ("functions.SimpleLinearRegression", "", [None]),
    "DS": ("trees.DecisionStump", "", [None]),
    "kNN": ("lazy.IBk", "-K {}", [1, 3, 5]),
    "SVR": ("functions.SMOreg", "-C {}", [0.01, 0.1, 1, 10, 100]),
}
ENSEMBLES = {
    "BG": ("meta.Bagging", "-P {}", [50, 75, 100]),
    "AR": ("meta.AdditiveRegression", "-S {}", [0.1, 0.5, 1]),
    "RS": ("meta.RandomSubSpace", "-P {}", [0.25, 0.5, 0.75]),
    "RotF": ("meta.RotationForest", "-G 3 -H 3 -P {}", [25, 50, 75]),
}


def available() -> bool:
    """Tell whether Weka and a Java compiler are installed."""
    return JAR.exists() and shutil.which("javac") is not None


def commands(name: str) -> list[str]:
    """Return a Weka command line for each point of an algorithm's grid."""
    ensemble, _, base = name.rpartition("-")
    kind, options, grid = BASES[base]
    if not ensemble:
        return [f"weka.classifiers.{kind} {options.format(value)}" for value in grid]
    outer_kind, outer_options, outer_grid = ENSEMBLES[ensemble]
    return [
        f"weka.classifiers.{outer_kind} {outer_options.format(outer)} -I 10 "
        f"-W weka.classifiers.{kind} -- {options.format(value)}"
        for outer in outer_grid
        for value in grid
    ]


def run(
    X: np.ndarray, y: np.ndarray, jobs: Sequence[tuple[Fold, Sequence[str]]]
) -> list[tuple[float, np.ndarray]]:
    """Return CPU seconds and test predictions for each fold, tuned over its command lines.

    The seconds leave out Java's start-up, compiler and garbage collector, which favours Weka.
    """
    lines = [
        "\t".join([" ".join(map(str, fold.train)), " ".join(map(str, fold.test)), *candidates])
        for fold, candidates in jobs
    ]
    columns = [f"@attribute c{column} numeric" for column in range(X.shape[1] + 1)]
    header = "\n".join(["@relation data", *columns, "@data"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.arff"
        np.savetxt(path, np.column_stack([X, y]), delimiter=",", header=header, comments="")
        command = ["java", "-XX:+UseSerialGC", "-cp", str(JAR), str(DRIVER), str(path)]
        done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"Weka stopped: {done.stderr[-2000:]}")
    rows = [np.array(line.split(), dtype=float) for line in done.stdout.splitlines()]
    return [(row[0], row[1:]) for row in rows]
