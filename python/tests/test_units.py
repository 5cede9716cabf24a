"""Units and fractions."""

from fractions import Fraction
from pathlib import Path

import pytest

import minruler


def test_strings_are_converted_to_the_unit() -> None:
    result = minruler.solve(['1/4"', "1 cm"], keep=["0.25in"], unit="mm")
    assert result.marks == [0, 6.35, 10]
    assert "length 10 mm" in str(result)
    assert minruler.check([0, "1in"], ["25.5mm"], tolerance="0.01cm", unit="mm").passed


def test_fractions_come_back() -> None:
    for result in minruler.solve([Fraction(23, 32), 0.5]), minruler.solve(["23/32", "1/2"]):
        assert result.length == 0.71875
        assert "length 23/32" in str(result)
        assert "23/32" in result.svg


def test_a_unit_needs_the_keyword() -> None:
    with pytest.raises(ValueError, match="`unit`"):
        minruler.solve(["6mm"])


def test_no_finite_decimal_needs_a_tolerance() -> None:
    with pytest.raises(ValueError, match="give it a tolerance"):
        minruler.solve(["6mm"], unit="in")
    assert minruler.solve(["6mm"], tolerance="0.1mm", unit="in").rounded


def test_read_converts(tmp_path: Path) -> None:
    path = tmp_path / "sizes.txt"
    path.write_text("1/4 in\n3 cm\n5\n")
    assert minruler.read(path, unit="mm") == [6.35, 30, 5]
