from unittest.mock import patch

import pytest
from Orange.data import Table
from Orange.modelling import KNNLearner
from Orange.preprocess import Normalize

from orangecontrib.ensemblelab.bridge.estimators import EstimatorLearner
from orangecontrib.ensemblelab.bridge.learners import OnDescriptors, train_models
from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.core.comparison.methods.estimators import BuiltinRegressor
from orangecontrib.ensemblelab.core.running import Execution
from orangecontrib.ensemblelab.core.running.processes import Processes

HOUSING = Table("housing")
RIDGE = EstimatorLearner(BuiltinRegressor("ridge"), "ridge")


@pytest.mark.parametrize(
    ("learner", "needs_worker"),
    [
        (RIDGE, False),
        (OnDescriptors(RIDGE, HOUSING.domain.attributes[:3]), False),
        (EstimatorLearner(make_regressor("BG-PLS"), "small"), False),
        (EstimatorLearner(make_regressor("BG-M5P", members=1000), "large"), True),
        (EstimatorLearner(make_regressor("PLS"), "preprocessed", [Normalize()]), True),
        (KNNLearner(), True),
    ],
    ids=str,
)
def test_only_small_fits_of_our_own_code_do_without_a_worker(learner, needs_worker):
    class Sent(Exception):
        pass

    with patch.object(Processes, "submit", side_effect=Sent):
        try:
            (model,) = train_models([learner], HOUSING, 0, Execution(isolate=True))
        except Sent:
            assert needs_worker
        else:
            assert (needs_worker, model(HOUSING).shape) == (False, (506,))
