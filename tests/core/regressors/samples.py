"""Small generated data sets, and ways to run an algorithm on them."""

from types import SimpleNamespace

import numpy as np

from orangecontrib.ensemblelab.core.partitions import assign_folds, list_folds
from orangecontrib.ensemblelab.core.regressors import Algorithm


def sample(rows=60, columns=5, seed=0, noise=0.1):
    """Return descriptors that span exactly 0..1, a bent target, and new rows inside that span."""
    rng = np.random.default_rng(seed)
    X = rng.random((rows, columns))
    X = (X - X.min(axis=0)) / np.ptp(X, axis=0)
    y = 2 * np.abs(X[:, 0] - 0.4) + X[:, 1] - 0.5 * X[:, -1] + noise * rng.normal(size=rows)
    return X, y, rng.uniform(0.2, 0.8, (25, columns))


def data(X, y, groups=None):
    return SimpleNamespace(X=X, y=y, groups=groups)


def halves(rows, splits=1):
    return list_folds(assign_folds(rows, splits, 2))


def predictions(name, X, y, folds=None, **fields):
    folds = folds or halves(len(y))
    return np.concatenate(Algorithm.named(name, **fields).predict_folds(data(X, y), folds))


def mean_rmse(name, X, y, folds, **fields):
    results = Algorithm.named(name, **fields).predict_folds(data(X, y), folds)
    errors = [result - y[fold.test] for result, fold in zip(results, folds, strict=True)]
    return np.mean([np.sqrt(np.mean(error**2)) for error in errors])
