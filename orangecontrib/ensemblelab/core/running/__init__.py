"""The runner, and the places where its work can run."""

from .backends import Failure
from .cache import Cache
from .evaluation import Dataset, Entry, Evaluation, Method
from .processes import release_workers
from .runner import checked, evaluate
from .tasks import Cancelled, Execution, Task, run_tasks

__all__ = [
    "Cache",
    "Cancelled",
    "Dataset",
    "Entry",
    "Evaluation",
    "Execution",
    "Failure",
    "Method",
    "Task",
    "checked",
    "evaluate",
    "release_workers",
    "run_tasks",
]
