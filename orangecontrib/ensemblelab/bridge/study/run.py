"""Run a study on Orange's tables, and keep what came of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ...core.limits import check_limit
from ...core.running import Evaluation, Execution, evaluate
from .plan import Member, Plan
from .sources import Source


@dataclass(frozen=True, eq=False)
class Study:
    """Scores and how they came about. A scores table from elsewhere has no plan and no members.

    `pending` counts the algorithms and data sets that are still running.
    """

    scores: pd.DataFrame
    plan: Plan | None = None
    members: Sequence[Member] = ()
    failures: Sequence[str] = ()
    pending: int = 0

    @property
    def sources(self) -> list[Source]:
        return [member.source for member in self.members]

    @property
    def used(self) -> list[Member]:
        return [member for member in self.members if member.problem]

    def listing(self) -> pd.DataFrame:
        """Return a row for each data set or file, whether or not it could be used."""
        columns = ["dataset", "rows", "descriptors", "selected", "target", "remarks"]
        table = pd.DataFrame([_describe(member) for member in self.members], columns=columns)
        return table.astype(dict.fromkeys(columns[1:4], "Int64"))


def run_study(
    sources: Sequence[Source], plan: Plan, execution: Execution, watch: Callable[[Study], None]
) -> Study:
    """Cross-validate the plan's algorithms, the smallest data set first.

    `watch` is shown the study as it starts, and then the finished part now and then.
    """
    design = plan.design
    per_set = len(plan.algorithms) * len(design.variants) * design.splits * design.folds
    check_limit("fits", per_set * sum(source.table is not None for source in sources))
    check_limit("models to compare", len(plan.algorithms))
    members = []
    for source in sources:
        execution.checkpoint()
        members.append(Member.of(source, plan))
    study = Study(pd.DataFrame(), plan, members)
    by_size = sorted(study.used, key=lambda member: member.table.X.size if member.table else 0)
    entries = [entry for member in by_size for entry in member.entries(plan)]
    watch(replace(study, pending=len(entries)))
    evaluation = evaluate(entries, execution, lambda part: watch(_finished_part(study, part)))
    return _finished_part(study, evaluation)


def _finished_part(study: Study, evaluation: Evaluation) -> Study:
    done = [place for place, folds in enumerate(evaluation.outcomes) if None not in folds]
    part = Evaluation(
        [evaluation.entries[place] for place in done],
        [evaluation.outcomes[place] for place in done],
    )
    pending = len(evaluation.entries) - len(done)
    return replace(study, scores=part.scores(["rmse"]), failures=part.failures, pending=pending)


def _describe(member: Member) -> dict[str, object]:
    table = member.table or member.source.table
    remarks = member.remarks if member.problem else ["Not used.", *member.remarks]
    row: dict[str, object] = {"dataset": member.source.name, "remarks": " ".join(remarks)}
    if table is not None:
        row |= {"rows": len(table), "descriptors": len(table.domain.attributes)}
    return row | {"selected": member.n_selected, "target": member.source.target or None}
