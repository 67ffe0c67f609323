"""Time each widget on small and large input: to its result, and the GUI thread's longest pause.

python -m benchmarks.canvas [WORD]

A timer ticks every 5 ms while the input arrives, the widget works and every tab is painted. The
longest gap between ticks is the pause. WORD keeps the cases whose title holds it.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
import pandas as pd
import psutil
from AnyQt.QtCore import QEventLoop, QTimer
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
from Orange.modelling import KNNLearner, RandomForestLearner, SGDLearner

from benchmarks.common import seconds, synthetic
from orangecontrib.ensemblelab.bridge.frames import frame_to_table
from orangecontrib.ensemblelab.core import ALGORITHMS
from orangecontrib.ensemblelab.tutorials.workflow import application
from orangecontrib.ensemblelab.widgets.owensemble import OWEnsemble
from orangecontrib.ensemblelab.widgets.owensemblebenchmark import OWEnsembleBenchmark
from orangecontrib.ensemblelab.widgets.owensemblebuilder import OWEnsembleBuilder
from orangecontrib.ensemblelab.widgets.owmodelranker import OWModelRanker
from orangecontrib.ensemblelab.widgets.owsplitcomparator import OWSplitComparator

Case = tuple[str, type, Callable[[], dict[str, Any]], dict[str, Any]]


def table(n_rows: int, n_columns: int, classes: bool = False) -> Table:
    X, y = synthetic(n_rows, n_columns, n_rows)
    target = DiscreteVariable("y", ("no", "yes")) if classes else ContinuousVariable("y")
    domain = Domain([ContinuousVariable(f"d{i}") for i in range(n_columns)], target)
    return Table.from_numpy(domain, X, (y > 1.5) * 1.0 if classes else y)


def scores(models: list[str] | int, **blocks: Any) -> dict[str, Table]:
    names = [f"model {i}" for i in range(models)] if isinstance(models, int) else models
    frame = pd.MultiIndex.from_product(
        [names, *blocks.values()], names=["model", *blocks]
    ).to_frame(index=False)
    noise = np.random.default_rng(0).random((2, len(frame)))
    return {"scores": frame_to_table(frame.assign(rmse=noise[0] + 1, q2=noise[1]), "scores")}


def members(n_rows: int, n_columns: int, count: int) -> dict[str, Any]:
    data = table(n_rows, n_columns, classes=True)
    models = [
        SGDLearner(random_state=seed, classification_loss="log_loss")(data[:200])
        for seed in range(count)
    ]
    return {"test_data": data[200:], "models": models}


def learners(n_rows: int, n_columns: int) -> dict[str, Any]:
    return {"data": table(n_rows, n_columns), "learners": [KNNLearner(), SGDLearner()]}


def cases() -> Iterator[Case]:
    folds = {"split": range(1, 4), "fold": range(1, 11)}
    halves = {"split": range(1, 6), "fold": (1, 2)}
    sets = [f"set {i}" for i in range(150)]
    yield "Ensemble, 3 models × 300 rows", OWEnsemble, partial(members, 500, 20, 3), {}
    yield "Ensemble, 25 models × 200,000 rows", OWEnsemble, partial(members, 200_200, 10, 25), {}
    yield "Ensemble, 2 learners, 274 × 11,420", OWEnsemble, partial(learners, 274, 11_420), {}
    yield "Ranker, 2 learners, 300 × 20", OWModelRanker, partial(learners, 300, 20), {}
    yield "Ranker, 2 learners, 20,000 × 20", OWModelRanker, partial(learners, 20_000, 20), {}
    yield "Ranker, 10,000 models", OWModelRanker, partial(scores, 10_000, set=["train", "test"]), {}
    yield "Comparator, 300 × 20", OWSplitComparator, lambda: {"data": [table(300, 20, True)]}, {}
    yield (
        "Comparator, 274 × 11,420",
        OWSplitComparator,
        lambda: {"data": [table(274, 11_420)]},
        {"splits": 1},
    )
    yield "Comparator, 60 combinations", OWSplitComparator, partial(scores, 60, **folds), {}
    yield (
        "Benchmark, 36 algorithms, 30 × 50",
        OWEnsembleBenchmark,
        lambda: {"data": [table(30, 50)]},
        {},
    )
    yield (
        "Benchmark, scores of 150 sets",
        OWEnsembleBenchmark,
        partial(scores, list(ALGORITHMS), dataset=sets, **halves),
        {},
    )
    yield "Builder, 30 × 50", OWEnsembleBuilder, lambda: {"data": table(30, 50)}, {}
    yield "Builder, 2,740 × 1,142", OWEnsembleBuilder, lambda: {"data": table(2740, 1142)}, {}


def spin_until(done: Callable[[], bool], action: Callable[[], object] = lambda: None) -> float:
    """Do the action in the event loop, run that until done, and return its longest pause."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=5), [time.perf_counter()]
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.timeout.connect(lambda: len(ticks) > 5 and done() and loop.quit())
    timer.start()
    QTimer.singleShot(0, action)
    loop.exec()
    timer.stop()
    return float(np.diff(ticks).max())


def create(kind: type[Any], settings: dict[str, Any]) -> Any:
    widget = kind.__new__(kind, stored_settings={"use_cache": False, **settings})
    widget.__init__()
    spin_until(lambda: True, widget.show)
    return widget


def connect(widget: Any, inputs: dict[str, Any]) -> None:
    for name, value in inputs.items():
        signal = getattr(widget.Inputs, name)
        if isinstance(value, list):
            for index, each in enumerate(value):
                getattr(widget, signal.insert_handler)(index, each)
        else:
            getattr(widget, signal.handler)(value)
    widget.handleNewSignals()


def time_case(title: str, kind: type, make_inputs: Callable[[], dict], settings: dict) -> dict:
    widget, inputs, start = create(kind, settings), make_inputs(), time.perf_counter()
    working = spin_until(lambda: not widget.isInvalidated(), partial(connect, widget, inputs))
    total, tabs = time.perf_counter() - start, widget.results.tabs
    if widget.result is None:
        raise AssertionError(f"{title}: {widget.verdict}")
    shown = [index for index in range(tabs.count()) if tabs.isTabVisible(index)]
    browsing = max(
        (spin_until(lambda: True, partial(tabs.setCurrentIndex, index)) for index in shown),
        default=0,
    )
    report = seconds(widget.create_report_html)
    widget.onDeleteWidget()
    widget.close()
    return {
        "case": title,
        "result": total,
        "pause, working": working,
        "pause, tabs": browsing,
        "report": report,
    }


def time_stop() -> dict[str, Any]:
    """Return how long a fit of many minutes takes to end after Stop, its worker included."""
    widget = create(OWSplitComparator, {})
    connect(
        widget, {"data": [table(20_000, 100)], "learners": [RandomForestLearner(n_estimators=999)]}
    )
    later = time.perf_counter() + 8
    spin_until(lambda: time.perf_counter() > later)
    workers = [
        each for each in psutil.Process().children() if "LokyProcess" in " ".join(each.cmdline())
    ]
    if not workers:
        raise AssertionError("No worker was running.")
    start = time.perf_counter()
    pause = spin_until(
        lambda: not any(each.is_running() for each in workers), widget.stop_button.click
    )
    return {
        "case": "Stop, until no worker is left",
        "result": time.perf_counter() - start,
        "pause, working": pause,
    }


def measure(word: str = "") -> pd.DataFrame:
    application()
    rows = [time_case(*case) for case in cases() if word in case[0]]
    return pd.DataFrame(rows + [time_stop() for _ in range(word in "Stop")])


if __name__ == "__main__":
    print(measure(*sys.argv[1:2]).to_string(index=False, float_format="%.2f", na_rep=""))
