"""A list of chapters, as an instructor types it."""

import re


def chapter_numbers(words: str, last: int) -> set[int] | None:
    """The numbers that a text such as "1-4, 6" names. None unless all are from 1 to `last`."""
    numbers: set[int] = set()
    for word in words.split(","):
        span = re.fullmatch(r"\s*(\d{1,3})\s*(?:(?:-|–|to)\s*(\d{1,3}))?\s*", word)
        start, end = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= start <= end <= last:
            return None
        numbers.update(range(start, end + 1))
    return numbers
