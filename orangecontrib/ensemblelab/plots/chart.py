"""A view for points and curves on two numeric axes."""

from __future__ import annotations

import html
from collections.abc import Callable

from AnyQt.QtCore import QEvent
from AnyQt.QtGui import QColor, QPalette
from Orange.widgets.visualize.utils.plotutils import PlotWidget


class Chart(PlotWidget):
    """Orange's plot widget, with the same `draw`, `picture` and `is_empty` as a Figure."""

    _drawing: Callable[[Chart], None] | None = None

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.getPlotItem().setContentsMargins(10, 10, 10, 10)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self.draw(None)

    @property
    def is_empty(self) -> bool:
        return self._drawing is None

    @property
    def ink(self) -> QColor:
        return self.palette().color(QPalette.Active, QPalette.Text)

    def draw(self, drawing: Callable[[Chart], None] | None) -> None:
        """Replace the content with whatever `drawing` adds to the chart."""
        self._drawing = drawing
        self.getPlotItem().clear()
        self.getPlotItem().setVisible(drawing is not None)
        if drawing is not None:
            self.getPlotItem().enableAutoRange()
            drawing(self)

    def label_axes(self, x: str, y: str) -> None:
        """Name the axes, in plain text."""
        self.setLabel("bottom", html.escape(x))
        self.setLabel("left", html.escape(y))

    def picture(self) -> Chart:
        """Return the chart in the form that Orange saves and reports."""
        return self

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.PaletteChange and self._drawing is not None:
            self.draw(self._drawing)
