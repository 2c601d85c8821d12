"""The book as _toc.yml and _config.yml define it: its pages, their numbers, what is left out."""

import re
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import yaml

from svm_lesson.course.spans import chapter_numbers
from tools.markup import BOX, CODE, EQUATION, HEADING, box_label, slug
from tools.paths import ROOT

# The homework and the package's messages give the numbers of the chapters up to this one.
LAST_REQUIRED_CHAPTER = 10


class BookError(click.ClickException):
    """A fault in the book's sources or settings."""


@dataclass(frozen=True)
class Page:
    """A source file. Its name is as in _toc.yml, and only a chapter in _toc.yml has a number."""

    name: str
    text: str
    included: bool
    number: int | None

    def __reduce__(self) -> tuple[type, tuple]:
        """Pickle only the fields, since the cached headings cannot be pickled."""
        return Page, astuple(self)

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def label(self) -> str:
        """What references call it: `dual` for book/04-dual."""
        return re.sub(r"^\d+-", "", self.stem)

    @property
    def is_chapter(self) -> bool:
        return self.stem != self.label

    @property
    def is_jupytext(self) -> bool:
        return self.text.startswith("---\njupytext:")

    @property
    def has_notebook(self) -> bool:
        return self.included and self.is_jupytext and self.stem != "index"

    @cached_property
    def headings(self) -> list[re.Match[str]]:
        return list(HEADING.finditer(CODE.sub("", self.text)))

    @property
    def title(self) -> str:
        return self.headings[0]["title"]

    @cached_property
    def sections(self) -> dict[str, str]:
        """The number of each heading, by slug. A subsection has the number of its section."""
        numbers, count = {}, 0
        for heading in self.headings[1:]:
            count += heading["level"] == "##"
            numbers[slug(heading["title"])] = self._numbered(count)
        return numbers

    @cached_property
    def equations(self) -> dict[str, str]:
        """The number of each labelled equation."""
        labels = [found["label"] for found in EQUATION.finditer(self.text) if found["label"]]
        return {label: self._numbered(count) for count, label in enumerate(labels, 1)}

    @cached_property
    def exercises(self) -> dict[str, str]:
        """The number of each exercise, by label."""
        labels = [box_label(box) for box in BOX.finditer(self.text) if box["kind"] == "exercise"]
        return {label: self._numbered(count) for count, label in enumerate(labels, 1)}

    def _numbered(self, count: int) -> str:
        return f"{self.number}.{count}" if self.number else str(count)


def _read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return yaml.safe_load(file)
    except yaml.YAMLError as error:
        raise BookError(f"{path.name} is not valid YAML: {error}") from error


class Edition:
    """The book under `root`. `pages` is what _toc.yml lists; `sources` has the dropped ones too."""

    def __init__(self, root: Path = ROOT) -> None:
        self.root, self.build = root, root / "_build"
        self.html, self.pdf = self.build / "html", self.build / "svm-lesson.pdf"
        self.config = _read_yaml(root / "_config.yml")
        self.toc = _read_yaml(root / "_toc.yml")
        # Deleting the lines of a part's chapters leaves the part with none.
        self.toc["parts"] = [part for part in self.toc["parts"] if part.get("chapters")]
        listed = [
            (entry["file"].removesuffix(".md"), part.get("numbered"))
            for part in self.toc["parts"]
            for entry in part["chapters"]
        ]
        names = [self.toc["root"], *(name for name, _ in listed)]
        numbered = [name for name, is_numbered in listed if is_numbered]
        numbers = {name: number for number, name in enumerate(numbered, 1)}

        self.sources = {}
        for path in sorted(root.glob("book/**/*.md")):
            name = path.relative_to(root).with_suffix("").as_posix()
            if "/." not in name and not name.startswith("book/slides/"):
                text = path.read_text(encoding="utf-8-sig")
                self.sources[name] = Page(name, text, name in names, numbers.get(name))
        if missing := [name for name in names if name not in self.sources]:
            raise BookError(f"_toc.yml lists {missing[0]}, but there is no {missing[0]}.md.")
        self.pages = [self.sources[name] for name in names]
        self.chapters = [page for page in self.sources.values() if page.is_chapter]
        self.notebooks = [page for page in self.pages if page.has_notebook]
        self._check_required_chapters()
        self.solved = self._chapters_with_solutions()

    def _check_required_chapters(self) -> None:
        for chapter in self.chapters:
            prefix = int(chapter.stem.partition("-")[0])
            if 0 < prefix <= LAST_REQUIRED_CHAPTER and chapter.number != prefix:
                raise BookError(
                    f"_toc.yml must keep {chapter.name} as chapter {prefix}, because the rest of "
                    f"the course builds on it. Only the chapters after {LAST_REQUIRED_CHAPTER} can "
                    "be dropped or moved."
                )

    def _chapters_with_solutions(self) -> list[Page]:
        setting = self.config.get("solutions", "missing")
        words = ",".join(map(str, setting)) if isinstance(setting, list) else str(setting)
        if words.lower() in ("all", "true"):
            return self.chapters
        if words.lower() in ("none", "false", ""):
            return []
        last = max(chapter.number or 0 for chapter in self.chapters)
        if (numbers := chapter_numbers(words, last)) is None:
            raise BookError(
                f"In _config.yml, `solutions` is {words}. It must be all, none, or numbers of "
                f"chapters from 1 to {last}, as in `solutions: 1-4, 6`."
            )
        return [chapter for chapter in self.chapters if chapter.number in numbers]

    @property
    def repository(self) -> str:
        """The address of the public repository. It is empty until there is one."""
        return (self.config["repository"]["url"] or "").rstrip("/").removesuffix(".git")

    @property
    def github(self) -> str:
        """OWNER/NAME, if the repository is on GitHub."""
        return "".join(re.findall(r"^https://github\.com/([\w.-]+/[\w.-]+)$", self.repository))

    @property
    def site(self) -> str:
        """The address of the published site, with a closing slash. It is empty if not known."""
        if address := self.config["html"].get("baseurl"):
            return address.rstrip("/") + "/"
        if not self.github:
            return ""
        owner, name = self.github.split("/")
        host = f"{owner.lower()}.github.io"
        return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"

    def page_at(self, path: Path) -> Page:
        """The page whose source, or whose notebook, is this file."""
        for page in self.pages:
            if page.stem == path.stem:
                return page
        raise BookError(f"{path} is not a page of _toc.yml. Add it there first.")
