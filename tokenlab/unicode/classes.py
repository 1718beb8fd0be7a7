"""Classes of characters, such as "all letters", read from a generated table.

Python's own Unicode data changes from release to release. With a table of our own,
every Python and every browser cuts a text in the same places.
"""

import json
from functools import cache
from pathlib import Path
from re import escape
from typing import Any

from tokenlab.errors import FormatError

Ranges = tuple[tuple[int, int], ...]  # of code points, each as its first and its last


@cache
def _tables() -> Any:
    return json.loads(Path(__file__).with_name("tables.json").read_bytes())


@cache
def class_body(name: str, *, negated: bool, within: Ranges) -> str:
    """What goes between `[` and `]` to match a class, among the code points `within`."""
    classes = _tables()["classes"]
    # A one-letter category, such as L, is the union of Lu, Ll, Lt and so on.
    parts = [key for key in classes if key == name or (key[0], len(key)) == (name, 2)]
    if not parts:
        raise FormatError(rf"tokenlab does not implement the class \p{{{name}}}.")
    ranges = sorted(
        (int(first, 16), int(last, 16))
        for part in parts
        for first, last in (span.split("-") for span in classes[part].split())
    )
    if negated:
        firsts = [0] + [last + 1 for _, last in ranges]
        lasts = [first - 1 for first, _ in ranges] + [0x10FFFF]
        ranges = list(zip(firsts, lasts, strict=True))
    clipped = [(max(a, low), min(b, high)) for a, b in ranges for low, high in within]
    return "".join(f"{escape(chr(a))}-{escape(chr(b))}" for a, b in clipped if a <= b)


def lowercase(text: str) -> str:
    """Lowercase a text. Unlike `str.lower`, this treats a final Σ like any other."""
    text = text.replace("Σ", "σ").lower()
    if not text.isascii():
        newer = _tables()["lowercase"]  # capitals that Python 3.13 and 3.14 do not know
        for capital in filter(text.__contains__, newer):
            text = text.replace(capital, newer[capital])
    return text
