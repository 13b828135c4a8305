"""Numbers as a sum shows them."""

import math

from teller.text.statistical.titles import Scale

_LARGE = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))


def shown(value: float, digits: int = 7) -> str:
    """To that many significant digits, and never rounded past the units."""
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{value:,.{min(decimals, 8)}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")


def with_unit(value: float, scale: Scale, unit: str | None) -> str:
    """Such as "4.1%", "5.372 million", "£4.2 billion" or "81.2 years"."""
    if scale.kind == "%":
        return f"{shown(value, 3)}%"
    if scale.kind == "points":
        return f"{shown(value, 3)} percentage point{'s' * (abs(round(value, 6)) != 1)}"
    is_bare = scale.kind in ("", "count", "index") and " per " not in f" {unit}".lower()
    if not (is_bare or scale.is_money):
        return f"{_large(value) if scale.multiple == 1 else shown(value, 4)} {unit or ''}".strip()
    sign = scale.kind + " " * scale.kind.isalpha() if scale.is_money else ""
    return "−" * (value < 0) + sign + _large(abs(value) * scale.multiple)


def _large(value: float) -> str:
    size, name = next((each for each in _LARGE if abs(value) >= each[0]), (1, ""))
    return f"{shown(value / size, 4)} {name}".strip()
