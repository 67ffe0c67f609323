"""A study as the widget shows and sends it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import pandas as pd
from Orange.data import Table

from ...core.errors import InputError
from ...core.study import Analysis, Options, analyse
from ...core.study.summary import analysis_paragraph, protocol_paragraph
from ...core.study.tables import rank_table
from ...core.wording import counted, listed
from ..candidates import Candidates
from ..frames import frame_to_table
from .run import Study
from .sources import group_options

_MOST_SENTENCES = 5


@dataclass(frozen=True, eq=False)
class Outcome:
    """A study with its analysis, or the `obstacle` to one. `groups` are columns to offer."""

    study: Study
    listing: pd.DataFrame
    groups: Sequence[str]
    analysis: Analysis | None = None
    obstacle: str = ""
    scores: Table | None = None
    ranks: Table | None = None

    @classmethod
    def of(cls, study: Study, options: Options) -> Outcome:
        """Analyse a study. The tables to send are made only once it has finished."""
        outcome = cls(study, study.listing(), group_options(each.table for each in study.sources))
        if study.scores.empty:
            return replace(outcome, obstacle="No data set can be used.")
        name = "Scores (shuffled target)" if _is_shuffled(study) else "Scores"
        scores = None if study.pending else frame_to_table(study.scores, name)
        try:
            analysis = analyse(study.scores, options)
        except InputError as error:
            if study.plan is None:
                raise
            return replace(outcome, obstacle=str(error), scores=scores)
        ranks = None if study.pending else frame_to_table(rank_table(analysis.shown), "Ranks")
        return replace(outcome, analysis=analysis, scores=scores, ranks=ranks)

    def headline(self, variant: str | None = None) -> tuple[str, str]:
        """Return the verdict and its detail, by default for the descriptors that are shown."""
        if self.study.pending:
            done = len(self.study.scores.drop_duplicates(self._entry_keys))
            progress = f"Working… {done:,} of {done + self.study.pending:,} results are in."
            return progress, "What is shown is provisional." if self.analysis else ""
        if self.analysis is None:
            return self.obstacle, ""
        verdict, detail = self.analysis.headline(variant or self.analysis.shown.variant)
        return "Shuffled target. " * _is_shuffled(self.study) + verdict, detail

    @property
    def verdict(self) -> str:
        return self.headline()[0]

    @property
    def detail(self) -> str:
        return self.headline()[1]

    @property
    def warnings(self) -> list[str]:
        study = self.study
        unusable = [
            f"{member.source.file or member.source.name} is not used. {member.remarks[0]}"
            for member in study.members
            if not member.problem and not member.source.stray
        ]
        found = [*_first_few(unusable), *_first_few(study.failures), *self._ungrouped()]
        found += study.plan.refused if study.plan else ()
        if _is_shuffled(study):
            found.append("The target is shuffled, so any win is luck. No learner is sent.")
        if study.plan and not study.members:
            found.append("The folder holds no files. Choose the one that has the data sets.")
        return found + (self.analysis.warnings if self.analysis and not study.pending else [])

    @property
    def notes(self) -> list[str]:
        if self.study.plan is None:
            return ["These are the connected scores. Nothing is trained, so no learner is sent."]
        remarked = [member.source.name for member in self.study.used if member.remarks]
        return [f"The Data Sets tab has remarks on {listed(remarked)}."] if remarked else []

    @property
    def methods(self) -> str:
        if self.analysis is None:
            return "Nothing was compared."
        plan, findings = self.study.plan, self.analysis.shown
        if plan is None:
            models, datasets = findings.cells.means.shape
            origin = (
                f"The scores of {counted(models, 'algorithm')} on {counted(datasets, 'data set')} "
                "were read from a table."
            )
        else:
            used = self.listing.dropna(subset="selected").itertuples()
            sets = [f"{row.dataset} ({row.rows} × {row.descriptors})" for row in used]
            origin = protocol_paragraph(plan.design, sets, list(plan.algorithms), plan.group)
        return f"{origin} {analysis_paragraph(findings)}"

    def wins(self, selection: Collection[str]) -> Table | None:
        """Return a row for each pair in the wins table."""
        if self.analysis is None:
            return None
        findings = self.analysis.shown
        return frame_to_table(findings.wins.as_rows(findings.rivals(selection)), "Wins")

    def candidates(self, selection: Collection[str]) -> Candidates | None:
        """Return the selected algorithms, or else the best, if the study can vouch for any."""
        plan = self.study.plan
        if self.analysis is None or plan is None or plan.design.shuffled:
            return None
        findings = self.analysis.shown
        variant = findings.variant
        return Candidates(plan.candidate(name, variant) for name in findings.chosen(selection))

    def tables(self, selection: Collection[str]) -> dict[str, pd.DataFrame]:
        """Return every table by its title."""
        own = {} if self.listing.empty else {"Data sets": self.listing}
        return own | (self.analysis.tables(selection) if self.analysis else {})

    @property
    def _entry_keys(self) -> list[str]:
        return [key for key in ("dataset", "model", "descriptors") if key in self.study.scores]

    def _ungrouped(self) -> list[str]:
        plan = self.study.plan
        problems = [member.problem for member in self.study.members if member.problem]
        names = [problem.name for problem in problems if problem.data.groups is None]
        if plan is None or not plan.group or not names:
            return []
        return [f"There is no column '{plan.group}' in {listed(names)}, so rows are split singly."]


def _is_shuffled(study: Study) -> bool:
    return study.plan is not None and study.plan.design.shuffled


def _first_few(sentences: Sequence[str]) -> list[str]:
    rest = len(sentences) - _MOST_SENTENCES
    return [*sentences[:_MOST_SENTENCES], *([f"There are {rest:,} more."] if rest > 0 else [])]
