"""Count the fitted parameters of an estimator."""

from __future__ import annotations

import math
from typing import Any

import numpy as np


def count_parameters(fitted: Any) -> float:
    """Count by the attributes that scikit-learn documents for each family; NaN if unknown.

    An estimator of ours states its own `n_parameters_`.
    """
    if hasattr(fitted, "n_parameters_"):
        return math.nan if fitted.n_parameters_ is None else fitted.n_parameters_
    if hasattr(fitted, "steps"):
        return count_parameters(fitted.steps[-1][1])
    if hasattr(fitted, "tree_"):
        return fitted.tree_.node_count
    if hasattr(fitted, "estimators_"):
        return sum(map(count_parameters, np.asarray(fitted.estimators_, dtype=object).ravel()))
    if hasattr(fitted, "get_booster"):
        return sum(tree.count("\n") for tree in fitted.get_booster().get_dump())
    if hasattr(fitted, "coefs_"):
        return sum(map(np.size, [*fitted.coefs_, *fitted.intercepts_]))
    if hasattr(fitted, "x_weights_"):
        return fitted.x_weights_.size + fitted.y_loadings_.size + np.size(fitted.intercept_)
    if hasattr(fitted, "n_samples_fit_"):
        return fitted.n_samples_fit_ * (fitted.n_features_in_ + 1)
    for name in ("coef_", "dual_coef_"):
        if hasattr(fitted, name):
            return (getattr(fitted, name) != 0).sum() + np.size(fitted.intercept_)
    return math.nan
