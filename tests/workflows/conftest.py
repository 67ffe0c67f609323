from types import SimpleNamespace
from unittest.mock import patch

import pytest
from orangecanvas.scheme.signalmanager import LazyValue

from orangecontrib.ensemblelab.tutorials.workflow import Workflow
from orangecontrib.ensemblelab.widgets.shared import base


class Inspected(Workflow):
    def sent(self, title, output):
        """Return what the signal manager holds for a node's output."""
        node = next(node for node in self.scheme.nodes if node.title == title)
        link = SimpleNamespace(source_node=node, source_channel=node.output_channel(output))
        (value,) = self.scheme.signal_manager.link_contents(link).values()
        return value.get_value() if LazyValue.is_lazy(value) else value

    def run(self):
        self.settle()
        assert self.errors() == []
        return self.widgets


@pytest.fixture(scope="session")
def open_workflow():
    # Deleting a widget ends the idle workers; starting new ones for every test is slow.
    with patch.object(base, "release_workers"):
        yield Inspected
