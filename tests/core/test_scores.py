import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.numbers import stray_cell
from orangecontrib.ensemblelab.core.scores import looks_like_scores, score_matrix, tidy_scores
from orangecontrib.ensemblelab.core.wording import inert, listed, unique_names

CLEAN = pd.DataFrame({"model": ["A", "B"], "set": ["train", "test"], "rmse": [0.5, np.nan]})


def test_a_table_as_people_type_it_equals_the_clean_one():
    typed = {
        "\ufeffModel ": [" A", None, "B"],
        "SET": ["Training set", "", "test"],
        " RMSE": ["0,5", None, "NA"],
        "Remarks": ["ok", "", "redo"],
    }
    pd.testing.assert_frame_equal(tidy_scores(pd.DataFrame(typed)), CLEAN)


def test_tidying_twice_changes_nothing():
    pd.testing.assert_frame_equal(tidy_scores(tidy_scores(CLEAN)), CLEAN)


def test_descriptors_and_method_name_the_model():
    table = pd.DataFrame({"descriptors": ["D"], "method": ["kNN"], "split": ["2"], "auc": [1]})
    assert tidy_scores(table).loc[0, ["model", "split"]].tolist() == ["D/kNN", 2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rmse": ["0.5", "o.7"]}, "'o.7' in column 'rmse', row 2, is not a number"),
        ({"rmse": ["1,234", "2,500"]}, "decimal comma or grouped thousands"),
        ({"set": ["train", "holdout"]}, "holdout. Call each set train, verify or test"),
        ({"model": ["A", ""]}, "Row 2 of the scores table has no model"),
        ({"RMSE": [1, 2]}, "two columns for rmse"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_place(change, message):
    with pytest.raises(InputError, match=message):
        tidy_scores(CLEAN.assign(**change))


def test_two_rows_for_one_block_are_refused():
    with pytest.raises(InputError, match="more than one row for model A, set train"):
        score_matrix(pd.concat([CLEAN, CLEAN]), "rmse", ["set"])


def test_data_with_a_model_column_is_not_taken_for_scores():
    assert looks_like_scores(["Model", "RMSE"])
    assert not looks_like_scores(["model", "horsepower", "mpg"])


@given(st.lists(st.sampled_from(["a", "b", "a (2)", "a (3)"]), max_size=8))
def test_names_become_unique_and_first_ones_stay(names):
    unique = unique_names(names)
    assert len(set(unique)) == len(names)
    assert all(unique[names.index(name)] == name for name in names)


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=2, unique=True), st.sampled_from(["n.d.", "<0.1", "-"])
)
def test_only_a_stray_cell_or_a_comma_makes_measurements_misread(values, stray):
    cells = [f"{value:f}" for value in values]
    assert stray_cell([*cells, ""]) is None
    assert stray_cell([*cells, stray]) == (stray, True)
    assert stray_cell([cell.replace(".", ",") for cell in cells])[1]


@given(st.text("=+-@{a1", max_size=4))
def test_a_name_is_no_formula_and_comes_back_by_trimming(name):
    assert not inert(name).startswith(("=", "{=", "+", "-", "@"))
    assert inert(name).strip() == name


def test_a_long_list_is_cut_with_a_count():
    assert [listed("a"), listed("abc"), listed("abcdef", 3)] == [
        "a",
        "a, b and c",
        "a, b and 4 more",
    ]
