"""What the functions return. The fields are the keys of the command's JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

R = TypeVar("R", bound="Result")


@dataclass(frozen=True, kw_only=True)
class Result:
    """Positions are ints, or floats where the input had decimals."""

    status: str
    marks: list[float] | None
    """The positions of the marks, ascending; None without a ruler."""
    length: float | None
    lower_bound: int | None = None
    """From `solve`: it is proved that no ruler has fewer marks. None where no number would do."""
    svg: str = field(repr=False, compare=False)
    """A picture of the ruler. A notebook shows it by itself."""
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, kw_only=True)
class Outcome(Result):
    """The result of `solve`. `status` is "optimal", "feasible", "infeasible" or "unknown"."""

    length_proved: bool
    grid: float
    """The marks lie on multiples of this."""
    count: int | None = None
    """With `count=True`: the number of optimal rulers. Partial if the search was stopped."""
    rulers: list[list[float]] | None = field(default=None, repr=False)
    """With `all=True`: the optimal rulers. Partial if the search was stopped."""
    reason: str | None = None
    """Why there is no ruler, or no proof."""


@dataclass(frozen=True, kw_only=True)
class Longest(Result):
    """The result of `longest`. `status` is "optimal" if `reach` equals its bound, else "feasible"."""

    marks: list[float]
    length: float
    reach: int
    """The ruler measures every length from 1 to this."""
    reach_upper_bound: int
    """It is proved that no ruler reaches farther."""
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Check(Result):
    """The result of `check`. `status` is "passed" or "failed"."""

    marks: list[float]
    length: float
    passed: bool
    missing: list[float]
    essential: list[float]
    """The marks whose loss loses a length that is now measured."""
    reach: float
    """The end of the run of lengths without a hole."""
    grid: float
    broken_rules: list[str]
    pairs: list[dict[str, float]] = field(repr=False)
    """For each length: `{"length": ..., "pairs": ...}`."""


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A snapshot of a running search. Times are in seconds."""

    marks: list[float] | None
    """The best ruler so far."""
    lower_bound: int | None
    reach: int | None
    reach_upper_bound: int | None
    share_done: float | None
    """An estimate, from 0 to 1, of how much of the step to the next bound is done."""
    time_left: float | None
    """An estimate of the time to the next bound."""
    elapsed: float


def parse(kind: type[R], rendered: tuple[str, str, str]) -> R:
    as_json, text, svg = rendered
    known = {entry.name for entry in fields(kind)}
    return kind(
        **{key: value for key, value in json.loads(as_json).items() if key in known}, svg=svg, _text=text
    )


def parse_progress(marks: list[str] | None, **others: Any) -> Progress:
    return Progress(marks=None if marks is None else json.loads(f"[{','.join(marks)}]"), **others)
