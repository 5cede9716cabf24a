"""Design a 14-sensor array with a coupling limit and a blocked stretch, beside a nested array."""

import numpy as np
from numpy.typing import NDArray

import minruler


def describe(name: str, positions: NDArray[np.int64]) -> None:
    """Positions are in half wavelengths."""
    differences = positions[:, None] - positions[None, :]
    pairs = np.bincount(differences[differences >= 0])
    assert pairs.all(), "the difference coarray has a hole"

    degrees = np.linspace(0, 90, 9001)
    steering = np.exp(1j * np.pi * np.outer(np.sin(np.radians(degrees)), positions))
    beamwidth = 2 * degrees[np.argmax(np.abs(steering.mean(axis=1)) ** 2 < 0.5)]
    print(f"{name}: every lag up to {len(pairs) - 1}, close pairs {pairs[1:4]}, beam {beamwidth:.2f} degrees")


array = minruler.longest(14, max_pairs={1: 1}, avoid=[(20, 30)])
describe("designed", np.array(array.marks))
describe("nested", np.concatenate([np.arange(7), np.arange(7, 56, 8)]))
