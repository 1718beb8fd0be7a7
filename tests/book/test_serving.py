import argparse
import gzip
import http.client
import subprocess
import sys
import threading

import pytest

from tokenbook.publish.kit import read
from tokenbook.publish.pages import ROOT


@pytest.fixture
def get(tmp_path):
    site = tmp_path / "site"
    (site / "folder").mkdir(parents=True)
    (site / "index.html").write_text("the book")
    (tmp_path / "private.txt").write_text("not for the room")
    (site / "link.txt").symlink_to(tmp_path / "private.txt")

    def request(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.server_port)
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read()

    with read.listen(site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield request
        server.shutdown()


def test_the_site_is_served(get):
    assert get("/") == (200, b"the book")
    assert (
        gzip.decompress(get("/index.html", **{"Accept-Encoding": "gzip"})[1]) == b"the book"
    )


@pytest.mark.parametrize(
    "path", ["/../private.txt", "/%2e%2e/private.txt", "/link.txt", "/folder/", "/%00"]
)
def test_nothing_else_is(get, path):
    assert get(path)[0] == 404


@pytest.mark.parametrize(("options", "host"), [([], "127.0.0.1"), (["--room"], "0.0.0.0")])
def test_the_room_is_served_only_when_asked(options, host, tmp_path, monkeypatch):
    parser, bound = argparse.ArgumentParser(), []
    read.add_options(parser)

    def stop_before_binding(address, handler):
        bound.append(address[0])
        raise KeyboardInterrupt

    monkeypatch.setattr(read, "Server", stop_before_binding)
    with pytest.raises(KeyboardInterrupt):
        read.serve(tmp_path, parser.parse_args(options))
    assert bound == [host]


def test_an_old_python_is_told_what_to_do():
    pretend = "import sys, make; sys.version_info = (3, 14); make.main(['serve'])"
    done = subprocess.run(
        [sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True
    )
    assert "needs Python 3.15 or newer" in done.stderr


def test_the_readiness_check_names_what_is_missing(tmp_path):
    (tmp_path / "requirements.txt").write_text("absent-package\npytest\nruff\n")
    (tmp_path / "constraints.txt").write_text(
        f"pytest=={pytest.__version__}\nruff==0.0.1\n"
    )
    script = ROOT / "book/tokenbook/publish/kit/check.py"
    done = subprocess.run(
        [sys.executable, script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert ": absent-package, ruff" in done.stdout
