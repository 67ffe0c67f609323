import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

# Tests need no screen, and never touch the user's own settings or cache.
_home = tempfile.TemporaryDirectory(prefix="ensemblelab-tests-", ignore_cleanup_errors=True)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
for _name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
    os.environ[_name] = str(Path(_home.name, _name))

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("ENSEMBLELAB_REFERENCE", "")
    if not folder or not Path(folder, "reference").is_dir():
        pytest.skip("ENSEMBLELAB_REFERENCE does not name the folder of real data and peer results")
    return Path(folder)


def pytest_pycollect_makeitem(collector, name, obj):
    """Collect a test class where it is defined, not wherever it is imported as a base."""
    if isinstance(obj, type) and obj.__module__ != collector.module.__name__:
        return []
    return None
