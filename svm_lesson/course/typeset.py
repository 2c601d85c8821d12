"""Markdown with TeX, as HTML that needs no script and no network, and is safe whoever wrote it.

`typeset` gives a piece of a page, and `document` puts the pieces into a whole one.
"""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svm_lesson.course.maths_font import font_face

LONGEST_FORMULA = 2_000
MOST_COMMANDS = 300
MOST_CELLS = 10_000
POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'"
)

_STYLE = files("svm_lesson.course").joinpath("templates/typeset.css").read_text("utf-8")
_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
""")


def typeset(markdown: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """The HTML of Markdown with `$...$`, `$$...$$` and tables, with its formulas as MathML.

    HTML and links stay as the text that was typed, and a heading becomes a bold paragraph.
    `pictures` maps an image's address to a PNG or JPEG `data:` URI. Any other image is named, and
    never loaded. A formula that cannot be typeset is shown as its source.
    """
    markdown = markdown.encode(errors="replace").decode()  # JSON can hold half of a character.
    # A table's short rows are filled up, so a small text could make millions of cells.
    blocks = [block.splitlines() for block in re.split(r"\n[ \t]*\n", markdown) if block]
    if sum(len(lines) * max(line.count("|") for line in lines) for lines in blocks) > MOST_CELLS:
        return Markup("<pre>{}</pre>").format(markdown)
    return Markup(_CLEANER.clean(_MARKDOWN.render(markdown, {"pictures": pictures or {}})))


def typeset_line(markdown: str) -> Markup:
    """As `typeset`, for a title or a table's cell: it makes no paragraph."""
    return Markup(_CLEANER.clean(_MARKDOWN.renderInline(markdown, {"pictures": {}})))


def document(title: str, body: str, style: str = "") -> str:
    """A whole page, with the font that its formulas need. `body` is HTML and `style` is CSS."""
    style = font_face(body) + _STYLE + style
    return str(_PAGE.format(policy=POLICY, title=title, style=Markup(style), body=Markup(body)))


_TEX = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_DEFINITION = re.compile(r"\\([gex]?def|let|(re)?newcommand|providecommand)(?![a-zA-Z])")


def _mathml(tex: str, displayed: bool) -> str | None:
    if _DEFINITION.search(tex):  # A macro can double its argument at each step.
        return None
    # The converter calls itself for each group and command, and a full stack would end the process.
    if len(tex) > LONGEST_FORMULA or len(re.findall(r"\\[a-zA-Z]|[{^_]", tex)) > MOST_COMMANDS:
        return None
    try:
        return _TEX.convert_with_local_state(tex, displaystyle=displayed)
    except LatexError:
        return None


def _formula(_: Any, tokens: Sequence[Token], place: int, *__: Any) -> str:
    token = tokens[place]
    displayed = token.type != "math_inline"
    mathml = _mathml(token.content, displayed)
    if mathml is None:
        source = token.meta.get("source", token.markup + token.content + token.markup)
        mathml = f"<code>{escape(source)}</code>"
    elif not displayed and len(re.sub("<.*?>", "", mathml)) > 20:
        # A browser breaks no formula across lines, so a long one may have to scroll.
        return f'<span class="long" tabindex="0">{mathml}</span>'
    return f'<span class="wide" tabindex="0">{mathml}</span>' if displayed else mathml


def _picture(_: Any, tokens: Sequence[Token], place: int, __: Any, env: dict[str, Any]) -> str:
    address, words = unquote(str(tokens[place].attrs["src"])), tokens[place].content
    if data := env["pictures"].get(address):
        return f'<img src="{escape(data)}" alt="{escape(words.strip() or "A pasted picture")}">'
    source = "see the notebook" if address.startswith("pasted:") else address[:100]
    named = f"{words[:100]} ({source})" if words else source
    return f'<span class="absent">[A picture that is not shown: {escape(named)}]</span>'


_PRICE = re.compile(r"\$(?=\d[^$]*\s\$[\w\\])")
_OPERATOR = re.compile(r"(?<=[\dA-Za-zα-ω)\]|‖])\*\*?(?=[-.]?\d|[A-Za-zα-ω(\[|‖])")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def _as_meant(state: StateInline, silent: bool) -> bool:
    """Keep the first dollar of "$5 for $w$" and the stars of 2*3*4, and read <br> as a break."""
    if found := _PRICE.match(state.src, state.pos) or _OPERATOR.match(state.src, state.pos):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
        return True
    if found := _LINE_BREAK.match(state.src, state.pos):
        if not silent:
            state.push("hardbreak", "br", 0)
        state.pos = found.end()
    return bool(found)


# Jupyter wants the backslash twice, and LaTeX once.
_BRACKETED = re.compile(
    r"\\\\?(?:\(((?:(?!\\\().)+?)\\\\?\)|\[((?:(?!\\\[).)+?)\\\\?\])", re.DOTALL
)


def _bracketed_formula(state: StateInline, silent: bool) -> bool:
    r"""Read \(...\) as $...$, and \[...\] as $$...$$."""
    if found := _BRACKETED.match(state.src, state.pos, state.posMax):
        if not silent:
            token = state.push("math_inline" if found[1] else "math_inline_double", "math", 0)
            token.content, token.meta["source"] = found[1] or found[2], found[0]
        state.pos = found.end()
    return bool(found)


def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"maxNesting": 20})
    markdown.disable(["link", "autolink", "reference"])
    markdown.use(amsmath_plugin).use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    markdown.inline.ruler.before("math_inline", "as_meant", _as_meant)
    markdown.inline.ruler.before("math_inline", "bracketed_formula", _bracketed_formula)
    # No address is ever written out, so none needs refusing.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    markdown.add_render_rule("image", _picture)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        markdown.add_render_rule(kind, _formula)
    for kind, markup in {
        "heading_open": '<p class="heading">',
        "heading_close": "</p>\n",
        "table_open": '<div class="wide" tabindex="0"><table>',
        "table_close": "</table></div>\n",
    }.items():
        markdown.add_render_rule(kind, lambda *_, markup=markup: markup)
    return markdown


def _only_embedded(tag: str, attribute: str, value: str) -> str | None:
    embedded = value.startswith(("data:image/png;base64,", "data:image/jpeg;base64,"))
    return value if attribute != "src" or embedded else None


_HTML = "p br hr em strong s code pre blockquote ul ol li table thead tbody tr th td img div span"
_MATHML = (
    "math mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover "
    "mmultiscripts mprescripts mtable mtr mtd mpadded mphantom menclose"
)
_MATHML_ATTRIBUTES = (
    "accent accentunder class depth display displaystyle form height largeop linethickness lspace "
    "mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy style "
    "symmetric width"
)
_LAYOUT = (
    "text-align justify-items width margin-left padding-left padding-right "
    "border-top border-right border-bottom border-left"
)
_MARKDOWN = _markdown()
_CLEANER = nh3.Cleaner(
    tags={*_HTML.split(), *_MATHML.split()},
    attributes={tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()}
    | {tag: {"class", "tabindex"} for tag in ("p", "div", "span")}
    | {"img": {"src", "alt"}, "ol": {"start"}, "th": {"style"}, "td": {"style"}},
    attribute_filter=_only_embedded,
    filter_style_properties=set(_LAYOUT.split()),
    url_schemes={"data"},
)
