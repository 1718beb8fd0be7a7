"""Files built with `tokenizers`, in the styles of today's models and part by part."""

import json
from functools import cache

import pytest
import tokenizers
from tokenizers import (
    AddedToken,
    Regex,
    decoders,
    models,
    normalizers,
    processors,
    trainers,
)
from tokenizers import pre_tokenizers as pre

import tokenlab
from tests.library import texts
from tests.library.reference import assert_same, load_text
from tokenlab.unicode.pattern import Pattern

LLAMA_3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
SAMPLES = [
    *texts.AWKWARD,
    *texts.random_texts(
        1200, seed=1, fragments=["<tool>", "Anne", "ANNE", "cat", "<l>", "<r>"]
    ),
    *(text[:400] for text in texts.languages()),
    texts.austen(3000),
    texts.source_code()[0],
]
BEHAVIORS = [
    "removed",
    "isolated",
    "merged_with_previous",
    "merged_with_next",
    "contiguous",
]


@cache
def learned(byte_level):
    tokenizer = tokenizers.Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre.ByteLevel() if byte_level else pre.Metaspace()
    alphabet = pre.ByteLevel.alphabet() if byte_level else []
    special = ["<unk>", "<s>", "</s>", *([] if byte_level else BYTES)]
    trainer = trainers.BpeTrainer(
        vocab_size=900,
        initial_alphabet=alphabet,
        special_tokens=special,
        show_progress=False,
    )
    tokenizer.train_from_iterator([texts.austen()], trainer)
    model = json.loads(tokenizer.to_str())["model"]
    return model["vocab"], [tuple(merge) for merge in model["merges"]]


def assemble(model, **stages):
    tokenizer = tokenizers.Tokenizer(model)
    tokenizer.add_special_tokens(["<unk>", "<s>", "</s>"])
    for name, stage in stages.items():
        setattr(tokenizer, name, stage)
    return tokenizer


def sentencepiece_style(**stages):
    model = models.BPE(
        *learned(False), unk_token="<unk>", fuse_unk=True, byte_fallback=True
    )
    unmark = [
        decoders.Replace("▁", " "),
        decoders.ByteFallback(),
        decoders.Fuse(),
        decoders.Strip(" ", 1, 0),
    ]
    start = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    return assemble(
        model, **{"decoder": decoders.Sequence(unmark), "post_processor": start, **stages}
    )


def byte_style(split=None, ignore_merges=False, **stages):
    vocab, merges = learned(True)
    vocab = vocab | {"Ġwhale": len(vocab)}  # no merge reaches it
    to_bytes = pre.ByteLevel(add_prefix_space=False, use_regex=False)
    return assemble(
        models.BPE(vocab, merges, ignore_merges=ignore_merges),
        **{
            "pre_tokenizer": pre.Sequence(
                [split or pre.Split(Regex(LLAMA_3), "isolated"), to_bytes]
            ),
            "decoder": decoders.ByteLevel(),
            **stages,
        },
    )


def unigram_style(**options):
    vocab = [
        (piece, -1 - id % 17 / 3)
        for piece, id in sorted(learned(False)[0].items(), key=lambda item: item[1])
    ]
    return assemble(
        models.Unigram(vocab, 0, **options),
        pre_tokenizer=pre.Metaspace(),
        decoder=decoders.Metaspace(),
    )


def clip_style():
    pattern = r"'s|'t|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+"
    theirs = tokenizers.Tokenizer(models.BPE(end_of_word_suffix="</w>", unk_token="<unk>"))
    theirs.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    theirs.pre_tokenizer = pre.Sequence(
        [
            pre.Split(Regex(pattern), "removed", invert=True),
            pre.ByteLevel(add_prefix_space=False),
        ]
    )
    theirs.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=700,
        end_of_word_suffix="</w>",
        special_tokens=["<unk>"],
        initial_alphabet=pre.ByteLevel.alphabet(),
        show_progress=False,
    )
    theirs.train_from_iterator([texts.austen()], trainer)
    return theirs


STYLES = {
    "llama-2": lambda: sentencepiece_style(
        normalizer=normalizers.Sequence(
            [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
        )
    ),
    "mistral": lambda: sentencepiece_style(
        pre_tokenizer=pre.Metaspace(prepend_scheme="first", split=False)
    ),
    "first-after-nfkc": lambda: sentencepiece_style(
        normalizer=normalizers.NFKC(), pre_tokenizer=pre.Metaspace(prepend_scheme="first")
    ),
    "never": lambda: sentencepiece_style(
        pre_tokenizer=pre.Metaspace(prepend_scheme="never"),
        decoder=decoders.Metaspace(prepend_scheme="never"),
    ),
    "llama-3": lambda: byte_style(
        ignore_merges=True,
        post_processor=processors.Sequence(
            [
                processors.ByteLevel(),
                processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)]),
            ]
        ),
    ),
    "qwen": lambda: byte_style(normalizer=normalizers.NFC()),
    "prefix-space": lambda: byte_style(pre_tokenizer=pre.ByteLevel(add_prefix_space=True)),
    "fused-unknown": lambda: assemble(
        models.BPE(*learned(False), unk_token="<unk>", fuse_unk=True)
    ),
    "plain-unknown": lambda: assemble(
        models.BPE(*learned(False), unk_token="<unk>"), pre_tokenizer=pre.Whitespace()
    ),
    "clip": clip_style,
    "unigram": unigram_style,
    "unigram-bytes": lambda: unigram_style(byte_fallback=True),
}


def check(theirs, folder):
    ours = load_text(theirs.to_str(), folder)
    theirs = tokenizers.Tokenizer.from_str(theirs.to_str())
    for text in SAMPLES:
        assert_same(ours, theirs, text)
    return ours


@pytest.mark.parametrize("style", STYLES)
def test_styles(style, tmp_path):
    check(STYLES[style](), tmp_path)


def test_a_merge_may_cross_a_space(tmp_path):
    vocab = {piece: id for id, piece in enumerate(["a", "▁", "▁a", "a▁a", "▁▁", "<unk>"])}
    for merges in [("▁", "a"), ("a", "▁a")], [("▁", "▁"), ("▁", "a")]:
        theirs = assemble(
            models.BPE(vocab, merges, unk_token="<unk>", fuse_unk=True),
            normalizer=normalizers.Replace(" ", "▁"),
        )
        ours = load_text(theirs.to_str(), tmp_path)
        for text in "a a a", "a  a   a ", "b a b  b":
            assert ours.encode(text) == theirs.encode(text).ids


@pytest.mark.parametrize("kind", ["CharBPETokenizer", "SentencePieceUnigramTokenizer"])
def test_the_ready_made_tokenizers(kind, tmp_path):
    theirs = getattr(tokenizers, kind)()
    options = {"special_tokens": ["<unk>"], "show_progress": False}
    if "Unigram" in kind:
        options["unk_token"] = "<unk>"
    theirs.train_from_iterator(texts.austen().splitlines(), vocab_size=500, **options)
    ours = check(theirs, tmp_path)
    assert tokenlab.loads(tokenlab.formats.dumps(ours)) == ours


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("style", ["llama-2", "mistral", "qwen", "lowercase"])
def test_added_tokens_and_their_flags(style, normalized, tmp_path):
    theirs = STYLES.get(style, lambda: byte_style(normalizer=normalizers.Lowercase()))()
    flags = {
        "<tool>": {},
        "Anne": {},
        "né 鯨": {},
        "cat": {"single_word": True},
        "<l>": {"lstrip": True},
        "<r>": {"rstrip": True},
    }
    theirs.add_tokens(
        [AddedToken(text, normalized=normalized, **flags[text]) for text in flags]
    )
    theirs.add_special_tokens([AddedToken("<mask>", normalized=normalized, special=True)])
    ours = check(theirs, tmp_path)
    assert_same(ours, theirs, "é né 鯨 é <r> \n <l>")
    theirs.encode_special_tokens = True
    for text in SAMPLES:
        assert ours.encode(text) == theirs.encode(text).ids


@pytest.mark.parametrize(
    "normalizer",
    [
        normalizers.NFD(),
        normalizers.NFKC(),
        normalizers.NFKD(),
        normalizers.Nmt(),
        normalizers.Strip(),
        normalizers.Strip(left=False),
        normalizers.Sequence(
            [normalizers.NFD(), normalizers.StripAccents(), normalizers.Lowercase()]
        ),
        normalizers.Replace(Regex(" {2,}"), " "),
        normalizers.Replace(Regex(r"\W"), r"\1"),
        normalizers.Replace(Regex(r"^\d|(?<word>[a-z])$|\x{1F600}"), "!"),
        normalizers.BertNormalizer(clean_text=False, strip_accents=False),
    ],
    ids=str,
)
def test_normalizers(normalizer, tmp_path):
    check(byte_style(normalizer=normalizer), tmp_path)


@pytest.mark.parametrize(
    "split",
    [
        pre.Whitespace(),
        pre.Digits(),
        pre.Punctuation(),
        pre.Split(Regex("e*"), "isolated"),
        pre.Split(Regex(r"\p{Han}+|[\p{Hiragana}\p{Katakana}]+|\P{Latin}"), "isolated"),
        *(
            pre.Split(pattern, behavior, invert)
            for pattern in [" ", Regex(r"(\p{Lu})|\P{L}")]
            for behavior in BEHAVIORS
            for invert in (False, True)
        ),
    ],
    ids=str,
)
def test_pre_tokenizers(split, tmp_path):
    ours = check(byte_style(split), tmp_path)
    for text in SAMPLES:
        words = byte_style_words(split, text)
        assert ours.pre_tokenizer.pretokenizers[0].split(text) == words, ascii(text)


def byte_style_words(split, text):
    return [word for word, _ in split.pre_tokenize_str(text)]


def test_merges_may_be_strings(tmp_path):
    theirs = STYLES["qwen"]()
    document = json.loads(theirs.to_str())
    document["model"]["merges"] = [" ".join(pair) for pair in document["model"]["merges"]]
    assert_same(load_text(document, tmp_path), theirs, texts.austen())


def test_a_file_cannot_ask_for_truncation_or_padding(tmp_path):
    theirs = STYLES["qwen"]()
    expected = theirs.encode(texts.HARPOONEER).ids
    theirs.enable_truncation(2)
    theirs.enable_padding(length=50)
    assert load_text(theirs.to_str(), tmp_path).encode(texts.HARPOONEER) == expected


def split_on(pattern):
    return {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": "Isolated",
        "invert": False,
    }


@pytest.mark.parametrize(
    ("section", "change", "named"),
    [
        ("normalizer", {"type": "Rot13"}, "Rot13"),
        ("normalizer", {"strength": 2}, "strength"),
        ("decoder", {"type": "CTC"}, "CTC"),
        ("model", {"continuing_subword_prefix": "##"}, "continuing_subword_prefix"),
        ("model", {"type": "Neural"}, "Neural"),
        (
            "pre_tokenizer",
            {"pretokenizers": [{"type": "UnicodeScripts"}]},
            "UnicodeScripts",
        ),
        ("pre_tokenizer", {"pretokenizers": [split_on(r"\p{N}{1,3}+")]}, "{1,3}+"),
        ("pre_tokenizer", {"pretokenizers": [split_on(r"\p{Klingon}")]}, "Klingon"),
        ("pre_tokenizer", {"pretokenizers": [split_on(r"[a-z&&b]")]}, "&&"),
        ("pre_tokenizer", {"pretokenizers": [split_on(r"\bword")]}, r"\b"),
        (
            "pre_tokenizer",
            {
                "pretokenizers": [
                    split_on("a"),
                    {"type": "Metaspace", "prepend_scheme": "first"},
                ]
            },
            "first",
        ),
    ],
)
def test_what_is_not_implemented_is_refused_by_name(section, change, named, tmp_path):
    document = json.loads(STYLES["qwen"]().to_str())
    document[section] |= change
    with pytest.raises(tokenlab.FormatError, match="does not implement") as error:
        load_text(document, tmp_path)
    assert named in str(error.value)


@pytest.mark.parametrize("source", [r"\p{L}+", r"\p{N}+", r"[^\s\p{L}\p{N}]+", r"\W+"])
def test_a_text_with_emoji_is_split_as_one_with_rarer_characters_is(source):
    pattern = Pattern(source)
    for block in range(0x1EE00, 0x20100, 0x100):
        text = " ".join(map(chr, range(block, block + 0x100)))
        assert pattern.findall(text) == pattern.compiled_for("𝐀").findall(text)
