"""The control that names a folder, which is found again after it has moved with the workflow."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QFileDialog, QHBoxLayout, QPushButton, QStyle, QToolButton, QWidget

from ...plots.figure import tooltip

_PURPOSE = "A folder with one data set in each CSV, Excel, ARFF or .tab file."


class FolderPicker(QWidget):
    """Keeps a widget's `folder`, and `folder_relative`: the same, as seen from the workflow."""

    def __init__(self, widget: Any, callback: Callable[[], None]) -> None:
        super().__init__()
        self._widget, self._callback = widget, callback
        self.button = QPushButton(autoDefault=False, clicked=self._browse)
        self.button.setIcon(self.style().standardIcon(QStyle.SP_DirOpenIcon))
        self.setLayout(QHBoxLayout())
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.layout().addWidget(self.button, 1)
        self._tools = [
            self._tool(QStyle.SP_BrowserReload, "Read the files again", callback),
            self._tool(QStyle.SP_DialogCloseButton, "Use no folder", lambda: self.choose("")),
        ]
        self._remember(self._beside_workflow() or widget.folder)

    @property
    def path(self) -> str:
        """The folder to read, which may be lost; "" for none."""
        relative = self._widget.folder_relative
        return self._widget.folder or (relative and os.path.join(self._base, relative))

    @property
    def _base(self) -> str:
        return self._widget.workflowEnv().get("basedir") or ""

    def choose(self, folder: str) -> None:
        self._widget.folder_relative = ""
        self._remember(folder)
        self._callback()

    def follow_workflow(self) -> None:
        """Keep the folder when the workflow is saved elsewhere, or find it if it was lost."""
        found = None if os.path.isdir(self._widget.folder) else self._beside_workflow()
        self._remember(found or self._widget.folder)
        if found:
            self._callback()

    def _beside_workflow(self) -> str | None:
        base, relative = self._base, self._widget.folder_relative
        folder = os.path.normpath(os.path.join(base, relative)) if base and relative else ""
        return folder if os.path.isdir(folder) else None

    def _remember(self, folder: str) -> None:
        self._widget.folder = folder
        base = self._base
        if base and os.path.isdir(folder):
            same_drive = Path(base).drive == Path(folder).drive
            relative = Path(os.path.relpath(folder, base)).as_posix() if same_drive else ""
            self._widget.folder_relative = relative
        name = Path(self.path).name or self.path or "Choose a Folder…"
        name = self.fontMetrics().elidedText(name, Qt.ElideMiddle, 150)
        self.button.setText(name.replace("&", "&&"))
        self.button.setToolTip(tooltip(self.path or _PURPOSE))
        for tool in self._tools:
            tool.setEnabled(bool(self.path))

    def _browse(self) -> None:
        start = self._widget.folder or self._base or str(Path.home())
        if folder := QFileDialog.getExistingDirectory(self, "Folder of Data Sets", start):
            self.choose(folder)

    def _tool(self, icon: Any, tip: str, action: Callable[[], None]) -> QToolButton:
        tool = QToolButton(icon=self.style().standardIcon(icon), toolTip=tip, accessibleName=tip)
        tool.clicked.connect(lambda: action())
        self.layout().addWidget(tool)
        return tool
