"""A stand-in for Pyodide's CDN, so that JupyterLite can be tested without reaching it.

The core, NumPy and contourpy are those of the page's own Python, and the other wheels come from
PyPI. That has no matplotlib for WebAssembly, so an empty package takes its name: the still pictures
are not tested.
"""

import hashlib
import json
import re
import shutil
import zipfile
from importlib.metadata import PathDistribution, version

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools import npm
from tools.page_python import cached, download_wheels, pyodide_lock, wheels


def build_mirror(mirror):
    assert json.loads((npm.installed("pyodide") / "package.json").read_bytes())["version"] == (
        PYODIDE_VERSION
    ), "Give package.json the version of Pyodide that JupyterLite's kernel asks for."
    lock = pyodide_lock()
    wanted = [f"{name}=={version(name)}" for name in ("ipywidgets", "anywidget")]
    wanted += [f"{name}=={lock['packages'][name]['version']}" for name in ("ipython", "micropip")]
    others = cached("lite", " ".join(wanted).encode(), lambda to: download_wheels(to, *wanted))
    for folder in (npm.installed("pyodide"), wheels(), others):
        shutil.copytree(folder, mirror, dirs_exist_ok=True)
    with zipfile.ZipFile(mirror / "matplotlib-3.10-py3-none-any.whl", "w") as empty:
        empty.writestr("matplotlib-3.10.dist-info/METADATA", "Name: matplotlib\nVersion: 3.10\n")

    lock["packages"] = {entry["name"]: entry for entry in map(lock_entry, mirror.glob("*.whl"))}
    (mirror / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return mirror


def use_mirror(context, site, mirror):
    """Answer the browser's requests to other hosts than `site` from the mirror, or not at all."""

    def from_mirror(route):
        file = mirror / route.request.url.removeprefix(f"{PYODIDE_CDN_URL}/")
        if file.is_file():
            route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
        else:
            route.abort()

    context.route(re.compile(f"^(?!{re.escape(site)})"), from_mirror)


def lock_entry(wheel):
    info = next(p for p in zipfile.Path(wheel).iterdir() if p.name.endswith(".dist-info"))
    package = PathDistribution(info)
    needs = map(Requirement, package.requires or [])
    browser = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
    return {
        "name": canonicalize_name(package.name),
        "version": package.version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "depends": [
            canonicalize_name(need.name)
            for need in needs
            if need.marker is None or need.marker.evaluate(browser)
        ],
        "imports": [],
        "install_dir": "site",
        "package_type": "package",
    }
