"""Cross-validate every combination of a descriptor set and a method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from Orange.base import Learner
from Orange.data import Table, Variable

from ...core.comparison.design import Design
from ...core.comparison.methods import METHODS
from ...core.comparison.methods.estimators import BuiltinClassifier, BuiltinRegressor
from ...core.limits import check_limit
from ...core.running import Entry, Evaluation, Execution, Failure, evaluate
from ...core.wording import listed, unique_names
from ..candidates import Candidate, Candidates
from ..data import target_values, to_dataset
from ..estimators import EstimatorLearner
from ..learners import LearnerMethod, OnDescriptors
from .sets import DescriptorSets, Sources, descriptor_sets


@dataclass(frozen=True, eq=False)
class Study:
    """A finished run: the out-of-fold predictions, and each combination as a learner."""

    design: Design
    sets: DescriptorSets
    learner_names: list[str]
    evaluation: Evaluation
    candidates: dict[str, Candidate]

    @property
    def target(self) -> Variable:
        return self.sets.data.domain.class_var

    @property
    def failed(self) -> list[str]:
        """The combinations that failed on some fold."""
        return [
            entry.keys["model"]
            for entry, outcomes in zip(
                self.evaluation.entries, self.evaluation.outcomes, strict=True
            )
            if any(isinstance(each, Failure) for each in outcomes)
        ]

    def notes(self) -> Iterator[str]:
        yield from self.sets.notes
        y = target_values(self.sets.data)
        if np.ptp(y) == 0:
            yield f"'{self.target.name}' is the same in every row, so there is nothing to learn."
        if self.target.is_discrete:
            counts = np.bincount(y.astype(int))
            sizes = zip(self.target.values, counts, strict=False)
            if rare := [f"'{name}'" for name, size in sizes if 0 < size < self.design.folds]:
                yield f"Some folds lack the class {listed(rare)}: it has fewer rows than folds."


def run_study(
    sources: Sources, design: Design, learners: Candidates, execution: Execution
) -> Study:
    """Run the built-in methods and the learners."""
    sets = descriptor_sets(sources, design)
    y, categorical = target_values(sets.data), sets.data.domain.has_discrete_class
    methods: list[str | Candidate] = [*design.methods, *learners]
    check_limit("models to compare", len(sets.tables) * len(methods))
    check_limit("fits", len(sets.tables) * len(methods) * design.splits * design.folds)
    folds = design.list_folds(y, categorical, sets.groups)
    labels = unique_names(
        METHODS[each].label if isinstance(each, str) else each.name for each in methods
    )
    models = iter(_model_names(list(sets.tables), labels))
    entries, candidates = [], {}
    for descriptors, table in sets.tables.items():
        execution.checkpoint()
        arrays = to_dataset(table)
        for method, label in zip(methods, labels, strict=True):
            name = next(models)
            keys = {"model": name, "descriptors": descriptors, "method": label}
            if isinstance(method, str):
                entries.append(Entry(keys, METHODS[method], arrays, y, folds))
                estimator = BuiltinClassifier if categorical else BuiltinRegressor
                learner: Learner = EstimatorLearner(estimator(method, design.seed), name)
            else:
                learner = method.learner
                entries.append(Entry(keys, LearnerMethod.on(learner, table), table, y, folds))
            candidates[name] = Candidate(name, learner if sets.whole else _on(learner, table, name))
    evaluation = evaluate(entries, execution)
    return Study(design, sets, labels[len(design.methods) :], evaluation, candidates)


def _model_names(sets: Sequence[str], methods: Sequence[str]) -> list[str]:
    return unique_names(map("/".join, product(sets, methods)) if len(sets) > 1 else methods)


def _on(learner: Learner, table: Table, name: str) -> OnDescriptors:
    restricted = OnDescriptors(learner, table.domain.attributes)
    restricted.name = name
    return restricted
