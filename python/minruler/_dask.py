"""Carries a search's tasks to a Dask cluster and their results back."""

from __future__ import annotations

import time
import uuid
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from minruler import _native

if TYPE_CHECKING:
    from distributed import Client, Future

RECOUNT_SECONDS = 2.0


def run_task(task: bytes) -> bytes:
    """Runs on a worker. It is a Python function so that Dask can pickle it by name."""
    return _native.run_task(task)


class DaskCluster:
    """The library's `Cluster`. Dask itself reruns the tasks of a worker that is lost."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._futures: dict[int, Future[bytes]] = {}
        self._finished: SimpleQueue[int] = SimpleQueue()
        self._slots = 0
        self._next_count = 0.0

    def slots(self) -> int:
        if time.monotonic() >= self._next_count:
            self._slots = sum(self._client.nthreads().values())
            self._next_count = time.monotonic() + RECOUNT_SECONDS
        return self._slots

    def submit(self, number: int, task: bytes) -> None:
        future = self._client.submit(run_task, task, key=f"minruler-{uuid.uuid4().hex}")
        self._futures[number] = future
        future.add_done_callback(lambda _: self._finished.put(number))

    def cancel(self, number: int) -> None:
        if (future := self._futures.pop(number, None)) is not None:
            future.cancel()

    def results(self, timeout: float) -> list[tuple[int, bytes]]:
        try:
            numbers = [self._finished.get(timeout=timeout)]
        except Empty:
            return []
        while not self._finished.empty():
            numbers.append(self._finished.get())
        numbers = [number for number in numbers if number in self._futures]
        results = self._client.gather([self._futures.pop(number) for number in numbers])
        return list(zip(numbers, results, strict=True))
