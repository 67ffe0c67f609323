"""Open a data file of a benchmark folder, and give its columns their roles."""

from __future__ import annotations

import re
from pathlib import Path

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
from Orange.data.io import TabReader

from ...core.errors import InputError
from ..arff import ArffReader
from ..spreadsheets import SPREADSHEETS, Rows, names_rows, read_rows, sheet_frame

#: Pickles are left out on purpose: opening one runs whatever code it holds.
EXTENSIONS = (*SPREADSHEETS, ".arff")


def open_table(path: Path) -> Table:
    """Return the table in a file. It has a target only if the file names one."""
    if path.suffix.lower() == ".arff":
        return _with_ids_aside(ArffReader(str(path)).read())
    rows = read_rows(path)
    return TabReader.data_table(rows) if _names_types(rows) else _to_table(sheet_frame(rows))


def target_options(table: Table) -> list[str]:
    """Return the columns that could be the target of a regression."""
    domain = table.domain
    return [each.name for each in (*domain.variables, *domain.metas) if each.is_continuous]


def with_target(table: Table, name: str | None) -> Table:
    """Return the table with the named target, or else its own, or else its last column.

    A target that the file itself names never becomes a descriptor of another.
    """
    domain = table.domain
    if name is not None and name not in target_options(table):
        raise InputError(f"It has no numeric column '{name}' any more. Choose another target.")
    if name is None and (domain.class_vars or not domain.attributes):
        return table
    target = domain.attributes[-1] if name is None else domain[name]
    attributes, metas = (
        [each for each in part if each is not target]
        for part in (domain.attributes, (*domain.metas, *domain.class_vars))
    )
    return table.transform(Domain(attributes, target, metas))


def _names_types(rows: Rows) -> bool:
    """Tell whether the headings give types and roles, as in a file that Orange saved."""
    headers, _ = TabReader.parse_headers(rows[:3])
    if len(headers) == 3 and any(map(any, headers[1:])):
        return True
    return bool(rows) and any(re.match(r"([cimw]?[CDST]|[cimw])#[^\s#]", name) for name in rows[0])


def _to_table(frame: pd.DataFrame) -> Table:
    """Make descriptors of numbers and of text that repeats. Other text is kept beside them."""
    attributes: dict[Variable, np.ndarray] = {}
    metas: dict[Variable, np.ndarray] = {}
    for title, column in frame.items():
        name = str(title)
        if pd.api.types.is_float_dtype(column):
            if np.isinf(column).any():  # Orange would turn it into a missing value.
                raise InputError(f"Column '{name}' has an infinite value. Empty that cell.")
            attributes[ContinuousVariable(name)] = column.to_numpy()
            continue
        codes, values = _categories(column)
        if 1 < len(values) <= len(column) / 2 < column.count() and not names_rows(name):
            attributes[DiscreteVariable(name, values)] = np.where(codes < 0, np.nan, codes)
        else:
            metas[StringVariable(name)] = column.fillna("").to_numpy(object)
    X, texts = (
        np.array(list(part.values()), dtype=kind).reshape(len(part), len(frame)).T
        for part, kind in ((attributes, float), (metas, object))
    )
    return Table.from_numpy(Domain(list(attributes), metas=list(metas)), X, metas=texts)


def _categories(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Number the values, taking "Acid." for "acid". Case counts in symbols such as Co and CO."""
    keys = column.astype(object).str.normalize("NFKC").str.rstrip(".")
    codes, _ = pd.factorize(keys.where(keys.str.len() < 3, keys.str.casefold()), sort=True)
    return codes, list(column[codes >= 0].groupby(codes[codes >= 0]).first())


def _with_ids_aside(table: Table) -> Table:
    """ARFF has no roles: its last attribute is only a proposal, and an id is no descriptor."""
    variables = table.domain.variables
    ids = [each for each in variables if names_rows(each.name)]
    kept = [each for each in variables if not names_rows(each.name)]
    return table.transform(Domain(kept, metas=[*table.domain.metas, *ids]))
