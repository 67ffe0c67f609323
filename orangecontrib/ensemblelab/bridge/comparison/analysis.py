"""Turn a finished study, or a scores table, into what the widget shows and sends."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from Orange.data import Table
from Orange.evaluation import Results

from ...core.comparison import design, verdict
from ...core.comparison.accumulation import Accumulation, accumulate
from ...core.comparison.across_splits import split_means
from ...core.comparison.standings import Standings, stand
from ...core.errors import InputError
from ...core.measures import Scoring, default_m, higher_is_better, measure_label, measures_for
from ...core.prediction import Prediction, target_kind
from ...core.running import Execution
from ...core.wording import counted
from ..candidates import Candidates
from ..data import class_count
from ..frames import column_values, frame_to_table, read_scores
from .results import evaluation_results
from .training import Study

#: The column, and its value, that mark a table as made with a shuffled target.
_MARK, _SHUFFLED = "target", "shuffled"


@dataclass(frozen=True, eq=False)
class GivenScores:
    """A tidy scores table that was connected in place of data."""

    scores: pd.DataFrame
    name: str
    shuffled: bool
    hides_data: bool

    @classmethod
    def read(cls, table: Table, hides_data: bool = False) -> GivenScores:
        shuffled = _MARK in table.domain and _SHUFFLED in list(
            column_values(table, table.domain[_MARK])
        )
        return cls(read_scores(table), table.name, shuffled, hides_data)


@dataclass(frozen=True)
class Question:
    """What to compare on. An `m` of 0 stands for the default."""

    measure: str
    m: int = 0
    threshold: float = 0.5
    active: str | None = None
    directions: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Comparison:
    """The result. `frames` and `tables` hold the same: scores, performance, comparisons, anova."""

    standings: Standings
    frames: dict[str, pd.DataFrame]
    tables: dict[str, Table]
    shuffled: bool
    verdict: str
    detail: str
    methods: str
    warnings: list[str]
    notes: list[str]
    study: Study | None = None
    scoring: Scoring = field(default_factory=Scoring)
    accumulation: Accumulation | None = None

    def among(self, names: Sequence[str]) -> list[str]:
        """Return those of the names that are combinations here, best first."""
        return [name for name in self.standings.leading.means.index if name in names]

    def table(self, key: str, selected: Sequence[str] = ()) -> Table | None:
        """Return an output table: the selected combinations' rows, or all if none are selected.

        Of the pairs, those are the ones among the selected, or every pair of a single one.
        """
        frame = self.frames.get(key, pd.DataFrame())
        named = frame.filter(["model", "a", "b"]).isin(selected)
        if frame.empty or not selected or named.empty:
            return None if frame.empty else self.tables[key]
        rows = named.all(axis=1) if len(selected) > 1 else named.any(axis=1)
        return self.tables[key][np.flatnonzero(rows)]

    def candidates(self, selected: Sequence[str] = ()) -> Candidates | None:
        """Return the selected, or else those as good as the best; never one that failed."""
        if self.study is None or self.shuffled:
            return None
        names = selected or self.standings.as_good_as_best
        sound = [name for name in names if name not in self.standings.failed]
        return Candidates(self.study.candidates[name] for name in sound) or None

    def evaluation_results(self, selected: Sequence[str] = ()) -> Results | None:
        if self.study is None:
            return None
        names = selected or self.standings.leading.means.index
        titles = {name: _marked(name, self.shuffled) for name in names}
        return evaluation_results(self.study.evaluation, self.study.sets.data, self.scoring, titles)


def analyse(source: Study | GivenScores, question: Question, execution: Execution) -> Comparison:
    """Score and test. Nothing is trained here."""
    if isinstance(source, GivenScores):
        return _of_scores(source, question)
    return _of_study(source, question, execution)


def _of_scores(given: GivenScores, question: Question) -> Comparison:
    scores, measure = given.scores, question.measure
    standings = stand(scores, measure, higher_is_better(measure, question.directions))
    frames = {"performance": scores}
    notes = []
    if "fold" in scores:
        frames = {"scores": scores, "performance": split_means(scores)}
        notes = ["A split's value is the mean of its folds, as a table has no predictions to pool."]
    result = _comparison(standings, frames, given.shuffled)
    count = counted(len(standings.values), "combination")
    source = f"{count} from the table '{given.name}' were compared on {measure_label(measure)}."
    return replace(
        result,
        methods=f"{source} {result.methods}",
        warnings=result.warnings
        + ["Data is ignored while Scores is connected."] * given.hides_data,
        notes=result.notes + notes,
    )


def _of_study(study: Study, question: Question, execution: Execution) -> Comparison:
    evaluation, n_rows = study.evaluation, len(study.sets.data)
    if not any(isinstance(each, Prediction) for row in evaluation.outcomes for each in row):
        raise InputError(f"Nothing could be trained. {evaluation.failures[0]}")
    kind = target_kind(class_count(study.target))
    active = question.active if kind == "binary" else None
    index = study.target.values.index(active) if active else 1
    scoring = Scoring(question.m or None, question.threshold, index)
    measures = sorted(measures_for(kind), key=lambda key: key != question.measure)
    settings = {"m": scoring.m if kind != "multiclass" else None}
    settings["threshold"] = scoring.threshold if active else None
    recorded = {name: value for name, value in settings.items() if value is not None}
    scores = evaluation.scores(measures, scoring).assign(**recorded)
    execution.checkpoint()
    pooled = evaluation.scores(measures, scoring, per="split").assign(**recorded)
    higher = higher_is_better(question.measure)
    standings = stand(scores, question.measure, higher, pooled, study.failed)
    result = _comparison(
        standings, {"scores": scores, "performance": pooled}, study.design.shuffled
    )

    sizes = {name: len(table.domain.attributes) for name, table in study.sets.tables.items()}
    protocol = design.study_sentences(
        study.design, sizes, study.learner_names, study.target.name, n_rows, kind != "numeric"
    )
    scored = design.scoring_sentence(question.measure, scoring, n_rows, active)
    m = scoring.m or default_m(n_rows)
    curves = None if kind == "multiclass" else accumulate(evaluation, index if active else None, m)
    return replace(
        result,
        detail=f"{result.detail} Measure: {scored}".strip(),
        methods=f"{protocol} The measure was {scored} {result.methods}",
        warnings=[*study.sets.warnings, *evaluation.failures, *result.warnings],
        notes=[*study.notes(), *result.notes],
        study=study,
        scoring=scoring,
        accumulation=curves,
    )


def _comparison(
    standings: Standings, frames: dict[str, pd.DataFrame], shuffled: bool
) -> Comparison:
    """Return the part of the result that the scores alone decide."""
    place = {name: place for place, name in enumerate(standings.leading.means.index)}
    frames = {
        key: frame.sort_values("model", key=lambda names: names.map(place), kind="stable")
        for key, frame in frames.items()
    }
    frames["comparisons"] = standings.pairs
    frames["anova"] = standings.splits.table.rename_axis("source").reset_index()
    if shuffled:
        frames = {key: frame.assign(**{_MARK: _SHUFFLED}) for key, frame in frames.items()}
    titles = {key: _marked("ANOVA" if key == "anova" else key.title(), shuffled) for key in frames}
    chance = "The target is shuffled: every result shows chance alone, and no Candidates are sent."
    return Comparison(
        standings,
        frames,
        {key: frame_to_table(frame, titles[key]) for key, frame in frames.items()},
        shuffled,
        verdict="Shuffled target, so this is chance alone: " * shuffled
        + verdict.headline(standings),
        detail=verdict.detail(standings),
        methods=design.statistics_sentences(standings),
        warnings=[chance] * shuffled + list(verdict.warnings(standings)),
        notes=list(verdict.notes(standings)),
    )


def _marked(name: str, shuffled: bool) -> str:
    return f"{name} ({_SHUFFLED})" if shuffled else name
