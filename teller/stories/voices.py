"""Whose reporting an article is, so that copies of one text count as one voice."""

from collections.abc import Sequence

from teller.evidence.copies import is_copy, shingles
from teller.stories.records import Account
from teller.text.credits import agency_credited


def voice_of(account: Account, story: Sequence[Account]) -> str:
    if agency := agency_credited(account.title, account.text):
        return agency
    own = shingles(account.text)
    copied = (each for each in story if len(own) > 1 and is_copy(own, shingles(each.text)))
    return next((each.voice or each.outlet for each in copied), account.outlet)
