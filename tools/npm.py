"""The libraries that package.json pins, and the site's own scripts, which are bundled with them."""

import shutil
import subprocess
from pathlib import Path

from tools.edition import BookError
from tools.paths import ROOT

CURE = "Use `make book`, which does its own set-up, or install Node.js and run `npm ci`."


def installed(package: str) -> Path:
    """The folder of an npm package."""
    folder = ROOT / "node_modules" / package
    if not folder.is_dir():
        raise BookError(f"The site needs {package}, from npm. {CURE}")
    return folder


def bundle(script: str, folder: Path) -> None:
    """Run one of package.json's calls of esbuild, which writes into `folder`."""
    installed("esbuild")
    if not (npm := shutil.which("npm")):
        raise BookError(f"The site's scripts are bundled by Node.js, which was not found. {CURE}")
    subprocess.run(
        [npm, "run", "--silent", script, "--", f"--outdir={folder}"], cwd=ROOT, check=True
    )
