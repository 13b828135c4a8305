"""Publication times, as feeds spell them. One that cannot be read is unknown: none is ever invented."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from zoneinfo import ZoneInfo

from dateutil import parser

# Earlier times are placeholders, such as the Unix epoch. A day's grace allows for a wrong zone.
_EARLIEST = datetime(1981, 1, 1, tzinfo=UTC)
_GRACE = timedelta(days=1)

# Hours east of UTC. BST is read as British, IST as Indian and CST as American.
_ZONES = {
    name: hours
    for hours, names in {
        -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "PDT MST", -6: "MDT CST", -5: "CDT EST COT PET",
        -4: "EDT AST CLT", -3.5: "NST", -3: "ADT BRT ART CLST", -2.5: "NDT", -2: "BRST",
        0: "UT UTC GMT Z WET", 1: "BST CET MET MEZ WAT WEST", 2: "CEST MEST MESZ EET SAST CAT",
        3: "EEST MSK EAT TRT IDT", 3.5: "IRST", 4: "MSD GST", 5: "PKT", 5.5: "IST", 5.75: "NPT",
        7: "ICT WIB", 8: "HKT SGT PHT MYT AWST WITA", 9: "JST KST WIT", 9.5: "ACST", 10: "AEST", 10.5: "ACDT",
        11: "AEDT", 12: "NZST", 13: "NZDT",
    }.items()
    for name in names.split()
}  # fmt: skip
_REGIONS = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_MONTHS = {
    "Jan": "jan ene gen янв", "Feb": "feb fev фев", "Mar": "mar mrz mrt maa мар", "Apr": "apr abr avr апр",
    "May": "may mai mag mei maj мая май", "Jun": "jun juin giu июн", "Jul": "jul juil lug июл",
    "Aug": "aug ago aou авг", "Sep": "sep set сен", "Oct": "oct okt out ott окт", "Nov": "nov ноя",
    "Dec": "dec dez dic des дек",
}  # fmt: skip
_MONTH_STEMS = {stem: month for month, stems in _MONTHS.items() for stem in stems.split()}
_ZONE = re.compile(
    r"(?P<clock>\d:\d\d?(?:\.\d+)?(?: ?[AaPp]\.?[Mm]\.?)?) ?(?P<name>[A-Za-z]{1,5}\b)? ?"
    r"(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?(?: ?\([^()]*\))?(?P<year> \d{4})?$"
)
# RFC 822 to the letter, as most feeds write it. The standard library reads it far faster.
_USUAL = re.compile(
    rf"[A-Z][a-z]{{2}}, \d\d (?:{'|'.join(_MONTHS)}) 20\d\d \d\d:\d\d:\d\d (?:GMT|[+-]\d{{4}})"
)
_DAY_AND_MONTH = re.compile(r"\b(\d\d?)([./-])(\d\d?)\2(\d{4})\b")


def parse_date(text: str | None, now: datetime) -> datetime | None:
    """In UTC, which is also what a time with no zone is taken to be in."""
    text = " ".join((text or "").split())
    if not text or len(text) > 100:
        return None
    try:
        time = _read(text)
        time = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, ArithmeticError):
        return None
    return time if time >= _EARLIEST and time - now <= _GRACE else None


def _read(text: str) -> datetime:
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if _USUAL.fullmatch(text):
        return parsedate_to_datetime(text)
    if re.search(r"(?<![\d+:.-])000[1-9]\b", text):
        raise ValueError("a placeholder year, which dateutil would move into this century")
    zone = _ZONE.search(text)
    if zone:
        text = text[: zone.end("clock")] + (zone["year"] or "")
    text = _DAY_AND_MONTH.sub(_year_first, _in_english(text))
    time = parser.parse(text, default=datetime(1904, 1, 1, tzinfo=UTC), ignoretz=True)
    # dateutil fills a missing month or day from its default, which would be inventing one.
    could_be_filled = time.month == 1 or time.day == 1
    if could_be_filled and time != parser.parse(
        text, default=datetime(1904, 3, 3, tzinfo=UTC), ignoretz=True
    ):
        raise ValueError(text)
    return time.replace(tzinfo=_offset(zone) if zone else UTC)


def _offset(zone: re.Match[str]) -> tzinfo:
    if zone["sign"]:
        offset = timedelta(hours=int(zone["hours"]), minutes=int(zone["minutes"] or 0))
        return timezone(offset if zone["sign"] == "+" else -offset)
    name = (zone["name"] or "").upper()
    if name in _REGIONS:
        return ZoneInfo(f"America/{_REGIONS[name]}")
    return timezone(timedelta(hours=_ZONES.get(name, 0)))


def _in_english(text: str) -> str:
    """Keeps the month and the clock's words. The last month named wins: "mar" is also a Tuesday."""
    text = re.sub(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]", r"\1-\2-\3 ", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th|\.(?= ))|(?<=\d)T(?=\d)", " ", text)
    text = re.sub(r"(?i)\b([ap])\.m\b\.?", r"\1m", text)
    words = list(re.finditer(r"[^\W\d_]+\.?", text))
    named = [word for word in words if _month(word[0])]
    is_numeric = re.search(r"\d[./-]\d\d?[./-]\d", text)
    for word in reversed(words):
        if named and word is named[-1] and not is_numeric:
            kept = _month(word[0])
        elif word[0].lower() in ("am", "pm") and re.search(r"\d ?$", text[: word.start()]):
            kept = word[0]
        else:
            kept = " "
        text = f"{text[: word.start()]}{kept}{text[word.end() :]}"
    return text.replace("|", " ").replace(" - ", " ").strip(" ,-")


def _month(word: str) -> str | None:
    bare = unicodedata.normalize(
        "NFC", re.sub("[\u0300-\u0302\u0308]", "", unicodedata.normalize("NFD", word))
    )
    return _MONTH_STEMS.get(bare.lower()[:4]) or _MONTH_STEMS.get(bare.lower()[:3])


def _year_first(date: re.Match[str]) -> str:
    first, second = int(date[1]), int(date[3])
    if date[2] == "." or first > 12 or first == second:
        return f"{date[4]}-{second:02}-{first:02}"
    if second > 12:
        return f"{date[4]}-{first:02}-{second:02}"
    raise ValueError("either number could be the month")
