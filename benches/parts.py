"""Times one search whole and in parts, and estimates its speed-up on more workers.

usage: python3 benches/parts.py [PARTS [SOLVE ARGUMENTS...]], after `cargo build --release`
"""

import heapq
import json
import resource
import subprocess
import sys
import tempfile

from case import MINRULER


def measure(*arguments: object) -> tuple[float, int]:
    """The processor seconds of one command, and the search steps that it reports."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    command = [str(MINRULER), *map(str, arguments), "--threads", "1", "--format", "json"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return used() - before, report["work"]


def run_in_parts(parts: int, search: list[str]) -> list[tuple[float, int]]:
    """The measures of `split`, then of each part."""
    with tempfile.TemporaryDirectory() as folder:
        split = measure("split", folder, "--parts", parts, *search)
        return [split, *(measure("work", folder, "--part", part) for part in range(parts))]


def makespan(times: list[float], workers: int) -> float:
    """Each part in turn goes to the first worker that is free."""
    free_at = [0.0] * workers
    for seconds in times:
        heapq.heapreplace(free_at, free_at[0] + seconds)
    return max(free_at)


def main() -> None:
    parts = int(sys.argv[1]) if sys.argv[1:] else 256
    search = sys.argv[2:] or ["1..113", "--max-marks", "18"]
    # The whole search is one part. It runs before and after, to even out a drift in the machine's speed.
    before, split, after = (run_in_parts(count, search) for count in (1, parts, 1))
    whole, whole_steps = (sum(column) / 2 for column in zip(*before, *after, strict=True))
    times, steps = [seconds for seconds, _ in split[1:]], [work for _, work in split]
    print(
        f"whole {whole:.2f} s; split {split[0][0]:.2f} s; parts {sum(times):.2f} s ({sum(times) / whole:.1%})"
    )
    print(f"steps of split and parts: {sum(steps) / whole_steps:.1%} of the whole")
    print(
        f"largest part: {max(times) / whole:.2%} of the time, {max(steps[1:]) / whole_steps:.2%} of the steps"
    )
    for workers in (16, 32, 64, 128, 256):
        print(f"{workers} workers: about {whole / makespan(times, workers):.0f} times as fast")


if __name__ == "__main__":
    main()
