import math

import pytest
from Orange import modelling
from Orange.classification import LogisticRegressionLearner, NaiveBayesLearner
from Orange.data import Table
from Orange.regression import LinearRegressionLearner, PLSRegressionLearner

from orangecontrib.ensemblelab.bridge.ensemble.model import EnsembleLearner
from orangecontrib.ensemblelab.bridge.estimators import EstimatorLearner
from orangecontrib.ensemblelab.bridge.ranker.complexity import complexity
from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.comparison.methods import METHODS
from orangecontrib.ensemblelab.core.comparison.methods.estimators import (
    BuiltinClassifier,
    BuiltinRegressor,
)
from orangecontrib.ensemblelab.core.voting.panel import Rule
from tests.stubs import Fixed

LINEAR, PLS = LinearRegressionLearner(), PLSRegressionLearner(n_components=2)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize(
    ("learner", "data", "expected"),
    [
        (LINEAR, "housing", 13 + 1),
        (LogisticRegressionLearner(max_iter=1000), "iris", 3 * (4 + 1)),
        (PLS, "housing", 2 * (13 + 1) + 1),
        (modelling.TreeLearner(max_depth=2), "housing", 7),
        (modelling.RandomForestLearner(n_estimators=4, max_depth=1), "housing", 4 * 3),
        (modelling.GBLearner(n_estimators=4, max_depth=1), "housing", 4 * 3),
        (modelling.XGBLearner(n_estimators=4, max_depth=1), "housing", 4 * 3),
        (modelling.SVMLearner(kernel="linear"), "housing", 13 + 1),
        (modelling.KNNLearner(), "iris", 150 * (4 + 1)),
        (NaiveBayesLearner(), "titanic", 2 * (4 + 2 + 2) + 2),
        (modelling.NNLearner(hidden_layer_sizes=(2,), max_iter=1), "iris", 5 * 2 + 3 * 3),
        (modelling.ConstantLearner(), "iris", 1),
        (EnsembleLearner({"a": LINEAR, "b": PLS}, Rule()), "housing", 14 + 29),
        (EstimatorLearner(BuiltinRegressor("ridge"), "ridge"), "housing", 13 + 1),
        (EstimatorLearner(BuiltinClassifier("network"), "network"), "iris", 5 * 5 + 6 * 3),
        (EstimatorLearner(make_regressor("SLR"), "SLR"), "housing", 2),
    ],
    ids=str,
)
def test_complexity_is_the_number_of_fitted_parameters(learner, data, expected):
    assert complexity(learner(Table(data))) == expected


def test_a_kernel_machine_counts_its_support_vectors():
    model = modelling.SVMLearner()(Table("housing"))
    assert complexity(model) == len(model.skl_model.support_) + 1


@pytest.mark.parametrize("key", METHODS)
def test_every_built_in_method_of_split_comparator_has_a_complexity(key):
    assert complexity(EstimatorLearner(BuiltinClassifier(key), key)(Table("heart_disease"))) > 1


def test_an_unfamiliar_model_has_no_complexity():
    assert math.isnan(complexity(Fixed(Table("housing").domain, 1, "")))
