"""A workbook's numbers and dates as its cells display them."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|(?P<code>.)'
)
_DIGITS = re.compile(r"[#0?][#0?,]*(?:\.[#0?]*,*)?|\.[#0?]+")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
# Stands for each character of a format's own text, so that none is taken for a code.
_LITERAL = "\0"


@dataclass(frozen=True)
class Formatted:
    """A cell's value with its number format. As a string, it is what the cell displays."""

    value: float | date | time | timedelta
    number_format: str

    def __str__(self) -> str:
        if isinstance(self.value, date):
            return _date(self.value, _codes(self.number_format.split(";")[0])[0].lower())
        if isinstance(self.value, time | timedelta):
            return str(self.value)
        return _number(self.value, self.number_format)


def _codes(section: str) -> tuple[str, str]:
    """The format with its own text masked, and as it is shown. The two have the same length."""
    masked = shown = ""
    for part in _PART.finditer(section):
        text = part["quoted"] or part["escaped"] or part["currency"] or ""
        masked += part["code"] or _LITERAL * len(text)
        shown += part["code"] or text
    return masked, shown


def _date(value: date, codes: str) -> str:
    """The parts that the format shows, with the month in words, since 03/04 can be read two ways."""
    clock = f"{value:%H:%M}" if "h" in codes and isinstance(value, datetime) else ""
    day_codes = codes.partition("h")[0]
    month = f"{value:%b}" if re.search("(?<!m)mmm(?!m)", day_codes) else f"{value:%B}"
    parts = {"d": str(value.day), "m": month, "y": str(value.year)}
    shown = [text for code, text in parts.items() if code in day_codes]
    if "y" not in day_codes and "d" in day_codes:
        shown.append(parts["y"])
    return " ".join([*shown, clock] if clock != "00:00" or not shown else shown).strip() or value.isoformat()


def _number(value: float, number_format: str) -> str:
    """A negative number always has a minus sign, though a sheet may show brackets or red instead."""
    masked, shown = _codes(number_format.split(";")[0])
    digits = _DIGITS.search(masked)
    plain = str(value) if isinstance(value, int) else f"{value:.15g}"
    # Fractions, powers of ten, conditions and patterns such as 000-0000 are given as the plain number.
    if not digits or re.search(r"[#0?/]", masked[digits.end() :]) or re.search(r"\[[<>=]", number_format):
        return plain
    whole, _, places = digits[0].rstrip(",").partition(".")
    before, after = shown[: digits.start()].lstrip(), shown[digits.end() :].rstrip()
    exact = Decimal(plain).copy_abs().scaleb(2 * masked.count("%"))
    # Each comma after the digits divides by a thousand.
    exact = exact.scaleb(-3 * (len(digits[0]) - len(digits[0].rstrip(","))))
    if not exact.is_finite():
        return plain
    rounded = exact.quantize(Decimal(1).scaleb(-len(places[:30])), context=_EXACT)
    integer, _, decimals = (f"{rounded:,f}" if "," in whole else f"{rounded:f}").partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    written = integer.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")
    sign = "-" if value < 0 and rounded else ""
    return f"{sign}{before.lstrip('+') if sign else before}{written}{after}"
