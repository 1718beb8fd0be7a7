"""Normalizers tidy a text before it is split. What they remove is gone for good.

Names and options are those of the `tokenizers` library.
"""

import base64
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from tokenlab.cache import Cache, Frozen
from tokenlab.errors import TokenlabError, check_text
from tokenlab.operations.rewrites import (
    BeyondAscii,
    Edit,
    Prefix,
    Rewrite,
    Substitute,
    Swap,
    rewrite,
)
from tokenlab.unicode.character_map import CharacterMap
from tokenlab.unicode.classes import lowercase
from tokenlab.unicode.pattern import Pattern, Regex


class Normalizer(Frozen, ABC):
    """A stage that rewrites text.

    >>> BertNormalizer().normalize("Crème Brûlée")
    'creme brulee'
    """

    @abstractmethod
    def rewrites(self) -> list[Rewrite]:
        """The rewrites that this stage makes, in order."""

    def normalize(self, text: str) -> str:
        """The text as the next stage receives it."""
        return rewrite(self._rewrites, check_text(text))

    @cached_property
    def _rewrites(self) -> list[Rewrite]:
        return self.rewrites()


def _replace(pattern: str, new: str) -> Rewrite:
    return Substitute(pattern, lambda _: new)


@dataclass(frozen=True)
class Sequence(Normalizer):
    """Several normalizers, one after another."""

    normalizers: list[Normalizer]

    def rewrites(self) -> list[Rewrite]:
        return [each for stage in self.normalizers for each in stage.rewrites()]


class Lowercase(Normalizer):
    """Turn capitals into small letters."""

    def rewrites(self) -> list[Rewrite]:
        return [_Lower(r"\p{Lowers}", lowercase)]


class _Lower(Substitute):
    def apply(self, text: str) -> str:
        return lowercase(text)  # the same as letter by letter, and much quicker


class NormalForm(Normalizer):
    """One of Unicode's four normal forms. A subclass's name says which."""

    def rewrites(self) -> list[Rewrite]:
        # Characters first and then clusters, so that each keeps the tightest span.
        form: Any = type(self).__name__
        convert = partial(unicodedata.normalize, form)
        decompose = Substitute(r"\p{Decomposes}", convert)
        reorder = Substitute(r"\p{Reorders}\p{Reorders}+", _sort_marks)
        compose = [Substitute(r"\p{Joinable}?\p{Joins}+", convert)] if "C" in form else []
        return [decompose, reorder, *compose]


def _sort_marks(marks: str) -> str:
    # `unicodedata.normalize` would do this too, but in quadratic time.
    return "".join(sorted(marks, key=unicodedata.combining))


class NFC(NormalForm):
    """Join letters and their accents into single code points where possible."""


class NFD(NormalForm):
    """Separate accents from their letters."""


class NFKC(NormalForm):
    """NFC, after turning variants such as `²` and `ﬁ` into plain characters."""


class NFKD(NormalForm):
    """NFD, after turning variants such as `²` and `ﬁ` into plain characters."""


class StripAccents(Normalizer):
    """Remove combining marks. Use it after NFD, which separates them."""

    def rewrites(self) -> list[Rewrite]:
        return [_replace(r"\p{Accent}", "")]


@dataclass(frozen=True)
class Strip(Normalizer):
    """Remove whitespace from the ends of the text."""

    strip_left: bool = True
    strip_right: bool = True

    def rewrites(self) -> list[Rewrite]:
        sides = {r"\A\s+": self.strip_left, r"\s(?<!\s\s)\s*+\z": self.strip_right}
        return [_replace(side, "") for side, wanted in sides.items() if wanted]


@dataclass(frozen=True)
class Replace(Normalizer):
    """Put `content` in place of a string, or of each match of a `Regex`."""

    pattern: str | Regex
    content: str

    def rewrites(self) -> list[Rewrite]:
        if isinstance(self.pattern, Regex):
            return [_AnyMatch(self.pattern.source, lambda _: self.content)]
        if not self.pattern:
            raise TokenlabError("Replace needs a pattern that is not empty.")
        return [Swap(self.pattern, self.content)]


class _AnyMatch(Substitute):
    apply = Rewrite.apply  # `re.sub` has its own rules for an empty match


@dataclass(frozen=True)
class Prepend(Normalizer):
    """Put a string in front of the text."""

    prepend: str

    def rewrites(self) -> list[Rewrite]:
        return [Prefix(self.prepend, again=True)]


@dataclass(frozen=True)
class BertNormalizer(Normalizer):
    """BERT's clean-up. Unless told otherwise, it strips accents if it lowercases."""

    clean_text: bool = True
    handle_chinese_chars: bool = True
    strip_accents: bool | None = None
    lowercase: bool = True

    def rewrites(self) -> list[Rewrite]:
        rewrites = []
        if self.clean_text:
            rewrites += [_replace(r"\p{BertControl}", ""), _replace(r"[^\S ]", " ")]
        if self.handle_chinese_chars:
            rewrites.append(Substitute(r"\p{BertChinese}", " {} ".format))
        if self.lowercase if self.strip_accents is None else self.strip_accents:
            rewrites += [*NFD().rewrites(), _replace(r"\p{BertAccent}", "")]
        return [BeyondAscii(rewrites), *(Lowercase().rewrites() if self.lowercase else [])]


class Nmt(Normalizer):
    """SentencePiece's clean-up: drop control characters, and make invisible ones spaces."""

    def rewrites(self) -> list[Rewrite]:
        return [
            _replace(r"[\x01-\x08\x0b\x0e-\x1f\x7f\x8f\x9f]", ""),
            _replace(r"[\t\n\f\r\u1680\u200b-\u200f\u2028\u2029\u2581\ufeff\ufffd]", " "),
        ]


@dataclass(frozen=True)
class Precompiled(Normalizer):
    """SentencePiece's own table of replacements. It is close to NFKC, but not equal."""

    precompiled_charsmap: str = field(repr=False)

    def rewrites(self) -> list[Rewrite]:
        data = base64.b64decode(self.precompiled_charsmap, validate=True)
        return [_MapGraphemes(CharacterMap(data))]


class _MapGraphemes(Rewrite):
    """Apply a character map as `tokenizers` does: one grapheme at a time."""

    def __init__(self, table: CharacterMap) -> None:
        self._look_up = Cache(table.get)
        self._edits_in = Cache(self._find_edits)
        self._too_new = Pattern(r"\p{Unassigned}")
        plain = "".join(c for c in map(chr, range(32, 127)) if table.get(c) is None)
        # A grapheme always ends between two plain characters, so we can skip those.
        plain = re.escape(plain or "\ud800")
        self._unusual = re.compile(f"[^{plain}](?:[{plain}]?[^{plain}])*+[{plain}]?")

    def edits(self, text: str) -> Iterator[Edit]:
        for match in self._unusual.finditer(text):
            offset = max(match.start() - 1, 0)
            for start, end, new in self._edits_in[text[offset : match.end()]]:
                yield offset + start, offset + end, new

    def _find_edits(self, text: str) -> list[Edit]:
        from wcwidth import iter_graphemes  # slow to import

        edits, start = [], 0
        # Characters too new for the reference must not join their neighbours.
        for known in iter_graphemes(self._too_new.compiled_for(text).sub("a", text)):
            grapheme = text[start : start + len(known)]
            whole = len(grapheme.encode()) < 6 and self._look_up[grapheme] is not None
            for unit in [grapheme] if whole else grapheme:
                if (new := self._look_up[unit]) is not None:
                    edits.append((start, start + len(unit), new))
                start += len(unit)
        return edits
