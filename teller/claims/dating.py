"""When a sentence appeared in an article that has had several versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from teller.claims.records import Sentence
from teller.text.wording import fold


@dataclass(frozen=True)
class Printing:
    """A version of an article."""

    title: str
    text: str
    text_source: str
    seen_at: datetime
    """When the article was published, for its first version, and when Teller first saw any other."""


def first_printed(sentence: Sentence, versions: Sequence[Printing], *, is_first_reading: bool) -> datetime:
    """The time of the edit that brought the sentence in, or else of the article.

    A page that is read along with the feed's summary is as old as that. One that is read later may have been
    edited since, so what it adds is dated when it was seen.
    """
    wording = fold(sentence.wording)
    for newer, older in pairwise(reversed(versions)):
        if wording not in fold(f"{older.title}\n{older.text}"):
            is_fuller = newer.text_source != older.text_source and newer.title == older.title
            return older.seen_at if is_fuller and is_first_reading else newer.seen_at
    return versions[0].seen_at
