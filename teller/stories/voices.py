"""Whose reporting an article is, so that wire copies and light rewrites of one text count as one voice."""

from collections.abc import Sequence
from dataclasses import dataclass

from teller.evidence.copies import Shingles, same_headline, shingles
from teller.stories.records import Account
from teller.text.credits import agency_credited, is_an_agency
from teller.text.quotations import outside_quotations
from teller.text.trimmings import without_outlet

_CHARACTERS_READ = 5000
_FEWEST_SHARED, _COPIED_SHARE = 15, 0.3
_LONG_HEADLINE, _TEASER_SHINGLES = 8, 60


@dataclass(frozen=True)
class Wording:
    headline: str
    phrases: Shingles
    """Runs of the writer's own words. Quotations are left out, since anyone may print them."""


def wording_of(account: Account) -> Wording:
    paragraphs = account.text[:_CHARACTERS_READ].splitlines()
    own_words = " ".join(outside_quotations(each) for each in paragraphs)
    return Wording(without_outlet(account.title[:300]), shingles(own_words))


def voice_of(account: Account, story: Sequence[tuple[Account, Wording]]) -> str:
    """The agency that is credited, or else the voice of the first account that it copies, or its outlet."""
    if agency := agency_credited(account.title, account.text):
        return agency
    own = wording_of(account)
    copied = (other.voice or other.outlet for other, theirs in story if are_one_text(own, theirs))
    # An agency's own feed may be read after a subscriber's.
    sources = (each for each in copied if is_an_agency(each) or not is_an_agency(account.outlet))
    return next((voice for voice in sources if voice != account.outlet), account.outlet)


def are_one_text(one: Wording, other: Wording) -> bool:
    shorter = min(len(one.phrases), len(other.phrases))
    if len(one.phrases & other.phrases) >= max(_FEWEST_SHARED, _COPIED_SHARE * shorter):
        return True
    # An outlet writes its own teaser for a wire story, so there the headline must decide.
    is_long = len(one.headline.split()) >= _LONG_HEADLINE
    return shorter < _TEASER_SHINGLES and is_long and same_headline(one.headline, other.headline)
