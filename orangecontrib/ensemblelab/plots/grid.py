"""The Model Performance Grid: a cell of statistics for each variant of a learner."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..core.measures import measure_label
from ..core.ranking.ranking import Ranking
from ..core.wording import number
from .figure import COLOURS, Sheet, ink_on

_PAD = 6


def draw_grid(
    sheet: Sheet,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[str]],
    ranking: Ranking,
    best: Collection[str],
    selected: Collection[str],
) -> None:
    """Draw each cell's rank and its measures on each set. The best cells have a coloured head."""
    criteria, step = ranking.criteria, sheet.line_height + 1
    labels = [measure_label(key) for key in criteria.measures]
    label_width = max(*map(sheet.width, labels), sheet.width("Rank 100", True)) + 2 * _PAD
    value_width = max(sheet.width(number(each)) for each in criteria.values[..., 0].flat) + 14
    width, height = (
        label_width + len(criteria.sets) * value_width + _PAD,
        (len(labels) + 1) * step + _PAD,
    )

    def draw_cell(x: float, y: float, name: str) -> None:
        chosen = name in selected
        edge = sheet.ink if chosen else sheet.faint
        sheet.box(
            x, y, width, height, sheet.faint if chosen else None, outline=edge, tip=[name], key=name
        )
        if name not in criteria.models:
            sheet.text(x + width / 2, y + height / 2, "failed", 0.5)
            return
        ink = ink_on(COLOURS[1]) if name in best else None
        sheet.box(x, y, width, step + 2, COLOURS[1] if name in best else sheet.faint)
        rank = ranking.table.at[name, "rank"]
        sheet.text(x + _PAD, y + step / 2 + 1, f"Rank {rank}", bold=True, colour=ink)
        lines = [y + (line + 1.5) * step + 4 for line in range(len(labels))]
        for line, label in zip(lines, labels, strict=True):
            sheet.text(x + _PAD, line, label)
        for place, part in enumerate(criteria.sets):
            right = x + label_width + (place + 1) * value_width
            sheet.text(right, y + step / 2 + 1, part, 1, colour=ink)
            values = criteria.values[place, criteria.models.index(name)]
            for line, key, value in zip(lines, criteria.measures, values, strict=True):
                if key != "complexity":
                    sheet.text(right, line, number(value), 1)
                elif part == criteria.sets[-1]:
                    sheet.text(right, line, f"{value:,.0f}", 1)

    for column, heading in enumerate(columns):
        sheet.text((column + 0.5) * (width + _PAD), -step, heading, 0.5, bold=True)
    for row, heading in enumerate(rows):
        y = row * (height + _PAD)
        sheet.text(-step, y + height / 2, heading, 0.5, bold=True, angle=90)
        for column, name in enumerate(cells[row]):
            draw_cell(column * (width + _PAD), y, name)
