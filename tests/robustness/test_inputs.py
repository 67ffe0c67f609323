"""Awkward data and learners, through every widget that they can reach."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from Orange.base import Learner
from Orange.classification import LogisticRegressionLearner
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    TimeVariable,
)
from Orange.preprocess import Normalize
from Orange.regression import LinearRegressionLearner, PLSRegressionLearner

from orangecontrib.ensemblelab.bridge.frames import read_scores
from tests.robustness.rig import COMPARING, WIDGETS, numbers, regressors
from tests.stubs import Crashes, Fixed, Raises, named

every_widget = pytest.mark.parametrize("key", WIDGETS)


class Answers(Learner):
    def __init__(self, answer, name):
        super().__init__()
        self.answer, self.name = answer, name

    def fit_storage(self, data):
        return Fixed(data.domain, self.answer, self.name)


class NeverOnAllRows(Normalize):
    def __call__(self, data):
        assert len(data) < len(numbers())
        return super().__call__(data)


def changed(X=None, y=None):
    """Return the usual data with a value put in at some rows of the column b, or of the target."""
    data = numbers()
    with data.unlocked():
        for column, change in ((data.X[:, 1], X), (data.Y, y)):
            if change:
                column[change[0]] = change[1]
    return data


def findings(rig):
    """Return the numbers that a widget arrives at."""
    if rig.key in ("ensemble", "builder"):
        return rig.output("model")(numbers(5, seed=9))
    return rig.output("ranking" if rig.key == "ranker" else "scores").X


def opened(tmp_path, frame, **options):
    """Save a frame, and open it as the File widget does."""
    frame.rename(columns={"y": "cC#y"}).to_csv(tmp_path / "set0.csv", index=False, **options)
    return Table(str(tmp_path / "set0.csv"))


def as_frame(data):
    return pd.DataFrame(np.column_stack([data.X, data.Y]), columns=list("abcy"))


@every_widget
def test_forms_of_the_same_data_give_the_same_numbers(rig, key, tmp_path):
    data = numbers()
    expected = findings(rig(key).train(data))
    remarks = data.add_column(StringVariable("remark"), np.array(["ok", ""] * 15, dtype=object))
    for form in (data.to_sparse(), remarks):
        assert_allclose(findings(rig(key).train(form)), expected, rtol=1e-4)
    for heading, ids in (("Compound ID", np.arange(30) * 7 + 500), ("", np.arange(30))):
        frame = as_frame(data)
        frame.insert(0, heading, ids)
        widget = rig(key).train(opened(tmp_path, frame))
        assert_allclose(findings(widget), expected)
        assert f"because it is an id: {heading or 'Feature 1'}" in widget.said


@every_widget
def test_rows_without_a_target_are_counted_and_change_no_number(rig, key):
    widget = rig(key).train(changed(y=(slice(26, None), np.nan)))
    assert "4 rows" in widget.said
    assert_allclose(findings(widget), findings(rig(key).train(numbers()[:26])))


@every_widget
def test_gaps_times_categories_and_a_preprocessor_stop_no_learner(rig, key):
    data = changed(X=(slice(4), np.nan))
    data = data.add_column(TimeVariable("day"), 1e9 + 86400 * (np.arange(30.0) % 7))
    data = data.add_column(DiscreteVariable("kind", ["p", "q", "r"]), np.arange(30.0) % 3)
    learners = [LinearRegressionLearner([Normalize()]), PLSRegressionLearner(n_components=20)]
    widget = rig(key).train(data, learners)
    assert widget.said and not widget.widget.Error.active and not widget.widget.Warning.active


@pytest.mark.parametrize("key", ["ranker", "comparator", "benchmark"])
def test_a_preprocessor_is_fitted_on_training_rows_only(rig, key):
    widget = rig(key).train(numbers(), [LinearRegressionLearner([NeverOnAllRows()])])
    assert "linear regression" in widget.widget.verdict and not widget.widget.Warning.active


def test_models_whose_classes_come_in_another_order_rank_the_same(rig):
    data, test = (numbers(seed=seed, classes=("no", "yes")) for seed in (0, 1))
    domain = Domain(data.domain.attributes, DiscreteVariable("y", ("yes", "no")))
    models = [
        LogisticRegressionLearner()(each)
        for each in (data, Table.from_numpy(domain, data.X, 1 - data.Y))
    ]
    ranking = rig("ranker").connect(models=models, test_data=test).output("ranking")
    assert_allclose(ranking.X[0], ranking.X[1])
    assert ranking.get_column("MCC (test)")[0] > 0.5


@every_widget
def test_what_orange_misreads_is_refused_with_the_cell(rig, key, tmp_path):
    frame = as_frame(numbers())
    typed = frame.astype({"b": object})
    typed.loc[20, "b"] = "n.d."
    few_values = frame.assign(b=["0,5", "1,5", "2,5"] * 10)
    for table, cause in (
        (opened(tmp_path, typed), "in b, because of cells like 'n.d.'"),
        (opened(tmp_path, few_values, sep=";"), "'0,5' in b. Open the file with CSV File Import"),
        (opened(tmp_path, frame.assign(b=[f"1,2{at:02}.5" for at in range(30)])), "'1,200.5' in b"),
        (opened(tmp_path, frame.assign(name=[*map(chr, range(65, 94)), "Total"])), "'Total' seems"),
        (changed(X=(3, np.inf)), "infinite values in b"),
    ):
        widget = rig(key).train(table)
        assert cause in widget.said
        assert all(each is None for name, each in widget.outputs.items() if name != "learner")


@every_widget
def test_whole_numbers_beside_a_word_are_categories_with_a_warning(rig, key):
    doors = DiscreteVariable("doors", ("2", "4", "more"))
    widget = rig(key).train(numbers().add_column(doors, np.arange(30.0) % 3))
    assert "'doors' holds numbers but also 'more', so it is used as categories" in widget.said
    assert any(each is not None for name, each in widget.outputs.items() if name != "learner")


@every_widget
def test_a_constant_target_is_given_as_the_reason(rig, key):
    assert "'y' is the same in every row" in rig(key).train(changed(y=(slice(None), 2))).said


@every_widget
@pytest.mark.parametrize(
    ("learner", "cause"),
    [
        (named(Raises(), "bad"), "no convergence"),
        (Answers(np.nan, "bad"), "prediction"),
        (named(Crashes(), "bad"), "ended abruptly"),
    ],
)
def test_a_failed_learner_is_named_with_its_error_and_never_sent(rig, key, learner, cause):
    widget = rig(key).train(numbers(), [learner, *regressors()])
    assert "bad" in widget.said and cause in widget.messages[0].formatted
    if key == "builder":
        assert widget.output("model") is None
    else:
        sent = widget.output("model").members if key == "ensemble" else widget.output("candidates")
        assert "bad" not in [each.name for each in sent]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("key", COMPARING)
@pytest.mark.parametrize("answer", [1e18, 1e200])
def test_a_learner_that_diverges_spoils_no_other_score(rig, key, answer, tmp_path):
    widget = rig(key).train(numbers(), [Answers(answer, "wild"), *regressors()])
    assert "line" in widget.widget.verdict
    if key in ("comparator", "benchmark"):
        assert "0.20" in widget.widget.verdict
    if scores := widget.outputs.get("scores"):
        scores.save(str(tmp_path / "scores.tab"))
        assert_allclose(
            read_scores(Table(str(tmp_path / "scores.tab")))["rmse"], scores.get_column("rmse")
        )


@pytest.mark.parametrize("key", COMPARING)
def test_two_learners_with_one_name_are_told_apart_in_every_table(rig, key):
    same = rig(key).train(numbers(), regressors("x", "x"))
    assert same.state == rig(key).train(numbers(), regressors("x", "x (2)")).state
    assert any("x (2)" in table.to_csv() for table in same.tables)


@pytest.mark.parametrize("key", ["ensemble", "ranker"])
def test_test_data_that_lacks_a_descriptor_is_refused_by_name(rig, key):
    lacking = numbers(seed=1)[:, ["a", "c", "y"]]
    widget = rig(key).connect(data=numbers(), test_data=lacking, learners=regressors())
    assert "lacks the descriptors b" in widget.said
    assert all(value is None for value in widget.outputs.values())


@every_widget
def test_a_whole_number_descriptor_is_no_id(rig, key):
    data = numbers().add_column(ContinuousVariable("acid"), np.arange(30.0))
    assert "an id" not in rig(key).train(data).said
