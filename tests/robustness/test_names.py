"""Names stay text wherever they are shown or saved, and no report or file is cut short."""

import errno
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QTextDocument
from AnyQt.QtWidgets import QGraphicsTextItem, QLabel, QWidget
from Orange.data import Table

from orangecontrib.ensemblelab.bridge.frames import frame_to_table, read_scores
from orangecontrib.ensemblelab.bridge.workbook import save_workbook
from orangecontrib.ensemblelab.core import InputError
from tests.robustness.rig import COMPARING, WIDGETS, numbers, regressors, scores_table
from tests.stubs import Raises, named

MARKUP = "<b>x</b>"


def rendered(markup):
    document = QTextDocument()
    document.setHtml(markup)
    return document.toPlainText()


def rich_texts(rig):
    """Yield all that Qt, the canvas or a report will read as HTML."""
    widget = rig.widget
    yield rig.report()
    yield from (str(message) for message in rig.messages)
    for child in widget.findChildren(QWidget):
        yield child.toolTip()
        if isinstance(child, QLabel) and child.textFormat() != Qt.PlainText:
            yield child.text()
    for summaries in (*widget.input_summaries.values(), *widget.output_summaries.values()):
        yield from (each.details or "" for each in summaries.values())
    for _, plot in widget.results.plots():
        yield from (item.toolTip() for item in plot.items())


@pytest.mark.parametrize("key", WIDGETS)
def test_markup_in_a_name_is_never_rendered(rig, key):
    data = named(numbers(), f"data {MARKUP}")
    data.domain.class_var._name = f"y {MARKUP}"
    widget = rig(key).train(data, [*regressors(MARKUP, "a & b"), named(Raises(), f"{MARKUP}!")])
    assert [text for text in rich_texts(widget) if MARKUP in text] == []
    assert MARKUP in rendered(widget.report())
    items = (item for _, plot in widget.widget.results.plots() for item in plot.items())
    texts = [item.toPlainText() for item in items if isinstance(item, QGraphicsTextItem)]
    assert not any(text.endswith(" x") or text == "x" for text in texts)


@pytest.mark.parametrize("key", COMPARING)
def test_save_data_writes_no_name_as_a_formula(rig, key, tmp_path):
    widget = rig(key, ensemble_name="=2+2", filter_members=False)
    widget.train(named(numbers(), "=3+3"), regressors("=1+1", "{=A1}"))
    path, texts = str(tmp_path / "saved.xlsx"), []
    for table in (each for each in widget.outputs.values() if isinstance(each, Table)):
        table.save(path)
        cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
        assert [cell.value for cell in cells if cell.data_type == "f"] == []
        texts += [str(cell.value) for cell in cells]
    assert any("=1+1" in text for text in texts)


@pytest.mark.parametrize("extension", ["xlsx", "csv", "tab"])
def test_such_names_come_back_from_a_saved_scores_table(tmp_path, extension):
    names, path = ["=1+1", "-x", "a & b", MARKUP], str(tmp_path / f"scores.{extension}")
    scores_table(names).save(path)
    assert list(read_scores(Table(path))["model"].unique()) == names


def test_a_report_holds_every_row_of_a_long_table(rig):
    names = [f"m{number:03}" for number in range(130)]
    scores = frame_to_table(pd.DataFrame({"model": names, "rmse": range(130)}), "scores")
    report = rig("ranker").connect(scores=scores).report()
    assert all(f">{name}<" in report for name in names)


def test_a_full_disk_leaves_the_older_workbook_whole(tmp_path, monkeypatch):
    def fill(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "tables.xlsx").write_text("older")
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(InputError, match="No space left"):
        save_workbook({"Ranks": pd.DataFrame({"rank": [1]})}, path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["older"]
