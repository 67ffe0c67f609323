"""Whatever a user does, in whatever order, a widget ends as a fresh one would."""

import random
from functools import partial

import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QCheckBox, QSpinBox
from Orange.preprocess import Normalize

from orangecontrib.ensemblelab.bridge.study.learners import as_learner
from orangecontrib.ensemblelab.core.regressors import Algorithm
from orangecontrib.ensemblelab.widgets.shared.controls import CheckList, Choice
from orangecontrib.ensemblelab.widgets.shared.tables import FrameView
from tests.robustness.rig import WIDGETS, numbers, scores_table

#: Ticking every built-in method would only make the test slow.
SLOW = {"methods", "tune"}


def offers():
    """Return what may arrive on each input, the most usual first."""
    learners = [
        as_learner(Algorithm.named(name, tune=False), f"my {name}", 0)
        for name in ("SLR", "kNN", "PLS")
    ]
    data = numbers()
    return {
        "data": [data, data[:, ["a", "b", "y"]], data[:1]],
        "test_data": [numbers(12, seed=1), data],
        "verification_data": [numbers(12, seed=2)],
        "learners": learners,
        "learner": learners,
        "models": [learners[0](data)],
        "preprocessor": [Normalize()],
        "scores": [scores_table()],
    }


class User:
    """Changes links and controls at random, without waiting for the widget."""

    def __init__(self, rig, seed):
        self.rig, self.rng = rig, random.Random(seed)
        self.offers = {
            key: each for key, each in offers().items() if hasattr(rig.widget.Inputs, key)
        }

    def act(self):
        actions = [self.link, self.unlink, self.set, self.set, self.select, self.stop, self.pause]
        self.rng.choice(actions)()

    def link(self):
        name = self.rng.choice(list(self.offers))
        single = getattr(self.rig.widget.Inputs, name).single
        value = self.rng.choice([*self.offers[name], None])
        self.rig.link(name, value, 0 if single else self.rng.randrange(3))
        self.rig.widget.handleNewSignals()

    def unlink(self):
        if self.rig.links:
            self.rig.unlink(*self.rng.choice(list(self.rig.links)))
            self.rig.widget.handleNewSignals()

    def link_the_usual(self):
        self.rig.unlink("scores")
        self.rig.train(self.offers["data"][0], offers()["learners"])

    def set(self):
        widget = self.rig.widget
        settings = sorted(set(widget.settingsHandler.provider.settings) - SLOW - {"auto_apply"})
        control = getattr(widget.controls, self.rng.choice(settings), None)
        if isinstance(control, Choice) and control.count():
            control.setCurrentIndex(self.rng.randrange(control.count()))
            control.activated.emit(control.currentIndex())
        elif isinstance(control, CheckList) and control.count():
            item = control.item(self.rng.randrange(control.count()))
            control.tick(item.data(Qt.UserRole), item.checkState() != Qt.Checked)
        elif isinstance(control, QSpinBox):
            control.setValue(self.rng.randrange(2, 5))
        elif isinstance(control, QCheckBox):
            control.click()
        else:
            self.set()

    def select(self):
        views = [view for view in self.rig.views if isinstance(view, FrameView)]
        if filled := [view for view in views if not view.is_empty]:
            view = self.rng.choice(filled)
            view.selectRow(self.rng.randrange(len(view.frame)))

    def stop(self):
        self.rig.widget.stop_button.click()

    def pause(self):
        self.rng.choice([self.rig.wait, partial(QTest.qWait, 5)])()

    def finish(self):
        if self.rig.widget.stop_button.text() == "Run":
            self.stop()
        self.rig.wait()


def play(rig, key, seed):
    user = User(rig(key), seed)
    for _ in range(2):
        user.link_the_usual()
        for _ in range(15):
            user.act()
        user.finish()
        assert user.rig.state == user.rig.reopened().state


@pytest.mark.parametrize("key", WIDGETS)
@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_of_changes_ends_like_the_saved_and_reopened_widget(rig, key, seed):
    play(rig, key, seed)


@pytest.mark.parametrize("key", WIDGETS)
def test_a_widget_deleted_at_work_sends_nothing_late_and_disturbs_no_other(rig, key):
    learners = offers()["learners"]
    deleted = rig(key).train(numbers(seed=5), learners)
    deleted.link("data", numbers())
    deleted.widget.handleNewSignals()
    deleted.widget.onDeleteWidget()
    other = rig(key).train(numbers(), learners)
    assert any(value is not None for value in other.outputs.values())
    assert all(value is None for value in deleted.outputs.values())


@pytest.mark.parametrize("key", WIDGETS)
def test_removing_every_link_leaves_a_widget_as_it_began(rig, key):
    used = rig(key).train(numbers(), offers()["learners"])
    for link in list(used.links):
        used.unlink(*link)
    assert used.connect().state == rig(key).wait().state
