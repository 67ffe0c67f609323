"""Read numbers that people typed into a spreadsheet."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .errors import InputError

_BLANKS = {"", "?", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_THOUSANDS = r"[+-]?[1-9]\d{0,2},\d{3}"
_GROUPED_OR_PERCENT = r"[+-]?(\d{1,3}([,'’\s]\d{3})+([.,]\d+)?|[\d.]+,\d+|\d[\d.,]*\s?%)"
_DECIMAL_COMMA = r"[+\-−]?\d*,\d+([eE][+-]?\d+)?"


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


def stray_cell(distinct: Sequence[object]) -> tuple[str, bool] | None:
    """Return the cell that keeps a column of mostly numbers from being read as such, if any.

    With it comes whether the column is surely a quantity: 2, 4 and "more" may be categories.
    """
    if not any(_is_number(str(cell)) for cell in distinct[:50]):
        return None
    cells = [text for cell in distinct if (text := str(cell).strip()) and text != "nan"]
    numbers = [cell for cell in cells if _is_number(cell)]
    words = [cell for cell in cells if not _is_number(cell) and cell.lower() not in _BLANKS]
    strays = words or [cell for cell in cells if math.isnan(_float(cell))]
    if not strays or len(numbers) < 2 or len(numbers) <= len(words):
        return None
    only_gaps = all(cell.lower() in _BLANKS for cell in strays)
    return strays[0], only_gaps or any("." in cell or "," in cell for cell in numbers)


def blank_out(cells: np.ndarray) -> np.ndarray:
    """Return an array of trimmed text with "" for each of the usual marks for "missing"."""
    return np.frompyfunc(lambda cell: "" if cell.lower() in _BLANKS else cell, 1, 1)(cells)


def settle_decimal_mark(cells: np.ndarray) -> np.ndarray:
    """Return a sheet's text with decimal points, if a cell such as 0,5 proves that it has commas.

    That settles 1,234 in its other columns, and makes 1.234 ambiguous instead.
    """
    distinct = set(cells.flat)
    commas = {cell for cell in distinct if "," in cell and re.fullmatch(_DECIMAL_COMMA, cell)}
    if all(re.fullmatch(_THOUSANDS, cell) for cell in commas):
        return cells
    points = {cell for cell in distinct if "." in cell and re.fullmatch(r"[+-]?\d*\.\d+", cell)}
    if any(not re.fullmatch(_THOUSANDS, cell.replace(".", ",")) for cell in points):
        return cells  # Both marks are in use, so each column must speak for itself.
    if points:
        raise InputError(
            f"'{min(points)}' stands among numbers with decimal commas, so it may have a decimal "
            "point or grouped thousands. Save all numbers with one decimal mark and no grouping."
        )
    settle = np.frompyfunc(lambda cell: cell.replace(",", ".") if cell in commas else cell, 1, 1)
    return settle(cells)


def _filled(column: pd.Series) -> pd.Series:
    text = as_text(column)
    return text[~text.str.lower().isin(_BLANKS)]


def _convert(text: pd.Series) -> pd.Series:
    return text.map(_number)


def _number(text: str) -> float:
    return _float(text.replace(",", ".").replace("−", "-"))


def _is_number(text: str) -> bool:
    return not math.isnan(_number(text)) or bool(re.fullmatch(_GROUPED_OR_PERCENT, text))


def _float(text: str) -> float:
    try:
        return float(text.replace("_", " "))  # Python would read the name 1_2 as twelve.
    except ValueError:
        return float("nan")
