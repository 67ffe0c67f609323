"""An ensemble as a first-class Orange learner and model."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from Orange.base import Learner
from Orange.data import Domain, Table, Variable
from Orange.preprocess.preprocess import Preprocess

from ...core.errors import InputError
from ...core.running import Execution, Failure
from ...core.running.backends import attempt
from ...core.voting.methods import can_tie, needs_flag
from ...core.voting.panel import Rule
from ..columns import merged_descriptors
from ..data import class_count, has_target
from ..estimators import StrictModel
from ..learners import fit
from ..models import model_descriptors, predict
from ..rows import KnownRows, row_keys
from .members import Member, calibrate_learners, make_panel


class EnsembleModel(StrictModel):
    """Predicts by combining trained members. Its descriptors are all that any member needs."""

    def __init__(
        self,
        members: Sequence[Member],
        target: Variable,
        rule: Rule,
        training_rows: tuple[KnownRows, ...] | None = None,
    ) -> None:
        needed = (each for member in members for each in model_descriptors(member.model))
        super().__init__(Domain(merged_descriptors(needed), target))
        self.members = tuple(members)
        self.rule = rule
        self.training_rows = training_rows

    def predict_storage(self, data: Table) -> Any:
        target = self.domain.class_var
        predictions = [predict(member.model, data, target) for member in self.members]
        combined = make_panel(self.members, predictions, target, row_keys(data)).predict(self.rule)
        return (combined.values, combined.probabilities) if target.is_discrete else combined.values


class _KnownTargets(Preprocess):
    def __call__(self, data: Table) -> Table:
        return data[np.flatnonzero(has_target(data))]


class EnsembleLearner(Learner):
    """Trains every member anew on the rows that it is given, and calibrates them if need be."""

    preprocessors = (_KnownTargets(),)

    def __init__(self, learners: dict[str, Learner], rule: Rule, preprocessors: Any = None) -> None:
        super().__init__(preprocessors)
        self.learners = learners
        self.rule = rule

    def incompatibility_reason(self, domain: Domain) -> str | None:
        if domain.class_var is None:
            return "One target column is expected."
        method, ties = self.rule.method, self.rule.ties
        propensity = needs_flag(method) or (needs_flag(ties) and can_tie(method))
        if propensity and class_count(domain.class_var) not in (0, 2):
            return "Propensity needs a target with two classes. Choose another method in Ensemble."
        return None

    def fit_storage(self, data: Table) -> EnsembleModel:
        learners, seed = list(self.learners.values()), self.rule.seed
        models = [attempt(lambda learner: fit(learner, data, seed), each) for each in learners]
        sigmoids: Sequence[Any] = [None] * len(learners)
        if self.rule.needs_calibration and data.domain.has_discrete_class:
            sigmoids = calibrate_learners(learners, data, seed, Execution(jobs=1))
        members = list(map(Member, self.learners, models, sigmoids))
        for member in members:
            for part in (member.model, member.sigmoid):
                if isinstance(part, Failure):
                    raise InputError(f"The member {member.name} failed. {part.message}")
        return EnsembleModel(members, data.domain.class_var, self.rule, (KnownRows.of(data),))
