"""The algorithms of a study as a table of bases and ensembles."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from ..regressors import BASES, ENSEMBLES
from .cells import BASELINE

SINGLE = "Single"
MARGIN = "Mean"
#: The ways in which a base can compete.
FORMS = (SINGLE, *ENSEMBLES)


def grid_name(form: str, base: str) -> str:
    """Return the name of a base that is alone or in an ensemble, such as "BG-PLS"."""
    return base if form == SINGLE else f"{form}-{base}"


def grid_place(name: str) -> tuple[str, str]:
    """Return the form and the base in a name. The base may be any learner."""
    form, _, base = name.partition("-")
    return (form, base) if form in ENSEMBLES and base else (SINGLE, name)


def by_place(table: pd.DataFrame) -> pd.DataFrame:
    """Index a table of models by form and base, leaving out ZeroR."""
    table = table.drop(index=BASELINE, errors="ignore")
    places = pd.MultiIndex.from_tuples(map(grid_place, table.index), names=["form", "base"])
    return table.set_axis(places)


def balanced(table: pd.DataFrame, forms: Iterable[str]) -> pd.DataFrame:
    """Keep these forms of a table by place, for those bases that were run in all that it has."""
    table = table[table.index.isin(list(forms), level="form")]
    bases = table.index.get_level_values("base")
    counts = bases.map(bases.value_counts())
    return table[counts == table.index.get_level_values("form").nunique()]


def mean_rank_grid(ranks: pd.DataFrame) -> pd.DataFrame:
    """Return bases × forms of mean ranks, with margins. It is empty if no ensemble was run."""
    means = by_place(ranks).mean(axis=1)
    if not means.index.isin(ENSEMBLES, level="form").any():
        return pd.DataFrame()
    table = means.unstack("form")
    bases = [*(base for base in BASES if base in table.index), *table.index.difference(BASES)]
    table = table.loc[bases, [form for form in FORMS if form in table]]
    table = table.assign(**{MARGIN: table.mean(axis=1)})
    margin = table.mean().mask(table.columns == MARGIN, means.mean())
    return pd.concat([table, margin.to_frame(MARGIN).T])
