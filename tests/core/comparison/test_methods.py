import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR

from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.comparison.methods import METHODS, methods_for, svm
from orangecontrib.ensemblelab.core.comparison.methods.estimators import (
    BuiltinClassifier,
    BuiltinRegressor,
)

LOADERS = {"numeric": load_diabetes, "binary": load_breast_cancer, "multiclass": load_wine}
CASES = [(kind, method.key) for kind in LOADERS for method in methods_for(kind)]


def halves(kind):
    X, y = LOADERS[kind](return_X_y=True)
    return X[::2].copy(), y[::2], X[1::2].copy(), y[1::2]


def estimator(kind, key):
    return (BuiltinRegressor if kind == "numeric" else BuiltinClassifier)(key)


@pytest.mark.parametrize(("kind", "key"), CASES)
def test_every_method_learns_despite_missing_values(kind, key):
    X, y, new, actual = halves(kind)
    X[::7, 1] = new[::5, 3] = np.nan
    model = estimator(kind, key).fit(X, y)
    assert model.score(new, actual) > (0.8 if kind != "numeric" else 0 if key == "tree" else 0.2)
    if kind != "numeric":
        probabilities = model.predict_proba(new)
        assert probabilities.min() >= 0
        np.testing.assert_allclose(probabilities.sum(axis=1), 1)


@pytest.mark.parametrize(("kind", "key"), CASES)
def test_three_rows_of_rank_one_still_give_predictions(kind, key):
    X = np.outer([0, 1, 3], np.arange(8.0))
    y = [0, 1, 2] if kind == "multiclass" else [0, 0, 1]
    model = estimator(kind, key).fit(X, y)
    assert np.isfinite(model.model_.predict(X + 1)).all()


@pytest.mark.parametrize("key", ["svm", "lasso"])
def test_with_nothing_to_learn_the_mean_is_predicted(key):
    assert BuiltinRegressor(key).fit(np.ones((4, 2)), [1, 2, 3, 6]).predict([[5, 5]]) == [3]
    assert BuiltinClassifier(key).fit(np.eye(3), [1, 1, 1]).predict(np.eye(3)[:1]) == [1]


@pytest.mark.parametrize(
    ("key", "oracle"),
    [("pls", PLSRegression(5, scale=False)), ("knn", KNeighborsRegressor(10)), ("svm", SVR())],
)
def test_regressors_equal_scikit_learns_on_scaled_data(key, oracle):
    X, y, new, _ = halves("numeric")
    scaler = MinMaxScaler().fit(X)
    if key == "svm":
        oracle.gamma = 1 / scaler.transform(X).var(axis=0).sum()
    oracle.fit(scaler.transform(X), (y - y.mean()) / y.std())
    expected = oracle.predict(scaler.transform(new)).ravel() * y.std() + y.mean()
    np.testing.assert_allclose(BuiltinRegressor(key).fit(X, y).predict(new), expected, atol=0.2)


def test_pls_lda_equals_discriminant_analysis_of_the_pls_scores():
    X, y, _, _ = halves("binary")
    scores = PLSRegression(5, scale=False).fit_transform(MinMaxScaler().fit_transform(X), y)[0]
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(scores, y).predict_proba(scores)
    ours = BuiltinClassifier("pls_lda").fit(X, y).predict_proba(X)
    np.testing.assert_allclose(ours, expected, atol=1e-4)


def test_the_forest_is_as_good_as_scikit_learns():
    X, y, new, actual = halves("binary")
    ours, theirs = (
        roc_auc_score(actual, each.fit(X, y).predict_proba(new)[:, 1])
        for each in (BuiltinClassifier("forest"), RandomForestClassifier(random_state=0))
    )
    assert ours == pytest.approx(theirs, abs=0.01)


def test_the_svm_is_the_same_without_its_kernel_matrix(monkeypatch):
    X, y, new, _ = halves("binary")
    expected = BuiltinClassifier("svm").fit(X, y).predict_proba(new)
    monkeypatch.setattr(svm, "_MATRIX_ROWS", 0)
    ours = BuiltinClassifier("svm").fit(X, y).predict_proba(new)
    np.testing.assert_allclose(ours, expected, atol=1e-3)


def test_a_linear_score_keeps_its_order_beyond_0_and_1():
    X = np.linspace(0, 1, 20)[:, None]
    scores = BuiltinClassifier("pls").fit(X, X[:, 0] > 0.5).predict_proba(3 * X - 1)[:, 1]
    assert (np.diff(np.concatenate([[0], scores, [1]])) > 0).all()


def test_a_method_refuses_a_target_that_it_cannot_predict():
    with pytest.raises(InputError, match=f"{METHODS['ridge'].label} cannot predict a multiclass"):
        BuiltinClassifier("ridge").fit(np.eye(3), [0, 1, 2])
