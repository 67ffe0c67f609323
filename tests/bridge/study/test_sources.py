import pickle

import numpy as np
import pytest
from Orange.data import Table
from Orange.data.io import FileFormat

from orangecontrib.ensemblelab.bridge.study.sources import collect
from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.running import Execution

CSV = "id,series,flag,y,remarks\n7,Acid,0,1.5,\n3,acid ,1,2.5,odd\n9,base,0,4,\n4,base,1,3,\n"


def read(folder, targets=None, tables=()):
    return {each.name: each for each in collect(tables, str(folder), targets or {}, Execution())}


def roles(table):
    domain = table.domain
    return [
        " ".join(map(str, part)) for part in (domain.attributes, domain.class_vars, domain.metas)
    ]


class Marker:
    """Makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_the_last_column_of_data_is_proposed_and_labels_are_set_aside(tmp_path):
    (tmp_path / "a.CSV").write_text(CSV)
    table = read(tmp_path)["a"].table
    assert roles(table) == ["series flag", "y", "id remarks"]
    assert table.X.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_the_user_can_choose_another_target(tmp_path):
    (tmp_path / "a.csv").write_text(CSV)
    assert roles(read(tmp_path, {"a.csv": "flag"})["a"].table)[:2] == ["series y", "flag"]
    lost = read(tmp_path, {"a.csv": "gone"})["a"]
    assert (lost.table, lost.targets) == (None, ["flag", "y"])


@pytest.mark.parametrize("extension", ["tab", "csv", "xlsx"])
def test_a_file_that_orange_saved_keeps_its_roles(tmp_path, extension):
    saved = Table("heart_disease")[:20]
    path = str(tmp_path / f"a.{extension}")
    FileFormat.writers[f".{extension}"].write(path, saved, with_annotations=True)
    table = read(tmp_path)["a"].table
    assert roles(table) == roles(saved)
    np.testing.assert_allclose(table.X, saved.X)


def test_stray_and_damaged_files_cost_only_themselves(tmp_path):
    for name in ("a.csv", ".DS_Store", "~$b.xlsx", "README.md", "damaged.xlsx"):
        (tmp_path / name).write_text(CSV)
    (tmp_path / "huge.csv").write_text(CSV.replace("2.5", "inf"))
    found = read(tmp_path)
    assert [(name, each.table is None, each.stray) for name, each in found.items()] == [
        ("a", False, False),
        ("damaged", True, False),
        ("huge", True, False),
        ("README.md", True, True),
    ]
    assert "'y' has an infinite value" in found["huge"].problem


def test_a_scan_never_unpickles(tmp_path):
    Table("housing")[:9].save(str(tmp_path / "a.tab"))
    for name in ("a.tab.metadata", "b.pkl", "c.csv", "d.tab"):
        (tmp_path / name).write_bytes(pickle.dumps(Marker(tmp_path / "unpickled")))
    assert len(read(tmp_path)["a"].table) == 9
    assert not (tmp_path / "unpickled").exists()


def test_data_sets_with_one_name_are_told_apart(tmp_path):
    for name in ("a.csv", "a.tsv", "iris.csv"):
        (tmp_path / name).write_text(CSV)
    assert list(read(tmp_path, tables=[Table("iris")])) == ["iris", "a.csv", "a.tsv", "iris (2)"]


def test_a_lost_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="gone cannot be opened"):
        read(tmp_path / "gone")
