"""What a table's cell holds: an amount, a period, a unit, or a mark that points to a note."""

import re

from teller.text.note_marks import opens_with_note_mark, without_note_marks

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
_WITHHELD = re.compile(
    r"""
    [.:…]{1,3} | \[[a-z]{1,2}\] | \#?n[./]a\.? | nan | null | suppressed | not\ available
    | \#(?: div/0 | value | ref | num | name | null )[!?]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SYMBOL = re.compile(r"\W{0,3}|[a-z]|na|nil", re.IGNORECASE)
_TABLE_NUMBER = re.compile(r"(?:table|figure|worksheet) [A-Z]?\d[\w.-]{0,8} ?[:.–—-]? +(?=\w)", re.IGNORECASE)
_UNNAMED = re.compile(
    r"""
    (?: sheet | table | tab | data | book | file | export | contents? | index | cover(?:\ sheet)? | notes? )?
    [\W\d_]{0,3} (?<!\d{3})
    | .* (?: \w\.\w+\. | \b(?:csv|v\d|[0-9a-f]{8,})\b ) .*
    """,
    re.IGNORECASE | re.VERBOSE,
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


def is_missing(cell: str) -> bool:
    """Whether it is withheld, or could be: "-" may also mean zero, and "F" a grade."""
    return is_withheld(cell) or bool(_SYMBOL.fullmatch(cell))


def is_withheld(cell: str) -> bool:
    """Whether it stands for a value that is not given, as "..", "[x]" and "n/a" do."""
    return bool(_WITHHELD.fullmatch(cell))


def is_worded(cell: str) -> bool:
    """Whether it is long enough to state something. Chinese and Japanese have no spaces to count."""
    return len(cell.split(maxsplit=3)) >= 3 or (len(cell) >= 8 and cell[0] >= "\u2e80")


def is_prose(cell: str) -> bool:
    """Whether it is a sentence or more, and not a name or a heading."""
    return len(cell.split(maxsplit=10)) > 9 or (
        is_worded(cell) and cell.rstrip(' \n"”').endswith((".", "!", "?", "。"))
    )


def is_unnamed(name: str) -> bool:
    """Whether a sheet's or a file's name, such as "Sheet1" or a code, says nothing of what it holds."""
    return bool(_UNNAMED.fullmatch(name.strip()[:200]))


def without_table_number(title: str) -> str:
    """The title after "Table 3:", whose number would read as a figure."""
    return title[found.end() :] if (found := _TABLE_NUMBER.match(title)) else title


def is_total(label: str) -> bool:
    return label.casefold().startswith(("total", "subtotal", "sub-total", "grand total", "all "))


def names_the_title(cell: str) -> bool:
    return cell.casefold().rstrip(":") == "title"


def is_percent_sign(cell: str) -> bool:
    return bool(_PERCENT.fullmatch(cell))


def is_note(line: str) -> bool:
    """Whether a line beside a table gives a source or a footnote, and so is no title or heading."""
    return bool(
        _SOURCE_LINE.match(line)
        or _NOTE_MARK.match(line)
        or line.startswith(("*", "# "))
        or opens_with_note_mark(line)
    )


def note_of(line: str) -> tuple[str, str] | None:
    """The mark and the words of a line such as "[note 1] Provisional."."""
    mark = _NOTE_MARK.match(line)
    return (mark[1].lower(), line[mark.end() :].strip(" .:")) if mark else None


def with_notes(cell: str, notes: dict[str, str]) -> str:
    """The cell with each mark replaced by its note, or dropped, since a mark reads as a figure."""
    if (cell.isascii() and "[" not in cell) or _NOTE_MARK.match(cell) or opens_with_note_mark(cell):
        return cell
    noted = _NOTE_MARK.sub(
        lambda mark: f" ({note})" if (note := notes.get(mark[1].lower())) else mark[0], cell
    )
    return without_note_marks(noted)
