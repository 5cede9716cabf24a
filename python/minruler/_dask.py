"""Carries a search's tasks to a Dask cluster and their results back.

The search's thread also watches the limits and saves the checkpoint, so it never waits for the scheduler or
a worker: whatever could block runs on the client's event loop.
"""

from __future__ import annotations

import asyncio
import time
import uuid
from collections.abc import Coroutine
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from minruler import _native

if TYPE_CHECKING:
    from distributed import Client, Future

REFRESH_SECONDS = 0.5
# Each submission is itself tried on several workers, four by default.
MAX_SUBMISSIONS = 3

# Dask takes a task that has never run for this long, and starts a thread for every five seconds queued.
PLACEHOLDER_SECONDS = 0.5
# Enough to ask for twice the threads and eight more, twenty at a time.
PLACEHOLDERS_PER_SLOT = 20
SPARE_PLACEHOLDERS = 80
MAX_NEW_PLACEHOLDERS = 200


def run_task(task: bytes) -> bytes:
    """Runs on a worker. It is a Python function so that Dask can pickle it by name."""
    return _native.run_task(task)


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
        self._placeholders: list[Future[int]] = []
        self._next_forecast = 0.0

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
        if seconds > 0 and time.monotonic() < self._next_forecast:
            return
        self._next_forecast = time.monotonic() + REFRESH_SECONDS
        most = SPARE_PLACEHOLDERS + PLACEHOLDERS_PER_SLOT * self._slots
        wanted = min(int(seconds / PLACEHOLDER_SECONDS), most)
        del self._placeholders[wanted:]
        if count := min(wanted - len(self._placeholders), MAX_NEW_PLACEHOLDERS):
            self._check_open()
            keys = [f"minruler_forecast-{uuid.uuid4().hex}" for _ in range(count)]
            self._placeholders += self._client.map(
                abs, range(count), key=keys, resources={"minruler_forecast": 1}
            )

    def _retry(self, number: int, submission: _Submission, error: BaseException) -> None:
        from distributed import CancelledError, KilledWorker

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

    async def _count_slots(self) -> None:
        try:
            self._slots = sum((await self._client.nthreads()).values())
        finally:
            self._next_count = time.monotonic() + REFRESH_SECONDS
