"""Run a workflow with Orange's own loader and signal manager, but without the canvas."""

from __future__ import annotations

import inspect
import time
from functools import cache
from pathlib import Path

from AnyQt import QtWebEngineWidgets  # noqa: F401  (must be imported before there is an application)
from AnyQt.QtCore import QEvent, QEventLoop, QTimer
from AnyQt.QtWidgets import QApplication
from Orange.canvas.config import Config
from orangecanvas.registry import WidgetRegistry
from orangecanvas.scheme import Scheme, readwrite
from orangewidget.workflow.widgetsscheme import WidgetsScheme


@cache
def application() -> QApplication:
    """Return the Qt application, making one if there is none."""
    return QApplication.instance() or QApplication(["ensemblelab"])


@cache
def discover() -> WidgetRegistry:
    """Find the installed widgets, as the canvas does when it starts."""
    application()
    registry, config = WidgetRegistry(), Config()
    config.widget_discovery(registry).run(config.widgets_entry_points())
    return registry


def load(scheme: Scheme, path: Path) -> None:
    """Read a workflow, trusting it no more than the canvas does."""
    options = {}
    if "pickle_fallback" in inspect.signature(readwrite.scheme_load).parameters:
        options["pickle_fallback"] = readwrite.PickleFallback.RESTRICTED
    scheme.set_runtime_env("basedir", str(path.resolve().parent))
    with path.open("rb") as file:
        scheme.load_from(file, registry=discover(), **options)


class Workflow:
    """A loaded workflow. Use it in a `with` block; nothing runs until `settle` is called."""

    def __init__(self, path: Path) -> None:
        application()
        self.scheme = WidgetsScheme()
        self.scheme.signal_manager.pause()
        load(self.scheme, path)
        #: Each node's widget, by the node's title.
        self.widgets = {node.title: self.scheme.widget_for_node(node) for node in self.scheme.nodes}

    def __enter__(self) -> Workflow:
        return self

    def __exit__(self, *exception: object) -> None:
        self.scheme.clear()
        QApplication.sendEvent(self.scheme, QEvent(QEvent.Close))
        QApplication.processEvents()

    def settle(self, seconds: float = 600) -> None:
        """Run until no widget is working and no signal is on its way."""
        manager, deadline, quiet = self.scheme.signal_manager, time.monotonic() + seconds, 0
        manager.resume()
        while quiet < 3:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The workflow is still running after {seconds:g} seconds.")
            loop = QEventLoop()
            QTimer.singleShot(20, loop.quit)
            loop.exec()
            busy = manager.pending_nodes() or manager.active_nodes() or manager.invalidated_nodes()
            quiet = 0 if busy else quiet + 1

    def errors(self) -> list[str]:
        """Return the error messages on the nodes."""
        return [
            f"{node.title}: {message.contents}"
            for node in self.scheme.nodes
            for message in node.state_messages()
            if message.contents and message.severity == message.Error
        ]
