"""Find the columns that a model needs in other data. Nothing absent is ever imputed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
from Orange.data import DiscreteVariable, Domain, Table, Variable

from ..core.errors import InputError
from ..core.numbers import read_numbers
from ..core.wording import listed
from .frames import column_values


def select_descriptors(data: Table, attributes: Sequence[Variable]) -> Table:
    """Return a table of just these descriptors, or refuse with the names of those it lacks.

    A file of new compounds may be read with other types than the training file was, as when a
    count happens to be all 0 and 1. Such a column is converted by its values.
    """
    attributes = tuple(attributes)
    if data.domain.attributes != attributes:
        lacking = list(dict.fromkeys(_lacking(attributes, data.domain)))
        absent = [each.name for each in lacking if not _is_retyped(each, data.domain)]
        if absent:
            raise InputError(
                f"The data lacks the descriptors {listed(absent, 8)}, or has them only after other "
                "preprocessing. Add the original columns, for instance with Merge Data."
            )
        if lacking:
            data = _retyped(data, lacking)
    return data.transform(Domain(attributes))


def values_as(data: Table, variable: Variable) -> np.ndarray:
    """Return the data's column of that name in the terms of `variable`, matching classes by name.

    A value that a categorical `variable` does not have is missing.
    """
    own = data.domain[variable.name]
    column = column_values(data, own)
    if not isinstance(variable, DiscreteVariable):
        return read_numbers(column).to_numpy()
    values = pd.Series(variable.values, dtype=object)
    if own.is_continuous:
        values = pd.to_numeric(values, errors="coerce")
    codes = {value: code for code, value in values.dropna().items()}
    return column.map(codes).to_numpy(float)


def _lacking(variables: Sequence[Variable], domain: Domain) -> Iterator[Variable]:
    """Yield the original columns that the domain would need to have or compute the variables."""
    for variable in variables:
        if variable in domain:
            continue
        if variable.compute_value is None:
            yield variable
        else:
            yield from _lacking(_sources(variable.compute_value), domain)


def _sources(formula: object) -> Sequence[Variable]:
    """Return what one of Orange's transformations, projections or formulas reads."""
    projection = getattr(getattr(formula, "compute_shared", None), "projection", None)
    if hasattr(projection, "pre_domain"):
        return projection.pre_domain.attributes  # type: ignore[union-attr]
    arguments = [pair[1] for pair in getattr(formula, "args", ()) if isinstance(pair, tuple)]
    read = [getattr(formula, "variable", None), *arguments]
    return [each for each in read if isinstance(each, Variable)]


def _is_retyped(variable: Variable, domain: Domain) -> bool:
    return variable.name in domain and domain[variable.name].compute_value is None


def _retyped(data: Table, variables: Sequence[Variable]) -> Table:
    columns = [values_as(data, variable) for variable in variables]
    names = {variable.name for variable in variables}
    kept = [each for each in data.domain.variables if each.name not in names]
    metas = [each for each in data.domain.metas if each.name not in names]
    rest = data.transform(Domain(kept, metas=metas)).to_dense()
    domain = Domain([*kept, *variables], metas=metas)
    return Table.from_numpy(domain, np.column_stack([rest.X, *columns]), metas=rest.metas)


def merged_variable(forms: Iterable[Variable]) -> Variable:
    """Return the first of several forms of one column, with any values that only others have."""
    first, *others = forms
    if not first.is_discrete:
        return first
    categorical = (each for each in (first, *others) if each.is_discrete)
    values = tuple(dict.fromkeys(value for each in categorical for value in each.values))
    if values == tuple(first.values):
        return first
    return DiscreteVariable(first.name, values, compute_value=first.compute_value)


def merged_descriptors(attributes: Iterable[Variable]) -> list[Variable]:
    """Return one set of columns from which all these descriptors can be had.

    Where preprocessing gave one name to different things, the original column stands for them all.
    """
    forms: dict[str, list[Variable]] = defaultdict(list)
    for variable in attributes:
        forms[variable.name].append(variable)
    kept: dict[str, list[Variable]] = defaultdict(list)
    for first, *others in forms.values():
        clash = any(each != first for each in others)
        for variable in _lacking([first, *others], Domain([])) if clash else (first, *others):
            kept[variable.name].append(variable)
    return [merged_variable(each) for each in kept.values()]
