"""A read-only image registry on loopback, which the guest takes for docker.io."""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from images import MEDIA


@contextmanager
def registry(folder: Path) -> Iterator[int]:
    """Serves what `images.build` left in `folder`, and gives the port."""
    tags: dict[str, dict[str, str]] = json.loads((folder / "tags.json").read_text())

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            asked = re.match(r"/v2/(.+)/(?:manifests|blobs)/([\w.:-]+)", self.path)
            if not asked:
                self.reply(200, {}, b'{"token": "anonymous"}')
            elif asked[1] not in tags:
                # A public registry does not tell an absent repository from a private one.
                challenge = f'Bearer realm="http://{self.headers["Host"]}/token",error="insufficient_scope"'
                self.reply(401, {"WWW-Authenticate": challenge})
            elif (blob := folder / tags[asked[1]].get(asked[2], asked[2])).is_file():
                headers = {"Content-Type": f"{MEDIA}.manifest.v1+json", "Docker-Content-Digest": blob.name}
                self.reply(200, headers, blob.read_bytes())
            else:
                self.reply(404, {})

        do_HEAD = do_POST = do_GET

        def reply(self, status: int, headers: dict[str, str], body: bytes = b"") -> None:
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
