"""The study's algorithms as Orange learners, and Orange learners as their bases."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from Orange.base import Learner
from Orange.data import ContinuousVariable, Domain, Table
from sklearn.base import BaseEstimator

from ...core.errors import InputError
from ...core.regressors import ALGORITHMS, Algorithm
from ...core.wording import unique_names
from ..estimators import EstimatorLearner
from ..learners import OnDescriptors, fit, prepared

_TARGET = ContinuousVariable("target")


class LearnerBase(BaseEstimator):
    """An Orange learner that fits arrays, as it must where columns are sampled or rotated."""

    def __init__(self, learner: Learner, name: str, random_state: int | None = None) -> None:
        self.learner = learner
        self.name = name
        self.random_state = random_state

    @classmethod
    def of(cls, learner: Learner, name: str) -> LearnerBase:
        """Wrap a learner, which must be one for numeric targets."""
        domain = _domain(1)
        try:
            ready = prepared(learner, domain)
        except TypeError:  # Orange's way to say that it has no learner for this kind of target.
            ready = None
        if ready is None or ready.incompatibility_reason(domain):
            raise InputError(f"{name} cannot predict a number. Connect a regression learner.")
        return cls(ready, name)

    def fit(self, X: np.ndarray, y: np.ndarray) -> LearnerBase:
        if isinstance(self.learner, OnDescriptors):
            raise InputError(
                f"{self.name} works on descriptors of its own, which cannot be sampled, rotated or "
                "reduced. Connect the plain learner."
            )
        data = Table.from_numpy(_domain(X.shape[1]), X, y)
        self.model_ = fit(self.learner, data, self.random_state or 0)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        rows = Table.from_numpy(_domain(X.shape[1]), X, np.full(len(X), np.nan))
        return np.ravel(self.model_(rows))

    def __sklearn_clone__(self) -> LearnerBase:
        """Share the learner, which fitting leaves as it is and which may not be copyable."""
        return copy.copy(self)


def learner_names(learners: Iterable[Learner]) -> list[str]:
    """Return names that differ from one another and from the built-in ones."""
    names = [" ".join(str(learner.name or "learner").split()) for learner in learners]
    return unique_names([*ALGORITHMS, *names])[len(ALGORITHMS) :]


def as_learner(
    algorithm: Algorithm, name: str, seed: int, preprocessors: Sequence[Any] | None = None
) -> Learner:
    """Return an algorithm as a learner, with its tuning and reduction inside."""
    return EstimatorLearner(algorithm.regressor(seed), name, preprocessors)


@lru_cache(maxsize=16)
def _domain(width: int) -> Domain:
    return Domain([ContinuousVariable(f"x{place + 1}") for place in range(width)], _TARGET)
