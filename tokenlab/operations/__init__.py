"""The two things that can happen to text before a model sees it.

A `Rewrite` changes characters, and a `Splitter` divides text into words. A normalizer
is a short list of rewrites, and a pre-tokenizer is a short list of both.
"""

from tokenlab.operations.rewrites import Rewrite
from tokenlab.operations.splitter import Splitter

Operations = list[Rewrite | Splitter]


def run(operations: Operations, text: str) -> list[str]:
    """The words that some operations make of a text."""
    for done, operation in enumerate(operations, 1):
        if isinstance(operation, Splitter):
            words, rest = operation.words(text), operations[done:]
            return [part for word in words for part in run(rest, word)] if rest else words
        text = operation.apply(text)
    return [text] if text else []


def at_first_split(operations: Operations) -> tuple[Operations, Operations]:
    """Those that see the whole text, and the rest: they see words, so can be cached."""
    for count, operation in enumerate(operations, 1):
        if isinstance(operation, Splitter):
            return operations[:count], operations[count:]
    return operations, []
