"""Order descriptors by how much each, alone, says about the target."""

from __future__ import annotations

import numpy as np


def relevance(X: np.ndarray, y: np.ndarray, n_classes: int = 0) -> np.ndarray:
    """Return each column's squared correlation with y, or for classes its correlation ratio.

    Both order the columns as the F-test does. A missing value counts as the column's mean.
    """
    known = ~np.isnan(X)
    centred = np.where(known, X - np.nansum(X, axis=0) / np.maximum(known.sum(axis=0), 1), 0)
    directions = (y == np.unique(y)[:, None]) * 1.0 if n_classes else (y - y.mean())[None]
    with np.errstate(invalid="ignore", divide="ignore"):
        explained = (directions @ centred) ** 2 / (directions**2).sum(axis=1, keepdims=True)
        shares = explained.sum(axis=0) / (centred**2).sum(axis=0)
    varies = np.fmax.reduce(X) > np.fmin.reduce(X)
    return np.round(np.where(varies, np.nan_to_num(shares), -1), 12)
