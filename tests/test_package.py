"""The package as it is built and installed, and its manual."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from AnyQt.QtCore import QUrl
from AnyQt.QtTest import QTest
from orangecanvas.help.provider import HtmlIndexProvider

from orangecontrib.ensemblelab.tutorials.workflow import application, discover

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "doc").rglob("*.md"))]
WIDGETS = ["Ensemble", "Model Ranker", "Split Comparator", "Ensemble Benchmark", "Ensemble Builder"]


def python(*arguments, **options):
    return subprocess.check_output([sys.executable, *arguments], text=True, **options)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder that a wheel, built from a clean copy of the sources, is unpacked in."""
    folder = tmp_path_factory.mktemp("wheel")
    ignored = shutil.ignore_patterns(".*", "*.html", "*.egg-info", "build", "__pycache__")
    shutil.copytree(ROOT, folder / "source", ignore=ignored)
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", folder, folder / "source")
    (wheel,) = folder.glob("*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_the_core_loads_neither_orange_nor_qt():
    script = "from orangecontrib.ensemblelab.core import *; import sys; print(*sys.modules)"
    loaded = {name.partition(".")[0] for name in python("-c", script).split()}
    assert "sklearn" in loaded
    assert not [name for name in loaded if re.match("Orange|orange(canvas|widget)|.*Qt|pyqt", name)]


def test_orange_discovers_the_widgets_in_their_own_category():
    assert [each.name for each in discover().widgets("Ensemble Lab")] == WIDGETS


def test_the_wheel_holds_every_icon_workflow_and_data_file(installed):
    package = installed / "orangecontrib/ensemblelab"
    registry = discover()
    icons = [
        each.icon for each in (registry.category("Ensemble Lab"), *registry.widgets("Ensemble Lab"))
    ]
    assert len({Path(icon).read_text() for icon in icons}) == 6
    assert all((package / "icons" / Path(icon).name).exists() for icon in icons)
    tutorials = ROOT / "orangecontrib/ensemblelab/tutorials"
    for file in tutorials.rglob("*.*"):
        assert (
            file.suffix == ".pyc" or (package / "tutorials" / file.relative_to(tutorials)).exists()
        )
    assert not (installed / "orangecontrib/__init__.py").exists()


def test_a_lesson_runs_from_the_wheel_with_no_screen(installed, tmp_path):
    lesson = installed / "orangecontrib/ensemblelab/tutorials/5-leakage.ows"
    environment = {**os.environ, "PYTHONPATH": str(installed), "XDG_DATA_HOME": str(tmp_path)}
    printed = python(
        "-m", "orangecontrib.ensemblelab.tutorials", lesson, cwd=tmp_path, env=environment
    )
    assert "PLS has the best RMSE on synthetic-noise" in printed
    assert (tmp_path / "demo-output/selected-on-all-rows-overview.png").stat().st_size > 5000
    assert list(tmp_path.rglob("*.pickle")) == [], "The user's default settings were changed."


def test_f1_finds_each_widgets_page_and_its_screenshot_in_the_wheel(installed):
    application()
    index = installed / "orangecontrib/ensemblelab/help/index.html"
    provider = HtmlIndexProvider(QUrl.fromLocalFile(str(index)))
    QTest.qWait(100)
    for widget in discover().widgets("Ensemble Lab"):
        page = Path(provider.search(widget).toLocalFile())
        assert f"<title>{widget.name}</title>" in page.read_text("utf-8")
        assert (page.parent / re.search(r'<img src="(.*?)"', page.read_text("utf-8"))[1]).exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere_and_its_examples_run(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, {})
