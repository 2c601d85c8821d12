"""A lab on the book's site: its HTML, and the function that web/lab.js calls."""

from html import escape
from typing import Any

from svm_lesson import labs
from svm_lesson.labs import theme
from svm_lesson.labs.live.card import live_card
from svm_lesson.labs.live.lab import Lab
from svm_lesson.labs.live.link import LinkError, read_link, write_link

_HEADER = '<div class="svm-problem" role="alert"></div>'
_FOOTER = (
    '<div class="svm-still">This is a still picture. The lab runs in the online book, with '
    "JavaScript on, and in this page's notebook.</div>"
    '<div class="svm-share"><button type="button">Copy link</button>'
    '<span role="status"></span></div>'
)

_running: dict[int, Lab] = {}


def page_html(name: str) -> str:
    """The first frame of `labs.<name>()`, which is a still picture until web/lab.js wakes it."""
    lab = getattr(labs, name)()
    return (
        f"<style>{theme.compact('page.css')}</style>"
        f'<svm-lab data-name="{name}" data-link="{escape(write_link(name, lab))}">'
        f"{live_card(lab, _HEADER, _FOOTER)}</svm-lab>"
    )


def answer(number: int, name: str, events: list[dict[str, Any]]) -> dict[str, Any]:
    """The next frame of the page's lab with this number, and its "link".

    An event {"type": "open", "link": ...} starts the lab again from a link. The frame then has a
    "problem" too: why the link could not be opened, or "".
    """
    report = {}
    if opens := [i for i, event in enumerate(events) if event["type"] == "open"]:
        _running[number], report["problem"] = _open(name, events[opens[-1]]["link"])
        events = events[opens[-1] + 1 :]
    elif number not in _running:
        _running[number] = getattr(labs, name)()
    lab = _running[number]
    lab.answer(events)
    return {**lab.frame(), "link": write_link(name, lab), **report}


def _open(name: str, link: str) -> tuple[Lab, str]:
    make = getattr(labs, name)
    try:
        read_link(link, name, lab := make())
    except LinkError as cause:
        problem = f"This link could not be opened. {cause} The lab shows its usual start instead."
        return make(), problem
    return lab, ""
