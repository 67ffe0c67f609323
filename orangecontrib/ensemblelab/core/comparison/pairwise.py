"""Every pair of models, tested so that the error rate holds for all pairs together."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..limits import check_limit
from ..scores import column_key, score_matrix
from .studentized_range import critical_value, survival

ALPHA = 0.05
#: The upper ends of the MCS plot's bands of p; the last band takes the rest.
BANDS = (0.01, 0.05, 0.10, 0.90)


@dataclass(frozen=True, eq=False)
class Pairwise:
    """The models' `means`, and models × models: row minus column, its interval's half-width, and p.

    p and the margin are NaN for a pair that cannot be tested.
    """

    means: pd.Series
    difference: pd.DataFrame
    margin: pd.DataFrame
    p: pd.DataFrame

    @classmethod
    def tukey(
        cls, means: pd.Series, difference: np.ndarray, error: np.ndarray, df: ArrayLike
    ) -> Pairwise:
        """Refer differences with these standard errors to the studentized range of all the means.

        Without any error there is no test, except that equal models do not differ.
        """
        k = max(2, int(means.notna().sum()))
        unit = np.where(error > 0, error, np.nan) / math.sqrt(2)
        upper = np.triu(np.ones(difference.shape, dtype=bool))
        p = survival(np.where(upper, np.abs(difference) / unit, np.nan), k, df)
        p, margin = np.where(upper, p, p.T), critical_value(ALPHA, k, df) * unit
        same = (difference == 0) & (error == 0)
        matrices = (difference, np.where(same, 0, margin), np.where(same, 1, p))
        return cls(means, *(pd.DataFrame(each, means.index, means.index) for each in matrices))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """One row per pair: `a`, `b`, `difference` (a − b), `lower`, `upper` and `p`."""
        a, b = np.triu_indices(len(self.means), 1)
        difference, margin = self.difference.to_numpy()[a, b], self.margin.to_numpy()[a, b]
        return pd.DataFrame(
            {
                "a": self.means.index[a],
                "b": self.means.index[b],
                "difference": difference,
                "lower": difference - margin,
                "upper": difference + margin,
                "p": self.p.to_numpy()[a, b],
            }
        )

    @property
    def bands(self) -> np.ndarray:
        """Each pair's band of p, from 0 for the smallest; −1 where there is no p."""
        return np.where(self.p.isna(), -1, np.digitize(self.p, BANDS))

    def in_order(self, models: Sequence[str]) -> Pairwise:
        """Return the same tests for these models, in this order."""
        matrices = (self.difference, self.margin, self.p)
        return Pairwise(self.means[list(models)], *(each.loc[models, models] for each in matrices))


def values_to_compare(scores: pd.DataFrame, measure: str, blocks: Sequence[str]) -> pd.DataFrame:
    """Return a measure of a tidy scores table as models × blocks.

    Models are in reverse order of their names, so that each pair reads as in R's `TukeyHSD`.
    """
    check_limit("models to compare", scores["model"].nunique())
    return score_matrix(scores, column_key(measure), blocks).iloc[::-1]
