r"""Run the patterns of `tokenizers` and tiktoken, `\p{L}` and all, on Python's `re`."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tokenlab.errors import FormatError
from tokenlab.unicode.classes import Ranges, class_body

_ESCAPE = r"\\[pPx]\{[^}]*\}|\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\."
_PARTS = re.compile(
    rf"{_ESCAPE}|\[\^?\]?(?:\\.|[^\]\\])*+\]|\(\?(?:[:=!>]|<[=!]|i:|<\w+>|.)"
    r"|\{[\d,]+\}[+?]?|.",
    re.DOTALL,
)
_CLASS_PARTS = re.compile(rf"{_ESCAPE}|&&|.", re.DOTALL)
_SHORTHANDS = {"s": "Space", "w": "Word", "d": "Nd"}
_GROUPS = ("(?:", "(?=", "(?!", "(?>", "(?<=", "(?<!", "(?i:")
_ANCHORS = {r"\A": r"\A", r"\z": r"\Z", "^": r"(?:\A|(?<=\n)(?!\Z))", "$": "(?m:$)"}
_LATIN_NUMERALS = "²³¹¼½¾"  # the reference's \w has these, but only outside [...]
_LONGEST_PATTERN = 5000
_ASCII, _ALL, _BASIC, _EMOJI = (0, 0x7F), (0, 0x10FFFF), (0, 0xFFFF), (0x1F000, 0x1FFFF)
_OTHER = re.compile("[\U00010000-\U0001efff\U00020000-\U0010ffff]")  # not basic or emoji


@dataclass(frozen=True)
class Regex:
    """Marks a string as a regular expression, where a plain one would be literal."""

    source: str


class Pattern:
    r"""A regular expression in the dialect of `tokenizers`, or of tiktoken.

    >>> Pattern(r"\w+").findall("किताब, book")
    ['किताब', 'book']
    """

    def __init__(self, source: str, *, tiktoken: bool = False) -> None:
        if len(source) > _LONGEST_PATTERN:
            raise FormatError(f"A pattern may have {_LONGEST_PATTERN:,} characters.")
        self.source = source
        self._tiktoken = tiktoken
        self._compiled = cache(self._compile)
        self._ascii = self._compile(_ASCII)
        self._has_classes = bool(re.search(r"\\[pPsSwWdD]", source))

    def findall(self, text: str) -> list[str]:
        """The text of every match."""
        return self.compiled_for(text).findall(text)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of every match."""
        search = self.compiled_for(text).search
        position, previous_end = 0, -1
        while position <= len(text) and (match := search(text, position)):
            start, end = match.span()
            if end != previous_end:  # an empty match may not touch the one before
                yield start, end
            position, previous_end = end + (start == end), end

    def compiled_for(self, text: str) -> re.Pattern[str]:
        """The quickest `re` pattern that is right for this text.

        Past U+FFFF, `re` tries a class's ranges one by one, so we give it few of those.
        """
        if not self._has_classes or text.isascii():
            return self._ascii
        if len(text.encode("utf-16-le")) == 2 * len(text):
            return self._compiled(_BASIC)
        within = [_ALL] if _OTHER.search(text) else [_BASIC, _EMOJI]
        return self._compiled(*within)

    def _compile(self, *within: tuple[int, int]) -> re.Pattern[str]:
        try:
            parts = [self._translate(part, within) for part in _PARTS.findall(self.source)]
            with warnings.catch_warnings(action="ignore", category=FutureWarning):
                return re.compile("".join(parts))
        except (re.error, ValueError, OverflowError, RecursionError) as error:
            raise FormatError(f"Cannot use the pattern {self.source!r}: {error}") from None

    def _translate(self, part: str, within: Ranges) -> str:
        if part == "$" and self._tiktoken:
            return r"\Z"
        if part in _ANCHORS:
            return _ANCHORS[part]
        if part == "(" or re.fullmatch(r"\(\?<\w+>", part):
            return "(?:"  # so that findall gives whole matches
        if part.startswith("(") and part not in _GROUPS:
            raise _refusal(part)
        # To `tokenizers`, {1,3}+ and {2}? are repeats of a repeat. To `re` they are not.
        if not self._tiktoken and re.fullmatch(r"\{[\d,]+\}\+|\{\d+\}\?", part):
            raise _refusal(part)
        if part in (r"\w", r"\W"):
            negation = "^" if part == r"\W" else ""
            return self._translate(rf"[{negation}\w{_LATIN_NUMERALS}]", within)
        if part.startswith("[") and len(part) > 1:
            members = _CLASS_PARTS.findall(part[1:-1])
            return f"[{''.join(_member(member, within) for member in members)}]"
        return f"[{_member(part, within)}]" if part.startswith("\\") else part


def _member(part: str, within: Ranges) -> str:
    """Translate one member of a `[...]` class."""
    if part in ("[", "&&", "\\"):
        raise _refusal(part)
    if not part.startswith("\\"):
        return part
    letter, argument = part[1], part[2:].strip("{}")
    if letter.lower() in _SHORTHANDS or (letter in "pP" and argument):
        name = _SHORTHANDS.get(letter.lower(), argument)
        body = class_body(name, negated=letter.isupper(), within=within)
        return body or "\ud800"  # `re` has no empty class; no text holds a surrogate
    if letter == "x" and argument:
        return f"\\U{int(argument, 16):08x}"
    if letter == "u":
        return part
    if letter.isalnum() and letter not in "nrtfv":
        raise _refusal(part)
    return part


def _refusal(part: str) -> FormatError:
    return FormatError(f"tokenlab does not implement {part} in a pattern.")
