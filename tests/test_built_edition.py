"""One real build of an instructor's edition, searched for all that it must not hold.

It takes its outputs from book/notebooks, so no chapter runs.
"""

import base64
import gzip
import html
import io
import json
import re
import subprocess
import sys
import zipfile

import pytest
from bs4 import BeautifulSoup

from svm_lesson.course.exam.bank import bank
from tests.editions import add_sample_classes, edition_in, phrases, solutions
from tools.build import build
from tools.edition import Edition
from tools.launch import ZIP, wheel_path
from tools.markup import BOX
from tools.page_python import libraries
from tools.paths import ROOT
from tools.pdf import whole_book
from tools.slides import source
from tools.slides.site import PUBLIC_ZIP

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    edition = edition_in(folder, drop=["11-", "13-", "teaching/"], solutions="1-3, 11")
    add_sample_classes(folder)
    earlier = ("book/teaching/exam.html", "_images/of-a-dropped-chapter.png")
    for left_over in (*(edition.html / name for name in earlier), edition.pdf):
        left_over.parent.mkdir(parents=True, exist_ok=True)
        left_over.write_text("From the build before.")
    build(edition, only=[])
    return edition


def unpacked(name, content):
    """A file, and each file inside it: in a zip, in a wheel, or in a set-up cell."""
    if name.endswith((".zip", ".whl")):
        archive = zipfile.ZipFile(io.BytesIO(content))
        for member in archive.namelist():
            yield from unpacked(f"{name}/{member}", archive.read(member))
    elif name.endswith(".ipynb"):
        text = "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
        yield name, text
        for packed in re.findall(r'b64decode\("(.+)"\)', text):
            yield from unpacked(f"{name}/packed.whl", base64.b64decode(packed))
    elif name.endswith(".gzip"):
        if not (libraries() / name.rpartition("/")[2]).exists():
            yield from unpacked(name.removesuffix(".gzip"), gzip.decompress(content))
    elif name.endswith(".pf_fragment"):
        yield name, gzip.decompress(content).decode()
    elif not re.search(
        r"^_static/|^pagefind/|slides/assets/|^lite/(build|extensions)/(?!.*svm_lesson)", name
    ):
        yield name, html.unescape(content.decode(errors="replace"))


@pytest.fixture(scope="module")
def served(edition):
    """The text of all that the site serves, and of what the PDF is printed from, by name."""
    files = {"pdf": html.unescape(whole_book(edition))}
    for path in filter(lambda path: path.is_file(), edition.html.rglob("*")):
        files.update(unpacked(path.relative_to(edition.html).as_posix(), path.read_bytes()))
    return files


def holders(secret, served, allowed=""):
    """The files that have a phrase of `secret`, unless `allowed` has it too."""
    wanted = phrases(secret) - phrases(allowed)
    assert wanted
    return {name for name, found in served.items() if wanted & found}


@pytest.fixture(scope="module")
def served_phrases(served):
    by_text = {text: phrases(text) for text in set(served.values())}
    return {name: by_text[text] for name, text in served.items()}


@pytest.fixture(scope="module")
def public(edition):
    """What the edition means to show. A secret that repeats a phrase of this gives nothing away."""
    texts = [path.read_text("utf-8") for path in (ROOT / "svm_lesson").rglob("*.py")]
    texts.append((ROOT / "README.md").read_text("utf-8"))
    for page in edition.pages:
        text = page.text
        for solution in [] if page in edition.solved else solutions(page):
            text = text.replace(solution, "")
        texts.append(text)
    return "\n".join(texts + slide_texts(edition)[0])


def slide_texts(edition):
    """What the classes' sources have for the public, and what they have for nobody here."""
    shown, hidden = [], []
    for deck in (source.read(path, edition) for path in source.paths(edition)):
        is_kept = any(chapter.included for chapter in deck.chapters)
        for item in deck.slides + deck.questions:
            words = [item.title, item.body, *(option.words for option in item.options)]
            stays = is_kept and all(chapter.included for chapter in item.chapters)
            (shown if stays else hidden).extend(passage.text for passage in words)
            hidden += [item.private.text, *(option.reason.text for option in item.options)]
    return shown, hidden


def test_the_search_finds_a_released_solution_in_every_place(edition, served_phrases):
    found = holders("".join(solutions(edition.sources["book/12-smo"])), served_phrases)
    assert found >= {
        "book/12-smo.html",
        "_sources/book/12-smo.ipynb",
        "lite/files/12-smo.ipynb",
        f"{ZIP}/12-smo.ipynb",
        f"{wheel_path()}/svm_lesson/bundled/book/notebooks/12-smo.ipynb",
        "pdf",
    }


def test_nothing_dropped_or_held_back_is_served(edition, served_phrases, public):
    secrets = [page.text for page in edition.sources.values() if not page.included]
    secrets += [s for page in edition.pages if page not in edition.solved for s in solutions(page)]
    assert holders("\n".join(secrets), served_phrases, public) == set()
    assert not edition.pdf.exists()


def test_no_note_answer_or_dropped_slide_is_served(edition, served_phrases, public):
    assert holders("\n".join(slide_texts(edition)[1]), served_phrases, public) == set()
    assert holders("this slide stays when the hulls are gone from the book", served_phrases) == {
        "slides/91-mixed.html",
        f"slides/{PUBLIC_ZIP}/svm-lesson-slides/91-mixed.html",
    }


def test_no_file_belongs_to_a_dropped_page(served):
    assert any(name.endswith("packed.whl/svm_lesson/figures/smo.py") for name in served)
    assert any(re.match(r"python/.*/exercises/chapters/smo\.py", name) for name in served)
    assert not re.search("convex.hulls|newton", served["python/exercises.json"])
    dropped = r"convex.hulls|13-newton|(figures|moving|chapters)/newton|teaching/"
    dropped += r"|90-gone|-(notes|answers)\.html"
    assert [name for name in served if re.search(dropped, name)] == []


def test_no_exam_question_is_served(served, served_phrases, public):
    assert [name for name in served if "course/exam" in name] == []
    assert holders("\n".join(q.wording for q in bank()), served_phrases, public) == set()


def test_no_homework_is_served(served, served_phrases, public):
    assert [name for name in served if "bundled/" in name and "/notebooks/" not in name] == []
    sources = ROOT.glob("assignments/*.ipynb")
    texts = [text for path in sources for _, text in unpacked(path.name, path.read_bytes())]
    assert holders("\n".join(texts), served_phrases, public) == set()


def test_the_search_index_has_the_pages_of_the_edition_and_no_solution(edition, served):
    records = "".join(text for name, text in served.items() if name.endswith(".pf_fragment"))
    found = set(re.findall(r'"url":"/(book/.+?)\.html%23', records))
    assert found == {page.name for page in edition.pages}
    chapter = edition.sources["book/12-smo"]
    assert phrases(chapter.text) & phrases(records)
    assert not holders(
        "".join(solutions(chapter)), {"": phrases(records)}, BOX.sub("", chapter.text)
    )


def test_the_pages_and_the_notebooks_agree_on_the_closed_up_numbers(edition, served):
    assert edition.sources["book/14-regression"].number == 12
    for page in filter(lambda page: page.number, edition.pages):
        article = BeautifulSoup((edition.html / f"{page.name}.html").read_bytes(), "html.parser")
        notebook = served[f"lite/files/{page.stem}.ipynb"]
        for selector, pattern in {
            "article :is(h1, h2) .section-number": r"^##? ([\d.]+\d)\.|^# (\d)\.",
            "article .eqno": r"\\tag\{([\d.]+)\}",
            "article .exercise .caption-number": r"^### Exercise ([\d.]+)",
        }.items():
            shown = [re.search(r"[\d.]*\d", tag.text)[0] for tag in article.select(selector)]
            assert shown == ["".join(n) for n in re.findall(pattern, notebook, re.MULTILINE)]


def test_the_wheel_still_checks_the_exercises_of_a_held_back_chapter(edition, tmp_path):
    zipfile.ZipFile(edition.html / wheel_path()).extractall(tmp_path)
    code = """
import pkgutil, svm_lesson
from svm_lesson.exercises import check
for module in pkgutil.walk_packages(svm_lesson.__path__, "svm_lesson."):
    __import__(module.name)
assert check("dual-by-hand", [0.4, 0.4])
print(svm_lesson.__file__)
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert str(tmp_path) in done.stdout, done.stderr


def test_one_chapter_is_rebuilt_and_no_other_page_is_touched(edition):
    source, other = edition.root / "book/04-dual.md", edition.html / "book/08-kernels.html"
    source.write_text(source.read_text("utf-8").replace("## Recap\n", "## Recap\nNew!\n"), "utf-8")
    before = other.stat().st_mtime_ns
    mathjax = edition.html / "slides/assets/mathjax/mathjax.js"
    mathjax.write_text("An old configuration.")
    edited = Edition(edition.root)
    build(edited, only=[edited.page_at(source)])
    for name in ("book/04-dual.html", "_sources/book/04-dual.ipynb", "lite/files/04-dual.ipynb"):
        text = (edition.html / name).read_text("utf-8")
        assert "New!" in text
        assert "svm-picture" in text
    # No other chapter has run, so no other picture may be served.
    shown = re.findall(
        r"_images/([\w.-]+)", (edition.html / "book/04-dual.html").read_text("utf-8")
    )
    assert {path.name for path in (edition.html / "_images").iterdir()} == set(shown)
    assert other.stat().st_mtime_ns == before
    assert mathjax.read_bytes().startswith((ROOT / "web/math.js").read_bytes())
