"""Time a moving figure's redraw in Chromium, and a lab's answer in the page and in JupyterLab."""

import statistics

import click
import numpy as np
from playwright.sync_api import Browser, Locator, Page, sync_playwright
from tqdm import tqdm

from benchmarks.page import first_visit, serve
from svm_lesson import labs
from svm_lesson.arrays import Matrix
from svm_lesson.labs.live.board import MOST_POINTS
from svm_lesson.labs.live.link import write_link
from svm_lesson.labs.moving import every_figure
from tests.browser.gestures import centre
from tests.browser.twins import on_screen
from tools.chromium import launch_chromium
from tools.jupyterlab import JupyterLab, jupyterlab
from tools.paths import SITE

# From the slider's event until the new drawing is laid out, at every value of every slider.
REDRAWS = """async (figure) => {
    const times = [];
    for (const slider of figure.querySelectorAll("input")) {
        for (let place = 0; place <= slider.max; place++) {
            await new Promise(requestAnimationFrame);
            const started = performance.now();
            slider.value = place;
            slider.dispatchEvent(new Event("input"));
            figure.getBoundingClientRect();
            times.push(performance.now() - started);
        }
    }
    return times;
}"""

# From a key press until the last part of the answer is on the page.
STOPWATCH = """(lab) => {
    addEventListener("keydown", () => (window.pressed = performance.now()), true);
    const stop = () => (window.answered = performance.now());
    for (const part of lab.querySelectorAll("[data-part]")) {
        new MutationObserver(stop).observe(part, { childList: true, subtree: true });
    }
}"""
IDLE = "jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus == 'idle'"

# From each move of the pointer that Python answers until the answer has been painted.
TIME_THE_MOVES = """(lab) => {
    let moved;
    window.times = [];
    lab.addEventListener("pointerrawupdate", (event) => (moved = event.timeStamp), true);
    new MutationObserver(() => {
        if (lab.ariaBusy === "true") return;
        const started = moved;
        const stop = () => times.push(performance.now() - started);
        // A task that is posted in a frame's callback runs once that frame is drawn.
        requestAnimationFrame(() => scheduler.postTask(stop));
    }).observe(lab, { attributeFilter: ["aria-busy"] });
}"""
SETTLED = """async (lab) => {
    do await new Promise(requestAnimationFrame);
    while (lab.ariaBusy === "true");
    await new Promise(requestAnimationFrame);
    return window.times?.splice(0);
}"""
MOVES = 30


def redraw_times(page: Page, html: str) -> list[float]:
    page.set_content(html)
    page.get_by_role("slider").first.wait_for()
    return list(page.locator("svm-figure").evaluate(REDRAWS))


def answer_times(page: Page, server: JupyterLab, name: str) -> list[float]:
    """Move each slider near both of its ends, where the work is least and most."""
    output = server.run(page, f"from svm_lesson import labs\nlabs.{name}()")
    output.locator(".svm-lab .svm-caption").wait_for()
    output.evaluate(STOPWATCH)
    times = []
    for slider in output.locator("[type=range]:enabled").all():
        slider.focus()
        for key in ["End", *["ArrowLeft"] * 4, "Home", *["ArrowRight"] * 4, "End", "ArrowLeft"]:
            page.keyboard.press(key)
            page.wait_for_timeout(300)
            page.wait_for_function(IDLE)
            elapsed = page.evaluate("window.answered - window.pressed")
            # A move that changes nothing on the page has no answer to time.
            if elapsed > 0:
                times.append(elapsed)
    return times


def drag_times(card: Locator, path: Matrix) -> list[float]:
    """Press at the first of these places on the screen, and time the move to each of the others."""
    mouse, times = card.page.mouse, []
    mouse.move(*path[0])
    mouse.down()
    card.evaluate(SETTLED)
    for place in path[1:]:
        mouse.move(*place)
        times += card.evaluate(SETTLED)
    mouse.up()
    card.evaluate(SETTLED)
    return times


def drags_in_the_page(browser: Browser, site: str, name: str) -> dict[str, list[float]]:
    """Drag a point into the other class, at the start and on a full board, and then the sliders."""
    pages = SITE.glob("book/*.html")
    home = next(p for p in pages if f'<svm-lab data-name="{name}"' in p.read_text("utf-8"))
    lab, drags = getattr(labs, name)(), {}
    with first_visit(browser, f"{site}book/{home.name}") as page:
        card = page.locator(".svm-lab")
        card.evaluate(TIME_THE_MOVES)

        def open_link(link: str) -> None:
            page.evaluate("link => document.querySelector('svm-lab').open(link)", link)
            card.evaluate(SETTLED)

        start = write_link(name, lab)
        if board := lab.board:
            X, y = board.X, board.y
            ends = X[0], X[y != y[0]].mean(axis=0)
            copies = np.arange(MOST_POINTS) % len(y)
            jitter = np.random.default_rng(0).normal(0, 0.05, (MOST_POINTS, 2))
            jitter[: len(y)] = 0
            for job, n in (("start", len(y)), ("full", MOST_POINTS)):
                board.start_from((X[copies] + jitter)[:n], y[copies][:n])
                open_link(write_link(name, lab))
                first, last = (on_screen(card, lab, end) for end in ends)
                drags[job] = drag_times(card, np.linspace(first, last, MOVES + 1))
        drags["sliders"] = []
        for slider in card.locator("[type=range]:enabled").all():
            open_link(start)
            half = np.array([slider.evaluate("slider => slider.offsetWidth") / 2 - 2, 0])
            path = np.linspace(centre(slider) - half, centre(slider) + half, MOVES + 1)
            drags["sliders"] += drag_times(card, path)
    return drags


def in_the_page(browser: Browser) -> None:
    """Print the table of drags."""
    if not (SITE / "index.html").exists():
        raise click.ClickException("The book is not built. Run: make book")
    print(f"| Lab | A point | A point among {MOST_POINTS} | A slider |\n|---|---|---|---|")
    with serve(SITE) as (site, _):
        for name in tqdm(labs.__all__, desc="Labs in the page", disable=None, leave=False):
            drags = drags_in_the_page(browser, site, name)
            cells = (
                f"{statistics.median(times):.0f}; {max(times):.0f}" if times else "None to drag"
                for times in map(drags.get, ("start", "full", "sliders"))
            )
            tqdm.write(f"| `{name}` | {' | '.join(cells)} |")


def report(name: str, times: list[float]) -> None:
    """Print a line."""
    usual, slow = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    tqdm.write(
        f"{name:<42} median {usual:5.1f} ms, 95th percentile {slow:5.1f} ms, "
        f"slowest {max(times):5.1f} ms"
    )


def elsewhere(browser: Browser) -> None:
    """Print the times of the moving figures, and of the labs in JupyterLab."""
    with jupyterlab() as server:
        page = browser.new_page(viewport={"width": 1100, "height": 1000})
        page.set_default_timeout(120_000)
        figures = tqdm(every_figure().items(), desc="Figures", disable=None, leave=False)
        for name, make in figures:
            report(name, redraw_times(page, make().html))
        for name in tqdm(labs.__all__, desc="Labs", disable=None, leave=False):
            report(name, answer_times(page, server, name))


def run(page_only: bool = False) -> None:
    """Print the times."""
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        in_the_page(browser)
        if not page_only:
            elsewhere(browser)


@click.command(help=__doc__)
@click.option("--page-only", is_flag=True, help="Time only the labs in the page.")
def main(page_only: bool) -> None:
    run(page_only)


if __name__ == "__main__":
    main()
