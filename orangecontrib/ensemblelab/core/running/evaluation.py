"""What is to be cross-validated, and the out-of-fold predictions that came of it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np
import pandas as pd

from ..measures import Scoring, score_prediction
from ..partitions import Fold
from ..prediction import Prediction
from ..wording import counted
from .backends import Failure


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows × descriptors, and a target that holds numbers or the indices of `n_classes` classes."""

    X: np.ndarray
    y: np.ndarray
    groups: np.ndarray | None = None
    n_classes: int = 0

    @classmethod
    def of_shape(cls, n_rows: int, n_columns: int) -> Dataset:
        """Return data that takes no memory, for estimates of time."""
        return cls(np.broadcast_to(0.0, (n_rows, n_columns)), np.broadcast_to(0.0, n_rows))


class Method(Protocol):
    """Something that the runner can train and test."""

    def seconds(self, data: Any) -> float:
        """Estimate the time of one fold; infinite for code that is not ours."""

    def predict_folds(self, data: Any, folds: Sequence[Fold]) -> Sequence[np.ndarray | Prediction]:
        """Train on each fold's training rows, and predict its test rows."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One method on one data set. `keys` are its key columns in the scores table.

    `data` is whatever the method reads, and `actual` holds the target of all its rows.
    """

    keys: Mapping[str, str]
    method: Method
    data: Any
    actual: np.ndarray
    folds: Sequence[Fold]

    @property
    def title(self) -> str:
        dataset = self.keys.get("dataset")
        return self.keys["model"] + (f" on {dataset}" if dataset else "")


@dataclass(frozen=True, eq=False)
class Evaluation:
    """For each entry and fold: the prediction, the Failure, or None while it is unfinished."""

    entries: Sequence[Entry]
    outcomes: Sequence[Sequence[Prediction | Failure | None]]

    @property
    def failures(self) -> list[str]:
        """One sentence for each entry with failed folds."""
        sentences = []
        for entry, outcomes in zip(self.entries, self.outcomes, strict=True):
            failed = [outcome for outcome in outcomes if isinstance(outcome, Failure)]
            if failed:
                share = f"{len(failed)} of {counted(len(outcomes), 'fold')}"
                sentences.append(f"{entry.title} failed on {share}. {failed[0].message}")
        return sentences

    def pooled(self, index: int, split: int) -> tuple[np.ndarray, Prediction] | None:
        """Return the rows that a split tested and an entry's predictions, if it has them all."""
        cells = zip(self.entries[index].folds, self.outcomes[index], strict=True)
        mine = [(fold.test, outcome) for fold, outcome in cells if fold.split == split]
        parts = [outcome for _, outcome in mine if isinstance(outcome, Prediction)]
        if not parts or len(parts) < len(mine):
            return None
        return np.concatenate([rows for rows, _ in mine]), Prediction.join(parts)

    def scores(
        self,
        measures: Sequence[str],
        scoring: Scoring | None = None,
        per: Literal["fold", "split"] = "fold",
    ) -> pd.DataFrame:
        """Return the scores table, with a row per fold or per split with its folds pooled.

        A failed cell has missing scores. An unfinished fold has no row.
        """
        blocks = self._folds() if per == "fold" else self._splits()
        rows = []
        for entry, block, test, prediction, n_total in blocks:
            if isinstance(prediction, Prediction):
                values = score_prediction(
                    measures, entry.actual[test], prediction, scoring, n_total
                )
            else:
                values = dict.fromkeys(measures, math.nan)
            rows.append({**entry.keys, **block, **values})
        keys = dict.fromkeys(key for entry in self.entries for key in entry.keys)
        block_columns = ["split", "fold", "n_train", "n_test"] if per == "fold" else ["split"]
        return pd.DataFrame(rows, columns=[*keys, *block_columns, *measures])

    def _folds(self) -> Iterator[tuple[Entry, dict[str, int], Any, Any, int | None]]:
        for entry, outcomes in zip(self.entries, self.outcomes, strict=True):
            for fold, outcome in zip(entry.folds, outcomes, strict=True):
                if outcome is not None:
                    sizes = {"n_train": len(fold.train), "n_test": len(fold.test)}
                    block = {"split": fold.split, "fold": fold.fold, **sizes}
                    yield entry, block, fold.test, outcome, sum(sizes.values())

    def _splits(self) -> Iterator[tuple[Entry, dict[str, int], Any, Any, int | None]]:
        for index, entry in enumerate(self.entries):
            for split in dict.fromkeys(fold.split for fold in entry.folds):
                test, prediction = self.pooled(index, split) or (None, None)
                yield entry, {"split": split}, test, prediction, None
