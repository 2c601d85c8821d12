"""The classes that an edition has, and the table that lays them out in weeks."""

from dataclasses import replace

from tools.edition import Edition
from tools.slides.source import Deck, Item, Passage, paths, read

# Notes and answers are published only with this page.
PAGE = "book/teaching/classes"
PLACEHOLDER = "{classes}"
CLASSES_A_WEEK = 2


def every_class(edition: Edition) -> list[Deck]:
    """The whole of each class that has a chapter in the edition, numbered without gaps."""
    decks = (read(path, edition) for path in paths(edition))
    kept = [deck for deck in decks if any(chapter.included for chapter in deck.chapters)]
    return [replace(deck, number=number) for number, deck in enumerate(kept, 1)]


def in_edition(deck: Deck) -> Deck:
    """The class without the slides and the questions of dropped chapters."""

    def kept(items: list[Item]) -> list[Item]:
        return [item for item in items if all(chapter.included for chapter in item.chapters)]

    chapters = [chapter for chapter in deck.chapters if chapter.included]
    first, *rest = kept(deck.slides)
    if chapters != deck.chapters:  # The class's own title may name a topic that has gone.
        first = replace(first, title=Passage("; ".join(each.title for each in chapters), 1))
    return replace(deck, chapters=chapters, slides=[first, *rest], questions=kept(deck.questions))


def reading(deck: Deck, role: str = "chapter") -> str:
    """A reference to the class's chapters, in MyST."""
    return f"{{{role}}}`{', '.join(chapter.label for chapter in deck.chapters)}`"


def table(edition: Edition) -> str:
    """The plan as MyST, for a page in book/teaching."""
    decks = [in_edition(deck) for deck in every_class(edition)]
    homework = [
        (f"`{slide.homework}`", deck.number, deck.number + slide.due)
        for deck in decks
        for slide in deck.slides
        if slide.homework
    ]
    rows = [["Week", "Class", "Read", "Homework", "For students", "For you"], ["---"] * 6]
    for number in range(1, max([len(decks), *(due for *_, due in homework)]) + 1):
        week = str((number - 1) // CLASSES_A_WEEK + 1)
        events = [f"{name} is due" for name, _, due in homework if due == number]
        events += [f"set {name}" for name, given, _ in homework if given == number]
        if number <= len(decks):
            deck = decks[number - 1]
            about = [f"{number}. {deck.title}", reading(deck, "chapter-number")]
            rows.append([week, *about, "; ".join(events), *_links(deck)])
        elif events:
            rows.append([week, "No class", "", "; ".join(events), "", ""])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _links(deck: Deck) -> list[str]:
    public = {"deck": ""} | ({"worksheet": "-worksheet"} if deck.questions else {})
    private = {"speaker's deck": "", "notes": "-notes"}
    private |= {"answers": "-answers"} if deck.questions else {}
    return [
        ", ".join(
            f'<a href="{folder}/{deck.page.stem}{ending}.html">{words}</a>'
            for words, ending in links.items()
        )
        for folder, links in (("../../slides", public), ("slides", private))
    ]
