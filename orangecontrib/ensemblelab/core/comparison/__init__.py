"""Compare descriptor sets and methods that were cross-validated on the same folds.

The tests are loaded on first use, so that a worker process imports only the methods that it runs.
"""

from importlib import import_module
from typing import Any

_HOMES = {"compare_splits": "across_splits", "compare_folds": "on_new_data"}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
