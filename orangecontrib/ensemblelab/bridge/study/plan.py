"""What a study is to run: the competitors, and the data sets made ready for them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from Orange.base import Learner
from Orange.data import Table

from ...core.errors import InputError
from ...core.regressors import BASES, Algorithm
from ...core.running import Entry
from ...core.study.cells import BASELINE
from ...core.study.design import ORIGINAL, Design, Problem
from ...core.study.grid import FORMS, SINGLE, grid_name
from ...core.wording import counted, listed, unique_names
from ..candidates import Candidate
from ..data import check_training_data, group_columns, has_target, split_off_groups, to_dataset
from ..learners import LearnerMethod
from ..roles import doubtful_columns, without_ids
from .learners import LearnerBase, as_learner
from .sources import Source


@dataclass(frozen=True, eq=False)
class Plan:
    """The named algorithms and the design. `refused` says which learners cannot take part."""

    algorithms: dict[str, Algorithm]
    design: Design
    group: str = ""
    refused: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        ticked: Collection[tuple[str, str]],
        learners: Mapping[str, Learner],
        design: Design,
        group: str = "",
    ) -> Plan:
        """Make an algorithm of each ticked form and base. ZeroR always takes part."""
        bases: dict[str, str | LearnerBase] = {name: name for name in BASES}
        refused = []
        for name, learner in learners.items():
            try:
                bases[name] = LearnerBase.of(learner, name)
            except InputError as error:
                refused.append(str(error))
        places = [(SINGLE, BASELINE)]
        places += [(form, base) for form in FORMS for base in bases if (form, base) in ticked]
        names = unique_names(grid_name(*place) for place in places)
        algorithms = [
            Algorithm(
                None if form == SINGLE else form, bases.get(base, base), design.members, design.tune
            )
            for form, base in places
        ]
        return cls(dict(zip(names, algorithms, strict=True)), design, group, refused)

    def candidate(self, name: str, variant: str) -> Candidate:
        """Return an algorithm as it competed. Any reduction is made on the rows it is given."""
        algorithm, reduce = self.algorithms[name], variant not in ("", ORIGINAL)
        if reduce:
            name, algorithm = f"{name} (reduced)", replace(algorithm, reduce=True)
        learner = _plain_learner(algorithm) or as_learner(algorithm, name, self.design.seed)
        return Candidate(name, learner)


@dataclass(frozen=True, eq=False)
class Member:
    """A source as it takes part. Without a `problem` to study, `remarks` says why it cannot."""

    source: Source
    remarks: Sequence[str]
    table: Table | None = None
    problem: Problem | None = None
    n_selected: int | None = None

    @classmethod
    def of(cls, source: Source, plan: Plan) -> Member:
        if source.table is None:
            return cls(source, [source.problem])
        table, remarks = without_ids(source.table)
        try:
            _check(table, source.name, bool(source.file))
            has_group = plan.group in group_columns(table.domain)
            table, groups = split_off_groups(table, plan.group if has_group else None)
            problem = Problem.of(source.name, to_dataset(table, groups), plan.design)
        except InputError as error:
            return cls(source, [str(error)])
        remarks += _remarks(table, from_file=bool(source.file))
        return cls(source, remarks, table, problem, len(problem.selected()))

    def entries(self, plan: Plan) -> list[Entry]:
        """Return the runner's work. A learner that competes as it is gets Orange's own table."""
        if self.problem is None or self.table is None:
            return []
        table = Table.from_numpy(
            self.table.domain, self.table.X, self.problem.data.y, self.table.metas
        )
        entries = self.problem.entries(plan.algorithms, plan.design)
        for place, entry in enumerate(entries):
            learner = _plain_learner(plan.algorithms[entry.keys["model"]])
            if learner and entry.keys.get("descriptors", ORIGINAL) == ORIGINAL:
                entries[place] = replace(entry, method=LearnerMethod(learner), data=table)
        return entries


def _plain_learner(algorithm: Algorithm) -> Learner | None:
    """Return the connected learner that an algorithm is, if nothing is added to it."""
    plain = isinstance(algorithm.base, LearnerBase) and not (algorithm.ensemble or algorithm.reduce)
    return algorithm.base.learner if plain else None


def _check(table: Table, name: str, from_file: bool) -> None:
    targets = table.domain.class_vars
    if from_file and (len(targets) > 1 or table.domain.has_discrete_class):
        raise InputError(
            f"The target must be one numeric column, not {listed(targets)}. "
            "Choose it on the Data Sets tab."
        )
    target = check_training_data(table, f"'{name}'", numeric=True)
    if np.ptp(table.Y[has_target(table)]) == 0:
        raise InputError(f"'{target.name}' is the same in every row. Choose another target.")


def _remarks(table: Table, from_file: bool) -> list[str]:
    remarks = [] if from_file else doubtful_columns(table)
    if unknown := int((~has_target(table)).sum()):
        remarks.append(f"Left out for want of a target: {counted(unknown, 'row')}.")
    if table.has_weights():
        remarks.append("Row weights are ignored.")
    if from_file and table.domain.metas:
        remarks.append(f"Not used as descriptors: {listed(table.domain.metas)}.")
    if from_file and (kinds := [each for each in table.domain.attributes if each.is_discrete]):
        remarks.append(f"Used as categories: {listed(kinds)}.")
    return remarks
