"""The one way in which widgets take many models, learners, candidates or tables."""

from __future__ import annotations

import html
from collections.abc import Callable
from typing import Any

from orangewidget.utils.signals import MultiInput, PartialSummary, summarize

from ...bridge.candidates import Candidates
from ...core.wording import counted, listed


def many(name: str, kind: type, **flags: bool) -> MultiInput:
    """Declare an input that takes any number of links. A link that carries nothing is skipped."""
    return MultiInput(name, kind, filter_none=True, **flags)


def keep_in(attribute: str, signal: MultiInput) -> tuple[Callable, Callable, Callable]:
    """Return the handlers that keep an input's values in a list attribute, in link order.

    Assign them to `set_<attribute>`, `insert_<attribute>` and `remove_<attribute>`.
    `bridge.candidates.gather` then gives each learner and model a name of its own.
    """

    def set_value(widget: Any, index: int, value: Any) -> None:
        getattr(widget, attribute)[index] = value

    def insert_value(widget: Any, index: int, value: Any) -> None:
        getattr(widget, attribute).insert(index, value)

    def remove_value(widget: Any, index: int) -> None:
        del getattr(widget, attribute)[index]

    for handler in (set_value, insert_value, remove_value):
        handler.__name__ = handler.__name__.replace("value", attribute)
    return signal(set_value), signal.insert(insert_value), signal.remove(remove_value)


@summarize.register(Candidates)
def _summarize_candidates(candidates: Candidates) -> PartialSummary:
    names = html.escape(listed((candidate.name for candidate in candidates), 10))
    return PartialSummary(len(candidates), f"{counted(len(candidates), 'candidate')}: {names}")
