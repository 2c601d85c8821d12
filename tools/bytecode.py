"""In each zip of /zips, replace the modules that the page loads at its start with their bytecode.

Compiling them is most of Python's start in a browser. Bytecode belongs to one version of Python,
so this runs inside Pyodide: see bytecode.mjs. The other modules stay as source, which is smaller.
"""

import importlib
import py_compile
import site
import sys
import zipfile
from pathlib import Path

# What svm_lesson imports, and Pyodide itself has not.
FIRST_NEEDED = """numpy.random numpy.typing numpy.ma contourpy concurrent.futures.thread csv decimal
    difflib encodings.cp437 fractions html pkgutil"""


def main() -> None:
    archives = list(Path("/zips").glob("*.zip"))
    for path in archives:
        if path.stem != "python_stdlib":
            zipfile.ZipFile(path).extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
    for name in FIRST_NEEDED.split():
        importlib.import_module(name)
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in members.items():
                module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                if name.endswith(".py") and module in sys.modules:
                    name, content = f"{name}c", compiled(name, content)
                archive.writestr(zipfile.ZipInfo(name), content)


def compiled(name: str, content: bytes) -> bytes:
    source, target = Path("module.py"), Path("module.pyc")
    source.write_bytes(content)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(target), name, doraise=True, invalidation_mode=unchecked)
    return target.read_bytes()


if __name__ == "__main__":
    main()
