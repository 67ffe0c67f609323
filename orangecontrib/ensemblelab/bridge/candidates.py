"""The Candidates signal: named learners and models on their way from one widget to the next."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from Orange.base import Learner, Model

from ..core.wording import unique_names


@dataclass(frozen=True, eq=False)
class Candidate:
    """A learner, a trained model, or both.

    It carries its descriptor set: a model knows its own, and a learner that is meant for only some
    of the columns is an `OnDescriptors`.
    """

    name: str
    learner: Learner | None = None
    model: Model | None = None


class Candidates(tuple[Candidate, ...]):
    """The candidates that the user selected or a widget found best, best first."""


def gather(
    models: Iterable[Model] = (),
    learners: Iterable[Learner] = (),
    candidates: Iterable[Candidates] = (),
) -> Candidates:
    """Return all that is connected to a widget as candidates, each with a name of its own."""
    found = [
        *(Candidate(getattr(model, "name", "") or "model", model=model) for model in models),
        *(Candidate(learner.name or "learner", learner=learner) for learner in learners),
        *(candidate for group in candidates for candidate in group),
    ]
    names = unique_names(candidate.name for candidate in found)
    return Candidates(replace(each, name=name) for each, name in zip(found, names, strict=True))
