"""One model's predictions beside the observed values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor

from ..core.ranking.trials import Trial
from .chart import Chart
from .figure import COLOURS, Sheet
from .matrix import draw_matrix

#: Of a larger set, an even sample of about this many rows is drawn.
MOST_POINTS = 2000
_TITLES = {"train": "Training pool", "test": "Test set"}


def draw_scatter(chart: Chart, trials: Mapping[str, Trial], model: str, target: str) -> None:
    """Plot predicted against observed values, with the line of perfect prediction."""
    legend = chart.addLegend(offset=(10, 10), labelTextColor=chart.ink)
    legend.clear()
    for (name, title), colour, symbol in zip(_TITLES.items(), COLOURS, "ot", strict=False):
        if name in trials:
            actual, predicted = trials[name].actual, trials[name].predictions[model].values
            rows = slice(None, None, -(-len(actual) // MOST_POINTS))
            brush = QColor(colour)
            brush.setAlpha(170)
            points = pg.ScatterPlotItem(actual[rows], predicted[rows], name=title, size=8)
            points.setPen(None)
            points.setBrush(brush)
            points.setSymbol(symbol)
            chart.addItem(points)
    ends = np.quantile(np.concatenate([trial.actual for trial in trials.values()]), [0, 1])
    chart.addItem(pg.PlotCurveItem(ends, ends, pen=pg.mkPen(chart.ink, style=Qt.DashLine)))
    chart.label_axes(f"Observed {target}", f"Predicted {target}")


def draw_confusion(
    sheet: Sheet, trials: Mapping[str, Trial], model: str, classes: Sequence[str]
) -> None:
    """Draw the confusion matrix of each set, shaded by the share of each observed class."""
    left = 0.0
    for name, title in _TITLES.items():
        if name in trials:
            counts = trials[name].confusion(model, len(classes))
            shades = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
            table = pd.DataFrame(counts, classes, classes)
            left = draw_matrix(sheet, table, shades, "{:,}".format, title, left) + 30
