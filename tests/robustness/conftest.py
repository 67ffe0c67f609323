from functools import partial

import pytest

from tests.robustness.rig import Rig
from tests.widgets.base import LabWidgetTest
from tests.widgets.conftest import empty_cache, unchanged_defaults  # noqa: F401


@pytest.fixture(scope="module")
def host():
    LabWidgetTest.setUpClass()
    yield LabWidgetTest()
    LabWidgetTest.tearDownClass()
    LabWidgetTest.doClassCleanups()


@pytest.fixture
def rig(host):
    """Opens a widget, given its key and any settings."""
    yield partial(Rig, host)
    host.tearDown()
