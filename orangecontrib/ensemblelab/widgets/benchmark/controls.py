"""The layout of Ensemble Benchmark's control area."""

from __future__ import annotations

from typing import Any

from AnyQt.QtWidgets import QHBoxLayout, QLabel, QWidget
from Orange.widgets import gui

from ...core.study.design import DESCRIPTORS, LEAKY, ORIGINAL, REDUCED
from ...plots.figure import tooltip
from ..shared.controls import Choice, add_row, form, spin
from ..shared.directions import Directions
from .algorithms import AlgorithmGrid
from .folder import FolderPicker

_DESCRIPTOR_TIPS = {
    ORIGINAL: "Use every descriptor.",
    REDUCED: "Select descriptors inside each training part, so that test rows have no say.",
    "both": "Run everything twice, to see what reduction does.",
    LEAKY: "Select once on all rows, as the paper did. Test rows then flatter every score.",
}
_TUNE_TIP = "Choose the parameters by 2-fold cross-validation inside each training part."
_SHUFFLE_TIP = "A control: with the target in random order, nothing should beat ZeroR."


def add_training_controls(widget: Any) -> list[QWidget]:
    """Add the controls that decide what is trained, and return their boxes."""
    data = gui.vBox(widget.controlArea, "Data Sets")
    widget.folder_picker = FolderPicker(widget, widget.refit)
    data.layout().addWidget(widget.folder_picker)
    algorithms = gui.vBox(widget.controlArea, "Algorithms (beside ZeroR)")
    algorithms.layout().addWidget(AlgorithmGrid(widget, "algorithms", widget.refit))
    return [data, algorithms, _protocol(widget)]


def add_analysis_controls(widget: Any) -> None:
    """Add the controls that only change how the scores are read."""
    box, again = form(widget.controlArea, "Analysis"), widget.reanalyse
    add_row(box, "Show", Choice(widget, "variant", again), "The descriptors to show and send.")
    add_row(box, "Measure", Choice(widget, "measure", again))
    box.layout().addRow(Directions(widget, again))
    alpha = Choice(widget, "alpha", again)
    alpha.offer(["0.01", "0.05", "0.10"], default="0.05")
    add_row(box, "Level α", alpha, "The chance of a false difference that each test may take.")


def _protocol(widget: Any) -> QWidget:
    box, refit = form(widget.controlArea, "Protocol"), widget.refit
    descriptors = Choice(widget, "descriptors", refit)
    descriptors.offer(DESCRIPTORS, tips=_DESCRIPTOR_TIPS)
    add_row(box, "Descriptors", descriptors, "Which descriptors the algorithms are given.")
    spins = {
        setting: spin(widget, setting, low, high, refit, tooltip=tooltip(tip))
        for setting, low, high, tip in (
            ("splits", 1, 100, "How many times the cross-validation is repeated."),
            ("folds", 2, 100, "Into how many parts each split divides the rows."),
            ("members", 1, 1000, "How many models an ensemble combines."),
            ("seed", 0, 999_999, "Steers the folds, the ensembles and the shuffle."),
        )
    }
    add_row(box, "Splits", _side_by_side(spins["splits"], QLabel("Folds"), spins["folds"]))
    add_row(box, "Members", _side_by_side(spins["members"], QLabel("Seed"), spins["seed"]))
    group = Choice(widget, "group", refit)
    add_row(box, "Group by", group, "Rows of one scaffold or series stay in one fold.")
    boxes = [
        gui.checkBox(None, widget, setting, label, callback=refit, tooltip=tooltip(tip))
        for setting, label, tip in (
            ("tune", "Tune", _TUNE_TIP),
            ("shuffled", "Shuffle the target", _SHUFFLE_TIP),
        )
    ]
    box.layout().addRow(_side_by_side(*boxes))
    return box


def _side_by_side(*controls: QWidget) -> QWidget:
    row = QWidget()
    row.setLayout(QHBoxLayout())
    row.layout().setContentsMargins(0, 0, 0, 0)
    for control in controls:
        row.layout().addWidget(control)
    return row
