"""The rows that the pictures of a comparison share: one for each combination, best first."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import pandas as pd
from AnyQt.QtGui import QColor

from ..core.wording import number
from .figure import COLOURS, Sheet

_NAME_WIDTH = 230


@dataclass(frozen=True)
class Emphasis:
    """Which combinations are as good as the best, which are selected, and which cannot be best."""

    best: Collection[str] = ()
    selected: Collection[str] = ()
    barred: Collection[str] = ()


def draw_rows(
    sheet: Sheet, means: pd.Series, label: str, emphasis: Emphasis, width: float, step: float
) -> Iterator[tuple[str, float]]:
    """Write places, names and means left of x = 0, and yield each name with its middle y.

    A click anywhere on a row, up to x = `width`, reports its name.
    """
    texts = [number(mean) for mean in means]
    names_end = -max(map(sheet.width, [*texts, label[:14]])) - 20
    names = {name: name + " (incomplete)" * (name in emphasis.barred) for name in means.index}
    names_start = names_end - min(
        _NAME_WIDTH, max(sheet.width(each, True) for each in names.values())
    )
    left = names_start - sheet.width(str(len(means))) - 12
    shade = QColor(COLOURS[1])
    shade.setAlpha(90)
    sheet.text(-8, -sheet.line_height / 2 - 3, label, 1, max_width=-left)
    for row, (name, text) in enumerate(zip(means.index, texts, strict=True)):
        fill, y = shade if name in emphasis.selected else None, (row + 0.5) * step
        tip = [name, f"{label}: {text}"]
        sheet.box(left, row * step, width - left, step, fill, tip=tip, key=name)
        sheet.text(names_start - 8, y, str(row + 1), 1)
        bold = name in emphasis.best
        sheet.text(names_start, y, names[name], bold=bold, max_width=_NAME_WIDTH, tip=tip)
        sheet.text(-8, y, text, 1)
        yield name, y
