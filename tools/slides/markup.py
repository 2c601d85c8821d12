"""Turn the Markdown of a slide, of its notes or of a question into HTML."""

import re
from html import escape
from typing import Any

from docutils.nodes import make_id
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.edition import Edition, Page
from tools.markup import BOX, LINK, ROLE, slug
from tools.references import References, resolve
from tools.slides.source import Passage, chapters_named, fault

FIGURE = "<!-- figure -->"
PAUSE = re.compile(r"^\. \. \.$", re.MULTILINE)
STEPS = re.compile(r"^:::\{steps\}\n(.*?)^:::$", re.MULTILINE | re.DOTALL)


def _formula(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


def _highlighted(code: str, language: str, _: str) -> str:
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="a11y-high-contrast-light")
    return highlight(code, PythonLexer(), formatter) if language == "python" else ""


MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True, "highlight": _highlighted})
MARKDOWN.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=_formula)


class Renderer:
    """Renders passages of `page`. `site` is the site's root from there, or None for no links."""

    def __init__(self, page: Page, edition: Edition, site: str | None) -> None:
        self.page, self.edition, self.site = page, edition, site
        self.references = References(page, edition)

    def words(self, passage: Passage) -> Markup:
        """A title or an option, which is part of one line."""
        return Markup(MARKDOWN.renderInline(self._linked(passage).strip()))

    def blocks(self, passage: Passage) -> Markup:
        """All but the figure. What follows a pause is a fragment, which appears in its turn."""
        first, *later = map(_part, PAUSE.split(self._linked(passage).replace(FIGURE, "")))
        return Markup(first + "".join(f'<div class="fragment">{part}</div>' for part in later))

    def figure(self, passage: Passage) -> Markup:
        return Markup(passage.figure if FIGURE in self._kept(passage.text) else "")

    def _kept(self, text: str) -> str:
        def only(box: re.Match[str]) -> str:
            if box["kind"] != "only":
                return box[0]
            wanted = all(each.included for each in chapters_named(box["title"], self.edition))
            return self._kept(box["body"]).rstrip("\n") if wanted else ""

        return BOX.sub(only, text)

    def _linked(self, passage: Passage) -> str:
        def to_page(link: re.Match[str]) -> str:
            page, heading = self.references.linked(link), (link["fragment"] or "#")[1:]
            anchors = {slug(each["title"]): make_id(each["title"]) for each in page.headings}
            if heading and heading not in anchors:
                message = f"{page.name}.md has no heading `{heading}`. It has: {', '.join(anchors)}"
                raise fault(self.page, self._line_of(link[0], passage), message)
            return self._link(link["words"], page, anchors.get(heading, ""))

        def to_label(role: re.Match[str]) -> str:
            label = role["target"]
            if role["role"] not in ("eq", "ref"):
                message = f"A slide cannot use {{{role['role']}}}."
                raise fault(self.page, self._line_of(role[0], passage), message)
            page = self.references.owner(label)
            if label in page.equations:
                return self._link(f"({page.equations[label]})", page, f"equation-{label}")
            return self._link(f"Exercise {page.exercises[label]}", page, label)

        text = resolve(self._kept(passage.text), self.page, self.edition)
        return ROLE.sub(to_label, LINK.sub(to_page, text))

    def _link(self, words: str, page: Page, anchor: str) -> str:
        if self.site is None:
            return words
        return f"[{words}]({self.site}{page.name}.html{anchor and '#'}{anchor})"

    def _line_of(self, words: str, passage: Passage) -> int:
        """Cells have left the passage, so its own lines no longer count the file's."""
        lines = self.page.text.split("\n")[passage.line - 1 :]
        return passage.line + next((n for n, line in enumerate(lines) if words in line), 0)


def _part(text: str) -> str:
    pieces = STEPS.split(text)
    return "".join(_steps(each) if n % 2 else _markdown(each) for n, each in enumerate(pieces))


def _markdown(text: str) -> str:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        if token.type == "list_item_open" and token.markup == "+":
            token.attrSet("class", "fragment")
    return MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})


def _steps(text: str) -> str:
    """Lines of `left &= right % reason`, aligned at the &. All but the first are fragments."""
    rows: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        formula, *reason = re.split(r"(?<!\\)%", line, maxsplit=1)
        left, _, right = formula.partition("&") if "&" in formula else ("", "", formula)
        cells = [rf"\(\displaystyle {escape(tex)} \)" for tex in (left, "{}" + right)]
        cells.append(MARKDOWN.renderInline("".join(reason).strip()))
        kind = "step fragment" if rows else "step"
        rows.append(f'<div class="{kind}"><div>{"</div><div>".join(cells)}</div></div>')
    return f'<div class="steps">{"".join(rows)}</div>'
