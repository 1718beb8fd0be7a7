"""Draw pieces of text as chips, so that nothing in them is invisible."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

STAND_INS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}
LONGEST_LABEL = 60

# Translucent fills and inherited ink suit a light page and a dark one alike. Isolation lets
# a browser reuse its painting of the chips that have not changed.
STYLE = """<style>
.tl-chips{line-height:1.3;margin:.3em 0}
.tl-chips,.tl-chip{isolation:isolate}
.tl-chip{display:inline-flex;flex-direction:column;align-items:center;
vertical-align:top;box-sizing:border-box;max-width:100%;margin:0 3px 4px 0;
padding:2px 5px;border:1px solid #8888;border-radius:6px;background:#4a90e230}
.tl-chip bdi{font-family:ui-monospace,Menlo,Consolas,monospace;overflow-wrap:anywhere}
.tl-chip small{font-size:.72em}
.tl-chip small,.tl-chip i{font-style:normal;unicode-bidi:isolate;direction:ltr;
color:color-mix(in srgb,currentColor 85%,transparent)}
.tl-chip:nth-child(4n+2){background:#f0a02038}
.tl-chip:nth-child(4n+3){background:#2fb37c30}
.tl-chip:nth-child(4n){background:#c065d830}
.tl-chips .tl-marked{border:2px solid;padding:1px 4px;font-weight:700}
.tl-chips .tl-special{border:1px dashed;background:none}
</style>"""


class Chip(NamedTuple):
    """A text, a caption under it, and a kind: "", "special" or "marked"."""

    text: str
    caption: object = ""
    kind: str = ""


def visible(text: str) -> str:
    r"""Spell `text` with a stand-in for everything that would not show.

    >>> visible(" a\u200b\n")
    '␣a‹U+200B›↵'
    """
    return "".join(shown for shown, _ in _spell(text))


def draw(chips: Sequence[Chip]) -> str:
    """HTML for a row of chips, to be shown on a page that has `STYLE`."""
    drawn = [
        _draw_one(text[: LONGEST_LABEL + 1], str(caption), kind)
        for text, caption, kind in chips
    ]
    directions = _directions([direction for _, direction in drawn])
    runs = "".join(
        f'<span dir="{direction}">{"".join([html for _, (html, _) in run])}</span>'
        for direction, run in groupby(zip(directions, drawn), itemgetter(0))
    )
    return f'<div class="tl-chips" dir="{(directions or ["ltr"])[0]}">{runs}</div>'


@lru_cache(maxsize=4096)  # a figure draws nearly the same chips at each key
def _draw_one(text: str, caption: str, kind: str) -> tuple[str, str | None]:
    """A chip's HTML, and its writing direction if it has one."""
    label = "".join(
        f"<i>{shown}</i>" if stands_in else escape(shown)
        for shown, stands_in in _spell(text[:LONGEST_LABEL])
    )
    if len(text) > LONGEST_LABEL:
        label += "<i>…</i>"
    classes = f"tl-chip tl-{escape(kind)}" if kind else "tl-chip"
    inside = f"<bdi>{label}</bdi><small>{escape(caption)}</small>"
    html = f'<span class="{classes}">{inside}</span>'
    return html, None if kind == "special" else _direction(text)


def _spell(text: str) -> Iterator[tuple[str, bool]]:
    """Yield what to show for each character, and whether that is a stand-in."""
    for position, character in enumerate(text):
        before = text[position - 1 : position]
        if character in STAND_INS:
            yield STAND_INS[character], True
        elif "\udc80" <= character <= "\udcff":  # how Python holds a stray byte
            yield f"‹{ord(character) - 0xDC00:02X}›", True
        elif _is_invisible(character) and not _holds_emoji_together(text, position):
            yield f"‹U+{ord(character):04X}›", True
        elif unicodedata.category(character)[0] == "M" and not before.strip():
            yield "◌" + character, False  # a mark needs something to sit on
        else:
            yield character, False


def _is_invisible(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")
        or "\ufe00" <= character <= "\ufe0f"
        or "\U000e0100" <= character <= "\U000e01ef"
        or character in "\u034f\u115f\u1160\u3164\uffa0"
    )


def _holds_emoji_together(text: str, position: int) -> bool:
    before = text[max(position - 7, 0) : position]
    character, after = text[position], text[position + 1 : position + 2]
    if character in "\u200c\u200d":  # joiners also shape Persian and Indic letters
        return not before[-1:].isascii() and not after.isascii()
    if character == "\ufe0f":
        return not before[-1:].isascii() or bool(before and after == "\u20e3")
    return "\U000e0020" <= character <= "\U000e007f" and "🏴" in before


def _directions(own: list[str | None]) -> list[str]:
    """Each chip's writing direction. One with none of its own follows its neighbours."""
    main = next(filter(None, own), "ltr")
    if set(own) <= {main, None}:
        return [main] * len(own)
    directions: list[str] = []
    previous = main
    for position, direction in enumerate(own):
        if direction:
            gap = position - len(directions)
            directions += [main if direction != previous else direction] * gap
            directions.append(previous := direction)
    return directions + [main] * (len(own) - len(directions))


def _direction(text: str) -> str | None:
    for character in text.removesuffix("</w>"):
        kind = unicodedata.bidirectional(character)
        if kind in ("L", "R", "AL") and character.isprintable():
            return "ltr" if kind == "L" else "rtl"
    return None
