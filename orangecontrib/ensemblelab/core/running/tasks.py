"""Run independent tasks, with progress, cancellation and failures recorded as results."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from .backends import Backend, Inline, NotPortableError, one_blas_thread
from .cache import Cache
from .cluster import Cluster
from .processes import Processes, core_count

#: Work of our own that is expected to take less than this is not worth starting a process for.
SMALL_SECONDS = 1.5
_POLL_SECONDS = 0.05


class Cancelled(Exception):
    """The user stopped the run."""


@dataclass(frozen=True)
class Execution:
    """Where work runs and who watches it. Nothing here changes a result.

    `jobs` is the number of processes; None uses every core. With `isolate`, as in a widget, all but
    small work of our own runs in a process even for one job, so that it can be stopped at once and
    cannot crash the caller. `cluster` is a Dask client or a scheduler's address, to use instead.
    `cache` keeps cross-validated cells. `progress` is told the finished share, from 0 to 1, and
    `show` may be given results so far.
    """

    jobs: int | None = None
    isolate: bool = False
    cluster: Any = None
    cache: Cache | None = None
    progress: Callable[[float], None] = lambda share: None
    show: Callable[[Any], None] = lambda result: None
    cancelled: Callable[[], bool] = lambda: False

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"jobs is {self.jobs}. Give 1 or more, or None for every core.")

    def stage(self, start: float, end: float) -> Execution:
        """Return the execution for the stretch of the work between two shares of the whole."""
        return replace(self, progress=lambda share: self.progress(start + share * (end - start)))

    def checkpoint(self) -> None:
        """Raise Cancelled if the user has stopped the run."""
        if self.cancelled():
            raise Cancelled


@dataclass(frozen=True, eq=False)
class Task:
    """A call of `function(data)`. Tasks with the same `data` object share one copy per worker.

    `seconds` is a rough estimate for code of ours, and infinite for anyone else's. A `local` task
    stays in this process.
    """

    function: Callable[[Any], Any]
    data: Any
    seconds: float = math.inf
    local: bool = False

    @property
    def foreign(self) -> bool:
        return math.isinf(self.seconds)

    @property
    def weight(self) -> float:
        """The task's part in the progress that is reported."""
        return 0.3 if self.foreign else self.seconds + 1e-6


def run_tasks(tasks: Sequence[Task], execution: Execution | None = None) -> list[Any]:
    """Return each task's result, or the Failure that it ended in, in the order of the tasks."""
    results = dict(stream_tasks(tasks, execution))
    return [results[index] for index in range(len(tasks))]


def stream_tasks(
    tasks: Sequence[Task], execution: Execution | None = None
) -> Iterator[tuple[int, Any]]:
    """Yield the index and the result or Failure of each task, as they finish."""
    execution = execution or Execution()
    if not tasks:
        return
    local = execution.cluster is None
    backend = Processes(execution.jobs or core_count()) if local else Cluster(execution.cluster)
    here, away = _Lane(Inline(), tasks), _Lane(backend, tasks)
    only_here = local and backend.capacity == 1 and not execution.isolate
    small = local and sum(task.seconds for task in tasks if not task.foreign) < SMALL_SECONDS
    for index, task in enumerate(tasks):
        stays = only_here or task.local or (small and not task.foreign)
        (here if stays else away).waiting.append(index)

    done, total = 0.0, sum(task.weight for task in tasks)
    with ExitStack() as stack:
        stack.callback(away.backend.abort)
        stack.enter_context(one_blas_thread())
        while here.unfinished or away.unfinished:
            execution.checkpoint()
            away.fill(fallback=here)
            here.fill(fallback=here)
            wait([*here.running, *away.running], _POLL_SECONDS, FIRST_COMPLETED)
            for index, result in (*here.collect(fallback=here), *away.collect(fallback=here)):
                done += tasks[index].weight
                execution.progress(min(1, done / total))
                yield index, result


class _Lane:
    """The tasks that wait for one backend, and those that it is running."""

    def __init__(self, backend: Backend, tasks: Sequence[Task]) -> None:
        self.backend = backend
        self.waiting: deque[int] = deque()
        self.running: dict[Future[Any], int] = {}
        self._tasks = tasks
        self._handles: dict[int, Any] = {}

    @property
    def unfinished(self) -> bool:
        return bool(self.waiting or self.running)

    def fill(self, fallback: _Lane) -> None:
        """Submit tasks up to the capacity; one that cannot be pickled goes to `fallback`."""
        while self.waiting and len(self.running) < self.backend.capacity:
            index = self.waiting.popleft()
            task = self._tasks[index]
            try:
                if id(task.data) not in self._handles:
                    self._handles[id(task.data)] = self.backend.share(task.data)
                future = self.backend.submit(task.function, self._handles[id(task.data)])
            except NotPortableError:
                fallback.waiting.append(index)
            else:
                self.running[future] = index

    def collect(self, fallback: _Lane) -> Iterator[tuple[int, Any]]:
        """Yield the finished tasks; one that could not be unpickled goes to `fallback`."""
        for future in [future for future in self.running if future.done()]:
            index = self.running.pop(future)
            if isinstance(future.exception(), NotPortableError):
                fallback.waiting.append(index)
            else:
                yield index, future.result()
