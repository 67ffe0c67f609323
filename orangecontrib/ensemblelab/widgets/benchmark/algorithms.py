"""The base × ensemble grid of check boxes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QCheckBox, QGridLayout, QToolButton, QWidget

from ...core.regressors import BASES, METHODS
from ...core.study.grid import FORMS, SINGLE, grid_name
from ...plots.figure import tooltip

Place = tuple[str, str]
_NAME_WIDTH = 80


class AlgorithmGrid(QWidget):
    """For a setting that maps names such as "BG-PLS" to the user's ticks.

    Until they are touched, built-in algorithms are on, and a connected learner competes alone.
    """

    def __init__(self, widget: Any, setting: str, callback: Callable[[], None]) -> None:
        super().__init__()
        self._widget, self._setting, self._callback = widget, setting, callback
        self._bases: list[str] = []
        self.boxes: dict[Place, QCheckBox] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.setColumnMinimumWidth(0, _NAME_WIDTH + 16)
        setattr(widget.controls, setting, self)
        self.offer([])

    @property
    def ticked(self) -> list[Place]:
        """The form and the base of each ticked algorithm."""
        return [place for place, box in self.boxes.items() if box.isChecked()]

    def offer(self, learners: Sequence[str]) -> None:
        """Give each connected learner a row below the built-in bases."""
        if self._bases != [*BASES, *learners]:
            self._bases = [*BASES, *learners]
            self._build()
        ticks = getattr(self._widget, self._setting)
        for (form, base), box in self.boxes.items():
            box.setChecked(ticks.get(grid_name(form, base), base in BASES or form == SINGLE))

    def toggle(self, forms: Iterable[str], bases: Sequence[str]) -> None:
        """Tick a block of the grid, or untick it if all of it is ticked."""
        places = [(form, base) for form in forms for base in bases]
        self._tick(places, not all(self.boxes[place].isChecked() for place in places))

    def _tick(self, places: Iterable[Place], on: bool) -> None:
        ticks = dict(getattr(self._widget, self._setting))
        for place in places:
            self.boxes[place].setChecked(on)
            ticks[grid_name(*place)] = on
        setattr(self._widget, self._setting, ticks)
        self._callback()

    def _build(self) -> None:
        for child in self.findChildren(QWidget):
            self._grid.removeWidget(child)
            child.hide()
            child.deleteLater()
        self.boxes = {}
        self._heading(0, 0, "All", FORMS, self._bases)
        for column, form in enumerate(FORMS, 1):
            self._heading(0, column, form, [form], self._bases)
        for row, base in enumerate(self._bases, 1):
            self._heading(row, 0, base, FORMS, [base])
            for column, form in enumerate(FORMS, 1):
                self._grid.addWidget(self._box((form, base)), row, column, Qt.AlignCenter)

    def _heading(
        self, row: int, column: int, name: str, forms: Sequence[str], bases: Sequence[str]
    ) -> None:
        text = self.fontMetrics().elidedText(name, Qt.ElideMiddle, _NAME_WIDTH)
        button = QToolButton(text=text.replace("&", "&&"), autoRaise=True)
        button.setFixedHeight(self.fontMetrics().height() + 4)
        button.setToolTip(tooltip(_title(name), "Click to tick or untick all of these."))
        button.clicked.connect(lambda: self.toggle(forms, bases))
        self._grid.addWidget(button, row, column, Qt.AlignCenter if column else Qt.AlignLeft)

    def _box(self, place: Place) -> QCheckBox:
        box = self.boxes[place] = QCheckBox(accessibleName=grid_name(*place))
        box.setToolTip(tooltip(grid_name(*place), *map(_title, place)))
        box.clicked.connect(lambda on: self._tick([place], on))
        return box


def _title(name: str) -> str:
    return METHODS[name].title if name in METHODS else "The base alone" if name == SINGLE else name
