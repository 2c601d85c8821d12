"""The labs on Colab's versions of the libraries. Colab's own page cannot be run here."""

import tomllib

import pytest
from nbformat.v4 import output_from_msg
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from svm_lesson import labs
from tests.colab.runtime import PINS, colab_kernel
from tools.paths import ROOT

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The list that pins.txt comes from has neither, so pip adds them and replaces nothing.
NOT_IN_COLAB = {"math-core", "ziamath"}
A_BARE_WIDGET = f"""
import google.colab.output, ipywidgets
google.colab.output.enable_custom_widget_manager()

class View:
    def _repr_mimebundle_(self, **_):
        return {{"{WIDGET_VIEW}": {{"model_id": "none"}}}}

display(ipywidgets.__version__, View())
View()
"""


@pytest.fixture(scope="module")
def kernel(pytestconfig):
    return colab_kernel(pytestconfig)


def outputs_of(messages):
    kinds = ("stream", "error", "display_data", "execute_result")
    return [output_from_msg(message) for message in messages if message["msg_type"] in kinds]


def requirements(extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for line in project["dependencies"] + project["optional-dependencies"][extra]:
        need = Requirement(line)
        if need.name == project["name"]:
            for other in need.extras:
                yield from requirements(other)
        else:
            yield need


def test_installing_the_package_upgrades_nothing_that_colab_has():
    lines = (line.partition("#")[0].strip() for line in PINS.read_text().splitlines())
    pins = [Requirement(line) for line in lines if line]
    for need in requirements("course"):
        same = [pin for pin in pins if canonicalize_name(pin.name) == canonicalize_name(need.name)]
        assert bool(same) != (need.name in NOT_IN_COLAB), (
            f"Either add Colab's version of {need.name} to {PINS.name}, or name it in NOT_IN_COLAB."
        )
        for pin in same:
            (exact,) = pin.specifier
            assert exact.version in need.specifier, f"Colab has {pin}, and the package asks {need}."


def test_the_kernel_has_colabs_versions_and_its_hook_misses_a_cells_last_value(kernel):
    version, displayed, last = outputs_of(kernel.run(A_BARE_WIDGET))
    assert "ipywidgets==" + version.data["text/plain"].strip("'") in PINS.read_text().split()
    assert "colab" in displayed["metadata"][WIDGET_VIEW]
    assert not last["metadata"]


@pytest.mark.parametrize("name", labs.__all__)
def test_a_lab_that_ends_a_cell_gets_the_widget_manager_and_answers(kernel, name):
    messages = kernel.run(f"from svm_lesson import labs\nlabs.{name}()")
    still, live = outputs_of(messages)
    assert "still picture" in still["data"]["text/html"]
    assert live["metadata"][WIDGET_VIEW]["colab"]["custom_widget_manager"]["url"]

    widget = live["data"][WIDGET_VIEW]["model_id"]
    opened = [message["content"] for message in messages if message["msg_type"] == "comm_open"]
    (before,) = (each["data"]["state"]["frame"] for each in opened if each["comm_id"] == widget)
    control = next(iter(before["positions"]))
    events = [{"type": "set", "control": control, "position": 3}]
    after = kernel.send(widget, {"events": events})["frame"]
    assert after["positions"][control] == 3
    assert after["parts"]["plot0"] != before["parts"]["plot0"]
    assert kernel.send(widget, {"events": []}), "The script waits for an answer to every message."
