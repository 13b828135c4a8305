"""Knowing a table of fact-checks by its columns' names and values, whatever they are called."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Line, is_blank
from teller.documents.tables.limits import TableError
from teller.text import column_names as names
from teller.text.cells import is_prose, is_worded
from teller.text.fact_checks import doubts_a_claim
from teller.text.ratings import is_verdict

_ROWS_SAMPLED = 1_000
_FLAGS = {"true", "false"}
_CURE = (
    "For fact-checks, name the columns `claim` and `rating`, and rate in words such as True and False. "
    "For statements that you trust, use a `text` column and rename this one"
)


class UnsureError(TableError):
    """The rows may be claims that somebody has rejected, and Teller cannot tell which."""


@dataclass(frozen=True)
class SampledColumn:
    place: int
    heading: str
    name: str
    """The heading as `name_words` writes it."""
    values: list[str]
    """What it holds, without the empty cells."""

    def is_one_of(self, patterns: Sequence[re.Pattern[str]]) -> bool:
        return any(pattern.fullmatch(self.name) for pattern in patterns)

    def mostly(self, test: Callable[[str], bool]) -> bool:
        sample = self.values[:_ROWS_SAMPLED]
        return 2 * sum(map(test, sample)) >= len(sample) > 0

    @property
    def distinct(self) -> set[str]:
        return {value.casefold() for value in self.values}


@dataclass(frozen=True)
class ReviewColumns:
    header_at: int
    claims: list[SampledColumn]
    """More than one if JSON objects spell the key in different ways."""
    ratings: list[SampledColumn]
    others: list[SampledColumn]
    """All but the claims."""


def review_columns(lines: Sequence[Line]) -> ReviewColumns | None:
    """None if this is no table of claims. Raises `UnsureError` if it may be one that cannot be read."""
    at = claims_header_at(lines)
    columns = [] if at is None else _columns(lines[at][1], lines[at + 1 :])
    claims = _claims(columns, is_empty=len(lines) == 1)
    texts = claims or named(columns, names.TEXT)
    if at is None or not texts:
        _refuse_loose_ratings(lines)
        return None
    others = [column for column in columns if column not in texts]
    ratings = _named_ratings(others) or _other_ratings(others)
    if ratings or len(lines) == 1 or any(each.values for each in named(others, names.FACT_CHECKER)):
        return ReviewColumns(at, texts, ratings or named(others, names.RATING), others)
    if claims or texts[0].mostly(is_worded):
        _refuse_unrated(claims, others)
    return None


def claims_header_at(lines: Sequence[Line]) -> int | None:
    """The header that names most of a fact-check's columns, among the first to name a claim or a text."""
    claim_names = names.CLAIM + names.TEXT + names.ABOUT_A_CLAIM
    found: dict[int, int] = {}
    for at, (_, cells) in enumerate(lines[:HEADER_WITHIN_ROWS]):
        if found and at > min(found) + 5:
            break
        columns = _columns(cells, [])
        if len({column.name for column in columns}) > 1 and named(columns, claim_names):
            found[at] = sum(column.is_one_of(claim_names + names.RATING) for column in columns)
    return max(found, key=lambda at: found[at], default=None)


def named(columns: Sequence[SampledColumn], patterns: Sequence[re.Pattern[str]]) -> list[SampledColumn]:
    """The columns that match the best pattern that any matches."""
    found = ([column for column in columns if pattern.fullmatch(column.name)] for pattern in patterns)
    return next(filter(None, found), [])


def unrated_claims(heading: str) -> UnsureError:
    return UnsureError(
        f"its `{heading}` column shows that it lists claims, but it has no ratings, "
        f"and no `text` column of facts. {_CURE}"
    )


def _columns(header: Sequence[object], body: Sequence[Line]) -> list[SampledColumn]:
    return [
        SampledColumn(place, str(heading).strip()[:80], names.name_words(str(heading)), _values(body, place))
        for place, heading in enumerate(header)
        if not is_blank(heading)
    ]


def _values(lines: Sequence[Line], place: int) -> list[str]:
    cells = (cells[place] for _, cells in lines if place < len(cells))
    return [str(cell).strip() for cell in cells if not is_blank(cell) and cell != []]


def _claims(columns: list[SampledColumn], *, is_empty: bool) -> list[SampledColumn]:
    """An insurer's `claim` column holds a reference, and a benefit office's holds a count."""
    claims = named(columns, names.CLAIM)
    if worded := [column for column in claims if column.mostly(is_worded)]:
        return worded
    if claims and (is_empty or _named_ratings(columns)):
        return claims
    loosely_named = [] if named(columns, names.TEXT) else named(columns, names.ABOUT_A_CLAIM)
    return [column for column in loosely_named if column.mostly(is_prose)][:1]


def _named_ratings(columns: Sequence[SampledColumn]) -> list[SampledColumn]:
    """The columns that are named as a rating and hold one."""
    rated = [
        column
        for column in columns
        if column.values
        and column.is_one_of(names.RATING)
        and (column.is_one_of(names.REVIEW_RATING) or any(map(is_verdict, column.distinct)))
    ]
    return named(rated, names.RATING)


def _other_ratings(columns: Sequence[SampledColumn]) -> list[SampledColumn]:
    return [column for column in columns if _holds_ratings(column)][:1]


def _holds_ratings(column: SampledColumn) -> bool:
    """Mostly ratings, some of them adverse. True and false alone may be a flag, such as `archived`."""
    if column.distinct <= _FLAGS and not column.is_one_of(names.RATING + names.OUTCOME):
        return False
    return column.mostly(is_verdict) and any(map(doubts_a_claim, column.distinct))


def _answers_no(column: SampledColumn) -> bool:
    """Whether it says no to "True?", or yes to "Fake?". A count of correct answers does neither."""
    if not column.mostly(lambda value: names.is_no(value) or names.is_yes(value) or value == "1"):
        return False
    if column.is_one_of(names.FALSITY):
        return not all(map(names.is_no, column.distinct))
    return column.is_one_of(names.TRUTH) and any(map(names.is_no, column.distinct))


def _refuse_unrated(claims: Sequence[SampledColumn], others: Sequence[SampledColumn]) -> None:
    for column in others:
        is_unverified = column.is_one_of(names.VERIFIED) and any(map(names.is_no, column.distinct))
        if is_unverified or _answers_no(column) or (column.is_one_of(names.FALSITY) and column.values):
            raise UnsureError(f"its `{column.heading}` column may mark its rows as false. {_CURE}")
        unknown = [value for value in column.values if not names.is_grade(value)]
        # A label is a topic as often as a rating, unless it is a code.
        is_topic = column.is_one_of(names.LABEL) and not all(map(names.is_code, column.distinct))
        if column.is_one_of(names.RATING) and unknown and not (is_topic or column.mostly(names.is_grade)):
            raise UnsureError(
                f"its `{column.heading}` column holds {unknown[0][:40]!r}, which may rate a claim, "
                f"but not in words that Teller knows. {_CURE}"
            )
    if said := claims or named(others, names.CLAIMANT):
        raise unrated_claims(said[0].heading)


def _refuse_loose_ratings(lines: Sequence[Line]) -> None:
    """Sentences beside ratings, under no header that says which of them was rated."""
    sample = lines[:_ROWS_SAMPLED]
    rows = [line for line in sample if len({str(cell) for cell in line[1] if not is_blank(cell)}) > 1]
    width = max((len(cells) for _, cells in rows), default=0)
    columns = [_column(place, values) for place in range(width) if (values := _values(rows, place))]
    # A form turned on its side has "Claim" and "Rating" down its first column.
    sideways = _columns([cells[0] for _, cells in rows], [(0, [cells[1] for _, cells in rows])])
    if any(column.mostly(is_worded) for column in named(sideways, names.CLAIM)) and _named_ratings(sideways):
        raise UnsureError(f"its first column names a claim and its rating, which belong in a header. {_CURE}")
    if any(column.mostly(is_worded) for column in columns):
        for column in columns:
            if _holds_ratings(column) or _answers_no(column) or column.is_one_of(names.REVIEW_RATING):
                where = f"`{column.heading}` column" if column.heading else f"column {column.place + 1}"
                raise UnsureError(
                    f"its {where} holds ratings, but it has no `claim` or `text` column. {_CURE}"
                )


def _column(place: int, cells: list[str]) -> SampledColumn:
    """From cells of which the first may be a heading. With none, a column of ratings counts as `rating`."""
    headed = SampledColumn(place, cells[0][:80], names.name_words(cells[0]), cells[1:] or cells)
    if is_verdict(cells[0]) and not (
        len(cells) > 1 and _answers_no(headed) and not headed.distinct <= _FLAGS
    ):
        return SampledColumn(place, "", "rating", cells)
    return headed
