import pytest
from orangewidget.settings import SettingsHandler

from orangecontrib.ensemblelab.widgets.shared import compute


@pytest.fixture(autouse=True)
def unchanged_defaults(monkeypatch):
    """Orange would make a closed widget's settings the defaults of the next test's widgets."""
    for method in ("update_defaults", "fast_save"):
        monkeypatch.setattr(SettingsHandler, method, lambda *_: None)


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(compute, "cache_dir", lambda: tmp_path / "cache")
