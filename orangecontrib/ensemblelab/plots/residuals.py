"""The residuals of the analysis of variance against its fitted values."""

from __future__ import annotations

from collections.abc import Callable, Collection

import pandas as pd
import pyqtgraph as pg
from AnyQt.QtCore import Qt

from .chart import Chart
from .figure import COLOURS, tooltip


def draw_residuals(
    chart: Chart,
    cells: pd.DataFrame,
    label: str,
    selected: Collection[str],
    clicked: Callable[[str], None],
) -> None:
    """Draw a point for each combination and split, the selected ones as orange diamonds."""

    def tip(x: float, y: float, data: int) -> str:
        return tooltip(f"{cells['model'].iat[data]}, split {cells['split'].iat[data]}")

    chart.addItem(pg.InfiniteLine(0, angle=0, pen=pg.mkPen(chart.ink, style=Qt.DashLine)))
    chosen = cells["model"].isin(selected)
    for rows, colour, symbol, size in (
        (~chosen, COLOURS[4], "o", 8),
        (chosen, COLOURS[1], "d", 13),
    ):
        part = cells[rows]
        points = pg.ScatterPlotItem(pen=None, brush=colour, symbol=symbol, size=size)
        x, y = part["fitted"].to_numpy(), part["residual"].to_numpy()
        points.addPoints(x, y, data=part.index.to_numpy(), hoverable=True, tip=tip)
        points.sigClicked.connect(lambda _, hit, *__: clicked(cells["model"].iat[hit[0].data()]))
        chart.addItem(points)
    chart.label_axes(f"Fitted {label}", "Residual")
