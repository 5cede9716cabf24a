"""One list of lengths, what a ruler for it must do, and how minruler is asked."""

import bisect
import itertools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MINRULER = Path(__file__).parents[1] / "target/release/minruler"


@dataclass(frozen=True)
class Case:
    # In ascending order, so that both ends of their intervals ascend too.
    lengths: tuple[int, ...]
    percent: float = 0
    repeats: bool = False

    def tolerance(self, length: int) -> int:
        """A whole number, so that all solvers work on the same grid."""
        return int(length * self.percent / 100)

    def intervals(self) -> list[tuple[int, int]]:
        return [(length - self.tolerance(length), length + self.tolerance(length)) for length in self.lengths]

    def is_measured_by(self, marks: list[int]) -> bool:
        distances = sorted(right - left for left, right in itertools.combinations(marks, 2))
        intervals = self.intervals()
        if distances[0] <= 0 or distances[-1] > intervals[-1][1]:
            return False
        for low, high in intervals:
            first = bisect.bisect_left(distances, low)
            if first == len(distances) or distances[first] > high:
                return False
            if self.repeats:
                del distances[first]
        return True

    def report(self, command: list[str]) -> dict[str, Any]:
        """The JSON that a `minruler solve` command prints, once its ruler is verified."""
        lengths = [f"{length}+-{self.tolerance(length)}" for length in self.lengths]
        flags = ["--repeats"] if self.repeats else []
        done = subprocess.run([*command, *flags, "--format", "json", *lengths], stdout=subprocess.PIPE)
        report: dict[str, Any] = json.loads(done.stdout)
        if not self.is_measured_by(report["marks"]):
            raise SystemExit(f"WRONG: minruler gave {report['marks']} for {self}")
        return report
