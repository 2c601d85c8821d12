"""The files of the page's Python: Pyodide, NumPy, contourpy and the edition's own package.

Each is compressed here, since a plain host may not do it, and is named after its content, so
that no browser can hold a stale one. web/python-files.js finds them in files.json.
"""

import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools import npm
from tools.edition import BookError, Edition
from tools.paths import BUILD, ROOT
from tools.wheel import readers_wheel

FOLDER = "python"
PINS = ROOT / "tools" / "page_wheels.txt"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
NEVER_RUN = re.compile(
    r"/tests/|\.(pyi|pxd|h|a)$|^numpy/f2py/|^svm_lesson/(course/|figures/|data/federalist)"
)


def write_python(edition: Edition) -> None:
    """Write the folder of the site that holds the page's Python."""
    folder = edition.html / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(libraries(), folder)
    with TemporaryDirectory() as temporary:
        _pack("svm_lesson.zip", _slimmed(readers_wheel(edition, Path(temporary))), folder)
    _pack("worker.js", (ROOT / "web" / "worker.js").read_bytes(), folder)
    files = {
        path.stem.partition("-")[2]: {"path": path.name, "bytes": path.stat().st_size}
        for path in sorted(folder.iterdir())
    }
    (folder / "files.json").write_text(json.dumps(files), encoding="utf-8")


def pyodide_lock() -> dict[str, Any]:
    return json.loads((npm.installed("pyodide") / "pyodide-lock.json").read_bytes())


def download_wheels(folder: Path, *arguments: str) -> None:
    """Run `pip download` with these arguments, for the platform of package.json's Pyodide."""
    info = pyodide_lock()["info"]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", str(folder)]
    command += [f"--platform=pyemscripten_{info['abi_version']}_wasm32", "--only-binary=:all:"]
    if subprocess.run([*command, f"--python-version={info['python']}", *arguments]).returncode:
        raise BookError(
            "pip could not fetch the wheels for the page's Python. The first build needs a "
            f"connection to PyPI, and the pins in tools/{PINS.name} must suit Pyodide."
        )


def wheels() -> Path:
    """The folder of the pinned wheels, which are downloaded once."""
    options = ("--no-deps", "--require-hashes", "--requirement", str(PINS))
    return cached("wheels", PINS.read_bytes(), lambda folder: download_wheels(folder, *options))


def libraries() -> Path:
    """The folder of the packed files that are the same in every edition."""
    pyodide = npm.installed("pyodide")

    def pack(folder: Path) -> None:
        for name in CORE:
            shutil.copyfile(pyodide / name, folder / name)
        lock = {**pyodide_lock(), "packages": {}}  # Those are on a CDN.
        (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
        for wheel in wheels().iterdir():
            (folder / f"{wheel.name.partition('-')[0]}.zip").write_bytes(_slimmed(wheel))
        subprocess.run(["node", ROOT / "tools" / "bytecode.mjs", folder], check=True)
        for path in list(folder.iterdir()):
            _pack(path.name, path.read_bytes(), folder)
            path.unlink()

    inputs = [PINS, pyodide / "package.json", Path(__file__), ROOT / "tools" / "bytecode.py"]
    return cached("libraries", b"".join(map(Path.read_bytes, inputs)), pack)


def cached(name: str, inputs: bytes, fill: Callable[[Path], None]) -> Path:
    """A folder in _build that `fill` has filled, now or since the inputs last changed."""
    folder = BUILD / "python" / f"{name}-{_digest(inputs)}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # A build that is interrupted leaves no half of a folder, and two at once do no harm.
        with TemporaryDirectory(dir=folder.parent) as temporary:
            (fresh := Path(temporary, name)).mkdir()
            fill(fresh)
            try:
                fresh.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def _slimmed(wheel: Path) -> bytes:
    """A zip of what the page can use of a wheel. It compresses better as a whole, later."""
    content = io.BytesIO()
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(content, "w") as slim:
        for member in whole.infolist():
            if not NEVER_RUN.search(member.filename):
                slim.writestr(member, whole.read(member), zipfile.ZIP_STORED)
    return content.getvalue()


def _pack(name: str, content: bytes, folder: Path) -> None:
    # Some hosts mark a .gz file as encoded, and the browser then unpacks it before we do.
    packed = gzip.compress(content, compresslevel=6, mtime=0)
    (folder / f"{_digest(content)}-{name}.gzip").write_bytes(packed)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
