"""Principal axes of many 3 × 3 scatter matrices, by Jacobi rotations.

On thousands of tiny matrices this is several times faster than LAPACK. It also picks the same axes
whatever the rounding where eigenvalues are equal, as they are on samples of very few rows.
"""

from __future__ import annotations

import numpy as np

_SWEEPS = 4


def principal_axes(scatter: np.ndarray) -> np.ndarray:
    """Return the eigenvectors of each symmetric matrix, as rows."""
    a = np.moveaxis(scatter.reshape(-1, 3, 3), 0, -1).copy()
    axes = np.zeros(a.shape)
    axes[range(3), range(3)] = 1
    negligible = 1e-7 * (a[0, 0] + a[1, 1] + a[2, 2]) + 1e-13
    for _ in range(_SWEEPS):
        for p, q, r in (0, 1, 2), (0, 2, 1), (1, 2, 0):
            # Turn in the plane of p and q by the angle that makes their product 0.
            product = a[p, q] * (np.abs(a[p, q]) > negligible)
            half = (a[q, q] - a[p, p]) / 2
            root = np.copysign(np.sqrt(half**2 + product**2) + 1e-300, half + negligible)
            tan = product / (np.copysign(half, root) + root)
            cos = 1 / np.sqrt(1 + tan**2)
            sin = tan * cos
            a[p, p] -= tan * product
            a[q, q] += tan * product
            a[p, q] = a[q, p] = 0
            a[p, r], a[q, r] = cos * a[p, r] - sin * a[q, r], sin * a[p, r] + cos * a[q, r]
            a[r, p], a[r, q] = a[p, r], a[q, r]
            axes[p], axes[q] = cos * axes[p] - sin * axes[q], sin * axes[p] + cos * axes[q]
    return np.ascontiguousarray(np.moveaxis(axes, -1, 0)).reshape(scatter.shape)
