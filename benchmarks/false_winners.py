"""Simulate how often each of Split Comparator's tests finds a difference where there is none.

    python -m benchmarks.false_winners [RUNS]

A run draws 150 rows with descriptor sets of 5 independent normal columns. The target is the sum of
each set's normalised row sum times its effect, plus normal noise of SD 1; a binary target is 1 in
the top 30% of that. Sets of equal effect are exchangeable, so none is truly better.
"""

from __future__ import annotations

import sys
from itertools import product

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from orangecontrib.ensemblelab.core.comparison.design import Design
from orangecontrib.ensemblelab.core.comparison.methods import METHODS
from orangecontrib.ensemblelab.core.comparison.pairwise import ALPHA
from orangecontrib.ensemblelab.core.comparison.standings import Standings, stand
from orangecontrib.ensemblelab.core.measures import higher_is_better
from orangecontrib.ensemblelab.core.running import Dataset, Entry, Evaluation, Execution, evaluate

ROWS, COLUMNS, RUNS = 150, 5, 200
#: Each scenario's effects, and how many near copies stand in for its first set.
SCENARIOS = {
    "4 equal sets": ((1, 1, 1, 1), 1),
    "8 near copies and 1 other": ((1, 1), 8),
    "1 of 4 has twice the effect": ((2, 1, 1, 1), 1),
    "4 sets without signal": ((0, 0, 0, 0), 1),
}
MEASURES = {"numeric": ("rmse", "enhancement"), "binary": ("auc", "enhancement", "error_rate")}
_JITTER = 0.05


def simulate(scenario: str, target: str, run: int) -> Evaluation:
    """Cross-validate one drawn data set, with PLS in even runs and kNN in odd ones."""
    effects, copies = SCENARIOS[scenario]
    random = np.random.default_rng([list(SCENARIOS).index(scenario), target == "binary", run])
    sets = random.normal(size=(len(effects), ROWS, COLUMNS))
    y = effects @ sets.sum(axis=2) / np.sqrt(COLUMNS) + random.normal(size=ROWS)
    if target == "binary":
        y = (y > np.quantile(y, 0.7)).astype(float)
    # Every set gets the same jitter as the copies, which keeps them all equally good.
    sets = sets[[0] * (copies - 1) + list(range(len(effects)))]
    sets = sets + random.normal(0, _JITTER, sets.shape)
    folds = Design(seed=run).list_folds(y, target == "binary", None)
    method, n_classes = METHODS["knn" if run % 2 else "pls"], 2 * (target == "binary")
    entries = [
        Entry({"model": f"set {index}"}, method, Dataset(X, y, None, n_classes), y, folds)
        for index, X in enumerate(sets)
    ]
    return evaluate(entries, Execution(jobs=1))


def findings(standings: Standings) -> dict[str, bool]:
    """Return what a run claims, in the terms of the table that `measure` returns."""
    differs = {key: bool((test.pairs["p"] < ALPHA).any()) for key, test in standings.tests.items()}
    return {
        "splits_any_pair": differs["splits"],
        "corrected_any_pair": differs["new-data"],
        "best_beats_one": bool(standings.beaten),
        "sole_winner": len(standings.as_good_as_best) == 1,
        "first_set_alone": standings.as_good_as_best == ["set 0"],
        "first_set_beats_one": standings.contenders[0] == "set 0" and bool(standings.beaten),
    }


def one_run(scenario: str, target: str, run: int) -> list[dict[str, object]]:
    evaluation, keys = simulate(scenario, target, run), MEASURES[target]
    scores, pooled = evaluation.scores(keys), evaluation.scores(keys, per="split")
    return [
        {"scenario": scenario, "target": target, "measure": key}
        | findings(stand(scores, key, higher_is_better(key), pooled))
        for key in keys
    ]


def measure(runs: int = RUNS, jobs: int = -1) -> pd.DataFrame:
    """Return, for each scenario, target and measure, the share of runs with each finding."""
    cases = product(SCENARIOS, MEASURES, range(runs))
    results = Parallel(jobs)(delayed(one_run)(*case) for case in cases)
    rows = pd.DataFrame([row for result in results for row in result])
    return rows.groupby(["scenario", "target", "measure"], sort=False).mean().reset_index()


if __name__ == "__main__":
    table = measure(int(sys.argv[1]) if sys.argv[1:] else RUNS)
    print(table.to_string(index=False, float_format="{:.1%}".format))
