"""The `model` section of a tokenizer.json, in both directions."""

from itertools import chain
from math import inf, nextafter
from typing import Any

from tokenlab.decoders import BYTE_PIECES
from tokenlab.errors import FormatError, TokenlabError
from tokenlab.formats.fields import build, options_of
from tokenlab.models import BPE, Model, Unigram, WordLevel, WordPiece

# The fields that a file holds for each model, apart from its vocabulary and merges.
_FIELDS: dict[type[Model], str] = {
    WordLevel: "unknown",
    WordPiece: "unknown prefix longest_word",
    BPE: "unknown dropout fuse_unknown byte_fallback ignore_merges end_of_word_suffix",
    Unigram: "byte_fallback",
}


def read_model(section: dict[str, Any]) -> Model:
    """The model that a `model` section describes."""
    options = {key: value for key, value in section.items() if value is not None}
    # Older files do not name their model, but each kind has a key of its own.
    telltales = {"merges": BPE, "max_input_chars_per_word": WordPiece, "unk_id": Unigram}
    guess = next((cls for key, cls in telltales.items() if key in section), WordLevel)
    name = str(options.pop("type", guess.__name__))
    if not (cls := next((cls for cls in _FIELDS if cls.__name__ == name), None)):
        raise FormatError(f"tokenlab does not implement the model {name!r}.")
    for key in ("unk_token", *["continuing_subword_prefix"] * (cls is BPE)):
        if options.get(key) == "":
            del options[key]

    vocab = options.pop("vocab")
    tables = (
        _scored(vocab, options.pop("unk_id", None)) if cls is Unigram else {"ids": vocab}
    )
    _check_ids(tables["ids"])
    if cls is BPE:
        written = (m.split(" ") if isinstance(m, str) else m for m in options.pop("merges"))
        tables["merges"] = [(left, right) for left, right in written]
    model: Model = build(cls, options, _FIELDS[cls].split(), **tables)
    if isinstance(model, BPE):
        model.rank_of(("", ""))  # so that a merge with no entry is refused now
        barred = {"", model.unknown, *(BYTE_PIECES if model.byte_fallback else [])}
        for piece in barred.intersection(chain.from_iterable(model.merges)):
            raise FormatError(f"tokenlab does not implement merges of {piece!r}.")
    return model


def write_model(model: Model) -> dict[str, Any]:
    """The `model` section for a model."""
    samples = isinstance(model, Unigram) and model.is_random
    stored = _FIELDS.get(type(model), "").split()
    if samples or not stored or (model.byte_fallback and "byte_fallback" not in stored):
        raise TokenlabError(
            f"This {type(model).__name__} cannot be saved as a tokenizer.json. If it is "
            "tiktoken's, load it by name instead. If it samples, save the original."
        )
    section = options_of(model, stored) | {"vocab": model.ids}
    if isinstance(model, Unigram):
        pieces = sorted(model.ids, key=model.ids.__getitem__)
        vocab = [(piece, _to_write(model.scores[piece])) for piece in pieces]
        return section | {"vocab": vocab, "unk_id": model.ids.get(model.unknown or "")}
    # With no unk_token, `tokenizers` drops unknown text. With "", it refuses, as we do.
    if not (model.byte_fallback and model.ids.keys() >= set(BYTE_PIECES)):
        section["unk_token"] = model.unknown or ""
    if isinstance(model, BPE):
        unset = {key: section[key] or None for key in ("dropout", "end_of_word_suffix")}
        section |= unset | {"merges": model.merges}
    return section


def _scored(vocab: list[Any], unk_id: int | None) -> dict[str, Any]:
    scores = {piece: _as_read(score) for piece, score in vocab}
    if len(scores) < len(vocab):
        raise FormatError("tokenlab does not implement a vocab with repeated pieces.")
    if unk_id is not None and unk_id not in range(len(scores)):
        raise FormatError(f"No entry has the unk_id {unk_id}.")
    ids = {piece: id for id, piece in enumerate(scores)}
    unknown = None if unk_id is None else vocab[unk_id][0]
    return {"ids": ids, "scores": scores, "unknown": unknown}


def _check_ids(vocab: dict[str, int]) -> None:
    ids = dict.values(vocab)  # raises unless it is a dictionary
    "".join(vocab).encode()  # raises unless every piece is real text
    if not set(map(type, ids)) <= {int} or min(ids, default=0) < 0:
        raise FormatError("Every ID in the vocab must be a whole number, 0 or more.")


def _as_read(score: float) -> float:
    """A score as `tokenizers` reads it: digits first, then divided by a power of ten.

    That can be off in the last bit, which is enough to settle a tie, as in `........`.
    """
    digits, _, exponent = repr(score).partition("e")
    whole, _, fraction = digits.partition(".")
    return float(whole + fraction) / 10.0 ** (len(fraction) - int(exponent or 0))


def _to_write(score: float) -> float:
    """The number to write so that `score` is what gets read."""
    below, above = nextafter(score, -inf), nextafter(score, inf)
    nearby = (score, below, above, nextafter(below, -inf), nextafter(above, inf))
    return next((number for number in nearby if _as_read(number) == score), score)
