"""The corrected test: would a difference hold on new rows from the same source?"""

from __future__ import annotations

import numpy as np
import pandas as pd

from ..errors import InputError
from ..scores import tidy_scores
from .additive import ROUNDING, fit_additive
from .pairwise import Pairwise, values_to_compare
from .resampled import corrected_standard_error


def compare_folds(scores: pd.DataFrame, measure: str) -> Pairwise:
    """Compare the models of a scores table by their differences on each fold.

    A pair's standard error comes from its own differences, on the folds that both have, with Nadeau
    and Bengio's correction for overlapping training sets. The studentized range then allows for
    the number of models.
    """
    tidy = tidy_scores(scores)
    return on_new_data(values_to_compare(tidy, measure, ["split", "fold"]), overlap_ratio(tidy))


def overlap_ratio(scores: pd.DataFrame) -> float:
    """Return n_test/n_train from the sizes in a tidy table, or else 1/(folds − 1)."""
    sizes = scores.reindex(columns=["n_test", "n_train"]).dropna()
    if len(sizes) and (sizes > 0).all(axis=None):
        return float(sizes["n_test"].sum() / sizes["n_train"].sum())
    folds = scores.groupby("split")["fold"].nunique().max()
    if folds < 2:
        raise InputError(
            "The scores table has one fold in each split, so the overlap of its training sets is "
            "unknown. Add the columns n_train and n_test, or remove the column 'fold'."
        )
    return float(1 / (folds - 1))


def on_new_data(values: pd.DataFrame, test_to_train: float) -> Pairwise:
    """Test all pairs of models × folds."""
    array = values.to_numpy(float)
    known = ~np.isnan(array)
    shared = known.astype(float) @ known.T
    total, error = np.empty(shared.shape), np.empty(shared.shape)
    for row, own in enumerate(array):
        total[row] = np.nansum(own - array, axis=1)
        error[row] = corrected_standard_error(own - array, test_to_train)
    difference = total / np.where(shared > 0, shared, np.nan)
    size = np.max(np.abs(array), axis=1, where=known, initial=0)
    rounding = ROUNDING * np.maximum.outer(size, size)
    difference[np.abs(difference) <= rounding] = 0
    error[error <= rounding] = 0
    means = pd.Series(fit_additive(array).means, values.index)
    return Pairwise.tukey(means, difference, error, shared - 1)
