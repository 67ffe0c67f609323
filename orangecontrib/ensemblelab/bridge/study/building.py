"""Build one algorithm as a learner, and train it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from Orange.base import Learner, Model
from Orange.data import Table, Variable

from ...core.errors import InputError
from ...core.regressors import Algorithm
from ...core.running import Execution, Failure, checked
from ...core.running.backends import attempt
from ...core.study.recipe import parameter_table, recipe_paragraph, title, workings
from ...core.wording import counted
from ..data import check_training_data, has_target, matrix_width, training_warnings
from ..learners import train_models
from ..models import predict
from ..roles import without_ids
from .learners import as_learner

_TRIED_ROWS = 20


@dataclass(frozen=True, eq=False)
class Built:
    """A learner, with its model if there was data, or the `problem` that prevented one."""

    algorithm: Algorithm
    seed: int
    learner: Learner
    data: Table | None = None
    model: Model | None = None
    problem: str = ""
    id_notes: Sequence[str] = ()

    @property
    def verdict(self) -> str:
        return f"{title(self.algorithm)}."

    @property
    def detail(self) -> str:
        rest = self._training or self.problem or "Connect Data to get a model as well as a learner."
        return f"{workings(self.algorithm.ensemble)} {rest}"

    @property
    def methods(self) -> str:
        return f"{recipe_paragraph(self.algorithm, self._values, self.seed)} {self._training}"

    @property
    def warnings(self) -> list[str]:
        if self.model is None or self.data is None:
            return [f"There is no model. {self.problem}"] if self.problem else []
        found = ["Row weights are ignored."] * self.data.has_weights() + training_warnings(
            self.data
        )
        if self.descriptors.empty:
            found.append("No descriptor varies with the target, so the model predicts its mean.")
        return found

    @property
    def notes(self) -> list[str]:
        unknown = 0 if self.model is None else int((~has_target(self.data)).sum())
        left_out = f"Left out for want of a target: {counted(unknown, 'row')}."
        return [*self.id_notes, *[left_out] * bool(unknown)]

    @property
    def parameters(self) -> pd.DataFrame:
        return parameter_table(self.algorithm, self._values)

    @property
    def descriptors(self) -> pd.DataFrame:
        """The descriptors that the model uses."""
        if self.model is None:
            return pd.DataFrame()
        names = _matrix_names(self.model.domain.attributes)
        return pd.DataFrame({"descriptor": [names[at] for at in self.model.estimator.columns_]})

    @property
    def _values(self) -> dict[str, float]:
        return {} if self.model is None else self.model.estimator.params_

    @property
    def _training(self) -> str:
        if self.model is None:
            return ""
        estimator, rows = self.model.estimator, int(has_target(self.data).sum())
        used = counted(estimator.n_features_in_, "descriptor")
        if self.algorithm.reduce:
            used = f"{len(estimator.columns_):,} of {used}"
        target = self.model.domain.class_var.name
        return f"The model was trained on {counted(rows, 'row')} and {used} to predict '{target}'."


def build(
    algorithm: Algorithm,
    name: str,
    seed: int,
    preprocessor: Any,
    data: Table | None,
    execution: Execution,
) -> Built:
    """Make the learner and, given data, its model. Bad data costs only the model."""
    learner = as_learner(algorithm, name, seed, None if preprocessor is None else [preprocessor])
    built = Built(algorithm, seed, learner, data)
    if data is None:
        return built
    data, notes = without_ids(data)
    try:
        target = check_training_data(data, numeric=True)
    except InputError as error:
        return replace(built, problem=str(error))
    (model,) = train_models([learner], data, seed, execution)
    answer = model
    if not isinstance(model, Failure):  # A base may train without complaint and predict nothing.
        sample = data[:_TRIED_ROWS]
        answer = attempt(lambda rows: checked(predict(model, rows, target), len(rows)), sample)
    if isinstance(answer, Failure):
        return replace(built, problem=f"Training failed. {answer.message}")
    assert not isinstance(model, Failure)
    model.name = name
    return replace(built, data=data, model=model, id_notes=notes)


def _matrix_names(attributes: Sequence[Variable]) -> list[str]:
    """Return the names of the columns that `descriptor_matrix` makes."""
    return [
        name
        for each in attributes
        for name in (
            [f"{each}={v}" for v in each.values] if matrix_width(each) > 1 else [each.name]
        )
    ]
