"""The kinds of list, generated from seeds."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Family:
    name: str
    axis: str
    sizes: range
    make: Callable[[int, Random], list[int]]
    is_random: bool = True

    def lists(self, size: int, seeds: int) -> list[list[int]]:
        count = seeds if self.is_random else 1
        return [sorted(self.make(size, Random(f"{self.name} {size} {seed}"))) for seed in range(count)]


def random_lengths(longest: int) -> Callable[[int, Random], list[int]]:
    return lambda count, random: random.sample(range(1, longest + 1), count)


def planted(marks: int, random: Random) -> list[int]:
    """Half of the distances of a hidden ruler, its whole length among them."""
    hidden = sorted(random.sample(range(1_000_001), marks))
    *distances, longest = sorted({right - left for left, right in itertools.combinations(hidden, 2)})
    return [*random.sample(distances, len(distances) // 2), longest]


FAMILIES = [
    Family("tight", "random lengths up to 150", range(10, 101, 5), random_lengths(150)),
    Family("planted", "hidden marks, half their distances given", range(6, 41, 2), planted),
    Family("loose", "random lengths up to 1,000", range(6, 41, 2), random_lengths(1_000)),
    Family("middle", "random lengths up to 10,000", range(6, 41, 2), random_lengths(10_000)),
    Family("unrelated", "random lengths up to 1,000,000", range(6, 41, 2), random_lengths(1_000_000)),
    Family(
        "complete",
        "L, for the lengths 1..L",
        range(20, 201, 10),
        lambda last, _: [*range(1, last + 1)],
        False,
    ),
]
# No solver proves these, so what counts is the marks that it has when time runs out.
LARGE = Family("large", "random lengths up to 1,000,000", range(40, 201, 40), random_lengths(1_000_000))
