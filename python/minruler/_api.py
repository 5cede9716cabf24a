"""The three functions. They pass their arguments on to the Rust library."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, SupportsFloat

from minruler import _native
from minruler._dask import DaskCluster
from minruler._results import Check, Longest, Outcome, Progress, parse, parse_progress

if TYPE_CHECKING:
    from distributed import Client


def solve(
    lengths: Iterable[SupportsFloat],
    *,
    longer: bool = False,
    max_length: SupportsFloat | None = None,
    max_marks: int | None = None,
    repeats: bool = False,
    min_gap: SupportsFloat | None = None,
    keep: Iterable[SupportsFloat] = (),
    robust: bool = False,
    all: bool = False,
    count: bool = False,
    marks_only: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], object] | None = None,
    client: Client | None = None,
) -> Outcome:
    """Find the ruler with the fewest marks, then the shortest, that measures `lengths`.

    Args:
        lengths: A list, a range or a NumPy array. A float counts as it prints: 0.1 is a tenth.
        longer: Allow a ruler longer than the longest length. This can save a mark.
        max_length: The ruler is no longer than this.
        max_marks: The ruler has at most this many marks.
        repeats: A length given k times needs k different pairs of marks.
        min_gap: Neighbouring marks lie at least this far apart.
        keep: These marks are already there.
        robust: Every length survives the loss of any one mark but the two ends.
        all: List every optimal ruler in `rulers`.
        count: Count the optimal rulers in `count`.
        marks_only: Stop once the number of marks is proved.
        threads: By default, all cores.
        time_limit: Return the best ruler and bound so far after this many seconds.
        checkpoint: Save the search to this file as it runs, and resume from it.
        progress: Called about ten times a second. An exception from it stops the search.
        client: Run the search on this Dask cluster.

    Raises:
        ValueError: For bad input, with the command's message.
        OSError: If the checkpoint cannot be read or written.
        KeyboardInterrupt: On Ctrl-C, once the checkpoint is saved.
    """
    rules = _rules(longer, max_length, max_marks, repeats, min_gap, keep, robust)
    search = _search(threads, time_limit, checkpoint, progress, client)
    return parse(Outcome, _native.solve(lengths, rules, search, all, count, marks_only))


def longest(
    marks: int,
    *,
    longer: bool = False,
    robust: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], object] | None = None,
    client: Client | None = None,
) -> Longest:
    """Find the greatest L such that at most `marks` marks measure 1..L: a minimum-redundancy array.

    `marks` is from 2 to 500. With `time_limit=0` the result is a constructed array, at once. The
    keywords and exceptions are those of `solve`.
    """
    search = _search(threads, time_limit, checkpoint, progress, client)
    return parse(Longest, _native.longest(marks, longer, robust, search))


def check(
    marks: Iterable[SupportsFloat],
    lengths: Iterable[SupportsFloat] | None = None,
    *,
    gaps: bool = False,
    longer: bool = False,
    max_length: SupportsFloat | None = None,
    max_marks: int | None = None,
    repeats: bool = False,
    min_gap: SupportsFloat | None = None,
    keep: Iterable[SupportsFloat] = (),
    robust: bool = False,
) -> Check:
    """Audit a ruler against `lengths`, or against every length up to its own.

    This checks coverage, not minimality. With `gaps=True`, `marks` holds the gaps between the marks.
    The other keywords are the rules of `solve`; only those that are given apply.

    Raises:
        ValueError: For bad input, with the command's message.
    """
    rules = _rules(longer, max_length, max_marks, repeats, min_gap, keep, robust)
    return parse(Check, _native.check(marks, lengths, gaps, rules))


def _rules(*values: object) -> dict[str, object]:
    names = ("longer", "max_length", "max_marks", "repeats", "min_gap", "keep", "robust")
    return dict(zip(names, values, strict=True))


def _search(
    threads: int | None,
    time_limit: float | None,
    checkpoint: str | os.PathLike[str] | None,
    progress: Callable[[Progress], object] | None,
    client: Client | None,
) -> dict[str, object]:
    return {
        "threads": threads,
        "time_limit": time_limit,
        "checkpoint": checkpoint,
        "progress": None if progress is None else lambda **fields: progress(parse_progress(**fields)),
        "cluster": None if client is None else DaskCluster(client),
    }
