"""Numbers from files, read as the command reads them."""

from __future__ import annotations

import os
import warnings
from decimal import Decimal
from typing import Literal

from minruler import _native


class ReadWarning(UserWarning):
    """What `read` skipped, chose, or took in doubt."""


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    kind: Literal["length", "arc", "position", "gap"] = "length",
    decimal_comma: bool = False,
    thousands: bool = False,
    counted: bool = False,
    signed: bool = False,
    tolerances: bool = True,
    unit: Literal["mm", "cm", "m", "in"] | None = None,
) -> list[float | Decimal | str]:
    """Read the numbers of a list or a table, for `solve` or `check`.

    A whole number is an `int`. Any other is a `float`, or a `Decimal` if no float prints as it. A length
    with a tolerance is a string such as "12.7±0.1", which `solve` and `check` take.

    Args:
        path: A text file of up to 16 MiB, in any common encoding.
        column: The column to take: its heading, its number from 1, or "all".
        kind: What the numbers stand for. Arcs may be 0, positions negative, and `1^3` is three gaps of 1.
        decimal_comma: A comma between digits is a decimal point, as in 1,5.
        thousands: Digits are grouped in thousands, as in 1,435.
        counted: The first number says how many follow.
        signed: The numbers are all the differences of a ruler. The positive ones are returned.
        tolerances: If false, a column of tolerances is skipped, and a number with one is refused.
        unit: The unit of the result. Numbers with another, such as `1/4"` or those under "length (cm)", are
            converted. Without it, a number with a unit is refused.

    Raises:
        ValueError: For what is ambiguous or no number, with the line and the way out.
        OSError: If the file cannot be read.

    Warns:
        ReadWarning: For each thing that was skipped, chosen, or taken in doubt.
    """
    try:
        numbers, notes = _native.read(locals())
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None
    for note in notes:
        warnings.warn(f"{os.fspath(path)}: {note}", ReadWarning, stacklevel=2)
    return [_exact(number) if tolerance is None else number + tolerance for number, tolerance in numbers]


def _exact(text: str) -> float | Decimal:
    if "." not in text:
        return int(text)
    rounded = float(text)
    return rounded if Decimal(repr(rounded)) == Decimal(text) else Decimal(text)
