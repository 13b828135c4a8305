"""Whether odd text takes time in step with its length: `python -m benchmarks.odd_text`.

Each reader gets a piece repeated to two lengths, one eight times the other. A ratio near 8 is linear.
"""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in
from teller.stories.discrepancies import discrepancies_in
from teller.stories.records import Account
from teller.text.sentences import sentence_spans

_SHORT, _LONG = 12_500, 100_000
_PIECES = (
    ".",
    "?!",
    ".)",
    "A. ",
    "' ",
    '"a. ',
    "(a) B. ",
    "a\n",
    "7",
    "12 dead and ",
    "Ann Lee ",
    "He said. ",
)


def _discrepancies(text: str) -> object:
    now = datetime.now(UTC)
    return discrepancies_in([Account(outlet, outlet, text, text, now, now) for outlet in "ab"])


_READERS: dict[str, Callable[[str], object]] = {
    "sentences": sentence_spans,
    "statements": lambda text: statements_in(ArticleText(text[:1000], text)),
    "discrepancies": _discrepancies,
}


def _seconds(read: Callable[[str], object], piece: str, length: int) -> float:
    started = time.process_time()
    read(piece * (length // len(piece)))
    return time.process_time() - started


def main() -> None:
    for name, read in _READERS.items():
        read("The word lists load first.")
        long, short, piece = max((_seconds(read, e, _LONG), _seconds(read, e, _SHORT), e) for e in _PIECES)
        print(
            f"{name}: slowest on {piece!r}, {long:.2f} s for {_LONG:,} characters, ratio {long / short:.1f}"
        )


if __name__ == "__main__":
    main()
