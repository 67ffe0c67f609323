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
from ..core.scores import KEY_COLUMNS, column_key, measure_columns, tidy_scores
from ..core.wording import inert
from .roles import UNNAMED, is_id
from .spreadsheets import refuse_summaries

#: How far down the headings of a scores table are sought.
_TITLE_ROWS = 10


def frame_to_table(frame: pd.DataFrame, name: str, metas: Collection[str] = KEY_COLUMNS) -> Table:
    """Return a frame, without its index, as a table. Text and the named columns become metas.

    Text is categorical, so that Orange's plots can group and colour by it.
    """
    attributes: dict[Variable, np.ndarray] = {}
    others: dict[Variable, np.ndarray] = {}
    for title, column in frame.items():
        heading = inert(str(title))
        if pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column):
            variable = ContinuousVariable(heading, number_of_decimals=_decimals(column))
            if variable.number_of_decimals > 5:  # Orange would fall back to six digits.
                variable.format_str = f"%.{variable.number_of_decimals}f"
            numbers = column.to_numpy(float, na_value=np.nan)
            numbers = np.where(np.isinf(numbers), np.nan, numbers)  # Orange's tables have no inf.
            (others if title in metas else attributes)[variable] = numbers
        else:
            codes, values = pd.factorize(column.replace({True: "yes", False: "no"}))
            variable = DiscreteVariable(heading, [inert(str(value)) for value in values])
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
    sizes = column[np.isfinite(column) & (column != 0)].abs()
    if (sizes % 1 == 0).all():
        return 0
    if column.name not in MEASURES:
        return None
    # A saved scores table must give the same analysis, also if one model's error is enormous.
    few, many = (11 - math.floor(math.log10(size)) for size in (sizes.max(), sizes.min()))
    return max(0, few, min(many, 15))


def value_names(variable: DiscreteVariable, codes: np.ndarray) -> np.ndarray:
    """Return the names that a variable's codes stand for, with None for a missing one."""
    return np.array([*variable.values, None])[np.nan_to_num(codes, nan=-1).astype(int)]


def column_values(table: Table, variable: Variable) -> pd.Series:
    """Return a column as the user sees it: numbers, or text with None where it is missing."""
    column = table.get_column(variable)
    if isinstance(variable, DiscreteVariable):
        column = value_names(variable, column)
    elif isinstance(variable, StringVariable):
        column = pd.Series(column).replace({"": None})
    return pd.Series(column, name=variable.name)


def read_scores(table: Table) -> pd.DataFrame:
    """Return a scores table in tidy form, whichever roles and types Orange gave its columns."""
    variables = table.domain.metas + table.domain.variables
    frame = pd.DataFrame({each.name: column_values(table, each) for each in variables})
    scores = tidy_scores(_below_title(frame))
    if scores["model"].duplicated().any():  # With one row each, "Mean" may well be a model.
        refuse_summaries(list(scores["model"]))
    own = (name for name in measure_columns(scores) if name not in MEASURES)
    ids = [name for name in own if is_id(name, scores[name].to_numpy())]
    return tidy_scores(scores.drop(columns=ids)) if ids else scores


def _below_title(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the table under its true headings, if Orange took a title above them for those."""
    rows = [frame.columns, *frame.head(_TITLE_ROWS).to_numpy(object)]
    naming = (at for at, row in enumerate(rows) if {"model", "method"} & set(map(column_key, row)))
    # Orange drops the columns past the end of a title, unless empty cells pad it to full width.
    padded = sum(bool(UNNAMED.fullmatch(name)) for name in frame) > 1
    if not (padded and (top := next(naming, 0))):
        return frame
    headings = [old if pd.isna(new) else new for old, new in zip(frame, rows[top], strict=True)]
    return frame.iloc[top:].set_axis(headings, axis=1)
