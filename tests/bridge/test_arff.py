import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.ensemblelab.bridge.arff import parse_arff
from orangecontrib.ensemblelab.core import InputError

WEKA = Path("/usr/share/java/weka.jar")
SAMPLE = r"""% A comment, with a 'quote
@RELATION 'all kinds'

@attribute 'log P' REAL % another
@Attribute note string
@attribute kind {plain, 'with, comma', "it's", '?', 50\pc}
@attribute seen date "yyyy-MM-dd HH:mm"
@attribute	iso date
@attribute y integer
@DATA
1.5, 'a \'b\' 10% {c}', plain, "2020-01-02 03:04", 1970-01-01T00:01:00, 3
% between rows
?,?,?,?,?,?
-1e-3	café	'with, comma'	'1970-01-02 00:00'	1970-01-01T00:00:00	4 % tabs
2,"tab\there",'?',?,?,5,{2}

{1 x, 2 "it's", 5 7}
{0 ?, 1 y}, {0.5}
"""
ROWS = [
    [1.5, 0, 1577934240, 60, 3],
    [np.nan] * 5,
    [-0.001, 1, 86400, 0, 4],
    [2, 3, np.nan, np.nan, 5],
    [0, 2, 0, 0, 7],
    [np.nan, 0, 0, 0, 0],
]
HEADER = "@relation r\n@attribute a numeric\n@attribute b {x,y}\n@data\n"


def contents(table):
    domain = table.domain
    names = [(each.name, getattr(each, "values", None)) for each in domain.variables + domain.metas]
    return names, np.c_[table.X, table.Y], table.metas.tolist()


def test_every_kind_of_attribute_and_row_is_read():
    table = parse_arff(SAMPLE)
    np.testing.assert_equal(np.c_[table.X, table.Y], ROWS)
    assert table.metas[:, 0].tolist() == ["a 'b' 10% {c}", "", "café", "tab\there", "x", "y"]
    assert table.domain["kind"].values == ("plain", "with, comma", "it's", "?", "50\\pc")
    assert (table.domain.class_var.name, table.domain["seen"].is_time) == ("y", True)
    assert table.W.tolist() == [1, 1, 1, 2, 1, 0.5]


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Weka is not installed")
def test_a_file_reads_the_same_once_weka_has_rewritten_it(tmp_path):
    sample = SAMPLE.replace(", '?', 50\\pc", ", other").replace("'?'", "other")
    (tmp_path / "in.arff").write_text(sample, encoding="utf-8")
    java = ["java", "-Duser.timezone=UTC", "-Dfile.encoding=UTF-8", "-cp", WEKA]
    densify = "weka.filters.unsupervised.instance.SparseToNonSparse"
    command = [*java, densify, "-i", tmp_path / "in.arff"]
    dense = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "{1 " not in dense
    np.testing.assert_equal(contents(parse_arff(dense)), contents(parse_arff(sample)))


def test_orange_opens_arff_even_if_it_has_opened_other_files_before(tmp_path):
    (tmp_path / "x.arff").write_bytes(SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    code = (
        "from Orange.data import Table; Table('iris'); import orangecontrib.ensemblelab.widgets;"
        "table = Table('x.arff'); assert (table.name, table.metas[2, 0]) == ('x', 'caf\\xe9')"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,x\n1,5,x", "Line 6: the row has 3 values for 2 attributes"),
        (HEADER + "1,z", "Line 5: z is no value for 'b'. Give one of x and y"),
        (HEADER + "1_0,x", "Line 5: 1_0 is no value for 'a'"),
        (HEADER + "1e999,x", "Line 5: .*finite"),
        (HEADER + "1,'x", "Line 5: a quote is not closed"),
        (HEADER + "{2 1}", "Line 5: a sparse row"),
        (HEADER + "{0 1, 0 2}", "Line 5: a sparse row"),
        ("@attribute a numeric\n@attribute a real", "Line 2: 'a' is declared twice"),
        ("@attribute bag relational", "Line 1: the type of 'bag'"),
        ("@attribute d date 'ww'", "Line 1: the date field ww"),
        ("@attribute a numeric", "Line 1: the file ends without @data"),
        ("a,b\n1,2", "Line 1: the header must be"),
    ],
)
def test_a_fault_is_reported_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_arff(text)


PIECES = st.sampled_from([*"{}'\",%?\\\n @-.0", "@data\n", "date", "string", "''", "{}", "yy", ""])
EDITS = st.lists(
    st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 9), PIECES | st.text(max_size=3)),
    max_size=4,
)


@settings(max_examples=200)
@given(EDITS)
def test_a_damaged_file_gives_a_table_or_a_line_number(edits):
    text = SAMPLE
    for place, length, piece in edits:
        text = text[:place] + piece + text[place + length :]
    try:
        assert not parse_arff(text).domain.empty()
    except InputError as error:
        assert str(error).startswith("Line ")
