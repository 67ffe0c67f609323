"""Run the study from a script."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..errors import InputError
from ..limits import check_limit
from ..regressors import ALGORITHMS, Algorithm
from ..running import Dataset, Execution, evaluate
from ..wording import listed, unique_names
from .design import ORIGINAL, Design, Problem


def run_benchmark(
    datasets: Mapping[str, tuple[ArrayLike, ArrayLike]],
    algorithms: Iterable[str | Algorithm] | None = None,
    folds: Mapping[str, ArrayLike] | None = None,
    descriptors: str = ORIGINAL,
    seed: int = 0,
    jobs: int | None = None,
    *,
    n_splits: int = 5,
    n_folds: int = 2,
    members: int = 10,
    tune: bool = True,
    shuffled: bool = False,
    groups: Mapping[str, ArrayLike] | None = None,
    cluster: Any = None,
    execution: Execution | None = None,
) -> pd.DataFrame:
    """Cross-validate regression algorithms on data sets, and return the RMSE of every fold.

    `datasets` maps a name to `(X, y)`. `algorithms` are names such as "AR-PLS", all 36 by default,
    or `Algorithm` objects, which keep their own members and tuning. `folds` maps a name to rows ×
    splits of fold numbers; other data sets get `n_splits` × `n_folds`, with the rows of one value
    of `groups` kept together.

    `descriptors` is "original", "reduced" (selected on each training part), "both", or
    "reduced-on-all-rows", which lets test rows into the selection and so flatters the scores.

    `jobs` is the number of processes, by default one per core. `cluster` is a Dask client, or a
    scheduler's address, to use instead.

    The result has the columns `dataset`, `model`, `split`, `fold`, `n_train`, `n_test` and `rmse`,
    and `descriptors` unless they are the original ones. A fold that fails has a missing score, and
    gives a warning.
    """
    design = Design(descriptors, n_splits, n_folds, members, tune, seed, shuffled)
    competitors = _named(ALGORITHMS if algorithms is None else algorithms, design)
    folds, groups = folds or {}, groups or {}
    if not datasets or not competitors:
        raise InputError("There is nothing to run. Give at least one data set and one algorithm.")
    if unknown := [name for name in (*folds, *groups) if name not in datasets]:
        raise InputError(f"There is no data set named {listed(unknown)}. Use the same names.")
    drawn = sum(name not in folds for name in datasets) * n_splits * n_folds
    check_limit("fits", drawn * len(competitors) * len(design.variants))
    entries = []
    for name, (X, y) in datasets.items():
        labels = np.asarray(groups[name]) if name in groups else None
        try:
            data = Dataset(np.asarray(X), np.asarray(y), labels)
            problem = Problem.of(str(name), data, design, folds.get(name))
        except ValueError as error:
            raise InputError(f"Data set '{name}': {error}") from None
        entries += problem.entries(competitors, design)
    execution = execution or Execution()
    where: dict[str, Any] = {
        name: value for name, value in (("jobs", jobs), ("cluster", cluster)) if value is not None
    }
    evaluation = evaluate(entries, replace(execution, **where))
    for failure in evaluation.failures:
        warnings.warn(failure, RuntimeWarning, stacklevel=2)
    return evaluation.scores(["rmse"])


def _named(algorithms: Iterable[str | Algorithm], design: Design) -> dict[str, Algorithm]:
    made = [
        Algorithm.named(each, members=design.members, tune=design.tune)
        if isinstance(each, str)
        else each
        for each in ([algorithms] if isinstance(algorithms, str) else algorithms)
    ]
    return dict(zip(unique_names(each.name for each in made), made, strict=True))
