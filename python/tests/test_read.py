import warnings
from decimal import Decimal

import pytest

import minruler


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "parts.csv"
        path.write_text(text, encoding=encoding)
        return path

    return write


def test_a_clean_list_is_read_in_silence_and_solved(file):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        lengths = minruler.read(file("5 15 20 25 35 40"))
    assert minruler.solve(lengths).marks == [0, 5, 25, 40]


def test_notes_are_warnings_from_the_callers_line(file):
    with pytest.warns(minruler.ReadWarning) as caught:
        lengths = minruler.read(file("Teil;Zahl;Länge\nA;4;1½\nB;2;2\nAll;6;3½", "cp1252"), column="länge")
    assert lengths == [1.5, 2, 3.5]
    assert "parts.csv: line 4 was taken, but may be a total" in str(caught[-1].message)
    assert caught[-1].filename == __file__


@pytest.mark.filterwarnings("ignore::minruler.ReadWarning")
@pytest.mark.parametrize(
    ("text", "keywords", "numbers"),
    [
        ("1 5\n2 15", {"column": 2}, [5, 15]),
        ("1,435\n2", {"decimal_comma": True}, [1.435, 2]),
        ("1,435\n2", {"thousands": True}, [1435, 2]),
        ("2\n5 15", {"counted": True}, [5, 15]),
        ("-5 0 0 5", {"signed": True}, [5]),
        ("-1.5 0 2", {"kind": "position"}, [-1.5, 0, 2]),
        ("1^2 4", {"kind": "gap"}, [1, 1, 4]),
        ("100000000000.000001", {}, [Decimal("100000000000.000001")]),
    ],
)
def test_each_keyword(file, text, keywords, numbers):
    assert repr(minruler.read(file(text), **keywords)) == repr(numbers)


def test_errors_name_the_file_the_line_and_the_keyword(file, tmp_path):
    with pytest.raises(ValueError, match=r"parts\.csv: line 1: `1,435` is ambiguous: use `decimal_comma`"):
        minruler.read(file("1,435"))
    with pytest.raises(ValueError, match="kind must be"):
        minruler.read(file("5"), kind="size")
    with pytest.raises(FileNotFoundError, match="absent"):
        minruler.read(tmp_path / "absent")
