import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.ensemblelab.bridge.spreadsheets import read_sheet, sheet_frame
from orangecontrib.ensemblelab.bridge.workbook import save_workbook
from orangecontrib.ensemblelab.core import InputError

CLEAN = "name,logP,pKa,activité\ncafé,1.5,4.756,5\nb,,3.125,6.25\nc,-2,9.999,7\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = pd.DataFrame(
    {
        "name": ["café", "b", "c"],
        "logP": [1.5, np.nan, -2],
        "pKa": [4.756, 3.125, 9.999],
        "activité": [5, 6.25, 7],
    }
)
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons and decimal commas": EUROPEAN.encode(),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t").encode(),
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "stray spaces": CLEAN.replace(",", " , ").encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "empty columns": CLEAN.replace("\n", ",,\n").encode(),
    "title and footnote": f"Assay 7, second run\n\n{CLEAN}\nMeasured in May\n".encode(),
    "title over semicolons": f"Assay 7, second run\n{EUROPEAN}".encode(),
    "NA": CLEAN.replace(",,", ",NA,").encode(),
    "question mark": CLEAN.replace(",,", ",?,").encode(),
}


def read(tmp_path, content):
    (tmp_path / "x.CSV").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_sheet(tmp_path / "x.CSV")


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, way):
    pd.testing.assert_frame_equal(read(tmp_path, SAVED[way]), EXPECTED)


def test_a_workbook_with_a_cover_sheet_and_a_title_reads_like_the_clean_file(tmp_path):
    with pd.ExcelWriter(tmp_path / "x.xlsx") as book:
        pd.DataFrame({"About": ["this book"]}).to_excel(book, sheet_name="Cover", index=False)
        EXPECTED.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        book.sheets["Data"].write(0, 0, "Assay 7")
    pd.testing.assert_frame_equal(read_sheet(tmp_path / "x.xlsx"), EXPECTED)


def test_a_workbook_with_two_tables_is_ambiguous(tmp_path):
    save_workbook({"May": EXPECTED, "June": EXPECTED}, tmp_path / "x.xlsx")
    with pytest.raises(InputError, match="May and June each hold a table"):
        read_sheet(tmp_path / "x.xlsx")


def test_a_saved_workbook_keeps_a_formula_as_text(tmp_path):
    table = EXPECTED.assign(name=["=1+1", "<b>x</b>", "a & b"])
    save_workbook({"a/b [c]": table}, tmp_path / "x.xlsx")
    pd.testing.assert_frame_equal(read_sheet(tmp_path / "x.xlsx"), table)


@pytest.mark.parametrize(
    ("heading", "values", "is_number"),
    [
        ("", "0 1 2", False),
        ("n", "1 2 3", False),
        ("PubChem CID", "9 4 7", False),
        ("Compound ID", "9 4 7", False),
        ("analogue", "1 2a 2b", False),
        ("Wiener index", "9 4 7", True),
        ("acid", "9 4 7", True),
        ("sample", "0.5 4 7", True),
    ],
)
def test_labels_of_rows_are_not_taken_for_measurements(heading, values, is_number):
    frame = sheet_frame([[heading, "x", "y"], *([value, "1", "2"] for value in values.split())])
    assert (frame.dtypes.iloc[0] == np.float64) == is_number


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("6.25", "<0.1"), "'<0.1' in column 'activité', row 2"),
        ("a,b\n1,5%\n2,7%\n", "'5%' in column 'b'"),
        ("a;b\n1;1,234\n2;5,678\n", "decimal comma or grouped thousands"),
        ("a;b\n1,5;1.234\n2;5\n", "'1.234' stands among numbers with decimal commas"),
        (CLEAN.replace("6.25", "6,25"), "Row 3 has 5 cells under 4 headings"),
        (CLEAN.replace("b,", '"b,'), "Row 3 opens a quote"),
        (CLEAN + "Total,1,2,3\n", "'Total' seems to sum up"),
        ("1,2\n3,4\n5,6\n", "Row 1 holds values where headings belong"),
        ("", "no table"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


CELLS = st.sampled_from(["", "a", "id", "1", "2.5", "1,5", "1.234", "NA", "1_2", "3%", "Total"])


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=6))
def test_any_rows_give_a_frame_or_a_message(rows):
    try:
        assert sheet_frame(rows).columns.is_unique
    except InputError as error:
        assert str(error).endswith(".")
