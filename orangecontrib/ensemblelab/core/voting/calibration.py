"""Sigmoid calibration, which turns a raw propensity into an adjusted one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ..errors import InputError


@dataclass(frozen=True)
class Sigmoid:
    """adjusted = 1 / (1 + exp(−slope × raw − offset)), for the class called `positive`."""

    slope: float
    offset: float
    positive: str

    def adjust(self, raw: np.ndarray, name: str) -> np.ndarray:
        """Adjust the propensities of either class."""
        if name == self.positive:
            return expit(self.slope * raw + self.offset)
        return 1 - self.adjust(1 - raw, self.positive)


def fit_sigmoid(raw: np.ndarray, is_true: np.ndarray, positive: str) -> Sigmoid:
    """Fit Platt's (1999) sigmoid, whose targets are drawn in from 0 and 1 by the class sizes."""
    n_true, n_false = int(is_true.sum()), int((~is_true).sum())
    if not n_true or not n_false:
        raise InputError("The rows to calibrate on hold only one class. Add rows of the other.")
    target = np.where(is_true, (n_true + 1) / (n_true + 2), 1 / (n_false + 2))
    centre, spread = raw.mean(), max(raw.std(), 1e-6)
    design = np.column_stack([(raw - centre) / spread, np.ones(len(raw))])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        z = design @ weights
        return np.mean(np.logaddexp(0, z) - target * z), (expit(z) - target) @ design / len(z)

    steepness, level = minimize(loss, np.zeros(2), jac=True, method="BFGS", tol=1e-8).x
    slope = float(steepness / spread)
    return Sigmoid(slope, float(level - slope * centre), positive)
