"""A real browser, and the built book served as a project site would serve it."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.chromium import launch_chromium
from tools.paths import SITE

SUB_PATH = "/some/sub-path/"
PATIENCE_MS = 120_000
# A test's page is closed before optimising its scripts can pay.
NO_OPTIMISER = "--js-flags=--no-turbofan"

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, which would be in the way of the tests that come later.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright, NO_OPTIMISER)
        except FileNotFoundError as missing:
            pytest.skip(str(missing))
        yield chromium
        chromium.close()


def patient_context(browser, **options):
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest.fixture
def new_page(browser):
    """Opens a page with Playwright's options, such as `viewport`, and closes it after the test."""
    contexts = []

    def open_page(**options):
        contexts.append(patient_context(browser, **options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # One connection then serves many files.
    disable_nagle_algorithm = True

    def __init__(self, *arguments):
        super().__init__(*arguments, directory=SITE)

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "no-such-page")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site():
    """The address of the built book, ending in a slash."""
    if not (SITE / "index.html").exists():
        pytest.skip("The book is not built. Run: make book")
    with ThreadingHTTPServer(("127.0.0.1", 0), SiteHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()
