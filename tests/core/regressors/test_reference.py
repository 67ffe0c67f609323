"""The paper's data sets. `benchmarks/paper.py` makes the comparison with Weka on all six."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.weka_study import SETS, read_folds, read_set
from orangecontrib.ensemblelab.core.partitions import list_folds
from orangecontrib.ensemblelab.core.regressors import ALGORITHMS, BASES, ENSEMBLES, select_features
from tests.core.regressors.samples import mean_rmse

ZERO_RULE = {
    "benzo32": 0.2471,
    "mtp2": 0.1820,
    "pah": 0.1976,
    "pdgfr": 0.2332,
    "phen": 0.3018,
    "selwood": 0.3019,
}


@pytest.mark.parametrize("name", SETS)
def test_selection_on_all_rows_equals_weka(reference, name):
    expected = pd.read_csv(reference / "reference" / "cfs.csv", index_col=0)["columns"][name]
    assert " ".join(map(str, select_features(*read_set(reference, name)) + 1)) == expected


@pytest.mark.parametrize("name", SETS)
def test_zeror_has_the_known_error_on_the_reference_folds(reference, name):
    folds = list_folds(pd.read_csv(reference / "reference" / "folds" / f"{name}.csv"))
    score = mean_rmse("ZeroR", *read_set(reference, name), folds)
    assert score == pytest.approx(ZERO_RULE[name], abs=5e-5)


def test_every_base_and_ensemble_is_within_five_percent_of_weka_in_the_median(reference):
    weka = pd.read_csv(reference / "reference" / "weka-study.csv", index_col=[0, 1])["rmse"]
    ratios = {model: [] for model in ALGORITHMS[1:]}
    for name in "selwood", "phen", "pah":
        X, y = read_set(reference, name)
        folds = list_folds(read_folds(reference, name))
        for model, found in ratios.items():
            found.append(mean_rmse(model, X, y, folds) / weka[name, model])
    for family in BASES + ENSEMBLES:
        own = [found for model, found in ratios.items() if family in model.split("-")]
        assert np.median(own) <= 1.05, family
