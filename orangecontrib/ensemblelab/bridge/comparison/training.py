"""Cross-validate every combination of a descriptor set and a method."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import joblib
import numpy as np
from Orange.base import Learner
from Orange.data import Table, Variable

from ...core.comparison.design import Design
from ...core.comparison.memory import Memory
from ...core.comparison.methods import METHODS, Builtin
from ...core.comparison.methods.estimators import BuiltinClassifier, BuiltinRegressor
from ...core.limits import check_limit
from ...core.running import Entry, Evaluation, Execution, Method
from ...core.running.backends import NotPortableError, pack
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
    sources: Sources, design: Design, learners: Candidates, memory: Memory, execution: Execution
) -> Study:
    """Run the built-in methods and the learners. `memory` spares the fits that were made before."""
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
    tokens: list[Hashable] = []
    for descriptors, table in sets.tables.items():
        execution.checkpoint()
        arrays = to_dataset(table)
        columns = [(each.name, getattr(each, "values", ())) for each in table.domain.variables]
        content = joblib.hash((arrays.X, arrays.y, repr(columns)))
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
            tokens.append((_token(entries[-1].method), content))
            candidates[name] = Candidate(name, learner if sets.whole else _on(learner, table, name))
    evaluation = memory.evaluate(entries, tokens, execution)
    return Study(design, sets, labels[len(design.methods) :], evaluation, candidates)


def _token(method: Method) -> Hashable:
    """Return what a method is known by in the next run. An unpicklable one is always new."""
    try:
        return method if isinstance(method, Builtin) else pack(method)
    except NotPortableError:
        return object()


def _model_names(sets: Sequence[str], methods: Sequence[str]) -> list[str]:
    return unique_names(map("/".join, product(sets, methods)) if len(sets) > 1 else methods)


def _on(learner: Learner, table: Table, name: str) -> OnDescriptors:
    restricted = OnDescriptors(learner, table.domain.attributes)
    restricted.name = name
    return restricted
