"""The chapters' still pictures, as PNG files."""

import base64
from pathlib import Path

from svm_lesson.extras import require

require("jupyter", "nbclient", "ipykernel")

import nbformat  # noqa: E402
from nbclient import NotebookClient  # noqa: E402


def pictures(chapter: Path, folder: Path) -> dict[Path, bytes]:
    """Run a chapter in the folder, and name its pictures in the order in which they appear."""
    notebook = nbformat.read(chapter, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    images = [
        output.data["image/png"] for output in outputs if "image/png" in output.get("data", {})
    ]
    return {
        Path(f"{chapter.stem}-{number:02}.png"): base64.b64decode(image)
        for number, image in enumerate(images, start=1)
    }
