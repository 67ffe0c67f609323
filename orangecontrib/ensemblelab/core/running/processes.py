"""Worker processes on this machine.

Each worker is an executor of its own, so a task that kills its worker takes no other task with it.
All runs share one worker per core and take turns, however many widgets are busy.
"""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import Any

from joblib import cpu_count
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from .backends import DIED, Shared, pack, serve, unpack

#: An idle worker waits this many seconds for more work, which saves starting a new one.
IDLE_SECONDS = 60
_THREAD_COUNTS = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM")
_ENVIRONMENT = {f"{name}_THREADS": "1" for name in _THREAD_COUNTS} | {"PYTHONWARNINGS": "ignore"}

_idle: list[ProcessPoolExecutor] = []
_lock = Lock()


@cache
def core_count() -> int:
    """Return the number of cores that this process may use."""
    return int(cpu_count())


@cache
def _dispatcher() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(core_count(), thread_name_prefix="ensemblelab")


def release_workers() -> None:
    """End the workers that wait for work."""
    with _lock:
        while _idle:
            _idle.pop().shutdown(wait=False, kill_workers=True)


class Processes:
    """Runs tasks in up to `jobs` local processes."""

    def __init__(self, jobs: int) -> None:
        self.capacity = min(jobs, core_count())
        self._busy: set[ProcessPoolExecutor] = set()
        self._aborted = False

    def share(self, data: Any) -> Shared:
        return Shared(pack(data))

    def submit(self, function: Callable[[Any], Any], handle: Shared) -> Future[Any]:
        return _dispatcher().submit(self._call, pack(function), handle)

    def abort(self) -> None:
        with _lock:
            self._aborted = True
            while self._busy:
                self._busy.pop().shutdown(wait=False, kill_workers=True)

    def _call(self, function: bytes, shared: Shared) -> Any:
        worker, was_idle = self._acquire()
        try:
            result = self._send(worker, function, shared.token, None)
            was_idle = False
            if result is None:
                result = self._send(worker, function, shared.token, shared.packed)
            return unpack(result)
        except BrokenProcessPool:
            with _lock:
                self._busy.discard(worker)
            worker.shutdown(wait=False)
            # A worker that has been waiting may have died before the task reached it.
            return self._call(function, shared) if was_idle else DIED
        finally:
            with _lock, contextlib.suppress(KeyError):
                self._busy.remove(worker)
                _idle.append(worker)

    def _acquire(self) -> tuple[ProcessPoolExecutor, bool]:
        with _lock:
            if self._aborted:
                raise CancelledError
            was_idle = bool(_idle)
            if was_idle:
                worker = _idle.pop()
            else:
                worker = ProcessPoolExecutor(1, timeout=IDLE_SECONDS, env=_ENVIRONMENT)
            self._busy.add(worker)
            return worker, was_idle

    def _send(self, worker: ProcessPoolExecutor, *message: Any) -> Any:
        with _lock:  # Submitting may start the process, which must not race with an abort.
            if self._aborted:
                raise CancelledError
            future = worker.submit(serve, *message)
            while not (future.running() or future.done()):  # Nor can loky abort a queued task.
                time.sleep(0.0002)
        return future.result()
