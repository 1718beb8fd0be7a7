"""Each way for a download to fail, against a local stand-in for the Hub."""

import pytest
from huggingface_hub import constants

import tokenlab
from tests.stand_in_hub import OLD_COMMIT, stand_in_hub


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    with stand_in_hub() as server:
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        yield


@pytest.mark.parametrize(
    ("name", "revision", "cause"),
    [
        ("gated", None, "is gated"),
        ("missing", None, "no public model"),
        ("old", None, "has no tokenizer.json"),
        ("base", "v2", "no commit, tag or branch 'v2'"),
    ],
)
def test_a_refusal_gives_its_cause(name, revision, cause):
    with pytest.raises(OSError, match=cause):
        tokenlab.load(f"crew/{name}", revision=revision)


def test_offline_mode_is_named(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(OSError, match="HF_HUB_OFFLINE"):
        tokenlab.load("someone/model")


def test_a_revision_overrides_the_books_pin():
    assert "ahoy" in tokenlab.load("gpt2", revision=OLD_COMMIT).vocabulary
    assert len(tokenlab.load("gpt2", revision=OLD_COMMIT).vocabulary) == 5


def test_a_file_has_no_revision(tmp_path):
    tokenlab.byte_tokenizer().save(tmp_path)
    with pytest.raises(tokenlab.TokenlabError, match="no revision"):
        tokenlab.load(tmp_path, revision="main")
