"""The algorithms as scikit-learn regressors."""

from __future__ import annotations

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_random_state, validation
from sklearn.utils.validation import check_is_fitted, column_or_1d

from ..errors import InputError
from ..running import Dataset
from .algorithm import Algorithm
from .arrays import chunks
from .catalog import METHODS
from .preparation import check_finite
from .training import descriptors

_PARAMETERS = {method.parameter.name for method in METHODS.values() if method.parameter}
# Orange allows scikit-learn 1.5, where the function was a method and the option had another name.
_RENAMED = hasattr(validation, "validate_data")
validate_data = validation.validate_data if _RENAMED else BaseEstimator._validate_data
_NUMBERS = {"dtype": np.float64, "ensure_all_finite" if _RENAMED else "force_all_finite": False}


class Regressor(RegressorMixin, BaseEstimator):
    """An `Algorithm` as a scikit-learn regressor. Make one with `make_regressor`.

    A parameter left at None is tuned if `tune` is set, and otherwise has its default. Missing
    descriptors get the training mean, and rows without a target are left out.

    Attributes
    ----------
    params_ : dict
        The values of the parameters that the model was fitted with.
    columns_ : array of int
        The descriptors that it uses: all, or those selected if `reduce` is set.
    n_parameters_ : int or None
        The number of fitted parameters. None for a foreign base without an `n_parameters_`.
    """

    def __init__(
        self,
        ensemble: str | None = None,
        base: Any = "PLS",
        *,
        members: int = 10,
        tune: bool = False,
        reduce: bool = False,
        random_state: Any = 0,
        bag_size: float | None = None,
        shrinkage: float | None = None,
        subspace_size: float | None = None,
        removed: float | None = None,
        min_instances: float | None = None,
        components: float | None = None,
        k: float | None = None,
        C: float | None = None,
    ) -> None:
        self.ensemble = ensemble
        self.base = base
        self.members = members
        self.tune = tune
        self.reduce = reduce
        self.random_state = random_state
        self.bag_size = bag_size
        self.shrinkage = shrinkage
        self.subspace_size = subspace_size
        self.removed = removed
        self.min_instances = min_instances
        self.components = components
        self.k = k
        self.C = C

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Regressor:
        """Fit the model. Tuning keeps rows with the same value of `groups` together."""
        algorithm = self.algorithm()
        checks = _NUMBERS, {**_NUMBERS, "ensure_2d": False}
        rows, target = validate_data(self, X, y, validate_separately=checks)
        self.model_, self.columns_, self.params_ = algorithm.fit(
            rows, column_or_1d(target, warn=True), groups, self._seed()
        )
        size = sum(part.size() for part in self.model_.parts)
        self.n_parameters_ = None if np.isnan(size) else int(size)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Predict the target of each row."""
        check_is_fitted(self)
        table = validate_data(self, X, reset=False, ensure_min_samples=0, **_NUMBERS)
        check_finite(table, "descriptors")
        predictions = np.empty(len(table))
        for run in chunks(len(table), self.members * len(self.columns_), 2**22):
            rows = descriptors(table, np.arange(run.start, run.stop), self.columns_)
            predictions[run] = self.model_.predict(rows[None]).ravel()
        return predictions

    def seconds(self, n_rows: int, n_columns: int) -> float:
        """Estimate roughly the time of a fit, which is a fold of twice as many rows."""
        return self.algorithm().seconds(Dataset.of_shape(2 * n_rows, n_columns))

    def algorithm(self) -> Algorithm:
        """Return the algorithm that the parameters describe."""
        params = {name: getattr(self, name) for name in _PARAMETERS}
        fixed = {name: value for name, value in params.items() if value is not None}
        return Algorithm(self.ensemble, self.base, self.members, self.tune, self.reduce, fixed)

    def _seed(self) -> int:
        if not isinstance(self.random_state, Integral):
            return int(check_random_state(self.random_state).randint(2**31))
        if int(self.random_state) < 0:
            raise InputError(f"The seed cannot be {self.random_state}. Give 0 or more.")
        return int(self.random_state)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        # A constant or a single step need not explain half of the variance.
        tags.regressor_tags.poor_score = self.base in ("ZeroR", "DS")
        return tags

    def _more_tags(self) -> dict[str, bool]:
        """The same, for scikit-learn 1.5."""
        return {"allow_nan": True, "poor_score": self.base in ("ZeroR", "DS")}


def make_regressor(name: str, **params: Any) -> Regressor:
    """Return one of the 36 algorithms, untuned, as in `make_regressor("AR-DS", shrinkage=0.5)`.

    Besides its own parameters, each takes `members` and `random_state`.
    """
    seed, members = params.pop("random_state", 0), params.pop("members", 10)
    defaults = {parameter.name: parameter.default for parameter in Algorithm.named(name).parameters}
    return Algorithm.named(name, members=members, tune=False, params=defaults | params).regressor(
        seed
    )
