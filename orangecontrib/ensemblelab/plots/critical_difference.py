"""Demšar's critical-difference diagram."""

from __future__ import annotations

import math
from collections.abc import Collection

from ..core.study import RankComparison
from .figure import COLOURS, Sheet

_LENGTH = 420
_NAME_WIDTH = 170
_BAR_STEP = 5
_ACCENT = "#2b8fd0"  # A blue that reads on light and on dark paper.


def draw_critical_difference(
    sheet: Sheet, comparison: RankComparison, selected: Collection[str] = ()
) -> None:
    """Draw mean ranks on an axis, best at the left. Bars join models that cannot be told apart."""
    means, cliques = comparison.mean_ranks, comparison.cliques
    k = len(means)
    scale = _LENGTH / (k - 1)
    places = (means.to_numpy() - 1) * scale
    _draw_axis(sheet, k, scale, comparison.critical_difference)
    top, half = 22 + _BAR_STEP * len(cliques), math.ceil(k / 2)
    contenders, best = set(comparison.contenders), comparison.best
    for place, (name, mean) in enumerate(means.items()):
        left = place < half
        y = top + (place if left else k - 1 - place) * (sheet.line_height + 2)
        edge = -10 if left else _LENGTH + 10
        colour = _ACCENT if name in contenders else COLOURS[-1]
        sheet.line((places[place], 0), (places[place], y), (edge, y), colour=colour)
        _draw_name(sheet, edge, y, str(name), mean, name in best, name in selected)
    for row, (first, last) in enumerate(cliques):
        y = 9 + row * _BAR_STEP
        sheet.line((places[first] - 2, y), (places[last] + 2, y), width=2.5)
    entries = [("Not shown to be worse than the best", _ACCENT), ("Worse", COLOURS[-1])]
    x, y = 40.0, top + half * (sheet.line_height + 2) + 10
    for label, colour in entries[: 1 + (len(contenders) < k)]:
        sheet.line((x, y), (x + 18, y), colour=colour, width=2)
        sheet.text(x + 24, y, label)
        x += sheet.width(label) + 48


def _draw_axis(sheet: Sheet, k: int, scale: float, distance: float) -> None:
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if k / step <= 12)
    sheet.line((0, 0), (_LENGTH, 0))
    for rank in {1, k, *(rank for rank in range(step, k, step) if k - rank > step / 2)}:
        x = (rank - 1) * scale
        sheet.line((x, -5), (x, 0))
        sheet.text(x, -14, str(rank), 0.5)
    sheet.text(-14, -14, "Mean rank", 1)
    end, label = min(distance * scale, _LENGTH), f"Critical difference {distance:.2f}"
    if distance > k - 1:
        sheet.text(0, -38, f"{label}: more than any two ranks can differ")
    else:
        sheet.line((0, -36), (0, -31), (end, -31), (end, -36))
        sheet.text(0, -46, label)


def _draw_name(
    sheet: Sheet, edge: float, y: float, name: str, mean: float, best: bool, selected: bool
) -> None:
    """Write the mean rank at the end of a line, and the name beyond it."""
    left = edge < 0
    side, gap = -1 if left else 1, sheet.width("00.0") + 12
    width = gap + min(_NAME_WIDTH, sheet.width(name, best)) + 4
    tip, height = [name, f"Mean rank {mean:.2f}"], sheet.line_height + 2
    fill = sheet.faint if selected else None
    sheet.box(edge - width * left, y - height / 2, width, height, fill, tip=tip, key=name)
    sheet.text(edge + 4 * side, y, f"{mean:.1f}", left, bold=best, tip=tip)
    sheet.text(edge + gap * side, y, name, left, bold=best, max_width=_NAME_WIDTH, tip=tip)
