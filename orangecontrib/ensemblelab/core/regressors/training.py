"""Tuning and fitting an algorithm on many sets of training rows at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..partitions import assign_folds, derive_seed, list_folds
from .arrays import REACH, chunks, divide, first_best
from .ensembles import Batch, Part, fit_parts
from .preparation import Preparation

_BATCH_CELLS = 2**20


@dataclass(frozen=True)
class Job:
    """One fit, for every pair of a value of the ensemble's parameter and one of the base's."""

    train: np.ndarray
    test: np.ndarray
    columns: np.ndarray
    seed: int
    outer: tuple[float, ...]
    inner: tuple[float, ...]


@dataclass(frozen=True)
class Fitted:
    """A batch of fitted jobs. `parts` may be an iterator, and then it predicts only once."""

    preparation: Preparation
    parts: Iterable[Part]
    grid: tuple[int, int]
    # The models predict (y − low)/width. Each is fits × 1 × 1 × 1.
    low: np.ndarray
    width: np.ndarray
    clipped: bool

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Map fits × rows × columns to fits × outer × inner × rows."""
        total = np.zeros((len(X), *self.grid, X.shape[1]))
        if total.size:
            X = self.preparation.apply(X)
            for part in self.parts:
                part.add_to(total, X)
        return self.low + self.width * (total.clip(*REACH) if self.clipped else total)


@dataclass(frozen=True)
class Trainer:
    """Runs jobs of one algorithm on one data set."""

    ensemble: str | None
    base: Any
    members: int
    X: np.ndarray
    y: np.ndarray
    groups: np.ndarray | None

    def fit(self, jobs: Sequence[Job]) -> Fitted:
        """Fit jobs of one shape. A foreign base sees the data in its own units, unless rotated."""
        built_in = isinstance(self.base, str)
        X = np.stack([descriptors(self.X, job.train, job.columns) for job in jobs])
        y = np.stack([self.y[job.train] for job in jobs])
        preparation = Preparation.of(X, scale=built_in or self.ensemble == "RotF")
        low = y.min(axis=1, keepdims=True) if built_in else np.zeros((len(y), 1))
        width = y.max(axis=1, keepdims=True) - low if built_in else np.ones((len(y), 1))
        batch = Batch(
            preparation.apply(X),
            divide(y - low, width),
            np.array([job.seed for job in jobs]),
            np.array([job.outer for job in jobs], dtype=float),
            np.array([job.inner for job in jobs], dtype=float),
        )
        parts = fit_parts(self.ensemble, self.base, self.members, batch)
        grid = batch.outer.shape[1], batch.inner.shape[1]
        return Fitted(
            preparation, parts, grid, low[..., None, None], width[..., None, None], built_in
        )

    def predict(self, jobs: Sequence[Job]) -> list[np.ndarray]:
        """Return outer × inner × test rows for each job."""
        results: dict[int, np.ndarray] = {}
        for numbers in _batches(jobs):
            batch = [jobs[number] for number in numbers]
            rows = max(len(job.test) for job in batch)
            X = np.stack([descriptors(self.X, np.resize(j.test, rows), j.columns) for j in batch])
            results.update(zip(numbers, self.fit(batch).predict(X), strict=True))
        return [results[number][..., : len(job.test)] for number, job in enumerate(jobs)]

    def tune(self, jobs: Sequence[Job], fallback: tuple[float, float]) -> list[Job]:
        """Narrow each job to the pair of values that does best in 2-fold cross-validation.

        A job with too few rows or groups for that gets the `fallback` pair.
        """
        halves = [self._halves(job) for job in jobs]
        predictions = iter(self.predict([half for pair in halves for half in pair]))
        tuned = []
        for job, pair in zip(jobs, halves, strict=True):
            outer, inner = fallback
            if pair:
                errors = [next(predictions) - self.y[half.test] for half in pair]
                outer, inner = self._best_pair(job, np.concatenate(errors, axis=2))
            tuned.append(replace(job, outer=(outer,), inner=(inner,)))
        return tuned

    def _best_pair(self, job: Job, errors: np.ndarray) -> tuple[float, float]:
        loss = (divide(errors, np.ptp(self.y[job.train])) ** 2).mean(axis=2).ravel()
        outer, inner = divmod(first_best(np.where(np.isnan(loss), -np.inf, -loss)), len(job.inner))
        return job.outer[outer], job.inner[inner]

    def _halves(self, job: Job) -> list[Job]:
        if len(job.outer) * len(job.inner) == 1:
            return []
        groups = None if self.groups is None else self.groups[job.train]
        seed = derive_seed(job.seed, 1)
        try:
            halves = list_folds(assign_folds(len(job.train), 1, 2, seed, groups=groups), seed)
        except InputError:
            return []
        return [
            replace(job, train=job.train[half.train], test=job.train[half.test], seed=half.seed)
            for half in halves
            if len(half.train)
        ]


def descriptors(X: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return the given rows and columns. No columns at all become one constant column."""
    return X[rows].take(columns, axis=1) if len(columns) else np.zeros((len(rows), 1))


def _batches(jobs: Sequence[Job]) -> Iterator[list[int]]:
    """Group the jobs' numbers by shape, into batches of bounded size."""
    shapes = defaultdict(list)
    for number, job in enumerate(jobs):
        shapes[len(job.train), len(job.columns)].append(number)
    for (rows, columns), numbers in shapes.items():
        for run in chunks(len(numbers), rows * max(rows, columns), _BATCH_CELLS):
            yield numbers[run]
