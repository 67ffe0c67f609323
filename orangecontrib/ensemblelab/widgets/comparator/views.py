"""The tabs of Split Comparator."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from AnyQt.QtCore import Qt, QTimer
from AnyQt.QtWidgets import QApplication, QHBoxLayout

from ...bridge.comparison.analysis import Comparison
from ...core.comparison.pairwise import ALPHA
from ...core.comparison.standings import TESTS
from ...core.comparison.verdict import CONFIDENCE, anova_summary
from ...core.measures import measure_label
from ...plots.accumulation import MOST_CURVES, draw_accumulation
from ...plots.chart import Chart
from ...plots.combinations import Emphasis
from ...plots.differences import draw_differences
from ...plots.figure import Figure
from ...plots.mcs import draw_mcs
from ...plots.residuals import draw_residuals
from ..shared.controls import Choice
from ..shared.offers import after_click
from ..shared.tables import FrameView

_TIPS = {
    "test": " ".join(f"{name}: {question}" for name, question in TESTS.values()),
    "a": "The one with the better mean.",
    "difference": "a − b, in the unit of the measure.",
    "lower": f"Lower end of the {CONFIDENCE} interval, which holds for all pairs together.",
    "upper": f"Upper end of the {CONFIDENCE} interval, which holds for all pairs together.",
    "p": "The chance of so large a difference if there were none. Smaller is stronger evidence.",
    "source": "Model is split and method together. Method is the combination.",
    "df": "Degrees of freedom",
    "ss": "Sum of squares",
    "ms": "Mean square",
    "f": "The mean square over that of the error",
}


class ComparatorViews:
    """Shows a result, and tells `select` the combinations that the user picks in any view."""

    def __init__(self, widget: Any, select: Callable[[list[str]], None]) -> None:
        self._widget, self._select = widget, select
        add_page = widget.results.add_page
        self.best_page = add_page("Best")
        self.differences = self.best_page.add(Figure())
        self.mcs_page = add_page("All Pairs")
        self.test = Choice(widget, "test", self._draw_mcs)
        switch = QHBoxLayout()
        switch.addWidget(self.test)
        switch.addWidget(self.mcs_page.caption, 1)
        self.mcs_page.layout().addLayout(switch)
        self.mcs = self.mcs_page.add(Figure())
        self.accumulation = add_page(
            "Accumulation",
            "What is found by testing the highest scores first, as the mean over splits. "
            f"Up to {MOST_CURVES} are drawn; the selected, or else the first six, in colour.",
        ).add(Chart())
        self.performance_page = add_page("Performance")
        self.performance = self.performance_page.add(FrameView())
        self.comparisons = add_page(
            "Comparisons", f"Every pair under each test. Those with p < {ALPHA} are highlighted."
        ).add(FrameView())
        self.anova_page = add_page("ANOVA")
        self.anova = self.anova_page.add(FrameView(), 2)
        self.residuals = self.anova_page.add(Chart(), 3)
        self.differences.clicked.connect(self._click)
        self.mcs.clicked.connect(self._click)
        self.performance.selected.connect(self._select_rows)

    def show(self, result: Comparison) -> None:
        standings, frames = result.standings, result.frames
        self.test.offer(
            {key: TESTS[key][0] for key in standings.tests},
            tips={key: question for key, (_, question) in TESTS.items()},
        )
        per = "fold" if standings.folds else "split"
        self.best_page.set_caption(
            f"{TESTS[next(iter(standings.tests))][1]} Means are over {per}s, and the {CONFIDENCE} "
            "intervals hold for all pairs together. Click to select."
        )
        self.performance_page.set_caption(
            "Each split's out-of-fold predictions, pooled." if result.study else "Values per split."
        )
        self.anova_page.set_caption(f"{TESTS['splits'][1]} {anova_summary(standings.splits)}")
        performance = frames["performance"].drop(columns=["descriptors", "method"], errors="ignore")
        self.performance.show_frame(performance)
        differing = np.flatnonzero(frames["comparisons"]["p"] < ALPHA)
        self.comparisons.show_frame(frames["comparisons"], highlighted=differing, tips=_TIPS)
        self.anova.show_frame(frames["anova"], tips=_TIPS)
        self.show_selection()

    def show_selection(self, in_table: bool = True) -> None:
        """Draw the pictures, which all mark the selected combinations."""
        result = self._widget.result
        standings, emphasis = result.standings, self._emphasis()
        label, mark = measure_label(standings.measure), self._mark()
        selected = list(emphasis.selected)
        if standings.contenders:
            name = TESTS[next(iter(standings.tests))][0]
            way = "higher" if standings.higher_is_better else "lower"
            title = f"{name}{mark}: difference from the first ({way} is better)"
            self.differences.draw(
                lambda sheet: draw_differences(sheet, standings.leading, label, title, emphasis)
            )
        self._draw_mcs()
        if result.accumulation is not None:
            curves, order = result.accumulation, list(standings.leading.means.index)
            self.accumulation.draw(
                lambda chart: draw_accumulation(chart, curves, order, selected, mark, self._pick)
            )
        if standings.splits.table.at["error", "df"]:
            cells = standings.splits.cells
            self.residuals.draw(
                lambda chart: draw_residuals(chart, cells, label + mark, selected, self._pick)
            )
        if in_table:
            rows = self.performance.frame["model"].isin(selected)
            self.performance.select_rows(np.flatnonzero(rows))

    def _draw_mcs(self) -> None:
        if self._widget.result is None:
            return
        standings, (name, question) = self._widget.result.standings, TESTS[self.test.value]
        self.mcs_page.set_caption(f"{question} Orange pairs differ; purple ones may not.")
        test, label = standings.tests[self.test.value], measure_label(standings.measure)
        if len(test.means) > 1:
            title = name + self._mark()
            self.mcs.draw(
                partial(draw_mcs, test=test, label=label, title=title, emphasis=self._emphasis())
            )

    def _mark(self) -> str:
        return ", shuffled target" if self._widget.result.shuffled else ""

    def _emphasis(self) -> Emphasis:
        result = self._widget.result
        standings = result.standings
        barred = {*standings.failed, *standings.patchy}
        return Emphasis(standings.as_good_as_best, result.among(self._widget.selected), barred)

    def _click(self, name: str | None, extend: bool) -> None:
        if self._widget.result is None:
            return
        old = self._widget.result.among(self._widget.selected)
        self._select(after_click(old, name, extend))
        self.show_selection()

    def _pick(self, name: str) -> None:
        extend = bool(QApplication.keyboardModifiers() & (Qt.ControlModifier | Qt.ShiftModifier))
        # Redrawing deletes the clicked item, so it waits until the item has handled the click.
        QTimer.singleShot(0, partial(self._click, name, extend))

    def _select_rows(self, rows: list[int]) -> None:
        if self._widget.result is not None:
            self._select(sorted(set(self.performance.frame["model"].iloc[rows])))
            self.show_selection(in_table=False)
