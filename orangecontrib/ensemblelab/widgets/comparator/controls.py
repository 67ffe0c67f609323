"""The control area of Split Comparator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QWidget
from Orange.data import Table
from Orange.widgets import gui

from ...bridge.comparison.matching import POSITION, id_options
from ...bridge.comparison.sets import is_zero_one, modelled_target, with_target
from ...bridge.data import class_count, group_columns
from ...core.comparison.methods import METHODS, methods_for
from ...core.measures import measures_for
from ...core.prediction import Kind, target_kind
from ...plots.figure import tooltip
from ..shared.controls import CheckList, Choice, add_row, form, show_row, spin
from ..shared.directions import Directions
from ..shared.offers import offer_active, offer_groups, offer_measures
from .setsdialog import SetsDialog

_TIPS = {
    "sets": "Each Data link is a descriptor set. Or mark groups of one table's columns as sets.",
    "row_id": "How the rows of several tables are matched. An id is never used as a descriptor.",
    "as_binary": "The target is a number that is always 0 or 1. Model it as two classes.",
    "splits": "Splits: how many times the rows are dealt into folds afresh.",
    "folds": "Folds: each is predicted by a model that was trained on the others.",
    "group": "Rows with one value of this column, such as a scaffold, stay in one fold.",
    "seed": "The same seed gives the same folds and the same results.",
    "shuffled": "Shows what chance alone would score. No Candidates are sent.",
    "m": (
        "Score only the m highest-scored rows, as if only m could be tested. By default, "
        "enhancement takes a quarter of the rows, at most 300, and other measures take all."
    ),
    "threshold": "A row is predicted active if its score is above this.",
    "active": "The class that is sought.",
}


class ComparatorControls:
    """Builds the controls, and offers in them what suits the inputs."""

    def __init__(self, widget: Any) -> None:
        self._widget = widget
        self._boxes = [self._add_data(), self._add_methods(), self._add_validation()]
        self._add_measure()
        gui.rubber(widget.controlArea)

    def offer(self, tables: Sequence[Table], has_learners: bool, trains: bool) -> None:
        """Offer the methods, columns and measures for these tables."""
        widget, controls = self._widget, self._widget.controls
        for box in self._boxes:
            box.setVisible(trains)
        marked = len(widget.column_sets)
        self.sets_button.setText(f"Mark Sets ({marked})…" if marked else "Mark Sets…")
        self.sets_button.setEnabled(bool(tables))
        ids = {name: name for name in id_options([each.domain for each in tables])}
        position = {POSITION: "Position"} if len(tables) > 1 else {}
        controls.row_id.offer({"": "Automatic"} | ids | position)
        offer_groups(
            controls.group, (name for each in tables for name in group_columns(each.domain))
        )

        data = with_target(tables) if trains else None
        target = None if data is None else modelled_target(data, widget.as_binary)
        kind = None if target is None else target_kind(class_count(target))
        controls.as_binary.setVisible(data is not None and is_zero_one(data))
        self._offer_methods(kind, has_learners)
        self.offer_measures([] if kind is None else measures_for(kind))
        offer_active(controls.active, target, data)
        show_row(controls.m, kind in ("binary", "numeric"))
        show_row(controls.threshold, kind == "binary")

    def offer_measures(self, keys: Sequence[str]) -> None:
        offer_measures(self._widget.controls.measure, keys, "enhancement")
        self._ask_direction()

    def _offer_methods(self, kind: Kind | None, has_learners: bool) -> None:
        methods = METHODS.values() if kind is None else methods_for(kind)
        self._widget.controls.methods.offer(
            {each.key: each.label for each in methods},
            [each.key for each in methods if each.quick and not has_learners],
            {each.key: f"{each.label}: {each.settings}." for each in methods},
        )

    def _add_data(self) -> QWidget:
        widget = self._widget
        box = form(widget.controlArea, "Data")
        self.sets_button = gui.button(None, widget, "", self._mark_sets, autoDefault=False)
        add_row(box, "Descriptors", self.sets_button, _TIPS["sets"])
        add_row(box, "Row id", Choice(widget, "row_id", widget.refit), _TIPS["row_id"])
        self._add_check(box, "as_binary", "0/1 target is two classes")
        return box

    def _add_methods(self) -> QWidget:
        box = gui.vBox(self._widget.controlArea, "Built-in Methods")
        methods = CheckList(self._widget, "methods", self._widget.refit)
        metrics = methods.fontMetrics()
        width = max(metrics.horizontalAdvance(each.label) for each in METHODS.values()) + 34
        height = metrics.height() + 3
        methods.setWrapping(True)
        methods.setGridSize(QSize(width, height))
        methods.setUniformItemSizes(False)
        methods.setFixedHeight(-(-len(METHODS) // 2) * height + 8)
        methods.setMinimumWidth(2 * width + 6)
        box.layout().addWidget(methods)
        return box

    def _add_validation(self) -> QWidget:
        widget = self._widget
        box = form(widget.controlArea, "Cross-validation")
        both = QHBoxLayout()
        for setting, least in (("splits", 1), ("folds", 2)):
            control = spin(widget, setting, least, 100, widget.refit)
            control.setToolTip(tooltip(_TIPS[setting]))
            both.addWidget(control, 1)
        both.insertWidget(1, QLabel("×"))
        add_row(box, "Splits × folds", both)
        add_row(box, "Group by", Choice(widget, "group", widget.refit), _TIPS["group"])
        add_row(box, "Seed", spin(widget, "seed", 0, 999_999, widget.refit), _TIPS["seed"])
        self._add_check(box, "shuffled", "Shuffle the target")
        return box

    def _add_measure(self) -> None:
        widget = self._widget
        box = form(widget.controlArea, "Compare On")
        add_row(box, "Measure", Choice(widget, "measure", self._measure_changed))
        box.layout().addRow(Directions(widget, widget.reanalyse))
        m = spin(widget, "m", 0, 5_000_000, widget.reanalyse, step=10)
        add_row(box, "Top rows (m)", m, _TIPS["m"]).setSpecialValueText("Default")
        threshold = spin(
            widget, "threshold", 0, 1, widget.reanalyse, step=0.05, spinType=float, decimals=3
        )
        add_row(box, "Threshold", threshold, _TIPS["threshold"])
        add_row(box, "Active class", Choice(widget, "active", widget.reanalyse), _TIPS["active"])

    def _add_check(self, box: QWidget, setting: str, label: str) -> None:
        widget = self._widget
        check = gui.checkBox(None, widget, setting, label, callback=widget.refit)
        check.setToolTip(tooltip(_TIPS[setting]))
        box.layout().addRow(check)

    def _ask_direction(self) -> None:
        controls = self._widget.controls
        key = controls.measure.value
        controls.directions.offer([key] if key else [])

    def _measure_changed(self) -> None:
        self._ask_direction()
        self._widget.reanalyse()

    def _mark_sets(self) -> None:
        widget = self._widget
        names = (each.name for table in widget.data for each in table.domain.attributes)
        dialog = SetsDialog(widget, list(dict.fromkeys(names)), widget.column_sets)
        if dialog.exec() and dialog.sets() != widget.column_sets:
            widget.column_sets = dialog.sets()
            widget.refit()
        dialog.deleteLater()
