"""Operations that change characters, and can trace a token back to what it replaced."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tokenlab.cache import cached
from tokenlab.encoding import Locate, Located
from tokenlab.operations.splitter import Splitter
from tokenlab.unicode.byte_alphabet import spell
from tokenlab.unicode.pattern import Pattern

Edit = tuple[int, int, str]  # put this text in place of text[start:end]


class Rewrite(ABC):
    """A change to a text. It lists its edits, so that a span can be traced back."""

    @abstractmethod
    def edits(self, text: str) -> Iterable[Edit]:
        """The edits to make, from left to right."""

    def apply(self, text: str) -> str:
        """The text after the change. Most rewrites have a quicker way."""
        parts, position = [], 0
        for start, end, new in self.edits(text):
            parts += [text[position:start], new]
            position = end
        return "".join(parts) + text[position:]

    def locate(self, text: str, then: Locate) -> list[Located]:
        """The tokens that `then` finds after the change, with their spans in `text`."""
        changed = self.apply(text)
        tokens = then(changed) if changed else []
        moving = [
            (start, end, len(new))
            for start, end, new in (self.edits(text) if changed != text else ())
            if not (end - start == len(new) == 1 or new == text[start:end])
        ]
        if not moving:
            return tokens
        # For each character after the edits, its start and its end in `text`.
        starts: list[int] = []
        ends: list[int] = []
        position = 0
        for start, end, length in [*moving, (len(text), len(text), 0)]:
            # An insertion borrows the span of the character that it touches.
            first = min(start, len(text) - 1)
            starts += [*range(position, start), *[first] * length]
            ends += [*range(position + 1, start + 1), *[max(end, first + 1)] * length]
            position = end
        return [(id, starts[start], ends[end - 1]) for id, start, end in tokens]


def rewrite(rewrites: Iterable[Rewrite], text: str) -> str:
    """The text after each of the rewrites in turn."""
    for each in rewrites:
        text = each.apply(text)
    return text


def through(operations: Sequence[Rewrite | Splitter], locate: Locate) -> Locate:
    """Put operations in front of `locate`. Each moves the spans back to its own input."""
    for operation in reversed(operations):
        locate = partial(operation.locate, then=locate)
    return locate


class Substitute(Rewrite):
    """Pass every match of a pattern through a function. No match may be empty."""

    def __init__(self, pattern: str, convert: Callable[[str], str]) -> None:
        self._pattern, self._convert = Pattern(pattern), cached(convert)

    def edits(self, text: str) -> Iterator[Edit]:
        for start, end in self._pattern.spans(text) if text else ():
            yield start, end, self._convert(text[start:end])

    def apply(self, text: str) -> str:
        return self._pattern.compiled_for(text).sub(lambda m: self._convert(m[0]), text)


class BeyondAscii(Substitute):
    """Run rewrites that leave printable ASCII alone, with one search between them."""

    def __init__(self, rewrites: list[Rewrite]) -> None:
        super().__init__("[^ -~][^ -~]*", partial(rewrite, rewrites))
        self._rewrites = rewrites

    def locate(self, text: str, then: Locate) -> list[Located]:
        return through(self._rewrites, then)(text)


@dataclass(frozen=True)
class Swap(Rewrite):
    """Put one fixed string in place of another."""

    old: str
    new: str

    def edits(self, text: str) -> Iterator[Edit]:
        start = text.find(self.old)
        while start >= 0:
            yield start, start + len(self.old), self.new
            start = text.find(self.old, start + len(self.old))

    def apply(self, text: str) -> str:
        return text.replace(self.old, self.new)


@dataclass(frozen=True)
class Prefix(Rewrite):
    """Put a mark in front of the text."""

    mark: str
    again: bool = False  # even if the text begins with it already
    once: bool = False  # not on the text that follows an added token

    def edits(self, text: str) -> list[Edit]:
        return [] if self.apply(text) == text else [(0, 0, self.mark)]

    def apply(self, text: str) -> str:
        wanted = text and (self.again or not text.startswith(self.mark))
        return self.mark + text if wanted else text


@dataclass(frozen=True)
class SpellBytes(Rewrite):
    """Write each character as its UTF-8 bytes, with a printable character for each."""

    def apply(self, text: str) -> str:
        return spell(text.encode())

    def edits(self, text: str) -> list[Edit]:
        return [(i, i + 1, self.apply(c)) for i, c in enumerate(text) if not c.isascii()]
