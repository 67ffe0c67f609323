"""An algorithm of the study: a base regressor, alone or in an ensemble, with its tuning."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from ..errors import InputError
from ..partitions import Fold
from .catalog import BASES, ENSEMBLES, MEMBERS, METHODS, Parameter, split_name
from .cost import fit_seconds
from .preparation import checked, with_target
from .selection import select_features
from .training import Fitted, Job, Trainer

if TYPE_CHECKING:
    from .estimator import Regressor


class Data(Protocol):
    """Descriptors, a target, and labels of rows that must stay together (or None)."""

    @property
    def X(self) -> np.ndarray: ...
    @property
    def y(self) -> np.ndarray: ...
    @property
    def groups(self) -> np.ndarray | None: ...


@dataclass(frozen=True)
class Algorithm:
    """A base regressor, by name or any object with `fit` and `predict`, in an optional ensemble.

    With `tune`, the parameters that `params` does not fix are chosen jointly by 2-fold
    cross-validation of the training rows. With `reduce`, descriptors are selected on those rows.
    """

    ensemble: str | None
    base: Any
    members: int = 10
    tune: bool = True
    reduce: bool = False
    params: Mapping[str, float] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        self._check_methods()
        known = {parameter.name: parameter for parameter in self.parameters}
        for name in self.params.keys() - known.keys():
            cure = f"Use {' or '.join(known)}." if known else "Leave it out."
            raise InputError(f"{self.name} has no parameter {name!r}. {cure}")
        params = {name: known[name].check(self.params[name]) for name in sorted(self.params)}
        object.__setattr__(self, "params", params)
        object.__setattr__(self, "members", MEMBERS.check(self.members))

    @classmethod
    def named(cls, name: str, **fields: Any) -> Algorithm:
        """Return one of the 36 algorithms, such as "AR-DS"."""
        return cls(*split_name(name), **fields)

    @property
    def name(self) -> str:
        """Such as "AR-DS". A foreign base goes by its `name`, or else by its class."""
        base = self.base
        if not isinstance(base, str):
            base = getattr(base, "name", None) or type(base).__name__
        return f"{self.ensemble}-{base}" if self.ensemble else str(base)

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        """The ensemble's parameter and the base's, as far as they have one."""
        return tuple(parameter for parameter in self._slots() if parameter)

    def predict_folds(self, data: Data, folds: Sequence[Fold]) -> list[np.ndarray]:
        """Tune and fit on each fold's training rows, and predict its test rows."""
        trainer = self._trainer(data.X, data.y, data.groups)
        return [result[0, 0] for result in trainer.predict(self._tuned(trainer, folds))]

    def fit(
        self, X: np.ndarray, y: np.ndarray, groups: Any, seed: int
    ) -> tuple[Fitted, np.ndarray, dict[str, float]]:
        """Fit on all rows. Return the model, the columns that it takes, and its parameters."""
        trainer = self._trainer(X, y, groups)
        [job] = self._tuned(trainer, [Fold(1, 1, np.arange(len(y)), np.arange(0), seed)])
        fitted = trainer.fit([job])
        values = zip(self._slots(), job.outer + job.inner, strict=True)
        chosen = {parameter.name: value for parameter, value in values if parameter}
        return replace(fitted, parts=list(fitted.parts)), job.columns, chosen

    def seconds(self, data: Data) -> float:
        """Estimate roughly one fold on half of the rows. For a foreign base there is no telling."""
        if not isinstance(self.base, str):
            return math.inf
        outer, inner = (len(self._grid(parameter)) for parameter in self._slots())
        rows, columns = np.shape(data.X)
        # A selection has a few dozen descriptors at most, and is remembered.
        kept = min(columns, 25) if self.reduce else columns
        whole, half = (
            fit_seconds(self.ensemble, self.base, self.members, rows * share, kept)
            for share in (0.5, 0.25)
        )
        tuning = 2 * outer * half if outer * inner > 1 else 0
        return whole + tuning + 1e-8 * rows * columns * self.reduce

    def regressor(self, seed: int = 0) -> Regressor:
        """Return a scikit-learn regressor with the tuning and the reduction inside."""
        from .estimator import Regressor  # which is built on this class

        return Regressor(
            self.ensemble,
            self.base,
            members=self.members,
            tune=self.tune,
            reduce=self.reduce,
            random_state=seed,
            **self.params,
        )

    def _check_methods(self) -> None:
        if self.ensemble is not None and self.ensemble not in ENSEMBLES:
            raise InputError(
                f"There is no ensemble named {self.ensemble!r}. Use {', '.join(ENSEMBLES)} or None."
            )
        if isinstance(self.base, str):
            usable = self.base in ("ZeroR", *BASES)
        else:
            usable = hasattr(self.base, "fit") and hasattr(self.base, "predict")
        if not usable:
            raise InputError(
                f"{self.base!r} cannot be a base regressor. "
                f"Use {', '.join(BASES)} or an object with the methods fit and predict."
            )

    def _slots(self) -> tuple[Parameter | None, Parameter | None]:
        return (
            METHODS[self.ensemble].parameter if self.ensemble else None,
            METHODS[self.base].parameter if isinstance(self.base, str) else None,
        )

    def _untuned(self, parameter: Parameter | None) -> float:
        return self.params.get(parameter.name, parameter.default) if parameter else 0

    def _grid(self, parameter: Parameter | None) -> tuple[float, ...]:
        if parameter and self.tune and parameter.name not in self.params:
            return parameter.grid
        return (self._untuned(parameter),)

    def _trainer(self, X: np.ndarray, y: np.ndarray, groups: Any) -> Trainer:
        groups = None if groups is None else np.asarray(groups)
        return Trainer(self.ensemble, self.base, self.members, *checked(X, y), groups)

    def _tuned(self, trainer: Trainer, folds: Sequence[Fold]) -> list[Job]:
        outer, inner = self._slots()
        jobs = []
        for fold in folds:
            train = with_target(fold.train, trainer.y)
            columns = np.arange(trainer.X.shape[1])
            if self.reduce:
                columns = select_features(trainer.X[train], trainer.y[train])
            grids = self._grid(outer), self._grid(inner)
            jobs.append(Job(train, fold.test, columns, fold.seed, *grids))
        return trainer.tune(jobs, (self._untuned(outer), self._untuned(inner)))
