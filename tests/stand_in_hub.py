"""A local server that answers for a few made-up models as the Hugging Face Hub would."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import tokenlab

TINY = json.loads(tokenlab.formats.dumps(tokenlab.train_words("ahoy there user stop")))
TEMPLATE = "{% for m in messages %}{{ m.role }} {{ m.content }} {{ eos_token }}{% endfor %}"
OLD_COMMIT = "a" * 40
MODELS = {
    "openai-community/gpt2": {"tokenizer.json": json.dumps(TINY)},
    "crew/tiny": {
        "tokenizer.json": json.dumps(TINY | {"truncation": {"max_length": 1}}),
        "tokenizer_config.json": json.dumps({"eos_token": {"content": "stop"}}),
        "chat_template.jinja": TEMPLATE,
    },
    "crew/base": {"tokenizer.json": json.dumps(TINY)},
    "crew/old": {"tokenizer.model": ""},
    "crew/odd": {"tokenizer.json": json.dumps(TINY | {"decoder": {"type": "Semaphore"}})},
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.heard.append(f"{self.requestline}\n{self.headers}")
        name, _, rest = self.path[1:].partition("/resolve/")
        revision, _, file = rest.partition("/")
        text = MODELS.get(name, {}).get(file)
        if self.server.busy:
            status, code = 503, None
        elif name == "crew/gated":
            status, code = 401, "GatedRepo"
        elif name == "crew/missing":  # the answer to someone who is signed in
            status, code = 404, "RepoNotFound"
        elif name not in MODELS:
            status, code = 401, None
        elif revision not in ("main", OLD_COMMIT):
            status, code = 404, "RevisionNotFound"
        else:
            status, code = (404, "EntryNotFound") if text is None else (200, None)
        data = text.encode() if status == 200 else b""
        self.send_response(status)
        headers = {
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Expose-Headers": "X-Error-Code",
            "Content-Length": len(data),
            "ETag": hashlib.sha1(data).hexdigest(),
            "X-Repo-Commit": OLD_COMMIT,
        }
        for header, value in (headers | ({"X-Error-Code": code} if code else {})).items():
            self.send_header(header, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def stand_in_hub():
    """The server, with its `address`, the requests that it has `heard`, and a `busy` switch."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.heard, server.busy = [], False
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
