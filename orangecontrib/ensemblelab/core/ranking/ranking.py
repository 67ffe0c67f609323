"""Rank models on several measures and sets at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError
from ..measures import measure_label
from ..scores import measure_columns, tidy_scores
from ..wording import counted, listed, number
from .criteria import Criteria, read_criteria
from .methods import METHODS, contributions, places, standings


@dataclass(frozen=True, eq=False)
class Ranking:
    """The models under one method."""

    criteria: Criteria
    method: str

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"'{self.method}' is unknown. Choose {' or '.join(METHODS)}.")

    @cached_property
    def standing(self) -> np.ndarray:
        return standings(self.criteria.values * self.criteria.signs, self.method)

    @cached_property
    def parts(self) -> pd.DataFrame:
        """Models × measures: what each measure adds to the score."""
        table = contributions(self.standing, self.criteria.sets, self.method)
        models = pd.Index(self.criteria.models, name="model")
        return pd.DataFrame(table, models, self.criteria.measures)

    @cached_property
    def table(self) -> pd.DataFrame:
        """Each model's `score` and `rank`, best first, and by name within a rank."""
        scores = self.parts.sum(axis=1)
        table = pd.DataFrame({"score": scores, "rank": places(scores.to_numpy(), self.method)})
        return table.sort_values(["rank", "model"])

    def best(self, count: int = 1) -> list[str]:
        """Return the first `count` models, and any that share a rank with the last of them."""
        return list(self.table.index[self.table["rank"] <= count])

    def explain(self, model: str) -> pd.DataFrame:
        """Return a line per measure: its value on each set, and the arithmetic made of them."""
        criteria, row = self.criteria, self.criteria.models.index(model)
        standing = self.standing[:, row]
        return pd.DataFrame(
            {
                "Measure": [measure_label(key) for key in criteria.measures],
                **dict(zip(criteria.sets, criteria.values[:, row], strict=True)),
                "Ranks" if self.method == "borda" else "Scaled": list(
                    map(self._formula, standing.T)
                ),
                "Adds": self.parts.loc[model].to_numpy(),
            }
        )

    def _formula(self, standing: np.ndarray) -> str:
        borda = self.method == "borda"
        texts = (f"{value:g}" if borda else number(value) for value in standing)
        terms = dict(zip(self.criteria.sets, texts, strict=True))
        test = [terms.pop("test")] if "test" in terms else []
        pool = list(terms.values())
        if len(pool) == 2:
            pool = [("({} + {}) / 2" if borda else "√({} × {})").format(*pool)]
        return (" + " if borda else " × ").join(test + pool)


def rank_models(
    scores: pd.DataFrame,
    method: str = "dot-product",
    directions: Mapping[str, bool] | None = None,
) -> pd.DataFrame:
    """Return each model's `score` and `rank` on every measure column, best first.

    `method` is "dot-product" (highest wins) or "borda" (lowest wins). The column `set` holds
    train, verify or test. `directions` says, for a measure of your own, whether higher is better.
    """
    scores = tidy_scores(scores)
    return Ranking(read_criteria(scores, measure_columns(scores), directions), method).table


def side_by_side(ranking: Ranking, other: Ranking) -> pd.DataFrame:
    """Return a line per model in the ranking's order: both methods, then each measure per set."""
    criteria = ranking.criteria
    columns = {
        f"{METHODS[each.method]} {name}": each.table[name]
        for each in (ranking, other)
        for name in ("rank", "score")
    }
    for index, key in enumerate(criteria.measures):
        for name, values in zip(criteria.sets, criteria.values[..., index], strict=True):
            title = measure_label(key) + ("" if key == "complexity" else f" ({name})")
            columns[title] = pd.Series(values, criteria.models)
    return pd.DataFrame(columns).loc[ranking.table.index].rename_axis("model").reset_index()


def verdict(ranking: Ranking, other: Ranking) -> str:
    """Return who wins, and whether the other method agrees."""
    winners, rivals = ranking.best(), other.best()
    count, name = len(ranking.table), METHODS[other.method]
    if count == 1:
        return f"{winners[0]} is the only model, so there is nothing to rank it against."
    place = "ranks first" if len(winners) == 1 else "share first place"
    view = "agrees" if winners == rivals else f"puts {listed(rivals)} first"
    return (
        f"{listed(winners)} {place} of {counted(count, 'model')} by {METHODS[ranking.method]}; "
        f"{name} {view}."
    )
