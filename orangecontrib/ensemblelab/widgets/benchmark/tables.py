"""Two kinds of table: a compact heat map, and one that holds sentences."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from AnyQt.QtCore import Qt

from ..shared.tables import FrameView, cell_text

_WIDEST = 190


class HeatView(FrameView):
    """Names in the first column, then shaded columns that are no wider than they must be."""

    def __init__(self) -> None:
        super().__init__()
        self.setAlternatingRowColors(False)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicatorShown(False)
        header.setTextElideMode(Qt.ElideMiddle)

    def show_heat(self, frame: pd.DataFrame, shades: np.ndarray, **style: Any) -> None:
        """Show a frame, with `shades` for all columns but the first."""
        self.show_frame(frame, shades=np.insert(shades, 0, np.nan, axis=1), **style)

    def _fit_columns(self) -> None:
        """Measure each column by its longest text, as measuring every cell is slow."""
        metrics, model = self.fontMetrics(), self._model
        for column, (_, values) in enumerate(self.frame.items()):
            texts = (cell_text(value, model.formats[column]) for value in values.unique()[:50])
            longest = model.headings[column], "00.00", max(texts, key=len, default="")
            self.setColumnWidth(
                column, min(_WIDEST, max(map(metrics.horizontalAdvance, longest))) + 16
            )


class ProseView(FrameView):
    """A table whose last column holds sentences, and wraps them."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAsNeeded)
        self.setTextElideMode(Qt.ElideRight)
        self.setVerticalScrollMode(FrameView.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.sectionResized.connect(self._fit_rows)
        header.sortIndicatorChanged.connect(self._fit_rows)

    def show_frame(self, frame: pd.DataFrame | None, **style: Any) -> None:
        self._filling = True
        super().show_frame(frame, **style)
        for column in range(self.frame.shape[1] - 1):
            self.setColumnWidth(column, min(_WIDEST, self.columnWidth(column)))
        self._filling = False
        self._fit_rows()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self._fit_rows()

    def _fit_rows(self, *_: object) -> None:
        if self.isVisible() and not self._filling:
            for row in range(len(self.frame)):
                self.setRowHeight(row, self.sizeHintForRow(row) + 8)
