"""Footnotes' numbers that are written level with the text, as in Statistics Canada's "Population 5 6"."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from teller.text.vocabulary import MONTHS

_HEADING = re.compile(r"footnotes?:?", re.IGNORECASE)
_NOTE = re.compile(r"(\d\d?) \D")
_STATCAN_TABLE = re.compile(r"Table: \d\d-\d\d-\d{4}")
_MARKED = re.compile(r"(?P<words>.*?(?:[^\W\d]|[)\"%]|\d{4}))(?P<marks>(?:(?: |(?<=\)))\d\d?){1,20})")
_TAKES_A_NUMBER = re.compile(
    r"""to | and | or | of | than | under | over | top | aged? | grade | level | year | week | day | quarter
    | number | type | class | stage | phase | tier | zone | ward | district | division | decile | quintile""",
    re.VERBOSE,
)
_LONGEST = 400


def listed_footnotes(notes: Sequence[str]) -> set[str]:
    """The numbers of the notes under the heading "Footnotes:"."""
    start = next((at for at, line in enumerate(notes) if _HEADING.fullmatch(line)), len(notes))
    return {found[1] for line in notes[start:] if (found := _NOTE.match(line))}


def without_footnotes(text: str, listed: Collection[str]) -> str:
    """ "Grade 5" and "Aged 0 to 4" keep their numbers."""
    if not (found := _MARKED.fullmatch(text) if len(text) < _LONGEST else None):
        return text
    words, marks = found["words"], found["marks"].split()
    last = words.rpartition(" ")[2].casefold()
    if _TAKES_A_NUMBER.fullmatch(last) or last in MONTHS:
        words, marks = f"{words} {marks[0]}", marks[1:]
    return words if all(each in listed for each in marks) else text


def unmarked_labels(labels: Iterable[str], listed: Collection[str]) -> dict[str, str]:
    """Each label that has marks, without them. Numbers that tell labels apart are kept."""
    bare = {each: without_footnotes(each, listed) for each in labels}
    counts = Counter(words for each, words in bare.items() if words != each)
    return {each: words for each, words in bare.items() if words != each and counts[words] == 1}


def unmarked_titles(lines: Sequence[str], notes: Sequence[str]) -> list[str]:
    """Statistics Canada's notes are numbered from the title on, so its marks are known without them."""
    listed = listed_footnotes(notes)
    if not listed and any(map(_STATCAN_TABLE.match, lines)):
        listed = {str(number) for number in range(1, len(lines[0].split()))}
    if not lines or not listed:
        return list(lines)
    return [re.sub(r'^"(.*)"$', r"\1", without_footnotes(lines[0], listed)), *lines[1:]]
