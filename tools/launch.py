"""How a notebook gets from the site into a kernel: the buttons, and the cell that they rely on."""

import re
import tomllib
from base64 import b64encode
from html import escape
from pathlib import Path
from textwrap import dedent

from nbformat import NotebookNode

from tools.edition import Page
from tools.paths import ROOT

ZIP = "downloads/svm-lesson-notebooks.zip"


def setup_source(notebook: NotebookNode, address: str = "", packed: Path | None = None) -> str:
    """The notebook's first code cell, which installs the package wherever it is missing.

    The cell holds the wheel `packed`. Without one, it takes a wheel that lies beside the notebook,
    or else the repository at `address`.
    """
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    # In the browser every library is a download, so a chapter asks only for what it uses.
    needs_all = re.search("sklearn|pandas|estimators|tables", "\n".join(code))
    few = "figures,labs,qp" if "clarabel" in "\n".join(code) else "figures,labs"
    beside = 'wheel = max(Path.cwd().glob("svm_lesson-*.whl"), default=None)'
    if packed:
        steps = [
            "from base64 import b64decode",
            "from tempfile import mkdtemp",
            f'wheel = Path(mkdtemp(), "{packed.name}")  # The long line below is that file.',
            f'wheel.write_bytes(b64decode("{b64encode(packed.read_bytes()).decode()}"))',
            "address = wheel.as_uri()",
        ]
    elif address:
        steps = [beside, f'address = wheel.as_uri() if wheel else "git+{address}"']
    else:
        cure = "Use the Download button on this chapter's page: that copy holds the package."
        steps = [beside, f'assert wheel, "{cure}"', "address = wheel.as_uri()"]
    locate = "\n            ".join(steps)
    return dedent(f"""\
        # Run this cell first. It installs the course's package if it is missing.
        import sys
        from importlib.util import find_spec
        from pathlib import Path

        if sys.platform == "emscripten":  # JupyterLite: the package comes from the book's own site
            %pip install -q svm-lesson[{"notebooks" if needs_all else few}]
        elif not find_spec("svm_lesson"):
            {locate}
            %pip install -q "svm-lesson[notebooks] @ {{address}}"

        # With these two, any exercise works after a restart.
        import numpy as np

        from svm_lesson.exercises import check""")


def download_path(page: Page) -> str:
    """Where the theme's own download button looks for the page's notebook."""
    return f"_sources/{page.name}.ipynb"


def launch_bar(page: Page, target: Page, github: str) -> str:
    """The buttons under the title of `page`, which run its notebook or lead to another `target`.

    Colab and Binder are offered if `github` names the repository, as OWNER/NAME.
    """
    root, notebook = "../" * page.name.count("/"), f"{target.stem}.ipynb"
    services = {"In your browser": f"{root}lite/lab/index.html?path={notebook}"}
    if github:
        path = f"book/notebooks/{notebook}"
        services["Colab"] = f"https://colab.research.google.com/github/{github}/blob/main/{path}"
        services["Binder"] = f"https://mybinder.org/v2/gh/{github}/main?urlpath=lab/tree/{path}"
    files = {"This notebook": download_path(page)} if page.has_notebook else {}
    files |= {"All notebooks": ZIP, "The package": wheel_path()}
    run = "".join(
        f'<a href="{escape(link)}" target="_blank" rel="noopener">{label}</a>'
        for label, link in services.items()
    )
    download = "".join(f'<a href="{root}{to}" download>{label}</a>' for label, to in files.items())
    if page == target:
        groups = [f"Run this page: {run}"]
    else:
        playground = f'<a href="{root}{target.name}.html">The playground</a>'
        groups = [f"Try your own points: {playground}"] if target.included else []
    spans = (f"<span>{group}</span>" for group in [*groups, f"Download: {download}"])
    return f'<p class="svm-launch">{" ".join(spans)}</p>'


def wheel_path() -> str:
    """Where the site has the package."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return f"downloads/svm_lesson-{project['version']}-py3-none-any.whl"
