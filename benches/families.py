"""The kinds of list, generated from seeds."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from case import Case


@dataclass(frozen=True)
class Family:
    name: str
    axis: str
    sizes: range
    make: Callable[[int, Random], list[int]]
    is_random: bool = True
    percent: float = 0
    repeats: bool = False

    def cases(self, size: int, seeds: int) -> list[Case]:
        count = seeds if self.is_random else 1
        lists = [self.make(size, Random(f"{self.name} {size} {seed}")) for seed in range(count)]
        return [Case(tuple(sorted(lengths)), self.percent, self.repeats) for lengths in lists]


def random_lengths(longest: int) -> Callable[[int, Random], list[int]]:
    return lambda count, random: random.sample(range(1, longest + 1), count)


def hidden_marks(count: int, random: Random) -> list[int]:
    return sorted(random.sample(range(1_000_001), count))


def planted(marks: int, random: Random) -> list[int]:
    """Half of the distances of a hidden ruler, its whole length among them."""
    hidden = hidden_marks(marks, random)
    *distances, longest = sorted({right - left for left, right in itertools.combinations(hidden, 2)})
    return [*random.sample(distances, len(distances) // 2), longest]


def digest(sites: list[int], noise_percent: float, lost_percent: int, random: Random) -> list[int]:
    """Fragments as they are read: each true size is within the noise of its reading. The longest stays."""
    *sizes, longest = sorted(right - left for left, right in itertools.combinations(sites, 2))
    lost = round((len(sizes) + 1) * lost_percent / 100)
    readings = []
    for size in [*random.sample(sizes, len(sizes) - lost), longest]:
        reading = size / (1 + random.uniform(-noise_percent, noise_percent) / 100)
        # Rounded towards the true size, which so stays within the tolerance.
        readings.append(size + int(reading - size))
    return readings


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
    Family(
        "gauge",
        "random lengths up to 1,000,000, within 0.5%",
        range(6, 61, 2),
        random_lengths(1_000_000),
        percent=0.5,
    ),
    Family(
        "digest",
        "hidden sites, 1% noise, 10% of fragments lost",
        range(6, 41, 2),
        lambda sites, random: digest(hidden_marks(sites, random), 1, 10, random),
        percent=1,
        repeats=True,
    ),
]
# No solver proves these, so what counts is the marks that it has when time runs out.
LARGE = Family("large", "random lengths up to 1,000,000", range(40, 201, 40), random_lengths(1_000_000))
