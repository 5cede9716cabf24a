import math
import pickle

import numpy as np
import pytest

import minruler

GAUGE = [6, 6.35, 9.525, 10, 12, 12.7, 18, 19.05, 25.4, 32]


def intervals(result):
    return [(entry["low"], entry["high"]) for entry in result.fit]


@pytest.mark.parametrize(
    ("lengths", "tolerance", "expected"),
    [
        ([10, 20], 0.5, [(9.5, 10.5), (19.5, 20.5)]),
        ([10, 20], np.array(0.5), [(9.5, 10.5), (19.5, 20.5)]),
        ([10, 20], "10%", [(9, 11), (18, 22)]),
        ([10, "20 +2/-1"], 1, [(9, 11), (19, 22)]),
        ([20, 10], ["5%", 2], [(8, 12), (19, 21)]),
        (np.array([10.0, 20.0]), np.array([0.5, math.nan]), [(9.5, 10.5), (20, 20)]),
        (["10±1", 20], [None, 2], [(9, 11), (18, 22)]),
    ],
)
def test_each_way_to_give_tolerances(lengths, tolerance, expected):
    assert intervals(minruler.check([0, 10, 30], lengths, tolerance=tolerance)) == expected
    assert intervals(minruler.solve(lengths, tolerance=tolerance)) == expected


@pytest.mark.parametrize(
    ("lengths", "tolerance", "message"),
    [
        ([5], -1, "tolerance: `-1` is not a tolerance: it is negative"),
        ([5], math.nan, "tolerance: `nan`"),
        ([5], [5], "reaches zero"),
        ([5, 7], [1], "1 are given for 2 lengths"),
        ([5], {5: 1}, "in the order of the lengths"),
        (["5±1"], [2], "has its own"),
        ([0.1 + 0.2, 1], None, "`tolerance`"),
    ],
)
def test_bad_tolerances_are_refused(lengths, tolerance, message):
    with pytest.raises(ValueError, match=message):
        minruler.solve(lengths, tolerance=tolerance)


def test_a_list_of_tolerances_needs_lengths():
    with pytest.raises(ValueError, match="2 are given for 0 lengths"):
        minruler.check([0, 1, 3], tolerance=[0.1, 0.2])


def test_a_gauge_needs_fewer_holes():
    outcome = minruler.solve(GAUGE, tolerance=0.1)
    assert (outcome.status, len(outcome.marks), outcome.length_proved) == ("optimal", 7, False)
    assert 0 < outcome.worst_error <= 1
    assert minruler.check(outcome.marks, GAUGE, tolerance=0.1).passed
    assert not minruler.check(outcome.marks, GAUGE).passed
    assert pickle.loads(pickle.dumps(outcome)) == outcome


def test_floats_at_full_precision_give_a_unique_map():
    lengths = [math.sqrt(2), math.pi, math.sqrt(2) + math.pi]
    outcome = minruler.solve(lengths, tolerance=1e-3, all=True)
    assert (len(outcome.marks), outcome.rounded, outcome.unique) == (3, True, True)
    assert outcome.precision == pytest.approx(1e-3)


def test_results_without_tolerances_have_no_fit():
    for result in [minruler.solve([1, 3], tolerance=0), minruler.check([0, 1, 3])]:
        assert (result.fit, result.worst_error, result.rounded) == (None, None, False)


def test_read_gives_tolerances_that_solve_takes(tmp_path):
    path = tmp_path / "parts.csv"
    path.write_text("length,tolerance\n12.7,0.1\n20,\n")
    with pytest.warns(minruler.ReadWarning) as caught:
        lengths = minruler.read(path)
        assert minruler.read(path, tolerances=False) == [12.7, 20]
    assert "skipped what may be tolerances" in str(caught[-1].message)
    assert lengths == ["12.7±0.1", 20]
    assert intervals(minruler.solve(lengths)) == [(12.6, 12.8), (20, 20)]
