"""Named members' predictions for the same rows, and the rule that combines them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..prediction import Kind, Prediction, target_kind
from .ballots import NO_VOTE, Opinions
from .calibration import Sigmoid
from .combine import Vote, average, read_opinions, vote
from .methods import can_tie, is_adjusted


@dataclass(frozen=True)
class Rule:
    """How to combine classes; numbers are always averaged. `positive` names a flag's true value."""

    method: str = "voting"
    ties: str = "confidence"
    positive: str | None = None
    seed: int = 0

    @property
    def needs_calibration(self) -> bool:
        return is_adjusted(self.method) or (is_adjusted(self.ties) and can_tie(self.method))


@dataclass(frozen=True, eq=False)
class Panel:
    """What each member predicts. `classes` is empty for a numeric target."""

    names: Sequence[str]
    predictions: Sequence[Prediction]
    sigmoids: Sequence[Sigmoid | None]
    classes: Sequence[str]
    row_keys: np.ndarray

    @property
    def kind(self) -> Kind:
        return target_kind(len(self.classes))

    @property
    def calibrated(self) -> bool:
        return self.kind == "binary" and None not in self.sigmoids

    @cached_property
    def values(self) -> np.ndarray:
        """Members × rows of numbers or class indices, NaN where a member has none."""
        return np.array([np.where(each.defined, each.values, np.nan) for each in self.predictions])

    def take(self, rows: np.ndarray | slice) -> Panel:
        predictions = [each.take(rows) for each in self.predictions]
        return Panel(self.names, predictions, self.sigmoids, self.classes, self.row_keys[rows])

    def positive(self, rule: Rule) -> int:
        """Return the index of the true value, which is the second class unless the rule says."""
        return next((at for at, name in enumerate(self.classes) if name == rule.positive), 1)

    def opinions(self, rule: Rule) -> Opinions:
        positive = self.positive(rule)
        table = np.array([each.probabilities for each in self.predictions])
        adjusted = None
        if self.calibrated:
            pairs = zip(self.sigmoids, table[..., positive], strict=True)
            adjusted = [each.adjust(raw, self.classes[positive]) for each, raw in pairs if each]
        return read_opinions(table, positive, adjusted, self.values, self.classes)

    def vote(self, rule: Rule) -> Vote:
        opinions = self.opinions(rule)
        return vote(
            opinions.probabilities,
            rule.method,
            rule.ties,
            opinions.positive,
            opinions.adjusted,
            rule.seed,
            self.row_keys,
            labels=self.values,
            class_names=self.classes,
        )

    def predict(self, rule: Rule) -> Prediction:
        """Return the ensemble's prediction."""
        if self.kind == "numeric":
            return Prediction(average(self.values).mean)
        outcome = self.vote(rule)
        return Prediction(class_values(outcome.labels), outcome.probabilities)


def class_values(labels: np.ndarray) -> np.ndarray:
    """Return class indices as floats, with NaN where there was no vote."""
    return np.where(labels == NO_VOTE, np.nan, labels)
