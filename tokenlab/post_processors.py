"""Post-processors put special tokens around a text, such as [CLS] and [SEP].

Names and options are those of the `tokenizers` library. tokenlab encodes one text
at a time; options about pairs and offsets are kept so that saving loses nothing.
"""

from dataclasses import dataclass
from typing import Any

from tokenlab.errors import FormatError

Frame = tuple[list[int], list[int]]


class PostProcessor:
    """A stage that frames a text."""

    def frame(self) -> Frame:
        """The IDs that go before the text, and those that go after it."""
        return [], []


@dataclass(frozen=True)
class Sequence(PostProcessor):
    """Several post-processors, of which one may add tokens."""

    processors: list[PostProcessor]

    def frame(self) -> Frame:
        frames = [frame for stage in self.processors if any(frame := stage.frame())]
        if len(frames) > 1:
            raise FormatError("tokenlab does not implement a Sequence of two templates.")
        return frames[0] if frames else ([], [])


@dataclass(frozen=True)
class ByteLevel(PostProcessor):
    """Adds nothing. In `tokenizers` it adjusts offsets."""

    add_prefix_space: bool = True
    trim_offsets: bool = True
    use_regex: bool = True


@dataclass(frozen=True)
class BertProcessing(PostProcessor):
    """`cls` before and `sep` after, each given as a piece and its ID."""

    sep: tuple[str, int]
    cls: tuple[str, int]

    def frame(self) -> Frame:
        return [self.cls[1]], [self.sep[1]]


@dataclass(frozen=True)
class RobertaProcessing(BertProcessing):
    """BERT's frame under RoBERTa's names, `<s>` and `</s>`."""

    trim_offsets: bool = True
    add_prefix_space: bool = True


@dataclass(frozen=True)
class TemplateProcessing(PostProcessor):
    """Any special tokens, before and after."""

    single: list[Any]
    pair: list[Any]
    special_tokens: dict[str, Any]

    def frame(self) -> Frame:
        texts = [part["Sequence"]["id"] for part in self.single if "Sequence" in part]
        if texts != ["A"]:
            raise FormatError("tokenlab implements only a single template with one $A.")
        text_at = ["Sequence" in part for part in self.single].index(True)
        return self._ids(self.single[:text_at]), self._ids(self.single[text_at + 1 :])

    def _ids(self, parts: list[Any]) -> list[int]:
        names = [part["SpecialToken"]["id"] for part in parts]
        return [id for name in names for id in self.special_tokens[name]["ids"]]
