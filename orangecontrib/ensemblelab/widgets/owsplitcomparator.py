"""The Split Comparator widget."""

from __future__ import annotations

from functools import partial

from Orange.base import Learner
from Orange.data import Table
from Orange.evaluation import Results
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..bridge.candidates import Candidates, gather
from ..bridge.comparison.analysis import Comparison, GivenScores, Question, analyse
from ..bridge.comparison.sets import Sources
from ..bridge.comparison.training import Study, run_study
from ..core.comparison.design import Design
from ..core.scores import measure_columns
from ..icons import icon_path
from .comparator.controls import ComparatorControls
from .comparator.views import ComparatorViews
from .shared.background import Job
from .shared.compute import StudyWidget
from .shared.inputs import keep_in, many


class OWSplitComparator(StudyWidget):
    name = "Split Comparator"
    description = "Test whether descriptor sets and methods really differ."
    icon = icon_path("SplitComparator")
    priority = 30
    keywords = (
        "split comparator, repeated cross-validation, significance, anova, tukey, mcs, "
        "enhancement, accumulation, descriptor sets, chemmodlab, combinesplits, y-scrambling"
    )

    class Inputs:
        data = many("Data", Table, default=True)
        learners = many("Learner", Learner, default=True)
        scores = Input("Scores", Table, explicit=True)

    class Outputs:
        scores = Output("Scores", Table, dynamic=False)
        performance = Output("Performance", Table, dynamic=False, explicit=True)
        comparisons = Output("Comparisons", Table, dynamic=False, explicit=True)
        anova = Output("ANOVA", Table, dynamic=False, explicit=True)
        evaluation_results = Output("Evaluation Results", Results, dynamic=False)
        candidates = Output("Candidates", Candidates, dynamic=False, default=True)

    splits = Setting(3)
    folds = Setting(10)
    seed = Setting(0)
    methods = Setting({}, schema_only=True)
    column_sets = Setting({}, schema_only=True)
    row_id = Setting("", schema_only=True)
    as_binary = Setting(True, schema_only=True)
    group = Setting("", schema_only=True)
    shuffled = Setting(False, schema_only=True)
    measure = Setting("enhancement")
    directions = Setting({}, schema_only=True)
    m = Setting(0, schema_only=True)
    threshold = Setting(0.5, schema_only=True)
    active = Setting("", schema_only=True)
    test = Setting("new-data", schema_only=True)
    selected = Setting([], schema_only=True)

    set_data, insert_data, remove_data = keep_in("data", Inputs.data)
    set_learners, insert_learners, remove_learners = keep_in("learners", Inputs.learners)

    def __init__(self) -> None:
        super().__init__()
        self.data: list[Table] = []
        self.learners: list[Learner] = []
        self.scores: Table | None = None
        self.panel = ComparatorControls(self)
        self.views = ComparatorViews(self, self._select)
        self.refit()

    @Inputs.scores
    def set_scores(self, scores: Table | None) -> None:
        self.scores = scores

    def update_controls(self) -> None:
        self.panel.offer(self.data, bool(self.learners), trains=self.scores is None)

    def prompt(self) -> str | None:
        if self.scores is not None:
            return None
        if not self.data:
            return "Connect Data, one link for each descriptor set; or connect Scores."
        if not self.learners and not self.controls.methods.ticked:
            return "Tick a built-in method, or connect a learner."
        return None

    def fit_job(self) -> Job:
        controls, scores, hides_data = self.controls, self.scores, bool(self.data)
        if scores is not None:
            return lambda _: GivenScores.read(scores, hides_data)
        sources = Sources(list(self.data), self.column_sets, controls.row_id.value, self.as_binary)
        methods, group = tuple(controls.methods.ticked), controls.group.value
        design = Design(methods, self.splits, self.folds, self.seed, group, self.shuffled)
        return partial(run_study, sources, design, gather(learners=self.learners))

    def fit_finished(self, fitted: Study | GivenScores) -> None:
        if isinstance(fitted, GivenScores):
            self.panel.offer_measures(measure_columns(fitted.scores))

    def analysis_job(self, fitted: Study | GivenScores) -> Job:
        measure, active = self.controls.measure.value, self.controls.active.value
        question = Question(measure, self.m, self.threshold, active, self.directions)
        return partial(analyse, fitted, question)

    def show_result(self, result: Comparison) -> None:
        self.views.show(result)

    def send_result(self, result: Comparison) -> None:
        selected = result.among(self.selected)
        for name in ("scores", "performance", "comparisons", "anova"):
            getattr(self.Outputs, name).send(result.table(name, selected))
        self.Outputs.evaluation_results.send(result.evaluation_results(selected))
        self.Outputs.candidates.send(result.candidates(selected))

    def _select(self, names: list[str]) -> None:
        self.selected = names
        self.resend()
