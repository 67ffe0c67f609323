"""Check the data that models learn from, and take arrays out of it."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from Orange.data import DiscreteVariable, Domain, Table, Variable
from scipy import sparse

from ..core.errors import InputError
from ..core.limits import check_size
from ..core.running import Dataset
from ..core.scores import looks_like_scores
from ..core.wording import listed
from .frames import column_values
from .roles import doubtful_columns, refuse_misread_numbers, refuse_totals

_SET_TARGET = "in the File widget or with Select Columns"


def refuse_scores(data: Table, title: str = "Data") -> None:
    """Refuse a scores table that was connected in place of data."""
    if looks_like_scores(each.name for each in data.domain.variables + data.domain.metas):
        raise InputError(
            f"{title} holds a scores table, which belongs on a Scores input. Double-click the link "
            "and move it to Scores of Model Ranker, Split Comparator or Ensemble Benchmark."
        )


def check_training_data(data: Table, title: str = "Data", numeric: bool = False) -> Variable:
    """Return the target of data that a model can learn from, which must be `numeric` if asked."""
    refuse_scores(data, title)
    check_values(data, title)
    refuse_misread_numbers(data, title)
    refuse_totals(data)
    targets = data.domain.class_vars
    if not targets:
        raise InputError(f"{title} has no target. Give one column the target role, {_SET_TARGET}.")
    if len(targets) > 1:
        raise InputError(
            f"{title} has several targets: {listed(targets)}. Keep one, {_SET_TARGET}."
        )
    (target,) = targets
    if numeric and target.is_discrete:
        raise InputError(
            f"The target '{target.name}' of {title} is categorical, and a numeric one is needed. "
            f"Choose a numeric target {_SET_TARGET}, or compare classifiers in Split Comparator."
        )
    if not data.domain.attributes:
        raise InputError(f"{title} has no descriptors. Give some the feature role, {_SET_TARGET}.")
    known = target_values(data)[has_target(data)]
    if len(known) < 2:
        raise InputError(
            f"{title} has fewer than two rows with a value of '{target.name}'. "
            "Connect data with more known values."
        )
    if target.is_discrete and np.ptp(known) == 0:
        raise InputError(
            f"Every row of {title} has the class '{target.values[int(known[0])]}'. "
            "Connect data with at least two classes."
        )
    return target


def training_warnings(data: Table) -> list[str]:
    """Return what is doubtful about checked training data."""
    constant = np.ptp(target_values(data)[has_target(data)]) == 0
    reason = (
        f"'{data.domain.class_var.name}' is the same in every row, so there is nothing to learn, "
        "and measures of correlation are undefined."
    )
    return [reason] * bool(constant) + doubtful_columns(data)


def check_values(data: Table, title: str = "Data") -> None:
    """Refuse data past the limits, and infinite values, naming their columns."""
    check_size(len(data), len(data.domain.attributes))
    if sparse.issparse(data.X):
        cells = data.X.tocoo()
        columns = np.unique(cells.col[np.isinf(cells.data)])
    else:
        columns = np.flatnonzero(np.isinf(data.X).any(axis=0))
    names = [data.domain.attributes[column].name for column in columns]
    names += [each.name for each in data.domain.class_vars if np.isinf(data.get_column(each)).any()]
    if names:
        raise InputError(
            f"{title} has infinite values in {listed(names)}. "
            "Empty those cells, or remove the columns with Select Columns."
        )


def target_values(data: Table) -> np.ndarray:
    """Return the target as floats: numbers, or class indices."""
    return np.asarray(data.get_column(data.domain.class_var), dtype=float)


def has_target(data: Table) -> np.ndarray:
    """Tell which rows have a target value."""
    return ~np.isnan(target_values(data))


def class_count(target: Variable) -> int:
    """Return the number of classes, which is 0 for a numeric target."""
    return len(target.values) if isinstance(target, DiscreteVariable) else 0


def group_columns(domain: Domain) -> list[str]:
    """Return the names of the columns that could mark a scaffold or a series."""
    many_valued = [each for each in domain.attributes if class_count(each) > 2]
    return [each.name for each in (*domain.metas, *many_valued)]


def split_off_groups(data: Table, column: str | None) -> tuple[Table, np.ndarray | None]:
    """Return the data without the named column among its descriptors, and each row's group."""
    if not column:
        return data, None
    domain, variable = data.domain, data.domain[column]
    codes, _ = pd.factorize(column_values(data, variable))
    if variable in domain.attributes:
        kept = [each for each in domain.attributes if each is not variable]
        data = data.transform(Domain(kept, domain.class_vars, (*domain.metas, variable)))
    return data, np.where(codes < 0, np.nan, codes)


def matrix_width(variable: Variable) -> int:
    """Return how many columns a descriptor takes up in `descriptor_matrix`."""
    count = class_count(variable)
    return count if count > 2 else 1


def descriptor_matrix(X: Any, attributes: tuple[Variable, ...]) -> np.ndarray:
    """Return dense numbers, with one 0/1 column per value for categories of over two values."""
    X = X.toarray() if sparse.issparse(X) else np.asarray(X, dtype=float)
    widths = np.array([matrix_width(each) for each in attributes], dtype=int)
    if not (widths > 1).any():
        return X
    check_size(len(X), int(widths.sum()))
    wide = np.repeat(X, widths, axis=1)
    value = np.concatenate([np.arange(width) for width in widths])
    return np.where(np.repeat(widths > 1, widths) & ~np.isnan(wide), wide == value, wide)


def to_dataset(data: Table, groups: np.ndarray | None = None) -> Dataset:
    """Return checked training data as arrays. Missing values stay missing."""
    X = descriptor_matrix(data.X, data.domain.attributes)
    return Dataset(X, target_values(data), groups, class_count(data.domain.class_var))
