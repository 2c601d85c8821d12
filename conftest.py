import gc
import os

import pytest

from tests.colab.runtime import NotebookOnColab
from tools.paths import NOTEBOOKS

# The stored notebooks hold text only, so these have nothing to be compared with.
NOT_STORED = ("text/html", "image/png", "application/vnd.jupyter.widget-view+json")


def pytest_collect_file(file_path, parent):
    """The build runs each notebook on the project's own versions, so nbval takes Colab's."""
    if file_path in NOTEBOOKS and not parent.config.option.nbval:
        return NotebookOnColab.from_parent(parent, path=file_path)


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += NOT_STORED


def pytest_collection_finish():
    """Collect garbage seldom, and never among the imports: IPython asks for it at every reset."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
