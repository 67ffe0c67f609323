"""Compare models by their ranks over data sets: Friedman's test and Nemenyi's difference."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..comparison.studentized_range import critical_value
from ..errors import InputError
from ..measures import higher_is_better
from ..scores import column_key
from ..ties import levels
from .cells import Cells, split_variants


@dataclass(frozen=True, eq=False)
class RankComparison:
    """`ranks` is models × data sets, best model first. 1 is best, and ties share their mean.

    `friedman_f` is Iman and Davenport's statistic. With one data set or one model, it, `friedman_p`
    and `critical_difference` are NaN. What had gaps is named in `left_out` and `datasets_left_out`.
    """

    ranks: pd.DataFrame
    friedman_f: float
    friedman_p: float
    critical_difference: float
    alpha: float
    left_out: tuple[str, ...]
    datasets_left_out: tuple[str, ...]

    @property
    def mean_ranks(self) -> pd.Series:
        return self.ranks.mean(axis=1)

    @property
    def best(self) -> list[str]:
        """The model with the best mean rank, and any that share it."""
        means = self.mean_ranks
        return list(means.index[means == means.min()])

    @property
    def significant(self) -> bool:
        return bool(self.friedman_p < self.alpha)

    @property
    def contenders(self) -> list[str]:
        """The models that cannot be told apart from the best, which is the first of them."""
        return list(self.ranks.index[: self._reach()[0] + 1])

    @property
    def cliques(self) -> list[tuple[int, int]]:
        """The first and last places of each longest run of models that cannot be told apart."""
        reach = self._reach()
        return [
            (first, int(last))
            for first, last in enumerate(reach)
            if last > first and (first == 0 or last > reach[first - 1])
        ]

    def _reach(self) -> np.ndarray:
        """Return for each place the last one that is not significantly worse."""
        means = self.mean_ranks.to_numpy()
        distance = self.critical_difference if self.significant else math.inf
        return np.searchsorted(means, means + distance) - 1


def compare_ranks(
    scores: pd.DataFrame,
    measure: str,
    alpha: float = 0.05,
    directions: Mapping[str, bool] | None = None,
) -> RankComparison:
    """Rank the models of a scores table on each data set, and test the mean ranks.

    Splits and folds are averaged first. A model that was run on several versions of the
    descriptors competes once with each, as in "PLS (reduced)". `directions` tells for a measure
    of your own whether higher is better.

    Demšar (2006), Statistical comparisons of classifiers over multiple data sets, JMLR 7, 1–30.
    """
    parts, measure = split_variants(scores), column_key(measure)
    if len(parts) > 1:
        parts = {key: part.assign(model=part["model"] + f" ({key})") for key, part in parts.items()}
    cells = Cells.of(pd.concat(parts.values()), measure, higher_is_better(measure, directions))
    return compare_losses(cells.losses, alpha)


def compare_losses(losses: pd.DataFrame, alpha: float = 0.05) -> RankComparison:
    """Compare the rows of a models × data sets table in which lower is better."""
    if not 0 < alpha < 1:
        raise InputError(f"alpha is {alpha}. Give a level between 0 and 1, such as 0.05.")
    complete = _without_gaps(losses)
    ranks = pd.DataFrame(levels(complete.to_numpy()), complete.index, complete.columns).rank()
    ranks = ranks.iloc[np.argsort(ranks.sum(axis=1).to_numpy(), kind="stable")]
    k, n = ranks.shape
    testable = k > 1 and n > 1
    statistic, p = _friedman(ranks.to_numpy()) if testable else (math.nan, math.nan)
    return RankComparison(
        ranks,
        statistic,
        p,
        critical_difference(k, n, alpha) if testable else math.nan,
        alpha,
        left_out=tuple(losses.index.difference(ranks.index)),
        datasets_left_out=tuple(losses.columns.difference(ranks.columns)),
    )


def critical_difference(n_models: int, n_datasets: int, alpha: float = 0.05) -> float:
    """Return Nemenyi's distance, q/√2 × √(k(k + 1)/6N), from which two mean ranks differ."""
    q = float(critical_value(alpha, n_models, math.inf))
    return q * math.sqrt(n_models * (n_models + 1) / (12 * n_datasets))


def _without_gaps(losses: pd.DataFrame) -> pd.DataFrame:
    """Leave out the data sets that most models have no score on, then each model with a gap.

    If that leaves nothing to compare, every data set with a gap goes instead.
    """
    scored = losses.dropna(how="all").dropna(how="all", axis=1)
    choices = (
        scored.loc[:, scored.notna().mean() > 0.5].dropna(),
        scored.dropna(axis=1),
        scored.dropna(),
    )
    usable = [choice for choice in choices if not choice.empty]
    if not usable:
        raise InputError(
            "No model has a score on every data set, and no data set has one for every model. "
            "Fill the gaps, or keep the part of the scores that is complete."
        )
    return next((choice for choice in usable if len(choice) > 1), usable[0])


def _friedman(ranks: np.ndarray) -> tuple[float, float]:
    """Return Iman and Davenport's F, corrected for ties, and its p.

    When all data sets agree, F is infinite. p is then the exact chance of such agreement, so that
    two data sets cannot prove a difference between two models.
    """
    k, n = ranks.shape
    centred = ranks - (k + 1) / 2
    between = float((centred.sum(axis=1) ** 2).sum() / n)
    error = float((centred**2).sum()) - between
    if not between:
        return 0.0, 1.0
    if error < 1e-9:
        _, ties = np.unique(ranks[:, 0], return_counts=True)
        log_orders = special.gammaln(k + 1) - special.gammaln(ties + 1).sum()
        return math.inf, math.exp(-(n - 1) * log_orders)
    statistic = (n - 1) * between / error
    return statistic, float(special.fdtrc(k - 1, (k - 1) * (n - 1), statistic))
