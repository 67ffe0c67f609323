"""The one way in which widgets work off the GUI thread."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from threading import Event, Thread
from typing import Any

from AnyQt.QtCore import QObject, Qt, Signal, Slot
from orangewidget.utils.concurrent import PyOwned

from ...core.running import Cancelled, Execution

Job = Callable[[Execution], Any]
Handler = Callable[[Any], None]


class Run(QObject, PyOwned):
    """One job in a thread of its own. Handlers are called on the GUI thread, never after `stop`.

    Unlike Orange's mixin, stopping never waits, and a handler may start the next run.
    """

    _posted = Signal(str, object)

    def __init__(
        self, job: Job, options: Mapping[str, Any] | None = None, **handlers: Handler
    ) -> None:
        """Start the job, with further `options` for its Execution.

        The handlers are `done`, `failed`, `progress` and `show`.
        """
        super().__init__()
        self._handlers = handlers
        self._stopped = Event()
        self._share = 0.0
        self._posted.connect(self._deliver, Qt.QueuedConnection)
        Thread(
            target=self._work, args=(job, options or {}), name="ensemblelab-run", daemon=True
        ).start()

    def stop(self) -> None:
        self._stopped.set()
        self._handlers = {}

    def _work(self, job: Job, options: Mapping[str, Any]) -> None:
        execution = Execution(
            isolate=True,
            progress=self._progress,
            show=lambda result: self._posted.emit("show", result),
            cancelled=self._stopped.is_set,
            **options,
        )
        try:
            self._posted.emit("done", job(execution))
        except Cancelled:
            pass
        except BaseException as error:
            self._posted.emit("failed", error)

    def _progress(self, share: float) -> None:
        if share - self._share >= 0.002:
            self._share = share
            self._posted.emit("progress", share)

    @Slot(str, object)
    def _deliver(self, event: str, value: Any) -> None:
        if event in self._handlers:
            self._handlers[event](value)
