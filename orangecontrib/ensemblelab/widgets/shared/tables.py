"""A view of a data frame that sorts, selects rows and copies into a spreadsheet."""

from __future__ import annotations

import csv
import html
import io
from collections.abc import Iterable, Mapping
from itertools import starmap, zip_longest
from typing import Any

import numpy as np
import pandas as pd
from AnyQt.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, Qt, Signal
from AnyQt.QtGui import QColor, QFont
from AnyQt.QtWidgets import QApplication, QFrame, QHeaderView
from Orange.widgets import gui

from ...core.measures import MEASURES, measure_label
from ...core.wording import MISSING, number
from ...plots.figure import blues, ink_on, tooltip

_HIGHLIGHT = QColor(230, 159, 0, 70)
_WIDEST_COLUMN = 280


def cell_text(value: Any, spec: str = "") -> str:
    """Return a cell as it is shown. `spec` is a format for a number, such as ".1f"."""
    if spec and not pd.isna(value):
        return format(value, spec)
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float | np.floating):
        return number(float(value))
    return MISSING if pd.isna(value) else str(value)


class FrameModel(QAbstractTableModel):
    """Serves a frame in a sort order, with missing values last either way."""

    def __init__(
        self,
        frame: pd.DataFrame,
        highlighted: Iterable[int] = (),
        shades: np.ndarray | None = None,
        tips: Mapping[str, str] | None = None,
        formats: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.frame = frame.reset_index(drop=True)
        self.order = np.arange(len(frame))
        self.highlighted = set(highlighted)
        self.headings = [measure_label(str(name)) for name in frame.columns]
        self.formats = [(formats or {}).get(str(name), "") for name in frame.columns]
        self._columns = [column.array for _, column in self.frame.items()]
        self._numeric = [each.kind in "iuf" for each in frame.dtypes]
        self._shades = np.broadcast_to(np.nan if shades is None else shades, frame.shape)
        self._tips = {key: each.description for key, each in MEASURES.items()} | dict(tips or {})

    def rowCount(self, parent: Any = None) -> int:
        return len(self.frame)

    def columnCount(self, parent: Any = None) -> int:
        return len(self._columns)

    def data(self, index: Any, role: int = Qt.DisplayRole) -> Any:
        row, column = self.order[index.row()], index.column()
        if role == Qt.DisplayRole:
            return cell_text(self._columns[column][row], self.formats[column])
        if role == Qt.ToolTipRole and not self._numeric[column]:
            return tooltip(cell_text(self._columns[column][row]))
        if role == Qt.TextAlignmentRole:
            return (Qt.AlignRight if self._numeric[column] else Qt.AlignLeft) | Qt.AlignVCenter
        if role in (Qt.BackgroundRole, Qt.ForegroundRole):
            if not np.isnan(shade := self._shades[row, column]):
                return blues(shade) if role == Qt.BackgroundRole else ink_on(blues(shade))
            return _HIGHLIGHT if role == Qt.BackgroundRole and row in self.highlighted else None
        if role == Qt.FontRole and row in self.highlighted:
            font = QFont()
            font.setBold(True)
            return font
        return None

    def headerData(self, section: int, orientation: Any, role: int = Qt.DisplayRole) -> Any:
        if orientation != Qt.Horizontal or section >= len(self.headings):
            return None
        if role == Qt.ToolTipRole:
            return tooltip(self._tips.get(self.frame.columns[section], self.headings[section]))
        return self.headings[section] if role == Qt.DisplayRole else None

    def arrange(self, column: int, ascending: bool) -> None:
        """Sort by a column, or restore the frame's own order for column -1."""
        self.beginResetModel()
        rows = self.frame
        if 0 <= column < len(self._columns):
            values = rows.iloc[:, column]
            values = values if self._numeric[column] else values.map(cell_text).str.casefold()
            rows = values.sort_values(ascending=ascending, kind="stable")
        self.order = rows.index.to_numpy()
        self.endResetModel()


class FrameView(gui.TableView):
    """Shows a frame without its index. Rows are always named by their position in the frame."""

    #: The user selected these rows.
    selected = Signal(list)

    def __init__(self, reported: bool = True) -> None:
        """A view of the data's own rows, which may be millions, is not `reported`."""
        super().__init__(sortingEnabled=False, showGrid=True)
        self.reported = reported
        self._quiet = False
        self.setFrameShape(QFrame.NoFrame)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.ElideMiddle)
        # Orange's view would measure every cell to find the heights of the rows.
        self.verticalHeader().setSectionResizeMode(QHeaderView.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.Interactive)
        header.setResizeContentsPrecision(30)
        header.setStretchLastSection(False)
        header.setHighlightSections(False)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.show_frame(None)

    @property
    def frame(self) -> pd.DataFrame:
        return self._model.frame

    @property
    def is_empty(self) -> bool:
        return self.frame.empty

    def show_frame(self, frame: pd.DataFrame | None, **style: Any) -> None:
        """Replace the content, and clear the selection without reporting it.

        `highlighted` names rows; `shades` is rows × columns from 0 (light) to 1, NaN for none;
        `tips` explains columns by name, and `formats` gives numeric ones a format such as ".1f".
        """
        self._model = FrameModel(pd.DataFrame() if frame is None else frame, **style)
        old = self.selectionModel()
        self._quiet = True
        self.setModel(self._model)
        self._quiet = False
        if old is not None:
            old.deleteLater()
        self.horizontalHeader().setSortIndicator(-1, Qt.AscendingOrder)
        self._fit_columns()

    def _fit_columns(self) -> None:
        for column in range(min(60, self._model.columnCount())):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, min(_WIDEST_COLUMN, self.columnWidth(column) + 4))

    def selected_rows(self) -> list[int]:
        spans = self.selectionModel().selection()
        order = self._model.order
        return sorted({int(row) for span in spans for row in order[span.top() : span.bottom() + 1]})

    def select_rows(self, rows: Iterable[int]) -> None:
        """Select rows without reporting it."""
        places = np.flatnonzero(np.isin(self._model.order, list(rows)))
        selection = QItemSelection()
        for span in (
            np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else ()
        ):
            selection.select(self._model.index(span[0], 0), self._model.index(span[-1], 0))
        self._quiet = True
        flags = QItemSelectionModel.ClearAndSelect | QItemSelectionModel.Rows
        self.selectionModel().select(selection, flags)
        self._quiet = False

    def selectionChanged(self, *changes: QItemSelection) -> None:
        super().selectionChanged(*changes)
        if not self._quiet:
            self.selected.emit(self.selected_rows())

    def copy(self) -> None:
        """Copy the selected rows, or all of them, with headings and full precision."""
        order, chosen = self._model.order, self.selected_rows()
        rows = self.frame.iloc[order[np.isin(order, chosen)] if chosen else order]
        text = io.StringIO()
        cells = [self._model.headings, *rows.itertuples(index=False)]
        csv.writer(text, dialect="excel-tab").writerows(map(_for_spreadsheet, row) for row in cells)
        QApplication.clipboard().setText(text.getvalue())

    def as_html(self) -> str:
        """Return the whole table, in the order shown, for a report."""
        lines = [_html_row("th", self._model.headings)]
        rows = self.frame.iloc[self._model.order].itertuples()
        for row, *cells in rows:
            tag = "th" if row in self._model.highlighted else "td"
            lines.append(_html_row(tag, cells, self._model.formats))
        return f"<table>{''.join(lines)}</table>"

    def _sort(self, column: int, order: Any) -> None:
        rows = self.selected_rows()
        self._model.arrange(column, order == Qt.AscendingOrder)
        self.select_rows(rows)


def _for_spreadsheet(value: Any) -> Any:
    """Keep a spreadsheet from running a name such as =1+1 as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value
    return "" if pd.isna(value) else value


def _html_row(tag: str, cells: Iterable[Any], formats: Iterable[str] = ()) -> str:
    def element(cell: Any, spec: str) -> str:
        side = "left" if isinstance(cell, str) else "right"
        return f'<{tag} style="text-align: {side}">{html.escape(cell_text(cell, spec))}</{tag}>'

    return f"<tr>{''.join(starmap(element, zip_longest(cells, formats, fillvalue='')))}</tr>"
