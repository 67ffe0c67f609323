"""Count a model's fitted parameters."""

from __future__ import annotations

from typing import Any

import numpy as np
from Orange.classification.majority import ConstantModel
from Orange.classification.naive_bayes import NaiveBayesModel
from Orange.ensembles.stack import StackedModel
from Orange.regression.mean import MeanModel
from Orange.tree import TreeModel

from ...core.complexity import count_parameters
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
    return count_parameters(getattr(model, "skl_model", getattr(model, "estimator", None)))
