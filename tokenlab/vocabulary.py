"""The table between pieces of text and their IDs."""

import operator
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, SupportsIndex

from tokenlab.errors import TokenlabError, UnseenError


class Vocabulary(Mapping[str, int]):
    """A read-only dictionary from piece to ID, which can also look back.

    >>> vocabulary = Vocabulary(["sea", "ship"])
    >>> len(vocabulary), vocabulary["ship"], vocabulary.piece(0)
    (2, 1, 'sea')
    """

    def __init__(self, pieces: Iterable[str] | Mapping[str, int]) -> None:
        if not isinstance(pieces, Mapping):
            pieces = {piece: id for id, piece in enumerate(dict.fromkeys(pieces))}
        self._ids = dict(pieces)
        self.by_id = {id: piece for piece, id in self._ids.items()}
        if len(self.by_id) < len(self._ids):
            raise TokenlabError("Two pieces share an ID. Give each piece its own.")

    def __getitem__(self, piece: str) -> int:
        if piece in self._ids:
            return self._ids[piece]
        advice = " To look up an ID, use .piece(id)." if isinstance(piece, int) else ""
        raise UnseenError(f"{reprlib.repr(piece)} is not in the vocabulary.{advice}")

    def __iter__(self) -> Iterator[str]:
        return map(self.by_id.__getitem__, sorted(self.by_id))

    def __len__(self) -> int:
        return len(self._ids)

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} entries: {reprlib.repr(list(self))}>"

    @property
    def table_size(self) -> int:
        """The rows that an embedding table needs: more than `len`, if some IDs are unused."""
        return max(self.by_id, default=-1) + 1

    def piece(self, id: SupportsIndex) -> str:
        """The piece that has this ID."""
        return self.pieces([id])[0]

    def pieces(self, ids: Iterable[SupportsIndex]) -> list[str]:
        """The piece for each ID in a list, a NumPy array or a tensor."""
        return look_up(self.by_id, integers(ids))


def look_up(table: dict[int, str], ids: list[int]) -> list[str]:
    """The string that `table` has for each ID."""
    try:
        return list(map(table.__getitem__, ids))
    except KeyError as error:
        raise TokenlabError(
            f"No entry has the ID {error}. This vocabulary's IDs run from 0 to "
            f"{max(table, default=0)}. Are these another tokenizer's IDs?"
        ) from None


def integers(ids: Any) -> list[int]:
    """IDs as a list of plain ints."""
    ids = ids.tolist() if hasattr(ids, "tolist") else ids
    if isinstance(ids, list) and operator.countOf(map(type, ids), int) == len(ids):
        return ids
    return list(each_integer(ids))


def each_integer(ids: Any) -> Iterator[int]:
    """IDs as plain ints, read only when they are asked for."""
    if not isinstance(ids, Iterable) or isinstance(ids, str):
        raise TypeError(f"Expected a list of IDs, not {reprlib.repr(ids)}.")
    return map(_integer, ids)


def _integer(id: Any) -> int:
    id = id.tolist() if hasattr(id, "tolist") else id
    if isinstance(id, bool) or not hasattr(id, "__index__"):
        advice = " Decode a batch one row at a time." if isinstance(id, list) else ""
        raise TypeError(f"An ID is an integer, not {reprlib.repr(id)}.{advice}")
    return operator.index(id)
