"""Ask any Orange model for predictions, with classes matched by name."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from Orange.base import Model
from Orange.data import DiscreteVariable, Table, Variable

from ..core.errors import InputError
from ..core.prediction import Prediction
from .columns import select_descriptors


def model_target(model: Model) -> Variable | None:
    """Return what a model predicts, or None unless that is exactly one column."""
    return None if model.domain is None else model.domain.class_var


def model_descriptors(model: Model) -> tuple[Variable, ...]:
    """Return the columns that a model was given, before its own preprocessing."""
    return (model.original_domain or model.domain).attributes


def same_target(one: Variable | None, other: Variable | None) -> bool:
    """Tell whether two targets have one name, and are both categorical or both numeric."""
    if one is None or other is None:
        return False
    return one.name == other.name and one.is_discrete == other.is_discrete


def merged_target(targets: Iterable[Variable]) -> Variable:
    """Return the first of several forms of one target, with any classes that only others have."""
    first, *others = targets
    if not first.is_discrete:
        return first
    values = tuple(dict.fromkeys(value for each in (first, *others) for value in each.values))
    if values == tuple(first.values):
        return first
    return DiscreteVariable(first.name, values, compute_value=first.compute_value)


def predict(model: Model, data: Table, target: Variable) -> Prediction:
    """Predict the rows of `data`, with classes in the order of `target`.

    The model is never shown the target column, whether or not the data has one.
    """
    descriptors = select_descriptors(data, model_descriptors(model))
    if not target.is_discrete:
        return Prediction(np.asarray(model(descriptors), dtype=float).reshape(len(data)))
    names = model.domain.class_var.values
    if not set(names) <= set(target.values):
        raise InputError(f"It predicts classes that '{target.name}' lacks. Train it on this data.")
    places = np.array([target.values.index(name) for name in names])
    labels, own = model(descriptors, Model.ValueProbs)
    known = np.isfinite(labels)
    values = np.where(known, places[np.where(known, labels, 0).astype(int)], np.nan)
    probabilities = np.zeros((len(data), len(target.values)))
    probabilities[:, places] = own
    return Prediction(values, probabilities)
