"""Fields that need no training: Evaluation Results, and a scores table."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from Orange.evaluation import Results

from ...core.errors import InputError
from ...core.prediction import Prediction
from ...core.ranking.trials import Trial
from ...core.running import Failure, checked
from ...core.wording import counted, unique_names
from ..candidates import Candidate
from .field import Field, sift


def from_results(results: Results, candidates: Sequence[Candidate]) -> Field:
    """Take the pooled predictions of Test and Score as the test set."""
    target, count = results.domain.class_var, len(results.predicted)
    if target is None or not count or not np.size(results.actual):
        raise InputError(
            "Evaluation Results are empty, or for several targets. Test on one target."
        )
    names = getattr(results, "learner_names", None) or [f"model {i + 1}" for i in range(count)]
    known = ~np.isnan(results.actual)
    answers: dict[str, Prediction | Failure] = {}
    for index, name in enumerate(unique_names(names)):
        table = results.probabilities[index] if target.is_discrete else None
        answers[name] = checked(
            Prediction(results.predicted[index], table).take(known), known.sum()
        )
        if results.failed is not None and results.failed[index]:
            answers[name] = Failure(f"It failed in Test and Score: {results.failed[index]}")
    predictions, problems = sift(answers)
    # Random sampling tests a row many times; its copies are resampled together.
    rows = np.asarray(results.row_indices, dtype=float)[known]
    return Field(
        f"The test set was the {counted(int(known.sum()), 'prediction')} of {target.name} per model"
        " that Orange's Test and Score made, pooled.",
        {each.name: each for each in candidates if each.name in predictions},
        {"test": Trial(results.actual[known], predictions, rows)},
        target=target,
        warnings=problems,
    )


def from_scores(scores: pd.DataFrame, title: str, candidates: Sequence[Candidate]) -> Field:
    """Take a tidy scores table. Connected candidates are matched to its models by name."""
    origin = f"Scores were read from the table '{title}'."
    return Field(origin, {each.name: each for each in candidates}, scores=scores)
