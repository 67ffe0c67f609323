"""Count a model's fitted parameters."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from Orange.classification.majority import ConstantModel
from Orange.classification.naive_bayes import NaiveBayesModel
from Orange.ensembles.stack import StackedModel
from Orange.regression.mean import MeanModel
from Orange.tree import TreeModel

from ..ensemble.model import EnsembleModel


def complexity(model: Any) -> float:
    """Return the number of fitted parameters of an Orange model, or NaN if it is unknown."""
    if isinstance(model, EnsembleModel):
        sigmoids = 2 * len(model.members) * model.rule.needs_calibration
        return sum(complexity(member.model) for member in model.members) + sigmoids
    if isinstance(model, StackedModel):
        return sum(map(complexity, [*model.models, model.aggregate]))
    if isinstance(model, TreeModel):
        return model.node_count()
    if isinstance(model, NaiveBayesModel):
        return sum(map(np.size, [*model.log_cont_prob, model.class_prob]))
    if isinstance(model, ConstantModel | MeanModel):
        return 1
    return _of_estimator(getattr(model, "skl_model", getattr(model, "estimator", None)))


def _of_estimator(fitted: Any) -> float:
    """Count by the attributes that scikit-learn documents for each family."""
    if hasattr(fitted, "n_parameters_"):
        return fitted.n_parameters_
    if hasattr(fitted, "steps"):
        return _of_estimator(fitted.steps[-1][1])
    if hasattr(fitted, "tree_"):
        return fitted.tree_.node_count
    if hasattr(fitted, "estimators_"):
        return sum(map(_of_estimator, np.asarray(fitted.estimators_, dtype=object).ravel()))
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
