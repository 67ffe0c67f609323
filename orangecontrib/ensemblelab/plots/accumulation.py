"""Accumulation curves, between the ideal and the random line."""

from __future__ import annotations

import html
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor

from ..core.comparison.accumulation import Accumulation
from .chart import Chart
from .figure import COLOURS, tooltip

_COLOURS = COLOURS[:6]
#: More curves than this would be a grey wash, and slow to draw.
MOST_CURVES = 60


def draw_accumulation(
    chart: Chart,
    curves: Accumulation,
    order: Sequence[str],
    selected: Sequence[str],
    mark: str,
    clicked: Callable[[str], None],
) -> None:
    """Colour the selected curves, or else the first in `order`. `mark` ends the y title."""
    legend = chart.addLegend(offset=(-10, -10), labelTextColor=chart.ink)
    legend.clear()
    names = [name for name in dict.fromkeys([*selected, *order]) if name in curves.found]
    colours = dict(zip(names[: len(selected) or None], _COLOURS, strict=False))
    grey = QColor(chart.ink)
    grey.setAlpha(55)
    for name in names[:MOST_CURVES]:
        pen = pg.mkPen(colours.get(name, grey), width=2.5 if name in colours else 1)
        curve = _Curve(curves.tests, curves.found[name], pen=pen, antialias=True, clickable=True)
        curve.title = name
        curve.setZValue(-list(colours).index(name) if name in colours else -len(_COLOURS))
        curve.sigClicked.connect(lambda *_, name=name: clicked(name))
        chart.addItem(curve)
        if name in colours:
            legend.addItem(
                curve, html.escape(chart.fontMetrics().elidedText(name, Qt.ElideMiddle, 220))
            )
    for name, found, style in (
        ("Ideal", curves.ideal, Qt.DashLine),
        ("Random", curves.random, Qt.DotLine),
    ):
        pen = pg.mkPen(chart.ink, width=1.5, style=style)
        chart.addItem(pg.PlotCurveItem(curves.tests, found, pen=pen, name=name, antialias=True))
    label = {"position": 0.08, "color": chart.ink, "anchors": [(0, 0), (0, 0)]}
    chart.addItem(pg.InfiniteLine(curves.m, pen=grey, label=f"m = {curves.m:g}", labelOpts=label))
    end = min(curves.tests[-1], max(3 * curves.m, 10))
    chart.setRange(xRange=(0, end), yRange=(0, np.interp(end, curves.tests, curves.ideal) or 1))
    found_title = "Target above its minimum, summed" if curves.numeric else "Actives found"
    chart.label_axes("Tests made, highest score first", found_title + mark)


class _Curve(pg.PlotCurveItem):
    """A curve with a tooltip along its line. Qt's own would cover its whole bounding box."""

    title = ""

    def hoverEvent(self, event: Any) -> None:
        near = not event.isExit() and self.mouseShape().contains(event.pos())
        self.setToolTip(tooltip(self.title) if near else "")
