"""The table of predictions that Ensemble sends."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table, Variable

from ...core.numbers import as_text
from ...core.voting.details import Column
from ...core.voting.review import outside_range
from ...core.wording import inert, unique_names
from ..columns import select_descriptors
from ..frames import column_values, value_names
from ..rows import named_values
from ..spreadsheets import names_rows
from .members import Member


def range_column(members: Sequence[Member], rows: Table, name: str) -> list[Column]:
    """Return the count of descriptors outside all the members' training data, if any is known."""
    tables = (getattr(member.model, "original_data", None) for member in members)
    outside: dict[str, np.ndarray] = {}
    for training in {id(each): each for each in tables if each is not None}.values():
        attributes = training.domain.attributes
        flags = outside_range(
            named_values(select_descriptors(rows, attributes).X, attributes),
            named_values(training.X, attributes),
            np.array([each.is_discrete for each in attributes]),
        )
        for attribute, column in zip(attributes, flags.T, strict=True):
            outside[attribute.name] = outside.get(attribute.name, column) & column
    counts = np.sum(list(outside.values()), axis=0)
    return [Column(f"{name} outside range", counts)] if outside else []


def with_columns(rows: Table, columns: Sequence[Column], target: Variable) -> Table:
    """Return the rows, whole, with the columns added as metas under names that are still free."""
    domain = rows.domain
    taken = [each.name for each in domain.variables + domain.metas]
    names = unique_names([*taken, *(inert(column.name) for column in columns)])[len(taken) :]
    added = [_variable(name, column, target) for name, column in zip(names, columns, strict=True)]
    metas = rows.transform(Domain([], metas=domain.metas)).to_dense().metas
    metas = np.column_stack([metas.astype(object), *(column.values for column in columns)])
    wider = Domain(domain.attributes, domain.class_vars, [*domain.metas, *added])
    table = Table.from_numpy(wider, rows.X, rows.Y, metas, rows.W, rows.attributes, rows.ids)
    table.name = rows.name
    return table


def row_overview(
    rows: Table, columns: Sequence[Column], target: Variable, name: str
) -> pd.DataFrame:
    """Return a line per row for the widget to show: its number, its name, and the prediction."""
    ids = [each for each in rows.domain.attributes if names_rows(each.name)]
    labels = [each for each in (*rows.domain.metas, *ids) if each.name != target.name]
    parts = [pd.Series(np.arange(1, len(rows) + 1), name="Row")]
    parts += [as_text(column_values(rows, each)) for each in labels[:1]]
    if target.name in rows.domain:
        parts.append(column_values(rows, rows.domain[target.name]))
    for column in (each for each in columns if not each.name.startswith(f"{name} (")):
        values = column.values
        if column.is_prediction and target.is_discrete:
            values = value_names(target, values)
        parts.append(pd.Series(values, name=column.name.removeprefix(f"{name} ")))
    return pd.concat(parts, axis=1)


def _variable(name: str, column: Column, target: Variable) -> Variable:
    if column.is_prediction and target.is_discrete:
        return DiscreteVariable(name, target.values)
    return ContinuousVariable(name)
