"""The controls of the Model Performance Grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from AnyQt.QtWidgets import QLineEdit
from Orange.data import Table

from ...bridge.candidates import Candidate
from ...bridge.ranker.grid import KNOBS, knobs_of, read_values
from ..shared.controls import Choice, add_row, form, show_row


class GridBox:
    """Picks a learner and up to two things to vary, for the settings named `grid_*`."""

    def __init__(self, widget: Any) -> None:
        self._widget = widget
        self.box = form(widget.controlArea, "Model Performance Grid")
        tip = "Train a model for every combination of values, in place of this learner."
        self._learner = add_row(self.box, "Vary", Choice(widget, "grid_learner", widget.refit), tip)
        self._axes = []
        for label, setting in (("Rows", "grid_rows"), ("Columns", "grid_columns")):
            knob = add_row(self.box, label, Choice(widget, setting, widget.refit))
            values = add_row(
                self.box, " ", QLineEdit(), "The values to try, such as 1, 2, 4 or 0.5."
            )
            values.editingFinished.connect(
                lambda knob=knob, values=values: self._typed(knob, values)
            )
            self._axes.append((knob, values))

    def offer(self, candidates: Sequence[Candidate], data: Table | None) -> None:
        """Offer the learners, and what can be varied in the chosen one."""
        usable = data is not None and data.domain.class_var is not None
        learners = {each.name: each.learner for each in candidates if each.learner and usable}
        self.box.setVisible(bool(learners))
        self._learner.offer({"": "(no grid)"} | {name: name for name in learners})
        learner = learners.get(self._learner.value)
        keys = knobs_of(learner, data.domain) if learner and data is not None else []
        options = {key: KNOBS[key].label for key in keys}
        (rows, _), (columns, _) = self._axes
        rows.offer(options)
        columns.offer({"": "(none)"} | {key: options[key] for key in keys if key != rows.value})
        for knob, values in self._axes:
            show_row(knob, bool(keys))
            show_row(values, bool(knob.value))
            values.setText(self._text(knob.value) if knob.value else "")

    def request(self) -> tuple[str, dict[str, list[float]]] | None:
        """Return the learner's name and the values of each thing to vary, or None for no grid."""
        keys = [knob.value for knob, _ in self._axes if knob.value]
        axes = {key: read_values(key, self._text(key)) for key in keys}
        return (self._learner.value, axes) if axes else None

    def _text(self, key: str) -> str:
        return self._widget.grid_values.get(key, KNOBS[key].proposal)

    def _typed(self, knob: Choice, values: QLineEdit) -> None:
        if knob.value and values.text() != self._text(knob.value):
            self._widget.grid_values = {**self._widget.grid_values, knob.value: values.text()}
            self._widget.refit()
