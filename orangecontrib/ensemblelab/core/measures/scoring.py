"""Score predictions with the measures of the table."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..prediction import Prediction
from .formulas import Sample
from .table import MEASURES, measures_for

_ACTIVE_NAMES = ("1", "active", "yes", "true", "positive", "hit")


@dataclass(frozen=True)
class Scoring:
    """How predictions are scored.

    `m` keeps only the m highest scores, for enhancement and for every measure of a binary target.
    `active` is the index of the active class. A row is predicted active if its score is above
    `threshold`; with none, the model's own label decides.
    """

    m: float | None = None
    threshold: float | None = 0.5
    active: int = 1


def likely_active(classes: Sequence[str], y: ArrayLike) -> str:
    """Return the one of two classes that is probably sought: by its name, or else the rarer."""
    named = [each for each in classes if each.strip().casefold() in _ACTIVE_NAMES]
    return named[0] if named else classes[int(np.equal(y, 1).sum() <= np.equal(y, 0).sum())]


def default_m(n_rows: float) -> int:
    """Return the number of top rows that enhancement looks at unless told otherwise."""
    return math.floor(min(300, n_rows / 4))


def score_prediction(
    keys: Iterable[str],
    actual: np.ndarray,
    prediction: Prediction,
    scoring: Scoring | None = None,
    n_total: int | None = None,
) -> dict[str, float]:
    """Return the named measures. Rows without a target are left out.

    If a scored row has no prediction, every measure is missing: a model gains nothing by skipping
    hard rows. When these rows are a fold of `n_total`, `m` shrinks with their share.
    """
    scoring = scoring or Scoring()
    known = ~np.isnan(actual)
    if not known.all():
        actual, prediction = actual[known], prediction.take(known)
    if not len(actual) or not prediction.defined.all():
        return dict.fromkeys(keys, math.nan)
    n_total = n_total or len(actual)
    m = default_m(n_total) if scoring.m is None else scoring.m
    everything = _sample(actual, prediction, scoring)
    top = replace(everything, m=m * len(actual) / n_total)
    usual = top if prediction.kind == "binary" and scoring.m is not None else everything
    scores = {}
    for key in keys:
        entry = MEASURES.get(key)
        if entry is None or entry.function is None or prediction.kind not in entry.kinds:
            raise InputError(
                f"'{key}' does not score predictions of a {prediction.kind} target. "
                f"Choose one of {', '.join(measures_for(prediction.kind))}."
            )
        scores[key] = entry.function(top if key == "enhancement" else usual)
    return scores


def measure(
    key: str,
    actual: ArrayLike,
    predicted: ArrayLike,
    m: float | None = None,
    threshold: float = 0.5,
) -> float:
    """Return one measure, or NaN where it is undefined.

    For a binary target, `actual` is 0/1 and `predicted` the score of 1. For more classes, `actual`
    holds class indices, and `predicted` either class indices or rows × classes of probabilities.
    """
    observed, values = np.asarray(actual, dtype=float), np.asarray(predicted, dtype=float)
    if observed.ndim != 1 or values.shape[:1] != observed.shape or values.ndim > 2:
        raise InputError(
            f"actual has shape {observed.shape} and predicted {values.shape}. "
            "Give one actual value and one prediction per row."
        )
    if m is not None and not m > 0:
        raise InputError(f"m is {m}. Give a positive number of rows, or None for the default.")
    if key not in MEASURES:
        raise InputError(f"'{key}' is not a measure. Choose one of {', '.join(MEASURES)}.")
    kinds = MEASURES[key].kinds
    if values.ndim == 2:
        prediction = Prediction.of(values)
    elif "binary" in kinds and np.isin(observed[~np.isnan(observed)], (0, 1)).all():
        prediction = Prediction(values, np.column_stack([1 - values, values]))
    elif "numeric" in kinds:
        prediction = Prediction(values)
    elif "multiclass" in kinds:
        observed, prediction = _numbered_classes(observed, values)
    else:
        raise InputError(f"{key} needs a binary target. Give 1 for the active class, else 0.")
    return score_prediction([key], observed, prediction, Scoring(m, threshold))[key]


def _sample(actual: np.ndarray, prediction: Prediction, scoring: Scoring) -> Sample:
    values, table = prediction.values, prediction.probabilities
    if table is None:
        return Sample(actual, values, values, 0)
    if prediction.kind == "multiclass":
        return Sample(actual, values, values, table.shape[1])
    score = table[:, scoring.active]
    labels = values == scoring.active if scoring.threshold is None else score > scoring.threshold
    return Sample((actual == scoring.active).astype(float), labels, score, 2)


def _numbered_classes(actual: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, Prediction]:
    """Renumber class labels from 0, as a target with many classes."""
    both = np.stack([actual, labels])
    classes = np.unique(both[~np.isnan(both)])
    if (classes % 1).any():
        raise InputError(
            "Classes must be whole numbers. Give class indices, or 0/1 with the score of 1."
        )
    both = np.where(np.isnan(both), np.nan, np.searchsorted(classes, both))
    unused = np.broadcast_to(0.0, (len(labels), max(3, len(classes))))
    return both[0], Prediction(both[1], unused)
