"""A copy of the book's sources, changed as an instructor would change them."""

import re
import shutil

from tools.edition import Edition
from tools.markup import BOX
from tools.paths import ROOT

GITHUB = "https://github.com/OWNER/NAME"


def edition_in(folder, drop=(), **settings):
    """The edition without the pages that start with one of `drop`, and with these settings."""
    shutil.copytree(ROOT / "book", folder / "book", dirs_exist_ok=True)
    toc = (ROOT / "_toc.yml").read_text(encoding="utf-8")
    for start in drop:
        toc = re.sub(rf".*file: book/{start}.*\n", "", toc)
    (folder / "_toc.yml").write_text(toc, encoding="utf-8")
    config = (ROOT / "_config.yml").read_text(encoding="utf-8")
    for name, value in {"solutions": "all", "url": '""', "baseurl": '""', **settings}.items():
        config = re.sub(rf"^( *{name}):.*", rf"\1: {value}", config, flags=re.MULTILINE)
    (folder / "_config.yml").write_text(config, encoding="utf-8")
    return Edition(folder)


def add_sample_classes(folder):
    """Two more classes: one on the hulls alone, and one on the hulls and SMO."""
    shutil.copytree(ROOT / "tests/sample_classes", folder / "book/slides", dirs_exist_ok=True)


def phrases(text):
    """Each run of eight plain words, which reads the same in every format."""
    runs = (run.split() for run in re.findall(r"(?<![a-z])[a-z]++(?:\s++[a-z]++){7,}", text))
    return {" ".join(words[i : i + 8]) for words in runs for i in range(len(words) - 7)}


def solutions(page):
    return [box[0] for box in BOX.finditer(page.text) if box["kind"] == "solution"]
