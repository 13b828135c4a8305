"""Where independent outlets give one fact of a story in ways that cannot both be right."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import combinations

from teller.cognition.protocols import Answerer
from teller.hashing import content_hash
from teller.stories.records import Account, Discrepancy, Excerpt
from teller.text.figures import compare


def discrepancies_in(accounts: Sequence[Account], model: Answerer | None) -> list[Discrepancy]:
    """`accounts` are the latest version of each article of one story."""
    found = {}
    for one, other in combinations(sorted(accounts, key=lambda each: each.written_at), 2):
        if one.is_independent_of(other) and other.written_at - one.written_at <= timedelta(hours=1):
            for each in compare(one.title, other.title):
                if not (each.agrees or each.is_date):
                    key = content_hash("discrepancy/1", sorted((each.claimed, each.stated)))
                    sides = Excerpt(one, one.title, each.claimed), Excerpt(other, other.title, each.stated)
                    found[key] = Discrepancy("figure", "", key, sides[:1], sides[1:])
    return list(found.values())
