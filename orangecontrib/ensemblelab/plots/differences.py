"""Each combination's difference from the best, with simultaneous intervals."""

from __future__ import annotations

import math

import numpy as np

from ..core.comparison.pairwise import ALPHA, Pairwise
from ..core.wording import number, p_text
from .combinations import Emphasis, draw_rows
from .figure import COLOURS, Sheet

_WIDTH, _HEIGHT = 400, 330
_ALIKE, _WORSE, _PLAIN = COLOURS[4], COLOURS[5], COLOURS[7]


def draw_differences(
    sheet: Sheet, test: Pairwise, label: str, title: str, emphasis: Emphasis
) -> None:
    """Draw a point and an interval for each row. Without a best group, no row is judged."""
    best = test.means.index[0]
    difference, margin, p = test.difference[best], test.margin[best].fillna(0), test.p[best]
    low, high = (difference - margin).min(), (difference + margin).max()
    low, high = (low, high) if high > low else (-1, 1)
    step = float(np.clip(_HEIGHT / len(difference), sheet.line_height, 36))
    height = step * len(difference)

    def place(value: float) -> float:
        return 12 + (value - low) / (high - low) * (_WIDTH - 24)

    for tick in _ticks(low, high):
        sheet.line((place(tick), 0), (place(tick), height), colour=sheet.faint if tick else None)
        sheet.text(place(tick), -sheet.line_height / 2 - 3, f"{tick:.6g}", 0.5)
    sheet.text(_WIDTH / 2, -2 * sheet.line_height, title, 0.5, bold=True, max_width=1.3 * _WIDTH)
    for name, y in draw_rows(sheet, test.means, label, emphasis, _WIDTH, step):
        if math.isnan(value := difference[name]):
            continue
        worse = bool(emphasis.best) and p[name] < ALPHA and name not in emphasis.barred
        colour = _ALIKE if name in emphasis.best else _WORSE if worse else _PLAIN
        ends = (value - margin[name], value + margin[name])
        tip = [name, f"Difference from {best}: {number(value)}"]
        if margin[name]:
            tip.append(f"Interval {number(ends[0])} to {number(ends[1])}, {p_text(p[name])}")
        sheet.box(place(ends[0]), y - 1.5, place(ends[1]) - place(ends[0]), 3, colour, tip=tip)
        sheet.box(place(value) - 5, y - 5, 10, 10, colour, round=not worse, tip=tip)
    if emphasis.best:
        entries = [("As good as the best", _ALIKE), ("Worse", _WORSE)]
        if len(emphasis.best) + (p.drop(list(emphasis.barred)) < ALPHA).sum() < len(p):
            entries.append(("Not judged", _PLAIN))
        sheet.legend(12, -3.5 * sheet.line_height, entries)


def _ticks(low: float, high: float) -> np.ndarray:
    """Return up to seven round values between the two."""
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * each for each in (1, 2, 5, 10) if (high - low) / (power * each) <= 6)
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
