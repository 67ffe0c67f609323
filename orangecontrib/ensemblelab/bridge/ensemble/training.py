"""The slow stage of the Ensemble widget: train, calibrate and consult every member."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from Orange.data import Domain, Table, Variable

from ...core.errors import InputError
from ...core.limits import check_limit
from ...core.prediction import Prediction
from ...core.running import Execution, Failure
from ...core.running.backends import attempt
from ...core.wording import listed
from ..candidates import Candidate
from ..columns import merged_variable
from ..data import check_training_data, check_values, class_count, refuse_scores, training_warnings
from ..learners import train_models
from ..models import model_target, predict, same_target
from ..roles import without_ids
from ..rows import KnownRows, seen_rows, training_rows
from .members import Member, calibrate_learners, calibrate_model


@dataclass(frozen=True, eq=False)
class Sources:
    """What is connected to the widget."""

    candidates: Sequence[Candidate]
    data: Table | None = None
    test: Table | None = None
    calibration: Table | None = None

    @property
    def rows(self) -> Table | None:
        """The rows to predict."""
        return self.data if self.test is None else self.test

    def targets_of(self, candidate: Candidate) -> Sequence[Variable]:
        """Return what a candidate predicts: a model's own target, or for a learner the data's."""
        if candidate.model is None:
            return () if self.data is None else self.data.domain.class_vars
        target = model_target(candidate.model)
        return () if target is None else (target,)

    def shared_targets(self) -> dict[str, Variable]:
        """Return by name the targets that at least two members share, the most shared first."""
        forms = defaultdict(list)
        for candidate in self.candidates:
            for target in self.targets_of(candidate):
                forms[target.name, target.is_discrete].append(target)
        given = [] if self.data is None else self.data.domain.class_vars
        shared: dict[str, Variable] = {}
        for group in sorted(forms.values(), key=len, reverse=True):
            if len(group) > 1:  # The data's own order of classes comes first.
                own = [each for each in given if same_target(each, group[0])]
                shared.setdefault(group[0].name, merged_variable([*own, *group]))
        return shared


@dataclass(frozen=True, eq=False)
class Seat:
    """A candidate in the ensemble: a member with its predictions, or the reason why it is none.

    `known` holds the rows that it trained or was calibrated on, and `seen` marks those among the
    predicted rows; both are None if the model does not say.
    """

    candidate: Candidate
    problem: str | None = None
    member: Member | None = None
    prediction: Prediction | None = None
    known: tuple[KnownRows, ...] | None = None
    seen: np.ndarray | None = None
    not_calibrated: str | None = None


@dataclass(frozen=True, eq=False)
class Trained:
    """Every candidate's seat. Without a target there are only learners, and nothing is trained."""

    sources: Sources
    target: Variable | None
    seats: Sequence[Seat]
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()


def train(sources: Sources, target: Variable | None, seed: int, execution: Execution) -> Trained:
    """Prepare all candidates for one of the shared targets."""
    _check(sources, target)
    if target is None:
        return Trained(sources, None, [Seat(each) for each in sources.candidates])
    problems = {each: _misfit(each, sources, target) for each in sources.candidates}
    learners = [each for each, problem in problems.items() if not problem and each.model is None]
    trained, warnings = {}, []
    notes: list[str] = []
    if learners:
        data, notes = _training_data(sources.data, target)
        warnings = training_warnings(data)
        trained = _train_learners(learners, data, seed, execution)
    seats = []
    for candidate, problem in problems.items():
        execution.checkpoint()
        if problem:
            seats.append(Seat(candidate, problem))
        else:
            seats.append(_seat(candidate, sources, target, *trained.get(candidate, (None, None))))
    return Trained(sources, target, seats, warnings, notes)


def _check(sources: Sources, target: Variable | None) -> None:
    check_limit("models to compare", len(sources.candidates))
    tables = {
        "Data": sources.data,
        "Test Data": sources.test,
        "Calibration Data": sources.calibration,
    }
    for title, table in tables.items():
        if table is not None:
            refuse_scores(table, title)
            check_values(table, title)
            if not len(table):
                raise InputError(f"{title} has no rows. Connect data that has some.")
    names = [each.name for each in sources.candidates]
    if len(names) < 2:
        raise InputError(
            f"{names[0]} is the only member. Connect another, or Ctrl-click more models in the"
            " widget that sends the Candidates."
        )
    models = [each for each in sources.candidates if each.model is not None]
    if target is None and (models or sources.data is not None):
        if len(models) < len(names) and sources.data is not None:
            check_training_data(sources.data)
        claims = (
            f"{each.name} predicts {listed(sources.targets_of(each)) or 'nothing yet'}"
            for each in sources.candidates
        )
        raise InputError(
            f"No two members share a target: {listed(claims, 8)}. "
            "Connect models for one target, and Data for learners to train on."
        )


def _misfit(candidate: Candidate, sources: Sources, target: Variable) -> str | None:
    targets = sources.targets_of(candidate)
    if any(same_target(each, target) for each in targets):
        return None
    if candidate.model is None and not targets:
        return "It is a learner: connect Data with a target for it to train on."
    return f"It predicts another target: {listed(targets) or 'none or several'}."


def _training_data(data: Table, target: Variable) -> tuple[Table, list[str]]:
    if len(data.domain.class_vars) > 1:
        domain = data.domain
        data = data.transform(Domain(domain.attributes, domain[target.name], domain.metas))
    data, notes = without_ids(data)
    check_training_data(data)
    return data, notes


def _train_learners(
    candidates: Sequence[Candidate], data: Table, seed: int, execution: Execution
) -> dict[Candidate, tuple[Any, Any]]:
    """Return each learner's model and sigmoid, either of which may be a Failure."""
    learners = [each.learner for each in candidates]
    flag = class_count(data.domain.class_var) == 2
    models = train_models(learners, data, seed, execution.stage(0, 0.2 if flag else 1))
    sigmoids: Sequence[Any] = [None] * len(learners)
    if flag:
        sigmoids = calibrate_learners(learners, data, seed, execution.stage(0.2, 1))
    return dict(zip(candidates, zip(models, sigmoids, strict=True), strict=True))


def _seat(
    candidate: Candidate, sources: Sources, target: Variable, model: Any, sigmoid: Any
) -> Seat:
    model, rows = candidate.model or model, sources.rows
    if isinstance(model, Failure):
        return Seat(candidate, model.message)
    prediction = None if rows is None else attempt(partial(predict, model, target=target), rows)
    if isinstance(prediction, Failure):
        return Seat(candidate, prediction.message)
    if prediction is not None and not prediction.defined.any():
        return Seat(candidate, "It has no prediction for any row.")
    known = training_rows(model)
    if candidate.model is not None and class_count(target) == 2:
        sigmoid = calibrate_model(model, sources.calibration, target)
        if sources.calibration is not None and not isinstance(sigmoid, Failure):
            known = known and (*known, KnownRows.of(sources.calibration, target))
    seen = None if known is None or rows is None else seen_rows(known, rows)
    if isinstance(sigmoid, Failure):
        member = Member(candidate.name, model)
        return Seat(candidate, None, member, prediction, known, seen, sigmoid.message)
    return Seat(candidate, None, Member(candidate.name, model, sigmoid), prediction, known, seen)
