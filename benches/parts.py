"""Times one search whole and in parts, and estimates its speed-up on more workers.

usage: python3 benches/parts.py [PARTS [SOLVE ARGUMENTS...]], after `cargo build --release`
"""

import heapq
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

MINRULER = Path(__file__).parents[1] / "target/release/minruler"


def cpu_seconds(*arguments: object) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run([MINRULER, *map(str, arguments), "--threads", "1"], stdout=subprocess.DEVNULL)
    if done.returncode > 1:
        sys.exit(done.returncode)
    return used() - before


def makespan(times: list[float], workers: int) -> float:
    """Each part in turn goes to the first worker that is free."""
    free_at = [0.0] * workers
    for seconds in times:
        heapq.heapreplace(free_at, free_at[0] + seconds)
    return max(free_at)


def main() -> None:
    parts = int(sys.argv[1]) if sys.argv[1:] else 256
    search = sys.argv[2:] or ["1..113", "--max-marks", "18"]
    with tempfile.TemporaryDirectory() as folder:
        before = cpu_seconds("solve", *search)
        split = cpu_seconds("split", folder, "--parts", parts, *search)
        times = [cpu_seconds("work", folder, "--part", part) for part in range(parts)]
        whole = (before + cpu_seconds("solve", *search)) / 2
    print(f"unsplit {whole:.2f} s; split {split:.2f} s; parts {sum(times):.2f} s ({sum(times) / whole:.1%})")
    print(f"largest part: {max(times) / whole:.2%} of the unsplit search")
    for workers in (16, 32, 64, 128, 256):
        print(f"{workers} workers: about {whole / makespan(times, workers):.0f} times as fast")


if __name__ == "__main__":
    main()
