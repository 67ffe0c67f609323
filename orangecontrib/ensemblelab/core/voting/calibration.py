"""Sigmoid calibration, which turns a raw propensity into an adjusted one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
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
    from sklearn.linear_model import LogisticRegression  # Applying a model needs no fitting code.

    n_true, n_false = int(is_true.sum()), int((~is_true).sum())
    if not n_true or not n_false:
        raise InputError("The rows to calibrate on hold only one class. Add rows of the other.")
    target = np.where(is_true, (n_true + 1) / (n_true + 2), 1 / (n_false + 2))
    centre, spread = raw.mean(), max(raw.std(), 1e-6)
    curve = LogisticRegression(C=1e9, tol=1e-9, max_iter=1000).fit(
        np.tile((raw - centre) / spread, 2)[:, None],
        np.repeat([1, 0], len(raw)),
        sample_weight=np.concatenate([target, 1 - target]),
    )
    slope = float(curve.coef_[0, 0] / spread)
    return Sigmoid(slope, float(curve.intercept_[0] - slope * centre), positive)
