"""A kernel like Colab's: its versions of the libraries, and a stand-in for its widget hook."""

import hashlib
import json
import os
import subprocess
import sys
import venv
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbFile

import svm_lesson

PINS = Path(__file__).with_name("pins.txt")
STAND_IN = Path(__file__).with_name("stand_in")
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PATIENCE_IN_SECONDS = 300


def pinned_python(folder):
    """The Python of an environment that holds the pins alone, made in `folder` on first use."""
    home = folder / hashlib.sha256(PINS.read_bytes() + sys.version.encode()).hexdigest()[:12]
    if not home.exists():
        with TemporaryDirectory(dir=folder) as temporary:
            draft = Path(temporary, "environment")
            venv.create(draft, symlinks=os.name != "nt")
            pip = [sys.executable, "-m", "pip", "--python", draft / PYTHON]
            options = ["--quiet", "--no-deps", "--no-compile", "--requirement", PINS]
            subprocess.run([*pip, "install", *options], check=True)
            with suppress(OSError):  # Another worker may have finished first.
                draft.rename(home)
    return home / PYTHON


class Kernel(RunningKernel):
    """Started in `folder`, with `google.colab` loaded as it is in Colab. nbval can drive it."""

    def __init__(self, python, folder):
        argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        path = os.pathsep.join(map(str, [Path(svm_lesson.__file__).parents[1], STAND_IN]))
        spec = {"argv": argv, "env": {"PYTHONPATH": path, "IPYTHONDIR": str(folder)}}
        (folder / "colab").mkdir()
        (folder / "colab" / "kernel.json").write_text(json.dumps(spec))
        specs = KernelSpecManager(kernel_dirs=[str(folder)])
        self.km = KernelManager(kernel_name="colab", kernel_spec_manager=specs)
        self.km.start_kernel(cwd=folder)
        self.kc = self.km.client()
        self.kc.start_channels()
        self.kc.wait_for_ready(PATIENCE_IN_SECONDS)
        self.run("import google.colab.output")

    def run(self, code):
        """The messages that running this code sends to the notebook."""
        messages = []
        self.kc.execute_interactive(
            code, output_hook=messages.append, allow_stdin=False, timeout=PATIENCE_IN_SECONDS
        )
        return messages

    def send(self, widget, content):
        """Do what `model.send` does in a widget's script, and return the state that changes."""
        data = {"method": "custom", "content": content}
        request = self.kc.session.msg("comm_msg", {"comm_id": widget, "data": data})
        self.kc.shell_channel.send(request)
        changes = {}
        while True:
            message = self.kc.get_iopub_msg(timeout=PATIENCE_IN_SECONDS)
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            if message["msg_type"] == "comm_msg":
                changes |= message["content"]["data"]["state"]
            elif message["content"].get("execution_state") == "idle":
                return changes


@cache
def _shared_kernel(config):
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    kernel = Kernel(pinned_python(config.cache.mkdir("colab")), Path(folder.name))
    config.add_cleanup(kernel.stop)
    return kernel


def colab_kernel(config):
    """A kernel with no variables. One serves a whole run of pytest, so the libraries load once."""
    if not _shared_kernel(config).is_alive():
        _shared_kernel.cache_clear()
    kernel = _shared_kernel(config)
    # A reset collects garbage, and need not search the libraries for it again.
    kernel.run("%reset -f\n__import__('gc').freeze()")
    return kernel


class NotebookOnColab(IPyNbFile):
    """nbval's check of a stored notebook, in that kernel."""

    def setup(self):
        self.kernel = colab_kernel(self.config)

    def teardown(self):
        """The next notebook needs the kernel."""
