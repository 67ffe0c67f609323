import numpy as np
import pytest
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.ensemblelab.bridge.comparison.matching import POSITION
from orangecontrib.ensemblelab.bridge.comparison.sets import Sources, descriptor_sets
from orangecontrib.ensemblelab.core import InputError
from orangecontrib.ensemblelab.core.comparison.design import Design

ROWS = np.arange(8)


def table(columns, rows=ROWS, named=False, y=None, target="y", name="data"):
    """Return a table in which every descriptor, and the target, is the number of the row."""
    metas = [StringVariable("name")] * named
    domain = Domain(
        [ContinuousVariable(each) for each in columns], target and ContinuousVariable(target), metas
    )
    X = np.repeat(np.array(rows, dtype=float)[:, None], len(columns), axis=1)
    names = np.array([[f"c{row}"] * named for row in rows], dtype=object)
    data = Table.from_numpy(domain, X, target and (X[:, 0] if y is None else np.array(y)), names)
    data.name = name
    return data


def sets(*tables, design=None, **options):
    return descriptor_sets(Sources(tables, **options), design or Design())


def columns(result):
    return {name: [each.name for each in t.domain.attributes] for name, t in result.tables.items()}


def rows(result):
    return [list(each.X[:, 0]) for each in result.tables.values()]


def test_rows_are_matched_by_identity_and_equal_names_told_apart():
    data = table("ab")
    result = sets(data[:6], data[[7, 5, 4, 3]])
    assert list(result.tables) == ["data", "data (2)"]
    assert rows(result) == [[3, 4, 5]] * 2
    assert result.warnings == ["Left out: 4 rows that not every descriptor set has."]


def test_separate_files_are_matched_by_their_names_column():
    result = sets(table("a", named=True), table("b", ROWS[::-1], named=True, target=None))
    assert rows(result) == [list(ROWS)] * 2
    assert list(result.tables["data (2)"].Y) == list(ROWS)
    assert result.notes == ["Rows were matched by 'name'."]


def test_an_id_among_the_descriptors_matches_rows_and_is_not_modelled():
    result = sets(table(["CID", "a", "lipid"]), table(["CID", "b"], ROWS[::-1]))
    assert columns(result) == {"data": ["a", "lipid"], "data (2)": ["b"]}
    assert rows(result) == [list(ROWS)] * 2


def test_rows_are_matched_by_position_only_on_request():
    with pytest.raises(InputError, match="unknown which rows"):
        sets(table("a"), table("b"))
    assert sets(table("a"), table("b"), row_id=POSITION).notes == ["Rows were matched by position."]


@pytest.mark.parametrize(
    ("other", "row_id", "message"),
    [
        (table("b", ROWS[::-1]), POSITION, "disagree on 'y' in 8 rows"),
        (table("b", ROWS[:5]), POSITION, "data .2. has 5"),
        (table("b", [1, 1, 2], named=True), "name", "'name' is c1 in several rows"),
        (table("b", ROWS + 10, named=True), "name", "no value of 'name' in common"),
        (table("b", named=True, target="z"), "", "different targets: y and z"),
        (table(["model", "rmse"], target=None), "", "belongs on a Scores input"),
    ],
)
def test_tables_that_do_not_belong_together_are_refused(other, row_id, message):
    with pytest.raises(InputError, match=message):
        sets(table("a", named=True), other, row_id=row_id)


def test_marked_columns_become_sets():
    result = sets(table("abc"), column_sets={"one": ["a"], "two": ["b", "c"], "old": ["z"]})
    assert columns(result) == {"one": ["a"], "two": ["b", "c"]}
    assert result.warnings == ["The data has none of the columns of old."]
    with pytest.raises(InputError, match="one needs z"):
        sets(table("abc"), column_sets={"one": ["a", "z"]})


def test_rows_without_a_target_are_left_out_and_counted():
    result = sets(table("a", y=[np.nan, *ROWS[1:]]))
    assert rows(result) == [list(ROWS[1:])]
    assert result.notes == ["Left out: 1 row without a target value."]


@pytest.mark.parametrize("as_binary", [True, False])
def test_a_0_1_number_is_binary_unless_declined(as_binary):
    result = sets(table("a", y=ROWS % 2), as_binary=as_binary)
    assert result.data.domain.has_discrete_class == as_binary


def test_the_group_column_is_no_descriptor():
    data = table("a").add_column(DiscreteVariable("series", tuple("xyz")), ROWS % 3)
    result = sets(data, design=Design(group="series"))
    assert columns(result) == {"data": ["a"]}
    assert list(result.groups) == list(ROWS % 3)
