"""Telling a footnote mark from raised text that has a meaning, such as m², 10⁶ or 1st."""

import re
import unicodedata

_SUPERSCRIPT = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_CONTEXT = 24

_SIGNED_NUMBER = re.compile(r"[-−–+]?\d{1,4}|\d?[-−–+]")
_ORDINAL = re.compile(r"st|nd|rd|th|er|re|ère|ème|o", re.IGNORECASE)
_MARK = re.compile(
    r"""
    \[ [^\]]* \]
    | \(? (?: [\d*∗†‡§¶\#,;–\-\s] | \b (?: [a-zA-Z] | [ivx]{2,5} | [Nn]ote ) \b )+ [).]?
    """,
    re.VERBOSE,
)
_WRITTEN_MARK = re.compile(
    r"""
    (?P<raised> [⁰¹²³⁴-⁹⁺⁻]++ (?: [,˒–] [⁰¹²³⁴-⁹]++ )*+ )
    | ⁽ [⁰¹²³⁴-⁹]++ ⁾
    | (?<=\S) (?: [†‡]++ | \^ \d{1,3} \^ )
    | [ ]? \[ (?: \^ [\w-]{1,30} | (?i: (?:foot)?note | nb ) [ ] \w{1,3} | citation[ ]needed ) \]
      (?: : (?=[ ][A-Z]) )?
    | (?<=[\d.,;%\]]) \[ [a-z] \] (?!\w)
    | (?P<space>[ ])? (?P<bracketed> \[ [1-9]\d{0,2} (?: [,–-] [ ]? \d{1,3} ){0,20} \] )
    """,
    re.VERBOSE,
)
# "2¹⁄₂" and "³/4", but not the marks in "2023¹/24" or the power in "m²/10".
_FRACTION = re.compile(
    r"(?<![\w.,])(?P<whole>[0-9]{0,3})(?P<over>[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)[/⁄](?P<under>[0-9]{1,3}|[₀-₉]{1,3})(?!\w)"
)
_UNIT = re.compile(r"(?:(?<![^\W\d])(?:[kcdmnµμ]?m|ft|yd|mi|[b-zRIχ]|met(?:re|er)s?)|\d ?in)\Z")
_MONEY = re.compile(r"[$£€¥₹][\d.,]++ ?m\Z")
_TEN = re.compile(r"(?<![\d.,$£€])10\Z")
_TIMES_TEN = re.compile(r"[×x·*] ?10\Z")
_ELEMENT = re.compile(r"(?:[B-HKNOPSU]|I(?![ '’])|[A-Z][a-z](?<!In|It|As|At|An|He|We|No|On|Of|To|By|If))\b")
_RAISED_LABEL = re.compile(r"^[⁰¹²³⁴-⁹]+", re.MULTILINE)
_PLAIN_LABEL = re.compile(r"^\d{1,3}(?=[.)]? [A-Z])", re.MULTILINE)
_NOTE = re.compile(r"[⁰¹²³⁴-⁹]++(?![/⁄])|\[\^?\d{1,3}\]|[†‡]")


def raised(text: str, before: str, after: str) -> str:
    """How to write text that is set above the line, between `before` and `after`.

    A number becomes Unicode superscripts, which `without_note_marks` judges with the whole text in view.
    """
    mark = text.strip()
    if not mark:
        return text
    if _SIGNED_NUMBER.fullmatch(mark):
        written = mark.translate(_SUPERSCRIPT)
    elif is_ordinal_ending(mark, before):
        written = "°" if mark == "o" else mark
    elif _TEN.search(before[-_CONTEXT:]) and re.fullmatch(r"[-−–]?\d+\.\d+", mark):
        written = f"^{mark}"
    elif mark.isalpha() and before[-1:].isalpha() and after[:1].isalpha():
        written = mark
    elif _MARK.fullmatch(mark):
        written = ""
    else:
        written = f" {mark}" if mark[0].isalnum() else mark
    return text.replace(mark, written)


def lowered(text: str, before: str) -> str:
    """CO₂ is written CO2, as news writes it. After a digit the text stays low, so as not to join a number."""
    return text.translate(_SUBSCRIPT) if before[-1:].isdigit() else text


def is_ordinal_ending(text: str, before: str) -> bool:
    return before[-1:].isdigit() and bool(_ORDINAL.fullmatch(text))


def cites(text: str, before: str, after: str) -> bool:
    """Whether raised text in a scientific abstract is a citation. There, most raised text has a meaning."""
    is_numbers = re.fullmatch(r"\[?\d{1,3}(?:[,–-] ?\d{1,3})*+\]?", text)
    ends_phrase = re.search(r"(?:[.,;:%]|\b[a-z]{4,}|\d{3})\Z", before[-_CONTEXT:])
    return bool(is_numbers and ends_phrase) and not _has_meaning(text, before, after, has_note=False)


def is_note_mark(text: str) -> bool:
    """Whether this could be the whole of a mark, such as "2", "[b]" or "3, 4"."""
    return (
        len(text) <= _CONTEXT
        and not re.search(r"\d{4}|\d,\d{3}", text)
        and bool(_MARK.fullmatch(text.strip()))
    )


def opens_with_note_mark(text: str) -> bool:
    return bool(_NOTE.match(text))


def _fraction(found: re.Match[str]) -> str:
    over, under = (int(unicodedata.normalize("NFKC", found[part])) for part in ("over", "under"))
    is_certain = "⁄" in found[0] or not found["whole"] or not found["under"].isascii() or under <= 16
    return f"{found['whole']} {over}/{under}".lstrip() if over < under and is_certain else found[0]


def without_note_marks(text: str) -> str:
    """A fraction that is set with raised figures is written level: "2 1/2"."""
    text = _FRACTION.sub(_fraction, text)
    raised_labels = {label.translate(_LEVEL) for label in _RAISED_LABEL.findall(text)}
    plain_labels = set(_PLAIN_LABEL.findall(text))
    next_note = "1"

    def written(found: re.Match[str]) -> str:
        nonlocal next_note
        before = text[max(0, found.start() - _CONTEXT) : found.start()]
        after = text[found.end() : found.end() + 4]
        if found["bracketed"] and found["space"] and before[-1:].isalpha() and re.match(r" \w", after):
            # An editor's insertion in a quotation looks the same: "it killed [14] people".
            return found[0]
        if found["raised"]:
            number = found["raised"].translate(_LEVEL)
            has_note = number in raised_labels or (number == next_note and number in plain_labels)
            if _has_meaning(number, before, after, has_note):
                return found[0]
            next_note = str(int(number) + 1) if number.isdigit() and len(number) < 5 else ""
        return " " if before[-1:].strip() and after[:1].isalnum() else ""

    return _WRITTEN_MARK.sub(written, text)


def _has_meaning(number: str, before: str, after: str, has_note: bool) -> bool:
    """Whether the raised number is a power, a charge, an isotope's mass or the top of a fraction."""
    if number[0] in "+-" or number[-1] in "+-" or after[:1] in ("/", "⁄"):
        return True
    if not number.isdigit() or number == "1":
        return False
    if before[-1:] in (" ", "(") and _ELEMENT.match(after):
        return True
    if _TEN.search(before):
        return bool(_TIMES_TEN.search(before)) or not has_note
    if re.search(r"(?<![\d.,$£€])2\Z", before):
        return int(number[:4]) >= 8 and not has_note
    return number in ("2", "3") and bool(_UNIT.search(before)) and not _is_not_unit(before)


def _is_not_unit(before: str) -> bool:
    """The "m" of "£4m" is millions, and the "s" of "1990s" or "council's" is an ending."""
    return bool(_MONEY.search(before) or re.search(r"(?:\d[sk]|['’.][a-z])\Z", before))
