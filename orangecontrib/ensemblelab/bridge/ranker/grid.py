"""The Model Performance Grid: one learner, with one or two things varied."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from Orange.base import Learner, SklLearner
from Orange.data import Domain, Table, Variable
from sklearn.base import clone

from ...core.errors import InputError
from ...core.limits import check_limit
from ...core.ranking.descriptors import relevance
from ...core.regressors.estimator import Regressor
from ..candidates import Candidate
from ..data import has_target, matrix_width, to_dataset
from ..estimators import EstimatorLearner
from ..learners import OnDescriptors, prepared

DESCRIPTORS = "descriptors"


@dataclass(frozen=True)
class Knob:
    """Something to vary: its label, its word in a model's name, and the values proposed."""

    label: str
    word: str
    proposal: str
    whole: bool = True


#: By the parameter's name in scikit-learn and Orange.
KNOBS: Mapping[str, Knob] = {
    "hidden_layer_sizes": Knob("Hidden neurons", "neurons", "2, 4, 8"),
    "n_estimators": Knob("Number of trees", "trees", "10, 30, 100"),
    "n_neighbors": Knob("Neighbours", "k", "1, 3, 5, 9"),
    "k": Knob("Neighbours", "k", "1, 3, 5, 9"),
    "n_components": Knob("Components", "components", "1, 2, 3"),
    "components": Knob("Components", "components", "1, 2, 3"),
    "members": Knob("Members", "members", "5, 10, 20"),
    "max_depth": Knob("Tree depth", "depth", "2, 4, 8"),
    "min_samples_leaf": Knob("Rows per leaf", "leaf", "1, 5, 20"),
    "C": Knob("Cost C", "C", "0.1, 1, 10", whole=False),
    "alpha": Knob("Penalty alpha", "alpha", "0.01, 0.1, 1", whole=False),
    "gamma": Knob("Gamma", "gamma", "0.01, 0.1, 1", whole=False),
    "l1_ratio": Knob("Lasso share", "L1", "0.1, 0.5, 0.9", whole=False),
    "learning_rate": Knob("Learning rate", "rate", "0.03, 0.1, 0.3", whole=False),
    DESCRIPTORS: Knob("Best descriptors", "descriptors", "2, 4, 8"),
}


@dataclass(frozen=True)
class Grid:
    """The cells' names by row and column, and the headings of both."""

    learner: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[str]]


class BestDescriptors(OnDescriptors):
    """A learner that first picks its descriptors, on the rows that it is trained on."""

    def __init__(self, learner: Learner, count: int) -> None:
        super().__init__(learner, ())
        self.count = count

    def choose(self, data: Table) -> Sequence[Variable]:
        attributes, arrays = data.domain.attributes, to_dataset(data[has_target(data)])
        if self.count > len(attributes):
            raise InputError(f"The data has only {len(attributes)} descriptors. Ask for fewer.")
        widths = [matrix_width(each) for each in attributes]
        per_column = relevance(arrays.X, arrays.y, arrays.n_classes)
        merit = np.maximum.reduceat(per_column, np.cumsum(widths) - widths)
        return [
            attributes[index] for index in sorted(np.argsort(-merit, kind="stable")[: self.count])
        ]


def knobs_of(learner: Learner, domain: Domain) -> list[str]:
    """Return the keys of what can be varied in a learner."""
    if isinstance(learner, OnDescriptors):
        return knobs_of(learner.learner, domain)
    ready = prepared(learner, domain)
    is_estimator = isinstance(ready, EstimatorLearner)
    values = _settings(ready.estimator) if is_estimator else getattr(ready, "params", {})
    # The neural network's learning_rate, for one, is the name of a schedule and not a number.
    own = [
        key
        for key in KNOBS
        if key in values and (key == "gamma" or not isinstance(values[key], str))
    ]
    return [*own, DESCRIPTORS]


def _settings(estimator: Any) -> dict[str, Any]:
    """Return an estimator's parameters; of our regressors', only those that its algorithm has."""
    values = estimator.get_params()
    if not isinstance(estimator, Regressor):
        return values
    names = [each.name for each in estimator.algorithm().parameters]
    return {name: values[name] for name in names + ["members"] * bool(estimator.ensemble)}


def read_values(key: str, text: str) -> list[float]:
    """Read the values that the user typed for a knob, such as "2, 4, 8"."""
    knob, values = KNOBS[key], []
    for word in filter(None, re.split(r"[\s;,]+", text)):
        try:
            value = float(word)
        except ValueError:
            value = math.nan
        if not 0 < value < math.inf or (knob.whole and value % 1):
            raise InputError(
                f"'{word}' does not suit {knob.label}. Type {'whole ' * knob.whole}numbers above "
                f"zero, such as {knob.proposal}."
            )
        values.append(int(value) if knob.whole else value)
    if not values:
        raise InputError(f"{knob.label} has no values. Type some, such as {knob.proposal}.")
    return sorted(set(values))


def expand(
    candidate: Candidate, axes: Mapping[str, Sequence[float]], domain: Domain
) -> tuple[Grid, list[Candidate]]:
    """Return the grid, and a candidate for each of its cells."""
    check_limit("models to compare", math.prod(map(len, axes.values())))
    words = [[f"{KNOBS[key].word} {value:g}" for value in values] for key, values in axes.items()]
    cells = []
    settings = itertools.product(*axes.values())
    for labels, values in zip(itertools.product(*words), settings, strict=True):
        learner = _varied(candidate.learner, dict(zip(axes, values, strict=True)), domain)
        learner.name = f"{candidate.name} ({', '.join(labels)})"
        cells.append(Candidate(learner.name, learner))
    rows, columns = (*words, [""])[:2]
    names = np.reshape([cell.name for cell in cells], (len(rows), len(columns))).tolist()
    return Grid(candidate.name, rows, columns, names), cells


def _varied(learner: Learner, settings: dict[str, Any], domain: Domain) -> Learner:
    """Return a copy of the learner with the settings; the original is left as it is."""
    ready = prepared(learner, domain)
    if isinstance(ready, OnDescriptors):
        ready.learner = _varied(ready.learner, settings, domain)
        return ready
    count = settings.pop(DESCRIPTORS, None)
    if "hidden_layer_sizes" in settings:
        settings["hidden_layer_sizes"] = (settings["hidden_layer_sizes"],)
    if isinstance(ready, EstimatorLearner):
        ready.estimator = clone(ready.estimator).set_params(**settings)
    elif settings:
        ready.params = {**ready.params, **settings}
        if not isinstance(ready, SklLearner):  # Orange's own trees read attributes.
            vars(ready).update(settings)
    return ready if count is None else BestDescriptors(ready, count)
