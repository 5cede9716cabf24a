"""A simulation of one search on many workers. It needs one core and the Python package, but not Dask.

usage: python benches/simulation.py [SLOTS [L MARKS]], to count the rulers for 1..L of up to MARKS marks

The real tasks run here one after another, and a virtual clock charges:
- each task's processor time plus 1 ms, to the first free slot, from the moment that it is submitted;
- the client's processor time while no task is out: first rulers, preparation and its survey of each stage.
It charges nothing for the network, or for the client while tasks are out. With --one-scheduler the
milliseconds are not spent side by side on the slots, but one after another, as in Dask's scheduler.
"""

import argparse
import heapq
import statistics
import time
from unittest import mock

import minruler
from minruler._dask import run_task

OVERHEAD = 0.001


class Simulation:
    """Stands in for the package's bridge to Dask."""

    def __init__(self, slots: int, one_scheduler: bool) -> None:
        self.now = 0.0
        self.alone = 0.0
        self.lengths: list[float] = []
        self._one_scheduler = one_scheduler
        self._scheduler_free_at = 0.0
        self._slots_free_at = [0.0] * slots
        self._due: dict[int, tuple[float, bytes]] = {}
        self._idle_since = time.thread_time()

    def slots(self) -> int:
        return len(self._slots_free_at)

    def submit(self, number: int, task: bytes) -> None:
        self.charge_client()
        before = time.thread_time()
        result = run_task(task)
        self.lengths.append(time.thread_time() - before)
        if self._one_scheduler:
            self._scheduler_free_at = max(self._scheduler_free_at, self.now) + OVERHEAD
            start = max(self._slots_free_at[0], self._scheduler_free_at)
        else:
            start = max(self._slots_free_at[0], self.now) + OVERHEAD
        heapq.heapreplace(self._slots_free_at, start + self.lengths[-1])
        self._due[number] = (start + self.lengths[-1], result)

    def cancel(self, number: int) -> None:
        del self._due[number]
        self._idle_since = time.thread_time()

    def results(self, _timeout: float) -> list[tuple[int, bytes]]:
        number = min(self._due, key=lambda number: self._due[number][0])
        end, result = self._due.pop(number)
        self.now = max(self.now, end)
        self._idle_since = time.thread_time()
        return [(number, result)]

    def forecast(self, _seconds: float) -> None:
        """The number of slots is fixed."""

    def charge_client(self) -> None:
        if not self._due:
            seconds = time.thread_time() - self._idle_since
            self.now += seconds
            self.alone += seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("slots", type=int, nargs="?", default=256)
    parser.add_argument("length", type=int, nargs="?", default=137)
    parser.add_argument("marks", type=int, nargs="?", default=20)
    parser.add_argument("--one-scheduler", action="store_true")
    flags = parser.parse_args()

    cluster = Simulation(flags.slots, flags.one_scheduler)
    with mock.patch("minruler._api.DaskCluster", return_value=cluster):
        lengths = range(1, flags.length + 1)
        outcome = minruler.solve(lengths, max_marks=flags.marks, count=True, client=mock.sentinel.client)
    cluster.charge_client()
    if not cluster.lengths:
        parser.exit(1, "this search is too short to need a task\n")

    work = sum(cluster.lengths)
    print(f"Simulation of 1..{flags.length} with at most {flags.marks} marks: {outcome.status}")
    print(f"{len(cluster.lengths)} tasks took {work:.1f} s of processor time")
    print(f"the median task took {1000 * statistics.median(cluster.lengths):.0f} ms")
    print(f"the virtual clock ran for {cluster.now:.3f} s, the client alone for {cluster.alone:.3f} s")
    print(f"{flags.slots} slots were {work / (flags.slots * cluster.now):.0%} busy")


if __name__ == "__main__":
    main()
