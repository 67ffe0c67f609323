"""The standard error of a difference that was measured on overlapping training sets."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike


def corrected_standard_error(differences: ArrayLike, test_to_train: ArrayLike) -> np.ndarray:
    """Return the standard error of the mean of paired fold differences, along the last axis.

    It is √(s² × (1/n + n_test/n_train)) over the n differences that are not NaN, with n − 1 degrees
    of freedom, and NaN for fewer than two. A `test_to_train` of 0 gives the uncorrected error.

    Nadeau and Bengio (2003), Inference for the generalization error, Machine Learning 52, 239–281.
    """
    values = np.asarray(differences, dtype=float)
    known = ~np.isnan(values)
    counts = known.sum(axis=-1)
    n = np.where(counts > 1, counts, np.nan)
    mean = np.sum(values, axis=-1, where=known) / n
    variance = np.sum((values - mean[..., None]) ** 2, axis=-1, where=known) / (n - 1)
    return np.sqrt(variance * (1 / n + np.asarray(test_to_train, dtype=float)))
