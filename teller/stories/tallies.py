"""The running counts of a story, such as its death toll, as each version of each account gave them."""

from collections import defaultdict
from collections.abc import Sequence

from teller.stories.mentions import Mention, tolls_in
from teller.stories.records import Account, Tally
from teller.stories.same_fact import count_one_event
from teller.text.tolls import MAY_FALL

# A count is set beside this many of a timeline's latest points.
_LATEST = 5
_FIRST_REPORTS, _LONGEST_LEAP = 50, 20


def tallies_in(versions: Sequence[Account]) -> list[Tally]:
    """In the order of writing. A count that never changed makes no timeline. An area is in its first unit.

    A story may hold several incidents. Each thing counted has one timeline: that of the incident most told.
    """
    timelines: dict[str, list[list[Mention]]] = defaultdict(list)
    for account in sorted(versions, key=lambda each: (each.written_at, each.article_id)):
        for toll in tolls_in(account):
            lines = timelines[toll.toll]
            line = next((each for each in lines if _continues(each, toll)), None)
            if line is None:
                lines.append([toll])
            elif not _is_repeated(line, toll):
                line.append(toll)
    longest = (max(lines, key=len) for lines in timelines.values())
    tallies = [
        Tally(each.toll, round(each.figure.value / line[0].figure.size, 2), each.excerpt)
        for line in longest
        if len({each.figure.value for each in line}) > 1
        for each in line
    ]
    return sorted(
        tallies, key=lambda each: (each.excerpt.account.written_at, each.excerpt.account.article_id)
    )


def _continues(line: Sequence[Mention], toll: Mention) -> bool:
    """An article's edits tell of one incident. A count that halves or leaps is of another."""
    if any(each.account.article_id == toll.account.article_id for each in line):
        return True
    before, now = line[-1].figure.value, toll.figure.value
    is_in_reach = toll.toll in MAY_FALL or before / 2 <= now <= max(before, _FIRST_REPORTS) * _LONGEST_LEAP
    return is_in_reach and any(count_one_event(each, toll) for each in line[-_LATEST:])


def _is_repeated(line: Sequence[Mention], toll: Mention) -> bool:
    """An edit that leaves the count alone does not report it anew."""
    own = [each.figure.value for each in line if each.account.article_id == toll.account.article_id]
    return own[-1:] == [toll.figure.value]
