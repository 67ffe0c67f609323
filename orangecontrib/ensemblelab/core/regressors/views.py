"""How each member of an averaging ensemble sees the data: a bag, a subspace or a rotation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import flip
from .pca import principal_axes

Generators = Sequence[np.random.Generator]
_GROUP = 3


@dataclass(frozen=True)
class View:
    """What a batch of members sees. Member i learns from the data of `fits[i]`.

    `rows` (members × rows) are the training rows, and `columns` (members × columns) the
    descriptors, which `axes` (members × groups × 3 × 3) rotate in groups. None means no change.
    """

    fits: np.ndarray
    rows: np.ndarray | None = None
    columns: np.ndarray | None = None
    axes: np.ndarray | None = None

    @property
    def keeps_ranges(self) -> bool:
        """Whether each column that a member sees has the range that it had in the data."""
        return self.rows is None and self.axes is None

    def training(self, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the members' training descriptors and targets."""
        if self.rows is None:
            return self.apply(X), y[self.fits]
        return X[self.fits[:, None], self.rows], y[self.fits[:, None], self.rows]

    def apply(self, X: np.ndarray) -> np.ndarray:
        """Return any rows as the members see them."""
        if self.columns is None:
            return X[self.fits]
        if self.axes is None:
            return flip(flip(X)[self.fits[:, None], self.columns])
        members, width = self.columns.shape
        rotated = self.axes @ _grouped(X, self.fits, self.columns)
        return flip(rotated.reshape(members, -1, X.shape[1])[:, :width])


# Draws a view of X for members of the given fits, each from its generator, at a percentage.
Draw = Callable[[np.ndarray, np.ndarray, Generators, float], View]


def whole(X: np.ndarray, fits: np.ndarray, generators: Generators, percent: float) -> View:
    """All of the data, for a base regressor on its own."""
    return View(fits)


def bag(X: np.ndarray, fits: np.ndarray, generators: Generators, percent: float) -> View:
    """A percentage of the rows, drawn with replacement (Breiman, 1996)."""
    rows = X.shape[1]
    drawn = np.array([generator.integers(rows, size=rows) for generator in generators])
    return View(fits, rows=drawn[:, : _share(rows, percent)])


def subspace(X: np.ndarray, fits: np.ndarray, generators: Generators, percent: float) -> View:
    """A percentage of the descriptors (Ho, 1998)."""
    columns = X.shape[2]
    drawn = np.array([generator.permutation(columns) for generator in generators])
    return View(fits, columns=np.sort(drawn[:, : _share(columns, percent)]))


def rotation(X: np.ndarray, fits: np.ndarray, generators: Generators, percent: float) -> View:
    """Random groups of 3 descriptors, each turned to its principal axes (Rodríguez et al., 2006).

    Each group finds its axes on a sample of its own, with a percentage of the rows removed.
    """
    _, rows, width = X.shape
    columns = np.empty((len(fits), width), dtype=int)
    lots = np.empty((len(fits), -(-width // _GROUP), rows), dtype=np.float32)
    for member, generator in enumerate(generators):
        columns[member] = generator.permutation(width)
        generator.random(out=lots[member], dtype=np.float32)
    size = min(rows, max(2, _share(rows, 100 - percent)))
    sampled = (lots <= np.sort(lots)[..., size - 1, None])[:, :, None].astype(float)
    groups = _grouped(X, fits, columns)
    sample = groups * sampled
    sums = sample @ flip(sampled)
    scatter = sample @ flip(groups) - sums * flip(sums) / (sampled @ flip(sampled))
    return View(fits, columns=columns, axes=principal_axes(scatter))


def _share(count: int, percent: float) -> int:
    return max(1, int(count * percent / 100 + 0.5))


def _grouped(X: np.ndarray, fits: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return members × groups × 3 × rows. Zeros fill up the last group, and are never rotated."""
    members, width = columns.shape
    chosen = flip(X)[fits[:, None], columns[:, np.arange(width + -width % _GROUP) % width]]
    chosen[:, width:] = 0
    return chosen.reshape(members, -1, _GROUP, X.shape[1])
