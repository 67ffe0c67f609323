"""Accumulation curves: how much is found by testing the highest-scored rows first."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..running import Evaluation

_POINTS = 300


@dataclass(frozen=True, eq=False)
class Accumulation:
    """What each model has `found` after so many `tests`, as the mean over splits.

    For a numeric target that is the sum of y − min(y). `m` is where enhancement reads the curves.
    """

    tests: np.ndarray
    found: dict[str, np.ndarray]
    ideal: np.ndarray
    random: np.ndarray
    m: float
    numeric: bool


def accumulated(gain: np.ndarray, score: np.ndarray, tests: np.ndarray) -> np.ndarray:
    """Return the gain among the top rows. Tied rows share theirs, so row order never matters."""
    _, level, counts = np.unique(-score, return_inverse=True, return_counts=True)
    made, found = (np.append(0, np.cumsum(each)) for each in (counts, np.bincount(level, gain)))
    return np.interp(tests, made, found)


def accumulate(evaluation: Evaluation, active: int | None, m: float) -> Accumulation:
    """Return the curves of the entries that have a whole split. A number has no `active` class."""
    actual = evaluation.entries[0].actual
    gain = actual - actual.min() if active is None else (actual == active).astype(float)
    n_rows = len(gain)
    # The start of the curves, where screening decisions are made, gets as many points as the rest.
    ends = (min(n_rows, 2 * m), n_rows)
    tests = np.unique(np.round([np.linspace(0, end, _POINTS) for end in ends]))
    found = {}
    for index, entry in enumerate(evaluation.entries):
        curves = []
        for split in {fold.split for fold in entry.folds}:
            if pooled := evaluation.pooled(index, split):
                rows, prediction = pooled
                table = prediction.probabilities
                score = prediction.values if table is None else table[:, active]
                curves.append(accumulated(gain[rows], score, tests))
        if curves:
            found[entry.keys["model"]] = np.mean(curves, axis=0)
    ideal = accumulated(gain, gain, tests)
    return Accumulation(tests, found, ideal, tests * gain.mean(), min(m, n_rows), active is None)
