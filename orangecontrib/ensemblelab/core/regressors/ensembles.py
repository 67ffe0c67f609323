"""The ensembles. Each is fitted in parts, whose predictions add up to its own.

Cross-validation predicts with a part and drops it, so memory does not grow with the members.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import numpy as np

from . import views
from .arrays import REACH, TIE, Range, chunks
from .base import Base, Model
from .foreign import Foreign
from .linear import PartialLeastSquares, SimpleLinear, ZeroR
from .neighbours import NearestNeighbours
from .svr import SupportVectors
from .trees.m5 import ModelTree
from .trees.regression import RepTree, Stump

_BASES: dict[str, Callable[[np.ndarray, np.ndarray], Base]] = {
    "ZeroR": ZeroR,
    "M5P": ModelTree,
    "REP": RepTree,
    "PLS": PartialLeastSquares,
    "SLR": SimpleLinear,
    "DS": Stump,
    "kNN": NearestNeighbours,
    "SVR": SupportVectors,
}
_DRAWS: dict[str | None, views.Draw] = {
    None: views.whole,
    "BG": views.bag,
    "RS": views.subspace,
    "RotF": views.rotation,
}
_PART_CELLS = 2**19


@dataclass(frozen=True)
class Batch:
    """Fits of one shape, each to be made for every pair of its outer and inner values."""

    X: np.ndarray
    y: np.ndarray
    seeds: np.ndarray
    outer: np.ndarray  # fits × values of the ensemble's parameter
    inner: np.ndarray  # fits × values of the base's parameter


class Part(Protocol):
    """Some members of some fits of a batch."""

    def add_to(self, total: np.ndarray, X: np.ndarray) -> None:
        """Add their share of the predictions for X to fits × outer × inner × rows."""

    def size(self) -> float:
        """Count the fitted parameters."""


def fit_parts(ensemble: str | None, base: Any, members: int, batch: Batch) -> Iterator[Part]:
    """Fit a base, by name or a foreign estimator, alone or in an ensemble."""
    built_in = isinstance(base, str)
    prepare = _BASES[base] if built_in else partial(Foreign, base)
    if ensemble == "AR":
        return _boost(prepare(batch.X, batch.seeds), members, batch)
    return _average(_DRAWS[ensemble], prepare, built_in, members if ensemble else 1, batch)


@dataclass(frozen=True)
class _Members:
    """Members of an averaging ensemble, for one of the outer values."""

    view: views.View
    scaling: Range | None
    model: Model
    outer: int
    weight: float
    clipped: bool

    def add_to(self, total: np.ndarray, X: np.ndarray) -> None:
        seen = self.view.apply(X)
        predictions = self.model.predict(self.scaling.scale(seen) if self.scaling else seen)
        if self.clipped:
            predictions = predictions.clip(*REACH)
        # One member at a time, so that the sum does not depend on where a part ends.
        for fit, member in zip(self.view.fits, predictions * self.weight, strict=True):
            total[fit, self.outer] += member

    def size(self) -> float:
        return self.model.size()


def _average(
    draw: views.Draw,
    prepare: Callable[[np.ndarray, np.ndarray], Base],
    built_in: bool,
    members: int,
    batch: Batch,
) -> Iterator[Part]:
    """Fit members on random views. Every outer value meets the same draws, for a fair choice."""
    for outer, values in enumerate(batch.outer.T):
        generators = [np.random.default_rng(seed) for seed in batch.seeds]
        seeds = np.array([generator.integers(2**31, size=members) for generator in generators])
        for value in np.unique(values):
            owners = np.repeat(np.flatnonzero(values == value), members)
            own_seeds = seeds[values == value].ravel()
            for run in chunks(len(owners), batch.X[0].size, _PART_CELLS):
                fits = owners[run]
                view = draw(batch.X, fits, [generators[fit] for fit in fits], value)
                X, y = view.training(batch.X, batch.y)
                scaling = Range.of(X) if built_in and not view.keeps_ranges else None
                base = prepare(scaling.scale(X) if scaling else X, own_seeds[run])
                model = base.fit(y[:, None], batch.inner[fits])
                yield _Members(view, scaling, model, outer, 1 / members, built_in)


@dataclass(frozen=True)
class _Stage:
    """One round of additive regression, with its weight for each fit and pair of values."""

    model: Model
    weight: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.weight[..., None] * self.model.predict(X)

    def add_to(self, total: np.ndarray, X: np.ndarray) -> None:
        total += self.predict(X).reshape(total.shape)

    def size(self) -> float:
        return self.model.size()


def _boost(base: Base, members: int, batch: Batch) -> Iterator[Part]:
    """Start from the mean, and add shrunken fits to the residuals (Friedman, 2002).

    A fit ends early after a round that fails to lower its training error.
    """
    shrinkage = np.repeat(batch.outer, batch.inner.shape[1], axis=1)
    values = np.tile(batch.inner, batch.outer.shape[1])
    residual = batch.y[:, None]
    stage = _Stage(ZeroR(batch.X, batch.seeds).fit(residual, values), np.ones(values.shape))
    yield stage
    going = np.ones(values.shape, dtype=bool)
    error = np.full(values.shape, np.inf)
    for _ in range(members):
        residual = residual - stage.predict(batch.X)
        error, before = residual.var(axis=2) + residual.mean(axis=2) ** 2, error
        going &= before - error > TIE * batch.y.var(axis=1, keepdims=True)
        if not going.any():
            break
        residual *= going[..., None]
        stage = _Stage(base.fit(residual, values), shrinkage * going)
        yield stage
