"""Train any Orange learner through the runner."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from Orange.base import Learner, Model
from Orange.data import Domain, Table, Variable
from Orange.modelling import Fitter

from ..core.errors import InputError
from ..core.partitions import Fold
from ..core.prediction import Prediction
from ..core.running import Execution, Failure, Task, run_tasks
from ..core.running.backends import NotPortableError, pack, unpack
from ..core.running.identity import content
from .columns import select_descriptors
from .data import class_count, has_target, target_values
from .estimators import EstimatorLearner
from .models import predict

_COLUMN_SECONDS = 3e-5  # What Orange spends on a column in making a table.


def prepared(learner: Learner, domain: Domain) -> Learner:
    """Return a copy of a learner that is ready for this kind of target, and can be pickled.

    A preprocessor that the user gave it comes before its default ones, not instead of them.
    """
    ready = copy.copy(learner.get_learner(domain) if isinstance(learner, Fitter) else learner)
    ready.name = learner.name
    ready.use_default_preprocessors = True
    if getattr(ready, "callback", None) is not None:
        ready.callback = None  # Left behind by the Neural Network widget's own training.
    return ready


def fit(learner: Learner, data: Table, seed: int = 0) -> Model:
    """Train on the rows that have a target. The seed steers a learner that has none of its own."""
    learner = prepared(learner, data.domain)
    if reason := learner.incompatibility_reason(data.domain):
        kind = "categorical" if data.domain.has_discrete_class else "numeric"
        raise InputError(
            f"{reason.rstrip('.')}, but '{data.domain.class_var.name}' is {kind}. "
            f"Use a learner for {kind} targets."
        )
    known = has_target(data)
    # scikit-learn draws from NumPy's global generator when random_state is None.
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    try:
        return learner(data if known.all() else data[known])
    finally:
        np.random.set_state(state)  # noqa: NPY002


def fit_seconds(learner: Learner, data: Table) -> float:
    """Estimate the time of a fit. It is infinite unless the learner runs only code of ours."""
    if isinstance(learner, OnDescriptors):
        return fit_seconds(learner.learner, data)
    if not isinstance(learner, EstimatorLearner) or learner.preprocessors:
        return math.inf
    width = sum(max(1, class_count(each)) for each in data.domain.attributes)
    estimate = getattr(learner.estimator, "seconds", lambda *shape: math.inf)
    return estimate(len(data), width) + _COLUMN_SECONDS * width


def train_models(
    learners: Sequence[Learner], data: Table, seed: int, execution: Execution
) -> list[Model | Failure]:
    """Train each learner on the data, and return its model or what went wrong."""
    local = not _survives_pickling(data.domain)
    tasks = [
        Task(partial(fit, ready, seed=seed), data, fit_seconds(ready, data), local)
        for ready in (prepared(learner, data.domain) for learner in learners)
    ]
    models = run_tasks(tasks, execution)
    seen = data[has_target(data)]
    for model in models:
        if not isinstance(model, Failure):
            model.original_data = seen  # Orange leaves this out when a model is pickled.
    return models


@dataclass(frozen=True)
class LearnerMethod:
    """An Orange learner as a method of the runner, whose entry's data is an Orange table."""

    learner: Learner

    @classmethod
    def on(cls, learner: Learner, data: Table) -> LearnerMethod:
        return cls(prepared(learner, data.domain))

    def seconds(self, data: Table) -> float:
        return fit_seconds(self.learner, data)

    def predict_folds(self, data: Table, folds: Sequence[Fold]) -> list[Prediction]:
        target = data.domain.class_var
        return [
            predict(fit(self.learner, data[fold.train], fold.seed), data[fold.test], target)
            for fold in folds
        ]


@content.register
def _table_content(data: Table) -> tuple[object, ...]:
    """Leave out the rows' ids and the table's name, which differ each time a file is opened."""
    return data.domain.variables, data.domain.metas, data.X, data.Y, data.metas, data.W


class OnDescriptors(Learner):
    """A learner that uses only its own descriptor set, whatever else the data holds."""

    def __init__(self, learner: Learner, descriptors: Sequence[Variable]) -> None:
        super().__init__()
        self.learner = learner
        self.descriptors = tuple(descriptors)
        self.name = learner.name

    def incompatibility_reason(self, domain: Domain) -> str | None:
        return prepared(self.learner, domain).incompatibility_reason(domain)

    def choose(self, data: Table) -> Sequence[Variable]:
        """Return the descriptors to use for these training rows."""
        return self.descriptors

    def __call__(self, data: Table, progress_callback: Callable | None = None) -> Model:
        domain = Domain(self.choose(data), data.domain.class_var)
        X = select_descriptors(data, domain.attributes).X
        own = Table.from_numpy(domain, X, target_values(data), W=data.W, ids=data.ids)
        model = prepared(self.learner, domain)(own[has_target(own)], progress_callback)
        model.name = self.name
        return model


def _survives_pickling(domain: Domain) -> bool:
    """Tell whether a model that comes back from another process would recognise these columns."""
    derived = [each for each in domain.variables if each.compute_value is not None]
    try:
        return bool(unpack(pack(derived)) == derived)
    except NotPortableError:
        return False
