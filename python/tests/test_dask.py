import asyncio
import importlib
import os
import random
import runpy
import signal
import time
from pathlib import Path
from types import SimpleNamespace

import dask
import pytest
from distributed import Client, KilledWorker, LocalCluster, Worker

import minruler
from minruler import _dask

LONG_RUN = range(1, 88)
ENDLESS = {"lengths": range(1, 121), "robust": True, "count": True}
MIN_GAP = 50
# A test that waits for something gives up after these seconds, which no busy machine comes near.
PATIENCE = 300
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}
IN_PROCESS = {"processes": False, "protocol": "tcp://", "threads_per_worker": 1, **LOOPBACK}


def random_lengths(count, longest):
    return random.Random(1).sample(range(MIN_GAP, longest + 1), count)


@pytest.fixture(scope="module")
def expected():
    return minruler.solve(LONG_RUN, count=True)


@pytest.fixture(scope="module")
def client():
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def results(monkeypatch):
    """The results that tasks have handed to the search."""
    taken = []
    take = _dask.DaskCluster.results

    def take_and_note(cluster, timeout):
        finished = take(cluster, timeout)
        taken.extend(finished)
        return finished

    monkeypatch.setattr(_dask.DaskCluster, "results", take_and_note)
    return taken


@pytest.fixture
def kill_the_first_worker(monkeypatch, client, tmp_path):
    """The first task kills its worker, but not when it is tried again. Gives the file that says so."""
    evidence = tmp_path / "killed"
    submit = client.submit

    def die_once(task):
        try:
            evidence.touch(exist_ok=False)
        except FileExistsError:
            return _dask.run_task(task)
        os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(client, "submit", lambda _, task, **keywords: submit(die_once, task, **keywords))
    return evidence


@pytest.mark.parametrize(
    ("search", "question", "keywords"),
    [
        (minruler.solve, range(1, 67), {"count": True}),
        (minruler.solve, LONG_RUN, {}),
        (minruler.solve, range(1, 31), {"longer": True}),
        (minruler.solve, random_lengths(12, 1000), {"count": True}),
        (minruler.longest, 15, {}),
        (minruler.cover, 94, {}),
        (minruler.cover, 66, {"count": True}),
    ],
)
def test_gives_the_local_answers(client, results, search, question, keywords):
    assert search(question, client=client, **keywords) == search(question, **keywords)
    assert results


def test_a_sparse_list_under_a_rule_gives_the_local_answer(client, results):
    search = {"lengths": random_lengths(20, 10_000), "min_gap": MIN_GAP}
    outcome = minruler.solve(**search, client=client)
    assert outcome == minruler.solve(**search)
    assert results
    assert "ears" in outcome.stats["engines"]


def test_arcs_on_a_circle_give_the_local_answer(client, results):
    search = {"lengths": random_lengths(30, 99), "modulo": 199, "count": True}
    outcome = minruler.solve(**search, client=client)
    assert outcome == minruler.solve(**search)
    assert outcome.status == "optimal"
    assert results


def test_lengths_with_tolerances_give_the_local_answer(client, results):
    search = {"lengths": random.Random(1).sample(range(1000, 1_000_001), 22), "tolerance": "0.3%"}
    outcome = minruler.solve(**search, client=client)
    assert outcome == minruler.solve(**search)
    assert (outcome.status, len(outcome.fit)) == ("optimal", 22)
    assert results


def test_a_long_count_of_a_sparse_list_is_stopped_and_saved(client, results, tmp_path):
    results_while_counting = []

    def stop_while_counting(progress):
        if progress.marks and progress.lower_bound == len(progress.marks):
            results_while_counting.append(len(results))
            if len(results) > results_while_counting[0] + 2:
                raise LookupError

    search = {"lengths": random_lengths(16, 10_000), "count": True, "checkpoint": tmp_path / "search.json"}
    with pytest.raises(LookupError):
        minruler.solve(**search, client=client, progress=stop_while_counting, time_limit=PATIENCE)
    saved = minruler.solve(**search, time_limit=0)
    fewest_marks = len(minruler.solve(search["lengths"]).marks)
    assert (saved.status, saved.lower_bound, len(saved.marks)) == ("feasible", fewest_marks, fewest_marks)


def test_a_scheduler_without_minruler_is_named(client, monkeypatch):
    class NotInstalled:
        def __reduce__(self):
            return importlib.import_module, ("minruler.absent",)

    submit = client.submit
    monkeypatch.setattr(client, "submit", lambda run, _, **keywords: submit(run, NotInstalled(), **keywords))
    with pytest.raises(RuntimeError, match=r"scheduler .* needs minruler too"):
        minruler.solve(LONG_RUN, count=True, client=client, time_limit=PATIENCE)


def test_forecast_tasks_are_replaced_before_the_scheduler_fails_them(monkeypatch):
    timeout = 100 * PATIENCE
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(_dask, "time", clock)

    def forecast_until_replaced(old_keys):
        for _ in range(10 * PATIENCE):
            clock.now += _dask.REFRESH_SECONDS
            carrier.forecast(5 * _dask.PLACEHOLDER_SECONDS)
            keys = client.run_on_scheduler(lambda dask_scheduler: set(dask_scheduler.tasks))
            if len(keys) == 5 and keys.isdisjoint(old_keys):
                return keys
            time.sleep(0.1)
        pytest.fail("the scheduler has no new forecast")

    with dask.config.set({"distributed.scheduler.no-workers-timeout": f"{timeout}s"}):
        cluster = LocalCluster(n_workers=0, **IN_PROCESS)
    with cluster, Client(cluster) as client:
        carrier = _dask.DaskCluster(client)
        first_keys = forecast_until_replaced(set())
        clock.now += timeout / 2
        forecast_until_replaced(first_keys)
        assert clock.now < timeout


def test_survives_a_worker_that_is_killed_in_mid_search(client, expected, kill_the_first_worker):
    assert minruler.solve(LONG_RUN, count=True, client=client, time_limit=PATIENCE) == expected
    assert kill_the_first_worker.exists()
    client.wait_for_workers(2, timeout=PATIENCE)


def test_checkpoints_on_the_client_and_cancels_its_tasks(client, expected, results, tmp_path):
    def stop_once_under_way(_):
        if results:
            raise LookupError

    search = {"count": True, "checkpoint": tmp_path / "search.json"}
    with pytest.raises(LookupError):
        minruler.solve(LONG_RUN, client=client, progress=stop_once_under_way, **search)
    for _ in range(10 * PATIENCE):
        if not client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)):
            break
        time.sleep(0.1)
    else:
        pytest.fail("tasks were left on the scheduler")
    assert minruler.solve(LONG_RUN, client=client, **search) == expected


def test_an_adaptive_cluster_grows_from_nothing(results):
    def stop_at_three_workers(_):
        if len(client.nthreads()) >= 3:
            raise LookupError

    with LocalCluster(n_workers=0, **IN_PROCESS) as cluster, Client(cluster) as client:
        cluster.adapt(minimum=0, maximum=3, interval="100ms")
        assert minruler.solve(range(1, 67), count=True, client=client, time_limit=PATIENCE).count == 6
        assert results
        with pytest.raises(LookupError):
            minruler.solve(**ENDLESS, client=client, progress=stop_at_three_workers, time_limit=PATIENCE)


def test_a_result_that_cannot_be_fetched_holds_nothing_up(monkeypatch):
    asked, released, reports = [], asyncio.Event(), []
    get_data = Worker.get_data

    async def hang(*arguments, **keywords):
        asked.append(True)
        await released.wait()
        return await get_data(*arguments, **keywords)

    def stop_after_three_more_reports(_):
        reports.extend(asked[:1])
        if len(reports) == 3:
            raise LookupError

    monkeypatch.setattr(Worker, "get_data", hang)
    with LocalCluster(n_workers=1, **IN_PROCESS) as cluster, Client(cluster) as client:
        client.loop.add_callback(client.loop.call_later, PATIENCE, released.set)
        with pytest.raises(LookupError):
            minruler.solve(LONG_RUN, count=True, client=client, progress=stop_after_three_more_reports)
        assert not released.is_set()
        client.loop.add_callback(released.set)


@pytest.mark.parametrize("deaths", [_dask.MAX_SUBMISSIONS - 1, _dask.MAX_SUBMISSIONS])
def test_a_task_whose_workers_die_is_submitted_a_few_times(client, monkeypatch, deaths):
    submit, tries = client.submit, []

    def die(_):
        raise KilledWorker("task", SimpleNamespace(address="nowhere"), 3)

    def doom_the_first_task(function, task, **keywords):
        if not tries or task == tries[0]:
            tries.append(task)
            function = die if len(tries) <= deaths else function
        return submit(function, task, **keywords)

    monkeypatch.setattr(client, "submit", doom_the_first_task)
    if deaths < _dask.MAX_SUBMISSIONS:
        assert minruler.solve(range(1, 67), count=True, client=client).count == 6
    else:
        with pytest.raises(OSError, match="3 times, and each time its workers died"):
            minruler.solve(range(1, 60), count=True, client=client)
    assert len(tries) == _dask.MAX_SUBMISSIONS


def test_without_workers_the_time_limit_holds_and_a_closed_client_is_an_error():
    def close_once_under_way(_):
        if client.futures:
            client.close()

    with LocalCluster(n_workers=0, **IN_PROCESS) as cluster, Client(cluster) as client:
        assert "time limit" in minruler.solve(**ENDLESS, client=client, time_limit=0.3).reason
        with pytest.raises(OSError, match="its client is closed"):
            minruler.solve(**ENDLESS, client=client, progress=close_once_under_way, time_limit=PATIENCE)


def test_an_asynchronous_client_is_served_from_a_thread(client):
    async def search():
        async with Client(client.scheduler.address, asynchronous=True, set_as_default=False) as other:
            with pytest.raises(ValueError, match="to_thread"):
                minruler.solve(range(1, 60), client=other)
            return await asyncio.to_thread(minruler.solve, range(1, 67), count=True, client=other)

    assert asyncio.run(search()).count == 6


def test_the_example_runs(client, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/cluster.py"))["search"](client)
    assert "31980" in capsys.readouterr().out
