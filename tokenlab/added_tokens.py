"""Tokens that are found whole in the text, before the model has a say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tokenlab.encoding import Locate, Located
from tokenlab.unicode.pattern import Pattern

Part = str | int  # a stretch of text that is still to be encoded, or an added token's ID


@dataclass(frozen=True)
class AddedToken:
    """An entry such as `[SEP]`, with the flags that a tokenizer.json gives it."""

    content: str
    id: int
    special: bool = True  # found in a text only with parse_special=True
    normalized: bool = False  # looked for after the normalizer has run
    single_word: bool = False  # not found inside a longer word
    lstrip: bool = False  # swallows the whitespace before it
    rstrip: bool = False  # swallows the whitespace after it


class AddedTokenFinder:
    """Finds added tokens by their spellings: the leftmost first, then the longest."""

    def __init__(self, tokens: dict[str, AddedToken], *, parse_special: bool) -> None:
        self._wanted = {
            spelling: token
            for spelling, token in tokens.items()
            if spelling and (parse_special or not token.special)
        }
        longest_first = sorted(filter(None, tokens), key=len, reverse=True)
        self._spellings = re.compile("|".join(map(re.escape, longest_first)))
        self._is_space = Pattern(r"\s").findall
        self._is_in_word = Pattern(r"\p{WordLike}").findall

    def take_out(self, parts: list[Part]) -> list[Part]:
        """The same parts, with an ID in place of each added token in their text."""
        found: list[Part] = []
        for part in parts:
            if isinstance(part, int) or not self._wanted:
                found.append(part)
                continue
            for id, start, end in self._divide(part):
                found.append(part[start:end] if id is None else id)
        return found

    def locate(self, text: str, opening: Locate, later: Locate) -> list[Located]:
        """The added tokens' spans, among those of the text before and after the first."""
        tokens = []
        for added, offset, stop in self._divide(text):
            if added is None:
                found = (later if offset else opening)(text[offset:stop])
                tokens += [(id, offset + start, offset + end) for id, start, end in found]
            else:
                tokens.append((added, offset, stop))
        return tokens

    def _divide(self, text: str) -> Iterator[tuple[int | None, int, int]]:
        """Yield (ID, start, end) for each token, with None for the text between."""
        position = 0
        for match in self._spellings.finditer(text) if self._wanted else ():
            token, (start, end) = self._wanted.get(match[0]), match.span()
            neighbours = text[start - 1 : start] + text[end : end + 1]
            if not token or (token.single_word and self._is_in_word(neighbours)):
                continue
            while token.lstrip and start > position and self._is_space(text[start - 1]):
                start -= 1
            while token.rstrip and self._is_space(text[end : end + 1]):
                end += 1
            if position < start:
                yield None, position, start
            yield token.id, start, end
            position = end
        if position < len(text):
            yield None, position, len(text)
