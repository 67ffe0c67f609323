"""Open a spreadsheet file as people save it."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from Orange.data.io_util import detect_encoding

from ..core.errors import InputError
from ..core.limits import check_size
from ..core.numbers import blank_out, read_numbers, settle_decimal_mark
from ..core.wording import listed, unique_names

WORKBOOKS = (".xlsx", ".xlsm", ".xls")
SPREADSHEETS = (".csv", ".tsv", ".tab", *WORKBOOKS)

Rows = list[list[str]]

_IDENTIFIER = re.compile(
    r"(?i:#|no\.?|nr\.?|number|index|row|entry|name|cas|compound|cpd|molecule|sample"
    r"|unnamed: 0|(.*[\W_])?[cs]?id|(compound|cpd|mol|molecule|sample|row)[\W_]?(id|no\.?|number))"
    r"|.*[a-z](ID|Id)"
)
_QUANTITY = re.compile(r"[<>≤≥~≈$€£(]?\s*[-+−]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?(\)|-|%|\s\S+)?")
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


def read_sheet(path: str | Path) -> pd.DataFrame:
    """Return the table in a file: numbers as floats, and other columns as text or None.

    Titles, empty rows and footnotes are skipped. What is ambiguous raises an InputError.
    """
    return sheet_frame(read_rows(path))


def read_text(path: str | Path) -> str:
    """Return a file's text, with plain line ends."""
    text = Path(path).read_text(detect_encoding(str(path)), errors="replace")
    return text.removeprefix("\ufeff")


def read_rows(path: str | Path) -> Rows:
    """Return every row of a file as trimmed text."""
    rows = _workbook_rows(path) if Path(path).suffix.lower() in WORKBOOKS else _text_rows(path)
    return [[unicodedata.normalize("NFC", cell).strip() for cell in row] for row in rows]


def sheet_frame(rows: Rows) -> pd.DataFrame:
    """Return the table among the rows of a file, like `read_sheet`."""
    headings, body = _find_table(rows)
    cells = settle_decimal_mark(blank_out(np.array(body, dtype=object)))
    cells = cells[(cells != "").any(axis=1)]
    used = [place for place, name in enumerate(headings) if name or any(cells[:, place])]
    names = unique_names(headings[place] or f"Column {place + 1}" for place in used)
    columns = {}
    for name, place in zip(names, used, strict=True):
        column = cells[:, place]
        leads = place == used[0] and len(used) > 2
        labels = _are_row_labels(headings[place], column, leads)
        columns[name] = _text(column) if labels else _typed(name, column)
    return pd.DataFrame(columns)


def names_rows(heading: str) -> bool:
    """Tell whether a heading, such as "Compound ID", announces labels of the rows."""
    return bool(_IDENTIFIER.fullmatch(heading))


def _text_rows(path: str | Path) -> Rows:
    text = read_text(path)
    lines = [line for line in text.split("\n", 200)[:200] if line.strip()]
    # Commas come last, as they may be decimal marks between other separators.
    separator = next((mark for mark in "\t;|" if _separates(mark, lines)), ",")
    width = min((line.count(separator) for line in lines[-3:]), default=0)
    check_size(text.count("\n") - 1, width)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: Rows = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise InputError(
            f"Row {len(rows) + 1} cannot be read: {error}. Check its quotes."
        ) from None
    width = len(max(rows, key=len, default=""))
    for number, row in enumerate(rows if '"' in text else (), 1):
        if any("\n" in cell and cell.count(separator) >= width - 1 for cell in row):
            raise InputError(f"Row {number} opens a quote that it does not close. Remove it.")
    return rows


def _separates(mark: str, lines: Sequence[str]) -> bool:
    """Tell whether the mark stands outside quotes in about every line that could be a row."""
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    having = [mark in line for line in unquoted if mark in line or "," in line]
    # Under headings with commas, a mark that comes once in each row is a part of some value.
    once = all(line.count(mark) < 2 for line in unquoted)
    return sum(having) > max(1, len(having) / 2) and (having[0] or not once)


def _workbook_rows(path: str | Path) -> Rows:
    book = pd.read_excel(path, sheet_name=None, header=None, dtype=object, keep_default_na=False)
    sheets = {
        name: [["" if pd.isna(cell) else str(cell) for cell in row] for row in sheet.to_numpy()]
        for name, sheet in book.items()
    }
    tables = [name for name, rows in sheets.items() if sum(_filled(row) > 1 for row in rows) > 2]
    if len(tables) > 1:
        raise InputError(
            f"The sheets {listed(tables)} each hold a table. Save each as a file of its own."
        )
    return sheets[tables[0]] if tables else next(iter(sheets.values()))


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _find_table(rows: Rows) -> tuple[list[str], Rows]:
    """Return the headings, and the rows below them at the same width."""
    wide = [place for place, row in enumerate(rows) if _filled(row) > 1]
    if len(wide) < 2:
        raise InputError(
            "It holds no table. Give a row of headings above rows of values, in two or more "
            "columns that are separated by commas, semicolons or tabs."
        )
    usual = median(_filled(rows[place]) for place in wide)
    top = next(at for at in wide if _filled(rows[at]) + (not rows[at][0]) >= 0.75 * usual)
    headings = [" ".join(name.split()) for name in rows[top]]
    named = [bool(_QUANTITY.fullmatch(name)) for name in headings if name]
    if top == wide[-1] or (named[-1] and sum(named) >= len(named) / 2):
        raise InputError(f"Row {top + 1} holds values where headings belong. Add a row of names.")
    body = []
    for place in range(top + 1, len(rows)):
        row = rows[place]
        is_note = place > wide[-1] and not _QUANTITY.fullmatch("".join(row))
        if any(row) and not is_note:
            _check_row(row, place + 1, len(headings))
            body.append(row[: len(headings)] + [""] * (len(headings) - len(row)))
    refuse_summaries([next(filter(None, row)) for row in body])
    return headings, body


def _check_row(row: list[str], number: int, width: int) -> None:
    if any(row[width:]):
        raise InputError(
            f"Row {number} has {len(row)} cells under {width} headings. "
            "Name every column, and put quotes around values that hold the separator."
        )


def refuse_summaries(labels: list[str]) -> None:
    """Refuse a table whose closing rows are labelled like totals."""
    for label in labels[-3:]:
        if _SUMMARY.fullmatch(label) and labels.count(label) == 1:
            raise InputError(f"The row '{label}' seems to sum up the others. Delete or rename it.")


def _are_row_labels(heading: str, column: np.ndarray, leads: bool) -> bool:
    """Tell whether whole numbers, perhaps with a letter as in 12a, only label the rows."""
    if not (leads or names_rows(heading)):
        return False
    if not all(re.fullmatch(r"(\d+(\.0+|[a-z]{1,2})?)?", cell) for cell in column):
        return False
    counts_up = any(list(column) == list(map(str, range(n, n + len(column)))) for n in (0, 1))
    lettered = sum(cell[-1:].isalpha() for cell in column) > 1
    return not heading or names_rows(heading) or counts_up or lettered


def _typed(name: str, column: np.ndarray) -> np.ndarray:
    """Return numbers if the column has some. It is then refused unless all of it can be read."""
    if "_" not in "".join(column):  # Python would read the name 1_2 as twelve.
        try:
            return np.where(column == "", "nan", column).astype(float)
        except ValueError:
            pass
    filled = column[column != ""]
    quantities = [cell for cell in filled if _QUANTITY.fullmatch(cell)]
    numeric = len(quantities) > len(filled) / 2 or len(set(quantities)) > 2
    if numeric and not names_rows(name):
        return read_numbers(pd.Series(column, name=name)).to_numpy()
    return _text(column)


def _text(column: np.ndarray) -> np.ndarray:
    return np.where(column == "", np.array(None), column)
