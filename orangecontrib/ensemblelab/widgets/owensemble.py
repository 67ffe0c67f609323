"""The Ensemble widget."""

from __future__ import annotations

from functools import partial

import numpy as np
from Orange.base import Learner, Model
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..bridge.candidates import Candidates, gather
from ..bridge.data import class_count
from ..bridge.ensemble.assembly import Choices, EnsembleResult, assemble
from ..bridge.ensemble.training import Sources, Trained, train
from ..core.measures import MEASURES, measures_for
from ..core.prediction import target_kind
from ..core.voting.details import explain_row
from ..core.voting.methods import METHODS, TIES, can_tie, methods_for, ties_for
from ..core.voting.panel import Rule
from ..core.voting.review import ROWS, TRAINING, Review
from ..core.wording import number
from ..icons import icon_path
from ..plots.bars import draw_bars
from ..plots.figure import Figure, tooltip
from ..plots.matrix import draw_matrix
from .shared.background import Job
from .shared.base import LabWidget
from .shared.controls import CheckList, Choice, add_row, form, show_row, spin
from .shared.inputs import keep_in, many
from .shared.offers import offer_active, offer_measures
from .shared.tables import FrameView

_MOST_DRAWN = 30
_ROW_TIPS = {
    "confidence": "The winner's total over the number of members.",
    "agreement": "The share of the members that predict the ensemble's class.",
    "standard error": "The members' SD over √members: disagreement, not a prediction interval.",
    "disagreement": "The highest member's prediction minus the lowest.",
    "outside range": "How many of the row's descriptors lie outside the training data.",
}


class OWEnsemble(LabWidget):
    name = "Ensemble"
    description = "Combine models by voting or averaging, and see whether it helps."
    icon = icon_path("Ensemble")
    priority = 10
    keywords = "ensemble, vote, voting, average, combine, consensus, committee, propensity"

    class Inputs:
        data = Input("Data", Table, default=True)
        test_data = Input("Test Data", Table)
        calibration_data = Input("Calibration Data", Table, explicit=True)
        models = many("Model", Model, explicit=True)
        learners = many("Learner", Learner)
        candidates = many("Candidates", Candidates, default=True)

    class Outputs:
        predictions = Output("Predictions", Table)
        model = Output("Model", Model, dynamic=False)
        learner = Output("Learner", Learner, dynamic=False, default=True)

    ensemble_name = Setting("Ensemble")
    target = Setting("", schema_only=True)
    positive = Setting("", schema_only=True)
    members = Setting({}, schema_only=True)
    selected_row = Setting(0, schema_only=True)
    method = Setting("voting")
    ties = Setting("confidence")
    measure = Setting("")
    seed = Setting(0)
    standard_error = Setting(True)
    filter_members = Setting(True)

    set_models, insert_models, remove_models = keep_in("models", Inputs.models)
    set_learners, insert_learners, remove_learners = keep_in("learners", Inputs.learners)
    set_candidates, insert_candidates, remove_candidates = keep_in("candidates", Inputs.candidates)

    def __init__(self) -> None:
        super().__init__()
        self.data = self.test_data = self.calibration_data = None
        self.models: list[Model] = []
        self.learners: list[Learner] = []
        self.candidates: list[Candidates] = []
        self._add_controls()
        self._add_pages()
        self.refit()

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data

    @Inputs.test_data
    def set_test_data(self, data: Table | None) -> None:
        self.test_data = data

    @Inputs.calibration_data
    def set_calibration_data(self, data: Table | None) -> None:
        self.calibration_data = data

    def _add_controls(self) -> None:
        box = form(self.controlArea, "Combine")
        name = gui.lineEdit(None, self, "ensemble_name", callback=self.reanalyse)
        add_row(box, "Name", name, "The name of the model, the learner and the new columns.")
        add_row(
            box, "Target", Choice(self, "target", self.refit), "What two or more members predict."
        )
        add_row(box, "True value", Choice(self, "positive", self.reanalyse), "The active class.")
        add_row(box, "Method", Choice(self, "method", self._method_changed))
        add_row(box, "Ties", Choice(self, "ties", self.reanalyse))
        seed = spin(self, "seed", 0, 999_999, self.refit)
        add_row(box, "Seed", seed, "Steers random ties, calibration folds and unseeded learners.")
        add_row(box, "Compare by", Choice(self, "measure", self.reanalyse))
        self.controls.method.setMinimumContentsLength(20)
        box = gui.vBox(self.controlArea, "Members")
        box.layout().addWidget(CheckList(self, "members", self.reanalyse))
        box = gui.vBox(self.controlArea, "Predictions")
        for setting, label, tip in (
            ("standard_error", "Add the standard error", _ROW_TIPS["standard error"]),
            ("filter_members", "Filter out members' columns", "Untick to add each member's vote."),
        ):
            gui.checkBox(box, self, setting, label, callback=self.reanalyse, tooltip=tooltip(tip))

    def _add_pages(self) -> None:
        add_page = self.results.add_page
        self.bars_page = add_page("Did it help?")
        self.bars = self.bars_page.add(Figure())
        self.member_scores = add_page("Scores", "The ensemble beside each member.").add(FrameView())
        self.methods_page = add_page("Methods")
        self.method_scores = self.methods_page.add(FrameView())
        self.agreement_page = add_page("Agreement")
        self.agreement = self.agreement_page.add(Figure())
        self.rows_page = add_page("Rows")
        self.ballots = self.rows_page.add(FrameView(), 2)
        self.rows = self.rows_page.add(FrameView(reported=False), 3)
        self.rows.setSelectionMode(FrameView.SingleSelection)
        self.rows.selected.connect(self._row_selected)

    def update_controls(self) -> None:
        candidates = gather(self.models, self.learners, self.candidates)
        self.sources = Sources(candidates, self.data, self.test_data, self.calibration_data)
        controls, targets = self.controls, self.sources.shared_targets()
        controls.members.offer([each.name for each in candidates])
        controls.target.offer(list(targets))
        self.target_variable = target = targets.get(controls.target.value)
        # With learners alone the target is still open, so every method for classes is on offer.
        kind = "binary" if target is None else target_kind(class_count(target))
        offer_active(controls.positive, target, self.test_data if self.data is None else self.data)
        for control, options, keys in (
            (controls.method, METHODS, methods_for(kind)),
            (controls.ties, TIES, ties_for(kind)),
        ):
            tips = {key: options[key].meaning for key in keys}
            control.offer({key: options[key].label for key in keys}, tips=tips)
        offer_measures(
            controls.measure, measures_for(kind), "rmse" if kind == "numeric" else "error_rate"
        )
        show_row(controls.ties, can_tie(controls.method.value))
        controls.standard_error.setVisible(kind == "numeric")

    def prompt(self) -> str | None:
        if self.sources.candidates:
            return None
        return "Connect two or more learners, models or Candidates, and Data."

    def fit_job(self) -> Job:
        return partial(train, self.sources, self.target_variable, self.seed)

    def analysis_job(self, fitted: Trained) -> Job:
        controls = self.controls
        choices = Choices(
            controls.members.ticked,
            Rule(controls.method.value, controls.ties.value, controls.positive.value, self.seed),
            self.ensemble_name.strip() or self.name,
            controls.measure.value,
            self.standard_error,
            self.filter_members,
        )
        return lambda execution: assemble(fitted, choices)

    def show_result(self, result: EnsembleResult) -> None:
        if result.review is not None:
            self._show_scores(result, result.review)
        if result.agreement is not None and result.panel is not None:
            table = result.agreement.iloc[:_MOST_DRAWN, :_MOST_DRAWN]
            numeric = result.panel.kind == "numeric"
            title = "Correlation of predictions" if numeric else "Share of rows with the same class"
            shades = np.clip(2 * table.to_numpy() - 1, 0, 1) ** 2
            text = partial(number, digits=2)
            self.agreement.draw(lambda sheet: draw_matrix(sheet, table, shades, text, title))
            cut = f" The first {_MOST_DRAWN} are drawn." * (len(result.agreement) > _MOST_DRAWN)
            self.agreement_page.set_caption(f"Members that always agree add nothing new.{cut}")
            self.rows.show_frame(result.overview, tips=_ROW_TIPS)
            self._explain()

    def send_result(self, result: EnsembleResult) -> None:
        self.Outputs.predictions.send(result.predictions)
        self.Outputs.model.send(result.model)
        self.Outputs.learner.send(result.learner)

    def _show_scores(self, result: EnsembleResult, scores: Review) -> None:
        entry, table = MEASURES[str(result.choices.measure)], scores.members
        values = table.set_index("model")[[entry.key]].rename(columns={entry.key: entry.label})
        members = values[1:].sort_values(entry.label, ascending=not entry.higher_is_better)
        shown = values.loc[[values.index[0], *members.index[:_MOST_DRAWN]]]
        title = f"{'Training ' * (scores.status == TRAINING)}{entry.label}: "
        title += f"{'higher' if entry.higher_is_better else 'lower'} is better"
        self.bars.draw(lambda sheet: draw_bars(sheet, shown, title, marked=shown.index[:1]))
        cut = f"The best {_MOST_DRAWN} members are drawn. Scores has all."
        self.bars_page.set_caption(cut * (len(members) > _MOST_DRAWN))
        order = list(dict.fromkeys(["model", ROWS, entry.key, *table.columns]))
        self.member_scores.show_frame(table[order], highlighted=[0])
        if len(scores.methods) > 1 and result.panel is not None:
            current = scores.methods["model"] == METHODS[result.choices.rule.method].label
            methods = scores.methods[order].rename(columns={"model": "Method"})
            self.method_scores.show_frame(methods, highlighted=np.flatnonzero(current))
            caption = "The same members and rows under every method. The top score is optimistic."
            if result.panel.kind == "binary" and not result.panel.calibrated:
                caption += " Adjusted propensity joins once Calibration Data is connected."
            self.methods_page.set_caption(caption)

    def _method_changed(self) -> None:
        show_row(self.controls.ties, can_tie(self.controls.method.value))
        self.reanalyse()

    def _row_selected(self, rows: list[int]) -> None:
        if rows:
            self.selected_row = rows[0]
            self._explain()

    def _explain(self) -> None:
        row = self.selected_row if self.selected_row < len(self.rows.frame) else 0
        explanation = explain_row(self.result.panel, self.result.choices.rule, row)
        self.rows.select_rows([row])
        self.ballots.show_frame(explanation.members)
        self.rows_page.set_caption(f"Row {row + 1}. {explanation.sentence}")
