"""The table of built-in methods."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...partitions import Fold
from ...prediction import Kind
from ...running import Dataset
from . import linear, nonlinear, svm
from .fitted import Fitted, fit
from .training import Predictor, Training

_ANY: tuple[Kind, ...] = ("numeric", "binary", "multiclass")
#: A method for these kinds fits two classes as the numbers 0 and 1.
_AS_NUMBER: tuple[Kind, ...] = ("numeric", "binary")
_CLASSES: tuple[Kind, ...] = ("binary", "multiclass")


@dataclass(frozen=True)
class Builtin:
    """A built-in method, which the runner can cross-validate on a Dataset.

    `cost` is roughly the milliseconds of a fit on 500 rows of 100 descriptors. Those that are
    `quick` are on by default.
    """

    key: str
    label: str
    kinds: tuple[Kind, ...]
    learn: Callable[[Training], Predictor]
    cost: float
    quick: bool
    settings: str

    def fit(self, X: np.ndarray, y: np.ndarray, categorical: bool, seed: int) -> Fitted:
        return fit(self.learn, X, y, categorical, seed, unbounded=self.kinds == _AS_NUMBER)

    def seconds(self, data: Dataset) -> float:
        rows, columns = data.X.shape
        return self.cost / 1000 * (0.5 + math.pow(rows / 500, 1.5) * (columns + 20) / 240)

    def predict_folds(self, data: Dataset, folds: Sequence[Fold]) -> list[np.ndarray]:
        return [self._predict(data, fold) for fold in folds]

    def _predict(self, data: Dataset, fold: Fold) -> np.ndarray:
        model = self.fit(data.X[fold.train], data.y[fold.train], data.n_classes > 0, fold.seed)
        predicted = model.predict(data.X[fold.test])
        if model.classes is None:
            return predicted
        probabilities = np.zeros((len(predicted), data.n_classes))
        probabilities[:, model.classes.astype(int)] = predicted
        return probabilities


_TUNED = "chosen by 3-fold cross-validation within the training rows"

# fmt: off
METHODS: Mapping[str, Builtin] = {method.key: method for method in (
    Builtin("tree", "Tree", _ANY, nonlinear.tree, 8, True,
            f"a decision tree with at least {nonlinear.LEAF_ROWS} rows in a leaf"),
    Builtin("forest", "Random forest", _ANY, nonlinear.random_forest, 250, False,
            f"{nonlinear.TREES} trees, each split chosen among the square root (classes) or a "
            "third (numbers) of the descriptors"),
    Builtin("svm", "SVM", _ANY, svm.svm, 25, True,
            "a support vector machine with a Gaussian kernel and C = 1"),
    Builtin("network", "Neural network", _ANY, nonlinear.neural_network, 40, False,
            f"one hidden layer of {nonlinear.HIDDEN_UNITS} tanh units, with weight decay"),
    Builtin("knn", "kNN", _ANY, nonlinear.knn, 3, True,
            f"the {nonlinear.NEIGHBOURS} nearest neighbours, and all tied with the last"),
    Builtin("pls", "PLS", _AS_NUMBER, linear.pls, 2, True,
            f"partial least squares with {linear.PLS_COMPONENTS} components"),
    Builtin("pls_lda", "PLS-LDA", _CLASSES, linear.pls_lda, 3, True,
            f"linear discriminant analysis after PLS with {linear.PLS_COMPONENTS} components"),
    Builtin("pcr", "PCR", _AS_NUMBER, linear.pcr, 8, False,
            f"least squares on {linear.PRINCIPAL_COMPONENTS} principal components"),
    Builtin("lar", "LAR", _AS_NUMBER, linear.lar, 30, False,
            f"least angle regression with up to {linear.LAR_STEPS} steps, {_TUNED}"),
    Builtin("lasso", "Lasso", _AS_NUMBER, linear.lasso, 60, False,
            f"least squares with an L1 penalty, {_TUNED}"),
    Builtin("elastic_net", "Elastic net", _AS_NUMBER, linear.elastic_net, 60, False,
            f"least squares with equal L1 and L2 penalties, {_TUNED}"),
    Builtin("ridge", "Ridge", _AS_NUMBER, linear.ridge, 6, True,
            "least squares with an L2 penalty, chosen by leave-one-out within the training rows"),
)}
# fmt: on


def methods_for(kind: Kind) -> list[Builtin]:
    """Return the methods that can predict this kind of target."""
    return [method for method in METHODS.values() if kind in method.kinds]
