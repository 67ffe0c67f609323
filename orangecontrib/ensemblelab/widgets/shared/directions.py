"""Let the user say which way is better for the measures that we do not know."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from AnyQt.QtWidgets import QComboBox, QFormLayout, QWidget

from ...core.measures import MEASURES
from .results import plain_label

_ANSWERS = {"Choose…": None, "Higher is better": True, "Lower is better": False}


class Directions(QWidget):
    """A combo box per unknown measure, for the setting `directions`: whether higher is better."""

    def __init__(self, widget: Any, callback: Callable[[], None]) -> None:
        super().__init__()
        self._widget, self._callback = widget, callback
        self.combos: dict[str, QComboBox] = {}
        self.setLayout(QFormLayout(rowWrapPolicy=QFormLayout.WrapAllRows))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.setVisible(False)
        widget.controls.directions = self

    def offer(self, measures: Iterable[str]) -> None:
        """Ask about those of the measures that are the user's own."""
        own = [key for key in measures if key not in MEASURES]
        if own == list(self.combos):
            return
        while self.layout().rowCount():
            self.layout().removeRow(0)
        self.combos = {key: QComboBox() for key in own}
        for key, combo in self.combos.items():
            combo.addItems(_ANSWERS)
            combo.setCurrentIndex(list(_ANSWERS.values()).index(self._widget.directions.get(key)))
            combo.activated.connect(partial(self._choose, key))
            self.layout().addRow(plain_label(key), combo)
        self.setVisible(bool(own))

    def _choose(self, key: str, index: int) -> None:
        answers = {**self._widget.directions, key: list(_ANSWERS.values())[index]}
        self._widget.directions = {name: way for name, way in answers.items() if way is not None}
        self._callback()
