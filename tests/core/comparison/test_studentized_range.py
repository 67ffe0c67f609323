import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from orangecontrib.ensemblelab.core.comparison.studentized_range import critical_value, survival


@pytest.mark.parametrize("k", [2, 3, 14, 60, 500])
@pytest.mark.parametrize("df", [1, 2, 9, 26, 1000, math.inf])
def test_tail_probabilities_equal_scipys(k, df):
    q = [0.03, 1.1, 3.3, 5.7, 8.9, 41]
    assert survival(q, k, df) == pytest.approx(stats.studentized_range.sf(q, k, df), abs=1e-6)


@given(st.floats(0, 50), st.integers(1, 10**6))
def test_two_means_give_students_t(q, df):
    assert survival(q, 2, df) == pytest.approx(2 * stats.t.sf(q / math.sqrt(2), df), abs=1e-7)


def test_critical_values_equal_the_printed_tables():
    assert critical_value(0.05, 3, [1, 10, math.inf]) == pytest.approx([26.98, 3.877, 3.314], 2e-4)
    assert critical_value([0.05, 0.01], 10, 20) == pytest.approx([5.008, 6.087], 2e-4)


def test_extreme_and_undefined_values_keep_their_meaning():
    p = survival([0, math.inf, math.nan, 3], 4, [5, 5, 5, 0])
    np.testing.assert_allclose(p, [1, 0, math.nan, math.nan])
