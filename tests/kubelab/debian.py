"""Unpacks Debian's packages into a folder. Nothing is installed, and no script of theirs is run."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path


def unpack(packages: list[str], root: Path) -> None:
    """Puts the files of `packages`, and of all that they depend on, under `root`."""
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "partial").mkdir()
        # With an empty list of installed packages, apt fetches every dependency.
        settings = ["Dir::State::status=/dev/null", f"Dir::Cache::archives={scratch}", "Debug::NoLocking=true"]
        settings += ["Dir::Cache::pkgcache=", "Dir::Cache::srcpkgcache="]
        fetch = ["apt-get", "install", "--download-only", "--yes", "--no-install-recommends"]
        subprocess.run([*fetch, *(f"-o{s}" for s in settings), *packages], check=True, capture_output=True)
        for package in sorted(Path(scratch).glob("*.deb")):
            subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    for unused in ("doc", "info", "locale", "man"):
        shutil.rmtree(root / "usr/share" / unused, ignore_errors=True)


def unpack_source(package: str, folder: Path) -> None:
    """Puts the upstream source of `package` in `folder`, from the archive that apt has the package from."""
    folder.mkdir(parents=True)
    query = ["apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main", "Origin: Debian"]
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch) / "sources.list"
        sources.write_text("\n".join(sorted(set(subprocess.check_output(query, text=True).splitlines()))))
        (Path(scratch) / "lists/partial").mkdir(parents=True)
        settings = [f"Dir::Etc::sourcelist={sources}", "Dir::Etc::sourceparts=-", f"Dir::State::lists={scratch}/lists"]
        apt = ["apt-get", *(f"-o{setting}" for setting in [*settings, f"Dir::Cache={scratch}"])]
        subprocess.run([*apt, "update"], check=True, capture_output=True)
        subprocess.run([*apt, "source", "--download-only", package], cwd=scratch, check=True, capture_output=True)
        archive = min(Path(scratch).glob("*.orig.tar.*"))
        subprocess.run(["tar", "-xf", archive, "--strip-components=1", "-C", folder], check=True)


def write(root: Path, files: dict[str, str]) -> None:
    """Writes each file under `root`. One that begins with `#!` can be run."""
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)


def link(root: Path, links: dict[str, str]) -> None:
    for name, target in links.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(target)
