"""Where a study runs, and whether its finished cells are kept on disk."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from AnyQt.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPushButton, QVBoxLayout
from Orange.misc.environ import cache_dir
from Orange.widgets import gui
from Orange.widgets.settings import Setting

from ...core.running import Cache
from ...core.running.cache import MEGABYTE
from ...core.running.processes import core_count
from .base import LabWidget
from .controls import add_row, form, spin


class StudyWidget(LabWidget, openclass=True):  # type: ignore[call-arg]
    """A widget whose fitting can use a cache and a cluster. None of this changes a result."""

    cores = Setting(0)
    use_cache = Setting(True)
    cache_megabytes = Setting(500)
    scheduler = Setting("")

    def __init__(self) -> None:
        super().__init__()
        # Never a setting: opening a workflow must not send data to the address that it holds.
        self.use_cluster = False
        self.compute_dialog = ComputeDialog(self)
        self.compute_button = QPushButton("Compute…", autoDefault=False)
        self.compute_button.setToolTip("Choose cores, the cache, or a Dask cluster.")
        self.compute_button.clicked.connect(self.compute_dialog.open)
        self.buttonsArea.layout().insertWidget(0, self.compute_button)

    @property
    def cache(self) -> Cache:
        return Cache(Path(cache_dir(), "ensemblelab"), self.cache_megabytes)

    def execution_options(self) -> dict[str, Any]:
        return {
            "jobs": self.cores or None,
            "cache": self.cache if self.use_cache else None,
            "cluster": self.scheduler.strip() if self.use_cluster else None,
        }

    def move_work(self) -> None:
        """Carry unfinished fitting over to the place now chosen."""
        self.compute_button.setText("Cluster…" if self.use_cluster else "Compute…")
        if self.fitted is None:
            self.refit()


class ComputeDialog(QDialog):
    """The controls of a StudyWidget."""

    def __init__(self, widget: StudyWidget) -> None:
        super().__init__(widget, windowTitle="Compute")
        self._widget = widget
        self.setLayout(QVBoxLayout())
        box = form(self, "This computer")
        cores = spin(widget, "cores", 0, core_count(), widget.move_work)
        add_row(box, "Cores", cores).setSpecialValueText("All")

        box = form(self, "Cache")
        label = "Keep finished fits on disk, so that none is done twice"
        box.layout().addRow(gui.checkBox(None, widget, "use_cache", label))
        size = spin(widget, "cache_megabytes", 10, 100_000, lambda: None, step=100)
        add_row(box, "At most", size, "The fits used longest ago make room.").setSuffix(" MB")
        self.clear_button = add_row(box, "", QPushButton(autoDefault=False, clicked=self._clear))

        box = form(self, "Dask cluster")
        self.address = QLineEdit(widget.scheduler, placeholderText="tcp://host:8786")
        add_row(box, "Scheduler", self.address, "Your data is sent to this address.")
        self.connect_button = add_row(box, "", QPushButton(checkable=True, autoDefault=False))
        self.address.textChanged.connect(self._address_changed)
        self.connect_button.toggled.connect(self._connect)
        self.layout().addWidget(QDialogButtonBox(QDialogButtonBox.Close, rejected=self.reject))
        self._refresh()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        widget = self._widget
        self.clear_button.setText(f"Clear ({widget.cache.size / MEGABYTE:.1f} MB)")
        self.address.setEnabled(not widget.use_cluster)
        self.connect_button.setText("Disconnect" if widget.use_cluster else "Connect")
        self.connect_button.setEnabled(bool(widget.scheduler.strip()))

    def _clear(self) -> None:
        self._widget.cache.clear()
        self._refresh()

    def _address_changed(self, address: str) -> None:
        self._widget.scheduler = address
        self._refresh()

    def _connect(self, on: bool) -> None:
        self._widget.use_cluster = on
        self._refresh()
        self._widget.move_work()
