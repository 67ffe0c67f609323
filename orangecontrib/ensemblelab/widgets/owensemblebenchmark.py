"""The Ensemble Benchmark widget."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from AnyQt.QtWidgets import QFileDialog
from Orange.base import Learner
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from ..bridge.candidates import Candidates
from ..bridge.frames import read_scores
from ..bridge.study.learners import learner_names
from ..bridge.study.outcome import Outcome
from ..bridge.study.plan import Plan
from ..bridge.study.run import Study, run_study
from ..bridge.study.sources import collect, group_options
from ..bridge.workbook import save_workbook
from ..core.errors import describe
from ..core.measures import MEASURES
from ..core.running import Execution
from ..core.scores import measure_columns
from ..core.study import Analysis, Design, Options
from ..icons import icon_path
from .benchmark.controls import add_analysis_controls, add_training_controls
from .benchmark.folder import FolderPicker
from .benchmark.targets import TargetChoice
from .benchmark.views import StudyViews
from .shared.background import Job, Run
from .shared.compute import StudyWidget
from .shared.controls import Choice, show_row
from .shared.inputs import keep_in, many
from .shared.offers import after_click, offer_groups, offer_measures

_T_TESTS = {"corrected": "Corrected resampled t-test", "plain": "Plain paired t-test"}
_T_TEST_TIPS = {
    "corrected": "Allows for the overlap of the training sets.",
    "plain": "As in the paper. It takes the folds as independent, and so finds too many wins.",
}


class OWEnsembleBenchmark(StudyWidget):
    name = "Ensemble Benchmark"
    description = "Compare regression algorithms and their ensembles over many data sets."
    icon = icon_path("EnsembleBenchmark")
    priority = 40
    keywords = (
        "ensemble benchmark, regression, bagging, boosting, subspace, rotation forest, "
        "friedman, nemenyi, critical difference, weka, arff, qsar"
    )

    class Inputs:
        data = many("Data", Table, default=True)
        learners = many("Learner", Learner, default=True)
        scores = Input("Scores", Table, explicit=True)

    class Outputs:
        scores = Output("Scores", Table, dynamic=False)
        ranks = Output("Ranks", Table, dynamic=False, explicit=True)
        wins = Output("Wins", Table, dynamic=False, explicit=True)
        learner = Output("Learner", Learner, dynamic=False, default=True)
        candidates = Output("Candidates", Candidates, dynamic=False, default=True)

    class Error(StudyWidget.Error):
        not_saved = Msg("{}")

    folder = Setting("", schema_only=True)
    folder_relative = Setting("", schema_only=True)
    targets = Setting({}, schema_only=True)
    algorithms = Setting({}, schema_only=True)
    descriptors = Setting("original", schema_only=True)
    splits = Setting(5)
    folds = Setting(2)
    members = Setting(10)
    seed = Setting(0)
    tune = Setting(True)
    group = Setting("", schema_only=True)
    shuffled = Setting(False, schema_only=True)
    variant = Setting("", schema_only=True)
    measure = Setting("rmse", schema_only=True)
    directions = Setting({}, schema_only=True)
    alpha = Setting("0.05")
    t_test = Setting("corrected", schema_only=True)
    heat_map = Setting("ranks")
    selection = Setting([], schema_only=True)

    folder_picker: FolderPicker

    set_tables, insert_tables, remove_tables = keep_in("tables", Inputs.data)
    set_learners, insert_learners, remove_learners = keep_in("learners", Inputs.learners)

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Table] = []
        self.learners: list[Learner] = []
        self.scores: Table | None = None
        self.shown: Outcome | None = None
        self._reading = Options()
        self._saving: Run | None = None
        self._training_boxes = add_training_controls(self)
        add_analysis_controls(self)
        self.save_button = gui.button(
            self.controlArea, self, "Save Tables…", callback=self._ask_to_save, autoDefault=False
        )
        self.save_button.setToolTip("Save every table of the study in one Excel workbook.")
        gui.rubber(self.controlArea)
        self._add_views()
        self.refit()

    @Inputs.scores
    def set_scores(self, scores: Table | None) -> None:
        self.scores = scores

    def _add_views(self) -> None:
        self.views = views = StudyViews(self.results)
        views.overview.clicked.connect(self._name_clicked)
        views.ranks.selected.connect(self._rows_selected)
        views.add_control("Ranks", "Show", Choice(self, "heat_map", self._heat_map_changed))
        views.add_control("Wins", "Test", Choice(self, "t_test", self.reanalyse))
        views.add_control(
            "Data Sets", "Target", TargetChoice(self, "targets", views.listing, self.refit)
        )
        self.controls.t_test.offer(_T_TESTS, tips=_T_TEST_TIPS)
        self.controls.t_test.setMinimumContentsLength(24)
        self.controls.heat_map.offer({"ranks": "Ranks", "scores": "Scores"})

    def update_controls(self) -> None:
        self.views.hold_tab()
        self.shown = None
        for box in self._training_boxes:
            box.setVisible(self.scores is None)
        self.controls.algorithms.offer(learner_names(self.learners))
        self.save_button.setEnabled(False)
        self._offer_groups(group_options(self.tables))
        self._offer_measures(["rmse"])
        self.controls.directions.offer([])
        show_row(self.controls.variant, False)

    def prompt(self) -> str | None:
        if self.scores is not None:
            return None
        if not self.tables and not self.folder_picker.path:
            return "Choose a folder of data sets, or connect Data or Scores."
        return None if self.controls.algorithms.ticked else "Tick at least one algorithm."

    def fit_job(self) -> Job:
        if (scores := self.scores) is not None:
            return lambda execution: Study(read_scores(scores))
        design = Design(
            self.controls.descriptors.value,
            self.splits,
            self.folds,
            self.members,
            self.tune,
            self.seed,
            self.shuffled,
        )
        learners = dict(zip(learner_names(self.learners), self.learners, strict=True))
        plan = Plan.of(self.controls.algorithms.ticked, learners, design, self.group)
        sources = partial(collect, list(self.tables), self.folder_picker.path, self.targets)
        self._reading = self._options()

        def job(execution: Execution) -> Study:
            found = sources(execution.stage(0, 0.02))
            return run_study(
                found,
                plan,
                execution.stage(0.02, 1),
                lambda part: execution.show(Outcome.of(part, self._reading)),
            )

        return job

    def fit_finished(self, fitted: Study) -> None:
        self._offer_measures(measure_columns(fitted.scores))

    def analysis_job(self, fitted: Study) -> Job:
        options = self._options()
        return lambda execution: Outcome.of(fitted, options)

    def show_result(self, result: Outcome) -> None:
        self.shown, views = result, self.views
        self._offer_groups(result.groups)
        self.save_button.setEnabled(not result.study.pending)
        views.show_listing(result.listing)
        self.controls.targets.offer(result.study.sources)
        if (analysis := result.analysis) is None:
            return
        self.controls.variant.offer({name: name.capitalize() for name in analysis.variants})
        show_row(self.controls.variant, len(analysis.variants) > 1)
        views.show_best(analysis)
        self._show_variant(analysis, analysis.shown.variant)
        views.return_to_tab(final=not result.study.pending)

    def send_result(self, result: Outcome) -> None:
        self.Outputs.scores.send(result.scores)
        self.Outputs.ranks.send(result.ranks)
        self._send_selection(result)

    def send_report(self) -> None:
        """Report each version of the descriptors, the one on screen last."""
        analysis = self.result and self.result.analysis
        if analysis and len(analysis.variants) > 1:
            for variant in analysis.variants:
                if variant != analysis.shown.variant:
                    self.results.clear()
                    self.results.say(*self.result.headline(variant))
                    self._show_variant(analysis, variant)
                    self.results.report_to(self)
            self._show(self.result)
        super().send_report()

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        if key == "basedir":
            self.folder_picker.follow_workflow()

    def onDeleteWidget(self) -> None:
        if self._saving is not None:
            self._saving.stop()  # The file is still written; only its message has nowhere to go.
        super().onDeleteWidget()

    def reanalyse(self) -> None:
        self.controls.directions.offer([self.controls.measure.value])
        self._reading = self._options()  # A study that is still running takes it up too.
        super().reanalyse()

    def select(self, names: list[str]) -> None:
        """Select algorithms, which then leave as the outputs and make up the wins table."""
        self.selection = names
        if self.shown is not None and self.shown.analysis is not None:
            self.views.show_selection(self.shown.analysis.shown, names)
        if self.result is not None:
            self._send_selection(self.result)

    def save_tables(self, path: str) -> None:
        """Write every table into a workbook, off the GUI thread."""
        result, selection = self.result, self.selection
        self.Error.not_saved.clear()
        self._saving = Run(
            lambda execution: save_workbook(result.tables(selection), path),
            failed=lambda error: self.Error.not_saved(describe(error)),
        )

    def _options(self) -> Options:
        measure, alpha = self.controls.measure.value, float(self.controls.alpha.value)
        corrected = self.controls.t_test.value == "corrected"
        return Options(measure, self.directions.get(measure), alpha, corrected, self.variant)

    def _show_variant(self, analysis: Analysis, variant: str) -> None:
        self.views.show_findings(analysis, variant, self.heat_map == "scores")
        self.views.show_selection(analysis.variants[variant], self.selection)

    def _send_selection(self, result: Outcome) -> None:
        candidates = result.candidates(self.selection)
        self.Outputs.wins.send(result.wins(self.selection))
        self.Outputs.learner.send(candidates[0].learner if candidates else None)
        self.Outputs.candidates.send(candidates)

    def _offer_groups(self, columns: Sequence[str]) -> None:
        offer_groups(self.controls.group, (*columns, *filter(None, [self.group])))

    def _offer_measures(self, keys: Sequence[str]) -> None:
        known = next((key for key in keys if key in MEASURES), None)
        offer_measures(self.controls.measure, keys or ["rmse"], known)
        show_row(self.controls.measure, self.scores is not None)

    def _heat_map_changed(self) -> None:
        if self.shown is not None and self.shown.analysis is not None:
            self._show_variant(self.shown.analysis, self.shown.analysis.shown.variant)

    def _name_clicked(self, name: str | None, extend: bool) -> None:
        self.select(after_click(self.selection, name, extend))

    def _rows_selected(self, rows: list[int]) -> None:
        self.select(sorted(self.views.ranks.frame["model"].iloc[rows]))

    def _ask_to_save(self) -> None:
        start = Path(self.workflowEnv().get("basedir") or Path.home(), "benchmark.xlsx")
        dialog = QFileDialog(self, "Save Tables", str(start), "Excel workbook (*.xlsx)")
        dialog.setAcceptMode(QFileDialog.AcceptSave)
        dialog.setDefaultSuffix("xlsx")
        if dialog.exec() and self.result is not None:
            self.save_tables(dialog.selectedFiles()[0])
