"""Recognise rows: a key from their values, and whether a model has trained on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from Orange.base import Model
from Orange.data import Table, Variable
from scipy import sparse

from ..core.errors import InputError
from ..core.hashing import copied_rows, hash_rows, mix, text_numbers
from .columns import select_descriptors, values_as

_BLOCK_VALUES = 1_000_000


def named_values(X: np.ndarray, variables: Sequence[Variable]) -> np.ndarray:
    """Return a dense copy with each category as a number that comes from its name alone."""
    values = np.array(sparse.csr_array(X).toarray() if sparse.issparse(X) else X, dtype=float)
    for column, variable in enumerate(variables):
        if variable.is_discrete:
            codes = np.nan_to_num(values[:, column], nan=-1).astype(int)
            values[:, column] = np.append(text_numbers(variable.values), np.nan)[codes]
    return values


def row_keys(data: Table) -> np.ndarray:
    """Return a key per row that depends only on the names and values of its descriptors."""
    attributes = data.domain.attributes
    X = data.X.tocsr() if sparse.issparse(data.X) else data.X
    step = max(1, _BLOCK_VALUES // max(1, len(attributes)))
    blocks = (X[start : start + step] for start in range(0, max(1, len(data)), step))
    names = [each.name for each in attributes]
    return np.concatenate([hash_rows(named_values(each, attributes), names) for each in blocks])


@dataclass(frozen=True, eq=False)
class KnownRows:
    """Enough about some rows to know them again, without their values."""

    attributes: tuple[Variable, ...]
    target: Variable
    ids: np.ndarray
    keys: np.ndarray

    @classmethod
    def of(cls, data: Table, target: Variable | None = None) -> KnownRows:
        attributes, target = data.domain.attributes, target or data.domain.class_var
        return cls(attributes, target, data.ids.copy(), _keys(data, attributes, target))

    def among(self, data: Table) -> np.ndarray:
        """Tell which rows of the data these are: by identity, or as copies from another file."""
        try:
            keys = _keys(data, self.attributes, self.target)
        except InputError:  # Without the same columns, only identity is left to go by.
            return np.isin(data.ids, self.ids)
        # An id alone proves nothing: a saved model holds the ids of another day.
        same = np.isin(mix(data.ids) ^ keys, mix(self.ids) ^ self.keys)
        return same if same.any() else copied_rows(keys, self.keys, len(self.attributes))


def training_rows(model: Model) -> tuple[KnownRows, ...] | None:
    """Return the rows that a model learnt from, or None if it does not say, as a saved one."""
    if hasattr(model, "training_rows"):
        return model.training_rows
    data = getattr(model, "original_data", None)
    return None if data is None else (KnownRows.of(data),)


def seen_rows(known: Iterable[KnownRows], data: Table) -> np.ndarray:
    """Tell which rows of the data are among any of the known ones."""
    return np.any([np.zeros(len(data), bool), *(each.among(data) for each in known)], axis=0)


def _keys(data: Table, attributes: Sequence[Variable], target: Variable) -> np.ndarray:
    if target.name not in data.domain:
        raise InputError(f"The data has no column '{target.name}'.")
    observed = named_values(values_as(data, target)[:, None], [target])
    return row_keys(select_descriptors(data, attributes)) + hash_rows(observed, [target.name])
