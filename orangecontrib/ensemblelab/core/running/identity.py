"""Keys that change whenever anything that a cell's prediction depends on changes."""

from __future__ import annotations

import hashlib
import pickle
import platform
import types
from collections.abc import Sequence
from functools import cache, singledispatch
from importlib import metadata
from pathlib import Path
from typing import Any

from ..partitions import Fold
from .evaluation import Entry

_OURS = __name__.partition(".core")[0]
#: Code whose behaviour its version tells: the top-level module, and its distribution.
_VERSIONED = {
    "Orange": "Orange3",
    "catboost": "catboost",
    "numpy": "numpy",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "xgboost": "xgboost",
}
_KNOWN = tuple(f"{name}." for name in (_OURS, *_VERSIONED, "builtins", "collections", "copyreg"))


@singledispatch
def content(data: Any) -> Any:
    """Return what of an entry's data a result can depend on. Other layers register their types."""
    return data


@cache
def source_version() -> str:
    """Return a hash of our own code that computes, the same on every system."""
    root = Path(__file__).parents[2]
    files = (file for layer in ("core", "bridge") for file in (root / layer).rglob("*.py"))
    return hashlib.sha256("".join(sorted(f.read_text("utf-8") for f in files)).encode()).hexdigest()


@cache
def code_version() -> str:
    """Return our code's hash with the versions of Python and the libraries."""
    found = (each for name in _VERSIONED.values() for each in metadata.distributions(name=name))
    return " ".join(
        [source_version(), platform.python_version(), *(each.version for each in found)]
    )


def digest(value: Any) -> bytes | None:
    """Return a hash of a value, or None if it holds code that could change without notice."""
    hashed = hashlib.sha256()
    try:
        _KnownCodeOnly(types.SimpleNamespace(write=hashed.update), protocol=4).dump(value)
    except Exception:
        return None
    return hashed.digest()


def cell_keys(entries: Sequence[Entry]) -> list[list[bytes] | None]:
    """Return a key for each fold of each entry, or None for an entry that cannot be identified."""
    shared = {id(entry.data): entry.data for entry in entries}
    datas = {key: digest(content(data)) for key, data in shared.items()}
    folds = {fold: _fold_digest(fold) for fold in {each for one in entries for each in one.folds}}
    keys: list[list[bytes] | None] = []
    for entry in entries:
        method, data = digest(entry.method), datas[id(entry.data)]
        if method is None or data is None:
            keys.append(None)
        else:
            stem = code_version().encode() + method + data
            keys.append([hashlib.sha256(stem + folds[fold]).digest() for fold in entry.folds])
    return keys


def _fold_digest(fold: Fold) -> bytes:
    sizes = f"{fold.seed} {len(fold.train)} ".encode()
    return hashlib.sha256(sizes + fold.train.tobytes() + fold.test.tobytes()).digest()


class _KnownCodeOnly(pickle.Pickler):
    def persistent_id(self, value: Any) -> str | None:
        """Spell out a set of plain values, whose order would differ from process to process."""
        plain = str | float | int | None
        if isinstance(value, set) and all(isinstance(each, plain) for each in value):
            return repr(sorted(map(repr, value)))
        return None

    def reducer_override(self, value: Any) -> Any:
        is_code = isinstance(value, type | types.FunctionType | types.BuiltinFunctionType)
        if is_code and not f"{value.__module__ or 'builtins'}.".startswith(_KNOWN):
            raise pickle.PicklingError(f"{value!r} has no version")
        return NotImplemented
