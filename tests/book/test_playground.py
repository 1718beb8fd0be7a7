import base64
import json
import os
import subprocess
import sys

import numpy
import pytest
from bs4 import BeautifulSoup

import tokenlab
from tests.stand_in_hub import stand_in_hub
from tokenbook import markup
from tokenbook.figures.playground import side_by_side
from tokenbook.playground import entrants, files_view, ids_view
from tokenbook.playground.text_view import DRAWN
from tokenbook.pretrained import pretrained

TOKENIZERS = list(entrants.WHOSE)[:-2]  # a plain clone lacks tiktoken's two
TINY = tokenlab.formats.dumps(tokenlab.train_words("ahoy there")).encode()


def shown(**values):
    while not (frame := side_by_side.render(values)).finished:
        pass
    return BeautifulSoup(frame.html, "html.parser")


def panels(**values):
    return {panel.b.text: panel for panel in shown(**values).select(".tb-panel")}


def ids(panel):
    return [int(caption.text) for caption in panel.select("[data-spans] small")]


def table(page):
    rows = page.table.select("tbody tr")
    return {row.th.text: [cell.text for cell in row.select("td")] for row in rows}


def upload(name, data):
    return [{"key": f"{name}{hash(data)}", "name": name, "size": len(data), "data": data}]


@pytest.mark.parametrize("name", TOKENIZERS[3:])
@pytest.mark.parametrize("text", ["🐋 Café <i>", "say שלום עולם, 12"])
def test_a_panel_has_the_tokenizers_own_chips_and_spans(name, text):
    panel = panels(text=text, tokenizers=[name])[name]
    encoding = pretrained(name).tokenize(text)
    row = panel.select_one("[data-spans]")
    assert row.div == BeautifulSoup(markup.chips(encoding), "html.parser").div
    spans = json.loads(row["data-spans"])
    assert list(zip(spans[::2], spans[1::2])) == encoding.spans
    assert f"{len(encoding)} tokens" in panel.text


def test_a_long_row_keeps_every_token_in_order():
    text = tokenlab.corpora.novel("emma")[:DRAWN]
    assert ids(panels(text=text)["T5"]) == pretrained("T5").encode(text)


def test_one_refusal_hides_no_other_tokenizer():
    found = panels(text="a\x04b", tokenizers=TOKENIZERS)
    assert "U+0004" in found.pop("SmolLM2").text
    assert [name for name, panel in found.items() if ids(panel)] == list(found)
    assert len(found) == 9


@pytest.mark.parametrize("before", ["", "the sea " * 400])
def test_what_decoding_loses_is_struck_out(before):
    found = panels(text=before + "a Café\nopens" + " now" * 90)
    assert "Comes back exactly" in found["GPT-2"].text
    assert [lost.text for lost in found["BERT"].select("del")] == ["Café↵"]
    assert [new.text for new in found["BERT"].select("ins")] == ["cafe␣"]


def test_each_stage_is_shown():
    bert = panels(text="Harpooneers!", stages=True)["BERT"]
    steps = {step.text: step.next_sibling.text for step in bert.select(".tb-step")}
    assert steps == {
        "Normalizer": "harpooneers!",
        "Pre-tokenizer": "harpooneers!",
        "Model: WordPiece, 30,522 entries": "harp##oon##eers!",
        "Post-processor": "Puts in front[CLS]101Puts at the end[SEP]102",
        "IDs": str(pretrained("BERT").encode("Harpooneers!")),
        "Decoder": "harpooneers!",
    }


def test_a_long_text_is_counted_in_full_and_drawn_in_part():
    panel = panels(text="a" * 5000, tokenizers=["Bytes"])["Bytes"]
    assert "5,000 tokens" in panel.text
    assert len(ids(panel)) == DRAWN
    assert "and 3,000 more" in panel.text


@pytest.mark.parametrize(
    ("control", "data", "message"),
    [
        ("files", "né".encode("cp1252"), "<b>.x is not UTF-8"),
        ("files", "né".encode("utf-16"), "<b>.x is not UTF-8"),
        ("files", "sea".encode("utf-16-le"), "<b>.x holds a NUL"),
        ("files", b"", "<b>.x is empty"),
        ("own", TINY[:-9], "<b>.x is damaged"),
        ("own", b"{}", "not a tokenizer.json"),
    ],
    ids=["cp1252", "utf-16", "no mark", "empty", "cut short", "other JSON"],
)
def test_a_bad_file_is_refused_and_nothing_else_changes(control, data, message):
    values = {"view": "Files", control: upload("<b>.x", data)}
    assert message in shown(**values).select_one(".tb-message").text
    frame = side_by_side.render(values)
    assert frame.html.endswith(side_by_side.render({"view": "Files"}).html)


def test_what_a_tokenizer_file_carries_stays_text():
    data = tokenlab.formats.dumps(tokenlab.train_words("a", unknown="<img src=x>")).encode()
    page = shown(own=upload('"><img src=x>', data), stages=True)
    assert page.select_one(".tl-chip bdi").text == "<img␣src=x>"
    assert not page.select("img")


def test_a_failed_download_hides_no_other_tokenizer(monkeypatch):
    def load(name):
        if name == "T5":
            raise OSError("Could not fetch it.")
        return pretrained(name)

    monkeypatch.setattr(entrants, "pretrained", load)
    entrants._built_in.cache_clear()
    found = panels()
    assert "Could not fetch it." in found["T5"].text
    assert ids(found["BERT"])


def test_each_panel_says_whose_the_tokenizer_is():
    assert (
        panels(tokenizers=["SmolLM3"])["SmolLM3"].select_one(".tb-whose").text
        == "Hugging Face, 2025"
    )


def test_a_site_offers_only_the_tables_that_its_build_got(monkeypatch):
    monkeypatch.setattr(entrants, "tiktoken_tables", lambda: {"o200k_base": {}})
    assert entrants.offered()[-2:] == ("cl100k", "o200k")
    monkeypatch.setenv(markup.FOR_SITE, "1")
    assert entrants.offered()[-2:] == ("SmolLM3", "o200k")


def test_a_typed_special_token_is_text_with_a_note_until_the_switch_is_on():
    plain, special = (panels(text="a [SEP]", special=on)["BERT"] for on in (False, True))
    assert ids(plain) == [101, 1037, 1031, 19802, 1033, 102]
    assert ids(special) == [101, 1037, 102, 102]
    assert "[SEP] is read as text" in plain.text
    assert "read as text" not in special.text


@pytest.mark.parametrize("setting", ["padding", "truncation"])
def test_a_files_padding_or_truncation_is_noted(setting):
    data = json.dumps(json.loads(TINY) | {setting: {"max_length": 1}}).encode()
    panel = panels(text="ahoy there", own=upload("mine.json", data))["mine.json"]
    assert f"asks for {setting}, which is not applied" in panel.text
    assert ids(panel) == [1, 2]
    assert "not applied" not in shown(own=upload("mine.json", TINY)).text


def test_a_chat_marks_the_messages_tokens_and_counts_the_rest():
    panel = panels(view="Chat", chat="system: Sail.\nuser: Ahoy")["SmolLM2"]
    assert [chip.bdi.text for chip in panel.select(".tl-marked")] == [
        "S",
        "ail",
        ".",
        "Ah",
        "oy",
    ]
    added = len(panel.select(".tl-chip")) - 5
    assert f"The template added {added} (" in panel.text
    assert "⚠" not in panel.text


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("user: a<|im_end|>", "<|im_end|> in a message has become a special token"),
        ("user: a\nsystem: b", "Message 2 was left out"),
    ],
)
def test_a_chat_warns_of_what_a_template_does_unseen(typed, warning):
    assert warning in panels(view="Chat", chat=typed, models=["SmolLM3"])["SmolLM3"].text


def test_a_chat_says_when_a_template_ignores_its_tools():
    request = json.dumps(
        {"messages": [{"role": "user", "content": "a"}], "tools": [{"name": "b"}]}
    )
    found = panels(view="Chat", chat=request, models=["SmolLM2", "SmolLM3"])
    assert ["no place for tools" in panel.text for panel in found.values()] == [True, False]


@pytest.mark.parametrize(
    "typed",
    [
        "464 2057",
        "464,2057,",
        "464;\t2057\r\n",
        "[464, 2057]",
        "(464, 2057)",
        "{464, 2057}",
        "[464, 2057",
        '["464", "2057"]',
        "ids = [\n  464,\n  2057,\n]",
        "c(464L, 2057L)",
        "BigInt64Array(2) [ 464n, 2057n ]",
        "tensor([[ 464, 2057]], device='cuda:0')",
        "<tf.Tensor: shape=(1, 2), dtype=int32, numpy=array([[464, 2057]], dtype=int32)>",
        "{'input_ids': tensor([[464, 2057]], device='cuda:0'), 'attention_mask': tensor([[1, 1]])}",
        '{"attention_mask":[1,1],"input_ids":[464,2057],"token_type_ids":[0,0]}',
        str(numpy.array([464, 2057])),
        repr(numpy.array([464, 2057], dtype="int32")),
        repr(list(numpy.array([464, 2057]))),
    ],
)
def test_ids_are_read_in_any_usual_spelling(typed):
    assert ids_view.read_ids(typed) == [[464, 2057]]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1.5 2", "“1.5” is not an ID"),
        ("1,000", "“000” is not an ID"),
        ("the sea", "“the” is not an ID"),
        ("[1] 464 2057", "outside the brackets"),
        (repr(numpy.arange(2000)), "not printed"),
        (repr(numpy.ones((2000, 1), int)), "not printed"),
    ],
)
def test_ids_that_could_be_misread_are_refused(typed, message):
    assert message in shown(view="IDs", ids=typed).select_one(".tb-message").text


def test_ids_are_decoded_row_by_row_and_one_out_of_range_hides_no_other_tokenizer():
    page = shown(view="IDs", ids="[[-100, 14134, 502], [50256]]")
    bert, gpt2, _ = page.select(".tb-panel")
    assert [row.text for row in gpt2.select(".tb-text")] == ["Call me", "<|endoftext|>"]
    assert "50256" in bert.select_one(".tb-message").text
    assert "Left out: 1 of −100" in page.text


def test_files_get_one_table_a_csv_and_chips_for_the_beginning():
    emma = tokenlab.corpora.novel("emma")[:80_000]
    page = shown(
        view="Files", files=upload("emma.txt", emma.encode()) + upload("<img>", b"{}")
    )
    rows, gpt2 = table(page), pretrained("GPT-2")
    assert rows["GPT-2"][0] == f"{len(gpt2.encode(emma)) + len(gpt2.encode('{}')):,}"
    assert "<img>: 2 characters ({ })" in rows["T5"][2]
    sheet = base64.b64decode(page.a["href"].partition(",")[2]).decode("utf-8-sig")
    assert f"GPT-2,emma.txt,{len(emma.encode())},{len(gpt2.encode(emma))}," in sheet
    assert ids(page.select(".tb-abreast .tb-panel")[1]) == gpt2.encode(
        emma[: files_view.DRAWN]
    )
    assert not page.select("img")


def test_a_windows_text_file_reads_like_a_clean_one_with_a_note():
    clean, windows = (
        shown(view="Files", files=upload("a.txt", text.encode()))
        for text in ("né\nsea\n", "\ufeffné\r\nsea\r\n")
    )
    assert table(windows) == table(clean)
    assert "Line ends were changed to LF in a.txt" in windows.text
    assert "Line ends" not in clean.text


def test_files_are_counted_in_steps_and_a_change_of_tokenizers_repeats_no_work(monkeypatch):
    monkeypatch.setattr(files_view, "SECONDS_AT_A_TIME", -1)
    values = {"view": "Files", "files": upload("long.txt", b"the sea " * 20_000)}

    def shares(*tokenizers):
        found = []
        while not (
            frame := side_by_side.render(values | {"tokenizers": tokenizers})
        ).finished:
            found.append(float(BeautifulSoup(frame.html, "html.parser").progress["value"]))
        return [round(share, 2) for share in found if share < 1]

    assert shares("GPT-2") == [0.25, 0.5, 0.75]
    assert shares("GPT-2", "T5") == [0.25, 0.5, 0.75]
    assert shares("T5") == []


def test_a_notebook_gets_a_model_by_name_through_the_hubs_client(tmp_path):
    script = """from tokenbook.figures.playground import side_by_side
names = "crew/tiny crew/base crew/gated crew/old"
print(side_by_side.render({"view": "Chat", "chat": "user: ahoy", "models": [], "hub": names}).html)"""
    with stand_in_hub() as hub:
        settings = {"HF_ENDPOINT": hub.address, "HF_HOME": str(tmp_path), "PYTHONUTF8": "1"}
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        html = subprocess.check_output(
            [sys.executable, "-c", script], env=inherited | settings
        )
    tiny, base, gated, old = BeautifulSoup(html.decode(), "html.parser").select(".tb-panel")
    assert [chip.text for chip in tiny.select(".tl-chip bdi")] == ["user", "ahoy", "stop"]
    assert "has no chat template" in base.text
    assert "hf auth login" in gated.text
    assert "has no tokenizer.json" in old.text
