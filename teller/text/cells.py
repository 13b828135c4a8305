"""What a table's cell holds: an amount, a period, a unit, or a mark that points to a note."""

import re

_AMOUNT = re.compile(
    r"""
    [(<>≤≥~+\-−–]{0,2} \ ? (?:[A-Z]{0,2}[$£€¥₹])? \ ? [-−]?
    [.,]? \d [\d,.'\ ]{0,30}
    (?: % | [kmb]n? | million | billion | pp | [eE][-+]?\d{1,3} | [€$£] )? \)?
    (?: \ ?[*†‡]{1,3} | \ ?[A-Fpre] | \ ?\[[^\]]{1,12}\] )?
    """,
    re.VERBOSE,
)
_YEAR = r"(?:1[89]|20)\d\d"
_PERIOD = re.compile(
    rf"""
    (?: {_YEAR} (?: \ ?[-/–]\ ? (?:\d\d){{1,2}} | [-/.]\d\d[-/.]\d\d | [-\ ]?[QHM]\d\d? | \ [A-Za-z]{{3,9}} )?
      | \d\d?[-/.]\d\d?[-/.]{_YEAR}
    ) (?: \ ?[*†‡pre] | \ ?[\[(][^\])]{{1,60}}[\])] )?
    """,
    re.VERBOSE,
)
_PERCENT = re.compile(r"\(?(?:%|per ?cent|percentage)\)?", re.IGNORECASE)
_NOTE_MARK = re.compile(r" ?\[((?:foot)?note \d{1,3}|\d{1,2})\]", re.IGNORECASE)
_SOURCE_LINE = re.compile(r"(?:sources?|notes?|footnotes?)(?:\(s\))? ?\d{0,2}(?::|$)", re.IGNORECASE)


def is_period(cell: str) -> bool:
    """A year, a span of years, a quarter, a month or a day."""
    return bool(_PERIOD.fullmatch(cell))


def is_amount(cell: str) -> bool:
    """A number with at most a sign, a unit and a flag. What could be a year is not one."""
    return bool(_AMOUNT.fullmatch(cell)) and not is_period(cell)


def is_percent_sign(cell: str) -> bool:
    return bool(_PERCENT.fullmatch(cell))


def is_note(line: str) -> bool:
    """Whether a line beside a table gives a source or a footnote, and so is no title or heading."""
    return bool(_SOURCE_LINE.match(line) or _NOTE_MARK.match(line) or line.startswith(("*", "†", "‡")))


def note_of(line: str) -> tuple[str, str] | None:
    """The mark and the words of a line such as "[note 1] Provisional."."""
    mark = _NOTE_MARK.match(line)
    return (mark[1].lower(), line[mark.end() :].strip(" .:")) if mark else None


def with_notes(cell: str, notes: dict[str, str]) -> str:
    """The cell with each mark replaced by its note, or dropped, since a mark reads as a figure."""
    if _NOTE_MARK.match(cell):
        return cell
    return _NOTE_MARK.sub(lambda mark: f" ({note})" if (note := notes.get(mark[1].lower())) else "", cell)
