"""Where tasks run: the protocol, and the backend that needs no other process."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Protocol
from uuid import uuid4

import cloudpickle
from threadpoolctl import threadpool_limits

from ..errors import describe


@dataclass(frozen=True)
class Failure:
    """Stands in for the result of work that failed."""

    message: str


DIED = Failure("The process that ran it ended abruptly: it crashed or ran out of memory.")
_KEPT_DATA = 4
_received: dict[str, Any] = {}  # In a worker: the data sets that it was last sent, by token.


@dataclass(frozen=True)
class Shared:
    """Data on its way to workers, which keep it under its token."""

    packed: bytes
    token: str = field(default_factory=lambda: uuid4().hex)


class NotPortableError(Exception):
    """A function, its data or its result cannot travel between processes."""


class Backend(Protocol):
    """Runs `function(data)`. A future gives the result or a Failure, or raises NotPortableError."""

    #: How many tasks to keep submitted at once.
    capacity: int

    def share(self, data: Any) -> Any:
        """Make data available to the workers, and return a handle on it."""

    def submit(self, function: Callable[[Any], Any], handle: Any) -> Future[Any]:
        """Start a task."""

    def abort(self) -> None:
        """Stop every unfinished task, and let go of the shared data."""


def attempt(function: Callable[[Any], Any], data: Any) -> Any:
    """Return `function(data)`, or the Failure that it ended in."""
    try:
        return function(data)
    except (Exception, SystemExit) as error:
        return Failure(describe(error))


def pack(value: Any) -> bytes:
    """Return a value as bytes for another process."""
    try:
        return cloudpickle.dumps(value)
    except Exception as error:
        raise NotPortableError(describe(error)) from None


def unpack(packed: bytes) -> Any:
    """Return the value that another process of the same run packed."""
    try:
        return cloudpickle.loads(packed)
    except Exception as error:
        raise NotPortableError(describe(error)) from None


def serve(function: bytes, token: str, packed: bytes | None) -> bytes | None:
    """Run one task in a worker, or return None to ask for its data."""
    try:
        data = _received[token]
    except KeyError:
        if packed is None:
            return None
        data = _received[token] = unpack(packed)
        for old in list(_received)[:-_KEPT_DATA]:
            _received.pop(old, None)
    return pack(attempt(unpack(function), data))


class _OneBlasThread:
    """Holds BLAS to one thread, as in a worker, for as long as any thread runs a task."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0
        self._limits: Any = None

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limits = threadpool_limits(1, "blas")
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limits.restore_original_limits()


one_blas_thread = _OneBlasThread()


class Inline:
    """Runs each task in the calling thread, so it stops only between tasks."""

    capacity = 1

    def share(self, data: Any) -> Any:
        return data

    def submit(self, function: Callable[[Any], Any], handle: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(attempt(function, handle))
        return future

    def abort(self) -> None:
        pass
