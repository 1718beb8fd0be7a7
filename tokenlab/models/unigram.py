"""Unigram: every piece has a probability, and the likeliest segmentation wins.

A piece's *score* is the log of its probability, so a segmentation's score is the sum of
its pieces'. Draw a node at each position in a word, and an edge for each piece that
fits between two nodes: that is the word's *lattice*, and every path across it is a
segmentation. `Unigram.viterbi` finds the best path without listing them all.
"""

import random as shared_random
from collections.abc import Set
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from math import exp, inf, isfinite, log1p
from random import Random
from typing import Self

from tokenlab.errors import TokenlabError
from tokenlab.models.base import Model

Edge = tuple[int, int, float]  # a piece's start, its end, and its score
UNKNOWN_PENALTY = 10.0  # by default, an unknown character is this far below the rarest


@dataclass(frozen=True)
class Unigram(Model):
    """A vocabulary with a score, the log of a probability, for each piece.

    >>> scores = {"s": -3.0, "e": -3.0, "a": -3.0, "se": -4.0, "ea": -2.0}
    >>> Unigram.from_scores(scores).split("sea")
    ['s', 'ea']
    """

    scores: dict[str, float] = field(repr=False)
    _: KW_ONLY
    fuse_unknown: bool = True
    unknown_score: float | None = None  # for a character with no entry
    alpha: float | None = None  # if set, `split` draws at random; see `sample`
    random: Random | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check_alpha(self.alpha or 0)
        if not all(map(isfinite, self.scores.values())):
            raise TokenlabError("A score cannot be infinite or nan. Leave the piece out.")

    @classmethod
    def from_scores(cls, scores: dict[str, float], *, unknown: str | None = None) -> Self:
        """A model whose IDs follow the order of `scores`."""
        return cls({p: id for id, p in enumerate(scores)}, scores, unknown=unknown)

    def split(self, word: str) -> list[str]:
        if self.alpha is not None:
            return self.sample(word, alpha=self.alpha, random=self.random)
        _, came_from = self.viterbi(word)
        pieces, end = [], len(word)
        while end > 0:  # follow the best path back from the last node
            start = came_from[end]
            pieces.append(word[start:end])
            end = start
        return pieces[::-1]

    def viterbi(self, word: str) -> tuple[list[float], list[int]]:
        """For each node, its best score and the node before it on that path."""
        best = [0.0] + [-inf] * len(word)
        came_from = [0] * len(best)
        # Edges come in order of their starts, so `best[start]` is final by then.
        for start, end, score in self.lattice(word):
            if best[start] + score > best[end]:
                best[end], came_from[end] = best[start] + score, start
        return best, came_from

    def lattice(self, word: str) -> list[Edge]:
        """Every piece that occurs in `word`, ordered by start and then by end.

        A character with no entry gets a low-scoring edge, so there is always a path.
        """
        edges, scores, beginnings = [], self.scores, self._beginnings
        for start, piece in enumerate(word):
            end = start + 1
            edges.append((start, end, scores.get(piece, self._unknown_score)))
            while piece in beginnings and end < len(word):
                piece += word[end]
                end += 1
                if piece in scores:
                    edges.append((start, end, scores[piece]))
        return edges

    def sample(
        self, word: str, *, alpha: float = 1.0, random: Random | None = None
    ) -> list[str]:
        """Draw a segmentation, in proportion to its probability to the power alpha.

        At 0 all are equally likely; the larger alpha, the more often the best wins.
        """
        _check_alpha(alpha)
        reach = [0.0] + [-inf] * len(word)  # the total over all the paths to each node
        arriving: list[list[tuple[int, float]]] = [[] for _ in reach]
        for start, end, score in self.lattice(word):
            weight = reach[start] + alpha * score
            arriving[end].append((start, weight))
            reach[end] = log_add(reach[end], weight)
        pieces, end = [], len(word)
        while end > 0:
            starts = [start for start, _ in arriving[end]]
            chances = [exp(weight - reach[end]) for _, weight in arriving[end]]
            (start,) = (random or shared_random).choices(starts, chances)
            pieces.append(word[start:end])
            end = start
        return pieces[::-1]

    @property
    def is_random(self) -> bool:
        return self.alpha is not None

    def without(self, pieces: Set[str]) -> Self:
        scores = {p: score for p, score in self.scores.items() if p not in pieces}
        kept = self._unknown_score  # or taking out the rarest piece would change it
        return replace(super().without(pieces), scores=scores, unknown_score=kept)

    @cached_property
    def _unknown_score(self) -> float:
        if self.unknown_score is None:
            return min(self.scores.values(), default=0.0) - UNKNOWN_PENALTY
        return self.unknown_score

    @cached_property
    def _beginnings(self) -> set[str]:
        """Whatever a longer piece begins with. After anything else, the search can stop."""
        return {piece[:end] for piece in self.scores for end in range(1, len(piece))}


def _check_alpha(alpha: float) -> None:
    if not 0 <= alpha < inf:
        raise TokenlabError(f"alpha must be 0 or more, not {alpha}.")


def log_add(a: float, b: float) -> float:
    """log(exp(a) + exp(b)), without leaving the range of a float on the way."""
    return a + log1p(exp(b - a)) if a > b else b + log1p(exp(a - b))
