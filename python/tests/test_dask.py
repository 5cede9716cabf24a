import os
import runpy
import signal
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import minruler

LONG_RUN = range(1, 100)


@pytest.fixture(scope="module")
def expected():
    return minruler.solve(LONG_RUN, count=True)


@pytest.fixture(scope="module")
def client():
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        yield client


def test_gives_the_local_answers(client):
    assert minruler.solve(range(1, 60), count=True, client=client).count == 31_980
    for lengths, keywords in [
        (range(1, 81), {}),
        ([2, 7, 29, 31, 49, 59, 64, 66, 82, 85, 93], {"longer": True}),
    ]:
        assert minruler.solve(lengths, client=client, **keywords) == minruler.solve(lengths, **keywords)
    assert minruler.longest(14, client=client) == minruler.longest(14)


def test_survives_a_worker_that_is_killed_in_mid_search(client, expected):
    pids = client.run(os.getpid)
    killed = []

    def kill_a_busy_worker(_):
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        if busy and not killed:
            killed.append(pids[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

    outcome = minruler.solve(LONG_RUN, count=True, client=client, progress=kill_a_busy_worker)
    assert killed
    assert outcome == expected
    client.wait_for_workers(2)


def test_checkpoints_on_the_client_and_cancels_its_tasks(client, expected, tmp_path):
    def stop_once_under_way(progress):
        if progress.share_done:
            raise LookupError

    search = {"count": True, "checkpoint": tmp_path / "search.json"}
    with pytest.raises(LookupError):
        minruler.solve(LONG_RUN, client=client, progress=stop_once_under_way, **search)
    for _ in range(600):
        if not client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)):
            break
        time.sleep(0.1)
    else:
        pytest.fail("tasks were left on the scheduler")
    assert minruler.solve(LONG_RUN, client=client, **search) == expected


def test_the_example_runs(client, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/cluster.py"))["search"](client)
    assert "31980" in capsys.readouterr().out
