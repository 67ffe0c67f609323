"""Ask any Orange model for predictions, with classes matched by name."""

from __future__ import annotations

import numpy as np
from Orange.base import Model
from Orange.data import Table, Variable

from ..core.errors import InputError
from ..core.prediction import Prediction
from ..core.wording import counted, listed
from .columns import select_descriptors, values_as
from .frames import column_values


def model_target(model: Model) -> Variable | None:
    """Return what a model predicts, or None unless that is exactly one column."""
    return None if model.domain is None else model.domain.class_var


def model_descriptors(model: Model) -> tuple[Variable, ...]:
    """Return the columns that a model was given, before its own preprocessing."""
    return (model.domain if model.original_domain is None else model.original_domain).attributes


def same_target(one: Variable | None, other: Variable | None) -> bool:
    """Tell whether two targets have one name, and are both categorical or both numeric."""
    if one is None or other is None:
        return False
    return one.name == other.name and one.is_discrete == other.is_discrete


def observed(data: Table, target: Variable, title: str) -> tuple[np.ndarray, list[str]]:
    """Return the data's values of a target, in any role, and a warning about unknown classes."""
    if target.name not in data.domain:
        return np.full(len(data), np.nan), []
    values = values_as(data, target)
    column = column_values(data, data.domain[target.name])
    strange = column[np.isnan(values) & column.notna()]
    if strange.empty or not target.is_discrete:
        return values, []
    return values, [
        f"{title} has {counted(len(strange), 'row')} with the class {listed(strange.unique())}, "
        "which no model knows, left out of the scores. If it is a spelling, merge the classes with "
        "Edit Domain."
    ]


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
    with np.errstate(invalid="ignore"):  # Orange casts missing categories to int, harmlessly.
        labels, own = model(descriptors, Model.ValueProbs)
    known = np.isfinite(labels)
    values = np.where(known, places[np.where(known, labels, 0).astype(int)], np.nan)
    probabilities = np.zeros((len(data), len(target.values)))
    probabilities[:, places] = own
    return Prediction(values, probabilities)
