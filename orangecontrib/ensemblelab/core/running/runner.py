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
from .cache import Cache
from .evaluation import Entry, Evaluation, Method
from .identity import cell_keys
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
    execution = execution or Execution()
    keys, outcomes = _recall(entries, execution.cache)
    batches = [
        (number, places)
        for number, entry in enumerate(entries)
        for places in _batches(entry, outcomes[number])
    ]
    tasks = [_task(entries[number], places) for number, places in batches]

    due = time.monotonic() + _PARTIAL_SECONDS
    for index, result in stream_tasks(tasks, execution):
        number, places = batches[index]
        answers = [result] * len(places) if isinstance(result, Failure) else result
        finished = dict(zip(places, answers, strict=True))
        for place, answer in finished.items():
            outcomes[number][place] = answer
        if execution.cache is not None and (own := keys[number]):
            execution.cache.put(
                {
                    own[place]: each
                    for place, each in finished.items()
                    if isinstance(each, Prediction)
                }
            )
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


def _recall(
    entries: Sequence[Entry], cache: Cache | None
) -> tuple[Sequence[list[bytes] | None], list[list[Any]]]:
    """Return each entry's keys, and for each of its folds the kept prediction or None."""
    keys = [None] * len(entries) if cache is None else cell_keys(entries)
    kept = {} if cache is None else cache.get(key for own in keys for key in own or ())
    outcomes = [
        [kept.get(key) for key in own] if own else [None] * len(entry.folds)
        for entry, own in zip(entries, keys, strict=True)
    ]
    return keys, outcomes


def _batches(entry: Entry, outcomes: Sequence[Any]) -> list[list[int]]:
    """Return the places of the folds that are still to do, in lots that make one task each."""
    places = [place for place, outcome in enumerate(outcomes) if outcome is None]
    size = max(1, int(BATCH_SECONDS / max(entry.method.seconds(entry.data), 1e-6)))
    return [places[start : start + size] for start in range(0, len(places), size)]


def _task(entry: Entry, places: Sequence[int]) -> Task:
    function = partial(_predict, entry.method, [entry.folds[place] for place in places])
    return Task(function, entry.data, entry.method.seconds(entry.data) * len(places))


def _predict(method: Method, folds: Sequence[Fold], data: Any) -> list[Prediction | Failure]:
    answers = attempt(lambda shared: method.predict_folds(shared, folds), data)
    if not isinstance(answers, Failure):
        return [checked(each, len(fold.test)) for each, fold in zip(answers, folds, strict=True)]
    if len(folds) == 1:
        return [answers]
    return [_predict(method, [fold], data)[0] for fold in folds]
