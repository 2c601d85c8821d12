"""MathJax from npm, with the course's configuration, for the site and for anything else in HTML."""

import shutil
from pathlib import Path

from tools import npm
from tools.paths import ROOT

SCRIPT = "mathjax.js"
# No menu and no speech engine: screen readers get MathML, which weighs far less.
COMPONENTS = ("LICENSE", "core.js", "input/tex.js", "output/chtml.js", "a11y/assistive-mml.js")


def copy_mathjax(folder: Path) -> None:
    """Put MathJax in `folder`. A page then needs only `<script defer src="folder/mathjax.js">`.

    It works from a file as from a server. A font or a TeX extension is fetched only if it is used.
    """
    mathjax, font = npm.installed("mathjax"), npm.installed("@mathjax/mathjax-newcm-font")
    shutil.copytree(mathjax / "input" / "tex", folder / "input" / "tex", dirs_exist_ok=True)
    shutil.copytree(font / "chtml", folder / font.name / "chtml", dirs_exist_ok=True)
    shutil.copy2(font / "chtml.js", folder / font.name)
    for name in COMPONENTS:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy2(mathjax / name, folder / name)
    parts = (ROOT / "web" / "math.js", mathjax / "startup.js")
    (folder / SCRIPT).write_bytes(b"\n".join(part.read_bytes() for part in parts))
