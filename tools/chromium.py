"""Find the browser that prints the PDF and runs the browser tests."""

import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

# The headless shell has no windows to draw, so it opens a page in half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def launch_chromium(playwright: Playwright, *switches: str) -> Browser:
    """Start the Chromium that is on the PATH, or else the one that Playwright installed."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        raise FileNotFoundError("No Chromium was found. Run: python -m playwright install chromium")
    return playwright.chromium.launch(executable_path=path, args=switches)
