"""Keep the predictions of the last run, so that a changed study computes only what is new."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace

import joblib

from ..partitions import Fold
from ..prediction import Prediction
from ..running import Entry, Evaluation, Execution, evaluate


class Memory:
    """Predictions by method, data and fold. A failure is never kept."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Hashable, str], Prediction] = {}

    def evaluate(
        self, entries: Sequence[Entry], names: Sequence[Hashable], execution: Execution
    ) -> Evaluation:
        """Run the entries. Each one's name must change whenever its method or its data does."""
        folds = {fold: _digest(fold) for fold in {fold for each in entries for fold in each.folds}}
        keys = [
            {fold: (name, folds[fold]) for fold in entry.folds}
            for entry, name in zip(entries, names, strict=True)
        ]
        old = self._kept
        self._kept = kept = {key: old[key] for own in keys for key in own.values() if key in old}
        outcomes = [{fold: kept.get(key) for fold, key in own.items()} for own in keys]
        rest = [
            replace(entry, folds=[fold for fold, outcome in own.items() if outcome is None])
            for entry, own in zip(entries, outcomes, strict=True)
        ]

        def keep(part: Evaluation) -> None:
            for index, entry in enumerate(part.entries):
                for fold, outcome in zip(entry.folds, part.outcomes[index], strict=True):
                    outcomes[index][fold] = outcome  # type: ignore[assignment]
                    if isinstance(outcome, Prediction):
                        kept[keys[index][fold]] = outcome

        keep(evaluate(rest, execution, on_partial=keep))
        return Evaluation(entries, [list(own.values()) for own in outcomes])


def _digest(fold: Fold) -> str:
    return joblib.hash((fold.test, len(fold.train), fold.seed))
