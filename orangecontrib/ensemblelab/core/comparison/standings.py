"""Both tests on one scores table, best first, and who is as good as the best."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..scores import measure_columns
from .across_splits import SplitComparison, across_splits, split_values
from .on_new_data import on_new_data, overlap_ratio
from .pairwise import ALPHA, Pairwise, values_to_compare

#: Each test's name, and the question that it answers.
TESTS = {
    "new-data": ("On new data", "Would the difference hold on new rows from the same source?"),
    "splits": ("Across splits", "Would the difference hold if these same rows were split again?"),
}


@dataclass(frozen=True, eq=False)
class Standings:
    """`folds` is the corrected test, or None without scores per fold. `values` is what it read, or
    else the values per split.

    No `failed` model, which lacks all scores of a fold or split, can be best. Nor can a `patchy`
    one, whose measure is undefined on most of those that others have it on.
    """

    measure: str
    higher_is_better: bool
    splits: SplitComparison
    folds: Pairwise | None
    values: pd.DataFrame
    failed: tuple[str, ...]
    patchy: tuple[str, ...]

    @property
    def tests(self) -> dict[str, Pairwise]:
        """The tests that there are, by key, with the one that leads the report first."""
        corrected = {} if self.folds is None else {"new-data": self.folds}
        return corrected | {"splits": self.splits.pairwise}

    @property
    def leading(self) -> Pairwise:
        return next(iter(self.tests.values()))

    @cached_property
    def contenders(self) -> list[str]:
        """The models that could be best, best first."""
        out = {*self.failed, *self.patchy}
        return [name for name in self.leading.means.dropna().index if name not in out]

    @cached_property
    def as_good_as_best(self) -> list[str]:
        """The best and those that the corrected test, if any, cannot tell from it."""
        return [*self.contenders[:1], *self._rivals(lambda p: p >= ALPHA)] if self.folds else []

    @cached_property
    def beaten(self) -> list[str]:
        """Those that the corrected test finds worse than the best."""
        return self._rivals(lambda p: p < ALPHA)

    @cached_property
    def untested(self) -> list[str]:
        """Those whose difference from the best has no standard error."""
        return self._rivals(np.isnan)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Every pair under every test, with the better of the two as `a`."""
        frames = [each.pairs.assign(test=TESTS[key][0]) for key, each in self.tests.items()]
        return pd.concat(frames, ignore_index=True).set_index("test").reset_index()

    def _rivals(self, condition: Callable[[pd.Series], pd.Series]) -> list[str]:
        if self.folds is None or not self.contenders:
            return []
        best, *others = self.contenders
        p = self.folds.p.loc[best, others]
        return list(p.index[condition(p)])


def stand(
    scores: pd.DataFrame,
    measure: str,
    higher_is_better: bool,
    pooled: pd.DataFrame | None = None,
    failures: Collection[str] = (),
) -> Standings:
    """Run the tests that a tidy scores table allows.

    A run knows more than its table: the `pooled` scores per split, and the models with `failures`.
    """
    scores = scores if "split" in scores else scores.assign(split=1)
    blocks = [name for name in ("split", "fold") if name in scores]
    values = values_to_compare(scores, measure, blocks)
    failed = sorted({*failures, *_without_scores(scores, blocks)})
    defined = values.dropna(axis=1, how="all").notna().mean(axis=1)
    patchy = sorted(set(values.index[defined < 0.5]) - set(failed))

    def best_first(test: Pairwise) -> Pairwise:
        return test.in_order(_order(test.means, higher_is_better, {*failed, *patchy}))

    splits = across_splits(split_values(scores if pooled is None else pooled, measure))
    return Standings(
        measure,
        higher_is_better,
        replace(splits, pairwise=best_first(splits.pairwise)),
        best_first(on_new_data(values, overlap_ratio(scores))) if "fold" in scores else None,
        values,
        tuple(failed),
        tuple(patchy),
    )


def _without_scores(scores: pd.DataFrame, blocks: list[str]) -> pd.Index:
    """Return the models that have no score at all on a block where another has one.

    A block for which most models have no row, such as a row of totals, is not held against them.
    """
    scored = scores[measure_columns(scores)].notna().any(axis=1).astype(float)
    ran = values_to_compare(scores.assign(ran=scored), "ran", blocks)
    expected = (ran == 1).any() & (ran.notna().mean() >= 0.5)
    return ran.index[(ran.loc[:, expected] != 1).any(axis=1)]


def _order(means: pd.Series, higher_is_better: bool, last: Collection[str]) -> list[str]:
    """Sort best first. Means that are equal up to rounding go by name."""
    rounded = means.map(lambda mean: float(f"{mean:.12g}"))
    loss = (-rounded if higher_is_better else rounded).fillna(np.inf)
    return sorted(means.index, key=lambda name: (name in last, loss[name], name))
