"""The main area of a widget: a sentence, then a tab per picture or table."""

from __future__ import annotations

import html
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any, TypeVar

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLabel, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from ...plots.chart import Chart
from ...plots.figure import Figure
from .tables import FrameView

View = Figure | Chart | FrameView
V = TypeVar("V", bound=View)


def plain_label(text: str = "", bold: bool = False) -> QLabel:
    """Return a label that wraps, can be copied from, and never reads its text as markup."""
    label = QLabel(text, wordWrap=True, textFormat=Qt.PlainText)
    label.setTextInteractionFlags(Qt.TextSelectableByMouse)
    label.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Preferred)
    font = label.font()
    font.setBold(bold)
    label.setFont(font)
    return label


class Page(QWidget):
    """A tab: a caption above one or more views. Controls may be added to its layout."""

    def __init__(self, title: str, caption: str) -> None:
        super().__init__()
        self.title = title
        self.caption = plain_label()
        self.views: list[View] = []
        self.setLayout(QVBoxLayout())
        self.layout().setContentsMargins(6, 6, 6, 6)
        self.layout().addWidget(self.caption)
        self.set_caption(caption)

    def set_caption(self, text: str) -> None:
        self.caption.setText(text)
        self.caption.setVisible(bool(text))

    def add(self, view: V, stretch: int = 1) -> V:
        """Add a view below the others, and return it."""
        self.views.append(view)
        self.layout().addWidget(view, stretch)
        return view


class Results(QWidget):
    """Shows a result, and writes the same into a report."""

    def __init__(self) -> None:
        super().__init__()
        self.headline = plain_label(bold=True)
        self.detail = plain_label()
        self.tabs = QTabWidget()
        self.pages: list[Page] = []
        self.setLayout(QVBoxLayout())
        self.layout().setContentsMargins(4, 6, 2, 0)
        self.layout().addWidget(self.headline)
        self.layout().addWidget(self.detail)
        self.layout().addWidget(self.tabs, 1)
        self.say("")

    def say(self, headline: str, detail: str = "") -> None:
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))

    def add_page(self, title: str, caption: str = "") -> Page:
        page = Page(title, caption)
        self.pages.append(page)
        self.tabs.addTab(page, title)
        return page

    def clear(self) -> None:
        """Empty every view."""
        for page in self.pages:
            for view in page.views:
                view.show_frame(None) if isinstance(view, FrameView) else view.draw(None)

    def tidy(self) -> None:
        """Hide the views that are empty, and the tabs that have no others, unless all are."""
        used = [any(not view.is_empty for view in page.views) for page in self.pages]
        self.tabs.setEnabled(any(used))
        for index, page in enumerate(self.pages):
            self.tabs.setTabVisible(index, used[index] or not any(used))
            for view in page.views:
                view.setVisible(not view.is_empty or (not used[index] and view is page.views[0]))

    def plots(self) -> Iterator[tuple[Page, Figure | Chart]]:
        """Yield the pictures that there are, those of the current tab first."""
        for page in sorted(self.pages, key=lambda page: page is not self.tabs.currentWidget()):
            for view in page.views:
                if not isinstance(view, FrameView) and not view.is_empty:
                    yield page, view

    def report_to(self, widget: Any) -> None:
        """Write the sentence and every tab into a widget's report. No table is cut short."""
        widget.report_paragraph(f"<b>{html.escape(self.headline.text())}</b>")
        widget.report_paragraph(html.escape(self.detail.text()))
        for page in self.pages:
            views = [view for view in page.views if not view.is_empty]
            if views:
                widget.report_paragraph(html.escape(page.title), html.escape(page.caption.text()))
            for view in views:
                if not isinstance(view, FrameView):
                    widget.report_plot(view.picture())
                elif view.reported:
                    widget.report_raw(view.as_html())


def software_sentence() -> str:
    """Return the versions that a methods paragraph ends with."""
    return (
        f"Software: Ensemble Lab {version('Orange3-EnsembleLab')}, Orange {version('Orange3')}, "
        f"scikit-learn {version('scikit-learn')}."
    )
