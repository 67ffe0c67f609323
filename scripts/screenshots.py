"""Take the manual's screenshots from the demo and the lessons."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import Any

IMAGES = Path(__file__).resolve().parents[1] / "doc/images"
#: Image: the workflow, and the node in it.
WIDGETS = {
    "ensemble": ("1-voting", "Ensemble"),
    "model-ranker": ("2-ranking", "Model Ranker"),
    "split-comparator": ("3-significance", "Split Comparator"),
    "ensemble-benchmark": ("4-study", "Ensemble Benchmark (synthetic sets)"),
    "ensemble-builder": ("0-demo", "Ensemble Builder"),
}


def capture(window: Any, name: str) -> None:
    from AnyQt.QtTest import QTest

    window.show()
    QTest.qWait(1500)
    window.grab().save(str(IMAGES / f"{name}.png"))
    window.hide()


def capture_canvas(workflow: Any, name: str) -> None:
    from AnyQt.QtCore import QDir
    from Orange.canvas.config import Config
    from Orange.canvas.mainwindow import MainWindow
    from orangecanvas import config, styles
    from orangecanvas.registry.qt import QtWidgetRegistry

    from orangecontrib.ensemblelab.tutorials.workflow import discover

    config.set_default(Config())
    window = MainWindow()
    style, folders = styles.style_sheet("orange.qss")
    for prefix, folder in folders:
        QDir.addSearchPath(prefix, folder)
    window.setStyleSheet(style)
    window.set_widget_registry(QtWidgetRegistry(discover()))
    window.set_scheme(workflow.scheme)
    toolbox = window.widgets_tool_box
    for index in range(toolbox.count()):
        toolbox.tabAction(index).setChecked(toolbox.tabAction(index).text() == "Ensemble Lab")
    window.resize(1280, 800)
    capture(window, name)


def main() -> None:
    from orangecontrib.ensemblelab.tutorials import FOLDER
    from orangecontrib.ensemblelab.tutorials.workflow import Workflow, application

    application().setStyle("fusion")
    IMAGES.mkdir(exist_ok=True)
    for name, (source, title) in WIDGETS.items():
        with Workflow(FOLDER / f"{source}.ows") as workflow:
            workflow.settle()
            capture(workflow.widgets[title], name)
    for name, source in (("canvas", "0-demo"), ("first-study", "6-spreadsheet")):
        with Workflow(FOLDER / f"{source}.ows") as workflow:
            workflow.settle()
            capture_canvas(workflow, name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # Keep the user's own settings out of the pictures.
        os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), home))
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        main()
