import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from Orange.data import Table
from Orange.modelling import KNNLearner
from Orange.preprocess import Normalize

from orangecontrib.ensemblelab.bridge.learners import LearnerMethod
from orangecontrib.ensemblelab.core.partitions import assign_folds, list_folds
from orangecontrib.ensemblelab.core.prediction import Prediction
from orangecontrib.ensemblelab.core.regressors import Algorithm
from orangecontrib.ensemblelab.core.running import (
    Cache,
    Cancelled,
    Dataset,
    Entry,
    Execution,
    evaluate,
    runner,
)
from orangecontrib.ensemblelab.core.running.identity import cell_keys
from tests.stubs import Raises

X = np.random.default_rng(0).normal(size=(20, 4))
DATA = Dataset(X, X[:, 0] ** 2)


def entry(name="BG-SLR", data=DATA, splits=2, seed=0, **fields):
    folds = list_folds(assign_folds(20, splits, 2), seed)
    return Entry({"model": name}, Algorithm.named(name, **fields), data, data.y, folds)


def learner_entry(learner):
    data = Table("iris")
    folds = list_folds(assign_folds(150, 1, 2))
    return Entry({"model": ""}, LearnerMethod.on(learner, data), data, data.Y, folds)


def scores(entries, cache, **options):
    return (
        evaluate(entries, Execution(jobs=1, cache=cache, **options)).scores(["rmse"]).rmse.tolist()
    )


@pytest.fixture
def fits(monkeypatch):
    """The folds that were really computed."""
    done, task = [], runner._task
    monkeypatch.setattr(
        runner, "_task", lambda each, places: done.extend(places) or task(each, places)
    )
    return done


def test_only_what_is_new_is_computed_and_the_scores_are_the_same(tmp_path, fits):
    scores([entry()], Cache(tmp_path))
    more = [entry(splits=3), entry("DS", splits=3)]
    cached = scores(more, Cache(tmp_path))
    assert len(fits) == 4 + 2 + 6
    assert cached == pytest.approx(scores(more, None), rel=1e-12)


def test_a_cancelled_run_goes_on_where_it_stopped(tmp_path, fits):
    shares, both = [], [entry(), entry("DS")]
    with pytest.raises(Cancelled):
        scores(both, Cache(tmp_path), progress=shares.append, cancelled=lambda: bool(shares))
    fits.clear()
    scores(both, Cache(tmp_path))
    assert len(fits) == 4


def test_the_key_covers_data_parameters_folds_and_seed():
    other = Dataset(X + 1e-12, DATA.y)
    swapped = replace(
        entry(), folds=[replace(f, train=f.test, test=f.train) for f in entry().folds]
    )
    variants = [entry(), entry(data=other), entry(members=9), entry(seed=1), swapped]
    assert len({keys[0] for keys in cell_keys(variants)}) == len(variants)
    assert cell_keys([entry(data=Dataset(X.copy(), DATA.y.copy()))]) == cell_keys([entry()])


def test_keys_are_the_same_in_a_new_process():
    script = (
        "from tests.core.test_cache import *;"
        "print(cell_keys([entry(), learner_entry(KNNLearner())]))"
    )
    printed = subprocess.check_output([sys.executable, "-W", "ignore", "-c", script], text=True)
    assert printed.strip() == str(cell_keys([entry(), learner_entry(KNNLearner())]))


def test_oranges_learners_are_told_apart_and_unknown_code_is_not_cached():
    known = [KNNLearner(), KNNLearner(n_neighbors=3), KNNLearner(preprocessors=[Normalize()])]
    assert len({keys[0] for keys in cell_keys([learner_entry(each) for each in known])}) == 3
    unknown = [Raises(), KNNLearner(preprocessors=[lambda data: data])]
    assert cell_keys([learner_entry(each) for each in unknown]) == [None, None]


@pytest.mark.parametrize("damage", ["cell", "file"])
def test_damage_is_computed_again_and_mended(tmp_path, fits, damage):
    cache = Cache(tmp_path)
    expected = scores([entry()], cache)
    if damage == "cell":
        with closing(sqlite3.connect(cache.path)) as database, database:
            database.execute("UPDATE cells SET numbers = zeroblob(80) WHERE rowid = 1")
    else:
        cache.path.write_bytes(b"rubbish" * 1000)
    fits.clear()
    assert (
        scores([entry()], cache) == scores([entry()], cache) == pytest.approx(expected, rel=1e-12)
    )
    assert len(fits) == (1 if damage == "cell" else 4)


def test_a_folder_that_cannot_be_written_stops_no_run(tmp_path):
    (tmp_path / "file").touch()
    assert scores([entry()], Cache(tmp_path / "file" / "cache")) == scores([entry()], None)


def test_past_its_cap_the_cache_drops_what_was_used_longest_ago(tmp_path):
    cache, cell = Cache(tmp_path, megabytes=0.2), Prediction.of(np.ones((400, 2)))
    for key in range(60):
        cache.put({bytes([key]): cell})
        cache.get([bytes([0])])
    assert 0 < cache.size <= 200_000
    assert list(cache.get(bytes([key]) for key in (0, 1, 59))) == [bytes([0]), bytes([59])]
    cache.clear()
    assert (cache.size, cache.get([bytes([0])])) == (0, {})


def test_two_users_of_one_cache_lose_nothing(tmp_path):
    def use(value):
        for key in range(30):
            Cache(tmp_path).put({bytes([value, key]): Prediction(np.full(3, value))})

    with ThreadPoolExecutor() as pool:
        list(pool.map(use, (1, 2)))
    kept = Cache(tmp_path).get(bytes([value, key]) for value in (1, 2) for key in range(30))
    assert [int(cell.values[0]) for cell in kept.values()] == [1] * 30 + [2] * 30
