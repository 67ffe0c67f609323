"""Make descriptor sets, all with the same rows and target, of the connected tables."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from Orange.data import DiscreteVariable, Domain, Table, Variable

from ...core.comparison.design import Design
from ...core.errors import InputError
from ...core.partitions import shuffle_target
from ...core.wording import counted, listed, unique_names
from ..columns import values_as
from ..data import check_training_data, check_values, refuse_scores, split_off_groups, target_values
from ..roles import doubtful_columns, id_descriptors, id_note, refuse_misread_numbers
from .matching import match_rows


@dataclass(frozen=True, eq=False)
class Sources:
    """The tables, the user's named sets of columns, and how the rows and the target are read."""

    tables: Sequence[Table]
    column_sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    row_id: str = ""
    as_binary: bool = True


@dataclass(frozen=True, eq=False)
class DescriptorSets:
    """A table per set, without rows that lack a target. `data` shows those rows to the user.

    The sets are `whole` if there is just one, and it has all the descriptors of its table.
    """

    tables: dict[str, Table]
    data: Table
    groups: np.ndarray | None
    whole: bool
    warnings: list[str]
    notes: list[str]


def with_target(tables: Sequence[Table]) -> Table | None:
    """Return the first table that has one target."""
    return next((each for each in tables if each.domain.class_var is not None), None)


def is_zero_one(data: Table) -> bool:
    """Tell whether the target is a number that takes just the values 0 and 1."""
    y = target_values(data)
    return data.domain.has_continuous_class and np.array_equal(np.unique(y[~np.isnan(y)]), [0, 1])


def modelled_target(data: Table, as_binary: bool) -> Variable:
    """Return the target, made categorical if it is a 0/1 number that is wanted `as_binary`."""
    target = data.domain.class_var
    return DiscreteVariable(target.name, ("0", "1")) if as_binary and is_zero_one(data) else target


def descriptor_sets(sources: Sources, design: Design) -> DescriptorSets:
    """Check and match the tables, and divide their descriptors."""
    names = unique_names(each.name or "Data" for each in sources.tables)
    tables = dict(zip(names, sources.tables, strict=True))
    main = _check(tables)
    matched = match_rows(tables, sources.row_id)
    target = modelled_target(tables[main], sources.as_binary)
    y = _common_target(matched.tables, main)
    known = ~np.isnan(y)
    y = (shuffle_target(y, design.seed) if design.shuffled else y)[known]
    rows = {name: each if known.all() else each[known] for name, each in matched.tables.items()}

    ids = sorted({name for each in tables.values() for name in id_descriptors(each)})
    barred = {*ids, sources.row_id, design.group, target.name}
    columns, absent = _divide(rows, sources.column_sets, barred)
    sets = {name: _own_table(table, own, target, y) for name, (table, own) in columns.items()}
    for name, table in sets.items():
        check_training_data(table, name)
    grouped = [each for each in rows.values() if design.group in each.domain]

    notes = list(matched.notes)
    if not known.all():
        notes.append(f"Left out: {counted(int((~known).sum()), 'row')} without a target value.")
    if ids:
        notes.append(id_note(ids))
    if target is not tables[main].domain.class_var:
        notes.append(
            f"The 0/1 number '{target.name}' is read as two classes. To use the Candidates, "
            "make it categorical in the File widget or with Edit Domain."
        )
    unused = [f"The data has none of the columns of {listed(absent)}."] * bool(absent)
    doubts = dict.fromkeys(each for table in tables.values() for each in doubtful_columns(table))
    shown = rows[main]
    return DescriptorSets(
        sets,
        _own_table(shown, shown.domain.attributes, target, y, shown.domain.metas),
        split_off_groups(grouped[0], design.group)[1] if grouped else None,
        whole=[each.domain.attributes for each in sets.values()] == [shown.domain.attributes],
        warnings=[*matched.warnings, *unused, *doubts],
        notes=notes,
    )


def _check(tables: Mapping[str, Table]) -> str:
    """Return the name of the table that gives the target. The others may lack one."""
    for name, table in tables.items():
        refuse_scores(table, name)
        check_values(table, name)
        refuse_misread_numbers(table, name)
    targeted = [name for name, table in tables.items() if table.domain.class_vars]
    main = (targeted or list(tables))[0]
    check_training_data(tables[main], main)
    targets = {each.name for table in tables.values() for each in table.domain.class_vars}
    if len(targets) > 1:
        raise InputError(
            f"The descriptor sets have different targets: {listed(sorted(targets))}. Give them the "
            "same one, or compare methods over several data sets in Ensemble Benchmark."
        )
    return main


def _common_target(tables: Mapping[str, Table], main: str) -> np.ndarray:
    target, y = tables[main].domain.class_var, target_values(tables[main])
    for name, table in tables.items():
        if name != main and target.name in table.domain:
            other = values_as(table, target)
            if differing := int((~np.isclose(y, other, 1e-5, 0, equal_nan=True)).sum()):
                raise InputError(
                    f"{main} and {name} disagree on '{target.name}' in "
                    f"{counted(differing, 'row')}. Check how the rows are matched under 'Row id', "
                    "or keep the target in one table only."
                )
    return y


def _divide(
    tables: Mapping[str, Table], marked: Mapping[str, Sequence[str]], barred: Collection[str]
) -> tuple[dict[str, tuple[Table, list[Variable]]], list[str]]:
    """Return each set's table and descriptors, and the marked sets that are not in this data.

    A table that gives no marked set is a set of its own.
    """
    offered = {
        name: {each.name: each for each in table.domain.attributes}
        for name, table in tables.items()
    }
    sets, absent = [], []
    for name, columns in marked.items():
        source = max(offered, key=lambda each: len(offered[each].keys() & set(columns)))
        lacking = [each for each in columns if each not in offered[source]]
        if len(lacking) == len(columns):
            absent.append(name)
        elif lacking:
            raise InputError(
                f"The descriptor set {name} needs {listed(lacking)}, which {source} does not have "
                "as features. Change the set under 'Mark Sets'."
            )
        else:
            sets.append((name, source, columns))
    used = {source for _, source, _ in sets}
    sets += [(name, name, list(offered[name])) for name in tables if name not in used]
    names = unique_names(name for name, _, _ in sets)
    return {
        name: (tables[source], [offered[source][each] for each in columns if each not in barred])
        for name, (_, source, columns) in zip(names, sets, strict=True)
    }, absent


def _own_table(
    data: Table,
    attributes: Sequence[Variable],
    target: Variable,
    y: np.ndarray,
    metas: Sequence[Variable] = (),
) -> Table:
    part = data.transform(Domain(attributes, metas=metas))
    domain = Domain(attributes, target, metas)
    return Table.from_numpy(domain, part.X, y, part.metas, ids=data.ids)
