"""The wheel that the site serves, which holds only what readers of the edition may see."""

import re
import tomllib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tools.edition import Edition
from tools.paths import ROOT

# In each of these, a chapter has a module that is named after it.
BY_CHAPTER = ("figures", "labs/moving", "exercises/chapters")
EXAM = ROOT / "svm_lesson" / "course" / "exam"


def readers_wheel(edition: Edition, folder: Path, notebooks: Path | None = None) -> Path:
    """Build the wheel into `folder`, with the notebooks of the folder `notebooks` if it is given.

    The instructor's wheel, which pip builds, bundles files from outside the package, such as the
    assignments with their solutions. This one takes none of them, nor the exam's questions.
    """
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    target = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    bundled = {str(notebooks): target["force-include"]["book/notebooks"]} if notebooks else {}
    target["force-include"] = bundled
    left_out = [EXAM, *_unused(edition)]
    target["exclude"] = [f"/{path.relative_to(ROOT).as_posix()}" for path in left_out]
    return Path(next(iter(WheelBuilder(str(ROOT), config=project).build(directory=str(folder)))))


def _unused(edition: Edition) -> set[Path]:
    """The modules of the dropped chapters, except for those that something still imports."""
    package = ROOT / "svm_lesson"
    unused = {
        package / folder / f"{chapter.label.replace('-', '_')}.py"
        for chapter in edition.chapters
        for folder in BY_CHAPTER
        if not chapter.included
    }
    users = [page.text for page in edition.pages]
    users += [path.read_text("utf-8") for path in package.rglob("*.py") if path not in unused]
    while users:
        text = users.pop()
        for path in [path for path in unused if _is_imported(path, text)]:
            unused.remove(path)
            users.append(path.read_text("utf-8"))
    return unused


def _is_imported(module: Path, text: str) -> bool:
    parent = re.escape(".".join(module.parent.relative_to(ROOT).parts))
    return bool(re.search(rf"{parent}(\.| import (\([^)]*|.*))\b{module.stem}\b", text))
