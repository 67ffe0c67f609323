"""All that a study shows for one version of the descriptors."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

import pandas as pd

from ..measures import higher_is_better, measure_label
from .cells import BASELINE, Cells
from .clusters import Tree, relative_scores
from .grid import mean_rank_grid
from .ranks import RankComparison, compare_losses
from .wins import Standing, Wins, count_wins

_BEST_SHOWN = 10
_BEST_SENT = 3


@dataclass(frozen=True)
class Options:
    """How scores are analysed. `higher` is the direction of a measure of the user's own.

    `variant` names the version of the descriptors to show, where the study has several.
    """

    measure: str = "rmse"
    higher: bool | None = None
    alpha: float = 0.05
    corrected: bool = True
    variant: str = ""

    @property
    def label(self) -> str:
        return measure_label(self.measure)

    @property
    def higher_is_better(self) -> bool:
        return higher_is_better(
            self.measure, None if self.higher is None else {self.measure: self.higher}
        )


@dataclass(frozen=True, eq=False)
class Findings:
    """Ranks, wins and clusters. `divisor` says what scores were divided by for clustering."""

    variant: str
    options: Options
    cells: Cells
    comparison: RankComparison
    standings: dict[str, Standing]
    grid: pd.DataFrame
    wins: Wins
    algorithm_tree: Tree | None
    dataset_tree: Tree | None
    divisor: str

    @classmethod
    def of(cls, variant: str, scores: pd.DataFrame, options: Options) -> Findings:
        cells = Cells.of(scores, options.measure, options.higher_is_better)
        comparison = compare_losses(cells.losses, options.alpha)
        ranks = comparison.ranks
        relative, divisor = relative_scores(cells, ranks)
        return cls(
            variant,
            options,
            cells,
            comparison,
            {name: Standing.on(cells, name) for name in cells.means.dropna(how="all", axis=1)},
            mean_rank_grid(ranks),
            count_wins(cells, ranks, options.alpha, options.corrected),
            Tree.of(relative),
            Tree.of(relative.T),
            divisor,
        )

    @property
    def models(self) -> list[str]:
        """The models that were ranked, best first."""
        return list(self.comparison.ranks.index)

    @property
    def datasets(self) -> list[str]:
        """The data sets that they were ranked on."""
        return list(self.comparison.ranks.columns)

    @property
    def only_standing(self) -> Standing | None:
        """The standing on the one data set, if the ranks rest on no more."""
        return self.standings[self.datasets[0]] if len(self.datasets) == 1 else None

    def chosen(self, selection: Collection[str]) -> list[str]:
        """Return the selected models that were ranked, best first, or else the best three.

        Three make an ensemble. ZeroR, and any that rank below it, are among them only if best.
        """
        leaders = list(takewhile(lambda name: name != BASELINE, self.models[:_BEST_SENT]))
        selected = [name for name in self.models if name in selection]
        return selected or list(dict.fromkeys([*self.comparison.best, *leaders]))

    def rivals(self, selection: Collection[str]) -> list[str]:
        """Return the models of the wins table: a selection of several, or the best ten and ZeroR.

        A single selected model joins the best ten.
        """
        selected = [name for name in self.models if name in selection]
        if len(selected) > 1:
            return selected
        best = [name for name in self.models if name != BASELINE][:_BEST_SHOWN]
        return [name for name in self.models if name in (*best, *selected, BASELINE)]
