"""Train BPE: merge the most frequent pair, write it down, and repeat.

Count the corpus's words, and spell each in the alphabet. Then each step joins the
commonest pair of neighbours into a new entry. What is learned is the list of merges,
in order. `pair_table.py` keeps the counts; `models/bpe.py` replays the list.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, islice

from tokenlab import decoders, normalizers
from tokenlab.errors import TokenlabError, check_stage
from tokenlab.models import BPE, RankedBPE
from tokenlab.models.bpe import Pair
from tokenlab.operations.rewrites import SpellBytes
from tokenlab.operations.splitter import Splitter
from tokenlab.pre_tokenizers import GPT2_PATTERN, ByteLevel, PreTokenizer, Sequence, Split
from tokenlab.tokenizer import Tokenizer, check_tokenizer
from tokenlab.training import common
from tokenlab.training.common import Corpus
from tokenlab.training.pair_table import Merge, PairTable
from tokenlab.unicode.byte_alphabet import ALPHABET
from tokenlab.unicode.pattern import Regex

# GPT-2's pattern, except that combining marks stay with their letters, as Hindi needs.
PATTERN = GPT2_PATTERN.replace(r" ?\p{L}+", r" ?[\p{L}\p{M}]+")
# Classic BPE ends each word with a space, which is shown as </w>.
_SPACE_AFTER_EACH_WORD = [normalizers.Strip(), normalizers.Replace(Regex(r"\s+|\z"), " ")]


class MergeTrainer:
    """Runs a `PairTable`, and keeps the merges that it makes."""

    def __init__(self, new_table: Callable[[], PairTable], reserved: list[str]) -> None:
        self._new_table = new_table
        self.reserved = reserved  # entries that are set aside, such as [UNK]
        self.merges: list[Pair] = []

    def steps(self, *, rivals: int = 0) -> Iterator[Merge]:
        """Yield merges while you ask for them. Each is in `merges` by the time you see it."""
        with self._table_in_use() as table:
            for step in table.steps(rivals=rivals):
                self.merges.append(step.pair)
                yield step

    def grow(self, vocab_size: int) -> None:
        """Take steps until the vocabulary has `vocab_size` entries."""
        common.check_size(vocab_size, self.size)
        wanted = vocab_size - self.size
        for _ in common.with_progress(islice(self.steps(), wanted), wanted):
            pass

    def merge(self, pair: Pair) -> None:
        """Make a merge of your own choosing."""
        with self._table_in_use() as table:
            table.merge(pair)
            self.merges.append(pair)

    @property
    def size(self) -> int:
        """How many entries the vocabulary has so far."""
        return len(self.reserved) + len(self.table.ids)

    @cached_property
    def table(self) -> PairTable:
        """The corpus's pairs, as the merges so far have left them."""
        table = self._new_table()
        for pair in self.merges:
            table.merge(pair)
        return table

    @contextmanager
    def _table_in_use(self) -> Iterator[PairTable]:
        table = self.table
        try:
            yield table
        except KeyboardInterrupt:
            del self.table  # it may be half changed, so it will be counted again
            raise


class BPETrainer(MergeTrainer):
    """BPE training that you can watch. It takes the options of `train_bpe`.

    >>> trainer = BPETrainer("low lower lowest", classic=True)
    >>> next(trainer.steps()).pair
    ('l', 'o')
    >>> trainer.tokenizer().tokenize("slow").labels
    ['s', 'lo', 'w', '</w>']
    """

    def __init__(
        self,
        corpus: Corpus,
        *,
        classic: bool = False,
        special_tokens: Iterable[str] = (),
        pre_tokenizer: PreTokenizer | None = None,
    ) -> None:
        self._untrained = _classic(pre_tokenizer) if classic else _byte_level(pre_tokenizer)
        reserved = common.reserved_entries(self._untrained.model.unknown, special_tokens)
        self.words = common.count_words(corpus, self._untrained, reserved)
        self._alphabet = list(ALPHABET)
        if classic:  # the end-of-word mark comes last, so that it loses ties
            self._alphabet = [*sorted(set("".join(self.words)) - {" "}), " "]
        table = partial(PairTable, self.words, self._alphabet, forbidden=set(reserved))
        super().__init__(table, reserved)

    def tokenizer(self, merges: int | None = None) -> Tokenizer:
        """The tokenizer learned so far, or as it was after its first `merges` merges."""
        kept, unknown = self.merges[:merges], self._untrained.model.unknown
        pieces = [*self._alphabet, *map("".join, kept)]
        # The unknown entry is always ID 0, and a byte's ID is always its value.
        ids = common.number(self.reserved + pieces if unknown else pieces + self.reserved)
        model = BPE(ids, kept, unknown=unknown)
        return common.finish(self._untrained, model, self.reserved)


def train_bpe(
    corpus: Corpus,
    vocab_size: int,
    *,
    classic: bool = False,
    special_tokens: Iterable[str] = (),
    pre_tokenizer: PreTokenizer | None = None,
) -> Tokenizer:
    """Learn merges until the vocabulary has `vocab_size` entries.

    The alphabet is the 256 bytes, so any text comes back exactly. Words are split by
    GPT-2's pattern with combining marks kept on their letters, or by a `pre_tokenizer`
    that drops nothing. With `classic=True` the alphabet is the corpus's characters,
    words end at whitespace, and each ends in a mark that is stored as a space and shown
    as `</w>`. A tie goes to the pair with the lowest IDs.

    >>> train_bpe("the cat, the hat, the mat", 260).tokenize("the bat").labels
    ['the', '␣', 'b', 'at']
    """
    trainer = BPETrainer(
        corpus, classic=classic, special_tokens=special_tokens, pre_tokenizer=pre_tokenizer
    )
    trainer.grow(vocab_size)
    common.warn_if_short(trainer.size, vocab_size)
    return trainer.tokenizer()


def extend_bpe(tokenizer: Tokenizer, corpus: Corpus, vocab_size: int) -> Tokenizer:
    """A copy of a BPE tokenizer with further merges, up to `vocab_size` entries in all.

    The new merges rank after the old ones, and the new entries are numbered after every
    old one. So no ID changes its meaning, and no text gets longer.

    >>> english = train_bpe("the cat, the hat, the mat", 260)
    >>> extend_bpe(english, "die Katze, die Matte", 262).tokenize("die").labels
    ['die']
    """
    model, old = check_tokenizer(tokenizer).model, tokenizer.vocabulary
    if not isinstance(model, BPE) or isinstance(model, RankedBPE):
        raise TokenlabError(
            f"extend_bpe needs a list of merges to continue, and {type(model).__name__} "
            "has none. Use a BPE tokenizer from train_bpe or from a tokenizer.json."
        )
    common.check_size(vocab_size, len(old))
    steady = tokenizer.with_dropout(0)
    runs: Counter[tuple[str, ...]] = Counter()
    for word, count in common.count_words(corpus, steady, []).items():
        # A character that has no entry can be in no merge.
        for known, run in groupby(steady.model.split(word), model.ids.__contains__):
            if known:
                runs[tuple(run)] += count

    trainer = MergeTrainer(partial(PairTable, runs, old), [])
    trainer.grow(vocab_size)
    common.warn_if_short(trainer.size, vocab_size)
    new = {a + b: id for id, (a, b) in enumerate(trainer.merges, old.table_size)}
    # The added tokens go in too: `tokenizers` would renumber any that the model lacks.
    grown = replace(model, ids=dict(old) | new, merges=model.merges + trainer.merges)
    return replace(tokenizer, model=grown)


def _classic(pre_tokenizer: PreTokenizer | None) -> Tokenizer:
    if pre_tokenizer is not None:
        raise TokenlabError("Classic BPE splits at whitespace; it takes no pre_tokenizer.")
    return Tokenizer(
        BPE({}, [], unknown="[UNK]"),
        normalizer=normalizers.Sequence(_SPACE_AFTER_EACH_WORD),
        pre_tokenizer=Split(Regex("[^ ]* ")),
        decoder=decoders.BPEDecoder(" "),
    )


def _byte_level(pre_tokenizer: PreTokenizer | None) -> Tokenizer:
    check_stage(pre_tokenizer, PreTokenizer)
    stage = pre_tokenizer or Split(Regex(PATTERN))
    if not stage.is_byte_level:
        stage = Sequence([stage, ByteLevel(use_regex=False)])
    # Any text comes back only if the stage drops nothing, and changes it only into bytes.
    does = stage.operations()
    others = [o for o in does if not isinstance(o, Splitter) or o.behavior == "Removed"]
    if others != [SpellBytes()]:
        raise TokenlabError(
            f"{pre_tokenizer} can drop or change text, which decoding could not bring "
            r'back. Use one that keeps it all, such as Split(Regex(r" ?\S+")).'
        )
    return Tokenizer(BPE({}, []), pre_tokenizer=stage, decoder=decoders.ByteLevel())
