"""The built-in methods as scikit-learn estimators, which is how they leave as candidates."""

from __future__ import annotations

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier

from ...complexity import count_parameters
from ...errors import InputError
from ...prediction import target_kind
from ...regressors.preparation import checked
from ...running import Dataset
from .catalog import METHODS


class _BuiltinEstimator(BaseEstimator):
    def __init__(self, method: str = "tree", random_state: int = 0) -> None:
        self.method = method
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on descriptors that may have missing values, and numbers or class indices."""
        X, y = checked(X, y)
        method, categorical = METHODS[self.method], is_classifier(self)
        kind = target_kind(max(2, len(np.unique(y))) if categorical else 0)
        if kind not in method.kinds:
            raise InputError(f"{method.label} cannot predict a {kind} target. Use another method.")
        self.model_ = method.fit(X, y, categorical, self.random_state)
        return self

    def seconds(self, n_rows: int, n_columns: int) -> float:
        """Estimate roughly the time of a fit."""
        return METHODS[self.method].seconds(Dataset.of_shape(n_rows, n_columns))

    @property
    def n_parameters_(self) -> float:
        return count_parameters(self.model_.predictor)


class BuiltinRegressor(RegressorMixin, _BuiltinEstimator):
    """A built-in method, named by its key, for a numeric target."""

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.model_.predict(np.asarray(X, dtype=float))


class BuiltinClassifier(ClassifierMixin, _BuiltinEstimator):
    """A built-in method, named by its key, for classes."""

    @property
    def classes_(self) -> np.ndarray:
        return np.asarray(self.model_.classes)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return self.model_.predict(np.asarray(X, dtype=float))

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
