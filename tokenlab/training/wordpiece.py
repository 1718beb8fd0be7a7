"""Train WordPiece: merge pairs as BPE does, but keep only the vocabulary.

Every character after a word's first is spelled with `##`, and joining `se` to `##a`
gives `sea`. The merges themselves are thrown away, since `models/wordpiece.py` encodes
by longest match. `pair_table.py` keeps the counts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal

from tokenlab import decoders, normalizers, pre_tokenizers
from tokenlab.errors import TokenlabError
from tokenlab.models import WordPiece
from tokenlab.models.bpe import Pair
from tokenlab.post_processors import BertProcessing
from tokenlab.tokenizer import Tokenizer
from tokenlab.training import common
from tokenlab.training.bpe import MergeTrainer
from tokenlab.training.common import Corpus
from tokenlab.training.pair_table import PairTable

Score = Literal["frequency", "likelihood"]


def join(left: str, right: str) -> str:
    """The piece that a pair makes."""
    return left + right.removeprefix("##")


class LikelihoodTable(PairTable):
    """Pairs scored by count(ab) / (count(a) × count(b)), as in Hugging Face's course."""

    def score(self, pair: Pair) -> float:
        # A piece has no uses until its merge is over, and is offered again then.
        return self.counts[pair] / max(self._uses[pair[0]] * self._uses[pair[1]], 1)

    def offer(self, pair: Pair) -> None:
        for piece in pair:
            self._pairs_with[piece].add(pair)
        super().offer(pair)

    def merge(self, pair: Pair) -> None:
        length, new = self.length, join(*pair)
        super().merge(pair)
        self._uses[new] = length - self.length
        for piece in pair:
            self._uses[piece] -= self._uses[new]
        # The two pieces are rarer now, so every other pair with them scores higher.
        changed = set().union(*(self._pairs_with.pop(p, ()) for p in (*pair, new)))
        if len(self._heap) > 4 * len(self.counts):  # mostly out of date, so start it again
            self._heap, changed = [], set(self.counts)
        for other in changed:
            if self.counts[other]:
                self.offer(other)

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for piece, weight in zip(self.text, self.weights):
            uses[piece] += weight
        return uses

    @cached_property
    def _pairs_with(self) -> defaultdict[str, set[Pair]]:
        return defaultdict(set)


class WordPieceTrainer(MergeTrainer):
    """WordPiece training that you can watch. It takes the options of `train_wordpiece`.

    >>> next(WordPieceTrainer("at at at qx", score="likelihood").steps()).pair
    ('q', '##x')
    """

    def __init__(
        self,
        corpus: Corpus,
        *,
        score: Score = "frequency",
        lowercase: bool = False,
        special_tokens: Iterable[str] = (),
    ) -> None:
        tables = {"frequency": PairTable, "likelihood": LikelihoodTable}
        if score not in tables:
            raise TokenlabError(f'score is "frequency" or "likelihood", not {score!r}.')
        self._untrained = Tokenizer(
            WordPiece({}),
            normalizer=normalizers.BertNormalizer(lowercase=lowercase),
            pre_tokenizer=pre_tokenizers.BertPreTokenizer(),
            decoder=decoders.WordPiece(),
        )
        reserved = common.reserved_entries("[UNK]", special_tokens)
        self.words = common.count_words(corpus, self._untrained, reserved)

        marked = {character: "##" + character for character in set("".join(self.words))}
        spelled = {
            (word[0], *[marked[character] for character in word[1:]]): count
            for word, count in self.words.items()
            if len(word) <= WordPiece.longest_word  # a longer one is always [UNK]
        }
        continuing = {marked[c] for c in set("".join(word[1:] for word in self.words))}
        if clash := continuing.intersection(reserved):
            raise TokenlabError(f"{min(clash)!r} is in the alphabet, so cannot be special.")
        alphabet = [*sorted(marked), *sorted(continuing)]
        table = partial(tables[score], spelled, alphabet, join=join, forbidden=reserved)
        super().__init__(table, reserved)

    def tokenizer(self) -> Tokenizer:
        """The tokenizer learned so far."""
        ids = common.number([*self.reserved, *self.table.ids])
        stages = self._untrained
        if "[CLS]" in self.reserved and "[SEP]" in self.reserved:
            frame = BertProcessing(("[SEP]", ids["[SEP]"]), ("[CLS]", ids["[CLS]"]))
            stages = replace(stages, post_processor=frame)
        return common.finish(stages, WordPiece(ids, unknown="[UNK]"), self.reserved)


def train_wordpiece(
    corpus: Corpus,
    vocab_size: int,
    *,
    score: Score = "frequency",
    lowercase: bool = False,
    special_tokens: Iterable[str] = (),
) -> Tokenizer:
    """Learn a vocabulary of `vocab_size` entries, for BERT's pipeline.

    Pairs are merged by frequency, as `tokenizers` does, or by the ratio in
    `LikelihoodTable`. `[UNK]` is ID 0. If `special_tokens` has `[CLS]` and `[SEP]`, they
    frame each text.

    >>> train_wordpiece("sea seas seal", 11).tokenize("seals").pieces
    ['sea', '##l', '##s']
    """
    trainer = WordPieceTrainer(
        corpus, score=score, lowercase=lowercase, special_tokens=special_tokens
    )
    trainer.grow(vocab_size)
    common.warn_if_short(trainer.size, vocab_size)
    return trainer.tokenizer()
