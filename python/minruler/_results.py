"""What the functions return. The fields are the keys of the command's JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from decimal import Decimal
from itertools import pairwise
from typing import Any, Literal, TypeVar, cast

from minruler import _native

R = TypeVar("R", bound="Result")


class _DrawnOnDemand:
    """The field `svg`. A property would be unknown to `dataclasses.asdict` and to the constructor."""

    def __get__(self, result: Result | None, owner: type) -> Any:
        if result is None:
            return self
        if "svg" not in vars(result):
            vars(result)["svg"] = _native.draw(result._picture, None, None, False)
        return vars(result)["svg"]

    def __set__(self, result: Result, drawing: object) -> None:
        # Where no drawing is given, the constructor passes the field's default, which is this object.
        if drawing is not self:
            vars(result)["svg"] = drawing


@dataclass(frozen=True, kw_only=True)
class Result:
    """Positions are ints, or floats where the input had decimals."""

    status: str
    marks: list[float] | None
    """The positions of the marks, ascending; None without a ruler."""
    length: float | None
    lower_bound: int | None = None
    """From `solve` and `cover`: it is proved that no ruler has fewer marks. None where no number would do."""
    close_pairs: list[int] | None = field(default=None, repr=False, compare=False)
    """For an array: the numbers of pairs at the first three lags."""
    array: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    """From `longest` and `check`: the figures by which papers compare arrays."""
    unit: str | None = field(default=None, repr=False)
    svg: str = field(default=cast(str, _DrawnOnDemand()), repr=False, compare=False)
    """A picture of the ruler, drawn when it is first asked for. A notebook shows it by itself."""
    _text: str = field(repr=False, compare=False)
    _picture: str = field(default="", repr=False, compare=False)
    _json: str = field(default="", repr=False, compare=False)

    @property
    def gaps(self) -> list[float] | None:
        """The distances between neighbours, of which the last closes a circle; None without a ruler."""
        # Floats would make 0.3 - 0.1 into 0.19999999999999998.
        exact = json.loads(self._as_json(), parse_float=Decimal)
        marks = exact.get("marks")
        if marks is None:
            return None
        if exact.get("modulus"):
            marks.append(marks[0] + exact["modulus"])
        gaps = [right - left for left, right in pairwise(marks)]
        return [int(gap) if gap == int(gap) else float(gap) for gap in gaps]

    @property
    def witnesses(self) -> list[dict[str, float | None]]:
        """For each length, `{"length": ..., "from": ..., "to": ...}`. A cover has all residues but 0."""
        return cast(list[dict[str, float | None]], json.loads(_native.witnesses(self._picture)))

    def to_dict(self, *, pairs: bool = False) -> dict[str, Any]:
        """The JSON of the command with `--stats`, as plain data. With `pairs` it has the witnesses too."""
        data: dict[str, Any] = json.loads(self._as_json())
        if pairs:
            data["witnesses"] = self.witnesses
        return data

    def _as_json(self) -> str:
        if self._json:
            return self._json
        # A result that was pickled before version 0.3 has only its fields.
        names = [
            entry.name for entry in fields(self) if entry.name != "svg" and not entry.name.startswith("_")
        ]
        return json.dumps({name: getattr(self, name) for name in names})

    def to_svg(
        self,
        *,
        title: str | None = None,
        true_scale: Literal["mm", "cm", "m", "in"] | None = None,
        plain: bool = False,
    ) -> str:
        """The picture, with a heading of your own, as a template to print at 1:1, or plain for a paper."""
        if title is None and true_scale is None and not plain:
            return self.svg
        return _native.draw(self._picture, title, true_scale, plain)

    def __str__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, kw_only=True)
class Search(Result):
    """The result of any search. `status` is "optimal", "feasible", "infeasible" or "unknown"."""

    count: int | None = None
    """With `count=True`: the number of optimal rulers. Partial if the search was stopped."""
    rulers: list[list[float]] | None = field(default=None, repr=False)
    """With `all=True`: the optimal rulers. Partial if the search was stopped."""
    reason: str | None = None
    """Why there is no ruler, or no proof."""
    lengths: list[float | list[int]] | None = field(default=None, repr=False, compare=False)
    """What was asked: numbers, and `[first, last]` for a run of whole numbers."""
    rules: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    """The rules that applied, as keywords of `solve` and `check`."""
    stats: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    """`version`, `seconds`, `steps`, `engines`, and `bound_source`: what gave the proved bound."""


@dataclass(frozen=True, kw_only=True)
class Outcome(Search):
    """The result of `solve`."""

    length_proved: bool
    grid: float
    """The marks lie on multiples of this."""
    modulus: float | None = field(default=None, repr=False)
    """With `modulo`: the size of the circle, which has no `length`."""
    fit: list[dict[str, float | None]] | None = field(default=None, repr=False)
    """Under tolerances, for each length: `length`, `low`, `high`, `from`, `to`, `distance` and `error`."""
    worst_error: float | None = field(default=None, repr=False)
    """Under tolerances: the greatest error as a share of its tolerance, from 0 to 1."""
    rounded: bool = field(default=False, repr=False)
    """Whether the tolerances were rounded inward to fit the grid."""
    unique: bool | None = field(default=None, repr=False)
    """With `all=True` under tolerances: whether the map is unique. None if that is not settled."""
    precision: float | None = field(default=None, repr=False)
    """With `all=True` under tolerances: rulers whose marks differ by no more than this count as one."""


@dataclass(frozen=True, kw_only=True)
class Longest(Search):
    """The result of `longest`. `marks` can be None only under rules beyond `longer` and `robust`."""

    marks: list[float] | Any
    length: float | Any
    reach: int
    """The ruler measures every length from 1, or from `min_gap`, to this."""
    reach_upper_bound: int
    """It is proved that no ruler reaches farther."""
    comparison: list[dict[str, Any]] | None = field(default=None, repr=False, compare=False)
    """With `compare=True`: the result and the standard arrays, each with its `name`, `marks` and figures."""


@dataclass(frozen=True, kw_only=True)
class Cover(Search):
    """The result of `cover`. A circle has no `length`."""

    length: None = field(default=None, repr=False)
    modulus: int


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
    modulus: int | None = None
    broken_rules: list[str]
    pairs: list[dict[str, float]] = field(repr=False)
    """For each length: `{"length": ..., "pairs": ...}`."""
    fit: list[dict[str, float | None]] | None = field(default=None, repr=False)
    """Under tolerances: as in an `Outcome`. A missing length has None for its pair and its error."""
    worst_error: float | None = field(default=None, repr=False)
    """Under tolerances: the greatest error as a share of its tolerance, from 0 to 1."""
    rounded: bool = field(default=False, repr=False)
    """Whether the tolerances were rounded inward to fit the grid."""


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
    as_json, text, picture = rendered
    known = {entry.name for entry in fields(kind)}
    return kind(
        **{key: value for key, value in json.loads(as_json).items() if key in known},
        _text=text,
        _picture=picture,
        _json=as_json,
    )


def parse_ending(kind: type[R], rendered: tuple[str, str, str] | None, error: BaseException | None) -> R:
    """The result of a search, or the exception that ended it, which then carries the result."""
    result = None if rendered is None else parse(kind, rendered)
    if error is None:
        assert result is not None
        return result
    if isinstance(error, KeyboardInterrupt | OSError):
        vars(error)["result"] = result
    raise error


def parse_progress(marks: list[str] | None, **others: Any) -> Progress:
    return Progress(marks=None if marks is None else json.loads(f"[{','.join(marks)}]"), **others)
