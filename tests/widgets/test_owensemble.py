import pickle

import numpy as np
import pytest
from Orange.classification import NaiveBayesLearner
from Orange.data import DiscreteVariable, Domain, Table
from Orange.modelling import KNNLearner, TreeLearner

from orangecontrib.ensemblelab.bridge.candidates import Candidate, Candidates
from orangecontrib.ensemblelab.widgets.owensemble import OWEnsemble
from tests.stubs import Crashes, Fixed, Raises, named
from tests.widgets.base import LabWidgetTest

HEART, IRIS, HOUSING = Table("heart_disease"), Table("iris"), Table("housing")
EXAMPLE = [Fixed(HEART.domain, [1 - p, p], str(p)) for p in (0.55, 0.60, 0.52, 0.05, 0.30)]


def learners():
    return [NaiveBayesLearner(), TreeLearner(), KNNLearner()]


class TestEnsemble(LabWidgetTest):
    widget_class = OWEnsemble

    def column(self, name):
        return self.output("predictions").get_column(name)

    def options(self, setting):
        combo = getattr(self.widget.controls, setting)
        return [combo.itemData(index) for index in range(combo.count())]

    def test_unconnected_it_says_what_to_connect(self):
        assert "Connect two or more learners" in self.widget.verdict

    def test_the_worked_example_holds(self):
        self.connect(data=HEART[:3], models=EXAMPLE)
        for method, label, confidence in [
            ("voting", 1, 0.6),
            ("confidence-weighted", 1, 0.334),
            ("highest-confidence", 0, 0.95),
            ("raw-propensity-weighted", 0, 0.26),
            ("average-raw-propensity", 0, 0.596),
        ]:
            self.choose("method", method)
            assert self.column("Ensemble")[0] == label
            assert self.column("Ensemble confidence")[0] == pytest.approx(confidence)
            assert self.column("Ensemble agreement")[0] == (0.6 if label else 0.4)
            assert self.output("model")(HEART[0]) == label

    def test_a_row_is_explained_by_its_votes_and_their_sum(self):
        self.connect(data=HEART[:3], models=EXAMPLE)
        self.choose("method", "raw-propensity-weighted")
        self.widget.rows.selectRow(2)
        assert self.widget.ballots.frame.Weight.tolist() == pytest.approx(
            [0.1, 0.2, 0.04, 0.9, 0.4]
        )
        caption = self.widget.rows_page.caption.text()
        assert caption.startswith("Row 3. Sum of weights: 1.3 for '0' and 0.34 for '1'.")

    def test_numbers_are_averaged_with_a_standard_error_that_can_be_switched_off(self):
        self.connect(data=HOUSING, models=[Fixed(HOUSING.domain, y, "m") for y in (1, 2, 6)])
        assert self.column("Ensemble")[0] == 3
        assert self.column("Ensemble standard error")[0] == pytest.approx(np.sqrt(7 / 3))
        assert self.options("method") == ["average"]
        self.widget.controls.standard_error.click()
        assert "Ensemble standard error" not in self.output("predictions").domain

    def test_propensity_is_offered_only_for_two_classes(self):
        self.connect(data=IRIS, learners=learners())
        assert (len(self.options("method")), len(self.options("ties"))) == (3, 2)
        self.connect(data=HEART)
        assert (len(self.options("method")), len(self.options("ties"))) == (7, 4)
        assert len(self.widget.method_scores.frame) == 7

    def test_predictions_keep_the_input_and_can_carry_the_members_columns(self):
        zoo = Table("zoo")
        self.connect(data=zoo[::2], test_data=zoo[1::2], learners=[TreeLearner(), TreeLearner()])
        output = self.output("predictions")
        assert (output.ids == zoo.ids[1::2]).all()
        assert (zoo.X[1::2] == output.X).all()
        assert (output.metas[:, 0] == zoo.metas[1::2, 0]).all()
        assert "tree" not in output.domain
        self.widget.controls.filter_members.click()
        assert (self.column("tree (2)") == TreeLearner()(zoo[::2])(zoo[1::2])).all()
        assert "tree confidence" in self.output("predictions").domain

    def test_members_scores_are_those_on_test_data(self):
        self.connect(data=HEART[::2], test_data=HEART[1::2], learners=learners())
        scores = self.widget.member_scores.frame.set_index("model")
        wrong = TreeLearner()(HEART[::2])(HEART[1::2]) != HEART.Y[1::2]
        assert scores.error_rate["tree"] == pytest.approx(wrong.mean())
        wrong = self.column("Ensemble") != HEART.Y[1::2]
        assert scores.error_rate["Ensemble"] == pytest.approx(wrong.mean())
        assert set(scores["Scored on"]) == {"held-out"}

    def test_scores_on_training_rows_are_labelled_so(self):
        self.connect(data=IRIS, test_data=Table("iris"), learners=learners())
        assert set(self.widget.member_scores.frame["Scored on"]) == {"training"}
        assert "150 training rows" in self.widget.verdict

    def test_test_rows_that_were_trained_on_are_left_out_of_the_scores(self):
        self.connect(data=HEART[:200], test_data=HEART[150:], learners=learners())
        assert "103 held-out rows" in self.widget.verdict
        assert "50 rows of Test Data served to train" in self.messages("Warning")

    def test_a_saved_model_is_not_claimed_to_be_held_out(self):
        models = [pickle.loads(pickle.dumps(each(IRIS))) for each in learners()]
        self.connect(test_data=IRIS, models=models)
        assert set(self.widget.member_scores.frame["Scored on"]) == {"unknown"}

    def test_trained_models_need_new_rows_for_adjusted_propensity(self):
        self.connect(test_data=HEART[200:], models=[each(HEART[:100]) for each in learners()])
        self.choose("method", "average-adjusted-propensity")
        assert "connect them to Calibration Data" in self.messages("Error")
        assert self.output("predictions") is None
        self.connect(calibration_data=HEART[:100])
        assert "trained on all rows of Calibration Data" in self.messages("Error")
        self.connect(calibration_data=HEART[100:200])
        expected = self.column("Ensemble confidence")
        self.connect(calibration_data=HEART[:200])
        np.testing.assert_allclose(self.column("Ensemble confidence").astype(float), list(expected))

    def test_the_learner_is_withheld_while_a_member_has_none(self):
        both = Candidates([Candidate("both", KNNLearner(), KNNLearner()(IRIS))])
        self.connect(
            data=IRIS,
            learners=[TreeLearner()],
            candidates=[both],
            models=[NaiveBayesLearner()(IRIS)],
        )
        assert self.output("learner") is None
        assert "naive bayes came without a learner" in self.messages("Information")
        self.widget.controls.members.tick("naive bayes", False)
        assert list(self.output("learner").learners) == ["tree", "both"]

    def test_learners_alone_give_a_learner(self):
        self.connect(learners=[TreeLearner(), KNNLearner()])
        assert self.output("learner")(HOUSING)(HOUSING[:5]).shape == (5,)

    def test_the_user_picks_among_shared_targets(self):
        models = [each(data) for data in (IRIS, HOUSING) for each in learners()[1:]]
        self.connect(test_data=HOUSING, models=[*models, TreeLearner()(HEART)])
        assert self.options("target") == ["iris", "MEDV"]
        self.choose("target", "MEDV")
        assert len(self.output("model").members) == 2
        assert "Left out: tree and knn. It predicts another target: iris" in self.messages(
            "Warning"
        )

    def test_members_that_share_no_target_are_named(self):
        self.connect(models=[TreeLearner()(IRIS), KNNLearner()(HOUSING)])
        assert "tree predicts iris and knn predicts MEDV" in self.messages("Error")

    def test_a_member_that_fails_or_crashes_is_named_and_the_others_work(self):
        self.connect(data=IRIS, learners=[*learners()[1:], Raises(), Crashes()])
        assert "raises. RuntimeError: no convergence" in self.messages("Warning")
        assert "crashes. The process that ran it ended abruptly" in self.messages("Warning")
        assert len(self.output("model").members) == 2
        self.widget.controls.members.tick("knn", False)
        self.wait()
        assert "only tree is usable" in self.messages("Error")

    def test_data_without_a_target_gets_the_cure(self):
        self.connect(data=IRIS.transform(Domain(IRIS.domain.attributes)), learners=learners())
        assert "Data has no target. Give one column the target role" in self.messages("Error")

    def test_rows_without_a_target_are_predicted_and_counted(self):
        data = IRIS.copy()
        with data.unlocked():
            data.Y[::10] = np.nan
        self.connect(data=data, learners=learners())
        assert not np.isnan(self.column("Ensemble").astype(float)).any()
        assert "15 rows without a target" in self.messages("Information")

    def test_descriptors_outside_the_training_range_are_counted(self):
        new = Table.from_numpy(Domain(IRIS.domain.attributes), [[5, 3, 2, 1], [99, 3, -1, np.nan]])
        self.connect(data=IRIS, test_data=new, learners=learners())
        assert self.column("Ensemble outside range").tolist() == [0, 2]
        assert self.widget.verdict.startswith("3 members predicted iris for 2 rows:")

    def test_the_true_value_is_at_first_the_class_that_is_sought(self):
        outcome = DiscreteVariable("outcome", ("active", "inactive"))
        data = Table.from_numpy(Domain(IRIS.domain.attributes, outcome), IRIS.X, IRIS.Y > 1)
        self.connect(data=data, learners=learners()[1:])
        assert self.output("model").rule.positive == "active"

    def test_the_report_holds_names_as_text(self):
        self.connect(data=IRIS, learners=[named(TreeLearner(), "<b>x</b>"), KNNLearner()])
        report = self.report()
        assert "&lt;b&gt;x&lt;/b&gt;" in report
        assert "<b>x</b>" not in report
        assert "were trained on 150 rows" in report

    def test_removing_the_members_clears_the_outputs(self):
        self.connect(data=IRIS, learners=learners()[:2])
        self.connect(learners=[None, None])
        assert [self.output(name) for name in ("predictions", "model", "learner")] == [None] * 3
