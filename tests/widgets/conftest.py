import pytest

from orangecontrib.ensemblelab.widgets.shared import compute


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(compute, "cache_dir", lambda: tmp_path / "cache")
