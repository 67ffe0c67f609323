import ast
import os
import random
import tempfile
import threading
from itertools import combinations, product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from Orange.base import Learner
from Orange.classification import LogisticRegressionLearner
from Orange.data import ContinuousVariable, Domain, StringVariable, Table
from Orange.regression import LinearRegressionLearner, MeanLearner
from orangecanvas.registry import WidgetDescription
from orangecanvas.scheme import SchemeNode
from orangewidget.workflow.widgetsscheme import WidgetsScheme

from orangecontrib.ensemblelab.bridge.frames import frame_to_table, read_scores
from orangecontrib.ensemblelab.core import ALGORITHMS, run_benchmark
from orangecontrib.ensemblelab.widgets.owensemblebenchmark import OWEnsembleBenchmark
from tests.widgets.base import LabWidgetTest

CHEAP = ("SLR", "DS", "BG-SLR")


def data(seed, name=None):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(24, 3))
    variables = [ContinuousVariable(each) for each in "abcy"]
    domain = Domain(variables[:3], variables[3], [StringVariable("series")])
    series = (np.arange(24) // 8).astype(str).astype(object)[:, None]
    table = Table.from_numpy(domain, X, X[:, 0] + 0.3 * rng.normal(size=24), series)
    table.name = name or f"set{seed}"
    return table


def unpicklable(learner):
    learner.lock = threading.Lock()
    return learner


class Failing(Learner):
    name = "failing"

    def __call__(self, data, progress_callback=None):
        raise ValueError("out of luck")


class BenchmarkTest(LabWidgetTest):
    widget_class = OWEnsembleBenchmark

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.tables = [data(seed) for seed in range(3)]
        self.reopen()

    def reopen(self, basedir=None, **settings):
        settings.setdefault("algorithms", {name: name in CHEAP for name in ALGORITHMS})
        env = {"basedir": str(basedir)} if basedir else {}
        with patch.object(OWEnsembleBenchmark, "workflowEnv", lambda _: env):
            self.widget = self.create_widget(OWEnsembleBenchmark, stored_settings=settings)
        self.widget.workflowEnv = lambda: env
        self.wait()

    def saved_settings(self):
        settings = self.widget.settingsHandler.pack_data(self.widget)
        return ast.literal_eval(repr(settings))

    def scores(self):
        return read_scores(self.output("scores"))

    def candidates(self):
        return [candidate.name for candidate in self.output("candidates")]

    def write_files(self, folder):
        folder.mkdir(exist_ok=True, parents=True)
        for table in self.tables:
            frame = pd.DataFrame(np.c_[table.X, table.Y], columns=list("abcy"))
            frame.to_csv(folder / f"{table.name}.csv", index=False)


class TestStudy(BenchmarkTest):
    def test_the_scores_are_those_of_the_script(self):
        self.connect(data=self.tables)
        datasets = {table.name: (table.X, table.Y) for table in self.tables}
        expected = run_benchmark(datasets, ["ZeroR", *CHEAP], jobs=1)
        pd.testing.assert_frame_equal(self.scores()[list(expected)], expected, check_dtype=False)
        self.assertEqual(self.widget.results.tabs.currentIndex(), 0)

    def test_the_winner_leaves_as_a_learner_and_the_selection_replaces_it(self):
        self.connect(data=self.tables)
        best = [str(row["model"]) for row in self.output("ranks")[:3]]
        self.assertEqual((self.candidates(), self.output("learner").name), (best, best[0]))
        self.widget.views.overview.clicked.emit("ZeroR", False)
        self.widget.views.overview.clicked.emit("DS", True)
        self.assertEqual(self.candidates(), ["DS", "ZeroR"])
        self.assertEqual(self.output("wins").get_column("wins").tolist(), [3, 0])
        self.widget.views.ranks.selectRow(3)
        self.assertEqual(self.candidates(), ["ZeroR"])

    def test_a_reduced_winner_has_the_reduction_inside(self):
        self.reopen(descriptors="both")
        self.connect(data=self.tables)
        self.assertFalse(self.output("learner").estimator.reduce)
        self.choose("variant", "reduced")
        model = self.output("learner")(self.tables[0])
        self.assertTrue(model.estimator.reduce and model.estimator.tune)
        for words in ("With the original descriptors", "With the reduced descriptors", "Hall 1998"):
            self.assertIn(words, self.report())

    def test_a_shuffled_target_sends_no_learner(self):
        self.reopen(shuffled=True)
        self.connect(data=self.tables, learners=[unpicklable(LinearRegressionLearner())])
        self.assertEqual((self.output("learner"), self.output("candidates")), (None, None))
        self.assertGreater(self.scores().groupby("model")["rmse"].mean().min(), 0.7)

    def test_groups_stay_in_one_fold(self):
        self.connect(data=self.tables)
        self.choose("group", "series")
        self.assertEqual(set(self.scores()["n_test"]), {8, 16})

    def test_a_learner_joins_as_a_competitor_and_as_a_base(self):
        learner = unpicklable(MeanLearner())
        learner.name = "SLR"
        self.connect(data=self.tables, learners=[learner])
        self.widget.controls.algorithms.boxes["RS", "SLR (2)"].click()
        means = self.scores().groupby("model")["rmse"].mean()
        np.testing.assert_allclose(means[["SLR (2)", "RS-SLR (2)"]], means["ZeroR"])
        self.assertLess(means["SLR"], means["ZeroR"] / 2)

    def test_learners_that_fail_or_classify_are_named_and_never_ranked(self):
        self.reopen(selection=["failing"], splits=1)
        self.connect(data=self.tables, learners=[Failing(), LogisticRegressionLearner()])
        for words in ("out of luck", "leave out 1 algorithm: failing", "cannot predict a number"):
            self.assertIn(words, self.messages("Warning"))
        self.assertTrue(np.isnan(self.output("ranks").X[-1]).all())
        self.assertNotIn("failing", self.candidates())

    def test_unusable_data_sets_are_listed_and_the_others_run(self):
        constant, gaps = data(5), data(6)
        with constant.unlocked(constant.Y), gaps.unlocked(gaps.Y):
            constant.Y[:], gaps.Y[:2] = 1, np.nan
        scores = frame_to_table(pd.DataFrame({"model": ["a"], "rmse": [1.0]}), "typed")
        self.connect(data=[Table("iris"), constant, scores, gaps])
        remarks = self.widget.views.listing.frame["remarks"]
        causes = ("categorical", "same in every row", "Scores input", "target: 2 rows")
        for cause, remark in zip(causes, remarks, strict=True):
            self.assertIn(cause, remark)
        self.assertIn("on set6", self.widget.verdict)

    def test_results_fill_in_while_the_study_runs(self):
        shown = []
        show_result = self.widget.show_result
        self.widget.show_result = lambda result: (shown.append(result), show_result(result))
        with patch("orangecontrib.ensemblelab.core.running.runner._PARTIAL_SECONDS", 0):
            self.connect(data=self.tables)
        self.assertTrue(any(each.study.pending and each.analysis for each in shown))
        self.assertTrue(all(each.verdict.startswith("Working") for each in shown[:-2]))

    def test_names_stay_text_in_the_report_and_the_workbook(self):
        self.connect(data=[data(0, "<b>x</b>"), data(1, "=1+1"), data(2, "=1+1")])
        self.assertNotIn("<b>x</b>", self.report())
        self.assertIn("&lt;b&gt;x&lt;/b&gt;", self.report())
        self.widget.save_tables(str(path := self.folder / "all.xlsx"))
        self.process_events(lambda: path.exists() and path.stat().st_size)
        book = pd.read_excel(path, sheet_name=None)
        self.assertEqual(book["Best"]["dataset"].tolist(), ["<b>x</b>", "=1+1", "=1+1 (2)"])
        self.assertEqual(len(book), 10)

    def test_any_sequence_of_changes_ends_like_a_fresh_widget(self):
        widget, rng, linked = self.widget, random.Random(0), {}

        def link():
            key = rng.randrange(3)
            linked[key] = rng.choice([None, *self.tables])
            self._send_signal(widget, widget.Inputs.data, linked[key], key)
            widget.handleNewSignals()

        for key in range(3):
            linked[key] = self.tables[key]
        self.connect(data=self.tables)
        changes = [
            link,
            widget.stop_button.click,
            widget.controls.tune.click,
            widget.controls.algorithms.boxes["RS", "DS"].click,
            lambda: widget.controls.seed.setValue(rng.randrange(9)),
            lambda: widget.select([rng.choice(CHEAP)]),
            lambda: self.process_events(),
        ]
        for _ in range(40):
            rng.choice(changes)()
        if widget.stop_button.text() == "Run":
            widget.stop_button.click()
        self.wait()
        ended = widget.verdict, self.candidates(), self.scores().to_dict()
        self.reopen(**self.saved_settings())
        self.connect(data=list(linked.values()))
        self.assertEqual(ended, (self.widget.verdict, self.candidates(), self.scores().to_dict()))


class TestPictures(BenchmarkTest):
    def labels(self, figure):
        texts = (item for item in figure.picture().items() if hasattr(item, "text"))
        return {item.text(): item.sceneBoundingRect() for item in texts}

    def test_36_names_stay_apart_in_the_diagram_and_the_tree(self):
        scores = pd.DataFrame(product(ALGORITHMS, "abcdef"), columns=["model", "dataset"])
        scores["rmse"] = np.random.default_rng(0).random(len(scores))
        self.connect(scores=frame_to_table(scores, "scores"))
        for figure in (self.widget.views.overview, self.widget.views.clusters):
            labels = self.labels(figure)
            for one, other in combinations(ALGORITHMS, 2):
                self.assertFalse(labels[one].adjusted(0, 1, 0, -1).intersects(labels[other]))
        self.assertIn("Critical difference 23.34", self.labels(self.widget.views.overview))

    def test_one_data_set_gets_bars_and_no_trees(self):
        self.connect(data=self.tables[:1])
        self.assertIn("Mean RMSE: lower is better", self.labels(self.widget.views.overview))
        self.assertTrue(self.widget.views.clusters.is_empty)


class TestScoresInput(BenchmarkTest):
    def test_saved_scores_give_the_same_analysis_without_training(self):
        self.reopen(descriptors="both")
        self.connect(data=self.tables)
        verdict, tables = self.widget.verdict, self.widget.result.analysis.tables()
        self.output("scores").save(str(self.folder / "scores.csv"))
        self.reopen()
        self.connect(scores=Table(str(self.folder / "scores.csv")))
        self.assertEqual((self.widget.verdict, self.output("learner")), (verdict, None))
        for title, table in self.widget.result.analysis.tables().items():
            pd.testing.assert_frame_equal(table, tables[title])

    def test_the_user_says_which_way_an_unknown_measure_goes(self):
        typed = pd.DataFrame({"Model": list("abab"), "Dataset": list("xxyy"), "gain": [1, 2, 1, 2]})
        self.connect(scores=frame_to_table(typed, "typed"))
        self.assertIn("higher or lower", self.messages("Error"))
        self.widget.controls.directions.combos["gain"].activated.emit(1)
        self.wait()
        self.assertTrue(self.widget.verdict.startswith("b ranks best"))
        self.connect(scores=None)
        self.assertIsNone(self.output("ranks"))


class TestFolder(BenchmarkTest):
    def test_a_workflow_moved_with_its_folder_finds_it(self):
        self.write_files(self.folder / "old/data")
        self.reopen(basedir=self.folder / "old/flows", selection=["DS"])
        self.widget.folder_picker.choose(str(self.folder / "old/data"))
        expected, settings = self.scores(), self.saved_settings()
        (self.folder / "old").rename(self.folder / "new")
        self.reopen(basedir=self.folder / "new/flows", **settings)
        pd.testing.assert_frame_equal(self.scores(), expected)
        self.assertEqual(self.candidates(), ["DS"])

    def test_saving_the_workflow_elsewhere_keeps_the_folder(self):
        self.write_files(self.folder / "data")
        self.reopen(basedir=self.folder, folder_relative="data")
        self.widget.workflowEnv()["basedir"] = str(self.folder / "flows")
        self.widget.workflowEnvChanged("basedir", str(self.folder / "flows"), str(self.folder))
        self.assertEqual(self.widget.folder_relative, "../data")

    def test_the_canvas_finds_a_folder_beside_the_workflow(self):
        self.write_files(self.folder / "data")
        scheme = WidgetsScheme(env={"basedir": str(self.folder)})
        node = SchemeNode(WidgetDescription(**OWEnsembleBenchmark.get_widget_description()))
        node.properties = {"folder_relative": "data", "auto_apply": False}
        scheme.add_node(node)
        self.assertEqual(scheme.widget_for_node(node).folder, str(self.folder / "data"))
        scheme.clear()

    def test_a_lost_folder_is_reported_and_remembered(self):
        self.reopen(basedir=self.folder, folder_relative="tests")
        self.assertIn("cannot be opened", self.messages("Error"))
        self.assertEqual(self.widget.folder_relative, "tests")

    def test_a_bad_file_is_named_and_a_target_can_be_changed(self):
        self.write_files(self.folder)
        (self.folder / "typo.csv").write_text("a,y\n1,2\n4,3\n2,1.5.1\n")
        (self.folder / "README.txt").write_text("Three sets")
        self.reopen(folder=str(self.folder))
        self.assertRegex(self.messages("Warning"), "^typo.csv is not used. '1.5.1' in column 'y'")
        self.widget.views.listing.selectRow(2)
        self.widget.controls.targets.activated.emit(0)
        self.wait()
        self.assertEqual(self.widget.views.listing.frame["target"][1:4].tolist(), list("yay"))
        self.assertEqual(self.saved_settings()["targets"], {"set1.csv": "a"})

    @pytest.mark.usefixtures("reference")
    def test_the_six_drug_design_sets_are_listed_as_in_the_paper(self):
        folder = Path(os.environ["ENSEMBLELAB_REFERENCE"], "data", "drug-design")
        self.reopen(folder=str(folder), splits=1, tune=False)
        sizes = self.widget.views.listing.frame[["rows", "descriptors", "selected"]]
        self.assertEqual(
            sizes.to_numpy().tolist(),
            [
                [195, 32, 32],
                [274, 1142, 24],
                [80, 112, 10],
                [79, 320, 11],
                [22, 110, 6],
                [31, 53, 5],
            ],
        )
        self.assertIn("over 6 data sets", self.widget.verdict)
