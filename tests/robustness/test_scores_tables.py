"""Scores tables as people type them, opened by Orange, in the widgets that read them."""

import numpy as np
import pandas as pd
import pytest
from Orange.data import Table

from orangecontrib.ensemblelab.bridge.frames import frame_to_table, read_scores
from orangecontrib.ensemblelab.core import InputError
from tests.robustness.rig import READING_SCORES, scores_table

CLEAN = "model,split,rmse,q2\nPLS,1,0.5,0.25\nPLS,2,0.75,?\nForêt,1,0.25,0.5\nForêt,2,1.5,0.75\n"
LINES = CLEAN.splitlines()
SAVED = {
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "case and spaces": CLEAN.replace("model,split,rmse", " Model,SPLIT , RMSE"),
    "empty rows and NA": CLEAN.replace("\nForêt", "\n,,,\n\nForêt").replace("?", "NA"),
    "title": "Results,,,\n,,,\n" + CLEAN,
    "title and decimal commas": ("Results,,,\n" + CLEAN).replace(",", ";").replace(".", ","),
    "id": "\n".join(f"{100 + 3 * at if at else 'ID'},{line}" for at, line in enumerate(LINES)),
    "row numbers": "\n".join(f"{at or ''},{line}" for at, line in enumerate(LINES)),
}
reading_scores = pytest.mark.parametrize("key", READING_SCORES)


def read(tmp_path, text):
    (tmp_path / "scores.csv").write_bytes(text.encode())
    return read_scores(Table(str(tmp_path / "scores.csv"))).sort_index(axis=1)


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it_reads_like_the_clean_one(tmp_path, form):
    expected = {
        "model": ["PLS", "PLS", "Forêt", "Forêt"],
        "q2": [0.25, np.nan, 0.5, 0.75],
        "rmse": [0.5, 0.75, 0.25, 1.5],
        "split": [1, 2, 1, 2],
    }
    pd.testing.assert_frame_equal(
        read(tmp_path, SAVED[form]), pd.DataFrame(expected), check_dtype=False
    )


@pytest.mark.filterwarnings("ignore:Columns with no headers")
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "Total,6,3,1.5\n", "'Total' seems to sum up the others"),
        (CLEAN.replace("PLS,2", "pls,2"), "spells one model as 'PLS' and 'pls'"),
        ("Results, May, 2020\n" + CLEAN, "Put the headings in the first row"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_models_called_mean_or_differing_only_in_case_are_models(tmp_path):
    assert len(read(tmp_path, "model,rmse\nkNN,0.5\nknn,0.6\nMean,0.9\n")) == 3
    assert read(tmp_path, CLEAN.replace("Forêt", "pls"))["model"].nunique() == 2


def frame(key):
    return read_scores(scores_table(n_datasets=4 if key == "benchmark" else 1))


@reading_scores
def test_the_order_of_rows_changes_no_sentence_or_table(rig, key):
    shuffled = frame(key).sample(frac=1, random_state=0)
    one, other = (
        rig(key).connect(scores=frame_to_table(each, "t")) for each in (frame(key), shuffled)
    )
    assert one.said == other.said and one.widget.verdict.startswith("A ")
    for first, second in zip(one.tables, other.tables, strict=True):
        pd.testing.assert_frame_equal(first, second)


@reading_scores
def test_a_measure_and_its_negative_name_the_same_best_model(rig, key):
    scores = frame(key).assign(gain=lambda table: -table["rmse"]).drop(columns="rmse")
    assert rig(key).connect(scores=frame_to_table(scores, "t")).widget.Error.active
    for higher, best in ((True, "A "), (False, "C ")):
        widget = rig(key, directions={"gain": higher}).connect(scores=frame_to_table(scores, "t"))
        assert widget.widget.verdict.startswith(best)


@reading_scores
@pytest.mark.parametrize("names", ["AB", "ABC"])
def test_tied_scores_give_no_winner(rig, key, names):
    scores = frame(key).assign(rmse=0.5)
    widget = rig(key).connect(scores=frame_to_table(scores[scores["model"].isin(list(names))], "t"))
    assert any(words in widget.said for words in ("share", "have the same"))
    assert "better than" not in widget.widget.verdict


@reading_scores
def test_a_model_with_a_missing_cell_is_named_and_not_best(rig, key):
    widget = rig(key).connect(scores=frame_to_table(frame(key)[1:], "t"))
    assert any("A" in str(message).replace(".", " ").split() for message in widget.messages)
    assert widget.widget.verdict.startswith("B ")
