"""Chapter 9's figures."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from tokenbook import markup
from tokenbook.controls import Slider, Text
from tokenbook.figure import figure
from tokenbook.figures import lattice_drawing, ranked_paths
from tokenbook.figures.lattice_drawing import Arc, signed
from tokenlab import Tokenizer, pre_tokenizers
from tokenlab.chips import Chip
from tokenlab.models import Unigram
from tokenlab.training import UnigramTrainer
from tokenlab.training.unigram import Round, expected_counts, lattice_of

CORPUS = (
    "sail sail sail sails sailed sailed sailing "
    "row row rows rowed rowing haul hauled hauling"
)
PIECES_SHOWN = 8


class Run(NamedTuple):
    """Every step of training on some counted words."""

    steps: list[Round]
    words: Mapping[str, int]


@lru_cache(maxsize=4)
def _train(corpus: str, room: int) -> Run:
    words = corpus.split()
    alphabet = {"▁", *"".join(words)}
    trainer = UnigramTrainer(words, len(["<unk>", *alphabet]) + room)
    return Run(list(trainer.steps()), trainer.words)


def _log_likelihood(step: Round, words: Mapping[str, int]) -> str:
    """Of the scores that a step left."""
    _, log_likelihood = expected_counts(lattice_of(words, step.scores), step.scores)
    return signed(log_likelihood)


def _last_step(corpus: str, room: int) -> int:
    return len(_train(corpus, room).steps) - 1


def _ranked(pieces: Iterable[str], merits: Mapping[str, float]) -> list[str]:
    """The longer pieces, highest first. Rounding keeps ties alike on every machine."""
    longer = [piece for piece in pieces if len(piece) > 1]
    return sorted(longer, key=lambda piece: (-round(merits[piece], 6), -len(piece), piece))


def _story(steps: list[Round], words: Mapping[str, int], room: int) -> Markup:
    step = steps[-1]
    title, story = {
        "seed": ("Seed", "Substrings that repeat are candidates, each as likely as it is common."),
        "em": ("EM", "Each word was shared among its segmentations, and the pieces were counted again."),
        "prune": ("Prune", "The pieces that would be missed least have gone."),
    }[step.kind]  # fmt: skip
    change = f", from {_log_likelihood(steps[-2], words)}" if len(steps) > 1 else ""
    log_likelihood = _log_likelihood(step, words)
    longer = markup.count(sum(len(piece) > 1 for piece in step.scores), "longer piece")
    return markup.panel(
        title,
        markup.note(story),
        aside=f"{longer}, room for {room}; log likelihood {log_likelihood}{change}",
    )


def _uses(step: Round) -> Markup:
    rows = [
        (markup.chips([piece]), round(step.counts[piece], 6), f"{step.counts[piece]:.1f}")
        for piece in _ranked(step.scores, step.counts)[:PIECES_SHOWN]
    ]
    return markup.panel(
        "Top pieces",
        markup.bars(rows)
        if rows
        else markup.note("Nothing repeats but single characters."),
        aside="occurrences" if step.kind == "seed" else "expected uses",
    )


def _pruned(step: Round) -> Markup:
    if (losses := step.losses) is None:
        return markup.join()

    def row(pieces: Iterable[str], kind: str) -> Markup:
        return markup.chips(Chip(piece, signed(losses[piece]), kind) for piece in pieces)

    gone = _ranked(losses.keys() - step.scores.keys(), losses)
    return markup.panel(
        "On either side of the line",
        markup.note("The last to stay:"),
        row(_ranked(step.scores, losses)[-PIECES_SHOWN:], ""),
        markup.note(f"The best of the {len(gone):,} that went:"),
        row(gone[:PIECES_SHOWN], "special"),
        aside="with the estimated pruning loss if each is removed",
    )


@figure(
    corpus=Text("Corpus", CORPUS, lines=3, limit=3000, required=True),
    word=Text("A word to watch", "hauled", limit=24, required=True),
    room=Slider("Longer pieces to keep", 5, first=1, last=100),
    step=Slider("Step", 0, last=_last_step, playable=True),
)
def step_by_step(corpus: str, word: str, room: int, step: int) -> Markup:
    """Unigram learning from your corpus, by turns of EM and pruning."""
    steps, words = _train(corpus, room)
    latest = steps[step]
    model = Unigram.from_scores(latest.scores)
    tokenizer = Tokenizer(model, pre_tokenizer=pre_tokenizers.Metaspace())
    paths = ranked_paths.chart(
        "Your word", ranked_paths.as_one_word(word, tokenizer), model
    )
    story = _story(steps[: step + 1], words, room)
    return story + markup.columns(_uses(latest), paths) + _pruned(latest)


def traffic(word: str, shares: Mapping[tuple[int, int], float]) -> markup.Diagram:
    """A lattice with each edge's share of the word. Edges with most of it are marked."""
    arcs = [Arc(*span, f"{share:.0%}", share > 0.5) for span, share in shares.items()]
    listed = ", ".join(f"{word[arc.start : arc.end]} {arc.caption}" for arc in arcs)
    alt = f"The lattice of {word}, with each piece's share: {listed}."
    return markup.Diagram(lattice_drawing.draw(word, arcs, alt=alt))
