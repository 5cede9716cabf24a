"""Times each solver on growing lists of each kind, until its median run passes the time limit."""

import argparse
import csv
import math
import os
import statistics
import time
from collections.abc import Iterable
from pathlib import Path

from case import MINRULER, Case
from families import FAMILIES, LARGE, Family
from large import Bounds, bound_family
from matplotlib.figure import Figure
from solvers import Solver, contest_program, cp_sat, minruler

ROOT = Path(__file__).parents[1]
# Median seconds by solver and size; infinite where time ran out.
Timings = dict[str, dict[int, float]]


def time_one(name: str, solver: Solver, case: Case, limit: float, fewest: dict[Case, int]) -> float:
    """Infinite unless the answer comes in time, is a ruler, and is as small as the first solver's."""
    start = time.perf_counter()
    marks = solver(case, limit)
    seconds = time.perf_counter() - start
    if marks is None or seconds > limit:
        return math.inf
    if not case.is_measured_by(marks) or fewest.setdefault(case, len(marks)) != len(marks):
        print(f"WRONG or in dispute: {name} gave {marks} for {case}")
        return math.inf
    return seconds


def time_family(family: Family, solvers: dict[str, Solver], seeds: int, limit: float) -> Timings:
    timings: Timings = {name: {} for name in solvers}
    fewest: dict[Case, int] = {}
    for name, solver in solvers.items():
        for size in family.sizes:
            runs: list[float] = []
            cases = family.cases(size, seeds)
            for case in cases:
                # Once most runs have timed out, the median is known.
                is_lost = runs.count(math.inf) > len(cases) // 2
                runs.append(math.inf if is_lost else time_one(name, solver, case, limit, fewest))
            timings[name][size] = median = statistics.median(runs)
            print(f"{family.name:10} {size:4} {name:10} {median:9.3f} s", flush=True)
            if median == math.inf:
                break
    return timings


def plot(results: list[tuple[Family, Timings]], large: dict[int, Bounds], limit: float, path: Path) -> None:
    figure = Figure(figsize=(12, 9), layout="constrained")
    for number, (family, timings) in enumerate(results, 1):
        axes = figure.add_subplot(3, 3, number, title=family.name, xlabel=family.axis, ylabel="seconds")
        for name, medians in timings.items():
            proved = {size: seconds for size, seconds in medians.items() if seconds < math.inf}
            (line,) = axes.semilogy(list(proved), list(proved.values()), marker="o", label=name)
            for size in medians.keys() - proved.keys():
                axes.plot(size, limit, marker="x", color=line.get_color())
        axes.axhline(limit, color="grey", linestyle=":", label="time limit (x: not proved)")
        axes.xaxis.get_major_locator().set_params(integer=True)
    if results:
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    if large:
        axes = figure.add_subplot(3, 3, len(results) + 1, title=LARGE.name, xlabel=LARGE.axis, ylabel="marks")
        axes.plot(
            list(large), [size + 1 for size in large], ":", color="grey", label="a mark for each length"
        )
        axes.plot(list(large), [bounds.marks for bounds in large.values()], "o-", label="found")
        axes.plot(
            list(large), [bounds.lower_bound for bounds in large.values()], "s--C0", label="lower bound"
        )
        axes.legend()
    figure.savefig(path, metadata={"Date": None})


def write_table(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def main() -> None:
    names = [family.name for family in [*FAMILIES, LARGE]]
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=names, default=names)
    parser.add_argument("--program", action="append", default=[], type=Path, help="a contest-format solver")
    parser.add_argument("--minruler", type=Path, default=MINRULER, help="another build")
    parser.add_argument("--limit", type=float, default=5, help="seconds for one list (default: 5)")
    parser.add_argument("--seeds", type=int, default=3, help="lists of each size (default: 3)")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="for minruler")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "target/bench", help="folder for the tables and plot"
    )
    arguments = parser.parse_args()

    flags = ["--threads", str(arguments.threads), "--time-limit", str(arguments.limit)]
    command = [str(arguments.minruler), "solve", *flags]
    solvers = {"minruler": minruler(command), "CP-SAT": cp_sat}
    programs = {path.name: contest_program([str(path.resolve())]) for path in arguments.program}
    results = []
    for family in FAMILIES:
        if family.name in arguments.kinds:
            # The contest format has no tolerances.
            entrants = solvers if family.percent else solvers | programs
            results.append((family, time_family(family, entrants, arguments.seeds, arguments.limit)))
    large = bound_family(LARGE, command, arguments.seeds) if LARGE.name in arguments.kinds else {}

    arguments.out.mkdir(parents=True, exist_ok=True)
    write_table(
        arguments.out / "timings.csv",
        ["kind", "size", "solver", "median_seconds"],
        (
            [family.name, size, name, f"{median:.4f}"]
            for family, timings in results
            for name, medians in timings.items()
            for size, median in medians.items()
        ),
    )
    write_table(
        arguments.out / "large.csv",
        ["size", "median_marks", "median_lower_bound"],
        ([size, bounds.marks, bounds.lower_bound] for size, bounds in large.items()),
    )
    plot(results, large, arguments.limit, arguments.out / "timings.svg")
    print(f"wrote timings.csv, large.csv and timings.svg in {arguments.out}")


if __name__ == "__main__":
    main()
