"""The linear methods. For two classes they fit the 0/1 target as a number."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNetCV, LinearRegression, RidgeCV, lars_path
from sklearn.pipeline import make_pipeline
from sklearn.utils.extmath import softmax

from ...complexity import count_parameters
from ...regressors.linear import PartialLeastSquares
from .batched import BatchOfOne
from .training import Predictor, Training

PLS_COMPONENTS = 5
PRINCIPAL_COMPONENTS = 10
LAR_STEPS = 50


def pls(training: Training) -> Predictor:
    return BatchOfOne.fit(PartialLeastSquares, training, PLS_COMPONENTS)


@dataclass(frozen=True, eq=False)
class _Discriminant:
    projection: Predictor
    lines: _Lines

    @property
    def n_parameters_(self) -> float:
        return count_parameters(self.projection) + self.lines.n_parameters_

    def predict(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.lines.predict(self.projection.predict(X)))


def pls_lda(training: Training) -> Predictor:
    """Linear discriminant analysis of the values that PLS fits to the classes.

    For two classes this equals the analysis of the PLS scores. The small ridge keeps it defined
    when PLS separates the training rows perfectly, as it does on wide data.
    """
    projection = pls(training)
    fitted, classes = projection.predict(training.X), np.asarray(training.classes)
    members = np.equal.outer(classes, np.unique(classes))
    sizes = members.sum(axis=0)
    centres = fitted.T @ members / sizes
    residuals = fitted - members @ centres.T
    covariance = residuals.T @ residuals / len(fitted) + 1e-6 * np.eye(len(centres))
    slopes = np.linalg.solve(covariance, centres)
    intercepts = np.log(sizes) - (slopes * centres).sum(axis=0) / 2
    return _Discriminant(projection, _Lines(slopes, intercepts))


def pcr(training: Training) -> Predictor:
    rows, columns = training.X.shape
    projection = PCA(min(PRINCIPAL_COMPONENTS, rows - 1, columns), random_state=training.seed)
    return make_pipeline(projection, LinearRegression()).fit(training.X, training.y)


@dataclass(frozen=True, eq=False)
class _Lines:
    """Linear models, with slopes as descriptors × models."""

    slopes: np.ndarray
    intercepts: np.ndarray

    @property
    def n_parameters_(self) -> float:
        return int(np.count_nonzero(self.slopes)) + self.intercepts.size

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X @ self.slopes + self.intercepts


def lar(training: Training) -> Predictor:
    """Least angle regression, stopped at the step with the least held-out error."""
    X, y = training.X, training.y
    errors = sum(
        ((_lar_steps(X[train], y[train]).predict(X[test]) - y[test, None]) ** 2).sum(axis=0)
        for train, test in training.inner_folds()
    )
    steps, best = _lar_steps(X, y), [np.argmin(errors)]
    return _Lines(steps.slopes[:, best], steps.intercepts[best])


def _lar_steps(X: np.ndarray, y: np.ndarray) -> _Lines:
    """Return the model after each step. A path that ends early repeats its last model."""
    centred, residual = X - X.mean(axis=0), y - y.mean()
    path = lars_path(centred, residual, max_iter=LAR_STEPS, eps=1e-8)[2]
    # Every true step lowers the training error; on collinear descriptors the path can go astray.
    errors = ((centred @ path - residual[:, None]) ** 2).sum(axis=0)
    last = np.logical_and.accumulate(np.diff(errors) <= 1e-9 * errors[0]).sum()
    slopes = path[:, np.minimum(np.arange(LAR_STEPS + 1), last)]
    return _Lines(slopes, y.mean() - X.mean(axis=0) @ slopes)


def elastic_net(training: Training, l1_ratio: float = 0.5) -> Predictor:
    X, y = training.X, training.y
    keeps_nothing = max(np.abs((y - y.mean()) @ X).max() / len(y) / l1_ratio, 1e-12)
    estimator = ElasticNetCV(
        l1_ratio=l1_ratio,
        alphas=keeps_nothing * np.geomspace(1, 0.01, 12),
        cv=list(training.inner_folds()),
        tol=1e-3,
    )
    return estimator.fit(X, y)


def lasso(training: Training) -> Predictor:
    return elastic_net(training, l1_ratio=1)


def ridge(training: Training) -> Predictor:
    return RidgeCV(alphas=np.logspace(-3, 4, 8)).fit(training.X, training.y)
