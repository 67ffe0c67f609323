"""The trained members of an ensemble, and their calibration."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from Orange.base import Learner, Model
from Orange.data import Table, Variable

from ...core.errors import InputError
from ...core.partitions import assign_folds, list_folds
from ...core.prediction import Prediction
from ...core.running import Entry, Execution, Failure, evaluate
from ...core.running.backends import attempt
from ...core.voting.calibration import Sigmoid, fit_sigmoid
from ...core.voting.panel import Panel
from ..data import has_target, target_values
from ..learners import LearnerMethod
from ..models import observed, predict
from ..rows import seen_rows, training_rows

CALIBRATION_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Member:
    """A trained model in an ensemble. `sigmoid` calibrates it, for a target with two classes."""

    name: str
    model: Model
    sigmoid: Sigmoid | None = None


def make_panel(
    members: Sequence[Member], predictions: Sequence[Prediction], target: Variable, keys: np.ndarray
) -> Panel:
    classes = tuple(target.values) if target.is_discrete else ()
    names, sigmoids = [each.name for each in members], [each.sigmoid for each in members]
    return Panel(names, predictions, sigmoids, classes, keys)


def calibrate_learners(
    learners: Sequence[Learner], data: Table, seed: int, execution: Execution
) -> list[Sigmoid | Failure]:
    """Calibrate each learner on its out-of-fold predictions for the data."""
    data = data[has_target(data)]
    actual, target = target_values(data), data.domain.class_var
    folds = list_folds(
        assign_folds(len(data), 1, min(CALIBRATION_FOLDS, len(data)), seed, actual), seed
    )
    entries = [
        Entry({"model": each.name}, LearnerMethod.on(each, data), data, actual, folds)
        for each in learners
    ]
    evaluation = evaluate(entries, execution)
    sigmoids: list[Sigmoid | Failure] = []
    for index, outcomes in enumerate(evaluation.outcomes):
        if pooled := evaluation.pooled(index, 1):
            sigmoids.append(_sigmoid(pooled[1], actual[pooled[0]], target))
        else:
            sigmoids.append(next(each for each in outcomes if isinstance(each, Failure)))
    return sigmoids


def calibrate_model(model: Model, data: Table | None, target: Variable) -> Sigmoid | Failure:
    """Calibrate a trained model on those rows of Calibration Data that it did not train on."""
    if data is None:
        return Failure(
            "A trained model needs rows that it has not seen: connect them to Calibration Data, "
            "or connect its learner instead."
        )

    def calibrate(rows: Table) -> Sigmoid | Failure:
        actual, _ = observed(rows, target, "Calibration Data")
        if np.isnan(actual).all():
            raise InputError(f"Calibration Data has no values of '{target.name}'. Add them.")
        actual = np.where(seen_rows(training_rows(model) or (), rows), np.nan, actual)
        if np.isnan(actual).all():
            raise InputError("It trained on all rows of Calibration Data. Connect other rows.")
        return _sigmoid(predict(model, rows, target), actual, target)

    return attempt(calibrate, data)


def _sigmoid(prediction: Prediction, actual: np.ndarray, target: Variable) -> Sigmoid | Failure:
    assert prediction.probabilities is not None
    rows = prediction.defined & ~np.isnan(actual)
    return attempt(
        lambda table: fit_sigmoid(table[rows, 1], actual[rows] == 1, target.values[1]),
        prediction.probabilities,
    )
