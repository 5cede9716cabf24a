"""Each solver returns the marks of a ruler that it proved optimal, or None if time ran out."""

import itertools
import subprocess
import time
from collections.abc import Callable

from ortools.sat.python import cp_model

Solver = Callable[[list[int], float], list[int] | None]


def contest_program(command: list[str]) -> Solver:
    def solve(lengths: list[int], seconds: float) -> list[int] | None:
        case = f"{len(lengths)}\n{' '.join(map(str, lengths))}\n0\n"
        try:
            done = subprocess.run(command, input=case, capture_output=True, text=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            return None
        return [int(mark) for mark in done.stdout.split()[3:]] if done.returncode == 0 else None

    return solve


def cp_sat(lengths: list[int], seconds: float) -> list[int] | None:
    """One integer for each mark, and one model for each number of marks, from the counting bound up."""
    deadline = time.perf_counter() + seconds
    count = next(marks for marks in itertools.count(2) if marks * (marks - 1) // 2 >= len(lengths))
    while (left := deadline - time.perf_counter()) > 0:
        model, marks = ruler_model(lengths, count)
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


def ruler_model(lengths: list[int], count: int) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    model = cp_model.CpModel()
    marks = [model.new_int_var(0, max(lengths), f"mark {index}") for index in range(count)]
    model.add(marks[0] == 0)
    model.add(marks[-1] == max(lengths))
    for left, right in itertools.pairwise(marks):
        model.add(left < right)
    # Rules out mirror images.
    model.add(marks[1] - marks[0] <= marks[-1] - marks[-2])

    pairs = list(itertools.combinations(marks, 2))
    measures = [[model.new_bool_var("") for _ in pairs] for _ in lengths]
    for length, choices in zip(lengths, measures, strict=True):
        model.add_exactly_one(choices)
        for (left, right), choice in zip(pairs, choices, strict=True):
            model.add(right - left == length).only_enforce_if(choice)
    for uses in zip(*measures, strict=True):
        model.add_at_most_one(uses)
    return model, marks
