"""Controls whose options come from the data, bound to settings that are plain literals.

A setting keeps what the user chose even while it is not on offer, so a saved workflow loses
nothing when its inputs arrive one by one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from AnyQt.QtCore import QEvent, QSize, Qt
from AnyQt.QtGui import QPalette
from AnyQt.QtWidgets import (
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QToolTip,
    QWidget,
)
from Orange.widgets import gui

from ...plots.figure import tooltip


def form(parent: QWidget, title: str | bool = False) -> QWidget:
    """Add a box of labelled controls. Fill it with `add_row`."""
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
    return gui.widgetBox(parent, title, orientation=layout)


def add_row(box: QWidget, label: str, control: Any, tip: str = "") -> Any:
    """Add a labelled control to a form, and return it."""
    box.layout().addRow(label, control)
    if tip:
        control.setToolTip(tooltip(tip))
    return control


def show_row(control: QWidget, shown: bool) -> None:
    """Show or hide a control of a form together with its label."""
    control.setVisible(shown)
    control.parentWidget().layout().labelForField(control).setVisible(shown)


def spin(
    widget: Any, setting: str, low: float, high: float, callback: Callable[[], None], **options: Any
) -> QWidget:
    """Return Orange's spin box, set to report a typed number only once it is complete."""
    options |= {"callback": callback, "alignment": Qt.AlignRight, "keyboardTracking": False}
    return gui.spin(None, widget, setting, low, high, **options)


class Choice(QComboBox):
    """A combo box for a setting that holds the key of an option."""

    def __init__(self, widget: Any, setting: str, callback: Callable[[], None]) -> None:
        super().__init__(minimumContentsLength=12)
        self.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self._widget, self._setting, self._callback = widget, setting, callback
        self._default: str | None = None
        self.activated.connect(self._choose)
        widget.connect_control(setting, lambda _: self._show_setting())
        setattr(widget.controls, setting, self)

    @property
    def value(self) -> Any:
        """The key in effect: the setting if it is on offer, else the default; None if empty."""
        return self.currentData()

    def offer(
        self,
        options: Mapping[str, str] | Iterable[str],
        default: str | None = None,
        tips: Mapping[str, str] | None = None,
    ) -> None:
        """Replace the options, given as keys or as labels by key. The default is the first."""
        labels = options if isinstance(options, Mapping) else {key: key for key in options}
        self.clear()
        for index, (key, label) in enumerate(labels.items()):
            self.addItem(label, key)
            self.setItemData(index, tooltip((tips or {}).get(key, label)), Qt.ToolTipRole)
        self._default = default
        self.setEnabled(bool(labels))
        self._show_setting()

    def event(self, event: QEvent) -> bool:
        """Without a tooltip of its own, the box explains the option that it shows."""
        if event.type() == QEvent.ToolTip and not self.toolTip() and self.count():
            QToolTip.showText(event.globalPos(), self.currentData(Qt.ToolTipRole), self)
            return True
        return super().event(event)

    def _show_setting(self) -> None:
        places = (
            self.findData(key) for key in (getattr(self._widget, self._setting), self._default)
        )
        self.setCurrentIndex(next((place for place in places if place >= 0), 0))

    def _choose(self, index: int) -> None:
        setattr(self._widget, self._setting, self.itemData(index))
        self._callback()


class _VisibleBoxes(QStyledItemDelegate):
    """Qt outlines a check box in a shade of the window, which vanishes in a dark theme."""

    def initStyleOption(self, option: Any, index: Any) -> None:
        super().initStyleOption(option, index)
        option.palette.setColor(QPalette.Window, Qt.lightGray)


class CheckList(QListWidget):
    """A list of check boxes, for a setting that maps keys to the user's ticks."""

    def __init__(self, widget: Any, setting: str, callback: Callable[[], None]) -> None:
        super().__init__(uniformItemSizes=True, textElideMode=Qt.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.NoSelection)
        self._widget, self._setting, self._callback = widget, setting, callback
        self.setItemDelegate(_VisibleBoxes(self))
        self.itemChanged.connect(self._toggle)
        setattr(widget.controls, setting, self)

    @property
    def ticked(self) -> list[str]:
        """The keys that are on offer and ticked, in the order of the list."""
        items = (self.item(row) for row in range(self.count()))
        return [item.data(Qt.UserRole) for item in items if item.checkState() == Qt.Checked]

    def offer(
        self,
        options: Mapping[str, str] | Iterable[str],
        defaults: Iterable[str] | None = None,
        tips: Mapping[str, str] | None = None,
    ) -> None:
        """Replace the options. Those that the user never touched follow `defaults`, else are on."""
        labels = options if isinstance(options, Mapping) else {key: key for key in options}
        on = set(labels if defaults is None else defaults)
        chosen = getattr(self._widget, self._setting)
        self.clear()
        for key, label in labels.items():
            item = QListWidgetItem(label)
            item.setData(Qt.UserRole, key)
            item.setToolTip(tooltip((tips or {}).get(key, label)))
            item.setCheckState(Qt.Checked if chosen.get(key, key in on) else Qt.Unchecked)
            self.addItem(item)

    def tick(self, key: str, on: bool = True) -> None:
        """Tick or untick an option, as a click does."""
        item = next(each for each in self.findItems("", Qt.MatchContains) if _key(each) == key)
        item.setCheckState(Qt.Checked if on else Qt.Unchecked)

    def sizeHint(self) -> QSize:
        return QSize(200, 6 * self.fontMetrics().height())

    def _toggle(self, item: QListWidgetItem) -> None:
        ticks = {
            **getattr(self._widget, self._setting),
            _key(item): item.checkState() == Qt.Checked,
        }
        setattr(self._widget, self._setting, ticks)
        self._callback()


def _key(item: QListWidgetItem) -> str:
    return item.data(Qt.UserRole)
