"""Container images made from Debian's packages, and laid out like the public ones of the same names."""

from __future__ import annotations

import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from busybox import busybox_programs
from cluster import Object
from debian import link, unpack, write

MEDIA = "application/vnd.oci.image"
PATH = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

NGINX_CONF = """\
user nginx;
worker_processes auto;
error_log /var/log/nginx/error.log notice;
pid /run/nginx.pid;
events { worker_connections 1024; }
http {
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    log_format main '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent '
                    '"$http_referer" "$http_user_agent" "$http_x_forwarded_for"';
    access_log /var/log/nginx/access.log main;
    client_body_temp_path /var/cache/nginx/client_temp;
    proxy_temp_path /var/cache/nginx/proxy_temp;
    fastcgi_temp_path /var/cache/nginx/fastcgi_temp;
    uwsgi_temp_path /var/cache/nginx/uwsgi_temp;
    scgi_temp_path /var/cache/nginx/scgi_temp;
    include /etc/nginx/conf.d/*.conf;
}
"""
NGINX_SITE = """\
server {
    listen 80;
    server_name localhost;
    location / {
        root /usr/share/nginx/html;
        index index.html index.htm;
    }
}
"""


def busybox_files(program: Path, root: Path) -> None:
    (root / "bin").mkdir()
    shutil.copy(program, root / "bin/busybox")
    applets = subprocess.check_output([root / "bin/busybox", "--list"], text=True).split()
    link(root, {f"bin/{applet}": "busybox" for applet in applets if applet != "busybox"})
    users = "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/home:/bin/false\n"
    write(root, {"etc/passwd": users, "etc/group": "root:x:0:\nwheel:x:10:root\nnobody:x:65534:\n"})
    for folder in ("home", "root", "tmp", "usr/bin", "usr/sbin", "var/spool", "var/www"):
        (root / folder).mkdir(parents=True)
    (root / "root").chmod(0o700)
    (root / "tmp").chmod(0o1777)


def nginx_files(root: Path) -> None:
    tools = ["base-files", "bash", "coreutils", "curl", "dash", "findutils", "grep", "hostname", "mawk", "sed", "tar"]
    unpack(["nginx", *tools], root)
    for extra in ("usr/lib/x86_64-linux-gnu/gconv", "usr/lib/x86_64-linux-gnu/perl-base", "var/www"):
        shutil.rmtree(root / extra, ignore_errors=True)
    files = {
        "docker-entrypoint.sh": '#!/bin/sh\nexec "$@"\n',
        "etc/nginx/nginx.conf": NGINX_CONF,
        "etc/nginx/conf.d/default.conf": NGINX_SITE,
        "etc/passwd": "root:x:0:0:root:/root:/bin/bash\nnginx:x:101:101:nginx user:/nonexistent:/bin/false\n",
        "etc/group": "root:x:0:\nnginx:x:101:\n",
    }
    write(root, files)
    logs = {"var/log/nginx/access.log": "/dev/stdout", "var/log/nginx/error.log": "/dev/stderr"}
    link(root, logs | {"usr/bin/awk": "mawk", "bin/sh": "dash"})
    (root / "var/cache/nginx").mkdir(parents=True)
    (root / "var/run").rmdir()
    link(root, {"var/run": "/run"})


def stress_files(busybox: Path, root: Path) -> None:
    busybox_files(busybox, root)
    unpack(["stress"], root)


def store(folder: Path, kind: str, content: bytes) -> Object:
    digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
    (folder / digest).write_bytes(content)
    return {"mediaType": f"{MEDIA}.{kind}", "digest": digest, "size": len(content)}


def layer(folder: Path, fill: Callable[[Path], None]) -> Object:
    """It is not compressed, since an emulated guest unzips slowly."""
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        fill(Path(root))
        archive = subprocess.check_output(["tar", "-c", "--owner=0", "--group=0", "-C", root, "."])
    return store(folder, "layer.v1.tar", archive)


def build(folder: Path) -> None:
    """Fills `folder` with blobs under their digests, and `tags.json` with each name's manifest."""
    folder.mkdir(parents=True)
    current, old = busybox_programs()
    busybox, old_busybox = (layer(folder, partial(busybox_files, program)) for program in (current, old))
    nginx, stress = layer(folder, nginx_files), layer(folder, partial(stress_files, current))
    server = {"Entrypoint": ["/docker-entrypoint.sh"], "Cmd": ["nginx", "-g", "daemon off;"], "StopSignal": "SIGQUIT"}
    images: list[tuple[str, list[str], Object, Object]] = [
        ("library/busybox", ["latest", "1.36"], busybox, {"Cmd": ["sh"]}),
        ("library/busybox", ["1.28"], old_busybox, {"Cmd": ["sh"]}),
        ("library/nginx", ["latest", "1.27", "1.28"], nginx, server),
        ("polinux/stress", ["latest"], stress, {"Cmd": ["sh"]}),
        ("kubelab/pause", ["latest"], busybox, {"Entrypoint": ["sleep", "inf"], "User": "65535:65535"}),
    ]
    tags: dict[str, dict[str, str]] = {}
    for name, versions, files, settings in images:
        for version in versions:
            # The label gives each tag an image ID of its own.
            config: Object = {"architecture": "amd64", "os": "linux"}
            config["config"] = settings | {"Env": [PATH], "Labels": {"version": version}}
            config["rootfs"] = {"type": "layers", "diff_ids": [files["digest"]]}
            manifest = {"schemaVersion": 2, "mediaType": f"{MEDIA}.manifest.v1+json", "layers": [files]}
            manifest["config"] = store(folder, "config.v1+json", json.dumps(config).encode())
            stored = store(folder, "manifest.v1+json", json.dumps(manifest).encode())
            tags.setdefault(name, {})[version] = stored["digest"]
    (folder / "tags.json").write_text(json.dumps(tags))
