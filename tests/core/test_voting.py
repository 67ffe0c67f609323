import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_diabetes, load_wine, make_classification
from sklearn.ensemble import VotingClassifier, VotingRegressor
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from orangecontrib.ensemblelab.core import InputError, average, vote
from orangecontrib.ensemblelab.core.hashing import copied_rows, hash_rows
from orangecontrib.ensemblelab.core.voting.calibration import fit_sigmoid
from orangecontrib.ensemblelab.core.voting.methods import methods_for, ties_for

seeds = st.integers(0, 10**6)
flag_rules = st.tuples(st.sampled_from(methods_for("binary")), st.sampled_from(ties_for("binary")))
class_rules = st.tuples(
    st.sampled_from(methods_for("multiclass")), st.sampled_from(ties_for("multiclass"))
)


def flag(*propensities):
    p = np.array(propensities, dtype=float).reshape(len(propensities), -1)
    return np.stack([1 - p, p], axis=-1)


def coarse(seed, n_classes):
    """Four members with so few distinct probabilities that ties of every kind are common."""
    counts = np.random.default_rng(seed).integers(1, 4, (4, 60, n_classes))
    return counts / counts.sum(axis=2, keepdims=True)


@pytest.mark.parametrize(
    ("method", "label", "confidence"),
    [
        ("voting", 1, 0.6),
        ("confidence-weighted", 1, 0.334),
        ("highest-confidence", 0, 0.95),
        ("raw-propensity-weighted", 0, 0.26),
        ("average-raw-propensity", 0, 1 - 0.404),
    ],
)
def test_the_worked_example_holds(method, label, confidence):
    table = flag(0.55, 0.60, 0.52, 0.05, 0.30)
    outcome = vote(table, method)
    assert (outcome.labels[0], outcome.confidence[0]) == (label, pytest.approx(confidence))
    if "raw" in method:
        adjusted = vote(flag(*[0.9] * 5), method.replace("raw", "adjusted"), adjusted=table[..., 1])
        assert (adjusted.labels[0], adjusted.confidence[0]) == (label, pytest.approx(confidence))


def test_voting_agrees_with_scikit_learn_where_there_is_no_tie():
    X, y = load_wine(return_X_y=True)
    members = [
        GaussianNB(),
        KNeighborsClassifier(7, weights="distance"),
        DecisionTreeClassifier(max_depth=1),
    ]
    peer = VotingClassifier([(str(i), each) for i, each in enumerate(members)]).fit(X[::2], y[::2])
    ours = vote([each.predict_proba(X) for each in peer.estimators_])
    assert ours.tied.mean() < 0.1
    assert (ours.labels == peer.predict(X))[~ours.tied].all()


def test_average_propensity_is_scikit_learns_soft_voting():
    X, y = make_classification(random_state=0)
    members = [("a", GaussianNB()), ("b", KNeighborsClassifier())]
    peer = VotingClassifier(members, voting="soft").fit(X[::2], y[::2])
    ours = vote([each.predict_proba(X) for each in peer.estimators_], "average-raw-propensity")
    np.testing.assert_allclose(ours.probabilities, peer.predict_proba(X), atol=1e-8)
    assert (ours.labels == peer.predict(X)).all()


def test_the_average_agrees_with_scikit_learn_and_its_error_with_scipy():
    X, y = load_diabetes(return_X_y=True)
    members = [("a", Ridge()), ("b", KNeighborsRegressor()), ("c", DecisionTreeRegressor())]
    peer = VotingRegressor(members).fit(X, y)
    ours = average(peer.transform(X).T)
    np.testing.assert_allclose(ours.mean, peer.predict(X))
    np.testing.assert_allclose(ours.standard_error, stats.sem(peer.transform(X), axis=1))


def test_a_tie_goes_to_the_most_confident_of_the_tied_classes_only():
    table = [[0.5, 0.3, 0.2], [0.5, 0.3, 0.2], [0.1, 0.7, 0.2], [0.3, 0.4, 0.3], [0, 0.01, 0.99]]
    assert vote(np.array(table)[:, None]).labels.tolist() == [1]


def test_propensity_ties_follow_the_raw_or_the_adjusted_values():
    table, adjusted = flag(0.9, 0.2), [[0.6], [0.1]]
    assert vote(table, ties="raw-propensity", adjusted=adjusted).labels[0] == 1
    assert vote(table, ties="adjusted-propensity", adjusted=adjusted).labels[0] == 0


def test_sums_equal_up_to_rounding_are_a_tie():
    assert vote(flag(0.6, 0.7, 0.35, 0.35), "confidence-weighted").tied[0]


def test_random_ties_are_fair_and_follow_the_seed():
    table = flag([0.9] * 4000, [0.2] * 4000)
    first, second = (vote(table, ties="random", seed=seed).labels for seed in (0, 1))
    assert abs(first.mean() - 0.5) < 0.03
    assert abs((first == second).mean() - 0.5) < 0.03


def test_a_members_own_label_is_its_vote_even_if_less_probable():
    outcome = vote(flag(0.4, 0.4, 0.1), labels=[[1], [1], [0]])
    assert outcome.labels.tolist() == [1]


def test_a_member_without_a_prediction_sits_the_row_out():
    outcome = vote(flag([0.9, np.nan], [np.nan, np.nan], [0.8, np.nan]), "confidence-weighted")
    assert outcome.labels.tolist() == [1, -1]
    np.testing.assert_allclose(outcome.confidence, [0.85, np.nan])
    mean = average([[1, np.nan], [np.nan, 5], [3, np.nan]])
    np.testing.assert_allclose([mean.mean, mean.standard_error], [[2, 5], [1, np.nan]])


@given(seeds, st.one_of(st.tuples(st.just(2), flag_rules), st.tuples(st.just(4), class_rules)))
def test_the_order_of_members_rows_and_classes_changes_nothing(seed, case):
    n_classes, (method, ties) = case
    rng, table, names = np.random.default_rng(seed), coarse(seed, n_classes), np.array(list("abcd"))
    adjusted, keys = rng.integers(1, 10, (4, 60)) / 10, np.arange(60)
    members, rows, classes = (rng.permutation(size) for size in table.shape)
    plain = vote(table, method, ties, 1, adjusted, seed, keys, class_names=names[:n_classes])
    mixed = vote(
        table[members][:, rows][..., classes],
        method,
        ties,
        list(classes).index(1),
        adjusted[members][:, rows],
        seed,
        keys[rows],
        class_names=names[classes],
    )
    assert (classes[mixed.labels] == plain.labels[rows]).all()
    np.testing.assert_allclose(mixed.confidence, plain.confidence[rows])
    np.testing.assert_allclose(
        mixed.probabilities, plain.probabilities[rows][:, classes], atol=1e-8
    )


@given(seeds, flag_rules)
def test_the_winner_is_always_the_most_probable_class(seed, rule):
    table = coarse(seed, 2)
    outcome = vote(table, *rule, adjusted=table[::-1, :, 1])
    assert (outcome.probabilities.argmax(axis=1) == outcome.labels).all()
    np.testing.assert_allclose(outcome.probabilities.sum(axis=1), 1)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (coarse(0, 3), {"method": "average-raw-propensity"}, "needs a target with two classes"),
        (coarse(0, 2), {"method": "average-adjusted-propensity"}, "needs calibrated values"),
        (coarse(0, 2), {"ties": "adjusted-propensity"}, "needs calibrated values"),
        (coarse(0, 2), {"ties": "first"}, "Choose one of"),
        (coarse(0, 2)[0], {}, "members × rows × classes"),
    ],
)
def test_a_bad_call_names_the_cure(table, options, message):
    with pytest.raises(InputError, match=message):
        vote(table, **options)


class AsScore(ClassifierMixin, BaseEstimator):
    """Hands on a propensity as a score. Newer scikit-learn takes the logit of a probability."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return X[:, 1]

    def predict(self, X):
        return X.argmax(axis=1)


def test_the_sigmoid_is_scikit_learns():
    X, y = make_classification(400, random_state=0)
    model = GaussianNB().fit(X[:100], y[:100])
    raw = model.predict_proba(X)
    split = [(np.arange(100), np.arange(100, 400))]
    peer = CalibratedClassifierCV(AsScore(), method="sigmoid", cv=split).fit(raw, y)
    sigmoid = fit_sigmoid(raw[100:, 1], y[100:] == 1, "yes")
    ours = np.c_[sigmoid.adjust(raw[:, 0], "no"), sigmoid.adjust(raw[:, 1], "yes")]
    np.testing.assert_allclose(ours, peer.predict_proba(raw), atol=1e-4)


@given(seeds)
def test_a_rows_key_depends_on_its_named_values_alone(seed):
    X = np.random.default_rng(seed).normal(size=(30, 3))
    keys = hash_rows(X, "abc")
    assert len(set(keys)) == 30
    assert (hash_rows(X[5:, ::-1], "cba") == keys[5:]).all()
    assert (hash_rows(X[:, ::-1], "abc") != keys).all()


def test_equal_rows_count_as_copies_only_beyond_coincidence():
    rng = np.random.default_rng(0)
    assert not copied_rows(rng.integers(8, size=50), rng.integers(8, size=200), 3).any()
    assert copied_rows(np.arange(190, 240), np.arange(200), 3).sum() == 10
    assert copied_rows(np.arange(199, 240), np.arange(200), 30).sum() == 1
