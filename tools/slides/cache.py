"""Run only the decks whose text or code has changed, and those side by side."""

import hashlib
import json
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools.paths import BUILD, ROOT
from tools.slides.source import Deck

CACHE = BUILD / ".slides"


def fill_in(decks: list[Deck]) -> None:
    """Give the decks' passages their values and figures, in place."""
    code = _code_digest()
    files = [
        CACHE / f"{hashlib.sha256(code + deck.page.text.encode()).hexdigest()}.json"
        for deck in decks
    ]
    stale = [(deck, file) for deck, file in zip(decks, files, strict=True) if not file.exists()]
    if len(stale) == 1:
        _store(*stale[0])
    elif stale:
        spare_cores = max((os.cpu_count() or 1) - 1, 1)  # Sphinx has the other.
        workers = min(spare_cores, len(stale))
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            list(pool.map(_store, *zip(*stale, strict=True)))
    for deck, file in zip(decks, files, strict=True):
        for passage, ran in zip(deck.passages(), json.loads(file.read_bytes()), strict=True):
            passage.text, passage.figure = ran


def _store(deck: Deck, file: Path) -> None:
    from tools.slides.running import run  # Matplotlib takes longer to import than a cached build.

    ran = json.dumps(run(deck))
    file.parent.mkdir(parents=True, exist_ok=True)
    # Another build, such as a test's, must never find half a file.
    unfinished = file.with_suffix(f".{multiprocessing.current_process().pid}")
    unfinished.write_text(ran, encoding="utf-8")
    unfinished.replace(file)


def _code_digest() -> bytes:
    """A hash of all that a deck's numbers and figures depend on, apart from its own text."""
    digest = hashlib.sha256(sys.version.encode())
    files = [*ROOT.glob("svm_lesson/**/*"), *ROOT.glob("tools/slides/*.py")]
    for path in [ROOT / "requirements.txt", *sorted(files)]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.digest()
