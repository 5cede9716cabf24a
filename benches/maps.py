"""Measures how often the fewest marks for a noisy digest are its true map, after `cargo build --release`."""

import argparse
import itertools
from collections import Counter
from pathlib import Path
from random import Random

from case import MINRULER, Case
from families import digest, hidden_marks

NOISE_PERCENTS = (0.1, 1, 3)
LOST_PERCENTS = (0, 10, 30)


def is_same_map(marks: list[int], sites: list[int], tolerance: int) -> bool:
    """Whether some shift brings each mark, or each of the mirror image, within the tolerance of its site."""
    if len(marks) != len(sites):
        return False
    for image in (marks, [marks[-1] - mark for mark in reversed(marks)]):
        errors = [mark - site for mark, site in zip(image, sites, strict=True)]
        if max(errors) - min(errors) <= 2 * tolerance:
            return True
    return False


def findings(case: Case, sites: list[int], command: list[str]) -> list[str]:
    """The names of the counts to which this digest adds."""
    report = case.report(command)
    if report["lower_bound"] > len(sites):
        raise SystemExit(f"WRONG: the lower bound rules out the true map {sites} of {case}")
    tolerance = case.tolerance(case.lengths[-1])
    is_proved = report["status"] == "optimal"
    listing = case.report([*command, "--all"]) if is_proved else {}
    is_unique = listing.get("unique")
    holds = {
        "true": is_same_map(report["marks"], sites, tolerance),
        "too few": len(report["marks"]) < len(sites),
        "unproved": not is_proved,
        "unique": is_unique is True,
        "unique and true": is_unique is True and is_same_map(listing["marks"], sites, tolerance),
        "undecided": is_proved and is_unique is None,
    }
    return [name for name, is_so in holds.items() if is_so]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, nargs="+", default=[6, 9, 12], help="the two ends included")
    parser.add_argument("--seeds", type=int, default=20, help="digests of each kind (default: 20)")
    parser.add_argument("--limit", default="1", help="seconds for one search (default: 1)")
    parser.add_argument("--minruler", type=Path, default=MINRULER, help="another build")
    arguments = parser.parse_args()

    command = [str(arguments.minruler), "solve", "--threads", "1", "--time-limit", arguments.limit]
    for noise, lost, size in itertools.product(NOISE_PERCENTS, LOST_PERCENTS, arguments.sites):
        counts: Counter[str] = Counter()
        for seed in range(arguments.seeds):
            random = Random(f"map {noise} {lost} {size} {seed}")
            sites = hidden_marks(size, random)
            case = Case(tuple(sorted(digest(sites, noise, lost, random))), noise, repeats=True)
            counts.update(findings(case, sites, command))
        summary = ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))
        print(f"{noise:3}% noise, {lost:2}% lost, {size:2} sites: {summary}", flush=True)


if __name__ == "__main__":
    main()
