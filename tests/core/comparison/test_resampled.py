import math

import numpy as np
from scipy import stats

from orangecontrib.ensemblelab.core.comparison.resampled import corrected_standard_error


def test_without_overlap_it_is_the_plain_standard_error():
    values = np.random.default_rng(0).normal(size=(3, 4, 10))
    np.testing.assert_allclose(corrected_standard_error(values, 0), stats.sem(values, axis=-1))


def test_missing_folds_are_left_out_and_one_fold_gives_no_error():
    errors = corrected_standard_error([[1, 3, math.nan], [1, math.nan, math.nan]], 0.25)
    np.testing.assert_allclose(errors, [math.sqrt(2 * (1 / 2 + 0.25)), math.nan])
