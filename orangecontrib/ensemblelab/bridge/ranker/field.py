"""The models in a ranking, wherever they come from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import pandas as pd
from Orange.data import Variable

from ...core.errors import InputError
from ...core.ranking.trials import Trial
from ...core.running import Failure
from ..candidates import Candidate
from .grid import Grid

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Field:
    """The models in a ranking, with either their predictions or a ready scores table.

    `origin` is the methods paragraph's sentence on where they come from.
    """

    origin: str
    candidates: Mapping[str, Candidate]
    trials: Mapping[str, Trial] = field(default_factory=dict)
    scores: pd.DataFrame | None = None
    target: Variable | None = None
    complexity: Mapping[str, float] = field(default_factory=dict)
    grid: Grid | None = None
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()

    @property
    def verification_uses(self) -> list[str]:
        """What can be done with the verification set, if any. Pooling needs the rows."""
        if self.scores is None:
            return ["own", "pooled", "ignored"] if "verify" in self.trials else []
        return ["own", "ignored"] if "verify" in set(self.scores.get("set", ())) else []


def sift(answers: Mapping[str, T | Failure]) -> tuple[dict[str, T], list[str]]:
    """Return the models' answers without the failures, and a sentence on each of those."""
    sound = {name: each for name, each in answers.items() if not isinstance(each, Failure)}
    problems = [
        f"{name} is not ranked. {each.message}"
        for name, each in answers.items()
        if isinstance(each, Failure)
    ]
    if not sound:
        raise InputError(" ".join(problems[:3]))
    return sound, problems
