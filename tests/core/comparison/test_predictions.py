"""What is made of stored out-of-fold predictions."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from orangecontrib.ensemblelab.core import measure
from orangecontrib.ensemblelab.core.comparison.accumulation import accumulated
from orangecontrib.ensemblelab.core.measures import Scoring, likely_active
from orangecontrib.ensemblelab.core.partitions import Fold
from orangecontrib.ensemblelab.core.prediction import Prediction
from orangecontrib.ensemblelab.core.running import Entry, Evaluation


@pytest.mark.parametrize("m", [None, 100])
def test_chemmodlabs_predictions_in_any_order_give_the_expected_measures(reference, m):
    path = reference / "reference" / "aid364.predictions.csv.gz"
    stored = pd.read_csv(path, float_precision="round_trip")
    expected = pd.read_csv(reference / "reference" / "aid364.measures.csv")
    expected = expected[expected["m"].isna() == (m is None)]
    keys, entries, outcomes = ["descriptors", "method", "split"], [], []
    for (descriptors, method, split), rows in stored.sample(frac=1, random_state=0).groupby(keys):
        fold = Fold(split, 1, np.arange(0), np.arange(len(rows)), 0)
        names = {"descriptors": descriptors, "method": method}
        entries.append(Entry(names, None, None, rows["actual"].to_numpy(float), [fold]))
        outcomes.append([Prediction.of(np.column_stack([1 - rows["score"], rows["score"]]))])
    expected = expected.pivot(index=keys, columns="measure", values="expected")
    ours = Evaluation(entries, outcomes).scores(list(expected), Scoring(m), per="split")
    np.testing.assert_allclose(ours.set_index(keys).loc[expected.index], expected, atol=1e-9)


def test_tied_rows_share_their_actives_along_the_curve():
    found = accumulated(np.array([1, 1, 0, 0.0]), np.array([0.9, 0.5, 0.5, 0.1]), np.arange(5))
    assert list(found) == [0, 1, 1.5, 2, 2]


@given(st.integers(0, 1000), st.integers(1, 30))
def test_the_curve_at_m_over_the_random_line_is_the_enhancement(seed, m):
    random = np.random.default_rng(seed)
    actual, score = random.permutation(30) < 6, random.integers(0, 5, 30) / 4
    found = accumulated(actual * 1.0, score, np.array([m]))
    assert found / (m * 0.2) == pytest.approx(measure("enhancement", actual, score, m))


@pytest.mark.parametrize(
    ("classes", "y", "active"),
    [(("Active", "inactive"), [0, 0, 1], "Active"), (("sick", "well"), [0, 1, 1], "sick")],
)
def test_the_active_class_is_told_by_name_or_else_by_rarity(classes, y, active):
    assert likely_active(classes, np.array(y)) == active
