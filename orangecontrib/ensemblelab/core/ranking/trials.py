"""Models' predictions for each set of rows: their scores, and how firm the winner is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..measures import Scoring, score_prediction
from ..prediction import Prediction
from ..running import Execution
from .methods import contributions, places, standings
from .ranking import Ranking

RESAMPLES = 200
#: Resampling is skipped past this many predictions, or this many models.
MOST_RESAMPLED, MOST_MODELS = 2_000_000, 500


@dataclass(frozen=True, eq=False)
class Trial:
    """One set of rows: their observed values, their groups if any, and each model's predictions."""

    actual: np.ndarray
    predictions: Mapping[str, Prediction]
    groups: np.ndarray | None = None

    def scores(
        self, measures: Sequence[str], scoring: Scoring, rows: np.ndarray | slice = slice(None)
    ) -> pd.DataFrame:
        actual = self.actual[rows]
        lines = [
            score_prediction(measures, actual, each.take(rows), scoring)
            for each in self.predictions.values()
        ]
        return pd.DataFrame(lines, list(self.predictions), measures)

    def confusion(self, model: str, n_classes: int) -> np.ndarray:
        """Return observed × predicted class: the number of rows."""
        counts = np.zeros((n_classes, n_classes), dtype=int)
        np.add.at(counts, (self.actual.astype(int), self.predictions[model].values.astype(int)), 1)
        return counts


def use_verification(trials: Mapping[str, Trial], how: str) -> dict[str, Trial]:
    """Keep the verification rows as their "own" set, "pooled" with training, or "ignored"."""
    kept = {name: trial for name, trial in trials.items() if name != "verify" or how == "own"}
    if how == "pooled" and "verify" in trials:
        parts = [trials[name] for name in ("train", "verify") if name in trials]
        joined = {
            model: Prediction.join([part.predictions[model] for part in parts])
            for model in parts[0].predictions
        }
        kept["train"] = Trial(np.concatenate([part.actual for part in parts]), joined)
    return kept


def pool_and_test(trials: Mapping[str, Trial], model: str) -> dict[str, Trial]:
    """Return one model's training pool, which includes the verification rows, and its test set."""
    own = {
        name: Trial(each.actual, {model: each.predictions[model]}) for name, each in trials.items()
    }
    return use_verification(own, "pooled")


def score_trials(
    trials: Mapping[str, Trial],
    complexity: Mapping[str, float],
    measures: Sequence[str],
    scoring: Scoring,
) -> pd.DataFrame:
    """Return the scores table, with a row per model and set."""
    keys = [key for key in measures if key != "complexity"]
    tables = {name: trial.scores(keys, scoring) for name, trial in trials.items()}
    scores = pd.concat(tables, names=["set", "model"]).reset_index()
    return scores.assign(complexity=scores["model"].map(complexity).astype(float))


def first_place_shares(
    ranking: Ranking, test: Trial, scoring: Scoring, seed: int, execution: Execution
) -> pd.Series | None:
    """Return how often each model comes first when the test rows are drawn with replacement.

    Groups are drawn whole, and models that tie share the win. Returns None if it is too large.
    """
    criteria = ranking.criteria
    n_models = len(criteria.models)
    if not 1 < n_models <= MOST_MODELS or n_models * len(test.actual) > MOST_RESAMPLED:
        return None
    test = replace(test, predictions={name: test.predictions[name] for name in criteria.models})
    varying = np.array([key != "complexity" for key in criteria.measures])
    keys = [key for key in criteria.measures if key != "complexity"]
    rows = np.arange(len(test.actual))
    groups = (
        rows if test.groups is None else np.where(np.isnan(test.groups), -1 - rows, test.groups)
    )
    units, unit_of_row = np.unique(groups, return_inverse=True)
    rng, values, wins = np.random.default_rng(seed), criteria.values.copy(), np.zeros(n_models)
    for done in range(RESAMPLES):
        execution.checkpoint()
        execution.progress(done / RESAMPLES)
        times = np.bincount(rng.integers(len(units), size=len(units)), minlength=len(units))
        drawn = np.repeat(rows, times[unit_of_row])
        values[criteria.sets.index("test")][:, varying] = test.scores(keys, scoring, drawn)
        standing = standings(values * criteria.signs, ranking.method)
        scores = contributions(standing, criteria.sets, ranking.method).sum(axis=1)
        first = places(scores, ranking.method) == 1
        wins += first / first.sum()
    return pd.Series(wins / RESAMPLES, criteria.models)
