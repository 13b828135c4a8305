"""The phrases which show that a figure changes with time."""

import re

_RUNNING = re.compile(
    r"""\b(?:toll|tally|so\ far|to\ date|at\ least|as\ of|now|confirmed\ (?:dead|cases)|missing
        | signatures|signatories|donations|downloads|followers
        | (?:ris(?:en|es)|rose|climb(?:ed|s)|grown)\ to
        | (?:has|have)\ (?:been\ |now\ )?
          (?:reached|passed|topped|killed|died|confirmed|reported|recorded|raised|infected|injured|evacuated
            |arrested|displaced|signed|destroyed|burned|received|garnered|gathered|amassed|collected))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_LEVEL = re.compile(
    r"""\b(?:now|currently|today|latest|stands?\ at|(?:this|last)\ (?:week|month)
        | (?:is|are)\ (?:at|trading|running)
        | (?:inflation|unemployment|rate|price|approval)\ (?:is|has))\b""",
    re.VERBOSE | re.IGNORECASE,
)


def is_running_count(text: str) -> bool:
    """Whether the text gives a count that grows by the hour and never shrinks, such as a death toll."""
    return bool(_RUNNING.search(text))


def is_current_level(text: str) -> bool:
    """Whether the text gives a level that moves either way from month to month, such as inflation."""
    return bool(_LEVEL.search(text))
