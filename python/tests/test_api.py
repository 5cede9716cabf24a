import doctest
import os
import pickle
import runpy
import signal
import threading
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import minruler

ROOT = Path(__file__).parents[2]
ENDLESS = range(1, 301)


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, lambda values: np.array(values, dtype=float)])
def test_takes_any_iterable_of_numbers(kind):
    outcome = minruler.solve(kind([5, 15, 20, 25, 35, 40]))
    assert (outcome.status, outcome.marks, outcome.length, outcome.lower_bound) == (
        "optimal",
        [0, 5, 25, 40],
        40,
        4,
    )


@pytest.mark.parametrize("number", [float, np.float32, Decimal])
def test_decimals_are_exact(number):
    outcome = minruler.solve([number("0.1"), number("0.2"), number("0.3")])
    assert (outcome.marks, outcome.grid) == ([0, 0.1, 0.3], 0.1)


def test_passes_every_rule_on():
    assert minruler.solve(range(1, 19), longer=True).length == 24
    assert minruler.solve([5, 8, 10, 11, 12], max_length=13).length == 13
    assert minruler.solve(range(1, 19), max_marks=7).status == "infeasible"
    assert minruler.solve([2, 2, 4], repeats=True).marks == [0, 2, 4]
    assert "--longer" in minruler.solve(range(2, 19), min_gap=2).reason
    assert len(minruler.solve([185, 230], keep=np.array([0, 185, 250])).marks) == 4
    assert len(minruler.solve(range(1, 10), robust=True).marks) == 7
    assert minruler.solve(range(1, 7), all=True).rulers == [[0, 1, 4, 6], [0, 2, 5, 6]]
    assert minruler.solve(range(1, 14), count=True, threads=2).count == 6
    assert not minruler.solve([5, 8, 10, 11, 12], longer=True, marks_only=True).length_proved


def test_longest_and_check():
    array = minruler.longest(np.int64(8), robust=True)
    assert (array.status, array.reach, array.reach_upper_bound) == ("optimal", 12, 12)
    assert minruler.check(array.marks, robust=True).passed
    report = minruler.check([1, 3, 3], gaps=True)
    assert (report.status, report.marks, report.missing) == ("failed", [0, 1, 4, 7], [2, 5])
    assert minruler.check([0, 1, 4, 7], [3, 7]).essential == [0, 4, 7]


def test_results_pickle_and_draw_themselves():
    for result in [
        minruler.solve([1, 3]),
        minruler.solve([1, 3], max_marks=2),
        minruler.longest(5),
        minruler.check([0, 2]),
    ]:
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result
        assert str(copy) == str(result) != ""
        assert ElementTree.fromstring(copy._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("lengths", "keywords", "message"),
    [
        ([], {}, "no lengths given"),
        ([3, 0], {}, "a length is zero"),
        ([3, -1], {}, "`-1` is negative"),
        ([float("nan")], {}, "`nan` is not a number"),
        ([True], {}, "`True` is not a number"),
        ([10**13], {}, r"above the limit of 10\^12"),
        (range(1, 10**12), {}, "more than the limit of 100,000 lengths"),
        ("123", {}, "not as text"),
        (np.ones((2, 2)), {}, "is not a number"),
        ([3], {"max_marks": -1}, "max_marks"),
        ([3], {"time_limit": -1}, "time_limit"),
        ([3], {"count": True, "marks_only": True}, "--marks-only"),
    ],
)
def test_bad_input_is_a_value_error(lengths, keywords, message):
    with pytest.raises(ValueError, match=message):
        minruler.solve(lengths, **keywords)


def test_a_time_limit_returns_a_ruler_without_a_proof():
    outcome = minruler.solve(ENDLESS, time_limit=0)
    assert outcome.status == "feasible"
    assert outcome.lower_bound < len(outcome.marks)
    assert minruler.check(outcome.marks).passed


def test_an_exception_in_the_progress_callback_stops_the_search():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.share_done is not None:
            raise LookupError

    with pytest.raises(LookupError):
        minruler.solve(range(1, 140), progress=watch)
    assert seen[0].marks[-1] == 139
    assert 0 <= seen[-1].share_done <= 1


def test_ctrl_c_from_another_thread_interrupts_and_saves(tmp_path):
    # That thread can only run if the search has released the interpreter lock.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        minruler.solve(ENDLESS, checkpoint=tmp_path / "search.json")
    with pytest.raises(ValueError, match="another problem"):
        minruler.solve([1, 2], checkpoint=tmp_path / "search.json")


def test_the_documented_examples_hold(capsys):
    assert doctest.testmod(minruler).failed == 0
    assert doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False).failed == 0
    runpy.run_path(str(ROOT / "examples/sensor_array.py"), run_name="__main__")
    assert "every lag from -36 to 36" in capsys.readouterr().out
