"""Builds what the guest boots from: a kernel, a disk with the node's programs, and the images."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

import images
from cluster import VERSION, programs
from debian import link, unpack, write

PACKAGES = ["busybox-static", "containerd", "containernetworking-plugins", "iptables", "mount", "runc"]
PACKAGES += ["linux-image-cloud-amd64"]
# The rest of the start-up comes on a second drive, so that changing it needs no new disk.
INIT = """\
#!/bin/busybox sh
export PATH=/usr/sbin:/usr/bin:/sbin:/bin:/busybox
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
modprobe -a virtio_pci virtio_blk
tar -xf /dev/vda -C /etc/kubelab
exec sh /etc/kubelab/start.sh
"""
RECIPE = ("busybox.py", "debian.py", "disk.py", "images.py")
BUILDING = threading.Lock()


def guest_files() -> Path:
    """The folder holding `kernel`, `disk`, `busybox` and `images`, built anew when their recipe changes."""
    recipe = b"".join(Path(__file__).with_name(name).read_bytes() for name in RECIPE)
    stamp = f"{VERSION} {hashlib.sha256(recipe).hexdigest()}"
    folder = programs().parent / "guest"
    with BUILDING:
        if not (folder / "stamp").exists() or (folder / "stamp").read_text() != stamp:
            shutil.rmtree(folder, ignore_errors=True)
            images.build(folder / "images")
            build_disk(folder)
            (folder / "stamp").write_text(stamp)
    return folder


def build_disk(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root, conda = Path(scratch) / "root", Path(scratch) / "conda"
        unpack(PACKAGES, root)
        install = ["micromamba", "create", "-y", "-q", "-p", str(conda), "-c", "conda-forge"]
        subprocess.run([*install, f"kubernetes-node={VERSION}", "coredns"], check=True, stdout=subprocess.DEVNULL)
        for program in ("kubelet", "kube-proxy", "coredns"):
            shutil.copy(conda / "bin" / program, root / "usr/bin")
        shutil.copy(root / "bin/busybox", folder)
        (kernel,) = (root / "boot").glob("vmlinuz-*")
        shutil.copy(kernel, folder / "kernel")
        index = ["depmod", "-b", str(root), kernel.name.removeprefix("vmlinuz-")]
        subprocess.run([folder / "busybox", *index], check=True)

        applets = subprocess.check_output([folder / "busybox", "--list"], text=True).split()
        link(root, {f"busybox/{applet}": "/bin/busybox" for applet in applets})
        for tool in ("iptables", "ip6tables"):
            link(root, {f"usr/sbin/{tool}{verb}": "xtables-nft-multi" for verb in ("", "-save", "-restore")})
        link(root, {"var/run": "/run"})
        files = {"init": INIT, "etc/passwd": "root:x:0:0:root:/root:/bin/sh\n", "etc/group": "root:x:0:\n"}
        write(root, files | {"etc/machine-id": "0" * 32 + "\n", "etc/hosts": "127.0.0.1 localhost\n"})
        for empty in ("dev", "etc/kubelab", "proc", "run", "sys", "tmp", "var/log"):
            (root / empty).mkdir(parents=True, exist_ok=True)
        subprocess.run(
            ["mkfs.ext4", "-q", "-O", "^has_journal", "-d", root, folder / "disk", "8G"],
            check=True,
            stdout=subprocess.DEVNULL,
        )
