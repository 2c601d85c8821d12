"""The style sheet of the moving figures and the labs, in the colours of the page around them."""

import re
from importlib.resources import files

from svm_lesson import palette

_LIGHT = {
    "paper": "#ffffff",
    "rule": "#d9d9d9",
    "ink": palette.INK,
    "grey": palette.GREY,
    "band": palette.BAND,
    "orange": palette.ORANGE,
    "blue": palette.BLUE,
    "green": palette.GREEN,
    "purple": palette.PURPLE,
    "yellow": palette.YELLOW,
}
_DARK = {
    "paper": "#1b1e23",
    "rule": "#41464e",
    "ink": "#ececec",
    "grey": "#a9adb4",
    "band": "#423d2a",
    "orange": "#ff8f40",
    "blue": "#56b4e9",
    "green": "#3ccba0",
    "purple": "#e296c6",
    "yellow": "#f0c24b",
}
# How the site, JupyterLab, Colab and VS Code each say that they are dark.
_DARK_PAGES = '[data-theme="dark"], [data-jp-theme-light="false"], [theme="dark"], .vscode-dark'


def asset(name: str) -> str:
    """The text of a file that lies beside this module."""
    return files("svm_lesson.labs").joinpath(name).read_text(encoding="utf-8")


def compact(name: str) -> str:
    """A style sheet or a script without its indents and lines of comment: each figure holds it."""
    return re.sub(r"(?m)^ *(//.*|/\*.*\*/)?\n|^ +", "", asset(name))


def page_style() -> str:
    """All that a figure or a lab needs. On paper it is always light."""
    dark = f"{_variables(_DARK)}color-scheme:dark"
    return (
        f"<style>{_marks()}.svm-card{{color-scheme:light}}"
        f"@media screen{{:is({_DARK_PAGES}) .svm-card{{{dark}}}}}{compact('card.css')}</style>"
    )


def image_style() -> str:
    """All that a panel needs as an image, which sees nothing of the page but its colour scheme."""
    return (
        f"<style>{_marks()}.svm-card{{background:var(--svm-paper)}}"
        f"@media(prefers-color-scheme:dark){{.svm-card{{{_variables(_DARK)}}}}}</style>"
    )


def _marks() -> str:
    colours = "".join(f".svm-card svg .{name}{{color:var(--svm-{name})}}" for name in _LIGHT)
    return f".svm-card{{{_variables(_LIGHT)}}}{colours}{compact('marks.css')}"


def _variables(colours: dict[str, str]) -> str:
    return "".join(f"--svm-{name}:{colour};" for name, colour in colours.items())
