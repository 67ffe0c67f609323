"""One way to drive any of the five widgets, and small data to drive them with."""

import ast
from itertools import product

import numpy as np
import pandas as pd
from Orange.base import Model
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
from Orange.regression import KNNRegressionLearner, LinearRegressionLearner

from orangecontrib.ensemblelab.bridge.candidates import Candidates
from orangecontrib.ensemblelab.bridge.frames import column_values, frame_to_table
from orangecontrib.ensemblelab.core import ALGORITHMS
from orangecontrib.ensemblelab.widgets.owensemble import OWEnsemble
from orangecontrib.ensemblelab.widgets.owensemblebenchmark import OWEnsembleBenchmark
from orangecontrib.ensemblelab.widgets.owensemblebuilder import OWEnsembleBuilder
from orangecontrib.ensemblelab.widgets.owmodelranker import OWModelRanker
from orangecontrib.ensemblelab.widgets.owsplitcomparator import OWSplitComparator
from orangecontrib.ensemblelab.widgets.shared.tables import FrameView
from tests.stubs import named
from tests.widgets.base import WAIT

_NO_BUILT_INS = dict.fromkeys(ALGORITHMS, False)
#: Each widget, with settings that make it quick.
WIDGETS = {
    "ensemble": (OWEnsemble, {}),
    "ranker": (OWModelRanker, {}),
    "comparator": (OWSplitComparator, {"splits": 2, "folds": 3, "measure": "rmse"}),
    "benchmark": (OWEnsembleBenchmark, {"splits": 2, "tune": False, "algorithms": _NO_BUILT_INS}),
    "builder": (OWEnsembleBuilder, {"members": 2, "tune": False}),
}
COMPARING = ("ensemble", "ranker", "comparator", "benchmark")
READING_SCORES = COMPARING[1:]


def numbers(n_rows=30, seed=0, classes=()):
    """Return rows of a, b and c, with a target y that follows a."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, 3)).round(2)
    y = (X[:, 0] + 0.2 * rng.normal(size=n_rows)).round(2)
    target = DiscreteVariable("y", classes) if classes else ContinuousVariable("y")
    domain = Domain([ContinuousVariable(name) for name in "abc"], target)
    return named(Table.from_numpy(domain, X, (y > 0) * 1.0 if classes else y), f"set{seed}")


def scores_table(names=("A", "B", "C"), n_datasets=1):
    """Return scores on 2 × 3 folds, in which the first model has the lowest RMSE by far."""
    blocks = product(names, range(n_datasets), (1, 2), (1, 2, 3))
    frame = pd.DataFrame(blocks, columns=["model", "dataset", "split", "fold"])
    noise = np.random.default_rng(0).uniform(0, 0.1, len(frame)).round(3)
    frame["rmse"] = pd.factorize(frame["model"])[0] + 1 + noise
    return frame_to_table(frame, "scores")


def regressors(first="line", second="near"):
    return [named(LinearRegressionLearner(), first), named(KNNRegressionLearner(3), second)]


class Rig:
    """A widget, and the links that lead into it."""

    def __init__(self, host, key, **settings):
        widget_class, quick = WIDGETS[key]
        self.host, self.key, self.links = host, key, {}
        self.widget = host.create_widget(widget_class, stored_settings=quick | settings)

    def link(self, name, value, place=0):
        """Send a value over a link, making the link if need be. The widget does not react yet."""
        signal = getattr(self.widget.Inputs, name)
        self.links[name, place] = value
        self.host._send_signal(self.widget, signal, value, *[place] * (not signal.single))

    def unlink(self, name, place=0):
        if (name, place) in self.links:
            signal = getattr(self.widget.Inputs, name)
            self.link(name, None if signal.single else signal.closing_sentinel, place)
            del self.links[name, place]

    def connect(self, **inputs):
        """Link the named inputs, a list being one link per item, and wait."""
        for name, values in inputs.items():
            for place, value in enumerate(values if isinstance(values, list) else [values]):
                self.link(name, value, place)
        self.widget.handleNewSignals()
        return self.wait()

    def train(self, data, learners=None):
        """Have the widget train learners on the data. Ensemble Builder takes the first."""
        learners = regressors() if learners is None else learners
        if self.key == "builder":
            return self.connect(data=data, learner=learners[0])
        return self.connect(data=data, learners=learners)

    def wait(self):
        self.host.wait_until_finished(self.widget, timeout=WAIT)
        return self

    def reopened(self):
        """Return the widget as it is after its workflow is saved, closed and opened."""
        saved = self.widget.settingsHandler.pack_data(self.widget)
        saved.pop("savedWidgetGeometry", None)
        fresh = Rig(self.host, self.key, **ast.literal_eval(repr(saved)))
        for (name, place), value in self.links.items():
            fresh.link(name, value, place)
        return fresh.connect()

    def output(self, name):
        return self.host.get_output(getattr(self.widget.Outputs, name), self.widget, wait=WAIT)

    @property
    def outputs(self):
        signals = self.widget.get_signals("outputs", ignore_old_style=True)
        return {each.id: self.output(each.id) for each in signals}

    @property
    def views(self):
        return [view for page in self.widget.results.pages for view in page.views]

    @property
    def tables(self):
        return [view.frame for view in self.views if isinstance(view, FrameView)]

    @property
    def messages(self):
        groups = (self.widget.Error, self.widget.Warning, self.widget.Information)
        return [message for group in groups for message in group.active]

    @property
    def said(self):
        """The headline, the messages, and the remarks on data sets."""
        assert not any(message.tb for message in self.messages), self.messages[0].tb
        remarks = [each for table in self.tables for each in table.get("remarks", ())]
        detail = self.widget.results.detail.text()
        return " ".join([self.widget.verdict, detail, *map(str, self.messages), *remarks])

    @property
    def state(self):
        """All that the widget shows and sends, in a form that can be compared."""
        sent = {name: _content(value) for name, value in self.outputs.items()}
        return self.said, [table.to_csv() for table in self.tables], sent

    def report(self):
        self.widget.create_report_html()
        return self.widget.report_html


def _content(value):
    if isinstance(value, Table):
        variables = value.domain.variables + value.domain.metas
        return {each.name: column_values(value, each).to_csv() for each in variables}
    if isinstance(value, Candidates):
        return [each.name for each in value]
    if isinstance(value, Model) and value.original_domain.attributes == numbers().domain.attributes:
        return value.name, value(numbers(5, seed=99)).tolist()
    return getattr(value, "name", None) or getattr(value, "learner_names", None)
