"""Lists that no solver proves: how few marks minruler finds in the time, and how many it proves necessary."""

import statistics
from dataclasses import dataclass

from families import Family


@dataclass(frozen=True)
class Bounds:
    """Medians over the lists of one size."""

    marks: float
    lower_bound: float


def bound_family(family: Family, command: list[str], seeds: int) -> dict[int, Bounds]:
    results = {}
    for size in family.sizes:
        reports = [case.report(command) for case in family.cases(size, seeds)]
        results[size] = bounds = Bounds(
            marks=statistics.median(len(report["marks"]) for report in reports),
            lower_bound=statistics.median(report["lower_bound"] for report in reports),
        )
        print(
            f"{family.name:10} {size:4} {bounds.marks:g} marks, at least {bounds.lower_bound:g}", flush=True
        )
    return results
