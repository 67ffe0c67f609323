import math
import os
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score

from orangecontrib.ensemblelab.core.partitions import assign_folds, list_folds
from orangecontrib.ensemblelab.core.running import (
    Cancelled,
    Dataset,
    Entry,
    Execution,
    Task,
    evaluate,
    run_tasks,
)

DATA = Dataset(np.zeros((20, 1)), np.arange(20.0) ** 2)
FOLDS = list_folds(assign_folds(20, 2, 3))
ISOLATED = Execution(isolate=True)


@dataclass
class Mean:
    """Predicts the training mean, except on the first split's second fold if told otherwise."""

    trouble: object = None
    cost: float = math.inf

    def seconds(self, data):
        return self.cost

    def predict_folds(self, data, folds):
        return [np.full(len(fold.test), self.value(data, fold)) for fold in folds]

    def value(self, data, fold):
        if self.trouble and (fold.split, fold.fold) == (1, 2):
            return self.trouble()
        return data.y[fold.train].mean()


def entries(*methods):
    return [Entry({"model": f"m{i}"}, each, DATA, DATA.y, FOLDS) for i, each in enumerate(methods)]


@pytest.mark.parametrize("execution", [Execution(jobs=1), ISOLATED], ids=["inline", "processes"])
def test_scores_equal_scikit_learns_wherever_they_are_computed(execution):
    expected = cross_val_score(
        DummyRegressor(),
        DATA.X,
        DATA.y,
        cv=[(fold.train, fold.test) for fold in FOLDS],
        scoring="neg_root_mean_squared_error",
    )
    scores = evaluate(entries(Mean()), execution).scores(["rmse"])
    np.testing.assert_allclose(scores.rmse, -expected)
    assert scores.split.tolist() == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (Mean(lambda: 1 / 0), "ZeroDivisionError: division by zero"),
        (Mean(lambda: 1 / 0, cost=0.001), "ZeroDivisionError: division by zero"),
        (Mean(lambda: math.nan), "missing or infinite prediction for 7 rows"),
        (Mean(lambda: os._exit(1)), "ended abruptly"),
    ],
    ids=["raises", "raises in a batch", "returns NaN", "kills its worker"],
)
def test_only_the_cell_of_a_failed_fit_is_missing(method, message):
    evaluation = evaluate(entries(method, Mean()), ISOLATED)
    assert np.flatnonzero(evaluation.scores(["rmse"]).rmse.isna()).tolist() == [1]
    assert evaluation.scores(["rmse"], per="split").rmse.isna().tolist() == [True] + [False] * 3
    (failure,) = evaluation.failures
    assert failure.startswith("m0 failed on 1 of 6 folds.")
    assert message in failure


def test_foreign_work_leaves_the_process_unless_it_cannot_be_pickled():
    lock = threading.Lock()
    tasks = [
        Task(lambda _: os.getpid(), None),
        Task(lambda _: os.getpid(), None, seconds=0.01),
        Task(lambda _: lock and os.getpid(), None),
        Task(lambda _: os.getpid(), lock),
        Task(lambda _: (os.getpid(), threading.Lock()), None),
    ]
    *pids, (last, _) = run_tasks(tasks, ISOLATED)
    assert [pid == os.getpid() for pid in (*pids, last)] == [False, True, True, True, True]


def test_a_worker_that_died_while_idle_fails_no_task():
    one = Execution(jobs=1, isolate=True)
    (pid,) = run_tasks([Task(lambda _: os.getpid(), None)], one)
    psutil.Process(pid).kill()
    assert run_tasks([Task(abs, -3)], one) == [3]


def test_progress_rises_to_one():
    shares = []
    evaluate(entries(Mean(), Mean()), Execution(jobs=1, progress=shares.append))
    assert shares == sorted(shares)
    assert (len(shares), shares[-1]) == (12, pytest.approx(1))


def test_cancelling_ends_the_worker_in_mid_fit(tmp_path):
    def endless(path):
        Path(f"{path}.new").write_text(str(os.getpid()))
        Path(f"{path}.new").rename(path)
        time.sleep(600)

    marker = tmp_path / "pid"
    with pytest.raises(Cancelled):
        run_tasks([Task(endless, marker)], Execution(isolate=True, cancelled=marker.exists))
    deadline = time.monotonic() + 30
    while psutil.pid_exists(int(marker.read_text())) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not psutil.pid_exists(int(marker.read_text()))
