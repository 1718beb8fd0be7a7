"""What all trainers do: count words, check their options, and show progress."""

import os
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from tokenlab.added_tokens import AddedToken
from tokenlab.errors import TokenlabError, check_text
from tokenlab.models import Model
from tokenlab.tokenizer import Tokenizer

Corpus = str | Iterable[str]
QUIET_SECONDS = 2.0


def documents(corpus: Corpus) -> Iterator[str]:
    """The texts in a corpus, which is one string or any iterable of strings."""
    if isinstance(corpus, Mapping) or hasattr(corpus, "columns"):
        raise TypeError(
            f"Going through a {type(corpus).__name__} gives its keys, and not its texts. "
            'Pass one column, such as data["text"], or the values.'
        )
    if isinstance(corpus, str | bytes) or not isinstance(corpus, Iterable):
        corpus = [corpus]
    text, all_are_files = None, True
    for text in map(check_text, corpus):
        all_are_files = all_are_files and os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113
        yield text
    if text and all_are_files:
        raise TokenlabError(
            f"{text!r} is the name of a file, and a corpus is the text itself. Pass "
            "tokenlab.read_text(name), or map(tokenlab.read_text, names) for several."
        )


def count_words(corpus: Corpus, stages: Tokenizer, special: list[str]) -> Counter[str]:
    """How often each word occurs. An added or `special` token only separates documents."""
    added = (*stages.added_tokens, *map(AddedToken, special, count(-1, -1)))  # no IDs yet
    counts = replace(stages, added_tokens=added).stages(True).count_words(documents(corpus))
    if not counts:
        spent = " A generator or an open file can be read only once."
        advice = spent if isinstance(corpus, Iterator) else ""
        raise TokenlabError(f"The corpus has no text to learn from.{advice}")
    return counts


def reserved_entries(unknown: str | None, special_tokens: Iterable[str]) -> list[str]:
    """The entries that are set aside before training, the unknown one first."""
    if isinstance(special_tokens, str):
        raise TypeError(f"special_tokens is a list: try [{special_tokens!r}].")
    if isinstance(special_tokens, Mapping):
        raise TypeError(
            "special_tokens is a list of the tokens themselves, and not a dictionary: "
            'try ["<pad>", "<eos>"]. Training gives them their IDs.'
        )
    entries = [*([] if unknown is None else [unknown]), *special_tokens]
    for entry in entries:
        if len(check_text(entry)) < 2:
            raise TokenlabError(
                f"{entry!r} is too short for a special token: it would be mistaken for "
                'a character. Use a name such as "[UNK]".'
            )
    return list(dict.fromkeys(entries))


def number(pieces: Iterable[str]) -> dict[str, int]:
    """Give each distinct piece the next ID."""
    return {piece: id for id, piece in enumerate(dict.fromkeys(pieces))}


def finish(stages: Tokenizer, model: Model, special: list[str]) -> Tokenizer:
    """Give some stages their trained model, and mark its `special` entries."""
    added = tuple(AddedToken(entry, model.ids[entry]) for entry in special)
    return replace(stages, model=model, added_tokens=added)


def check_size(vocab_size: int, minimum: int) -> None:
    """Refuse a size that leaves no room for the entries that must be there."""
    if isinstance(vocab_size, bool) or not hasattr(vocab_size, "__index__"):
        raise TypeError(f"vocab_size must be an integer, not {vocab_size!r}.")
    if vocab_size < minimum:
        raise TokenlabError(
            f"vocab_size must be at least {minimum}, not {vocab_size}: the alphabet and "
            "the special tokens need that many entries."
        )


def warn_if_short(size: int, vocab_size: int) -> None:
    """Say so when the corpus ran out before the vocabulary was full."""
    if size < vocab_size:
        warnings.warn(
            f"Training stopped at {size:,} entries, not {vocab_size:,}: this corpus has "
            "no more to give. Use more text, or a smaller vocab_size.",
            stacklevel=3,
        )


def with_progress[T](steps: Iterable[T], total: int | None) -> Iterator[T]:
    """Pass `steps` on, with a progress bar once they have taken a while."""
    steps, started = iter(steps), time.monotonic()
    for done, step in enumerate(steps, 1):
        yield step
        if time.monotonic() - started > QUIET_SECONDS and sys.platform != "emscripten":
            from tqdm import tqdm  # slow to import

            yield from tqdm(steps, "Training", total, leave=False, initial=done)
