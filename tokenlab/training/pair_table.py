"""The engine under BPE and WordPiece: count pairs once, then keep the counts right.

The textbook trainer recounts the whole corpus after every merge. But a merge changes
only the pairs that touch it. So `PairTable` lays the distinct words end to end, links
each piece to its neighbours, and remembers the places where each pair occurs. The
pairs wait in a heap, best first.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise
from operator import add
from typing import NamedTuple

from tokenlab.errors import TokenlabError
from tokenlab.models.bpe import Pair

Entry = tuple[float, int, int, Pair]  # minus a pair's score, its two IDs, and the pair


class Merge(NamedTuple):
    """A pair that could be merged. A step of training also lists its closest rivals."""

    pair: Pair
    frequency: int
    score: float
    rivals: tuple["Merge", ...] = ()


class PairTable:
    """The adjacent pairs in some counted words, scored by how often they occur.

    A tie goes to the pair with the lowest IDs, compared left piece first. IDs follow
    `alphabet`, then the order of merging. Overlaps all count: `zzz` has `z z` twice.

    >>> table = PairTable({"hat": 3, "that": 2}, "aht")
    >>> [(step.pair, step.frequency) for step in table.steps()]
    [(('a', 't'), 5), (('h', 'at'), 5), (('t', 'hat'), 2)]
    """

    def __init__(
        self,
        words: Mapping[str, int] | Mapping[tuple[str, ...], int],
        alphabet: Iterable[str],
        *,
        join: Callable[[str, str], str] = add,
        forbidden: Collection[str] = (),
    ) -> None:
        self.ids = {piece: id for id, piece in enumerate(alphabet)}
        self.length = sum(len(word) * count for word, count in words.items())  # in tokens
        self._join = join  # makes the new piece from a pair
        self._forbidden = forbidden  # pieces that no merge may make

        self.text = [""]  # each word's pieces; "" between words, and where a piece has gone
        self.weights = [0]  # for each place in `text`, how often its word occurs
        for word, count in words.items():
            self.text += [*word, ""]
            self.weights += [count] * (len(word) + 1)
        self.before = list(range(-1, len(self.text)))  # where each place's neighbours are
        self.after = list(range(1, len(self.text) + 1))

        self.places: defaultdict[Pair, list[int]] = defaultdict(list)  # some go stale
        self.counts: defaultdict[Pair, int] = defaultdict(int)
        for place, pair in enumerate(pairwise(self.text)):
            if pair[0] and pair[1]:
                self.places[pair].append(place)
                self.counts[pair] += self.weights[place]
        self._heap: list[Entry] = []
        for pair in self.counts:
            self.offer(pair)

    def steps(self, *, rivals: int = 0) -> Iterator[Merge]:
        """Merge the best pair again and again, yielding each merge once it is made."""
        while best := self._pop_best():
            if rivals:
                best = best._replace(rivals=tuple(self.leaders(rivals, besides=best.pair)))
            self.merge(best.pair)
            yield best

    def merge(self, pair: Pair) -> None:
        """Join `pair` wherever it occurs, from left to right."""
        text, before, after, counts = self.text, self.before, self.after, self.counts
        (left, right), new = pair, self.add_piece(pair)
        new_pairs = defaultdict(list)
        for place in self.places.pop(pair, ()):
            middle = after[place]
            if text[place] != left or text[middle] != right:
                continue  # an earlier merge took one of the two
            previous, following = before[place], after[middle]
            weight = self.weights[place]
            text[place], text[middle] = new, ""
            after[place], before[following] = following, place
            self.length -= weight
            if neighbour := text[previous]:
                counts[neighbour, left] -= weight
                counts[neighbour, new] += weight
                new_pairs[neighbour, new].append(previous)
            if neighbour := text[following]:
                counts[right, neighbour] -= weight
                counts[new, neighbour] += weight
                new_pairs[new, neighbour].append(place)
        counts[pair] = 0
        self.places.update(new_pairs)
        for new_pair in new_pairs:
            self.offer(new_pair)

    def leaders(self, how_many: int, *, besides: Pair | None = None) -> list[Merge]:
        """The best pairs in order, leaving out the pair `besides`."""
        found: dict[Pair, Merge] = {}
        while len(found) - (besides in found) < how_many and (best := self._pop_best()):
            found[best.pair] = best
        for pair in found:
            self.offer(pair)  # they were only to be looked at
        return [merge for pair, merge in found.items() if pair != besides]

    def _pop_best(self) -> Merge | None:
        while self._heap:
            minus_score, _, _, pair = heappop(self._heap)
            if not self.counts[pair]:
                continue
            if -minus_score != self.score(pair):  # a score that fell is put right only now
                self.offer(pair)
            elif self._is_new(self._join(*pair)):
                return Merge(pair, self.counts[pair], -minus_score)
        return None

    def score(self, pair: Pair) -> float:
        """What a pair is ranked by."""
        return self.counts[pair]

    def offer(self, pair: Pair) -> None:
        """Put a pair in the heap, under its present score."""
        left, right = pair
        heappush(self._heap, (-self.score(pair), self.ids[left], self.ids[right], pair))

    def add_piece(self, pair: Pair) -> str:
        """Join a pair into a new piece, and give that the next ID."""
        piece = self._join(*pair)
        if not (self._is_new(piece) and pair[0] in self.ids and pair[1] in self.ids):
            raise TokenlabError(f"{pair} is not a pair of entries that makes a new one.")
        self.ids[piece] = len(self.ids)
        return piece

    def _is_new(self, piece: str) -> bool:
        return piece not in self.ids and piece not in self._forbidden
