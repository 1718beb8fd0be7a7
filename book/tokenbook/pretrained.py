"""The real tokenizers that figures and checks use, each loaded once."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import tokenlab
from tokenlab.formats import tiktoken_ranks

NAMES = {
    "BERT": "google-bert/bert-base-uncased",
    "BERT cased": "google-bert/bert-base-cased",
    "Multilingual BERT": "google-bert/bert-base-multilingual-cased",
    "DistilBERT": "distilbert/distilbert-base-uncased",
    "GPT-2": "openai-community/gpt2",
    "RoBERTa": "FacebookAI/roberta-base",
    "XLM-R": "FacebookAI/xlm-roberta-base",
    "T5": "google-t5/t5-small",
    "SmolLM2": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "SmolLM3": "HuggingFaceTB/SmolLM3-3B",
    "ModernBERT": "answerdotai/ModernBERT-base",
    "cl100k": "cl100k_base",
    "o200k": "o200k_base",
}
# Where each of the book's chat models keeps its template.
CHAT_FILES = {
    NAMES["SmolLM2"]: ("tokenizer_config.json",),
    NAMES["SmolLM3"]: ("tokenizer_config.json", "chat_template.jinja"),
}


@cache
def pretrained(label: str) -> tokenlab.Tokenizer:
    """The tokenizer that the book calls `label`, such as "GPT-2"."""
    name = NAMES[label]
    if name in tiktoken_ranks.NAMES and table_path(name).is_file():
        return tiktoken_ranks.from_table(json.loads(table_path(name).read_bytes()))
    return tokenlab.load(name)


def at_hand(*labels: str) -> dict[str, tokenlab.Tokenizer]:
    """These tokenizers by label. One that tiktoken cannot get is left out, with a word."""
    found = {}
    for label in labels:
        try:
            found[label] = pretrained(label)
        except OSError:
            if "/" in NAMES[label]:
                raise
            print(f"{label} is left out: tiktoken could not download it.")
    return found


@cache
def tiktoken_tables() -> dict[str, dict[str, Any]]:
    """The tables that tiktoken can get, by name."""
    tables = {}
    for name in tiktoken_ranks.NAMES:
        with suppress(OSError):
            tables[name] = tiktoken_ranks.fetch(name)
    return tables


def table_path(name: str) -> Path:
    """Where a page is given one of those tables, since tiktoken does not run in a browser."""
    return Path(__file__).with_name(f"{name}.json")
