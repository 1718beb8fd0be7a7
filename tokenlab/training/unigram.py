"""Train Unigram: start with too many pieces, and prune those least missed.

1. *Seed* the vocabulary with every character, and the substrings that repeat most.
2. *EM.* Share each word among all its segmentations, in proportion to their
   probabilities, and count the pieces (`expected_counts`). Make those counts the new
   probabilities (`scores_from`).
3. *Prune* the pieces whose removal would lower the likelihood least (`removal_losses`),
   and go back to 2, until the vocabulary fits.

`models/unigram.py` explains scores and lattices.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import exp, inf, log
from typing import Literal, NamedTuple

from tokenlab import decoders
from tokenlab.decoders import BYTE_PIECES
from tokenlab.models import Unigram
from tokenlab.models.unigram import log_add
from tokenlab.pre_tokenizers import Metaspace
from tokenlab.tokenizer import Tokenizer
from tokenlab.training import common
from tokenlab.training.common import Corpus

LONGEST_PIECE = 16
KEPT_SHARE = 0.6  # of the longer pieces, at each pruning
EM_ROUNDS = 2  # between prunings
SEEDS_PER_ENTRY, FEWEST_SEEDS = 4, 1000
NEVER = -1000.0  # a score that loses to any other segmentation
FEWEST_USES = 1e-3  # keeps every piece's probability above zero


class Round(NamedTuple):
    """One step of training, and the scores (log probabilities) that it left.

    `counts` is what the scores came from: occurrences for "seed", and expected uses
    after that. An "em" round has the corpus's `log_likelihood` under the scores that it
    started from. A "prune" round has the `losses` that decided which pieces went.
    """

    kind: Literal["seed", "em", "prune"]
    scores: dict[str, float]
    counts: Mapping[str, float]
    log_likelihood: float | None = None
    losses: Mapping[str, float] | None = None


class SharedLattice(NamedTuple):
    """All the words' lattices in one: the paths to a node depend only on the text before."""

    edges: list[tuple[int, int, str]]  # start node, end node and piece, by end node
    endings: list[int]  # for each node, how many of the corpus's words end there


def repeated_substrings(words: Mapping[str, int]) -> dict[str, int]:
    """The count of every character, and of every substring that occurs twice or more."""
    found: dict[str, int] = {}
    tails = [(w[i : i + LONGEST_PIECE], n) for w, n in words.items() for i in range(len(w))]
    for length in range(1, LONGEST_PIECE + 1):
        counts: defaultdict[str, int] = defaultdict(int)
        for tail, count in tails:
            counts[tail[:length]] += count
        found |= {piece: n for piece, n in counts.items() if n > 1 or length == 1}
        # A substring can repeat only if its beginning does.
        tails = [t for t in tails if len(t[0]) > length and counts[t[0][:length]] > 1]
    return found


def lattice_of(words: Mapping[str, int], seeds: Iterable[str]) -> SharedLattice:
    """A node for each distinct beginning of a word, and an edge wherever a seed fits."""
    edges, endings, next_node = [], [0], dict[tuple[int, str], int]()
    one_copy = {piece: piece for piece in seeds}  # for all of a piece's edges to share
    for word, count in words.items():
        nodes = [0]  # the one at each position in this word
        for end, character in enumerate(word, 1):
            nodes.append(next_node.setdefault((nodes[-1], character), len(endings)))
            if nodes[end] == len(endings):  # a new node: no word has begun like this
                endings.append(0)
                for start in range(max(end - LONGEST_PIECE, 0), end):
                    if piece := one_copy.get(word[start:end]):
                        edges.append((nodes[start], nodes[end], piece))
        endings[nodes[-1]] += count
    return SharedLattice(edges, endings)


def expected_counts(
    lattice: SharedLattice, scores: dict[str, float]
) -> tuple[dict[str, float], float]:
    """The E of EM: each piece's uses over all paths, and the log likelihood."""
    # Forward: the log of the total probability of the paths to each node.
    reach = [0.0] + [-inf] * (len(lattice.endings) - 1)
    for start, end, piece in lattice.edges:
        old, new = reach[end], reach[start] + scores[piece]
        reach[end] = new if old == -inf else log_add(old, new)
    log_likelihood = sum(n * reach[i] for i, n in enumerate(lattice.endings))

    # Backward: each word's count flows to node 0, shared out by probability.
    flow = [float(n) for n in lattice.endings]
    counts = dict.fromkeys(scores, 0.0)
    for start, end, piece in reversed(lattice.edges):
        share = flow[end] * exp(reach[start] + scores[piece] - reach[end])
        flow[start] += share
        counts[piece] += share
    return counts, log_likelihood


def scores_from(counts: Mapping[str, float]) -> dict[str, float]:
    """The M of EM: each piece's probability is its share of all uses."""
    floored = {piece: max(count, FEWEST_USES) for piece, count in counts.items()}
    total = sum(floored.values())
    return {piece: log(count / total) for piece, count in floored.items()}


def removal_losses(
    scores: dict[str, float], counts: Mapping[str, float]
) -> dict[str, float]:
    """How far the log likelihood would fall if each longer piece were removed.

    This is an estimate: every use of the piece is replaced by its best other segmentation.
    """
    model, losses = Unigram(ids={}, scores=scores), {}
    for piece, score in scores.items():
        if len(piece) > 1:
            best, _ = model.viterbi(piece)
            others = [best[i] + scores.get(piece[i:], -inf) for i in range(1, len(piece))]
            losses[piece] = counts[piece] * (score - max(others))
    return losses


class UnigramTrainer:
    """Unigram training that you can watch. It takes the options of `train_unigram`.

    >>> trainer = UnigramTrainer("sea seas seal", 8)
    >>> [step.kind for step in trainer.steps()][:4]
    ['seed', 'em', 'em', 'prune']
    """

    def __init__(
        self,
        corpus: Corpus,
        vocab_size: int,
        *,
        byte_fallback: bool = False,
        special_tokens: Iterable[str] = (),
    ) -> None:
        self._byte_fallback = byte_fallback
        self._special = common.reserved_entries("<unk>", special_tokens)
        self._reserved = dict.fromkeys(self._special, 0.0)
        if byte_fallback:
            self._reserved |= dict.fromkeys(BYTE_PIECES, NEVER)
        self._untrained = Tokenizer(Unigram({}, {}), pre_tokenizer=Metaspace())
        self.words = common.count_words(corpus, self._untrained, self._special)
        if byte_fallback:  # so that text which spells <0x41> need not be taken for a byte
            self.words.update(sorted(set("".join(BYTE_PIECES))))
        self._characters = sorted(set("".join(self.words)))
        fixed = len(self._reserved) + len(self._characters)
        common.check_size(vocab_size, fixed)
        self._room = vocab_size - fixed  # for the longer pieces
        self.scores: dict[str, float] = {}

    def steps(self) -> Iterator[Round]:
        """Seed, then take turns at EM and pruning until the vocabulary fits."""
        seeds = repeated_substrings(self.words)
        candidates = seeds.keys() - self._characters - self._reserved.keys()
        coverage = {piece: seeds[piece] * len(piece) for piece in candidates}
        how_many = max(SEEDS_PER_ENTRY * self._room, FEWEST_SEEDS)
        counts = self._best(seeds, coverage, how_many)
        self.scores = scores = scores_from(counts)
        yield Round("seed", scores, counts)
        lattice = lattice_of(self.words, scores)
        while True:
            for _ in range(EM_ROUNDS):
                counts, log_likelihood = expected_counts(lattice, scores)
                self.scores = scores = scores_from(counts)
                yield Round("em", scores, counts, log_likelihood)
            longer = len(scores) - len(self._characters)
            if longer <= self._room:
                return
            losses = removal_losses(scores, counts)
            # A piece with under half a use in the whole corpus need not wait for a later round.
            in_use = sum(counts[piece] > 0.5 for piece in losses)
            kept = max(min(int(KEPT_SHARE * longer), in_use), self._room)
            counts = self._best(counts, losses, kept)
            self.scores = scores = scores_from(counts)
            yield Round("prune", scores, counts, losses=losses)
            lattice.edges[:] = [edge for edge in lattice.edges if edge[2] in scores]

    def _best(
        self, counts: Mapping[str, float], merits: Mapping[str, float], how_many: int
    ) -> dict[str, float]:
        """The counts of every character, and of the longer pieces with most merit."""
        ranked = sorted(sorted(merits), key=merits.__getitem__, reverse=True)
        return {piece: counts[piece] for piece in [*self._characters, *ranked[:how_many]]}

    def tokenizer(self) -> Tokenizer:
        """The tokenizer as the latest step left it."""
        # Short decimals are read back exactly, here and in `tokenizers`.
        ranked = sorted((-round(score, 9), piece) for piece, score in self.scores.items())
        scores = self._reserved | {piece: -cost for cost, piece in ranked}
        model = Unigram.from_scores(scores, unknown="<unk>")
        decoder: decoders.Decoder = decoders.Metaspace()
        if self._byte_fallback:
            model = replace(model, byte_fallback=True)
            unmark = [decoders.Replace("▁", " "), decoders.Strip(start=1)]
            decoder = decoders.Sequence([decoders.ByteFallback(), decoders.Fuse(), *unmark])
        stages = replace(self._untrained, decoder=decoder)
        return common.finish(stages, model, self._special)


def train_unigram(
    corpus: Corpus,
    vocab_size: int,
    *,
    byte_fallback: bool = False,
    special_tokens: Iterable[str] = (),
) -> Tokenizer:
    """Learn `vocab_size` pieces and their probabilities, by EM and pruning.

    Spaces are written as `▁`, and one is put in front of the text. An unknown character
    becomes `<unk>`, which is ID 0, or with `byte_fallback=True` is spelled in bytes.

    >>> train_unigram("sea seas seal", 7).tokenize("seals").pieces
    ['▁sea', 'l', 's']
    """
    trainer = UnigramTrainer(
        corpus, vocab_size, byte_fallback=byte_fallback, special_tokens=special_tokens
    )
    for _ in common.with_progress(trainer.steps(), None):
        pass
    tokenizer = trainer.tokenizer()
    common.warn_if_short(len(tokenizer.vocabulary), vocab_size)
    return tokenizer
