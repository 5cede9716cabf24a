"""Lists that no solver proves: how few marks minruler finds in the time, and how many it proves necessary."""

import itertools
import json
import statistics
import subprocess
from dataclasses import dataclass

from families import Family


@dataclass(frozen=True)
class Bounds:
    """Medians over the lists of one size."""

    marks: float
    lower_bound: float


def stopped_search(command: list[str], lengths: list[int]) -> tuple[int, int]:
    """The marks of the best ruler, once it is verified, and the lower bound."""
    done = subprocess.run([*command, "--format", "json", *map(str, lengths)], stdout=subprocess.PIPE)
    report = json.loads(done.stdout)
    marks = report["marks"]
    measured = {right - left for left, right in itertools.combinations(marks, 2)}
    if not measured >= set(lengths) or marks[-1] - marks[0] != max(lengths):
        raise SystemExit(f"WRONG: minruler gave {marks} for {lengths}")
    return len(marks), report["lower_bound"]


def bound_family(family: Family, command: list[str], seeds: int) -> dict[int, Bounds]:
    results = {}
    for size in family.sizes:
        runs = [stopped_search(command, lengths) for lengths in family.lists(size, seeds)]
        results[size] = bounds = Bounds(*map(statistics.median, zip(*runs, strict=True)))
        print(
            f"{family.name:10} {size:4} {bounds.marks:g} marks, at least {bounds.lower_bound:g}", flush=True
        )
    return results
