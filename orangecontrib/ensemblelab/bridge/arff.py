"""Weka's ARFF files, for the File widget, `Table("x.arff")` and the benchmark's folder.

SciPy's reader lacks strings and sparse rows, and liac-arff lacks dates, so the parser is ours.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    TimeVariable,
    Variable,
)
from Orange.data.io import FileFormat

from ..core.errors import InputError
from ..core.limits import check_size
from ..core.wording import counted, listed
from .spreadsheets import read_text

# A quoted value keeps its quotes until it is read, so that '?' and '{' are just text.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}'"]|[^\s,{}%'"]+""")
_EMPTY_CELL = re.compile(r",\s*,")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"
# fmt: off
_DATE_FIELDS = {
    "yy": "%y", "y": "%Y", "M": "%m", "MMM": "%b", "MMMM": "%B", "d": "%d", "D": "%j", "E": "%a",
    "EEEE": "%A", "H": "%H", "h": "%I", "a": "%p", "m": "%M", "s": "%S", "S": "%f", "Z": "%z",
    "X": "%z", "z": "%Z",
}
# fmt: on


class ArffReader(FileFormat):
    """Reads ARFF. As in Weka, the last attribute is the target, unless it is a string."""

    EXTENSIONS = (".arff", ".ARFF")
    DESCRIPTION = "Weka ARFF"
    SUPPORT_COMPRESSED = False
    SUPPORT_SPARSE_DATA = False

    def read(self) -> Table:
        table = parse_arff(read_text(self.filename))
        table.name = Path(self.filename).stem
        return table


# Orange remembers its readers from their first use, which may have come before this import.
getattr(getattr(FileFormat, "_ext_to_attr_if_attr2", None), "cache_clear", lambda: None)()


@dataclass(frozen=True)
class _Attribute:
    """`read` turns a value's text into what the table holds; a sparse row omits `zero`."""

    variable: Variable
    read: Callable[[str], Any]
    expected: str
    zero: Any = 0.0

    def value(self, token: str) -> Any:
        if token == "?":
            return "" if self.variable.is_string else math.nan
        try:
            return self.read(_unquoted(token))
        except (KeyError, ValueError, OverflowError):
            name = self.variable.name
            raise InputError(f"{token} is no value for '{name}'. Give {self.expected}.") from None


def parse_arff(text: str) -> Table:
    """Return the table in the text of an ARFF file. A fault is reported with its line."""
    attributes: dict[str, _Attribute] = {}
    columns: list[_Attribute] = []
    rows: list[list[Any]] = []
    weights, all_numeric = [], False
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        try:
            if all_numeric and (values := _plain_numbers(line, len(columns))):
                rows.append(values)
                weights.append(1.0)
                continue
            if not (tokens := _tokens(line)):
                continue
            if columns:
                values, weight = _row(tokens, columns, bool(_EMPTY_CELL.search(line)))
                rows.append(values)
                weights.append(weight)
            elif tokens[0].lower() == "@data" and attributes and len(tokens) == 1:
                columns = list(attributes.values())
                all_numeric = all(column.read is _number for column in columns)
                check_size(sum(map(bool, lines[number:])), len(columns))
            elif tokens[0].lower() != "@relation":
                _declare(tokens, attributes)
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
    if not columns:
        raise InputError(f"Line {number}: the file ends without @data. Add it before the rows.")
    return _table([column.variable for column in columns], rows, np.array(weights))


def _plain_numbers(line: str, count: int) -> list[float] | None:
    """Read the commonest line, `count` finite numbers between commas, in one quick step."""
    try:
        values = list(map(float, line.replace("_", " ").split(",")))
    except ValueError:
        return None
    return values if len(values) == count and math.isfinite(sum(values)) else None


def _tokens(line: str) -> list[str]:
    tokens: list[str] = []
    for match in _TOKEN.finditer(line):
        if (token := match[0]) in "'\"":
            raise InputError("a quote is not closed. Close it, or write \\' inside other quotes.")
        if token[0] != "%":
            tokens.append(token)
    return tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _declare(tokens: list[str], attributes: dict[str, _Attribute]) -> None:
    if tokens[0].lower() != "@attribute" or len(tokens) < 3 or not _unquoted(tokens[1]):
        raise InputError(
            "the header must be @relation, then '@attribute name type' for each column, then @data."
        )
    name = _unquoted(tokens[1])
    if name in attributes:
        raise InputError(f"'{name}' is declared twice. Rename one of them.")
    attributes[name] = _attribute(name, tokens[2].lower(), tokens[3:])


def _attribute(name: str, kind: str, rest: list[str]) -> _Attribute:
    if kind in ("numeric", "real", "integer"):
        return _Attribute(ContinuousVariable(name), _number, "a finite number, or ?")
    if kind == "string":
        return _Attribute(StringVariable(name), str, "text", zero="")
    if kind == "date":
        pattern = _unquoted(rest[0]) if rest else _ISO_DATE
        layout = "".join(_date_directives(pattern))
        clock = any(field in layout for field in ("%H", "%I", "%M"))
        variable = TimeVariable(name, have_date=1, have_time=int(clock))
        return _Attribute(variable, partial(_seconds, layout), f"a date like {pattern}")
    if kind == "{" and rest[-1:] == ["}"]:
        values = [_unquoted(token) for token in rest[:-1]]
        codes = {value: float(code) for code, value in enumerate(values)}
        if len(codes) < len(values):
            raise InputError(f"'{name}' lists a value twice. Put quotes around values with spaces.")
        variable = DiscreteVariable(name, values)
        zero = 0.0 if values else math.nan
        return _Attribute(variable, codes.__getitem__, f"one of {listed(values)}", zero)
    raise InputError(
        f"the type of '{name}' cannot be read. Use numeric, string, date or {{a,b,c}}, "
        "and put quotes around a name with spaces."
    )


def _number(text: str) -> float:
    value = float(text.replace("_", " "))  # Python would read 1_2 as twelve.
    if math.isinf(value):  # Orange would turn it into a missing value.
        raise ValueError(text)
    return value


def _date_directives(pattern: str) -> Iterator[str]:
    """Translate the pattern of Java's SimpleDateFormat into that of strptime."""
    for match in re.finditer(r"'([^']*)'|([A-Za-z])\2*|.", pattern):
        if not match[2]:
            yield (match[0] if match[1] is None else match[1] or "'").replace("%", "%%")
        elif directive := _DATE_FIELDS.get(match[0]) or _DATE_FIELDS.get(match[2]):
            yield directive
        else:
            raise InputError(f"the date field {match[0]} is not supported. Use {_ISO_DATE}.")


def _seconds(layout: str, text: str) -> float:
    try:
        moment = datetime.strptime(text, layout)
    except re.error as error:  # The pattern has a field twice.
        raise ValueError(text) from error
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _row(tokens: list[str], columns: list[_Attribute], has_gap: bool) -> tuple[list[Any], float]:
    weight = 1.0
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        tokens, weight = tokens[:-3], _WEIGHT.value(tokens[-2])
    if tokens[0] == "{" and tokens[-1] == "}":
        return _sparse_row(tokens[1:-1], columns), weight
    if len(tokens) != len(columns) or "{" in tokens or "}" in tokens:
        cure = "Write ? for a missing one." if has_gap else "Check its commas, quotes and braces."
        raise InputError(
            f"the row has {counted(len(tokens), 'value')} for "
            f"{counted(len(columns), 'attribute')}. {cure}"
        )
    return [column.value(token) for column, token in zip(columns, tokens, strict=True)], weight


def _sparse_row(tokens: list[str], columns: list[_Attribute]) -> list[Any]:
    values = [column.zero for column in columns]
    places = [int(each) if re.fullmatch(r"[0-9]{1,9}", each) else -1 for each in tokens[::2]]
    inside = all(0 <= place < len(columns) for place in places)
    if len(tokens) % 2 or not inside or len(set(places)) < len(places):
        raise InputError(
            f"a sparse row must be like {{0 1.5, 3 a}}, with each index from 0 to "
            f"{len(columns) - 1} at most once."
        )
    for place, token in zip(places, tokens[1::2], strict=True):
        values[place] = columns[place].value(token)
    return values


def _table(variables: list[Variable], rows: list[list[Any]], weights: np.ndarray) -> Table:
    cells = np.array(rows, dtype=object).reshape(len(rows), len(variables))
    is_text = np.array([variable.is_string for variable in variables])
    numeric = [variable for variable in variables if not variable.is_string]
    n = len(numeric) - (not is_text[-1])
    domain = Domain(numeric[:n], numeric[n:], [each for each in variables if each.is_string])
    numbers = cells[:, ~is_text].astype(float)
    W = weights if (weights != 1).any() else None
    return Table.from_numpy(domain, numbers[:, :n], numbers[:, n:], cells[:, is_text], W)


_WEIGHT = _Attribute(ContinuousVariable("weight"), _number, "a number")
