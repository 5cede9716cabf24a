import dataclasses
import doctest
import os
import pickle
import runpy
import signal
import threading
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import minruler

ROOT = Path(__file__).parents[2]
ENDLESS = range(1, 301)
# A test that waits for something gives up after these seconds, which no busy machine comes near.
PATIENCE = 300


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
    assert "`longer`" in minruler.solve(range(2, 19), min_gap=2).reason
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


def test_coupling_limits_and_zones_in_every_spelling():
    array = minruler.longest(7, max_pairs={1: 1}, avoid=[(4, 6), 9])
    assert array.close_pairs[0] == 1
    assert not {4, 5, 6, 9} & set(array.marks)
    assert minruler.longest(7, max_pairs=[(1, 1)], avoid=[range(4, 7), np.int64(9)]) == array
    assert minruler.check(array.marks, **array.rules).passed
    assert not minruler.check([0, 1, 2], max_pairs={1: 1}).passed
    assert minruler.solve([1, 3], avoid=np.array([[0.5, 1.5]])).marks == [0, 2, 3]
    assert minruler.longest(4, max_pairs={1: 0}).marks is None
    assert minruler.longest(6, count=True).count == 6


def test_check_takes_arrays_as_they_are_published():
    assert minruler.check(np.array([-6, -5, -4, 0, 4, 7])).marks == [-6, -5, -4, 0, 4, 7]
    assert minruler.check([0, 0.5, 2, 3], step=Fraction(1, 2)).passed
    assert minruler.check([0, 1], modulo=5).missing == [2, 3]


def test_cover():
    ring = minruler.cover(7, all=True)
    assert (ring.status, ring.modulus, ring.lower_bound, len(ring.rulers)) == ("optimal", 7, 3, 6)
    assert minruler.check(ring.marks, modulo=7).passed
    assert minruler.cover(8, max_marks=3).status == "infeasible"


def test_a_known_ruler_is_audited():
    assert minruler.solve(range(1, 7), start=[0, 1, 2, 3, 6]).length == 6
    with pytest.raises(ValueError, match="length 2"):
        minruler.solve(range(1, 7), start=[0, 1, 6])


def test_statistics_are_printed_on_request():
    outcome = minruler.solve(range(1, 40), stats=True)
    assert outcome.stats["version"] == minruler.__version__
    assert f"steps    {outcome.stats['steps']}" in str(outcome)
    assert "steps" not in str(minruler.solve(range(1, 40)))


def test_a_table_is_refused_by_name():
    class DataFrame(list):
        columns = (0, 1)

    with pytest.raises(ValueError, match="a DataFrame is a table"):
        minruler.check(DataFrame([0, 1]))


def test_pictures_are_drawn_only_when_asked_for():
    pickled = pickle.dumps(minruler.solve([1, 3]))
    assert b"<svg" not in pickled
    assert "R&amp;D" in pickle.loads(pickled).to_svg(title="R&D", true_scale="cm")


def test_the_picture_is_a_field():
    outcome = minruler.solve([1, 3])
    assert "svg" not in vars(outcome)
    fields = dataclasses.asdict(outcome)
    assert fields["svg"].startswith("<svg")
    assert minruler.Outcome(**fields) == outcome
    assert dataclasses.replace(outcome, svg="<svg/>").svg == "<svg/>"
    with pytest.raises(dataclasses.FrozenInstanceError):
        outcome.svg = ""


def test_pickles_of_the_first_release_load():
    outcome = pickle.loads(
        b"cminruler._results\nOutcome\n)\x81}(Vstatus\nVoptimal\nVmarks\n(I0\nI3\nlVlength\nI3\n"
        b"Vlower_bound\nI2\nVsvg\nV<svg/>\nV_text\nVOptimal\nVlength_proved\nI01\nVgrid\nI1\n"
        b"Vcount\nNVrulers\nNVreason\nNub."
    )
    assert outcome == minruler.solve([3])
    assert (outcome.svg, outcome.to_svg(), str(outcome), outcome.stats) == (
        "<svg/>",
        "<svg/>",
        "Optimal",
        None,
    )


def test_results_pickle_and_draw_themselves():
    for result in [
        minruler.solve([1, 3]),
        minruler.solve([1, 3], max_marks=2),
        minruler.longest(5),
        minruler.cover(13),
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
        ([3], {"max_pairs": [1, 2]}, "max_pairs maps"),
        ([3], {"avoid": [(1, 2, 3)]}, "avoid"),
        ([Fraction(1, 3)], {}, "1/3"),
        ([3], {"time_limit": -1}, "time_limit"),
        ([3], {"count": True, "marks_only": True}, "`marks_only`"),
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
        minruler.solve(range(1, 140), progress=watch, time_limit=PATIENCE)
    assert seen[0].marks[-1] == 139
    assert 0 <= seen[-1].share_done <= 1


@pytest.fixture
def ctrl_c_raises():
    """A shell starts a background job with Ctrl-C ignored, and Python then installs no handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_from_another_thread_interrupts_and_saves(tmp_path, ctrl_c_raises):
    checkpoint = tmp_path / "search.json"
    has_ended = threading.Event()

    # This thread can only run if the search has released the interpreter lock.
    def interrupt_once_under_way():
        while not has_ended.wait(0.01):
            if checkpoint.exists():
                os.kill(os.getpid(), signal.SIGINT)
                return

    threading.Thread(target=interrupt_once_under_way).start()
    try:
        with pytest.raises(KeyboardInterrupt) as interrupt:
            minruler.solve(ENDLESS, checkpoint=checkpoint, time_limit=PATIENCE)
    finally:
        has_ended.set()
    assert interrupt.value.result.reason == "the search was interrupted"
    assert minruler.check(interrupt.value.result.marks, ENDLESS).passed
    with pytest.raises(ValueError, match="another problem"):
        minruler.solve([1, 2], checkpoint=tmp_path / "search.json")


def test_a_failed_save_carries_the_best_result(tmp_path):
    folder = tmp_path / "job"
    folder.mkdir()

    def take_the_folder_away(_):
        if folder.exists():
            folder.rename(tmp_path / "gone")

    with pytest.raises(OSError, match="cannot write") as failure:
        minruler.solve(
            ENDLESS, checkpoint=folder / "search.json", progress=take_the_folder_away, time_limit=0.2
        )
    assert failure.value.result.status == "feasible"


def test_the_documented_examples_hold(capsys):
    manual = str(ROOT / "docs/python.md")
    for examples in [doctest.testmod(minruler), doctest.testfile(manual, module_relative=False)]:
        assert examples.attempted > 0
        assert examples.failed == 0
    runpy.run_path(str(ROOT / "examples/sensor_array.py"), run_name="__main__")
    assert f"```text\n{capsys.readouterr().out}```" in (ROOT / "docs/guide.md").read_text()


def test_arcs_on_a_circle_and_classes():
    ring = minruler.solve([0, 0.2, 0.3, 0.5, 1.1], modulo="max", all=True, distinct=True)
    assert (ring.rulers, ring.modulus, ring.length) == ([[0, 0.2, 0.5]], 1.1, None)
    assert minruler.check(ring.marks, [0.9, 0.8], modulo=1.1).passed
    assert minruler.cover(14, count=True, distinct=True).count == 25
    assert {2, 5} <= set(minruler.cover(13, keep=[2, 5]).marks)
    with pytest.raises(ValueError, match="`longer`"):
        minruler.solve([2, 3], modulo=10, longer=True)


def test_gaps_are_exact_and_close_a_circle():
    assert minruler.solve([0.1, 0.2, 0.3]).gaps == [0.1, 0.2]
    assert minruler.check([1, 2, 4], modulo=7).gaps == [1, 2, 4]
    assert minruler.solve([1, 2, 4], max_marks=2).gaps is None


def test_a_cover_has_a_witness_for_every_residue():
    cover = minruler.cover(20)
    assert [witness["length"] for witness in cover.witnesses] == list(range(1, 20))
    for witness in cover.witnesses:
        assert (witness["to"] - witness["from"]) % 20 == witness["length"]
        assert {witness["from"], witness["to"]} <= set(cover.marks)


def test_a_result_is_plain_data():
    outcome = minruler.solve([5, 15, 20])
    assert outcome.to_dict()["marks"] == outcome.marks
    assert "witnesses" not in outcome.to_dict()
    assert outcome.to_dict(pairs=True)["witnesses"][0] == {"length": 5, "from": 0, "to": 5}


def test_an_array_is_compared_and_drawn_plain():
    array = minruler.longest(6, compare=True)
    assert [row["name"] for row in array.comparison] == ["minruler", "uniform", "nested", "coprime", "MISC"]
    assert array.array["uniform_dof"] == 27
    assert "nested" in str(array)
    assert "nested" in array.svg
    assert "Sensor position" in minruler.longest(6).to_svg(plain=True)


def test_a_result_from_an_older_pickle_has_gaps_and_data():
    outcome = minruler.solve([0.1, 0.2, 0.3])
    del vars(outcome)["_json"]
    restored = pickle.loads(pickle.dumps(outcome))
    assert restored.gaps == [0.1, 0.2]
    assert restored.to_dict()["marks"] == [0, 0.1, 0.3]
