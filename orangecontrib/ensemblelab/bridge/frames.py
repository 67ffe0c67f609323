"""Data frames to and from Orange's tables."""

from __future__ import annotations

import math
from collections.abc import Collection

import numpy as np
import pandas as pd
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    Variable,
)

from ..core.measures import MEASURES
from ..core.scores import KEY_COLUMNS, tidy_scores


def frame_to_table(frame: pd.DataFrame, name: str, metas: Collection[str] = KEY_COLUMNS) -> Table:
    """Return a frame, without its index, as a table. Text and the named columns become metas.

    Text is categorical, so that Orange's plots can group and colour by it.
    """
    attributes: dict[Variable, np.ndarray] = {}
    others: dict[Variable, np.ndarray] = {}
    for title, column in frame.items():
        if pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column):
            variable = ContinuousVariable(str(title), number_of_decimals=_decimals(column))
            if variable.number_of_decimals > 5:  # Orange would fall back to six digits.
                variable.format_str = f"%.{variable.number_of_decimals}f"
            (others if title in metas else attributes)[variable] = column.to_numpy(float)
        else:
            codes, values = pd.factorize(column.replace({True: "yes", False: "no"}))
            variable = DiscreteVariable(str(title), [str(value) for value in values])
            others[variable] = np.where(codes < 0, np.nan, codes)
    X, meta_values = (
        np.array(list(part.values()), dtype=float).reshape(len(part), len(frame)).T
        for part in (attributes, others)
    )
    domain = Domain(list(attributes), metas=list(others))
    table = Table.from_numpy(domain, X.copy(), metas=meta_values.astype(object))
    table.name = name
    return table


def _decimals(column: pd.Series) -> int | None:
    """Return the decimals to show. Orange saves only what it shows: six digits by default."""
    if (column.dropna() % 1 == 0).all():
        return 0
    if column.name in MEASURES:  # A saved scores table must give the same analysis.
        return max(0, 11 - math.floor(math.log10(column.abs().max())))
    return None


def column_values(table: Table, variable: Variable) -> pd.Series:
    """Return a column as the user sees it: numbers, or text with None where it is missing."""
    column = table.get_column(variable)
    if isinstance(variable, DiscreteVariable):
        column = np.array([*variable.values, None])[np.nan_to_num(column, nan=-1).astype(int)]
    elif isinstance(variable, StringVariable):
        column = pd.Series(column).replace({"": None})
    return pd.Series(column, name=variable.name)


def read_scores(table: Table) -> pd.DataFrame:
    """Return a scores table in tidy form, whichever roles and types Orange gave its columns."""
    variables = table.domain.metas + table.domain.variables
    return tidy_scores(pd.DataFrame({each.name: column_values(table, each) for each in variables}))
