"""Find the ruler with the fewest marks that measures given lengths, and prove that none is better.

>>> import minruler
>>> minruler.solve([5, 15, 20, 25, 35, 40]).marks
[0, 5, 25, 40]
"""

from minruler._api import check, cover, longest, solve
from minruler._native import __version__
from minruler._read import ReadWarning, read
from minruler._results import Check, Cover, Longest, Outcome, Progress

__all__ = [
    "Check",
    "Cover",
    "Longest",
    "Outcome",
    "Progress",
    "ReadWarning",
    "__version__",
    "check",
    "cover",
    "longest",
    "read",
    "solve",
]
