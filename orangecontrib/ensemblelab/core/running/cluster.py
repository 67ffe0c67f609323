"""A Dask cluster as a backend. Dask is imported only when one is used."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Any

from ..errors import InputError, describe
from .backends import DIED, Shared, one_blas_thread, pack, serve, unpack
from .identity import source_version

CONNECT_SECONDS = 5


class Cluster:
    """Runs tasks on the workers of a Dask scheduler, given by its address or as a client.

    A task whose worker dies runs again on another. A fit that has begun cannot be interrupted.
    """

    def __init__(self, scheduler: Any) -> None:
        self._own = isinstance(scheduler, str)
        self._client = _connect(scheduler) if self._own else scheduler
        self._futures: set[Any] = set()
        try:
            self.capacity = _checked_threads(self._client)
        except InputError:
            self.abort()
            raise

    def share(self, data: Any) -> tuple[str, Any]:
        # Unlike scattered data, a task's result can be made again when its workers are lost.
        shared = Shared(pack(data))
        return shared.token, self._client.submit(bytes, shared.packed, key=f"data-{shared.token}")

    def submit(self, function: Callable[[Any], Any], handle: tuple[str, Any]) -> Future[Any]:
        future: Future[Any] = Future()
        remote = self._client.submit(_serve, pack(function), *handle, pure=False)
        self._futures.add(remote)
        remote.add_done_callback(partial(self._finished, future))
        return future

    def abort(self) -> None:
        if self._own:
            self._client.close()
        elif self._client.status == "running":
            self._client.cancel(list(self._futures))

    def _finished(self, future: Future[Any], remote: Any) -> None:
        from distributed import KilledWorker

        self._futures.discard(remote)
        try:
            future.set_result(unpack(remote.result()))
        except KilledWorker:
            future.set_result(DIED)
        except (CancelledError, OSError):
            lost = "The connection to the Dask scheduler was lost. Start it again, then run again."
            future.set_exception(InputError(lost))
        except BaseException as error:
            future.set_exception(error)


def _serve(function: bytes, token: str, data: bytes) -> bytes | None:
    with one_blas_thread():
        return serve(function, token, data)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "Dask is not installed. Install Ensemble Lab with its 'cluster' extra, or use this "
            "computer."
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(
            f"No Dask scheduler answers at '{address}'. Check that it runs, and that the address "
            f"has the form tcp://host:8786. ({describe(error)})"
        ) from None


def _checked_threads(client: Any) -> int:
    """Return how many tasks the workers can run at once, if they all run this very code."""
    threads = sum(client.nthreads().values())
    if not threads:
        raise InputError("The Dask scheduler has no workers. Start some with 'dask worker'.")
    try:
        versions = set(client.run(source_version).values())
    except Exception:
        versions = set()
    if versions != {source_version()}:
        raise InputError(
            "The Dask workers do not run this version of Ensemble Lab. Install it on each of them."
        )
    return int(threads)
