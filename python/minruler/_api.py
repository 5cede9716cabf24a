"""The functions. They pass their arguments on to the Rust library, which takes each keyword by its name."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, TypeAlias

from minruler import _native
from minruler._dask import DaskCluster
from minruler._results import Check, Cover, Longest, Outcome, Progress, parse, parse_ending, parse_progress

if TYPE_CHECKING:
    from distributed import Client

Unit: TypeAlias = Literal["mm", "cm", "m", "in"]
Tolerances: TypeAlias = SupportsFloat | str | Iterable[SupportsFloat | str | None]
Caps: TypeAlias = Mapping[Any, int] | Iterable[tuple[SupportsFloat, int]]
Zones: TypeAlias = Iterable[SupportsFloat | str | Iterable[SupportsFloat | str]]


def solve(
    lengths: Iterable[SupportsFloat | str],
    *,
    tolerance: Tolerances | None = None,
    unit: Unit | None = None,
    modulo: SupportsFloat | str | None = None,
    longer: bool = False,
    max_length: SupportsFloat | str | None = None,
    max_marks: int | None = None,
    repeats: bool = False,
    min_gap: SupportsFloat | str | None = None,
    max_pairs: Caps = (),
    keep: Iterable[SupportsFloat | str] = (),
    avoid: Zones = (),
    robust: bool = False,
    all: bool = False,
    count: bool = False,
    distinct: bool = False,
    marks_only: bool = False,
    start: Iterable[SupportsFloat | str] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    stats: bool = False,
    progress: Callable[[Progress], object] | None = None,
    client: Client | None = None,
) -> Outcome:
    """Find the ruler with the fewest marks, then the shortest, that measures `lengths`.

    Args:
        lengths: A list, a range or a NumPy array. A float counts as it prints: 0.1 is a tenth. A string
            such as "12.7±0.1" is a length with a tolerance of its own. With a `Fraction`, or a string such as
            "23/32", the text and the picture of the result have fractions.
        tolerance: How far a distance may miss its length: `0.1`, `"0.5%"` or `"+0.2/-0.1"`, or a list or an
            array with one for each length. The ruler is then the best fit, and need not be the shortest.
        unit: The unit of bare numbers and of the result. Strings such as "6mm" are converted to it.
        modulo: The marks lie on a circle of this size, or with "max" of the longest length. The lengths are
            arcs, of which 0 and the whole circle are passed over.
        longer: Allow a ruler longer than the longest length. This can save a mark.
        max_length: The ruler is no longer than this.
        max_marks: The ruler has at most this many marks.
        repeats: A length given k times needs k different pairs of marks.
        min_gap: Neighbouring marks lie at least this far apart.
        max_pairs: At most so many pairs lie so far apart, such as `{1: 1, 2: 4}`.
        keep: These marks are already there.
        avoid: No mark lies at these positions or in these inclusive ranges, such as `[(40, 55), 70]`.
        robust: Every length survives the loss of any one mark but the two ends.
        all: List every optimal ruler in `rulers`.
        count: Count the optimal rulers in `count`.
        distinct: List or count one of the rulers that are mirror images or, on a circle, rotations.
        marks_only: Stop once the number of marks is proved.
        start: A known ruler. It is audited, can speed the search up, and may be the ruler that is returned.
        threads: By default, all cores.
        time_limit: Return the best ruler and bound so far after this many seconds.
        checkpoint: Save the search to this file as it runs, and resume from it.
        stats: Include the result's `stats` when it is printed.
        progress: Called about ten times a second. An exception from it stops the search.
        client: Run the search on this Dask cluster.

    Raises:
        ValueError: For bad input, with the place and the cause.
        OSError: If the checkpoint cannot be read or written, or the cluster fails. Once the search has begun,
            its `result` is the best so far.
        KeyboardInterrupt: On Ctrl-C, once the checkpoint is saved. Its `result` is the best so far.
    """
    return parse_ending(Outcome, *_native.solve(lengths, _with_callbacks(**locals())))


def longest(
    marks: int,
    *,
    longer: bool = False,
    max_length: int | None = None,
    min_gap: int | None = None,
    max_pairs: Caps = (),
    keep: Iterable[SupportsFloat] = (),
    avoid: Zones = (),
    robust: bool = False,
    all: bool = False,
    count: bool = False,
    distinct: bool = False,
    start: Iterable[SupportsFloat] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    stats: bool = False,
    compare: bool = False,
    progress: Callable[[Progress], object] | None = None,
    client: Client | None = None,
) -> Longest:
    """Find the greatest L such that at most `marks` marks measure 1..L: a minimum-redundancy array.

    `marks` is from 2 to 500. With `time_limit=0` the result is a constructed array, at once. With
    `min_gap=G` it measures G..L. `compare` sets it beside the uniform, nested, coprime and MISC arrays, in
    `comparison`, the text and the picture. The other keywords and the exceptions are those of `solve`.
    """
    return parse_ending(Longest, *_native.longest(marks, _with_callbacks(**locals(), max_marks=None)))


def cover(
    modulus: int,
    *,
    max_marks: int | None = None,
    keep: Iterable[SupportsFloat] = (),
    all: bool = False,
    count: bool = False,
    distinct: bool = False,
    start: Iterable[SupportsFloat] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    stats: bool = False,
    progress: Callable[[Progress], object] | None = None,
    client: Client | None = None,
) -> Cover:
    """Find the fewest marks modulo `modulus` that have every residue as a difference: a difference cover.

    `modulus` is from 1 to 1,000,000. `all` and `count` give the optimal covers that contain 0, or else
    the kept marks. The keywords and exceptions are those of `solve`.
    """
    return parse_ending(Cover, *_native.cover(modulus, _with_callbacks(**locals())))


def check(
    marks: Iterable[SupportsFloat | str],
    lengths: Iterable[SupportsFloat | str] | None = None,
    *,
    tolerance: Tolerances | None = None,
    unit: Unit | None = None,
    gaps: bool = False,
    step: SupportsFloat | str | None = None,
    modulo: SupportsFloat | str | None = None,
    longer: bool = False,
    max_length: SupportsFloat | str | None = None,
    max_marks: int | None = None,
    repeats: bool = False,
    min_gap: SupportsFloat | str | None = None,
    max_pairs: Caps = (),
    keep: Iterable[SupportsFloat | str] = (),
    avoid: Zones = (),
    robust: bool = False,
) -> Check:
    """Audit a ruler against `lengths`, or against every length up to its own.

    This checks coverage, not minimality. With `gaps=True`, `marks` holds the gaps between the marks.
    Positions may be negative. `step` is the spacing of the lengths to test, and with `modulo` the marks lie
    on a circle of that size. The other keywords are those of `solve`; only the rules that are given apply.

    Raises:
        ValueError: For bad input, with the place and the cause.
    """
    return parse(Check, _native.check(marks, lengths, gaps, step, modulo, locals()))


def _with_callbacks(
    progress: Callable[[Progress], object] | None, client: Client | None, **others: object
) -> dict[str, object]:
    return {
        **others,
        "progress": None if progress is None else lambda **fields: progress(parse_progress(**fields)),
        "cluster": None if client is None else DaskCluster(client),
    }
