"""A tokenizer's stages, made ready to run: patterns compiled, and results remembered."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain

from tokenlab.added_tokens import AddedToken, AddedTokenFinder, Part
from tokenlab.cache import cached
from tokenlab.encoding import Locate, Located
from tokenlab.errors import UnseenError
from tokenlab.models import BPE, Model
from tokenlab.models.base import no_entry
from tokenlab.operations import Operations, at_first_split, run
from tokenlab.operations.rewrites import Prefix, Rewrite, SpellBytes, rewrite, through
from tokenlab.operations.splitter import Splitter
from tokenlab.unicode.byte_alphabet import unspell
from tokenlab.unicode.pattern import Pattern


class WordEncoder:
    """Takes a word through what is left of the pre-tokenizer, and then the model.

    For GPT-2, what is left is `SpellBytes`, which turns ` me` into `Ġme`. SmolLM2 has yet
    to split again, and a second `WordEncoder` takes the words that come of that.
    """

    encode: Callable[[str], list[int]]  # `_encode`, with its results remembered

    def __init__(self, operations: Operations, model: Model) -> None:
        self._operations, later = at_first_split(operations)
        self._encode_part = WordEncoder(later, model).encode if later else model.encode
        encode = self._encode if operations else model.encode
        self.encode = encode if model.is_random else cached(encode)

    def _encode(self, word: str) -> list[int]:
        ids: list[int] = []
        for part in run(self._operations, word):
            ids += self._encode_part(part)
        return ids


class Stages:
    """What `Tokenizer.encode` calls, in order, and what `tokenize` finds spans with."""

    def __init__(
        self,
        added: Collection[AddedToken],
        normalizer: list[Rewrite],
        pre_tokenizer: Operations,
        model: Model,
        parse_special: bool,
    ) -> None:
        finder = partial(AddedTokenFinder, parse_special=parse_special)
        self.added = finder({t.content: t for t in added if not t.normalized})
        self.added_once_normalized = finder({t.content: t for t in added if t.normalized})
        self._normalizer, self._in_bytes = normalizer, SpellBytes() in pre_tokenizer

        # Llama 2 hands BPE the whole text. As words it gives the same IDs, and can be cached.
        unsplit = not any(isinstance(each, Splitter) for each in pre_tokenizer)
        if unsplit and isinstance(model, BPE) and model.starts_words_at("▁"):
            pre_tokenizer = [*pre_tokenizer, Splitter(Pattern("▁+[^▁]*|[^▁]+"))]
        self._split_opening, self._per_word = at_first_split(pre_tokenizer)
        # Mistral puts a ▁ in front of the text, but not after an added token.
        once = [o for o in self._split_opening if isinstance(o, Prefix) and o.once]
        self._split_later = [o for o in self._split_opening if o not in once]
        self._word_encoder = WordEncoder(self._per_word, model)
        locate = through(self._per_word, model.locate)
        self._locate_word = locate if model.is_random else cached(locate)

    def normalize(self, parts: list[Part]) -> list[Part]:
        """Normalize each part that is still text."""
        return [p if isinstance(p, int) else rewrite(self._normalizer, p) for p in parts]

    def split(self, text: str, *, opens_text: bool) -> list[str]:
        """The words in one part. Only the first part, before any added token, `opens_text`."""
        return run(self._split_opening if opens_text else self._split_later, text)

    def encode_words(self, words: list[str]) -> list[int]:
        """The IDs of all the words, in one list."""
        try:
            return list(chain.from_iterable(map(self._word_encoder.encode, words)))
        except UnseenError as error:
            raise self._naming_bytes(error) from None

    def count_words(self, texts: Iterable[str]) -> Counter[str]:
        """How often the model would receive each word, for a trainer to learn from."""
        first: Counter[str] = Counter()
        for text in texts:
            parts = self.normalize(self.added.take_out([text]))
            for position, part in enumerate(self.added_once_normalized.take_out(parts)):
                if isinstance(part, str):
                    first.update(self.split(part, opens_text=position == 0))
        words: Counter[str] = Counter()
        for word, count in first.items():  # the rest is done once for each distinct word
            for part in run(self._per_word, word):
                words[part] += count
        return words

    def locate(self, text: str) -> list[Located]:
        """Go down the same stages as `encode`, and carry each token's span back up."""
        later = through(self._split_later, self._locate_word)

        def from_normalizer(first: Locate) -> Locate:
            then = partial(self.added_once_normalized.locate, opening=first, later=later)
            return through(self._normalizer, then)

        opening = through(self._split_opening, self._locate_word)
        try:
            return self.added.locate(text, from_normalizer(opening), from_normalizer(later))
        except UnseenError as error:
            raise self._naming_bytes(error) from None

    def _naming_bytes(self, error: UnseenError) -> UnseenError:
        """If a byte has no entry, name the byte, and not the character that spells it."""
        data = unspell(error.text)
        byte = data.decode() if data.isascii() else data
        return no_entry(byte if self._in_bytes else error.text)
