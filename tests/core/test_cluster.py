import os
import socket
import time

import numpy as np
import psutil
import pytest

from orangecontrib.ensemblelab.core import InputError, run_benchmark
from orangecontrib.ensemblelab.core.running import Execution, Task, cluster, run_tasks, tasks

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")

RNG = np.random.default_rng(0)
DATASETS = {name: (RNG.normal(size=(24, 30)), RNG.normal(size=24)) for name in "ab"}
ALGORITHMS = ["ZeroR", "BG-PLS", "AR-DS", "RS-kNN", "RotF-SLR", "REP", "M5P", "SVR"]


def local_cluster(n_workers):
    return distributed.LocalCluster(
        n_workers=n_workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as workers, distributed.Client(workers, set_as_default=False) as client:
        yield client


def study(**options):
    return run_benchmark(DATASETS, ALGORITHMS, execution=Execution(**options))


def test_scores_are_the_same_inline_on_two_processes_and_on_dask(client, monkeypatch):
    monkeypatch.setattr(tasks, "SMALL_SECONDS", 0)
    inline = study(jobs=1)
    for options in ({"jobs": 2}, {"cluster": client}, {"cluster": client.scheduler.address}):
        assert run_benchmark(DATASETS, ALGORITHMS, **options).equals(inline)


def test_each_data_set_is_sent_once(client):
    data, channel = np.zeros(125_000), client.scheduler_comm
    before = channel.byte_count
    pids = run_tasks(
        [Task(lambda _: time.sleep(0.05) or os.getpid(), data)] * 20, Execution(cluster=client)
    )
    assert len(set(pids) - {os.getpid()}) == 2
    assert data.nbytes < channel.byte_count - before < 1.2 * data.nbytes


def test_killing_a_worker_in_mid_run_loses_nothing(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill(share):
        if share > 0.2 and victims:
            psutil.Process(victims.pop()).kill()

    work = [Task(lambda data, i=i: time.sleep(0.1) or data + i, 100) for i in range(12)]
    assert run_tasks(work, Execution(cluster=client, progress=kill)) == list(range(100, 112))
    assert not victims


def test_an_unreachable_scheduler_gets_a_message(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers at"):
            study(cluster=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_a_scheduler_without_workers_gets_a_message():
    with local_cluster(0) as empty, pytest.raises(InputError, match="has no workers"):
        study(cluster=empty.scheduler_address)
