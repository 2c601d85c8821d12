"""The few changes to the theme's pages that its settings cannot make."""

import re
from pathlib import Path
from typing import Any, cast

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.jinja2glue import BuiltinTemplateLoader

from tools import glossary


def refuse_the_raw_sources(_: Sphinx, config: Config) -> None:
    if not config.launch_bars:
        raise ConfigError("Run `make book`, or `python -m tools.build`. It prepares the sources.")


def keep_punctuation_with_formulas(body: str) -> str:
    """A browser would otherwise start a line with the full stop that follows a formula."""
    formula = r'\(?<span class="math [^>]*>[^<]*</span>[.,;:?)]+'
    return re.sub(formula, r'<span class="svm-unbroken">\g<0></span>', body)


def unwrap_equations(body: str) -> str:
    """Sphinx puts a table around an `aligned` or a matrix, and MathJax breaks badly inside one."""
    return re.sub(r"\\begin\{split\}([^<]*?\\begin\{[^<]*)\\end\{split\}", r"\1", body)


def list_the_references(body: str) -> str:
    """Docutils gives its entries a withdrawn role, which screen readers do not count as items."""
    return body.replace('role="doc-biblioentry"', 'role="listitem"')


def unlink_the_titles(body: str) -> str:
    """A solution's title links to its exercise, just above. A press on it should open the box."""
    return re.sub(r'(<p class="admonition-title">Solution to)<a [^>]*>(.*?)</a>', r"\1\2", body)


def edit_body(app: Sphinx, page: str, _: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is not None:
        body = context["body"].replace("</h1>", f"</h1>{app.config.launch_bars[page]}", 1)
        body = unlink_the_titles(body)
        if page == glossary.PAGE:
            body = glossary.mark_rows(body)
        elif re.match(r"book/\d", page):
            address = app.builder.get_relative_uri(page, glossary.PAGE)
            body = glossary.link_definitions(body, app.config.glossary_terms, address)
        body = unwrap_equations(body)
        context["body"] = list_the_references(keep_punctuation_with_formulas(body))


def drop_thebe(_app: Sphinx, _page: str, _: str, context: dict[str, Any], _doctree: Any) -> None:
    """Jupyter Book always adds Thebe. The book does not use it, and it logs an error."""
    scripts = context["script_files"]
    scripts[:] = [js for js in scripts if "thebe" not in f"{js.filename}{js.attributes}"]


def without_scripts(html: str, names: str) -> str:
    """For templates/layout.html: the theme's HTML, less the scripts whose names start so."""
    return re.sub(rf'<script [^>]*src="([^"]*/)?({names})[^>]*></script>', "", html)


def use_our_templates(_: Sphinx, config: Config) -> None:
    config.templates_path = [str(Path(__file__).with_name("templates")), *config.templates_path]


def use_our_search(app: Sphinx) -> None:
    builder = cast(StandaloneHTMLBuilder, app.builder)
    builder.search = False
    cast(BuiltinTemplateLoader, builder.templates).environment.globals.update(
        without_scripts=without_scripts
    )


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("launch_bars", {}, "html")
    app.add_config_value("glossary_terms", {}, "html")
    app.connect("config-inited", refuse_the_raw_sources)
    app.connect("config-inited", use_our_templates)
    app.connect("builder-inited", use_our_search)
    app.connect("html-page-context", edit_body)
    app.connect("html-page-context", drop_thebe)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
