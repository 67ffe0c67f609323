"""The quick stage of the Ensemble widget: combine the ticked members, and report on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from Orange.data import Table, Variable

from ...core.errors import InputError
from ...core.voting.details import ensemble_columns, member_columns
from ...core.voting.methods import METHODS, TIES, can_tie
from ...core.voting.panel import Panel, Rule
from ...core.voting.review import Review, pairwise_agreement, prediction_summary, review, verdict
from ...core.wording import counted, listed
from ..columns import select_descriptors
from ..models import observed
from ..rows import row_keys
from .members import CALIBRATION_FOLDS, make_panel
from .model import EnsembleLearner, EnsembleModel
from .output import range_column, row_overview, with_columns
from .training import Seat, Trained


@dataclass(frozen=True)
class Choices:
    """What the user set that needs no training."""

    ticked: Collection[str]
    rule: Rule
    name: str = "Ensemble"
    measure: str | None = None
    standard_error: bool = True
    filter_members: bool = True


@dataclass(frozen=True, eq=False)
class EnsembleResult:
    """All that the widget shows and sends. What its inputs do not allow is None."""

    choices: Choices
    verdict: str
    detail: str
    methods: str
    warnings: Sequence[str]
    notes: Sequence[str] = field(default_factory=list)
    learner: EnsembleLearner | None = None
    model: EnsembleModel | None = None
    predictions: Table | None = None
    panel: Panel | None = None
    overview: pd.DataFrame | None = None
    agreement: pd.DataFrame | None = None
    review: Review | None = None


def assemble(trained: Trained, choices: Choices) -> EnsembleResult:
    """Build the ensemble of the ticked members that work."""
    ticked = [seat for seat in trained.seats if seat.candidate.name in choices.ticked]
    seats = [seat for seat in ticked if seat.problem is None]
    left_out = _by_reason("Left out: {}. {}", ((each, each.problem) for each in ticked))
    if len(seats) < 2:
        usable = f"only {seats[0].candidate.name} is" if seats else "none is"
        cure = "Tick or connect more."
        raise InputError(
            " ".join([f"Two members are needed, and {usable} usable.", *left_out, cure])
        )
    uncalibrated = _by_reason("{} cannot be calibrated. {}", ((s, s.not_calibrated) for s in seats))
    if choices.rule.needs_calibration and uncalibrated:
        raise InputError(" ".join(["Adjusted propensity needs calibration.", *uncalibrated]))

    learner, notes = _learner(seats, choices)
    result = EnsembleResult(
        choices,
        f"The Learner of {len(seats)} members is ready for Test and Score.",
        "Connect Data to train it here, and Test Data to see whether combining helps.",
        _methods(trained, seats, choices.rule),
        [*left_out, *trained.warnings],
        [*notes, *trained.notes],
        learner,
    )
    if trained.target is None:
        return result
    result = replace(
        result,
        verdict=f"The Model combines {len(seats)} members that predict {trained.target.name}.",
        detail=(
            f"To see whether combining helps, connect Test Data with known {trained.target.name}."
        ),
        model=_model(seats, trained.target, choices),
    )
    rows = trained.sources.rows
    return result if rows is None else _with_rows(result, seats, rows, trained.sources.test)


def _by_reason(template: str, reasons: Iterable[tuple[Seat, str | None]]) -> list[str]:
    names = defaultdict(list)
    for seat, reason in reasons:
        if reason:
            names[reason].append(seat.candidate.name)
    return [template.format(listed(group, 8), reason) for reason, group in names.items()]


def _learner(seats: Sequence[Seat], choices: Choices) -> tuple[EnsembleLearner | None, list[str]]:
    learners = {seat.candidate.name: seat.candidate.learner for seat in seats}
    if lacking := [name for name, learner in learners.items() if learner is None]:
        return None, [
            f"No Learner is sent: {listed(lacking)} came without a learner, and a trained model "
            "may have seen the rows that it would be tested on. Connect learners to get one."
        ]
    learner = EnsembleLearner(learners, choices.rule)
    learner.name = choices.name
    return learner, []


def _model(seats: Sequence[Seat], target: Variable, choices: Choices) -> EnsembleModel:
    known = None
    if all(seat.known is not None for seat in seats):
        every = (rows for seat in seats for rows in seat.known or ())
        known = tuple({rows.keys.tobytes(): rows for rows in every}.values())
    model = EnsembleModel(
        [seat.member for seat in seats if seat.member], target, choices.rule, known
    )
    model.name = choices.name
    return model


def _with_rows(
    result: EnsembleResult, seats: Sequence[Seat], rows: Table, test: Table | None
) -> EnsembleResult:
    """Add the predictions for the rows and, if their target is known, the scores."""
    assert result.model is not None
    model, choices, target = result.model, result.choices, result.model.domain.class_var
    keys = row_keys(select_descriptors(rows, model.domain.attributes))
    panel = make_panel(
        model.members, [each.prediction for each in seats if each.prediction], target, keys
    )
    own = ensemble_columns(panel, choices.rule, choices.name, choices.standard_error)
    own += range_column(model.members, rows, choices.name)
    columns = own if choices.filter_members else own + member_columns(panel, choices.rule)
    title = "Data" if test is None else "Test Data"
    actual, strange = observed(rows, target, title)
    scores = review(panel, choices.rule, choices.name, actual, [seat.seen for seat in seats])
    result = replace(
        result,
        predictions=with_columns(rows, columns, target),
        panel=panel,
        overview=row_overview(rows, own, target, choices.name),
        agreement=pairwise_agreement(panel),
        review=scores,
        warnings=[*result.warnings, *strange, *_gaps(panel)],
    )
    if scores is None or choices.measure is None:
        return replace(
            result,
            verdict=prediction_summary(panel, choices.rule, target.name),
            detail=(
                f"Rows lists them. {title} has no values of {target.name}, so nothing is scored."
            ),
        )
    notes, warnings = list(result.notes), list(result.warnings)
    if unknown := int(np.isnan(actual).sum()):
        notes.append(f"{counted(unknown, 'row')} without a target: predicted, but not scored.")
    if scores.n_left_out:
        (notes if test is None else warnings).append(
            f"{counted(scores.n_left_out, 'row')} of {title} served to train or calibrate a member:"
            " predicted, but left out of the scores."
        )
    headline, detail = verdict(scores, choices.measure)
    methods = (
        f"{result.methods} Scores are for {counted(scores.n_rows, 'row')} of '{rows.name}'"
        f" ({scores.status})."
    )
    return replace(
        result, verdict=headline, detail=detail, notes=notes, warnings=warnings, methods=methods
    )


def _gaps(panel: Panel) -> list[str]:
    gaps = zip(panel.names, np.isnan(panel.values).sum(axis=1), strict=True)
    found = [f"{name} ({counted(count, 'row')})" for name, count in gaps if count]
    return [f"No prediction from {listed(found)}: the others decide those rows."] if found else []


def _methods(trained: Trained, seats: Sequence[Seat], rule: Rule) -> str:
    target, data = trained.target, trained.sources.data
    names = listed((seat.candidate.name for seat in seats), len(seats))
    text = f"The predictions of {len(seats)} members ({names}) "
    text += "" if target is None else f"for {target.name} "
    text += f"were combined by the method '{METHODS[rule.method].label}'"
    text += (
        f", with ties decided by {TIES[rule.ties].label.lower()}." if can_tie(rule.method) else "."
    )
    if data is not None and any(seat.candidate.model is None for seat in seats):
        unknown = np.isnan(observed(data, target, "Data")[0]).sum()
        text += f" Learners were trained on {counted(len(data) - unknown, 'row')} of '{data.name}'."
    if rule.needs_calibration:
        text += (
            " Propensities were calibrated with a sigmoid (Platt, 1999), on"
            f" {CALIBRATION_FOLDS}-fold out-of-fold predictions for learners and on separate rows"
            " for trained models."
        )
    return f"{text} The seed was {rule.seed}."
