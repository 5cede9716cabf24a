"""Each solver returns the marks of a ruler that it proved optimal, or None if time ran out."""

import itertools
import subprocess
import time
from collections.abc import Callable

from case import Case
from ortools.sat.python import cp_model

Solver = Callable[[Case, float], list[int] | None]


def minruler(command: list[str]) -> Solver:
    """The command has the time limit."""

    def solve(case: Case, _seconds: float) -> list[int] | None:
        report = case.report(command)
        return report["marks"] if report["status"] == "optimal" else None

    return solve


def contest_program(command: list[str]) -> Solver:
    """For exact lengths only."""

    def solve(case: Case, seconds: float) -> list[int] | None:
        text = f"{len(case.lengths)}\n{' '.join(map(str, case.lengths))}\n0\n"
        try:
            done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            return None
        return [int(mark) for mark in done.stdout.split()[3:]] if done.returncode == 0 else None

    return solve


def cp_sat(case: Case, seconds: float) -> list[int] | None:
    """One integer for each mark, and one model for each number of marks, from the counting bound up."""
    deadline = time.perf_counter() + seconds
    pairs = len(unshared(case))
    count = next(marks for marks in itertools.count(2) if marks * (marks - 1) // 2 >= pairs)
    while (left := deadline - time.perf_counter()) > 0:
        model, marks = ruler_model(case, count)
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = left
        # It proves more with these settings than with its defaults on several workers.
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0
        status = solver.solve(model)
        if status != cp_model.INFEASIBLE:
            return None if status == cp_model.UNKNOWN else [solver.value(mark) for mark in marks]
        count += 1
    return None


def unshared(case: Case) -> list[int]:
    """The indices of as many lengths as possible of which no two can share a pair."""
    indices = []
    covered = 0
    for index, (low, high) in enumerate(case.intervals()):
        if case.repeats or low > covered:
            indices.append(index)
            covered = high
    return indices


def ruler_model(case: Case, count: int) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    intervals = case.intervals()
    shortest, longest = intervals[-1]
    model = cp_model.CpModel()
    marks = [model.new_int_var(0, longest, f"mark {index}") for index in range(count)]
    model.add(marks[0] == 0)
    model.add(marks[-1] >= shortest)
    for left, right in itertools.pairwise(marks):
        model.add(left < right)
    # Rules out mirror images.
    model.add(marks[1] - marks[0] <= marks[-1] - marks[-2])

    pairs = list(itertools.combinations(marks, 2))
    measures = [[model.new_bool_var("") for _ in pairs] for _ in intervals]
    for (low, high), choices in zip(intervals, measures, strict=True):
        model.add_exactly_one(choices)
        for (left, right), choice in zip(pairs, choices, strict=True):
            model.add_linear_constraint(right - left, low, high).only_enforce_if(choice)
    for uses in zip(*(measures[index] for index in unshared(case)), strict=True):
        model.add_at_most_one(uses)
    return model, marks
