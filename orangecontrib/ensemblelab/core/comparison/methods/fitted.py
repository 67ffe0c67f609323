"""What all built-in methods share: preparing the data, and turning outputs into predictions."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning

from ...regressors.preparation import Preparation
from .training import Predictor, Training

#: Scores within this distance of 0 or 1, or beyond them, are bent so as to stay between the two.
_EDGE = 0.01


@dataclass(frozen=True, eq=False)
class _Constant:
    outputs: np.ndarray

    @property
    def n_parameters_(self) -> float:
        return self.outputs.size

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.tile(self.outputs, (len(X), 1))


@dataclass(frozen=True, eq=False)
class Fitted:
    """A trained method. `classes` are those that it saw, or None for a numeric target."""

    preparation: Preparation
    varying: np.ndarray
    predictor: Predictor
    classes: np.ndarray | None
    level: float
    unit: float
    unbounded: bool

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return a number per row, or rows × `classes` of probabilities."""
        with config_context(assume_finite=True, skip_parameter_validation=True):
            scaled = self.preparation.apply(X[None])[0].compress(self.varying, axis=1)
            outputs = self.predictor.predict(scaled).reshape(len(X), -1)
        if self.classes is None:
            return self.level + self.unit * outputs[:, 0]
        if self.unbounded:
            outputs = _bent(outputs)
        if outputs.shape[1] < len(self.classes):
            return np.column_stack([1 - outputs, outputs])
        return outputs / outputs.sum(axis=1, keepdims=True)


def fit(
    learn: Callable[[Training], Predictor],
    X: np.ndarray,
    y: np.ndarray,
    categorical: bool,
    seed: int,
    unbounded: bool,
) -> Fitted:
    """Impute, scale and learn, from these rows alone. With nothing to learn, predict the mean."""
    preparation = Preparation.of(X[None])
    scaled = preparation.apply(X[None])[0]
    varying = scaled.any(axis=0)
    classes, codes, level, unit = None, None, 0.0, 1.0
    if categorical:
        classes, codes = np.unique(y, return_inverse=True)
        Y = np.eye(len(classes))[codes, int(len(classes) == 2) :]
    else:
        level, unit = y.mean(), y.std() or 1.0
        Y = (y[:, None] - level) / unit
    predictor: Predictor = _Constant(Y.mean(axis=0))
    if varying.any() and np.ptp(y) > 0:
        quick = config_context(assume_finite=True, skip_parameter_validation=True)
        with quick, warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is intended.
            predictor = learn(Training(scaled.compress(varying, axis=1), Y, codes, seed))
    return Fitted(preparation, varying, predictor, classes, level, unit, unbounded)


def _bent(scores: np.ndarray) -> np.ndarray:
    """Make probabilities of a linear method's scores. Clipping would lose their order."""
    inner = np.clip(scores, _EDGE, 1 - _EDGE)
    beyond = scores - inner
    return inner + _EDGE * beyond / (_EDGE + np.abs(beyond))
