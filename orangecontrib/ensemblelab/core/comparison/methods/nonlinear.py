"""Trees, neighbours and the neural network.

A regression tree on 0/1 outputs splits as by the Gini index, so one kind serves every target.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.tree import DecisionTreeRegressor

from ...complexity import count_parameters
from ...regressors.neighbours import NearestNeighbours
from .batched import BatchOfOne
from .training import Predictor, Training

LEAF_ROWS = 5
TREES = 100
NEIGHBOURS = 10
HIDDEN_UNITS = 5
ITERATIONS = 100


def tree(training: Training) -> Predictor:
    estimator = DecisionTreeRegressor(min_samples_leaf=LEAF_ROWS, random_state=training.seed)
    return estimator.fit(training.X, training.y)


@dataclass(frozen=True, eq=False)
class _Forest:
    trees: list[DecisionTreeRegressor]

    @property
    def n_parameters_(self) -> float:
        return sum(map(count_parameters, self.trees))

    def predict(self, X: np.ndarray) -> np.ndarray:
        X = np.ascontiguousarray(X, dtype=np.float32)
        total = sum(each.predict(X, check_input=False) for each in self.trees)
        return np.divide(total, len(self.trees))


def random_forest(training: Training) -> Predictor:
    """Breiman's forest of scikit-learn's trees, without the overhead of its own forest."""
    X = np.asfortranarray(training.X, dtype=np.float32)
    random = np.random.RandomState(training.seed)
    share = 1 / 3 if training.classes is None else "sqrt"
    trees = []
    for _ in range(TREES):
        drawn = np.bincount(random.randint(len(X), size=len(X)), minlength=len(X)).astype(float)
        member = DecisionTreeRegressor(
            max_features=share, min_samples_split=LEAF_ROWS, random_state=random
        )
        trees.append(member.fit(X, training.Y, sample_weight=drawn, check_input=False))
    return _Forest(trees)


def knn(training: Training) -> Predictor:
    return BatchOfOne.fit(NearestNeighbours, training, min(NEIGHBOURS, len(training.X) // 2))


@dataclass(frozen=True, eq=False)
class _Network:
    estimator: MLPClassifier | MLPRegressor
    centre: np.ndarray

    @property
    def n_parameters_(self) -> float:
        return count_parameters(self.estimator)

    def predict(self, X: np.ndarray) -> np.ndarray:
        if isinstance(self.estimator, MLPRegressor):
            return self.estimator.predict(X - self.centre)
        return self.estimator.predict_proba(X - self.centre)


def neural_network(training: Training) -> Predictor:
    numeric = training.classes is None
    estimator = (MLPRegressor if numeric else MLPClassifier)(
        hidden_layer_sizes=(HIDDEN_UNITS,),
        activation="tanh",
        solver="lbfgs",
        alpha=1.0 if numeric else 0.3,
        max_iter=ITERATIONS,
        tol=1e-3,
        random_state=training.seed,
    )
    centre = training.X.mean(axis=0)
    estimator.fit(training.X - centre, training.y if numeric else training.classes)
    return _Network(estimator, centre)
