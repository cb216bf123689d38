#!/usr/bin/env python3
"""Records what the real shells and tools print: record.py BUSYBOX recorded/FILE.txt...

BUSYBOX is a static build. dash, bash, curl, wget and GNU's tools are this machine's. Each script runs
with a root directory, processes and a network of its own, which are like those in sh/machine.rs.

`$ ` starts a script for all three shells, `ash bash$ ` one for some, and `> ` continues it.
"""

import os
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

SERVICES = {"web": "10.244.0.3", "void": "10.96.0.2", "mute": "10.96.0.3"}
FILES = {
    "passwd": "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/home:/bin/false\n",
    "group": "root:x:0:\nnogroup:x:65534:\n",
    "hosts": "127.0.0.1 localhost\n10.244.0.3 box\n",
    "resolv.conf": "search default.svc.cluster.local svc.cluster.local cluster.local\n"
    "nameserver 10.96.0.10\noptions ndots:5\n",
}
NETWORK = """hostname box; ip link set lo up; ip route add 10.96.0.2 dev lo
for address in 10.244.0.3 10.96.0.3 10.96.0.10; do ip address add $address dev lo; done"""
ROOTS = """for root in busybox gnu; do
  mkdir -p $root/bin $root/dev $root/etc $root/proc $root/root $root/tmp $root/usr
  for name in null zero urandom; do touch $root/dev/$name; mount --bind /dev/$name $root/dev/$name; done
  ln -s /proc/self/fd/0 $root/dev/stdin; ln -s /proc/self/fd/1 $root/dev/stdout; ln -s /proc/self/fd/2 $root/dev/stderr
  cp "$0" $root/bin/busybox
done
for name in $("$0" --list | grep -vx busybox); do ln -s busybox busybox/bin/$name; done
mount --bind -o ro /usr gnu/usr; ln -s usr/lib usr/lib64 gnu; ln -s /usr/bin/sh /usr/bin/bash gnu/bin
ln -s busybox gnu/bin/httpd"""
ENTER = """mount -t tmpfs none "$0/tmp"; mount -t proc none "$0/proc"
env -i PATH=/usr/bin:/bin HOME=/root /usr/bin/unshare --root "$0" --wd /tmp "$@"; exit"""


def serve_names(server: socket.socket) -> None:
    while True:
        query, client = server.recvfrom(512)
        end = query.index(0, 12)
        name = re.sub(rb"[\x00-\x1f]", b".", query[13:end]).decode()
        address = SERVICES.get(name.removesuffix(".default.svc.cluster.local")) if "." in name else None
        answer = b""
        if address and query[end + 2] == 1:
            answer = b"\xc0\x0c\0\1\0\1\0\0\0\x1e\0\4" + socket.inet_aton(address)
        head = query[:2] + bytes([0x85, 0x80 if address else 0x83, 0, 1, 0, len(answer) > 0, 0, 0, 0, 0])
        server.sendto(head + query[12 : end + 5] + answer, client)


def run(roots: Path, shell: str, script: str) -> str:
    root = roots / ("busybox" if shell == "ash" else "gnu")
    command = ["unshare", "--pid", "--mount", "--kill-child", "bash", "-c", ENTER, str(root)]
    command += ["bash" if shell == "bash" else "sh", "-c", script]
    done = subprocess.run(
        command, check=False, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=60
    )
    output = done.stdout.decode(errors="replace").replace("\r", "\\r")
    output += "[no newline]\n" if output and not output.endswith("\n") else ""
    output += f"[exit {done.returncode}]\n" if done.returncode else ""
    return "".join(f"  {line}\n" if line else "\n" for line in output.split("\n")[:-1])


def record(roots: Path, text: str) -> str:
    recorded = ""
    for case in re.finditer(r"^#.*\n|^(\w[\w ]*)?\$ (.*\n(?:>.*\n)*)", text, re.MULTILINE):
        recorded += case[0]
        if case[2]:
            script = re.sub(r"\n> ?", "\n", case[2])[:-1]
            shells: dict[str, list[str]] = {}
            for shell in (case[1] or "ash dash bash").split():
                shells.setdefault(run(roots, shell, script), []).append(shell)
            recorded += "".join(f"- {' '.join(names)}\n{output}" for output, names in shells.items())
    return recorded


def main() -> None:
    if os.getpid() != 1:
        apart = ["--map-root-user", "--pid", "--kill-child", "--mount-proc", "--net", "--uts"]
        os.execvp("unshare", ["unshare", *apart, sys.executable, *sys.argv])
    subprocess.run(["sh", "-ec", NETWORK], check=True)
    names = socket.socket(type=socket.SOCK_DGRAM)
    names.bind(("10.96.0.10", 53))
    threading.Thread(target=serve_names, args=[names], daemon=True).start()
    with socket.create_server((SERVICES["mute"], 8000)):
        # Only this process and its children see these mounts, which end with them.
        roots = Path("/mnt")
        subprocess.run(["mount", "-t", "tmpfs", "none", roots], check=True)
        subprocess.run(["sh", "-ec", ROOTS, Path(sys.argv[1]).resolve()], cwd=roots, check=True)
        for name, content in FILES.items():
            for root in roots.iterdir():
                (root / "etc" / name).write_text(content)
        for path in map(Path, sys.argv[2:]):
            path.write_text(record(roots, path.read_text()))


main()
