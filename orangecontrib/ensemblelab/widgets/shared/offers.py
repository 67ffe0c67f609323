"""Choices that several widgets offer in the same way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from Orange.data import Table, Variable

from ...bridge.columns import values_as
from ...bridge.data import class_count
from ...core.measures import MEASURES, likely_active, measure_label
from .controls import CheckList, Choice, show_row


def offer_measures(control: Choice | CheckList, keys: Iterable[str], default: Any = None) -> None:
    """Offer measures by their labels, each with its meaning and direction as a tooltip."""
    tips = {key: each.description for key, each in MEASURES.items()}
    control.offer({key: measure_label(key) for key in keys}, default, tips)


def offer_groups(control: Choice, columns: Iterable[str]) -> None:
    """Offer the columns that may keep rows together."""
    control.offer({"": "(none)"} | {name: name for name in columns})


def offer_active(control: Choice, target: Variable | None, data: Table | None) -> None:
    """Offer the two classes of a flag, or else hide the control. `data` tells which is rarer."""
    classes = target.values if target is not None and class_count(target) == 2 else ()
    y: Any = ()
    if target is not None and classes and data is not None and data.domain.class_var == target:
        y = values_as(data, target)
    control.offer(classes, likely_active(classes, y) if classes else None)
    show_row(control, bool(classes))


def after_click(selected: Sequence[str], name: str | None, extend: bool) -> list[str]:
    """Return the selection after a click on a name or on empty space, with or without Ctrl."""
    old, clicked = set(selected), set() if name is None else {name}
    return sorted(old ^ clicked if extend or old == clicked else clicked)
