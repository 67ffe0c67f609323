"""chemmodlab's test: would the order hold if these same rows were split into folds again?"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from ..scores import measure_columns, tidy_scores
from .additive import ROUNDING, AdditiveFit, fit_additive
from .pairwise import Pairwise, values_to_compare


@dataclass(frozen=True, eq=False)
class SplitComparison:
    """The analysis of variance of value ~ split + combination, and Tukey–Kramer on all pairs.

    `table` has the rows model, split, method, error and total. `cells` has a row per known value,
    with its `fitted` value and `residual`.
    """

    table: pd.DataFrame
    pairwise: Pairwise
    cells: pd.DataFrame

    @property
    def anova(self) -> pd.DataFrame:
        return self.table.loc[["split", "method", "error"], ["df", "ss", "f", "p"]]

    @property
    def pairs(self) -> pd.DataFrame:
        return self.pairwise.pairs

    @property
    def mean(self) -> float:
        return float(self.cells["value"].mean())

    @property
    def root_mse(self) -> float:
        return math.sqrt(self.table.at["error", "ms"])

    @property
    def r_squared(self) -> float:
        total = self.table.at["total", "ss"]
        return self.table.at["model", "ss"] / total if total > 0 else math.nan

    @property
    def coefficient_of_variation(self) -> float:
        """The root MSE as a percentage of the mean."""
        return 100 * self.root_mse / abs(self.mean) if self.mean else math.nan


def compare_splits(scores: pd.DataFrame, measure: str) -> SplitComparison:
    """Compare the models of a scores table, with its splits as blocks.

    This sees only the noise of fold assignment; `compare_folds` says what holds on new data. In a
    table with folds, a split's value is the mean of its folds.

    Kramer (1956), Extension of multiple range tests to group means with unequal numbers of
    replications, Biometrics 12, 307–310.
    """
    return across_splits(split_values(tidy_scores(scores), measure))


def split_values(scores: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Return models × splits."""
    return values_to_compare(
        split_means(scores) if "fold" in scores else scores, measure, ["split"]
    )


def split_means(scores: pd.DataFrame) -> pd.DataFrame:
    """Average each measure of a tidy table over the folds of each split.

    A model that lacks a value on a fold where others have one has none for that split.
    """
    scores = scores if "split" in scores else scores.assign(split=1)
    measures = measure_columns(scores)
    values_to_compare(scores, measures[0], ["split", "fold"])  # Refuses repeated rows.
    groups = scores.groupby(["model", "split"], sort=False)
    usable = scores.groupby(["split", "fold"])[measures].count().gt(0).groupby("split").sum()
    means = groups[measures].mean().where(groups[measures].count().sub(usable, level="split") == 0)
    keys = groups[[name for name in ("descriptors", "method") if name in scores]].first()
    return keys.join(means).reset_index()


def across_splits(values: pd.DataFrame) -> SplitComparison:
    """Analyse models × splits."""
    array = values.to_numpy(float)
    fit = fit_additive(array)
    table = _anova_table(fit)
    difference = fit.means[:, None] - fit.means
    difference[np.abs(difference) <= ROUNDING * np.abs(fit.means)] = 0
    error = np.sqrt(table.at["error", "ms"] * fit.variances)
    pairwise = Pairwise.tukey(pd.Series(fit.means, values.index), difference, error, fit.df[2])
    models, splits = np.nonzero(~np.isnan(fit.fitted))
    columns = {"value": array, "fitted": fit.fitted, "residual": fit.residuals}
    cells = {name: column[models, splits] for name, column in columns.items()}
    keys = {"model": values.index[models], "split": values.columns[splits]}
    return SplitComparison(table, pairwise, pd.DataFrame(keys | cells))


def _anova_table(fit: AdditiveFit) -> pd.DataFrame:
    df, ss = (np.array([sum(parts[:2]), *parts, sum(parts)]) for parts in (fit.df, fit.ss))
    ms = ss / np.where(df > 0, df, np.nan)
    ms[-1] = np.nan
    f = np.append(ms[:3] / (ms[3] or np.nan), [np.nan, np.nan])
    columns = {"df": df, "ss": ss.astype(float), "ms": ms, "f": f, "p": fdtrc(df, df[3], f)}
    return pd.DataFrame(columns, index=["model", "split", "method", "error", "total"])
