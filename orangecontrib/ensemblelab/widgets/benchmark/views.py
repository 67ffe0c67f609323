"""The tabs of Ensemble Benchmark."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np
import pandas as pd
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QWidget

from ...core.study import Analysis, Findings
from ...core.study.tables import grid_table, merit, rank_table, wins_table
from ...core.wording import counted
from ...plots.bars import draw_bars
from ...plots.critical_difference import draw_critical_difference
from ...plots.dendrogram import draw_dendrograms
from ...plots.figure import Figure
from ..shared.results import Page, Results
from ..shared.tables import FrameView
from .tables import HeatView, ProseView

_SELECT = "Click a name to send that algorithm instead of the best three; Ctrl-click adds more."
_MOST_BARS = 60
_RANK_TIPS = {
    "mean rank": "The mean of the ranks over the data sets. Lower is better.",
    "SD": "The standard deviation of the ranks. Lower is steadier.",
}
_LISTING_TIPS = {
    "selected": "How many descriptors the reduction keeps when it sees every row. The study itself "
    "selects anew in each training part.",
}


class StudyViews:
    """One tab for each table or figure of the study."""

    def __init__(self, results: Results) -> None:
        self._tabs = results.tabs
        self._held: int | None = 0
        titles = ("Overview", "Ranks", "Ensembles", "Best", "Wins", "Clusters", "Questions")
        self.pages = {title: results.add_page(title) for title in (*titles, "Data Sets")}
        self.overview = self.pages["Overview"].add(Figure())
        self.ranks = self.pages["Ranks"].add(HeatView())
        self.grid = self.pages["Ensembles"].add(HeatView())
        self.best = self.pages["Best"].add(FrameView())
        self.wins = self.pages["Wins"].add(HeatView())
        self.clusters = self.pages["Clusters"].add(Figure())
        self.questions = self.pages["Questions"].add(ProseView())
        self.listing = self.pages["Data Sets"].add(ProseView())
        self.listing.setSelectionMode(FrameView.SingleSelection)
        self.pages["Best"].set_caption(
            "The best algorithm on each data set. It was picked on these same folds, so expect a "
            "somewhat worse score on new data."
        )
        self.pages["Data Sets"].set_caption(
            "Where a file names no target, its last column is taken. Select the file to choose "
            "another below."
        )

    def add_control(self, title: str, label: str, control: QWidget) -> QLabel:
        """Put a labelled control below a tab's table, and return the label."""
        page: Page = self.pages[title]
        row, text = QHBoxLayout(), QLabel(label, textFormat=Qt.PlainText)
        row.addWidget(text)
        row.addWidget(control)
        control.setMinimumWidth(120)  # With a large font, the window could not fit a small screen.
        row.addStretch()
        page.layout().addLayout(row)
        return text

    def hold_tab(self) -> None:
        """Note the open tab. While a study starts, the list of data sets is the only one."""
        if self._held is None:
            self._held = self._tabs.currentIndex()

    def return_to_tab(self, final: bool) -> None:
        """Open the tab that was held, as soon as it has something to show."""
        if self._held is not None and not self._tabs.widget(self._held).views[0].is_empty:
            self._tabs.setTabVisible(self._held, True)
            self._tabs.setCurrentIndex(self._held)
            self._held = None
        elif final:
            self._held = None

    def show_listing(self, listing: pd.DataFrame) -> None:
        self.listing.show_frame(listing, tips=_LISTING_TIPS)

    def show_best(self, analysis: Analysis) -> None:
        self.best.show_frame(analysis.best)

    def show_findings(self, analysis: Analysis, variant: str, as_scores: bool) -> None:
        """Fill the tabs that belong to one version of the descriptors, except for the selection."""
        findings = analysis.variants[variant]
        self.show_ranks(findings, as_scores)
        self._show_grid(findings)
        self._show_clusters(findings)
        self.questions.show_frame(analysis.answers[variant])

    def show_ranks(self, findings: Findings, as_scores: bool) -> None:
        table, ranks = rank_table(findings, as_scores), rank_table(findings)
        shades = merit(ranks.iloc[:, 1:].to_numpy(float), len(findings.models))
        shades[:, 1] = np.nan
        formats = dict.fromkeys(() if as_scores else table.columns[3:], "g")
        formats |= dict.fromkeys(table.columns[1:3], ".2f")
        self.ranks.show_heat(table, shades, tips=_RANK_TIPS, formats=formats)
        cell = f"mean {findings.options.label}" if as_scores else "rank"
        self.pages["Ranks"].set_caption(
            f"Each algorithm's {cell} on each data set; darker is better. Select rows to send "
            "those algorithms instead of the best three."
        )

    def show_selection(self, findings: Findings, selection: Collection[str]) -> None:
        """Draw what depends on the selected algorithms."""
        self._show_overview(findings, selection)
        self.ranks.select_rows(np.flatnonzero(self.ranks.frame["model"].isin(selection)))
        if len(findings.models) > 1:
            self._show_wins(findings, selection)

    def _show_overview(self, findings: Findings, selection: Collection[str]) -> None:
        page, options = self.pages["Overview"], findings.options
        if len(findings.models) < 2:
            return
        if (standing := findings.only_standing) is None:
            comparison = findings.comparison
            self.overview.draw(lambda sheet: draw_critical_difference(sheet, comparison, selection))
            page.set_caption(f"Thick bars join algorithms that cannot be told apart. {_SELECT}")
            return
        scores = standing.scores.iloc[:_MOST_BARS].to_frame(options.label)
        worse = dict.fromkeys(scores.index.difference(standing.contenders(options.alpha)), "*")
        title = (
            f"Mean {options.label}: {'higher' if options.higher_is_better else 'lower'} is better"
        )
        self.overview.draw(
            lambda sheet: draw_bars(sheet, scores, title, standing.best, selection, worse)
        )
        page.set_caption(
            "* marks a score that is significantly worse than the best. " * bool(worse)
            + f"The best {_MOST_BARS} are drawn. " * (len(standing.scores) > _MOST_BARS)
            + _SELECT
        )

    def _show_wins(self, findings: Findings, selection: Collection[str]) -> None:
        table, rivals = wins_table(findings, selection), findings.rivals(selection)
        shares = findings.wins.wins.loc[rivals, rivals].to_numpy() / len(findings.datasets)
        np.fill_diagonal(shares, np.nan)
        self.wins.show_heat(table, shares)
        sets = counted(len(findings.datasets), "data set")
        self.pages["Wins"].set_caption(
            f"The row beats the column on X of {sets}"
            + (
                ". Significant wins need scores per fold."
                if findings.wins.significant is None
                else f", significantly on Y of them: X(Y). Each pair is tested alone, at "
                f"{findings.options.alpha:g}, so a few significant wins may be luck."
            )
        )

    def _show_grid(self, findings: Findings) -> None:
        if findings.grid.empty:
            return
        table = grid_table(findings)
        shades = merit(findings.grid.to_numpy(), len(findings.models))
        shades[-1, :] = shades[:, -1] = np.nan
        self.grid.show_heat(
            table,
            shades,
            highlighted=[len(table) - 1],
            formats=dict.fromkeys(table.columns[1:], ".2f"),
        )
        self.pages["Ensembles"].set_caption(
            "The mean rank of each base alone, and in bagging (BG), additive regression (AR), "
            "random subspace (RS) and rotation forest (RotF). Lower and darker is better."
        )

    def _show_clusters(self, findings: Findings) -> None:
        algorithms, datasets = findings.algorithm_tree, findings.dataset_tree
        if algorithms and datasets:
            trees = {"Algorithms": algorithms, "Data sets": datasets}
            self.clusters.draw(lambda sheet: draw_dendrograms(sheet, trees))
            self.pages["Clusters"].set_caption(
                "Branches that join further left have more alike scores. Each data set's scores "
                f"are first divided by {findings.divisor}."
            )
