"""The classes of book/slides, as decks and worksheets. docs/slides.md describes their source."""
