"""Read numbers that people typed into a spreadsheet."""

from __future__ import annotations

import pandas as pd

from .errors import InputError

_BLANKS = {"", "?", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_THOUSANDS = r"[+-]?[1-9]\d{0,2},\d{3}"


def as_text(column: pd.Series) -> pd.Series:
    """Return the values as trimmed text, with "" for the missing ones and 3 for 3.0."""
    if pd.api.types.is_float_dtype(column):
        return column.map(lambda value: "" if pd.isna(value) else f"{value:.15g}").astype(object)
    return column.astype(object).where(column.notna(), "").astype(str).str.strip()


def looks_numeric(column: pd.Series) -> bool:
    """Tell whether most of the column's filled cells are numbers."""
    if pd.api.types.is_numeric_dtype(column):
        return True
    text = _filled(column)
    return bool(len(text)) and _convert(text).notna().mean() > 0.5


def read_numbers(column: pd.Series) -> pd.Series:
    """Return a column as floats. Decimal commas and the usual marks for "missing" are understood.

    A cell that is no number is refused, and so is a column such as 1,234 and 5,678, whose commas
    could equally group thousands.
    """
    if pd.api.types.is_numeric_dtype(column):
        return column.astype(float)
    text = _filled(column)
    values = _convert(text)
    commas = text[text.str.contains(",", regex=False)]
    if values.isna().any():
        cell, problem = values.index[values.isna()][0], "is not a number. Correct or empty the cell"
    elif len(commas) and commas.str.fullmatch(_THOUSANDS).all():
        cell = commas.index[0]
        problem = "may have a decimal comma or grouped thousands. Save it with a decimal point only"
    else:
        return values.reindex(column.index).astype(float)
    row = column.index.get_loc(cell) + 1
    raise InputError(f"'{text[cell]}' in column '{column.name}', row {row}, {problem}.")


def _filled(column: pd.Series) -> pd.Series:
    text = as_text(column)
    return text[~text.str.lower().isin(_BLANKS)]


def _convert(text: pd.Series) -> pd.Series:
    return text.str.replace(",", ".").str.replace("−", "-").map(_float)


def _float(text: str) -> float:
    try:
        return float(text.replace("_", " "))  # Python would read the name 1_2 as twelve.
    except ValueError:
        return float("nan")
