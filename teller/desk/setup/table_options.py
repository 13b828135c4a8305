"""What the upload form can say about a table, and advice about it in the form's words."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Option:
    label: str
    example: str = ""
    choices: dict[str, str] = field(default_factory=dict)


OPTIONS = {
    "title": Option("Title", "Recorded burglaries"),
    "unit": Option("Unit", "offences"),
    "place": Option("Place", "Leeds"),
    "period": Option("Period", "2025"),
    "published_at": Option("Release date", "2025-01-31"),
    "frequency": Option(
        "Kind of period",
        choices={
            "day": "Days",
            "month": "Months",
            "quarter": "Quarters",
            "year": "Years",
            "fiscal": "Fiscal years",
        },
    ),
    "dates": Option("Order of dates", choices={"dmy": "Day first", "mdy": "Month first"}),
    "decimal": Option("Decimal mark", choices={"point": "Point", "comma": "Comma"}),
}
"""By the name that `teller evidence add --option` takes."""

_ADVICE = re.compile(rf"""(?:give\ )? --option\ ({"|".join(OPTIONS)}) = ("…"|[\w-]+)""", re.VERBOSE)


def in_the_forms_words(text: str) -> str:
    """The readers' advice names the command line's options."""

    def advice(found: re.Match[str]) -> str:
        option = OPTIONS[found[1]]
        choice = option.choices.get(found[2])
        return f"set “{option.label}” to “{choice}”" if choice else f"fill in “{option.label}”"

    return _ADVICE.sub(advice, text)
