import io
import math
import random
from collections import Counter

import pytest
import sentencepiece

import tokenlab
from tests.library import textbook, texts
from tokenlab.models import Unigram
from tokenlab.training import UnigramTrainer
from tokenlab.training.unigram import (
    expected_counts,
    lattice_of,
    removal_losses,
    repeated_substrings,
)


def small_case(seed):
    words = Counter(texts.tiny_corpus(seed).split())
    seeds, generator = repeated_substrings(words), random.Random(seed)
    scores = {piece: -generator.uniform(1, 6) for piece in sorted(seeds)}
    return words, lattice_of(words, scores), scores


def chances(word, scores, alpha=1):
    return {
        cut: math.exp(alpha * sum(map(scores.get, cut)))
        for cut in textbook.cuts(word, scores)
    }


@pytest.mark.parametrize("seed", range(25))
def test_viterbi_finds_the_best_of_all_cuts(seed):
    words, _, scores = small_case(seed)
    for word in words:
        every = chances(word, scores)
        assert every[tuple(Unigram.from_scores(scores).split(word))] == pytest.approx(
            max(every.values())
        )


@pytest.mark.parametrize("seed", range(25))
def test_seeds_are_the_characters_and_the_substrings_that_repeat(seed):
    words, _, _ = small_case(seed)
    counts = Counter(
        w[i:j] for w in words.elements() for j in range(len(w) + 1) for i in range(j)
    )
    assert repeated_substrings(words) == {
        p: n for p, n in counts.items() if n > 1 or len(p) == 1
    }


@pytest.mark.parametrize("seed", range(25))
def test_expected_counts_equal_brute_force(seed):
    words, lattice, scores = small_case(seed)
    expected, likelihood = dict.fromkeys(scores, 0), 0
    for word, count in words.items():
        every = chances(word, scores)
        total = sum(every.values())
        likelihood += count * math.log(total)
        for cut, chance in every.items():
            for piece in cut:
                expected[piece] += count * chance / total
    assert expected_counts(lattice, scores) == (
        pytest.approx(expected),
        pytest.approx(likelihood),
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_loss_is_the_cost_of_the_best_other_cut(seed):
    _, lattice, scores = small_case(seed)
    counts, _ = expected_counts(lattice, scores)
    for piece, loss in removal_losses(scores, counts).items():
        others = chances(piece, scores)
        own = others.pop((piece,))
        assert loss == pytest.approx(counts[piece] * math.log(own / max(others.values())))


@pytest.mark.parametrize("alpha", [0, 0.3, 1])
def test_sampling_follows_the_probabilities(alpha):
    scores = {"a": -1.0, "b": -2.0, "ab": -2.5, "ba": -1.5, "aba": -4.0}
    model, generator = Unigram.from_scores(scores), random.Random(0)
    drawn = Counter(
        tuple(model.sample("abab", alpha=alpha, random=generator)) for _ in range(6000)
    )
    every = chances("abab", scores, alpha)
    for cut, chance in every.items():
        assert drawn[cut] / 6000 == pytest.approx(chance / sum(every.values()), abs=0.02)


def test_a_sampling_tokenizer_cuts_one_word_in_several_ways():
    tokenizer = tokenlab.train_unigram(texts.austen(), 500).with_sampling(0.1, seed=0)
    drawn = {tuple(tokenizer.encode("sister")) for _ in range(30)}
    assert len(drawn) > 3
    assert set(map(tokenizer.decode, drawn)) == {"sister"}


def test_em_never_lowers_the_likelihood_and_pruning_keeps_every_character():
    steps = list(UnigramTrainer(texts.austen(), 400).steps())
    rises = [
        b.log_likelihood - a.log_likelihood
        for a, b in zip(steps, steps[1:])
        if a.kind == b.kind == "em"
    ]
    assert rises and min(rises) > 0
    assert len(steps[-1].scores) == 399
    assert set(texts.austen()) - {" "} <= steps[-1].scores.keys()
    assert sum(map(math.exp, steps[-1].scores.values())) == pytest.approx(1)


def test_a_very_long_word_does_not_underflow():
    word = "".join(random.Random(0).choices("abcdefghij", k=5000))
    scores = dict.fromkeys(repeated_substrings({word: 1}), -9.0)
    counts, _ = expected_counts(lattice_of({word: 1}, scores), scores)
    assert sum(len(piece) * count for piece, count in counts.items()) == pytest.approx(5000)


def test_byte_fallback_brings_unseen_characters_back():
    tokenizer = tokenlab.train_unigram(texts.austen(), 600, byte_fallback=True)
    assert tokenizer.decode(tokenizer.encode("🐋 in 東京 <0x41>")) == "🐋 in 東京 <0x41>"


def test_it_compresses_held_out_text_as_well_as_sentencepiece():
    lines = tokenlab.corpora.novel("moby_dick").splitlines()
    held_out, seen = lines[::10], [line for i, line in enumerate(lines) if i % 10]
    written = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(seen), model_writer=written, vocab_size=8000,
        character_coverage=1.0, max_sentence_length=100_000, minloglevel=2,
    )  # fmt: skip
    theirs = sentencepiece.SentencePieceProcessor(model_proto=written.getvalue())
    ours = tokenlab.train_unigram(seen, 8000)
    ratio = sum(len(ours.encode(line)) for line in held_out) / sum(
        map(len, theirs.encode(held_out))
    )
    print(f"tokens, relative to SentencePiece: {ratio:.3f}")
    assert ratio <= 1.02


@pytest.mark.parametrize("alpha", [-1, math.nan, math.inf])
def test_alpha_out_of_range(alpha):
    with pytest.raises(tokenlab.TokenlabError, match="alpha"):
        Unigram.from_scores({"a": -1.0}).sample("a", alpha=alpha)


@pytest.mark.parametrize("score", [-math.inf, math.inf, math.nan])
def test_a_score_that_would_leave_no_best_path_is_refused(score):
    with pytest.raises(tokenlab.TokenlabError, match="infinite or nan"):
        Unigram.from_scores({"a": score, "b": -1.0})
