"""Line up the rows of several tables that describe the same things."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
from Orange.data import Domain, Table, Variable

from ...core.errors import InputError
from ...core.numbers import as_text
from ...core.wording import counted, listed
from ..frames import column_values

#: The choice of matching rows by their position, in place of a column's name.
POSITION = "(position)"
#: Narrower than `names_rows`: a row number does not show that rows of two files belong together.
_ID_NAME = re.compile(r"(.*[\W_])?([cs]|compound|mol|molecule|row|sample)?id", re.IGNORECASE)
_CURE = "Choose a column that names each row under 'Row id', or Position if the order is the same."


@dataclass(frozen=True, eq=False)
class Matched:
    """Tables with the same rows in the same order, and what the user should know about that."""

    tables: dict[str, Table]
    warnings: list[str]
    notes: list[str]


def id_options(domains: Sequence[Domain]) -> list[str]:
    """Return the names of the columns, common to all the domains, that could name the rows."""
    columns = (
        each.name
        for domain in domains
        for each in (*domain.metas, *domain.attributes[:1], *_named_as_id(domain))
    )
    return [name for name in dict.fromkeys(columns) if all(name in each for each in domains)]


def match_rows(tables: Mapping[str, Table], column: str = "") -> Matched:
    """Match by the named column, by POSITION, or else by identity or an evident id column.

    Rows that some table lacks are left out.
    """
    first, *others = tables.values()
    same = all(np.array_equal(first.ids, each.ids) for each in others)
    if not others or (same and not column):
        return Matched(dict(tables), [], [])
    if column == POSITION:
        if len({len(each) for each in tables.values()}) > 1:
            sizes = listed(f"{name} has {len(each):,}" for name, each in tables.items())
            raise InputError(f"Rows cannot be matched by position: {sizes}. Choose an id column.")
        return Matched(dict(tables), [], ["Rows were matched by position."])
    keys = {name: pd.Index(each.ids) for name, each in tables.items()}
    if not column and (_common(keys).empty or not all(each.is_unique for each in keys.values())):
        column = _evident_id(tables)
    if column:
        keys = {name: _checked_ids(each, name, column) for name, each in tables.items()}
    common = _common(keys)
    if common.empty:
        raise InputError(f"{listed(tables)} have no value of '{column}' in common. {_CURE}")
    lost = len(set().union(*keys.values())) - len(common)
    return Matched(
        {name: each[keys[name].get_indexer(common)] for name, each in tables.items()},
        [f"Left out: {counted(lost, 'row')} that not every descriptor set has."] * bool(lost),
        [f"Rows were matched by '{column}'."] * bool(column),
    )


def _named_as_id(domain: Domain) -> list[Variable]:
    return [each for each in domain.attributes if _ID_NAME.fullmatch(each.name)]


def _common(keys: Mapping[str, pd.Index]) -> pd.Index:
    return reduce(lambda kept, other: kept[kept.isin(other)], keys.values())


def _ids(data: Table, column: str) -> pd.Index:
    return pd.Index(as_text(column_values(data, data.domain[column])))


def _evident_id(tables: Mapping[str, Table]) -> str:
    """Return a column of text, or one that is named as an id, that tells all rows apart."""
    domains = [each.domain for each in tables.values()]
    for column in id_options(domains):
        if domains[0][column].is_string or _ID_NAME.fullmatch(column):
            keys = (_ids(each, column) for each in tables.values())
            if all(each.is_unique and "" not in each for each in keys):
                return column
    raise InputError(f"It is unknown which rows of {listed(tables)} belong together. {_CURE}")


def _checked_ids(data: Table, name: str, column: str) -> pd.Index:
    ids = _ids(data, column)
    if "" in ids:
        raise InputError(f"Some rows of {name} have no '{column}'. Fill them in or remove them.")
    if not ids.is_unique:
        raise InputError(
            f"'{column}' is {ids[ids.duplicated()][0]} in several rows of {name}. "
            "Remove the repeats with Unique, or choose another column under 'Row id'."
        )
    return ids
