"""Read a class's Markdown file into its slides and its worksheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tools.edition import BookError, Edition, Page
from tools.markup import BOX, CODE, LINK, ROLE
from tools.references import References

HEADING = re.compile(r"^(?P<level>##?) +(?P<title>.+)\n", re.MULTILINE)
SETTING = re.compile(r"\s*:(?P<name>\w+): *(?P<value>.*)\n")
NOTES = re.compile(r"^Notes \((?P<minutes>\d+) min\):", re.MULTILINE)
ANSWER = re.compile(r"^Answer:", re.MULTILINE)
OPTION = re.compile(r"^- \[(?P<tick>[ xX])\] ", re.MULTILINE)
REASON = re.compile(r"^ *> ?", re.MULTILINE)


@dataclass
class Passage:
    """Markdown that starts on this line of its file. Running it may give it a figure, as HTML."""

    text: str
    line: int
    figure: str = ""

    def line_at(self, place: int) -> int:
        return self.line + self.text.count("\n", 0, place)

    def after(self, place: int) -> "Passage":
        return Passage(self.text[place:], self.line_at(place))

    def split(self, mark: re.Pattern[str]) -> tuple["Passage", list[tuple[re.Match, "Passage"]]]:
        """What precedes the first mark outside code, and each mark with what follows it."""
        code = [range(*block.span()) for block in CODE.finditer(self.text)]
        marks = [m for m in mark.finditer(self.text) if not any(m.start() in c for c in code)]
        ends = [*(found.start() for found in marks), len(self.text)]
        return Passage(self.text[: ends[0]], self.line), [
            (found, Passage(self.text[found.end() : end], self.line_at(found.end())))
            for found, end in zip(marks, ends[1:], strict=True)
        ]


@dataclass
class Option:
    """One choice in a vote. `reason` says why it is right, or which misconception leads to it."""

    words: Passage
    reason: Passage
    right: bool


@dataclass
class Item:
    """A slide or a worksheet's question. `private` is the slide's notes, or the answer."""

    title: Passage
    body: Passage
    private: Passage
    chapters: list[Page]
    minutes: int = 0
    options: list[Option] = field(default_factory=list)
    homework: str = ""
    due: int = 2
    room: int = 1

    def passages(self) -> Iterator[Passage]:
        yield from (self.title, self.body)
        for option in self.options:
            yield from (option.words, option.reason)
        yield self.private


@dataclass
class Deck:
    """One class. Its first slide is the title slide, and `chapters` is its reading."""

    page: Page
    chapters: list[Page]
    slides: list[Item]
    questions: list[Item]
    number: int = 0

    @property
    def title(self) -> str:
        return self.slides[0].title.text

    def passages(self) -> list[Passage]:
        return [each for item in self.slides + self.questions for each in item.passages()]


def fault(page: Page, line: int, message: str) -> BookError:
    return BookError(f"{page.name}.md, line {line}: {message}")


def paths(edition: Edition) -> list[Path]:
    return sorted(edition.root.glob("book/slides/[0-9]*.md"))


def read(path: Path, edition: Edition) -> Deck:
    """The whole class, whatever the edition drops. Its code has not run."""
    text = path.read_text(encoding="utf-8-sig")
    text = re.sub(r"[ \t]+$", "", text, flags=re.MULTILINE) + "\n"
    return _Reader(Page(f"book/slides/{path.stem}", text, True, None), edition).deck()


class _Reader:
    def __init__(self, page: Page, edition: Edition) -> None:
        self.page, self.edition = page, edition
        self.chapters: list[Page] = []

    def deck(self) -> Deck:
        whole = Passage(self.page.text, 1)
        before, parts = whole.split(HEADING)
        if before.text.strip() or not parts or parts[0][0]["level"] != "#":
            raise fault(self.page, 1, "Start with the class's title, as `# The margin`.")
        self._check_references(whole)
        deck = Deck(self.page, [], [], [])
        items = deck.slides
        for heading, text in parts:
            title = Passage(heading["title"], text.line - 1)
            if not deck.slides:
                deck.slides.append(self._slide(title, text, ["reading"]))
                deck.chapters, deck.slides[0].chapters = self.chapters, []
                if not deck.chapters:
                    raise self._fault(title, "List the class's chapters, as `:reading: dual`.")
                self.chapters = deck.chapters[:1]
            elif heading["level"] == "##" and items is deck.slides:
                items.append(self._slide(title, text, ["chapter", "homework", "due"]))
            elif heading["level"] == "##":
                items.append(self._question(title, text))
            elif title.text == "Worksheet" and not text.text.strip():
                items, self.chapters = deck.questions, deck.chapters[:1]
            else:
                cure = "A slide starts with `##`. Only a bare `# Worksheet` may start with `#`."
                raise self._fault(title, cure)
        return deck

    def _slide(self, title: Passage, text: Passage, allowed: list[str]) -> Item:
        item, mark = self._item(title, text, allowed, NOTES, "Notes (2 min):")
        item.minutes = int(mark["minutes"])
        item.body, options = item.body.split(OPTION)
        item.options = [self._option(tick, words) for tick, words in options]
        is_vote = item.options or title.text.startswith("Vote")
        if is_vote and sum(option.right for option in item.options) != 1:
            raise self._fault(title, "A vote lists its options as `- [ ]`, and one as `- [x]`.")
        return item

    def _option(self, tick: re.Match[str], text: Passage) -> Option:
        words, reasons = text.split(REASON)
        if not reasons:
            raise self._fault(text, "Give the option's reason below it, on a line that starts `>`.")
        reason = Passage("".join(part.text for _, part in reasons), reasons[0][1].line)
        return Option(words, reason, tick["tick"] != " ")

    def _question(self, title: Passage, text: Passage) -> Item:
        return self._item(title, text, ["chapter", "room"], ANSWER, "Answer:")[0]

    def _item(
        self, title: Passage, text: Passage, allowed: list[str], mark: re.Pattern[str], example: str
    ) -> tuple[Item, re.Match[str]]:
        settings = []
        while found := SETTING.match(text.text):
            settings.append((found["name"], text.line_at(found.start("name")), found["value"]))
            text = text.after(found.end())
        body, private = text.split(mark)
        if len(private) != 1:
            raise self._fault(title, f"“{title.text}” needs one line that starts `{example}`")
        item = Item(title, body, private[0][1], self.chapters)
        for name, line, value in settings:
            if name not in allowed:
                raise fault(self.page, line, f"The settings here are: {', '.join(allowed)}.")
            self._set(item, name, Passage(value, line))
        return item, private[0][0]

    def _set(self, item: Item, name: str, value: Passage) -> None:
        if name in ("chapter", "reading"):
            item.chapters = self.chapters = [] if value.text == "any" else self._chapters(value)
        elif name == "homework":
            item.homework = value.text
        elif value.text.isdecimal():
            setattr(item, name, int(value.text))
        else:
            raise self._fault(value, f"`:{name}:` takes a whole number.")

    def _chapters(self, labels: Passage) -> list[Page]:
        try:
            return chapters_named(labels.text, self.edition)
        except KeyError as label:
            known = ", ".join(chapter.label for chapter in self.edition.chapters)
            raise self._fault(labels, f"There is no chapter {label}. They are: {known}.") from None

    def _check_references(self, whole: Passage) -> None:
        references = References(self.page, self.edition)
        for found in [*ROLE.finditer(whole.text), *LINK.finditer(whole.text)]:
            try:
                references.role(found) if found.re is ROLE else references.linked(found)
            except BookError as error:
                message = error.message.removeprefix(f"{self.page.name}.md: ")
                raise fault(self.page, whole.line_at(found.start()), message) from None
        for box in BOX.finditer(whole.text):
            place = Passage(box["title"], whole.line_at(box.start()))
            if box["kind"] == "only":
                self._chapters(place)
            elif box["kind"] != "steps":
                raise self._fault(place, "A slide's boxes are `:::{steps}` and `:::{only}`.")

    def _fault(self, place: Passage, message: str) -> BookError:
        return fault(self.page, place.line, message)


def chapters_named(labels: str, edition: Edition) -> list[Page]:
    """The chapters of a list such as `dual, smo`."""
    by_label = {chapter.label: chapter for chapter in edition.chapters}
    return [by_label[label.strip()] for label in labels.split(",")]
