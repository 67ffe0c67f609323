"""The runner: cross-validate entries, recording a failed fit instead of stopping."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..limits import check_limit
from ..partitions import Fold
from ..prediction import Prediction
from ..wording import counted
from .backends import Failure, attempt
from .evaluation import Entry, Evaluation, Method
from .tasks import Execution, Task, stream_tasks

#: Quick folds of one entry go out together, about this many seconds' worth in a task.
BATCH_SECONDS = 1.0
_PARTIAL_SECONDS = 1.0


def evaluate(
    entries: Sequence[Entry],
    execution: Execution | None = None,
    on_partial: Callable[[Evaluation], None] | None = None,
) -> Evaluation:
    """Run every entry on its folds. `on_partial` is shown the finished part now and then."""
    check_limit("fits", sum(len(entry.folds) for entry in entries))
    outcomes: list[list[Any]] = [[None] * len(entry.folds) for entry in entries]
    tasks, cells = [], []
    for entry, slots in zip(entries, outcomes, strict=True):
        seconds = entry.method.seconds(entry.data)
        size = max(1, int(BATCH_SECONDS / max(seconds, 1e-6)))
        for start in range(0, len(slots), size):
            folds = entry.folds[start : start + size]
            function = partial(_predict, entry.method, folds)
            tasks.append(Task(function, entry.data, seconds * len(folds)))
            cells.append((slots, range(start, start + len(folds))))

    due = time.monotonic() + _PARTIAL_SECONDS
    for index, result in stream_tasks(tasks, execution):
        slots, places = cells[index]
        for offset, place in enumerate(places):
            slots[place] = result if isinstance(result, Failure) else result[offset]
        if on_partial is not None and (now := time.monotonic()) > due:
            on_partial(Evaluation(entries, [tuple(slots) for slots in outcomes]))
            # However slow the watcher is, it gets a small part of the run's time.
            due = time.monotonic() + max(_PARTIAL_SECONDS, 20 * (time.monotonic() - now))
    return Evaluation(entries, outcomes)


def checked(predicted: Any, n_rows: int) -> Prediction | Failure:
    """Return a method's answer as a Prediction, or a Failure unless it covers every row."""
    prediction = Prediction.of(predicted)
    if len(prediction.values) != n_rows:
        return Failure(f"It gave {len(prediction.values)} predictions for {n_rows} rows.")
    if gaps := int((~prediction.defined).sum()):
        return Failure(f"It gave a missing or infinite prediction for {counted(gaps, 'row')}.")
    return prediction


def _predict(method: Method, folds: Sequence[Fold], data: Any) -> list[Prediction | Failure]:
    answers = attempt(lambda shared: method.predict_folds(shared, folds), data)
    if not isinstance(answers, Failure):
        return [checked(each, len(fold.test)) for each, fold in zip(answers, folds, strict=True)]
    if len(folds) == 1:
        return [answers]
    return [_predict(method, [fold], data)[0] for fold in folds]
