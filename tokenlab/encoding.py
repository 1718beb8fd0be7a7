"""Tokens, and the sequence of them that a text becomes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, overload

from tokenlab.chips import STYLE, Chip, draw, visible
from tokenlab.vocabulary import Vocabulary

Located = tuple[int, int, int]  # an ID, and the start and end of its text
Locate = Callable[[str], list[Located]]  # finds a text's tokens, and where each lies
MOST_SHOWN = 300


class Token(NamedTuple):
    """One token. It came from `text[start:end]`, in the text as it was given."""

    piece: str
    id: int
    start: int
    end: int


class Encoding(Sequence[Token]):
    """The tokens of one text. In a notebook it shows as chips.

    >>> import tokenlab
    >>> encoding = tokenlab.train_words("to be or not").tokenize("not to be")
    >>> encoding.pieces, encoding.ids
    (['not', 'to', 'be'], [2, 4, 1])
    >>> encoding[1]
    Token(piece='to', id=4, start=4, end=6)
    """

    def __init__(
        self, located: list[Located], vocabulary: Vocabulary, chip: Callable[[str], Chip]
    ) -> None:
        self._located = located
        self._vocabulary = vocabulary
        self._chip = chip

    @property
    def ids(self) -> list[int]:
        """What a model receives."""
        return [id for id, _, _ in self._located]

    @property
    def pieces(self) -> list[str]:
        """The tokens as the vocabulary spells them, such as `Ġwhale`."""
        return self._vocabulary.pieces(self.ids)

    @property
    def labels(self) -> list[str]:
        """The tokens as the chips spell them, such as `␣whale` or `est</w>`."""
        return [visible(chip.text) for chip in self.chips]

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Where each token came from. One that the tokenizer added has (0, 0)."""
        return [(start, end) for _, start, end in self._located]

    @property
    def chips(self) -> list[Chip]:
        """A chip for each token, captioned with its ID."""
        return list(map(self._chip, self.pieces))

    @overload
    def __getitem__(self, index: int) -> Token: ...
    @overload
    def __getitem__(self, index: slice) -> "Encoding": ...
    def __getitem__(self, index: int | slice) -> "Token | Encoding":
        if isinstance(index, slice):
            return Encoding(self._located[index], self._vocabulary, self._chip)
        id, start, end = self._located[index]
        return Token(self._vocabulary.piece(id), id, start, end)

    def __len__(self) -> int:
        return len(self._located)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encoding) and list(self) == list(other)

    def __repr__(self) -> str:
        labels = " ".join(self[:MOST_SHOWN].labels) + self._rest()
        return f"<Encoding of {len(self):,} tokens: {labels}>"

    def html(self) -> str:
        """The chips, without their style sheet. A long text shows its beginning."""
        return draw(self[:MOST_SHOWN].chips) + self._rest()

    def _repr_html_(self) -> str:
        return STYLE + self.html()

    def _rest(self) -> str:
        hidden = len(self) - MOST_SHOWN
        return f" … and {hidden:,} more" if hidden > 0 else ""
