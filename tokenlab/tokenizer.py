"""The pipeline that every tokenizer runs. Start reading at `Tokenizer.encode`."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import chain
from random import Random
from typing import SupportsIndex

from tokenlab.added_tokens import AddedToken
from tokenlab.cache import Cache, Frozen
from tokenlab.chips import Chip
from tokenlab.decoders import BPEDecoder, Decoder, Errors, Spaced
from tokenlab.encoding import Encoding
from tokenlab.errors import TokenlabError, check_stage, check_text
from tokenlab.models import BPE, Model, Unigram
from tokenlab.normalizers import Normalizer
from tokenlab.post_processors import Frame, PostProcessor
from tokenlab.pre_tokenizers import PreTokenizer, Sequence
from tokenlab.stages import Stages
from tokenlab.unicode.byte_alphabet import unspell
from tokenlab.vocabulary import Vocabulary, each_integer, integers, look_up

_WHOLE = Sequence([])  # the pre-tokenizer that does nothing
Ids = Iterable[SupportsIndex]


@dataclass(frozen=True, repr=False)
class Tokenizer(Frozen):
    """Turns text into IDs and back. Get one from `load` or from a `train_` function.

    It never changes once made. `dataclasses.replace` gives a copy with another stage.

    >>> import tokenlab
    >>> tokenizer = tokenlab.train_characters("cab")
    >>> tokenizer.encode("bad")
    [2, 1, 0]
    >>> tokenizer.decode([2, 1, 0])
    'ba[UNK]'
    """

    model: Model
    _: KW_ONLY
    normalizer: Normalizer | None = None
    pre_tokenizer: PreTokenizer | None = None
    post_processor: PostProcessor | None = None
    decoder: Decoder | None = None  # with none, pieces are joined by spaces
    added_tokens: tuple[AddedToken, ...] = ()

    def __post_init__(self) -> None:
        check_stage(self.normalizer, Normalizer)
        check_stage(self.pre_tokenizer, PreTokenizer)
        check_stage(self.post_processor, PostProcessor)
        check_stage(self.decoder, Decoder)

    def encode(
        self, text: str, *, add_special_tokens: bool = True, parse_special: bool = False
    ) -> list[int]:
        """The IDs for a text.

        `add_special_tokens` adds what the model expects around a text, such as [CLS].
        Text that spells a special token stays text, unless `parse_special` is true.
        """
        stages = self.stages(parse_special)
        # 1. Added tokens become their IDs. The text between them goes on.
        parts = stages.added.take_out([check_text(text)])
        # 2. The normalizer tidies that text, which may bring more added tokens to light.
        parts = stages.added_once_normalized.take_out(stages.normalize(parts))
        ids: list[int] = []
        for position, part in enumerate(parts):
            if isinstance(part, int):
                ids.append(part)
                continue
            # 3. The pre-tokenizer splits it into words.
            words = stages.split(part, opens_text=position == 0)
            # 4. It may respell each (` me` as `Ġme`), and the model turns that into IDs.
            ids += stages.encode_words(words)
        # 5. The post-processor puts special tokens around the whole.
        before, after = self._frame(add_special_tokens)
        return before + ids + after

    def tokenize(
        self, text: str, *, add_special_tokens: bool = True, parse_special: bool = False
    ) -> Encoding:
        """The same tokens as `encode`, each with its piece and its span in `text`."""
        tokens = self.stages(parse_special).locate(check_text(text))
        before, after = self._frame(add_special_tokens)
        tokens = [(id, 0, 0) for id in before] + tokens + [(id, 0, 0) for id in after]
        return Encoding(tokens, self.vocabulary, self._chips.__getitem__)

    def decode(self, ids: Ids, *, skip_special_tokens: bool = False) -> str:
        """The text for a list, NumPy array or tensor of IDs."""
        return self._decode(ids, skip_special_tokens, "replace")

    def decode_bytes(self, ids: Ids, *, skip_special_tokens: bool = False) -> bytes:
        r"""The same text as UTF-8, in which part of a character is kept as it is.

        >>> import tokenlab
        >>> tokenlab.byte_tokenizer().decode_bytes([110, 195])
        b'n\xc3'
        """
        text = self._decode(ids, skip_special_tokens, "surrogateescape")
        return text.encode(errors="surrogateescape")

    def decode_stream(self, ids: Ids, skip_special_tokens: bool = False) -> Iterator[str]:
        """Read IDs as they come, and yield text as soon as no later ID can change it.

        The strings join to exactly `decode(ids)`.

        >>> import tokenlab
        >>> list(tokenlab.byte_tokenizer().decode_stream([110, 195, 169]))
        ['n', 'é']
        """
        each = (self._pieces([id], skip_special_tokens) for id in each_integer(ids))
        pieces = chain.from_iterable(each)
        return filter(None, (self.decoder or Spaced()).decode(pieces, "replace"))

    def normalize(self, text: str) -> str:
        """The text after the normalizer."""
        return self.normalizer.normalize(text) if self.normalizer else check_text(text)

    def pre_tokenize(self, text: str) -> list[str]:
        """The words that the model receives, after the normalizer and the pre-tokenizer."""
        return (self.pre_tokenizer or _WHOLE).split(self.normalize(text))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a tokenizer.json. A path that does not end in .json is its folder.

        A tokenizer_config.json beside it tells transformers to use the file as it is.
        This is not `save_pretrained`: it writes no chat template and names no pad token.
        """
        from tokenlab.formats import write  # which makes tokenizers, so is imported late

        write(self, path)

    def with_dropout(self, dropout: float, *, seed: int | None = None) -> "Tokenizer":
        """A copy of a BPE tokenizer that passes over each merge with this chance.

        With no seed it draws from Python's `random`, which differs in each process.
        """
        if not isinstance(self.model, BPE):
            raise TokenlabError("Only BPE has merges to drop. Unigram has with_sampling.")
        random = None if seed is None else Random(seed)
        return replace(self, model=replace(self.model, dropout=dropout, random=random))

    def with_sampling(self, alpha: float, *, seed: int | None = None) -> "Tokenizer":
        """A copy of a Unigram tokenizer that samples; a small alpha draws widely."""
        if not isinstance(self.model, Unigram):
            raise TokenlabError("Only Unigram can sample. BPE has with_dropout.")
        random = None if seed is None else Random(seed)
        return replace(self, model=replace(self.model, alpha=alpha, random=random))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Every entry: the model's pieces and the added tokens."""
        return Vocabulary(self.model.ids | {t.content: t.id for t in self.added_tokens})

    @cached_property
    def special_tokens(self) -> frozenset[str]:
        """The entries that stand for no text, such as `[SEP]`."""
        return frozenset(token.content for token in self.added_tokens if token.special)

    def chip(self, piece: str) -> Chip:
        """An entry as a person would read it: `Ġsea` has a real space again."""
        id, text = self.vocabulary[piece], piece
        if piece in self.special_tokens:
            return Chip(piece, id, "special")
        if (self.pre_tokenizer or _WHOLE).is_byte_level and id not in self._added:
            text = unspell(piece).decode(errors="surrogateescape")
        elif isinstance(self.decoder, BPEDecoder):
            text = piece.replace(self.decoder.suffix, "</w>")
        return Chip(text, id)

    def stages(self, parse_special: bool) -> Stages:
        """The stages that `encode` runs, made ready on first use."""
        if parse_special not in self._ready:
            model = self.model if parse_special else self.model.without(self.special_tokens)
            rewrites = self.normalizer.rewrites() if self.normalizer else []
            splitting = (self.pre_tokenizer or _WHOLE).operations()
            stages = Stages(self._added.values(), rewrites, splitting, model, parse_special)
            self._ready[parse_special] = stages
        return self._ready[parse_special]

    def __repr__(self) -> str:
        return f"<Tokenizer: {type(self.model).__name__}, {len(self.vocabulary):,} entries>"

    def _frame(self, wanted: bool) -> Frame:
        return self.post_processor.frame() if wanted and self.post_processor else ([], [])

    def _decode(self, ids: Ids, skip_special_tokens: bool, errors: Errors) -> str:
        pieces = self._pieces(integers(ids), skip_special_tokens)
        return "".join((self.decoder or Spaced()).decode(pieces, errors))

    def _pieces(self, ids: list[int], skip_special_tokens: bool) -> list[str]:
        pieces = look_up(self._piece_by_id, ids)
        if skip_special_tokens:
            return [piece for piece in pieces if piece not in self.special_tokens]
        return pieces

    @cached_property
    def _piece_by_id(self) -> dict[int, str]:
        added = {id: token.content for id, token in self._added.items()}
        return self.vocabulary.by_id | added

    @cached_property
    def _added(self) -> dict[int, AddedToken]:
        """The added tokens by ID, each spelled as it will be when it is looked for."""
        return {
            t.id: replace(t, content=self.normalize(t.content)) if t.normalized else t
            for t in self.added_tokens
        }

    @cached_property
    def _ready(self) -> dict[bool, Stages]:
        return {}

    @cached_property
    def _chips(self) -> Cache[Chip]:
        return Cache(self.chip)


def check_tokenizer(tokenizer: object) -> Tokenizer:
    """Return `tokenizer` if it is one of ours, and raise if it is not."""
    if not isinstance(tokenizer, Tokenizer):
        raise TypeError(
            f"Expected a tokenlab Tokenizer, not {type(tokenizer).__name__}. Open yours with "
            "tokenlab.load, by its name or from the folder that save_pretrained wrote."
        )
    return tokenizer
