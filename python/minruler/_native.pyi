from collections.abc import Iterable, Mapping
from typing import TypeAlias

__version__: str

_Rendered: TypeAlias = tuple[str, str, str]
_Ending: TypeAlias = tuple[_Rendered | None, BaseException | None]
_Keywords: TypeAlias = Mapping[str, object]

def solve(lengths: Iterable[object], keywords: _Keywords) -> _Ending: ...
def longest(marks: int, keywords: _Keywords) -> _Ending: ...
def cover(modulus: int, keywords: _Keywords) -> _Ending: ...
def check(
    marks: Iterable[object],
    lengths: Iterable[object] | None,
    gaps: bool,
    step: object,
    modulo: int | None,
    rules: _Keywords,
) -> _Rendered: ...
def draw(picture: str, title: str | None, true_scale: str | None) -> str: ...
def run_task(task: bytes) -> bytes: ...
