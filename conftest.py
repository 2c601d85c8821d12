import gc
import os

import pytest

# The stored notebooks hold text only, so these have nothing to be compared with.
NOT_STORED = ("text/html", "image/png", "application/vnd.jupyter.widget-view+json")
# The build renders every figure, so nbval's kernels need only say what each one is.
TEXT_ONLY = """
for formatter, module, name in [
    (get_ipython().display_formatter.mimebundle_formatter, "figures.style", "Picture"),
    (get_ipython().display_formatter.formatters["text/html"], "labs.player", "MovingFigure"),
]:
    formatter.for_type_by_name(f"svm_lesson.{module}", name, lambda _: None)
del formatter, module, name
"""


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += NOT_STORED


def pytest_collection_finish():
    """Spare the garbage collector all that is imported: IPython calls it at every reset."""
    gc.collect()
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    if getattr(item, "cell_num", None) == 0:
        kernel = item.parent.kernel
        kernel.await_reply(kernel.execute_cell_input(TEXT_ONLY), timeout=60)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
