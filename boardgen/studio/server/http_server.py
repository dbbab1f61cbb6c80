"""Runs the studio's HTTP server on localhost, and a thread that watches the spec's files."""

import os
import secrets
import socketserver
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from boardgen.spec.yaml.parser import read_spec_bytes
from boardgen.studio.server.app import make_app
from boardgen.studio.server.session import Session

HOST = "127.0.0.1"
DEFAULT_PORT = 8642


class PortUnavailableError(Exception):
    pass


class _Server(socketserver.ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # on Windows, it would let two programs share the port

    def server_bind(self) -> None:
        """Bind without looking up the host name, which can take seconds."""
        socketserver.TCPServer.server_bind(self)
        self.server_name = HOST
        self.server_port = self.server_address[1]
        self.setup_environ()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is not an error
            super().handle_error(request, client_address)


class _SilentRequestHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def _bind_server(port: int | None) -> _Server:
    try:
        return _Server((HOST, DEFAULT_PORT if port is None else port), _SilentRequestHandler)
    except OSError as error:
        if port is None:
            return _bind_server(0)
        raise PortUnavailableError(f"cannot use port {port}: {error.strerror}; pick another") from None


@contextmanager
def serve_studio(spec_path: Path, port: int | None = None, allowed_directories: Iterable[Path] = ()) -> Iterator[str]:
    """Yield the page's URL, with a new access token. `spec_path` may have errors, or be a new YAML file."""
    is_new = (
        spec_path.suffix.lower() in (".yaml", ".yml") and spec_path.parent.is_dir() and not os.path.lexists(spec_path)
    )
    if not is_new:
        read_spec_bytes(spec_path)
    with _bind_server(port) as server:
        session = Session(spec_path, allowed_directories)
        token = secrets.token_hex(24)
        server.set_app(make_app(session, server.server_port, token))
        for target in (session.watch_files, lambda: server.serve_forever(0.1)):
            threading.Thread(target=target, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/?token={token}"
        finally:
            server.shutdown()
            session.stop()
