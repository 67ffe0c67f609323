"""The Ensemble Builder widget."""

from __future__ import annotations

from functools import partial

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QWidget
from Orange.base import Learner, Model
from Orange.data import Table
from Orange.preprocess import Preprocess
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Output

from ..bridge.study.building import Built, build
from ..bridge.study.learners import LearnerBase
from ..core.regressors import BASES, ENSEMBLES, METHODS, Algorithm, Parameter
from ..core.study.recipe import workings
from ..icons import icon_path
from ..plots.figure import tooltip
from .shared.background import Job
from .shared.base import LabWidget
from .shared.controls import Choice, add_row, form, show_row, spin
from .shared.tables import FrameView

#: For each method with a parameter: the setting that holds it, and what it means.
_SETTINGS = {
    "BG": ("bag_size", "How many rows each member draws, with replacement, as a share of all."),
    "AR": ("shrinkage", "How much of each member's correction is applied. Less is more cautious."),
    "RS": ("subspace_size", "The share of the descriptors that each member sees."),
    "RotF": ("removed", "The share of the rows that is left out when a rotation is found."),
    "M5P": ("min_split", "More gives a smaller tree."),
    "REP": ("min_leaf", "More gives a smaller tree."),
    "PLS": ("components", "How many latent components, if the data has that many. Never tuned."),
    "kNN": ("k", "More neighbours give smoother predictions."),
    "SVR": ("C", "More follows the training rows more closely."),
}
_PARAMETERS = {name: method.parameter for name, method in METHODS.items() if method.parameter}


class OWEnsembleBuilder(LabWidget):
    name = "Ensemble Builder"
    description = "Wrap a regressor in bagging, boosting, random subspace or rotation forest."
    icon = icon_path("EnsembleBuilder")
    priority = 50
    keywords = (
        "ensemble builder, bagging, boosting, additive regression, random subspace, "
        "rotation forest, m5p, model tree, reptree, stump, pls"
    )
    graph_name = None  # type: ignore[assignment]

    class Inputs:
        data = Input("Data", Table, default=True)
        learner = Input("Learner", Learner)
        preprocessor = Input("Preprocessor", Preprocess)

    class Outputs:
        learner = Output("Learner", Learner, dynamic=False)
        model = Output("Model", Model, dynamic=False)

    learner_name = Setting("", schema_only=True)
    ensemble = Setting("BG")
    base = Setting("PLS")
    members = Setting(10)
    tune = Setting(True)
    reduce = Setting(False)
    seed = Setting(0)
    bag_size = Setting(100)
    shrinkage = Setting(1.0)
    subspace_size = Setting(50)
    removed = Setting(50)
    min_split = Setting(4)
    min_leaf = Setting(2)
    components = Setting(5)
    k = Setting(1)
    C = Setting(1.0)

    def __init__(self) -> None:
        super().__init__()
        self.data: Table | None = None
        self.learner: Learner | None = None
        self.preprocessor: Preprocess | None = None
        self._add_controls()
        self.parameters = self.results.add_page("Parameters").add(FrameView())
        self.kept = self.results.add_page("Descriptors", "Kept by the reduction.").add(FrameView())
        self.refit()

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        self.data = data

    @Inputs.learner
    def set_learner(self, learner: Learner | None) -> None:
        self.learner = learner

    @Inputs.preprocessor
    def set_preprocessor(self, preprocessor: Preprocess | None) -> None:
        self.preprocessor = preprocessor

    def sizeHint(self) -> QSize:
        return QSize(780, 440)

    def _add_controls(self) -> None:
        box, refit = form(self.controlArea, "Algorithm"), self.refit
        name = gui.lineEdit(None, self, "learner_name", callback=refit)
        add_row(box, "Name", name, "The name of the learner and the model.")
        ensemble = add_row(box, "Ensemble", Choice(self, "ensemble", refit))
        titles = {key: METHODS[key].title for key in ENSEMBLES} | {"": "None"}
        ensemble.offer(titles, tips={key: workings(key) for key in titles})
        base = add_row(box, "Base", Choice(self, "base", refit), "A connected learner replaces it.")
        base.setMinimumContentsLength(22)
        members = spin(self, "members", 1, 1000, refit)
        add_row(box, "Members", members, "How many models the ensemble combines.")
        add_row(box, "Seed", spin(self, "seed", 0, 999_999, refit), "Steers all that is random.")
        box = form(self.controlArea, "Training")
        for setting, label, tip in (
            ("reduce", "Reduce the descriptors", "Keep those that tell most, and differ most."),
            ("tune", "Tune the parameters", "Choose them by 2-fold cross-validation."),
        ):
            tick = gui.checkBox(None, self, setting, label, callback=refit, tooltip=tooltip(tip))
            box.layout().addRow(tick)
        for method, (setting, tip) in _SETTINGS.items():
            parameter = _PARAMETERS[method]
            add_row(box, parameter.label, self._spin(setting, parameter), tip)
        gui.rubber(self.controlArea)

    def _spin(self, setting: str, parameter: Parameter) -> QWidget:
        low, high = parameter.low, min(parameter.high, 10_000)
        if parameter.integer or parameter.unit:
            control = spin(self, setting, int(low), int(high), self.refit)
        else:
            options = {"spinType": float, "decimals": 4, "step": 0.1}
            control = spin(self, setting, low, high, self.refit, **options)
        control.setSuffix(parameter.unit)
        return control

    def update_controls(self) -> None:
        controls = self.controls
        if self.learner is None:
            controls.base.offer({key: METHODS[key].title for key in BASES})
        else:
            controls.base.offer({"": self.learner.name})
        controls.base.setEnabled(self.learner is None)
        controls.members.setEnabled(bool(controls.ensemble.value))
        fixed = self._fixed_parameters()
        for setting, _ in _SETTINGS.values():
            show_row(getattr(controls, setting), setting in fixed)

    def prompt(self) -> str | None:
        return None

    def fit_job(self) -> Job:
        learner = self.learner
        base = (
            self.controls.base.value if learner is None else LearnerBase.of(learner, learner.name)
        )
        fixed = {name: getattr(self, setting) for setting, name in self._fixed_parameters().items()}
        ensemble = self.controls.ensemble.value or None
        algorithm = Algorithm(ensemble, base, self.members, self.tune, self.reduce, fixed)
        own_name = algorithm.name + " (reduced)" * self.reduce
        self.controls.learner_name.setPlaceholderText(own_name)
        name = self.learner_name.strip() or own_name
        return partial(build, algorithm, name, self.seed, self.preprocessor, self.data)

    def analysis_job(self, fitted: Built) -> Job:
        return lambda execution: fitted

    def show_result(self, result: Built) -> None:
        self.parameters.show_frame(result.parameters)
        self.kept.show_frame(result.descriptors if result.algorithm.reduce else None)

    def send_result(self, result: Built) -> None:
        self.Outputs.learner.send(result.learner)
        self.Outputs.model.send(result.model)

    def _fixed_parameters(self) -> dict[str, str]:
        """Return, by their settings, the names of the parameters that tuning does not choose."""
        chosen = self.controls.ensemble.value, self.controls.base.value
        return {
            _SETTINGS[method][0]: parameter.name
            for method, parameter in _PARAMETERS.items()
            if method in chosen and (not self.tune or len(parameter.grid) == 1)
        }
