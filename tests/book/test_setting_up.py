"""make.py and the pins, on machines other than this one."""

import json
import sys
import zipfile

import pytest
from packaging.requirements import Requirement
from sphinxcontrib.katex import katex_version

import make
from tokenbook.publish import pdf, wheels
from tokenbook.publish.pages import ROOT


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Sets up with a uv that gives these exit statuses for the requirements and for torch."""

    def attempt(requirements, torch):
        def run(*command):
            return torch if "torch" in command else requirements if "-r" in command else 0

        monkeypatch.setattr(make, "ENVIRONMENT", tmp_path)
        monkeypatch.setattr(make, "run", run)
        make.make_environment()

    return attempt


def test_a_machine_with_no_torch_is_set_up_and_told(set_up, tmp_path, capsys):
    set_up(0, make.UV_FOUND_NO_VERSIONS)
    assert "builds without it" in capsys.readouterr().out
    assert (tmp_path / "installed.txt").exists()


@pytest.mark.parametrize(
    ("statuses", "advice"),
    [((1, 0), "Python 3.15 works"), ((2, 0), "connection"), ((0, 2), "connection")],
)
def test_a_failure_gets_the_advice_that_fits_it(statuses, advice, set_up, tmp_path):
    with pytest.raises(SystemExit, match=advice):
        set_up(*statuses)
    assert not (tmp_path / "installed.txt").exists()


@pytest.mark.parametrize(
    ("system", "release", "has_torch"),
    [
        ("linux", "6.1.0-22.el9.x86_64", True),
        ("win32", "11", True),
        ("darwin", "23.6.0", True),
        ("darwin", "22.6.0", False),
    ],
)
def test_pip_asks_for_torch_only_where_there_is_one(system, release, has_torch):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    (torch,) = (Requirement(line) for line in lines if line.startswith("torch"))
    machine = {"sys_platform": system, "platform_release": release}
    assert torch.marker.evaluate(machine) == has_torch


def test_katexs_fonts_and_styles_are_those_of_its_script():
    pins = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    assert pins["katex"] == katex_version


def test_the_wheel_has_the_lessons_and_their_licences_but_no_publishing_code(tmp_path):
    wheels.build_own(tmp_path)
    names = zipfile.ZipFile(tmp_path / wheels.OWN_WHEEL).namelist()
    assert {"tokenbook/figures/bpe.py", "tokenlab/data/emma.txt"} <= set(names)
    assert any(name.endswith("Unicode-3.0.txt") for name in names)
    assert [name for name in names if "publish" in name] == []


@pytest.mark.skipif(
    sys.platform == "win32", reason="a file's mode does not make it a program"
)
@pytest.mark.parametrize(
    "place",
    [
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "AppData/Google/Chrome/Application/chrome.exe",
    ],
)
def test_chrome_is_found_where_it_is_installed(place, tmp_path, monkeypatch):
    program = tmp_path / place
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    for variable, value in {
        "PATH": "",
        "HOME": tmp_path,
        "LOCALAPPDATA": tmp_path / "AppData",
    }.items():
        monkeypatch.setenv(variable, str(value))
    assert pdf.find_chromium() == str(program)
