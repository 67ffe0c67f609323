"""The tabs of Model Ranker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from AnyQt.QtCore import QRectF
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QStyledItemDelegate

from ...bridge.ranker.analysis import FIRST, RankerResult
from ...core.measures import measure_label
from ...core.ranking.methods import METHODS
from ...core.ranking.trials import pool_and_test
from ...plots.bars import draw_bars, part_colour
from ...plots.chart import Chart
from ...plots.figure import Figure
from ...plots.fit import MOST_POINTS, draw_confusion, draw_scatter
from ...plots.grid import draw_grid
from ..shared.offers import after_click
from ..shared.results import Results
from ..shared.tables import FrameView

_MOST_BARS = 30
_PARTS = "Contributions"
_FORMATS = {FIRST: ".0%", "Borda score": ".1f", "Complexity": ",.0f"}
_TIPS = {
    FIRST: "The share of the resamples of the test rows in which the model ranks first.",
    _PARTS: "What each measure adds to the score, in the colours of the Ranking tab.",
}


class _PartsDelegate(QStyledItemDelegate):
    """Paints a row's contributions as a bar, so that a list of any length has one per model."""

    shares = np.empty((0, 0))

    def paint(self, painter: Any, option: Any, index: Any) -> None:
        super().paint(painter, option, index)
        cell = QRectF(option.rect).adjusted(3, 4, -3, -4)
        x = cell.left()
        for part, share in enumerate(self.shares[index.model().order[index.row()]]):
            segment = QRectF(x, cell.top(), share * cell.width(), cell.height())
            painter.fillRect(segment, QColor(part_colour(part)))
            x = segment.right()


class RankerViews:
    """Shows a result and the selection. `select` gets the names that the user selects."""

    def __init__(self, results: Results, select: Callable[[list[str]], None]) -> None:
        self._select = select
        self._selected: list[str] = []
        self.ranking_page = results.add_page("Ranking")
        self.bars = self.ranking_page.add(Figure())
        self.grid = results.add_page("Grid", "Click a cell to select its model.").add(Figure())
        self.list = results.add_page("List").add(FrameView())
        self.model_page = results.add_page("Selected model")
        self.arithmetic = self.model_page.add(FrameView(), 2)
        self.scatter = self.model_page.add(Chart(), 4)
        self.confusion = self.model_page.add(Figure(), 4)
        self._delegate = _PartsDelegate(self.list)
        self.list.setItemDelegateForColumn(1, self._delegate)
        self.list.selected.connect(lambda rows: select(list(self.list.frame["model"].iloc[rows])))
        self.bars.clicked.connect(self._clicked)
        self.grid.clicked.connect(self._clicked)

    def show(self, result: RankerResult, selected: Sequence[str]) -> None:
        frame = result.frame.copy()
        frame.insert(1, _PARTS, "")
        parts = result.ranking.parts.loc[frame["model"]].to_numpy()
        self._delegate.shares = parts / parts.sum(axis=1).max()
        self.list.show_frame(
            frame, highlighted=range(len(result.best)), tips=_TIPS, formats=_FORMATS
        )
        self.list.setColumnWidth(1, 130)
        cut = f" List has all {len(frame):,} models." * (len(frame) > _MOST_BARS)
        self.ranking_page.set_caption(
            f"The models in bold leave as Candidates, unless you click others.{cut}"
        )
        self.show_selection(result, selected)

    def show_selection(self, result: RankerResult, selected: Sequence[str]) -> None:
        """Mark the selected models, best first, and explain the first of them or the winner."""
        self._selected = list(selected)
        ranking, marks = result.ranking, (set(result.best), set(selected))
        rows = np.flatnonzero(result.frame["model"].isin(selected)).tolist()
        if rows != self.list.selected_rows():
            self.list.select_rows(rows)
        parts = ranking.parts.loc[ranking.table.index[:_MOST_BARS]].rename(columns=measure_label)
        title = f"{METHODS[ranking.method]}: "
        title += "shorter is better" if ranking.method == "borda" else "longer is better"
        shares = {} if result.firmness is None else result.firmness[result.firmness >= 0.01]
        remarks = {name: f"first in {share:.0%}" for name, share in dict(shares).items()}
        self.bars.draw(lambda sheet: draw_bars(sheet, parts, title, *marks, remarks))
        if (grid := result.field.grid) is not None:
            layout = (grid.rows, grid.columns, grid.cells)
            self.grid.draw(lambda sheet: draw_grid(sheet, *layout, ranking, *marks))
        self._show_model(result, (selected or result.best)[0])

    def _show_model(self, result: RankerResult, model: str) -> None:
        trials, target = pool_and_test(result.trials, model), result.field.target
        score, rank = result.ranking.table.loc[model]
        caption = f"{model}: rank {rank:.0f}, score {score:.3f}, the sum of the last column."
        self.arithmetic.show_frame(result.ranking.explain(model))
        if target is not None and target.is_discrete:
            caption += " In the matrices, rows are observed and columns predicted."
            self.confusion.draw(
                partial(draw_confusion, trials=trials, model=model, classes=target.values)
            )
        elif target is not None:
            if any(len(trial.actual) > MOST_POINTS for trial in trials.values()):
                caption += f" The plot shows up to {MOST_POINTS:,} rows of each set."
            self.scatter.draw(partial(draw_scatter, trials=trials, model=model, target=target.name))
        self.model_page.set_caption(caption)

    def _clicked(self, name: str | None, extend: bool) -> None:
        self._select(after_click(self._selected, name, extend))
