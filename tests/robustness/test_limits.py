"""Input past a limit is refused with the number and the cure, in little time and memory."""

import time
import tracemalloc
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from Orange.data import ContinuousVariable, Domain, Table
from scipy import sparse

from orangecontrib.ensemblelab.bridge.frames import frame_to_table
from orangecontrib.ensemblelab.bridge.study.sources import read_source
from orangecontrib.ensemblelab.core.limits import LIMITS
from tests.robustness.rig import WIDGETS, numbers, regressors


@contextmanager
def caps(seconds=20, megabytes=200):
    """Far above what a refusal takes, and far below what the work would."""
    start = time.process_time()
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 1e6
    finally:
        tracemalloc.stop()
    assert time.process_time() - start < seconds


@pytest.fixture(scope="module")
def too_large():
    """Sparse, so small here, but 5 GB as an array."""
    small, n_rows = numbers().domain, 300_000
    attributes = [*small.attributes, *(ContinuousVariable(f"x{at}") for at in range(1997))]
    X = sparse.csr_matrix((n_rows, len(attributes)))
    return Table.from_numpy(Domain(attributes, small.class_var), X, np.arange(n_rows) / 7)


@pytest.mark.parametrize("key", WIDGETS)
def test_too_much_data_is_refused(rig, key, too_large):
    widget = rig(key)
    with caps():
        widget.train(too_large)
    assert "600,000,000 values are more than the limit of 500,000,000. Use fewer" in widget.said


@pytest.mark.parametrize("key", ["ensemble", "ranker"])
def test_too_much_test_data_is_refused(rig, key, too_large):
    widget = rig(key)
    with caps():
        widget.connect(data=numbers(), test_data=too_large, learners=regressors())
    assert "600,000,000 values are more than the limit" in widget.said


@pytest.mark.parametrize("key", ["comparator", "benchmark"])
def test_too_many_fits_or_models_are_refused(rig, key):
    widget, other = rig(key, splits=100, folds=100), rig(key)
    scores = pd.DataFrame({"model": [f"m{at}" for at in range(501)], "rmse": 1.0})
    with caps():
        widget.train([numbers(200)] * 51)
        other.connect(scores=frame_to_table(scores, "scores"))
    assert "fits are more than the limit of 1,000,000. Use fewer" in widget.said
    assert "501 models to compare are more than the limit of 500" in other.said


def test_too_large_a_grid_is_refused(rig):
    values = {"n_neighbors": " ".join(map(str, range(1, 502)))}
    widget = rig("ranker", grid_learner="near", grid_values=values)
    with caps():
        widget.train(numbers())
    assert "501 models to compare are more than the limit of 500" in widget.said


def test_too_long_a_file_is_refused_before_it_is_parsed(tmp_path):
    (path := tmp_path / "long.csv").write_text("a,y\n" + "1,2\n" * (LIMITS["rows"][0] + 1))
    with caps():
        assert "5,000,001 rows are more than the limit" in read_source(path).problem
