"""The multiple comparisons similarity (MCS) plot: the p of every pair, as a band of colour."""

from __future__ import annotations

from itertools import groupby
from typing import Any

import numpy as np
from AnyQt.QtCore import QLineF, QRectF, Qt
from AnyQt.QtGui import QColor, QPainter, QPen
from AnyQt.QtWidgets import QGraphicsRectItem

from ..core.comparison.pairwise import BANDS, Pairwise
from ..core.wording import number, p_text
from .combinations import Emphasis, draw_rows
from .figure import Sheet, ink_on, tooltip

#: ColorBrewer's orange to purple, safe for colour blindness. The hue turns at p = 0.05.
_COLOURS = ("#b35806", "#fdb863", "#e6e6f2", "#b2abd2", "#542788")
_LABELS = (*(f"p < {end:.2f}" for end in BANDS), f"p ≥ {BANDS[-1]:.2f}")
_SIDE, _WIDEST = 330, 500


def draw_mcs(sheet: Sheet, test: Pairwise, label: str, title: str, emphasis: Emphasis) -> None:
    """Draw the matrix, best first. Columns bear the numbers of the rows."""
    count, line = len(test.means), sheet.line_height
    step = float(np.clip(_SIDE / count, line, 64))
    width = float(np.clip(_WIDEST / count, 6, step))
    every = 1 if sheet.width(str(count)) < width - 2 else 5
    for row, (name, _) in enumerate(
        draw_rows(sheet, test.means, label, emphasis, count * width + 6, step)
    ):
        if row == 0 or (row + 1) % every == 0:
            sheet.text((row + 0.5) * width, -line / 2 - 3, str(row + 1), 0.5, tip=[name], key=name)
    sheet.scene.addItem(_Cells(test, width, step, sheet.paper, sheet.faint))
    if step > sheet.width("<.001") + 4:
        for (row, column), band in np.ndenumerate(test.bands):
            if row != column and band >= 0:
                p = test.p.iat[row, column]
                text = "<.001" if p < 0.001 else f"{p:.3f}".removeprefix("0")
                x, y = (column + 0.5) * step, (row + 0.5) * step
                sheet.text(x, y, text, 0.5, colour=ink_on(_COLOURS[band]))
    left = sheet.scene.itemsBoundingRect().left()
    sheet.text(left, -4 * line, title, bold=True)
    entries = list(zip(_LABELS, _COLOURS, strict=True))
    untested = (test.bands[~np.eye(count, dtype=bool)] < 0).any()
    sheet.legend(left, -2.6 * line, entries + [("no test", sheet.faint)] * int(untested))


class _Cells(QGraphicsRectItem):
    """All the cells as one item, since an item for each would take seconds on a large study."""

    def __init__(
        self, test: Pairwise, width: float, step: float, paper: QColor, blank: QColor
    ) -> None:
        count = len(test.means)
        super().__init__(0, 0, count * width, count * step)
        self._test, self._size, self._paper = test, (step, width), paper
        self._colours = [*map(QColor, _COLOURS), paper, blank]
        self._bands = np.where(np.eye(count, dtype=bool), -2, test.bands)
        self.setFlag(QGraphicsRectItem.ItemUsesExtendedStyleOption)
        self.setAcceptHoverEvents(True)
        self.setCursor(Qt.PointingHandCursor)

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        (step, width), area, shown = self._size, self.rect(), option.exposedRect
        rows = range(max(0, int(shown.top() / step)), int(shown.bottom() / step) + 1)
        for row, bands in zip(rows, self._bands[rows.start :], strict=False):
            x = 0.0
            for band, run in groupby(bands.tolist()):
                length = len(list(run)) * width
                painter.fillRect(QRectF(x, row * step, length, step), self._colours[band])
                x += length
        painter.setPen(QPen(self._paper, 1))
        for edge in range(len(self._bands) + 1):
            painter.drawLine(QLineF(0, edge * step, area.width(), edge * step))
            painter.drawLine(QLineF(edge * width, 0, edge * width, area.height()))

    def hoverMoveEvent(self, event: Any) -> None:
        test, place = self._test, np.array([event.pos().y(), event.pos().x()]) // self._size
        a, b = test.means.index[np.clip(place, 0, len(test.means) - 1).astype(int)]
        difference, margin = test.difference.at[a, b], test.margin.at[a, b]
        lines = [f"{a} − {b} = {number(difference)}", p_text(test.p.at[a, b])]
        if margin > 0:
            lines.insert(
                1, f"Interval {number(difference - margin)} to {number(difference + margin)}"
            )
        self.setToolTip(tooltip(*lines) if a != b else tooltip(a))
