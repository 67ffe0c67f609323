import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from orangecontrib.ensemblelab.core import InputError, compare_splits


def table(values):
    rows = [(f"m{model}", split, value) for (model, split), value in np.ndenumerate(values)]
    return pd.DataFrame(rows, columns=["model", "split", "value"])


def least_squares(scores, *factors):
    """Return the coefficients, error sum of squares and design of a fit on dummy columns."""
    dummies = [pd.get_dummies(scores[each], drop_first=True, dtype=float) for each in factors]
    design = np.column_stack([np.ones(len(scores)), *dummies])
    coefficients = np.linalg.lstsq(design, scores["value"], rcond=None)[0]
    return coefficients, ((scores["value"] - design @ coefficients) ** 2).sum(), design


def test_anova_and_every_pair_equal_rs_on_aid364(reference):
    measures, anova, tukey = (
        pd.read_csv(reference / "reference" / f"aid364.{name}.csv")
        for name in ("measures", "anova", "tukey")
    )
    for key, expected in tukey.groupby("measure"):
        rows = measures[(measures["measure"] == key) & measures["m"].isna()]
        scores = rows[["descriptors", "method", "split"]].assign(**{key: rows["chemmodlab"]})
        result = compare_splits(scores, key)
        own = anova[anova["measure"] == key].set_index("source")[["df", "ss", "f", "p"]]
        np.testing.assert_allclose(result.anova.loc[own.index], own, rtol=1e-8)
        flipped = result.pairs.rename(
            columns={"a": "b", "b": "a", "lower": "upper", "upper": "lower"}
        )
        flipped[["difference", "lower", "upper"]] *= -1
        pairs = pd.concat([result.pairs, flipped]).set_index(["a", "b"])
        expected = expected.set_index(["a", "b"]).drop(columns="measure")
        assert len(result.pairs) == len(expected)
        np.testing.assert_allclose(pairs.loc[expected.index], expected, atol=1e-5)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("seed", range(3))
def test_unbalanced_tables_agree_with_least_squares(seed, offset):
    random = np.random.default_rng(seed)
    values = np.round(random.normal(size=(5, 4)) * 1024) / 1024 + np.arange(5)[:, None]
    values[[1, 3, 3], random.permutation(4)[:3]] = np.nan
    result, scores = compare_splits(table(values + offset), "value"), table(values).dropna()
    coefficients, error, design = least_squares(scores, "split", "model")
    total, after_splits = least_squares(scores)[1], least_squares(scores, "split")[1]
    assert list(result.table["df"]) == [7, 3, 4, 9, 16]
    expected = [total - error, total - after_splits, after_splits - error, error, total]
    assert list(result.table["ss"]) == pytest.approx(expected)
    assert result.r_squared == pytest.approx(1 - error / total)
    assert result.coefficient_of_variation == pytest.approx(
        100 * np.sqrt(error / 9) / (scores["value"].mean() + offset)
    )
    pair = result.pairs.set_index(["a", "b"]).loc["m3", "m0"]
    unit = np.sqrt(error / 9 * np.linalg.inv(design.T @ design)[6, 6] / 2)
    assert pair["difference"] == pytest.approx(coefficients[6], abs=1e-6)
    assert pair["p"] == pytest.approx(
        stats.studentized_range.sf(abs(coefficients[6]) / unit, 5, 9), abs=1e-6
    )
    assert pair["upper"] - pair["difference"] == pytest.approx(4.755 * unit, rel=2e-4)


@given(st.integers(0, 1000))
def test_row_order_changes_nothing(seed):
    scores = table(np.random.default_rng(seed).normal(size=(4, 3)))
    shuffled = scores.sample(frac=1, random_state=seed)
    assert compare_splits(shuffled, "value").pairs.equals(compare_splits(scores, "value").pairs)


def test_without_error_variance_only_identical_models_get_a_p():
    result = compare_splits(table(np.add.outer([0.1, 0.1, 0.7], [0.3, 0.2, 0.6])), "value")
    assert result.anova["f"].isna().all()
    np.testing.assert_allclose(result.pairs["difference"], [0.6, 0.6, 0])
    np.testing.assert_array_equal(result.pairs["p"], [np.nan, np.nan, 1])


def test_a_model_that_shares_no_split_is_not_compared():
    values = [[1, 2, np.nan], [3, 5, np.nan], [np.nan, np.nan, 9]]
    pairs = compare_splits(table(values), "value").pairs.dropna()
    assert pairs[["a", "b", "difference"]].to_numpy().tolist() == [["m1", "m0", pytest.approx(2.5)]]


def test_folds_are_averaged_and_a_lacking_fold_makes_the_split_missing():
    scores = pd.concat(
        [table([[1, 2], [3, 5]]).assign(fold=1), table([[3, 2], [np.nan, 7]]).assign(fold=2)]
    )
    cells = compare_splits(scores, "value").cells.set_index(["model", "split"])["value"]
    assert cells.to_dict() == {("m0", 0): 2, ("m0", 1): 2, ("m1", 1): 6}


def test_too_many_models_are_refused():
    with pytest.raises(InputError, match="501 models"):
        compare_splits(table(np.ones((501, 2))), "value")
