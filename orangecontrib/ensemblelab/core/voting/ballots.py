"""What each member votes for, and with what weight."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .methods import is_adjusted, needs_flag

#: Stands for the vote of a member that has no prediction, and for a row that nobody predicted.
NO_VOTE = -1


@dataclass(frozen=True, eq=False)
class Opinions:
    """The members' predictions for some rows; the first two axes are members × rows.

    `order` lists the classes in the order that settles a member's own equal probabilities.
    """

    probabilities: np.ndarray
    own_labels: np.ndarray | None
    adjusted: np.ndarray | None
    positive: int
    order: np.ndarray

    def take(self, rows: slice) -> Opinions:
        labels, adjusted = (
            None if array is None else array[:, rows] for array in (self.own_labels, self.adjusted)
        )
        return Opinions(self.probabilities[:, rows], labels, adjusted, self.positive, self.order)

    @cached_property
    def _likeliest(self) -> tuple[np.ndarray, np.ndarray]:
        """Each member's most probable class, and its probability."""
        first, *others = self.order.astype(np.int8 if len(self.order) < 128 else np.intp)
        best = self.probabilities[..., first]
        labels = np.full(best.shape, first)
        # A loop over the few classes is many times faster than argmax along a short last axis.
        for index in others:
            higher = np.maximum(best, self.probabilities[..., index])
            labels += (higher != best).view(np.int8) * (index - labels)
            best = higher
        return labels, best

    @cached_property
    def labels(self) -> np.ndarray:
        """Each member's predicted class, or NO_VOTE."""
        labels, best = self._likeliest
        if self.own_labels is not None:
            labels = np.nan_to_num(self.own_labels, nan=NO_VOTE).astype(labels.dtype)
        return np.where(np.isnan(best), NO_VOTE, labels) if np.isnan(best.sum()) else labels

    def propensity(self, key: str) -> np.ndarray:
        """Return the raw or adjusted probability of the true value, as the method or rule asks."""
        if self.adjusted is not None and is_adjusted(key):
            return np.where(self.labels == NO_VOTE, np.nan, self.adjusted)
        return np.where(self.labels == NO_VOTE, np.nan, self.probabilities[..., self.positive])

    def votes(self, method: str) -> np.ndarray:
        """Return the class that each member votes for under a method, or NO_VOTE."""
        if not needs_flag(method):
            return self.labels
        propensity = self.propensity(method)
        votes = np.where(propensity > 0.5, self.positive, 1 - self.positive)
        return np.where(np.isnan(propensity), NO_VOTE, votes)

    def weights(self, key: str, votes: np.ndarray) -> np.ndarray:
        """Return the weight of each vote under a method or a tie rule."""
        if key in ("voting", "random"):
            return np.ones(votes.shape)
        if needs_flag(key):
            return np.abs(0.5 - self.propensity(key)) * 2
        if self.own_labels is None and votes is self.labels:
            return self._likeliest[1]
        return np.take_along_axis(self.probabilities, votes[..., None].astype(np.intp), 2)[..., 0]
