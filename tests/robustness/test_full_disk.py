"""A disk that fills up in the middle of a run costs only the cache."""

import subprocess
import sys

import pytest

SCRIPT = """
import resource, sys
import numpy as np
from orangecontrib.ensemblelab.core import run_benchmark
from orangecontrib.ensemblelab.core.running import Cache, Execution

def scores(seed, **options):
    X = np.random.default_rng(seed).normal(size=(2000, 3))
    return run_benchmark({"set": (X, X[:, 0])}, ["SLR", "DS"], jobs=1, **options)

cache = Cache(sys.argv[1])
scores(0, execution=Execution(cache=cache))
assert cache.size > 0
resource.setrlimit(resource.RLIMIT_FSIZE, (cache.size, cache.size))
for seed in (1, 0):
    assert scores(seed, execution=Execution(cache=cache)).equals(scores(seed))
"""


def test_a_full_disk_stops_no_run_and_changes_no_score(tmp_path):
    pytest.importorskip("resource", reason="the size of files can be capped only on Unix")
    ended = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
