"""Paired t-tests on the folds of each data set: wins, and the best algorithm of each set."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..comparison.resampled import corrected_standard_error
from ..comparison.studentized_range import survival
from ..ties import is_tie
from .cells import BASELINE, Cells


@dataclass(frozen=True, eq=False)
class Wins:
    """Models × models: on how many data sets the row beats the column, and does so significantly.

    `significant` is None for scores that are not per fold.
    """

    wins: pd.DataFrame
    significant: pd.DataFrame | None

    def as_text(self, models: Sequence[str]) -> pd.DataFrame:
        """Return the X(Y) table for some of the models."""
        names = list(models)
        text = self.wins.loc[names, names].astype(str)
        if self.significant is not None:
            text += "(" + self.significant.loc[names, names].astype(str) + ")"
        return text.mask(np.eye(len(names), dtype=bool), "")

    def as_rows(self, models: Sequence[str]) -> pd.DataFrame:
        """Return a row for each ordered pair of some of the models."""
        names = np.array(models, dtype=object)
        rows, columns = np.nonzero(~np.eye(len(names), dtype=bool))
        table = pd.DataFrame({"model": names[rows], "against": names[columns]})
        for title, counts in (("wins", self.wins), ("significant wins", self.significant)):
            if counts is not None:
                table[title] = counts.loc[names, names].to_numpy()[rows, columns]
        return table


def count_wins(cells: Cells, ranks: pd.DataFrame, alpha: float, corrected: bool = True) -> Wins:
    """Count wins among the ranked models and data sets. Each pair has a two-sided test of its own.

    The corrected test allows for the overlap of the training sets; the plain one does not.
    """
    models = ranks.index
    wins = np.zeros((len(models), len(models)), dtype=int)
    significant = wins.copy()
    for dataset, column in ranks.items():
        better = column.to_numpy()[:, None] < column.to_numpy()
        wins += better
        if cells.overlap is not None:
            folds = cells.folds[dataset].loc[models].to_numpy()
            t = _t(folds[:, None] - folds, cells.overlap[dataset] if corrected else 0)
            significant += better & (2 * special.stdtr(folds.shape[1] - 1, -t) < alpha)
    tested = None if cells.overlap is None else pd.DataFrame(significant, models, models)
    return Wins(pd.DataFrame(wins, models, models), tested)


@dataclass(frozen=True, eq=False)
class Standing:
    """The models that have a score on one data set, best first.

    `p` tests each against the best with the corrected t-test, allowing for all the pairs that could
    have been picked. It is NaN for scores that are not per fold.
    """

    scores: pd.Series
    p: pd.Series
    best: list[str]

    @classmethod
    def on(cls, cells: Cells, dataset: str) -> Standing:
        losses = cells.losses[dataset].dropna()
        tied = is_tie(losses.to_numpy(), losses.min())
        models = losses.mask(tied, -math.inf).sort_values(kind="stable").index
        p = pd.Series(math.nan, models)
        if cells.overlap is not None and len(models) > 1:
            folds = cells.folds[dataset].loc[models].to_numpy()
            t = _t(folds - folds[0], cells.overlap[dataset])
            p[:] = survival(math.sqrt(2) * t, len(models), folds.shape[1] - 1)
            p[losses.index[tied]] = 1.0
        return cls(cells.means.loc[models, dataset], p, list(losses.index[tied]))

    @property
    def baseline(self) -> float:
        """ZeroR's score."""
        return float(self.scores.get(BASELINE, math.nan))

    def contenders(self, alpha: float) -> list[str]:
        """Return the models that cannot be told apart from the best, which is the first."""
        return list(self.p.index[~(self.p < alpha)])


def _t(differences: np.ndarray, overlap: float) -> np.ndarray:
    """Return the size of t. A difference that is the same on every fold gives a huge one."""
    error = corrected_standard_error(differences, overlap)
    size = np.abs(differences.mean(axis=-1))
    return size / np.maximum(error, 1e-9 * size + 1e-300)
