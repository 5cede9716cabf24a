"""Design a ten-sensor array, then work with its positions in NumPy."""

import numpy as np

import minruler

array = minruler.longest(10)
positions = np.array(array.marks)  # in half wavelengths
print(f"{array.status} positions: {positions}")

lags = np.unique(positions[:, None] - positions[None, :])
assert np.array_equal(lags, np.arange(-array.reach, array.reach + 1))
print(f"the difference coarray has every lag from {lags[0]} to {lags[-1]}")

degrees = np.linspace(0, 90, 9001)
steering = np.exp(1j * np.pi * np.outer(np.sin(np.radians(degrees)), positions))
power = np.abs(steering.mean(axis=1)) ** 2
print(f"half-power beamwidth: {2 * degrees[np.argmax(power < 0.5)]:.2f} degrees")
