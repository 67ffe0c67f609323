"""What every widget gets from the shared life cycle, views and Compute dialog."""

import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import psutil
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QApplication
from Orange.data import Table
from orangewidget.io import PdfFormat, PngFormat, SvgFormat

from orangecontrib.ensemblelab.core.running import cluster, release_workers
from orangecontrib.ensemblelab.widgets.owsplitcomparator import OWSplitComparator
from orangecontrib.ensemblelab.widgets.shared import base
from orangecontrib.ensemblelab.widgets.shared.tables import FrameView
from tests.widgets.base import WAIT, LabWidgetTest

HOUSING = Table("housing")[:60]


def workers():
    children = psutil.Process().children()
    try:
        return [each for each in children if "LokyProcess" in " ".join(each.cmdline())]
    except psutil.Error:  # One has just ended.
        return workers()


class TestShared(LabWidgetTest):
    widget_class = OWSplitComparator

    def test_every_kind_of_plot_saves_in_three_formats_and_copies(self):
        self.connect(data=[HOUSING])
        plots = list(self.widget.results.plots())
        assert len({type(plot) for _, plot in plots}) == 2
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for page, plot in plots:
            for writer, mark in ((PngFormat, b"PNG"), (SvgFormat, b"<svg"), (PdfFormat, b"%PDF")):
                path = folder / f"{page.title}{writer.EXTENSIONS[0]}"
                writer.write(str(path), plot.picture())
                assert mark in path.read_bytes()
                assert path.stat().st_size > 2000
        QApplication.clipboard().clear()
        self.widget.copy_to_clipboard()
        assert QApplication.clipboard().mimeData().hasImage()

    def test_a_table_sorts_with_gaps_last_keeps_its_selection_and_copies_text_as_text(self):
        view = FrameView()
        view.show_frame(pd.DataFrame({"model": ["=1+1", "b", "c"], "rmse": [0.25, None, 0.5]}))
        view.select_rows([0])
        view.horizontalHeader().setSortIndicator(1, Qt.DescendingOrder)
        assert (view.model().order.tolist(), view.selected_rows()) == ([2, 0, 1], [0])
        view.clearSelection()
        view.copy()
        lines = QApplication.clipboard().text().splitlines()
        assert lines == ["model\tRMSE", "c\t0.5", "'=1+1\t0.25", "b\t"]

    def test_without_auto_apply_nothing_runs_until_apply(self):
        self.widget.controls.auto_apply.click()
        self.connect(data=[HOUSING])
        assert (self.widget.verdict, self.output("scores")) == ("Press Apply to run.", None)
        self.widget.commit.now()
        assert len(self.output("scores")) == 5 * 30

    def test_deleting_a_busy_widget_leaves_no_worker(self):
        self.widget.methods = {"forest": True}
        self.send_signal(self.widget.Inputs.data, Table("housing"), 0)
        self.process_events(workers, WAIT)
        with patch.object(base, "release_workers", release_workers):
            self.widget.onDeleteWidget()
        deadline = time.monotonic() + 20
        self.process_events(lambda: not workers() or time.monotonic() > deadline, WAIT)
        assert workers() == []

    def test_finished_fits_are_cached_until_cleared(self):
        self.connect(data=[HOUSING])
        assert self.widget.cache.size > 0
        self.widget.compute_dialog.clear_button.click()
        assert self.widget.cache.size == 0

    def test_a_stored_scheduler_is_contacted_only_after_connect(self):
        self.widget.compute_dialog.address.setText("tcp://127.0.0.1:8786")
        with patch.object(
            cluster, "_connect", side_effect=cluster.InputError("No answer.")
        ) as call:
            self.widget.compute_dialog.connect_button.click()
            self.connect(data=[HOUSING])
            assert (call.call_count, self.messages("Error")) == (1, "No answer.")
            stored = self.widget.settingsHandler.pack_data(self.widget)
            self.widget = self.create_widget(OWSplitComparator, stored_settings=stored)
            self.connect(data=[HOUSING])
        assert (call.call_count, self.messages("Error")) == (1, "")
        assert self.widget.compute_dialog.address.text() == "tcp://127.0.0.1:8786"
