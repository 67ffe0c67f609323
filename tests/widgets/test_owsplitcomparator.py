import ast
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from AnyQt.QtCore import QPointF, Qt
from AnyQt.QtTest import QTest
from Orange.classification import MajorityLearner, NaiveBayesLearner
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
from Orange.evaluation import AUC
from Orange.widgets.evaluate.owconfusionmatrix import OWConfusionMatrix
from Orange.widgets.evaluate.owliftcurve import OWLiftCurve
from Orange.widgets.evaluate.owrocanalysis import OWROCAnalysis

from orangecontrib.ensemblelab.bridge.frames import frame_to_table, read_scores
from orangecontrib.ensemblelab.core.comparison.methods import METHODS, Builtin
from orangecontrib.ensemblelab.widgets.comparator.setsdialog import SetsDialog
from orangecontrib.ensemblelab.widgets.owsplitcomparator import OWSplitComparator
from tests.widgets.base import LabWidgetTest

SETS = {"signal": ["x0", "x1"], "<b>noise</b>": ["x2", "x3"]}
TWO_METHODS = {key: key in ("knn", "pls") for key in METHODS}


def assay(rows=120, actives=36):
    """Return data in which x0 and x1 decide the class, and x2 and x3 are noise."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 4))
    activity = X[:, 0] + X[:, 1] + random.normal(0, 0.3, rows)
    domain = Domain(
        [ContinuousVariable(f"x{column}") for column in range(4)],
        DiscreteVariable("outcome", ("active", "inactive")),
        [ContinuousVariable("series")],
    )
    inactive = activity < np.sort(activity)[-actives]
    return Table.from_numpy(domain, X, inactive * 1.0, np.arange(rows)[:, None] // 6)


class FailsWithoutFirstRow(NaiveBayesLearner):
    name = "fragile"

    def __init__(self, values):
        super().__init__()
        self.values = values

    def __call__(self, data, progress_callback=None):
        if not np.isin(self.values, data.X).any():
            raise ValueError("singular matrix")
        return super().__call__(data)


class TestSplitComparator(LabWidgetTest):
    widget_class = OWSplitComparator

    def start(self, data=None, **settings):
        settings = {"column_sets": SETS, "methods": TWO_METHODS, "folds": 5} | settings
        self.widget = self.create_widget(OWSplitComparator, stored_settings=settings)
        self.connect(data=[assay() if data is None else data])

    def frame(self, name):
        return read_scores(self.output(name))

    def candidates(self):
        return [each.name for each in self.output("candidates") or ()]

    def test_data_alone_is_enough_for_each_kind_of_target(self):
        for data, measure in (
            (Table("iris"), "error_rate"),
            (Table("housing")[::5], "enhancement"),
        ):
            self.widget = self.create_widget(OWSplitComparator, stored_settings={"splits": 2})
            self.connect(data=[data])
            assert self.widget.controls.measure.value == measure
            scores = self.frame("scores")
            assert len(scores) == 20 * len(self.widget.controls.methods.ticked) >= 80
            assert not self.messages("Warning")
            best = self.output("candidates")[0]
            assert self.widget.verdict.startswith(best.name)
            assert np.corrcoef(best.learner(data)(data), data.Y)[0, 1] > 0.8

    def test_the_informative_set_wins_and_its_candidates_carry_it(self):
        self.start()
        assert self.widget.controls.active.value == "active"
        assert sorted(self.candidates()) == ["signal/PLS", "signal/kNN"]
        model = self.output("candidates")[0].learner(assay())
        assert [each.name for each in model.domain.attributes] == SETS["signal"]
        sizes = [
            len(self.output(name)) for name in ("scores", "performance", "comparisons", "anova")
        ]
        assert sizes == [60, 12, 12, 5]

    def test_scoring_changes_train_nothing(self):
        self.start(use_cache=False)
        before = self.frame("performance")
        with patch.object(Builtin, "fit", side_effect=AssertionError):
            self.choose("measure", "sensitivity")
            self.choose("active", "inactive")
            swapped = self.frame("performance").set_index(["model", "split"]).loc["signal/PLS"]
            self.widget.controls.threshold.setValue(0)
            self.wait()
        expected = before[before["model"] == "signal/PLS"]["specificity"]
        assert list(swapped["sensitivity"]) == pytest.approx(list(expected))
        assert (self.frame("performance").query("method == 'PLS'")["sensitivity"] == 1).all()

    def test_connected_learners_replace_the_methods_that_were_not_ticked(self):
        self.widget.splits, self.widget.folds = 1, 3
        self.widget.controls.methods.tick("pcr")
        self.connect(data=[assay()], learners=[MajorityLearner(), MajorityLearner()])
        assert set(self.frame("scores")["model"]) == {"PCR", "majority", "majority (2)"}

    def test_one_more_split_trains_only_its_own_folds(self):
        self.start(splits=1, seed=11)
        with patch.object(Builtin, "fit", autospec=True, side_effect=Builtin.fit) as fit:
            self.widget.controls.splits.setValue(2)
            assert len(self.output("scores")) == 40
        assert fit.call_count == 20

    def test_a_fold_on_which_every_method_fails_leaves_no_best(self):
        data = assay()
        self.start(data, splits=1, methods={}, column_sets={})
        self.connect(learners=[FailsWithoutFirstRow(data.X[0])])
        assert self.widget.verdict.startswith("No combination")
        assert self.output("candidates") is None

    def test_a_learner_that_fails_on_one_fold_is_never_sent(self):
        data = assay()
        self.start(data, splits=1, selected=["signal/fragile", "signal/PLS"])
        self.connect(learners=[FailsWithoutFirstRow(data.X[0])])
        assert "fragile failed on 1 of 5 folds. ValueError: singular" in self.messages("Warning")
        assert self.frame("scores").query("method == 'fragile'")["auc"].count() == 4
        assert (
            self.candidates() == self.output("evaluation_results").learner_names == ["signal/PLS"]
        )

    def test_a_shuffled_target_scores_chance_and_is_marked_everywhere(self):
        self.start(assay(600, 180), shuffled=True)
        scores = self.frame("performance")
        assert scores["auc"].mean() == pytest.approx(0.5, abs=0.06)
        assert scores["enhancement"].mean() == pytest.approx(1, abs=0.2)
        assert self.output("candidates") is None
        for name in ("scores", "performance", "comparisons", "anova"):
            assert self.output(name)[0]["target"] == "shuffled"
        assert all("shuffled" in name for name in self.output("evaluation_results").learner_names)
        self.connect(scores=self.output("scores"))
        assert self.widget.verdict.startswith("Shuffled target")

    def test_a_group_stays_in_one_fold(self):
        self.start(group="series", splits=1)
        results = self.output("evaluation_results")
        series = [set(results.row_indices[fold] // 6) for fold in results.folds]
        assert sum(map(len, series)) == 20

    def test_folds_without_actives_are_left_out_and_said_to_be(self):
        self.start(assay(actives=3))
        assert "undefined on 6 of 15 folds" in self.messages("Information")
        assert self.frame("performance")["enhancement"].notna().all()

    def test_evaluation_results_work_in_oranges_widgets(self):
        self.start(splits=1)
        results = self.output("evaluation_results")
        means = self.frame("scores").groupby("model")["auc"].mean()
        assert AUC(results) == pytest.approx(list(means[results.learner_names]))
        for kind in (OWROCAnalysis, OWConfusionMatrix, OWLiftCurve):
            other = self.create_widget(kind)
            self.send_signal(other.Inputs.evaluation_results, results, widget=other)
            assert other.results is results
            assert not (other.Error.active or other.Warning.active)

    def test_saved_scores_give_the_same_verdict(self):
        self.start()
        verdict, pairs = self.widget.verdict, self.output("comparisons").X[:6]
        with tempfile.TemporaryDirectory() as folder:
            self.output("scores").save(path := str(Path(folder, "scores.csv")))
            self.connect(scores=Table(path))
        assert self.widget.verdict == verdict
        np.testing.assert_allclose(self.output("comparisons").X[:6], pairs, atol=1e-8)
        assert self.output("candidates") is self.output("evaluation_results") is None
        assert "Data is ignored" in self.messages("Warning")

    def test_the_user_gives_the_direction_of_an_unknown_measure(self):
        typed = pd.DataFrame({"model": list("aabb"), "split": [1, 2, 1, 2], "loss": [1, 2, 4, 6]})
        self.connect(scores=frame_to_table(typed, "typed"))
        assert "whether higher or lower is better" in self.messages("Error")
        self.widget.controls.directions.combos["loss"].activated.emit(2)
        self.wait()
        assert self.widget.verdict.startswith("In order of loss: a and b.")
        assert self.output("scores") is None

    def test_a_click_selects_for_the_outputs_and_survives_reopening(self):
        self.start()
        self.widget.show()
        figure = self.widget.views.differences
        last = self.widget.result.standings.leading.means.index[-1]
        row = next(item for item in figure.picture().items() if item.data(0) == last)
        place = figure.mapFromScene(QPointF(5, row.rect().center().y()))
        QTest.mouseClick(figure.viewport(), Qt.LeftButton, pos=place)
        assert self.candidates() == [last]
        assert set(self.frame("scores")["model"]) == {last}
        assert len(self.output("comparisons")) == 6
        saved = self.widget.settingsHandler.pack_data(self.widget)
        self.start(**ast.literal_eval(repr(saved | {"savedWidgetGeometry": None})))
        assert self.candidates() == [last]
        assert len(self.widget.views.performance.selected_rows()) == 3

    def test_the_report_has_every_picture_and_a_methods_paragraph(self):
        self.start(seed=7)
        self.choose("test", "splits")
        report = self.report()
        assert report.count("<img") == 4
        assert "3 splits of stratified 5-fold cross-validation (seed 7)" in report
        assert "<b>noise" not in report
        assert "&lt;b&gt;noise" in report

    def test_removing_the_data_clears_everything(self):
        self.start()
        self.widget.remove_data(0)
        self.widget.handleNewSignals()
        assert self.output("scores") is self.output("candidates") is None
        assert self.widget.verdict.startswith("Connect Data")

    def test_sets_are_marked_and_named_in_the_dialog(self):
        self.start(column_sets={})

        def mark(dialog):
            for name, text in (("first", "x0"), ("all", "X")):
                dialog.filter.setText(text)
                dialog.columns.selectAll()
                dialog.name.setText(name)
                dialog.add.click()
            return True

        with patch.object(SetsDialog, "exec", mark):
            self.widget.panel.sets_button.click()
        assert self.widget.column_sets == {"first": ["x0"], "all": ["x0", "x1", "x2", "x3"]}
        assert set(self.frame("scores")["descriptors"]) == {"first", "all"}
