import pickle
import subprocess
import sys

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner, NaiveBayesLearner
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
from Orange.ensembles.stack import StackedFitter
from Orange.evaluation import CA, CrossValidation
from Orange.modelling import KNNLearner, TreeLearner
from Orange.preprocess import Normalize, Randomize
from Orange.projection import PCA

from orangecontrib.ensemblelab.bridge.ensemble.members import Member
from orangecontrib.ensemblelab.bridge.ensemble.model import EnsembleLearner, EnsembleModel
from orangecontrib.ensemblelab.bridge.learners import OnDescriptors, fit
from orangecontrib.ensemblelab.bridge.models import predict
from orangecontrib.ensemblelab.bridge.rows import KnownRows
from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.voting.panel import Rule
from tests.stubs import Fixed, Raises

IRIS, HEART = Table("iris"), Table("heart_disease")
LEARNERS = {"bayes": NaiveBayesLearner(), "tree": TreeLearner(), "knn": KNNLearner()}


def without_target(data):
    return data.transform(Domain(data.domain.attributes))


def always_tied():
    answers = ([0.9, 0.1, 0], [0.1, 0.9, 0])
    members = [Member(str(each), Fixed(IRIS.domain, each, "")) for each in answers]
    return EnsembleModel(members, IRIS.domain.class_var, Rule(ties="random"))


def test_classes_are_matched_by_name_on_data_without_a_target():
    target = IRIS.domain.class_var
    backwards = DiscreteVariable(target.name, target.values[:0:-1])
    other = IRIS[50:].transform(Domain(IRIS.domain.attributes, backwards))
    ours = predict(KNNLearner()(other), without_target(IRIS[50:]), target)
    usual = KNNLearner()(IRIS[50:])(IRIS[50:], Fixed.Probs)
    np.testing.assert_allclose(ours.probabilities, usual)
    assert (ours.values == usual.argmax(axis=1)).all()


@pytest.mark.parametrize(
    "prepare", [lambda data: data, Normalize(), lambda data: PCA(2)(data)(data)]
)
def test_a_missing_descriptor_is_named_and_never_imputed(prepare):
    model = EnsembleLearner(LEARNERS, Rule())(prepare(IRIS))
    assert (model(IRIS) == IRIS.Y).mean() > 0.9
    with pytest.raises(InputError, match="lacks the descriptors petal width"):
        model(IRIS.transform(Domain(IRIS.domain.attributes[:3])))


def test_a_column_that_a_new_file_gives_another_type_is_converted():
    target = ContinuousVariable("y")
    counts = Table.from_numpy(Domain([ContinuousVariable("n")], target), [[0], [1], [2]], [5, 6, 7])
    bits = Table.from_numpy(Domain([DiscreteVariable("n", ("1", "0"))]), [[0], [1]])
    assert predict(KNNLearner(n_neighbors=1)(counts), bits, target).values.tolist() == [6, 5]


def test_members_keep_their_own_descriptors_and_preprocessing():
    models = [
        KNNLearner()(Normalize()(IRIS)),
        OnDescriptors(TreeLearner(), IRIS.domain.attributes[2:])(IRIS),
        KNNLearner()(IRIS),
    ]
    ensemble = EnsembleModel([Member("", each) for each in models], IRIS.domain.class_var, Rule())
    votes = sum(np.eye(3)[each(IRIS).astype(int)] for each in models)
    np.testing.assert_allclose(ensemble(IRIS, ensemble.Probs), votes / 3, atol=1e-8)


def test_a_random_tie_falls_the_same_alone_in_a_batch_and_without_the_target():
    model = always_tied()
    labels, probabilities = model(IRIS, model.ValueProbs)
    assert 0.3 < labels.mean() < 0.7
    assert (probabilities.argmax(axis=1) == labels).all()
    assert (model(without_target(IRIS[::-1])) == labels[::-1]).all()
    assert [model(row) for row in IRIS[:8]] == list(labels[:8])


def test_a_model_loaded_in_a_new_process_predicts_the_same(tmp_path):
    two = dict(list(LEARNERS.items())[:2])
    model = EnsembleLearner(two, Rule(ties="random", seed=5))(HEART[::2])
    (tmp_path / "model").write_bytes(pickle.dumps(model))
    script = (
        "import pickle, sys, Orange; model = pickle.load(open(sys.argv[1], 'rb'));"
        "print(model(Orange.data.Table('heart_disease')).tolist())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "model"], text=True)
    assert printed.strip() == str(model(HEART).tolist())


def test_the_learner_works_in_stacking_and_in_another_ensemble():
    inner = EnsembleLearner(LEARNERS, Rule())
    outer = EnsembleLearner({"inner": inner, "tree": TreeLearner()}, Rule("confidence-weighted"))
    stack = StackedFitter([inner, TreeLearner()], k=2)
    results = CrossValidation(k=2)(IRIS, [inner, TreeLearner(), outer, stack])
    assert not any(results.failed)
    surer = results.probabilities[:2].max(axis=2)
    by_hand = np.where(surer[0] > surer[1], *results.predicted[:2])
    assert (results.predicted[2] == by_hand)[abs(surer[0] - surer[1]) > 1e-6].all()
    assert CA(results)[3] >= CA(results)[:2].min() - 0.05


def test_calibration_uses_rows_that_the_member_did_not_train_on():
    noise = Randomize(rand_seed=0)(HEART)
    memoriser = {"a": KNNLearner(n_neighbors=1), "b": KNNLearner(n_neighbors=1)}
    model = EnsembleLearner(memoriser, Rule("average-adjusted-propensity"))(noise)
    assert model(noise, model.Probs).max() < 0.65


def test_a_member_that_fails_in_a_refit_is_named():
    with pytest.raises(InputError, match=r"The member bad failed\. RuntimeError: no convergence"):
        EnsembleLearner({**LEARNERS, "bad": Raises()}, Rule())(IRIS)


def test_a_learners_defaults_still_apply_after_the_users_preprocessor():
    learner = LogisticRegressionLearner(preprocessors=[Normalize()])
    assert (fit(learner, HEART)(HEART) == HEART.Y).mean() > 0.8


def test_training_rows_are_known_by_identity_and_from_another_copy_of_the_file():
    known = KnownRows.of(HEART[:100])
    for data in (HEART, Table("heart_disease"), without_target(HEART)):
        assert np.flatnonzero(known.among(data)).tolist() == list(range(100))
    titanic = Table("titanic")
    assert not KnownRows.of(titanic[::2]).among(titanic[1::2]).any()
