"""An empty cache, and a loopback server in the place of Intel's."""

import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from denoise_weights import catalogue


@pytest.fixture
def official(cache):
    """The content of an official file, by name."""
    return lambda name: (cache / "weights" / name).read_bytes()


@pytest.fixture
def cached(monkeypatch, tmp_path):
    """The weights folder, not yet made, of an empty cache."""
    monkeypatch.setenv("DENOISE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "weights"


class Handler(BaseHTTPRequestHandler):
    timeout = 5  # Under Wine, writing to a client that has left would never end.

    def do_GET(self):
        server = self.server
        server.asked.append(self.path[1:])
        body = server.change(server.official(self.path[1:]))
        self.send_response(server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: server.cut_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path, official, cached):
    """Set `status`, `change` or `cut_after` to make it misbehave. No real conda client is on PATH."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.official, server.asked = official, []
        server.status, server.change, server.cut_after = 200, lambda body: body, None
        monkeypatch.setattr(catalogue, "ADDRESS", f"http://127.0.0.1:{server.server_port}/")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        monkeypatch.setenv("DENOISE_OFFLINE", "0")
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()
