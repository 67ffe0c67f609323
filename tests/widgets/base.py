"""What the widget tests share."""

from unittest.mock import patch

from AnyQt.QtCore import Qt
from Orange.widgets.tests.base import WidgetTest
from Orange.widgets.tests.utils import simulate

from orangecontrib.ensemblelab.widgets.shared.base import LabWidget

WAIT = 120_000


class LabWidgetTest(WidgetTest):
    widget_class = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Deleting a widget ends the idle workers; starting new ones for every test is slow.
        cls.enterClassContext(patch(f"{LabWidget.__module__}.release_workers"))

    def setUp(self):
        self.widget = self.create_widget(self.widget_class)

    def connect(self, **inputs):
        """Send values to the named inputs, a list being one link per item, and wait."""
        signals = []
        for name, value in inputs.items():
            signal = getattr(self.widget.Inputs, name)
            if isinstance(value, list):
                signals += [(signal, each, index) for index, each in enumerate(value)]
            else:
                signals.append((signal, value))
        for signal, *arguments in signals:
            self._send_signal(self.widget, signal, *arguments)
        self.widget.handleNewSignals()
        self.wait()

    def wait(self):
        self.wait_until_finished(self.widget, timeout=WAIT)

    def output(self, name):
        return self.get_output(getattr(self.widget.Outputs, name), self.widget, wait=WAIT)

    def choose(self, setting, key):
        combo = getattr(self.widget.controls, setting)
        simulate.combobox_activate_index(combo, combo.findData(key, Qt.UserRole))
        self.wait()

    def messages(self, group):
        return " ".join(str(message) for message in getattr(self.widget, group).active)

    def report(self):
        self.widget.create_report_html()
        return self.widget.report_html
