"""The control that changes the target of a file in the folder."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QComboBox

from ...bridge.study.sources import Source
from ...plots.figure import tooltip
from ..shared.tables import FrameView


class TargetChoice(QComboBox):
    """Follows the selected row of the list of data sets, for a setting of targets by file name."""

    def __init__(
        self, widget: Any, setting: str, listing: FrameView, callback: Callable[[], None]
    ) -> None:
        super().__init__(minimumContentsLength=24, maxVisibleItems=15)
        self.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.setStyleSheet("combobox-popup: 0")  # A list that scrolls, for thousands of columns.
        self.setToolTip(tooltip("The column to predict in the selected file."))
        self._widget, self._setting, self._callback = widget, setting, callback
        self._listing = listing
        self._sources: Sequence[Source] = ()
        self._file = ""
        listing.selected.connect(self._show_row)
        self.activated.connect(self._choose)
        setattr(widget.controls, setting, self)

    def offer(self, sources: Sequence[Source]) -> None:
        """Take the list's sources, and select the same file as before, or else the first."""
        rows = [row for row, source in enumerate(sources) if source.targets]
        rows = [row for row in rows if sources[row].file == self._file] or rows[:1]
        self._listing.select_rows(rows)
        # Results that fill in come with the same sources, and must not disturb an open list.
        if sources != self._sources or not self.isEnabled():
            self._sources = sources
            self._show_row(rows)

    def _show_row(self, rows: Sequence[int]) -> None:
        self.clear()
        source = self._sources[rows[0]] if rows else None
        self.setEnabled(bool(source and source.targets))
        if source and source.targets:
            self._file = source.file
            self.addItems(source.targets)
            self.setCurrentIndex(
                self.findText(source.target, Qt.MatchExactly | Qt.MatchCaseSensitive)
            )

    def _choose(self, index: int) -> None:
        chosen = {**getattr(self._widget, self._setting), self._file: self.itemText(index)}
        setattr(self._widget, self._setting, chosen)
        self._callback()
