"""The Model Ranker widget."""

from __future__ import annotations

from functools import partial

from Orange.base import Learner, Model
from Orange.data import Table, Variable
from Orange.evaluation import Results
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..bridge.candidates import Candidates, gather
from ..bridge.data import class_count, group_columns
from ..bridge.frames import read_scores
from ..bridge.ranker import ready, training
from ..bridge.ranker.analysis import Choices, RankerResult, analyse
from ..bridge.ranker.field import Field
from ..bridge.ranker.sets import Partition
from ..core.measures import measures_for
from ..core.prediction import target_kind
from ..core.ranking.criteria import DEFAULT_MEASURES
from ..core.ranking.methods import METHODS
from ..core.scores import measure_columns
from ..icons import icon_path
from .ranker.gridbox import GridBox
from .ranker.views import RankerViews
from .shared.background import Job
from .shared.base import LabWidget
from .shared.controls import CheckList, Choice, add_row, form, spin
from .shared.directions import Directions
from .shared.inputs import keep_in, many
from .shared.offers import offer_active, offer_groups, offer_measures

_METHOD_TIPS = {
    "dot-product": (
        "Scales each measure from 0.5 (worst) to 1 (best), so the size of a lead counts."
    ),
    "borda": "Adds up ranks, so only the order of the models counts.",
}
_VERIFICATION = {"own": "As its own set", "pooled": "Pooled with training", "ignored": "Ignored"}


class OWModelRanker(LabWidget):
    name = "Model Ranker"
    description = "Rank models on several measures and sets at once."
    icon = icon_path("ModelRanker")
    priority = 20
    keywords = "model ranker, rank, best, borda, dot product, grid, selection, leaderboard"

    class Inputs:
        data = Input("Data", Table, default=True)
        verification_data = Input("Verification Data", Table, explicit=True)
        test_data = Input("Test Data", Table)
        models = many("Model", Model, explicit=True)
        learners = many("Learner", Learner)
        candidates = many("Candidates", Candidates, default=True)
        evaluation_results = Input("Evaluation Results", Results, default=True)
        scores = Input("Scores", Table, explicit=True)

    class Outputs:
        ranking = Output("Ranking", Table)
        best_model = Output("Best Model", Model)
        candidates = Output("Candidates", Candidates, default=True)

    method = Setting("dot-product")
    verification = Setting("own")
    n_best = Setting(5)
    measures = Setting({})
    test_share = Setting(25)
    verify_share = Setting(15)
    seed = Setting(0)
    active = Setting("", schema_only=True)
    directions = Setting({}, schema_only=True)
    group = Setting("", schema_only=True)
    grid_learner = Setting("", schema_only=True)
    grid_rows = Setting("", schema_only=True)
    grid_columns = Setting("", schema_only=True)
    grid_values = Setting({}, schema_only=True)
    selected = Setting([], schema_only=True)

    set_models, insert_models, remove_models = keep_in("models", Inputs.models)
    set_learners, insert_learners, remove_learners = keep_in("learners", Inputs.learners)
    set_candidates, insert_candidates, remove_candidates = keep_in("candidates", Inputs.candidates)

    def __init__(self) -> None:
        super().__init__()
        self.data = self.verification_data = self.test_data = None
        self.evaluation_results = self.scores = None
        self.models: list[Model] = []
        self.learners: list[Learner] = []
        self.candidates: list[Candidates] = []
        self._add_controls()
        self.views = RankerViews(self.results, self._select)
        self.refit()

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data

    @Inputs.verification_data
    def set_verification_data(self, data: Table | None) -> None:
        self.verification_data = data

    @Inputs.test_data
    def set_test_data(self, data: Table | None) -> None:
        self.test_data = data

    @Inputs.evaluation_results
    def set_evaluation_results(self, results: Results | None) -> None:
        self.evaluation_results = results

    @Inputs.scores
    def set_scores(self, scores: Table | None) -> None:
        self.scores = scores

    def _add_controls(self) -> None:
        box = form(self.controlArea, "Rank")
        add_row(box, "Method", Choice(self, "method", self.reanalyse)).offer(
            METHODS, tips=_METHOD_TIPS
        )
        add_row(
            box, "Active class", Choice(self, "active", self.reanalyse), "What sensitivity finds."
        )
        add_row(box, "Verification", Choice(self, "verification", self.reanalyse))
        best = spin(self, "n_best", 1, 1000, self.reanalyse)
        add_row(box, "Highlight best", best, "These leave as Candidates, unless you select others.")
        box = gui.vBox(self.controlArea, "Measures")
        box.layout().addWidget(CheckList(self, "measures", self.reanalyse))
        box.layout().addWidget(Directions(self, self.reanalyse))
        self.partition_box = box = form(self.controlArea, "Divide Data")
        for label, setting in (("Test %", "test_share"), ("Verification %", "verify_share")):
            add_row(box, label, spin(self, setting, 0, 90, self.refit, step=5), "The rest trains.")
        tip = "Rows with one value of this column, such as a scaffold, stay in one set."
        add_row(box, "Group by", Choice(self, "group", self.refit), tip)
        add_row(box, "Seed", spin(self, "seed", 0, 999_999, self.refit))
        self.grid_box = GridBox(self)

    def update_controls(self) -> None:
        self.entrants = gather(self.models, self.learners, self.candidates)
        given = {"train": self.data, "verify": self.verification_data, "test": self.test_data}
        self.tables = {name: table for name, table in given.items() if table is not None}
        trains = self.scores is None and self.evaluation_results is None
        self.partition_box.setVisible(
            trains and training.needs_partition(self.entrants, self.tables)
        )
        offer_groups(
            self.controls.group, () if self.data is None else group_columns(self.data.domain)
        )
        self.grid_box.offer(self.entrants, self.data if trains else None)
        target = training.ranking_target(self.entrants, self.tables) if trains else None
        self._offer_measures(target, [])
        self._offer_verification([])

    def _offer_measures(self, target: Variable | None, columns: list[str]) -> None:
        keys, defaults = columns, None
        kind = None if target is None else target_kind(class_count(target))
        if kind is not None:
            defaults = DEFAULT_MEASURES[kind]
            keys = [*defaults, *(key for key in measures_for(kind) if key not in defaults)]
        offer_measures(self.controls.measures, keys, defaults)
        self.controls.directions.offer(keys)
        offer_active(self.controls.active, target, next(iter(self.tables.values()), None))

    def _offer_verification(self, ways: list[str]) -> None:
        self.controls.verification.offer({way: _VERIFICATION[way] for way in ways or _VERIFICATION})
        self.controls.verification.setEnabled(bool(ways))

    def prompt(self) -> str | None:
        if self.scores is not None or self.evaluation_results is not None:
            return None
        if not self.entrants:
            return "Connect learners or models with Data; or Evaluation Results; or Scores."
        return None if self.tables else "Connect Data to train and score the models on."

    def fit_job(self) -> Job:
        scores, results, entrants = self.scores, self.evaluation_results, self.entrants
        if scores is not None:
            return lambda _: ready.from_scores(read_scores(scores), scores.name, entrants)
        if results is not None:
            return lambda _: ready.from_results(results, entrants)
        shares = Partition(self.test_share, self.verify_share, self.controls.group.value)
        grid = self.grid_box.request()
        return partial(training.from_models, entrants, self.tables, shares, grid, self.seed)

    def fit_finished(self, fitted: Field) -> None:
        self._offer_measures(
            fitted.target, [] if fitted.scores is None else measure_columns(fitted.scores)
        )
        self._offer_verification(fitted.verification_uses)

    def analysis_job(self, fitted: Field) -> Job:
        controls = self.controls
        choices = Choices(
            controls.measures.ticked,
            controls.method.value,
            controls.verification.value,
            controls.active.value,
            self.n_best,
            self.seed,
            self.directions,
        )
        return partial(analyse, fitted, choices)

    def show_result(self, result: RankerResult) -> None:
        self.views.show(result, result.in_order(self.selected))

    def send_result(self, result: RankerResult) -> None:
        winner = result.candidates(result.best[:1])
        self.Outputs.ranking.send(result.table)
        self.Outputs.best_model.send(winner[0].model if winner else None)
        chosen = result.in_order(self.selected) or result.best
        self.Outputs.candidates.send(result.candidates(chosen) or None)

    def _select(self, names: list[str]) -> None:
        self.selected = names
        if self.result is not None:
            self.views.show_selection(self.result, self.result.in_order(names))
            self.resend()
