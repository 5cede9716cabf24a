from collections.abc import Iterable, Mapping

__version__: str

def solve(
    lengths: Iterable[object],
    rules: Mapping[str, object],
    search: Mapping[str, object],
    all: bool,
    count: bool,
    marks_only: bool,
) -> tuple[str, str, str]: ...
def longest(marks: int, longer: bool, robust: bool, search: Mapping[str, object]) -> tuple[str, str, str]: ...
def check(
    marks: Iterable[object], lengths: Iterable[object] | None, gaps: bool, rules: Mapping[str, object]
) -> tuple[str, str, str]: ...
def run_task(task: bytes) -> bytes: ...
