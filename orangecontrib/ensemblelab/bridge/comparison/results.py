"""Out-of-fold predictions as Orange's Evaluation Results."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from Orange.data import Table
from Orange.evaluation import Results

from ...core.measures import Scoring
from ...core.prediction import Prediction
from ...core.running import Evaluation


def evaluation_results(
    evaluation: Evaluation, data: Table, scoring: Scoring, titles: Mapping[str, str]
) -> Results | None:
    """Return all splits, one after another, for the models that `titles` names.

    A model that failed on a fold is left out. Two classes are told apart by the threshold.
    """
    predictions = {
        entry.keys["model"]: Prediction.join(outcomes)  # type: ignore[arg-type]
        for entry, outcomes in zip(evaluation.entries, evaluation.outcomes, strict=True)
        if entry.keys["model"] in titles and all(isinstance(each, Prediction) for each in outcomes)
    }
    names = [name for name in titles if name in predictions]
    if not names:
        return None
    first = evaluation.entries[0]
    rows = np.concatenate([fold.test for fold in first.folds])
    ends = np.cumsum([len(fold.test) for fold in first.folds]).tolist()
    results = Results(store_data=True)
    results.data, results.domain = data, data.domain
    results.row_indices, results.actual = rows, first.actual[rows]
    results.folds = list(map(slice, [0, *ends], ends))
    results.learner_names = [titles[name] for name in names]
    results.failed = [False] * len(names)
    results.predicted = np.array([_labels(predictions[name], scoring) for name in names])
    if data.domain.has_discrete_class:
        results.probabilities = np.array([predictions[name].probabilities for name in names])
    return results


def _labels(prediction: Prediction, scoring: Scoring) -> np.ndarray:
    if prediction.probabilities is None or prediction.kind != "binary":
        return prediction.values
    active = prediction.probabilities[:, scoring.active] > scoring.threshold
    return np.where(active, scoring.active, 1.0 - scoring.active)
