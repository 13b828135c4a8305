"""Figures and days that two right reports of one event may give differently."""

import re

from teller.text.amounts import Figure

# Each outlet has its own sources, and its own list of lessons.
_OWN_COUNT = re.compile(
    r"""\ (?:[\w.’'-]+\ ){0,4}?(?:takeaways|things|ways|reasons|questions|moments|lessons|charts|facts|sources
        |(?:people|officials|aides)\ (?:\w+\ )?(?:familiar|briefed|said|told|with\ (?:\w+\ )?knowledge))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ELAPSED_AFTER = re.compile(
    r"""\ (?:after|ago|since|before|later|earlier|into|on|away|left|ahead|until
            |(?:and\ )?\w+\ (?:months|days))\b
      | ,\ \d""",
    re.VERBOSE | re.IGNORECASE,
)
_ELAPSED_BEFORE = re.compile(
    r"\b(?:after|within|past|last|next|on|first\ in|years,?(?:\ and)?)\ \Z", re.IGNORECASE
)
_MARKET = re.compile(
    r"\b(?:dow|nasdaq|s&p|ftse|nikkei|wall\ street|markets?|futures|brent|crude|bitcoin|precincts)\b",
    re.IGNORECASE,
)
_BEFORE_A_LOOSE_DAY = re.compile(
    r"\b(?:late|early|overnight|into|said|says|told\ \w+|confirmed|reported|announced)\ (?:on\ )?\Z"
)
_SO_FAR_BEFORE = re.compile(r"\b(?:live|lead(?:s|ing)?|led|trail\w*|tied)\b:?\ (?:\w+\ )?\Z", re.IGNORECASE)
_SO_FAR_AFTER = re.compile(
    r"\ (?:up|down|lead|ahead|behind|(?:\w+\ ){0,3}(?:half\w*|live|penalt\w+|aggregate|majority))\b",
    re.IGNORECASE,
)


def is_a_score_so_far(sentence: str, figure: Figure, start: int, end: int) -> bool:
    """True of "1-1 at halftime" and "from 2-0 down", and of any other score that may not be the result."""
    return figure.kind == "score" and bool(
        _SO_FAR_BEFORE.search(sentence, max(0, start - 25), start) or _SO_FAR_AFTER.match(sentence, end)
    )


def is_the_outlets_own(sentence: str, figure: Figure, end: int) -> bool:
    """True of the counts in "five takeaways" and "three officials familiar with the plan"."""
    return figure.kind == "count" and figure.value <= 12 and bool(_OWN_COUNT.match(sentence, end))


def is_time_elapsed(sentence: str, figure: Figure, start: int, end: int) -> bool:
    """True of "six days after the quake", and of the "3 years" of "3 years and 4 months"."""
    return figure.kind == "time" and bool(
        _ELAPSED_AFTER.match(sentence, end) or _ELAPSED_BEFORE.search(sentence, max(0, start - 12), start)
    )


def tells_of_markets(sentence: str) -> bool:
    return bool(_MARKET.search(sentence))


def is_a_loose_day(sentence: str, start: int) -> bool:
    """True of "late Monday", which is Tuesday elsewhere, and of "said on Monday", which may be said again."""
    return bool(_BEFORE_A_LOOSE_DAY.search(sentence, max(0, start - 30), start))
