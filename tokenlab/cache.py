"""Text repeats itself, so remembering a result for each word saves most of the work."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

MOST_CACHED = 2**17
LONGEST_CACHED = 40


class Cache[T](dict[str, T]):
    """Remembers a function's results for short words, and starts afresh when full."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> T:
        result = self._compute(word)
        if len(word) <= LONGEST_CACHED:
            if len(self) >= MOST_CACHED:
                self.clear()
            self[word] = result
        return result


def cached[T](compute: Callable[[str], T]) -> Callable[[str], T]:
    """`compute`, with a `Cache` of its own."""
    return Cache(compute).__getitem__


@dataclass(frozen=True)
class Frozen:
    """Data that never changes, and so may cache things. A copy leaves those behind."""

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}
