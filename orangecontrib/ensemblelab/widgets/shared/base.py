"""The life cycle that all our widgets share: fit, analyse, show, send."""

from __future__ import annotations

import html
import re
import time
from collections.abc import Callable, Iterable
from typing import Any

from AnyQt.QtCore import QSize
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Msg, OWWidget

from ...core.errors import InputError, describe
from ...core.running import release_workers
from .background import Job, Run
from .results import Results, software_sentence
from .tables import FrameView


class LabWidget(OWWidget, openclass=True):  # type: ignore[call-arg]
    """A widget whose work has two stages, both off the GUI thread.

    Fitting is slow, and `refit` repeats it when an input or a training setting changes. Analysis
    turns what was fitted into the result, and `reanalyse` repeats only that. A result has the
    attributes `verdict`, `detail` and `methods` (text), and `warnings` and `notes` (sentences).

    A subclass fills in the methods under "What a widget defines".
    """

    graph_name = "picture"
    settings_version = 1
    auto_apply = Setting(True)

    class Error(OWWidget.Error):
        problem = Msg("{}")

    class Warning(OWWidget.Warning):
        caveats = Msg("{}")

    class Information(OWWidget.Information):
        notes = Msg("{}")

    def __init__(self) -> None:
        super().__init__()
        self.fitted: Any = None
        self.result: Any = None
        self._run: Run | None = None
        self._started = 0.0
        self.results = Results()
        self.mainArea.layout().addWidget(self.results)
        self.stop_button = gui.button(
            self.buttonsArea, self, "Stop", callback=self._stop_or_resume, autoDefault=False
        )
        gui.auto_apply(self.buttonsArea, self, "auto_apply", commit=self.commit)
        # Left to itself, Qt opens no window larger than two thirds of the screen.
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize()))

    # What a widget defines

    def update_controls(self) -> None:
        """Offer the options that suit the inputs. Called before every fit; must be quick."""

    def prompt(self) -> str | None:
        """Return what the user still has to connect, or None when there is enough."""
        raise NotImplementedError

    def fit_job(self) -> Job:
        """Return the slow work as a function of an Execution that never touches the widget."""
        raise NotImplementedError

    def execution_options(self) -> dict[str, Any]:
        """Return where the work is to run, as fields of an Execution."""
        return {}

    def fit_finished(self, fitted: Any) -> None:
        """Offer the options that only the fit reveals, such as a scores table's measures."""

    def analysis_job(self, fitted: Any) -> Job:
        """Return the work that makes the result, likewise. Either may raise InputError."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        """Fill the views, which are empty. Also gets what a job passes to `execution.show`."""
        raise NotImplementedError

    def send_result(self, result: Any) -> None:
        """Send the outputs."""
        raise NotImplementedError

    # What a widget calls

    def refit(self) -> None:
        """Drop the result and start again. A widget's constructor ends with this call."""
        self._finish()
        self.fitted = None
        self._reset()
        self.update_controls()
        if prompt := self.prompt():
            self.results.say(prompt)
            self.Information.notes(prompt)
        else:
            self.results.say("Press Apply to run.")
            self.commit.deferred()

    def reanalyse(self) -> None:
        """Make the result again from what was fitted. A fit that is under way goes on."""
        if self.fitted is not None:
            self._start(lambda: self.analysis_job(self.fitted), self._analysed)

    def resend(self) -> None:
        """Send the outputs again, as after a change of selection."""
        if self.result is not None:
            self.send_result(self.result)

    @property
    def verdict(self) -> str:
        """The sentence at the top of the widget."""
        return self.results.headline.text()

    @gui.deferred
    def commit(self) -> None:
        if self.fitted is None and self._run is None and not self.prompt():
            self.results.say("Working…")
            self._start(self.fit_job, self._fitted)

    # What Orange calls

    def handleNewSignals(self) -> None:
        self.refit()

    def onDeleteWidget(self) -> None:
        self._finish()
        release_workers()
        super().onDeleteWidget()

    def set_partial_input_summary(self, name: str, partial_summary: Any, **link: Any) -> None:
        super().set_partial_input_summary(name, _as_text(name, partial_summary), **link)

    def set_partial_output_summary(self, name: str, partial_summary: Any, **link: Any) -> None:
        super().set_partial_output_summary(name, _as_text(name, partial_summary), **link)

    def sizeHint(self) -> QSize:
        return QSize(1040, 660)

    @property
    def picture(self) -> Any:
        """The plot that Save Image and Copy act on."""
        return next((plot.picture() for _, plot in self.results.plots()), None)

    def copy_to_clipboard(self) -> None:
        views = [view for view in self.results.tabs.currentWidget().views if not view.is_empty]
        view = next((view for view in views if view.hasFocus()), views[0] if views else None)
        if isinstance(view, FrameView):
            view.copy()
        else:
            super().copy_to_clipboard()

    def send_report(self) -> None:
        self.results.report_to(self)
        if self.result is not None:
            remarks = [*self.result.warnings, *self.result.notes]
            if remarks:
                self.report_paragraph("Notes", "<br>".join(map(html.escape, remarks)))
            methods = f"{self.result.methods} {software_sentence()}"
            self.report_paragraph("Methods", html.escape(methods))

    # The life cycle

    def _start(self, make_job: Callable[[], Job], done: Callable[[Any], None]) -> None:
        if self._run is not None:  # The outputs stay invalid from one stage to the next.
            self._run.stop()
        try:
            job = make_job()
        except InputError as error:
            self._failed(error)
            return
        self._started = time.monotonic()
        self.progressBarInit()
        self.setInvalidated(True)
        self.stop_button.setText("Stop")
        self.stop_button.setEnabled(True)
        self._run = Run(
            job,
            self.execution_options(),
            done=done,
            failed=self._failed,
            progress=self._progress,
            show=self._show,
        )

    def _finish(self) -> None:
        if self._run is not None:
            self._run.stop()
            self._run = None
            self.progressBarFinished()
            self.setStatusMessage("")
            self.setInvalidated(False)
        self.stop_button.setText("Stop")
        self.stop_button.setEnabled(False)

    def _reset(self) -> None:
        self.result = None
        self.clear_messages()
        self.results.clear()
        self.results.tidy()
        for output in self.get_signals("outputs", ignore_old_style=True):
            getattr(self.Outputs, output.id).send(None)

    def _fitted(self, fitted: Any) -> None:
        self.fitted = fitted
        self.fit_finished(fitted)
        self.reanalyse()

    def _analysed(self, result: Any) -> None:
        self.result = result
        try:
            self._show(result)
            self.send_result(result)
        finally:
            self._finish()

    def _show(self, result: Any) -> None:
        self.clear_messages()
        self.Warning.caveats(_message(result.warnings), shown=bool(result.warnings))
        self.Information.notes(_message(result.notes), shown=bool(result.notes))
        self.results.say(result.verdict, result.detail)
        self.results.clear()
        self.show_result(result)
        self.results.tidy()

    def _failed(self, error: BaseException) -> None:
        self._reset()
        self._finish()
        self.results.say(describe(error))
        unforeseen = None if isinstance(error, InputError) else error
        self.Error.problem(_message([describe(error)]), exc_info=unforeseen)

    def _progress(self, share: float) -> None:
        self.progressBarSet(100 * share)
        elapsed = time.monotonic() - self._started
        if elapsed > 3:
            left = elapsed * (1 - share) / share
            amount = f"{left / 60:.0f} min" if left > 90 else f"{left:.0f} s"
            self.setStatusMessage(f"About {amount} left")

    def _stop_or_resume(self) -> None:
        if self._run is None:
            self.commit.now() if self.fitted is None else self.reanalyse()
            return
        self._reset()
        self._finish()
        self.results.say("Stopped. Press Run to go on.")
        self.stop_button.setText("Run")
        self.stop_button.setEnabled(True)


def _as_text(signal: str, summary: Any) -> Any:
    """Escape a learner's or a model's name, which Orange puts into a tooltip as it is."""
    named = re.fullmatch("<nobr>(.*)</nobr>", summary.details or "", re.DOTALL)
    if not named or not signal.endswith(("Learner", "Model")):
        return summary
    return summary._replace(details=f"<nobr>{html.escape(named[1])}</nobr>")


def _message(sentences: Iterable[str]) -> str:
    """Join sentences for a message, which the widget shows as text but the canvas as HTML."""
    return re.sub(r"<(?=\S)", "‹", "\n".join(sentences))
