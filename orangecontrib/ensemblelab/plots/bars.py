"""A horizontal bar per model, whole or in parts."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from ..core.wording import number
from .figure import COLOURS, Sheet

_LENGTH = 320
_NAME_WIDTH = 330
_PART_COLOURS = (*COLOURS, "#332288", "#882255", "#117733")


def part_colour(index: int) -> str:
    return _PART_COLOURS[index % len(_PART_COLOURS)]


def draw_bars(
    sheet: Sheet,
    parts: pd.DataFrame,
    title: str,
    marked: Collection[str] = (),
    selected: Collection[str] = (),
    remarks: Mapping[str, str] | None = None,
) -> None:
    """Draw a bar per row of `parts`, with a segment per column. Marked names stand out."""
    totals = parts.sum(axis=1, min_count=1)
    low, high = min(0, np.nan_to_num(totals.min())), max(0, np.nan_to_num(totals.max()))
    scale = _LENGTH / ((high - low) or 1)
    zero, step = -low * scale, sheet.line_height + 9
    left = -8 - min(_NAME_WIDTH, max(sheet.width(name, True) for name in parts.index))
    stacked = parts.shape[1] > 1
    sheet.text(left, -step * (1 + stacked), title, bold=True)
    if stacked:
        sheet.legend(left, -step, [(name, part_colour(i)) for i, name in enumerate(parts)])
    for row, (name, values) in enumerate(parts.iterrows()):
        y, x = (row + 0.3) * step, zero
        shade = sheet.faint if name in selected else None
        sheet.box(
            left - 4, y - step / 2, _LENGTH - left + (170 if remarks else 70), step, shade, key=name
        )
        sheet.text(-8, y, name, 1, bold=name in marked, max_width=_NAME_WIDTH)
        for index, (part, value) in enumerate(values.fillna(0).items()):
            colour = part_colour(index if stacked else int(name in marked))
            width, tip = value * scale, [name, f"{part}: {number(value)}"]
            sheet.box(x + min(0, width), y - step / 2 + 3, abs(width), step - 6, colour, tip=tip)
            x += width
        label = f"{number(totals[name])}  {(remarks or {}).get(name, '')}"
        sheet.text(max(x, zero) + 6, y, label, bold=name in marked)
    sheet.line((zero, -0.2 * step), (zero, (len(parts) - 0.2) * step))
