"""The least-squares fit of value ~ block + model, with missing cells left missing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

#: Differences below this share of the largest value are rounding error.
ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class AdditiveFit:
    """`means` are the models' least-squares means, and `fitted` and `residuals` are by cell.

    `variances` holds, for each pair, the variance of its difference over that of the error. The
    sums of squares are sequential, as in R's `aov`: blocks first, then models.
    """

    means: np.ndarray
    variances: np.ndarray
    fitted: np.ndarray
    residuals: np.ndarray
    df: tuple[int, int, int]
    ss: tuple[float, float, float]


def fit_additive(values: np.ndarray) -> AdditiveFit:
    """Fit models × blocks. A model that no shared blocks link to the rest gets NaN throughout."""
    known = _largest_linked_part(~np.isnan(values))
    models, blocks = known.any(axis=1), known.any(axis=0)
    if not models.any():
        nothing = np.full(values.shape, np.nan)
        pairs = np.full((len(values), len(values)), np.nan)
        return AdditiveFit(pairs.diagonal(), pairs, nothing, nothing, (0, 0, 0), (0, 0, 0))
    # Taking the common level out first keeps the digits in which the values differ.
    level = values[known].mean()
    centred = np.where(known, values - level, 0)
    sizes = np.maximum(known.sum(axis=0), 1)
    block_means = centred.sum(axis=0) / sizes
    within = (centred - block_means) * known
    # The normal equations with the blocks eliminated. The added ones make the effects sum to zero,
    # and the added diagonal keeps absent models out of the way.
    information = np.diag(known.sum(axis=1) + ~models) - (known / sizes) @ known.T
    inverse = np.linalg.inv(information + np.outer(models, models))
    effects = inverse @ within.sum(axis=1)
    block_effects = block_means - effects @ known / sizes
    fitted = np.where(known, effects[:, None] + block_effects, np.nan)
    residuals = centred - fitted
    if np.nanmax(np.abs(residuals)) <= ROUNDING * np.abs(values[known]).max():
        residuals = residuals * 0
    diagonal = np.where(models, inverse.diagonal(), np.nan)
    n_blocks, n_models = int(blocks.sum()), int(models.sum())
    means = np.where(models, level + effects + block_effects[blocks].mean(), np.nan)
    # The same for a complete row, but with digits that another model's huge error cannot drown.
    complete = known[:, blocks].all(axis=1)
    means[complete] = values[complete][:, blocks].mean(axis=1)
    return AdditiveFit(
        means=means,
        variances=np.maximum(diagonal[:, None] + diagonal - 2 * inverse, 0),
        fitted=level + fitted,
        residuals=residuals,
        df=(n_blocks - 1, n_models - 1, int(known.sum()) - n_blocks - n_models + 1),
        ss=(sizes @ block_means**2, effects @ within.sum(axis=1), np.nansum(residuals**2)),
    )


def _largest_linked_part(known: np.ndarray) -> np.ndarray:
    _, parts = connected_components(known.astype(float) @ known.T > 0, directed=False)
    largest = np.bincount(parts, weights=known.sum(axis=1)).argmax()
    return known & (parts == largest)[:, None]
