"""Arrays and data frames in and out. Imports neither Orange nor Qt.

Each public name is loaded on first use, so that a worker process imports only what it runs.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "errors",
    "MEASURES": "measures",
    "measure": "measures",
    "vote": "voting",
    "average": "voting",
    "rank_models": "ranking",
    "compare_splits": "comparison",
    "compare_folds": "comparison",
    "compare_ranks": "study",
    "run_benchmark": "study",
    "Cache": "running",
    "Execution": "running",
    "ALGORITHMS": "regressors",
    "make_regressor": "regressors.estimator",
    "select_features": "regressors",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
