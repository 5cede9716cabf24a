"""Carries a search's tasks to a Dask cluster and their results back.

The search's thread also watches the limits and saves the checkpoint, so it never waits for the scheduler or
a worker: whatever could block runs on the client's event loop.
"""

from __future__ import annotations

import asyncio
import math
import time
import uuid
from collections.abc import Coroutine
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from minruler import _native

if TYPE_CHECKING:
    from distributed import Client, Future, Scheduler

REFRESH_SECONDS = 0.5
# Each submission is itself tried on several workers, four by default.
MAX_SUBMISSIONS = 3

# Dask takes a task that has never run for this long, and starts a thread for every five seconds queued.
PLACEHOLDER_SECONDS = 0.5
# Enough to ask for twice the threads and eight more, twenty at a time.
PLACEHOLDERS_PER_SLOT = 20
SPARE_PLACEHOLDERS = 80
MAX_NEW_PLACEHOLDERS = 200

# How Dask says that its scheduler could not load a task.
SCHEDULER_CANNOT_LOAD = "Error during deserialization of the task graph"


def run_task(task: bytes) -> bytes:
    """Runs on a worker. It is a Python function so that Dask can pickle it by name."""
    return _native.run_task(task)


def _no_workers_timeout(dask_scheduler: Scheduler) -> float:
    """Runs on the scheduler: the seconds after which it fails, and logs, each task that no worker takes."""
    return getattr(dask_scheduler, "no_workers_timeout", None) or math.inf


@dataclass
class _Placeholder:
    future: Future[int]
    expiry: float


@dataclass
class _Submission:
    task: bytes
    future: Future[bytes]
    attempt: int


class DaskCluster:
    """The library's `Cluster`. Dask itself reruns the tasks of a worker that is lost."""

    def __init__(self, client: Client) -> None:
        if client.asynchronous:
            raise ValueError(
                "a search would block the event loop of this asynchronous client; "
                "run it in a thread, as in `await asyncio.to_thread(minruler.solve, lengths, client=client)`"
            )
        self._client = client
        self._check_open()
        self._loop: Any = client.loop
        self._running: dict[int, _Submission] = {}
        self._finished: SimpleQueue[tuple[int, bytes | BaseException]] = SimpleQueue()
        self._slots: int = sum(client.nthreads().values())
        self._next_count = time.monotonic() + REFRESH_SECONDS
        self._placeholders: list[_Placeholder] = []
        # None are made until the scheduler has said how long they may live.
        self._placeholder_lifetime = 0.0
        self._next_forecast = 0.0
        self._start(self._ask_placeholder_lifetime())

    def slots(self) -> int:
        if time.monotonic() >= self._next_count:
            self._next_count = float("inf")
            self._start(self._count_slots())
        return self._slots

    def submit(self, number: int, task: bytes, attempt: int = 1) -> None:
        self._check_open()
        future = self._client.submit(run_task, task, key=f"minruler-{uuid.uuid4().hex}")
        self._running[number] = _Submission(task, future, attempt)
        self._start(self._fetch(number, future))

    def cancel(self, number: int) -> None:
        submission = self._running.pop(number, None)
        # One that is done may be on its way, and Dask would warn of its loss.
        if submission is not None and not submission.future.done():
            self._start(self._cancel(submission.future))

    def results(self, timeout: float) -> list[tuple[int, bytes]]:
        self._check_open()
        try:
            finished = [self._finished.get(timeout=timeout)]
        except Empty:
            return []
        finished += (self._finished.get() for _ in range(self._finished.qsize()))
        results = []
        for number, result in finished:
            if (submission := self._running.pop(number, None)) is None:
                continue
            if isinstance(result, BaseException):
                self._retry(number, submission, result)
            else:
                results.append((number, result))
        return results

    def forecast(self, seconds: float) -> None:
        """Shows an adaptive cluster the work that is not yet in tasks, as tasks that no worker can take.

        A deep queue of real tasks would do the same, but would delay the ones that matter most.
        """
        now = time.monotonic()
        # A placeholder that expires between two forecasts could not be withdrawn in time.
        if self._placeholder_lifetime < REFRESH_SECONDS or (seconds > 0 and now < self._next_forecast):
            return
        self._next_forecast = now + REFRESH_SECONDS
        most = SPARE_PLACEHOLDERS + PLACEHOLDERS_PER_SLOT * self._slots
        wanted = min(int(seconds / PLACEHOLDER_SECONDS), most)
        self._placeholders = [each for each in self._placeholders if now < each.expiry][:wanted]
        if count := min(wanted - len(self._placeholders), MAX_NEW_PLACEHOLDERS):
            self._check_open()
            keys = [f"minruler_forecast-{uuid.uuid4().hex}" for _ in range(count)]
            futures = self._client.map(abs, range(count), key=keys, resources={"minruler_forecast": 1})
            self._placeholders += [_Placeholder(each, now + self._placeholder_lifetime) for each in futures]

    def _retry(self, number: int, submission: _Submission, error: BaseException) -> None:
        from distributed import CancelledError, KilledWorker

        if isinstance(error, RuntimeError) and SCHEDULER_CANNOT_LOAD in str(error):
            raise RuntimeError(
                "the Dask scheduler could not load a task; it needs minruler too, "
                "so install the same release there as on the client and the workers"
            ) from error
        if not isinstance(error, KilledWorker | CancelledError | asyncio.CancelledError):
            raise error
        if submission.attempt == MAX_SUBMISSIONS:
            fate = "its workers died" if isinstance(error, KilledWorker) else "it was cancelled"
            raise OSError(
                f"the cluster failed: a task was submitted {MAX_SUBMISSIONS} times, and each time {fate}; "
                "see the logs of the scheduler and the workers"
            ) from error
        self.submit(number, submission.task, submission.attempt + 1)

    def _check_open(self) -> None:
        if self._client.status in ("closing", "closed"):
            raise OSError("the cluster failed: its client is closed")

    def _start(self, coroutine: Coroutine[object, object, None]) -> None:
        try:
            asyncio.run_coroutine_threadsafe(coroutine, self._loop.asyncio_loop)
        except RuntimeError:
            # The loop has gone with the client, which `results` reports.
            coroutine.close()

    async def _fetch(self, number: int, future: Future[bytes]) -> None:
        try:
            self._finished.put((number, await future))
        except (Exception, asyncio.CancelledError) as error:
            self._finished.put((number, error))

    async def _cancel(self, future: Future[bytes]) -> None:
        await self._client.cancel(future)

    async def _ask_placeholder_lifetime(self) -> None:
        try:
            timeout = await self._client.run_on_scheduler(_no_workers_timeout)
        except Exception:
            # A scheduler that does not say is taken to have Dask's default, which is no timeout.
            timeout = math.inf
        # The other half is the margin for a late forecast.
        self._placeholder_lifetime = timeout / 2

    async def _count_slots(self) -> None:
        try:
            self._slots = sum((await self._client.nthreads()).values())
        finally:
            self._next_count = time.monotonic() + REFRESH_SECONDS
