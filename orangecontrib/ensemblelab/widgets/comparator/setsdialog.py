"""The dialog in which the user marks groups of columns as descriptor sets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from AnyQt.QtCore import QSortFilterProxyModel, QStringListModel, Qt
from AnyQt.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from ...core.wording import counted, listed, unique_names
from ..shared.results import plain_label

_HELP = (
    "Select the columns of one descriptor set, with Shift for a range, and add them. "
    "Double-click a set to rename it. Columns that are in no set are not used."
)


class SetsDialog(QDialog):
    """Edits a copy of the sets, which `sets` returns."""

    def __init__(
        self, parent: QWidget, columns: Sequence[str], sets: Mapping[str, Sequence[str]]
    ) -> None:
        super().__init__(parent, windowTitle="Descriptor Sets")
        self._shown = QSortFilterProxyModel(self, filterCaseSensitivity=Qt.CaseInsensitive)
        self._shown.setSourceModel(QStringListModel(columns, self))
        self.filter = QLineEdit(placeholderText="Filter columns…", clearButtonEnabled=True)
        self.columns = QListView(uniformItemSizes=True, selectionMode=QListView.ExtendedSelection)
        self.columns.setEditTriggers(QListView.NoEditTriggers)
        self.columns.setModel(self._shown)
        self.name = QLineEdit(placeholderText="Name of the new set")
        self.add = QPushButton("Add Selected Columns as a Set", enabled=False, autoDefault=False)
        self.marked = QListWidget()
        self.content = plain_label()
        self.remove = QPushButton("Remove Set", enabled=False, autoDefault=False)
        buttons = QDialogButtonBox(QDialogButtonBox.Ok | QDialogButtonBox.Cancel)
        grid = QGridLayout(self)
        grid.addWidget(plain_label(_HELP), 0, 0, 1, 2)
        for row, control in enumerate((self.filter, self.columns, self.name, self.add), 1):
            grid.addWidget(control, row, 0)
        grid.addWidget(self.marked, 1, 1, 2, 1)
        grid.addWidget(self.content, 3, 1)
        grid.addWidget(self.remove, 4, 1)
        grid.addWidget(buttons, 5, 0, 1, 2)
        self.resize(600, 480)

        self.filter.textChanged.connect(self._shown.setFilterFixedString)
        self.columns.selectionModel().selectionChanged.connect(self._show_count)
        self.marked.currentItemChanged.connect(self._show_content)
        self.add.clicked.connect(self._add_selected)
        self.remove.clicked.connect(lambda: self.marked.takeItem(self.marked.currentRow()))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for name, own in sets.items():
            self._append(name, own)

    def sets(self) -> dict[str, list[str]]:
        items = [self.marked.item(row) for row in range(self.marked.count())]
        names = unique_names(item.text().strip() or "Set" for item in items)
        return {name: list(item.data(Qt.UserRole)) for name, item in zip(names, items, strict=True)}

    def accept(self) -> None:
        """Keep a set that was selected and named but not yet added."""
        if self.add.isEnabled() and self.name.text().strip():
            self._add_selected()
        super().accept()

    def _selected(self) -> list[str]:
        return [index.data() for index in sorted(self.columns.selectedIndexes())]

    def _show_count(self) -> None:
        count = len(self.columns.selectedIndexes())
        self.add.setEnabled(bool(count))
        self.add.setText(
            f"Add {counted(count, 'Column') if count else 'Selected Columns'} as a Set"
        )

    def _show_content(self, item: QListWidgetItem | None) -> None:
        columns = [] if item is None else item.data(Qt.UserRole)
        self.remove.setEnabled(item is not None)
        self.content.setText(
            f"{counted(len(columns), 'column')}: {listed(columns, 2)}" * bool(columns)
        )

    def _add_selected(self) -> None:
        self._append(self.name.text().strip() or f"Set {self.marked.count() + 1}", self._selected())
        self.name.clear()
        self.columns.clearSelection()

    def _append(self, name: str, columns: Sequence[str]) -> None:
        item = QListWidgetItem(name)
        item.setData(Qt.UserRole, list(columns))
        item.setFlags(item.flags() | Qt.ItemIsEditable)
        self.marked.addItem(item)
        self.marked.setCurrentItem(item)
