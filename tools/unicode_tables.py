"""Regenerate tokenlab/unicode/tables.json: `python tools/unicode_tables.py`.

General categories come from Unicode 16. The other classes are found by showing each
code point to `tokenizers`, whose stages follow several versions of Unicode.
It needs one package that the book does not: unicodedata2==16.0.0.
"""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import unicodedata2
from fontTools.unicodedata import Scripts
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers

CHARACTERS = [chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000]
TABLES = Path(__file__).parents[1] / "tokenlab" / "unicode" / "tables.json"


def ranges(characters: Iterable[str]) -> str:
    """Write a set of characters as hexadecimal ranges, such as `41-5a 61-7a`."""
    codes = enumerate(sorted(map(ord, characters)))
    runs = [list(run) for _, run in groupby(codes, lambda item: item[1] - item[0])]
    return " ".join(f"{run[0][1]:x}-{run[-1][1]:x}" for run in runs)


def changed_by(normalizer: normalizers.Normalizer) -> dict[str, str]:
    results = ((old, normalizer.normalize_str(old)) for old in CHARACTERS)
    return {old: new for old, new in results if old != new}


def where(test: Callable[[str], bool]) -> set[str]:
    return set(filter(test, CHARACTERS))


def word_count(stage: pre_tokenizers.PreTokenizer, text: str) -> int:
    return len(stage.pre_tokenize_str(text))


def normal_form_classes() -> dict[str, Iterable[str]]:
    nfd = normalizers.NFD()
    canonical = changed_by(nfd)
    # These two marks have the highest and the lowest combining class, so any mark
    # that the reference knows is moved when it stands between them.
    reorders = where(
        lambda c: (
            c not in canonical and nfd.normalize_str(f"\u0345{c}\u0334")[0] != "\u0345"
        )
    )
    followers = {c for parts in canonical.values() for c in parts[1:]}
    leaders = {parts[0] for parts in canonical.values()}
    return {
        "Decomposes": changed_by(normalizers.NFKD()),
        "Reorders": reorders,
        "Joins": reorders | followers,
        "Joinable": leaders | set(canonical),
    }


def bert_classes() -> dict[str, Iterable[str]]:
    def only(option: str) -> dict[str, str]:
        names = ["clean_text", "handle_chinese_chars", "strip_accents", "lowercase"]
        return changed_by(normalizers.BertNormalizer(**{n: n == option for n in names}))

    bert = pre_tokenizers.BertPreTokenizer()
    return {
        "BertControl": [c for c, new in only("clean_text").items() if not new],
        "BertChinese": only("handle_chinese_chars"),
        "BertAccent": [c for c, new in only("strip_accents").items() if not new],
        "BertPunctuation": where(lambda c: word_count(bert, f"a{c}a") == 3),
    }


def other_classes() -> dict[str, Iterable[str]]:
    digits = pre_tokenizers.Digits(individual_digits=True)
    whitespace = pre_tokenizers.Whitespace()
    return {
        "Space": changed_by(normalizers.Replace(Regex(r"\s"), "")),
        "Word": changed_by(normalizers.Replace(Regex(r"[\w]"), "")),
        "WordLike": where(lambda c: word_count(whitespace, f"a{c}a") == 1),
        "Numeric": where(lambda c: word_count(digits, f"a{c}a") == 3),
        "Accent": changed_by(normalizers.StripAccents()),
    }


def script_classes(assigned: list[str]) -> dict[str, Iterable[str]]:
    """Han, Latin and the rest. fontTools, which matplotlib brings, knows their names."""
    text, classes = "".join(assigned), {}
    for name in Scripts.NAMES.values():
        with suppress(Exception):  # a script that is newer than the reference
            others = normalizers.Replace(Regex(rf"\P{{{name}}}+"), "")
            classes[name] = others.normalize_str(text)
    return {
        name: members for name, members in classes.items() if name != "Unknown" and members
    }


def extends_a_grapheme(characters: list[str]) -> set[str]:
    """T5's normalizer swallows a mark after º, which gives the mark away."""
    t5: Any = Tokenizer.from_pretrained("google-t5/t5-small").normalizer
    return {c for c in characters if t5.normalize_str(f"º{c}") == "o"}


def main() -> None:
    categories = defaultdict(list)
    for character in CHARACTERS:
        categories[unicodedata2.category(character)].append(character)
    assigned = [c for c in CHARACTERS if unicodedata2.category(c) not in ("Cn", "Co")]
    lowercase = changed_by(normalizers.Lowercase())
    classes = {
        **categories,
        **normal_form_classes(),
        **bert_classes(),
        **other_classes(),
        **script_classes(assigned),
        "Lowers": lowercase,
        "Unassigned": set(categories["Cn"]) - extends_a_grapheme(categories["Cn"]),
    }
    tables = {
        "classes": {name: ranges(members) for name, members in sorted(classes.items())},
        # Capitals that are newer than the Unicode of the oldest Python we support.
        "lowercase": {c: low for c, low in lowercase.items() if c.lower() != low},
    }
    if unicodedata.unidata_version != "15.1.0":
        raise SystemExit("Run this with Python 3.13, the oldest that tokenlab supports.")
    TABLES.write_text(json.dumps(tables, indent=0) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
