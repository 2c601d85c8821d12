"""What a reader of the built site waits for: a first verdict, later ones, and a page's bytes."""

import gzip
import json
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import click
from playwright.sync_api import Browser, Page, expect, sync_playwright
from tqdm import tqdm

from tests.browser.cards import Card
from tests.browser.pyodide_mirror import build_mirror
from tests.exercises.printed import IN_CHAPTERS
from tools.chromium import launch_chromium
from tools.edition import Edition
from tools.page_exercises import catalogue
from tools.paths import SITE

PATIENCE_MS = 300_000
TARGET_MS = 200
RIGHT = "✓ Right."
PRINTED = {printed.name: printed for printed in IN_CHAPTERS}
FIRST = PRINTED["distance-by-hand"]
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"

# From the press of Check until the verdict is on the page.
TIME_A_CHECK = """(card) => new Promise((resolve) => {
    const verdict = card.querySelector("[data-part=verdict]");
    const pressed = performance.now();
    card.querySelector("[data-part=check]").click();
    const stop = () => resolve(performance.now() - pressed);
    new MutationObserver(stop).observe(verdict, { childList: true });
})"""


@contextmanager
def serve(folder: Path, mirror: Path | None = None) -> Iterator[tuple[str, list[Path]]]:
    """The address of a site, and the list of the files that it has sent.

    JupyterLite is told that Pyodide's CDN is the folder `mirror`, which the same server serves.
    """
    sent: list[Path] = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            from_mirror = path.startswith(("/cdn/", "/lite/jupyter-lite.json"))
            self.directory = str(mirror if from_mirror else folder)
            sent.append(Path(super().translate_path(path)))
            return str(sent[-1])

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", sent
        server.shutdown()


def write_mirror(folder: Path) -> None:
    build_mirror(folder / "cdn")
    config = json.loads((SITE / "lite" / "jupyter-lite.json").read_bytes())
    kernel = config["jupyter-config-data"]["litePluginSettings"][KERNEL]
    kernel.update(pyodideUrl="/cdn/pyodide.mjs", disablePyPIFallback=True)
    (folder / "lite").mkdir()
    (folder / "lite" / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")


@contextmanager
def first_visit(browser: Browser, address: str) -> Iterator[Page]:
    """A page that has finished loading, in a browser with nothing in its cache."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(address, wait_until="networkidle")
        page.evaluate("window.MathJax?.startup?.promise")
        yield page


def in_the_page(page: Page) -> None:
    assert Card(page, FIRST.name).check(FIRST.solution + FIRST.call) == RIGHT


def through_jupyterlite(page: Page) -> None:
    """The least that a reader could do: run the set-up cell, with the answer added to it."""
    with page.expect_popup() as popup:
        page.get_by_role("link", name="In your browser").click()
    tab = popup.value
    tab.get_by_text("Python (Pyodide) |").wait_for()
    cell = tab.locator(".jp-CodeCell").first
    cell.locator(".cm-content").click()
    tab.keyboard.press("ControlOrMeta+End")
    tab.keyboard.insert_text(f"\n{FIRST.solution}{FIRST.call}")
    tab.keyboard.press("Control+Enter")
    cell.locator(".jp-OutputArea").get_by_text(RIGHT).wait_for()


@cache
def gzipped_size(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), compresslevel=6)) if path.is_file() else 0


def first_verdicts(browser: Browser, site: str, sent: list[Path], repeats: int) -> None:
    ways = {"in the page": in_the_page, "through JupyterLite": through_jupyterlite}
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    megabytes = {}
    for name in tqdm([*ways] * repeats, desc="First verdicts", disable=None, leave=False):
        with first_visit(browser, f"{site}book/{FIRST.path.stem}.html") as page:
            sent.clear()
            started = perf_counter()
            ways[name](page)
            seconds[name].append(perf_counter() - started)
        megabytes[name] = sum(map(gzipped_size, set(sent))) / 1e6
    for name, times in seconds.items():
        spread = f"{min(times):.1f} to {max(times):.1f}"
        measured = f"{statistics.median(times):.1f} s ({spread}), {megabytes[name]:.1f} MB"
        print(f"| First verdict, {name} | {measured} |")
    ours, theirs = map(statistics.median, seconds.values())
    print(f"| JupyterLite's time over the page's | {theirs / ours:.1f} |")


def later_verdicts(browser: Browser, site: str) -> None:
    """Each printed solution, checked once, after one check of the chapter's first starter."""
    times = {}
    exercises = tqdm(catalogue(Edition()), desc="Later verdicts", disable=None, leave=False)
    for address, chapter in groupby(exercises, lambda exercise: exercise["page"]):
        with first_visit(browser, f"{site}{address}") as page:
            for place, exercise in enumerate(chapter):
                printed = PRINTED[exercise["name"]]
                card = Card(page, printed.name)
                if place == 0:
                    card.check(printed.starter + printed.call)
                card.write(printed.starter + printed.solution + printed.call)
                times[printed.name] = card.all.evaluate(TIME_A_CHECK)
                assert card.verdict.inner_text() == RIGHT, printed.name
    slowest = sorted(times, key=times.__getitem__, reverse=True)
    late = [f"`{name}` {times[name]:.0f} ms" for name in slowest if times[name] > TARGET_MS]
    usual, worst = statistics.median(times.values()), times[slowest[0]]
    print(
        f"| Later verdicts, over all {len(times)} | Median {usual:.0f} ms; worst {worst:.0f} ms |"
    )
    print(f"| Those over {TARGET_MS} ms | {', '.join(late) or 'None'} |")


def first_views(browser: Browser, folder: Path) -> dict[str, float]:
    """The kilobytes, after gzip, that each page of a built site fetches before any scrolling."""
    names = [page.name for page in Edition().pages if (folder / f"{page.name}.html").exists()]
    weights = {}
    with serve(folder) as (site, sent):
        for name in tqdm(names, desc="First views", disable=None, leave=False):
            sent.clear()
            with first_visit(browser, f"{site}{name}.html") as page:
                page.wait_for_timeout(300)  # The fonts of the formulas
            weights[name] = sum(map(gzipped_size, set(sent))) / 1e3
    return weights


def weights(browser: Browser, baseline: Path | None) -> None:
    now = first_views(browser, SITE)
    usual, most = statistics.median(now.values()), max(now.values())
    print(f"| First view, over all {len(now)} pages | Median {usual:.0f} kB; most {most:.0f} kB |")
    if baseline:
        changes = {name: now[name] - was for name, was in first_views(browser, baseline).items()}
        grown = [f"`{name}` {change:+.0f} kB" for name, change in changes.items() if change > 0]
        span = f"{min(changes.values()):+.0f} to {max(changes.values()):+.0f} kB"
        print(f"| Its change from the baseline | {span}; heavier: {', '.join(grown) or 'none'} |")


def run(repeats: int = 3, baseline: Path | None = None) -> None:
    """Print the table."""
    if not (SITE / "index.html").exists():
        raise click.ClickException("The book is not built. Run: make book")
    expect.set_options(timeout=PATIENCE_MS)
    print("| Job | Measured |\n|---|---|")
    with TemporaryDirectory() as mirror, sync_playwright() as playwright:
        write_mirror(Path(mirror))
        browser = launch_chromium(playwright)
        with serve(SITE, Path(mirror)) as (site, sent):
            first_verdicts(browser, site, sent, repeats)
            later_verdicts(browser, site)
        weights(browser, baseline)


@click.command(help=__doc__)
@click.option("--repeats", type=click.IntRange(1), default=3, help="Of each first verdict.")
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The _build/html of another version, whose pages are weighed too.",
)
def main(repeats: int, baseline: Path | None) -> None:
    run(repeats, baseline)


if __name__ == "__main__":
    main()
