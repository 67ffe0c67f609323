"""The quick stage of Model Ranker: score and rank the field."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from Orange.data import Table

from ...core.errors import InputError
from ...core.measures import Scoring, measure_label
from ...core.ranking.criteria import Criteria, read_criteria
from ...core.ranking.methods import METHODS
from ...core.ranking.ranking import Ranking, side_by_side, verdict
from ...core.ranking.trials import (
    RESAMPLES,
    Trial,
    first_place_shares,
    score_trials,
    use_verification,
)
from ...core.running import Execution
from ...core.wording import counted, listed
from ..candidates import Candidates
from ..frames import frame_to_table
from .field import Field

FIRST = "Comes first"


@dataclass(frozen=True)
class Choices:
    """What the user set that needs no training. `directions` is for the user's own measures."""

    measures: Sequence[str]
    method: str = "dot-product"
    verification: str = "own"
    active: str | None = None
    n_best: int = 5
    seed: int = 0
    directions: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class RankerResult:
    """All that the widget shows and sends."""

    field: Field
    trials: Mapping[str, Trial]
    ranking: Ranking
    best: Sequence[str]
    frame: pd.DataFrame
    verdict: str
    detail: str
    methods: str
    warnings: Sequence[str]
    notes: Sequence[str]
    firmness: pd.Series | None = None
    table: Table | None = None

    def in_order(self, names: Sequence[str]) -> list[str]:
        """Return those of the names that are ranked, best first."""
        models = self.frame["model"]
        return list(models[models.isin(names)])

    def candidates(self, names: Sequence[str]) -> Candidates:
        """Return those of the named models that exist as a learner or a model."""
        return Candidates(
            self.field.candidates[name] for name in names if name in self.field.candidates
        )


def analyse(entrants: Field, choices: Choices, execution: Execution) -> RankerResult:
    """Rank under both methods. The ranking is shown before the resampling that tests its winner."""
    trials = use_verification(entrants.trials, choices.verification)
    classes = list(getattr(entrants.target, "values", ()))
    active = classes.index(choices.active) if choices.active in classes else 1
    scoring = Scoring(threshold=None, active=active)
    scores = _scores(entrants, trials, choices, scoring)
    criteria = read_criteria(scores, choices.measures, choices.directions)
    ranking = Ranking(criteria, choices.method)
    other = Ranking(criteria, next(key for key in METHODS if key != choices.method))
    tested = "test" in criteria.sets
    result = RankerResult(
        entrants,
        trials,
        ranking,
        ranking.best(choices.n_best),
        side_by_side(ranking, other),
        verdict(ranking, other),
        (
            "The winner's test score is optimistic, since it was chosen on it."
            if tested
            else "There is no test set, so this favours models that fit their own training rows."
        ),
        _methods(entrants, criteria, choices),
        entrants.warnings,
        [*entrants.notes, *criteria.notes, *_undefined(criteria)],
    )
    if "test" in trials:
        execution.show(result)
        shares = first_place_shares(ranking, trials["test"], scoring, choices.seed, execution)
        result = result if shares is None else _with_firmness(result, shares)
    return replace(result, table=frame_to_table(result.frame, "Ranking"))


def _scores(
    entrants: Field, trials: Mapping[str, Trial], choices: Choices, scoring: Scoring
) -> pd.DataFrame:
    scores = entrants.scores
    if scores is None and trials:
        return score_trials(trials, entrants.complexity, choices.measures, scoring)
    if scores is not None and "set" in scores and choices.verification == "ignored":
        scores = scores[scores["set"] != "verify"]
    if scores is None or scores.empty:
        raise InputError(
            "There are only verification rows, and they are ignored. Use them as a set."
        )
    return scores


def _with_firmness(result: RankerResult, shares: pd.Series) -> RankerResult:
    frame, winner = result.frame.copy(), result.best[0]
    frame.insert(5, FIRST, frame["model"].map(shares))
    return replace(
        result,
        frame=frame,
        firmness=shares,
        detail=(
            f"{winner} comes first in {shares[winner]:.0%} of {RESAMPLES} resamples of the test "
            f"rows. {result.detail}"
        ),
        methods=(
            f"{result.methods} The ranking was repeated on {RESAMPLES} bootstrap samples of the "
            "test rows (Efron, 1979)."
        ),
    )


def _undefined(criteria: Criteria) -> list[str]:
    gaps = np.isnan(criteria.values).any(axis=0)
    return [
        f"{measure_label(key)} is undefined, and counts as worst, for "
        f"{listed(np.array(criteria.models)[column])}."
        for key, column in zip(criteria.measures, gaps.T, strict=True)
        if column.any()
    ]


def _methods(entrants: Field, criteria: Criteria, choices: Choices) -> str:
    labels = listed(map(measure_label, criteria.measures), len(criteria.measures))
    text = (
        f"{entrants.origin} The {counted(len(criteria.models), 'model')} were ranked by the "
        f"{METHODS[choices.method]} method (after ADMET Modeler) on {labels}, "
        f"over the {listed(criteria.sets)} {'sets' if len(criteria.sets) > 1 else 'set'}."
    )
    if "verify" in entrants.trials and choices.verification == "pooled":
        text += " Verification rows were pooled with the training rows."
    return text + (f" The active class was {choices.active}." if choices.active else "")
