"""Compiles busybox with its default settings, as the public image has it.

Debian's own build will not do inside a pod: its `wget -T` crashes, its `nc` has no `-z`, and its shell ignores PATH.
"""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from cluster import programs
from debian import unpack_source


def busybox_programs() -> tuple[Path, Path]:
    """Two builds, made on first use. The second has the small `nslookup` of busybox 1.28."""
    current, old = (programs().parent / "busybox" / name for name in ("current", "old"))
    if not old.exists():
        current.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch) / "source"
            unpack_source("busybox", source)
            subprocess.run(["make", "defconfig"], cwd=source, check=True, capture_output=True)
            # `tc` does not compile with the headers of newer kernels.
            make(source, {"STATIC": "y", "TC": "n"}, current)
            make(source, {"FEATURE_NSLOOKUP_BIG": "n"}, old)
    return current, old


def make(source: Path, settings: dict[str, str], program: Path) -> None:
    config = (source / ".config").read_text()
    for name, value in settings.items():
        config = re.sub(rf"(?m)^(# )?CONFIG_{name}\b.*", f"CONFIG_{name}={value}", config)
    (source / ".config").write_text(config)
    subprocess.run(["make", "-j2"], cwd=source, check=True, stdin=subprocess.DEVNULL, capture_output=True)
    shutil.copy(source / "busybox", program)
