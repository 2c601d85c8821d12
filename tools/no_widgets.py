"""A Sphinx extension that keeps widgets off the site, and has each lab run in the page instead."""

import re
from typing import Any

from docutils import nodes
from myst_nb.core.render import WIDGET_VIEW_MIMETYPE
from myst_nb.sphinx_ import NbMetadataCollector
from sphinx.application import Sphinx
from sphinx.config import Config

from svm_lesson import labs
from svm_lesson.labs.live.page import page_html

ENDS_IN_A_LAB = re.compile(rf"^labs\.({'|'.join(labs.__all__)})\(\)\s*\Z", re.MULTILINE)


def prefer_the_still(_: Sphinx, config: Config) -> None:
    """No kernel could answer a widget here."""
    config.nb_mime_priority_overrides = [
        *config.nb_mime_priority_overrides,
        ("*", WIDGET_VIEW_MIMETYPE, None),
    ]


def replace_the_labs(_app: Sphinx, doctree: nodes.document, _page: str) -> None:
    """A cell that ends in one of the package's labs shows the page's form of it."""
    for output in list(doctree.findall(nodes.container)):
        if "cell_output" in output["classes"]:
            source = output.parent.next_node(nodes.literal_block)
            if source and (call := ENDS_IN_A_LAB.search(source.astext())):
                output.parent.replace(output, nodes.raw("", page_html(call[1]), format="html"))


def drop_the_scripts(app: Sphinx, page: str, *_: Any) -> None:
    """The widgets' state and their manager are the only scripts that a notebook asks for."""
    NbMetadataCollector.get_js_files(app.env, page).clear()


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", prefer_the_still)
    app.connect("doctree-resolved", replace_the_labs)
    app.connect("html-page-context", drop_the_scripts, priority=100)
    return {"parallel_read_safe": True}
