"""Placing each article in the story of its event.

An article joins the story whose members it is most like on average, so one bridging article cannot draw a
second event in. A story takes articles only within `WINDOW` of its first, so a long topic cannot snowball.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache
from statistics import fmean

import numpy as np

from teller.embedding import Vectors
from teller.hashing import content_hash
from teller.stories.likeness import HOPELESS, gist_of, likeness, particulars_of
from teller.stories.records import Account, Embed
from teller.stories.voices import are_one_text, voice_of, wording_of
from teller.text.credits import is_an_agency

WINDOW = timedelta(days=3)

_NEIGHBOURS, _STORIES_TRIED, _MEMBERS_TRIED, _SOURCES_TRIED = 200, 4, 6, 20
# An article that is this like one member belongs with it, whatever the others say.
_COPY = 0.5
# The more news there is, the likelier a chance match, so the bar rises with each tenfold of articles.
_QUIET, _PER_TENFOLD = 50, 0.03
# A subject is unique when the story is nearer by a clear lead than the third nearest article outside it.
_RIVALS, _UNRELATED, _CLEAR_LEAD = 3, 0.5, 0.25


def place(new: Sequence[Account], earlier: Sequence[Account], embed: Embed) -> list[Account]:
    """Each new account with its story and voice. An edit of an earlier one keeps its story."""
    return with_stories(new, earlier, embed)[len(earlier) :]


def with_stories(new: Sequence[Account], earlier: Sequence[Account], embed: Embed) -> list[Account]:
    """The earlier accounts and then the new. An earlier one that proves to be an agency's has its voice."""
    if not new:
        return list(earlier)
    accounts = [*earlier, *new]
    stories = _Stories(accounts, embed([gist_of(each) for each in accounts]))
    for at in range(len(accounts)):
        if at >= len(earlier):
            stories.place(at)
        stories.enter(at)
    return accounts


def _story_begun_by(account: Account) -> str:
    return content_hash("story/1", account.article_id)


class _Stories:
    """The stories so far. Accounts are known by position, and their text is read only when needed."""

    def __init__(self, accounts: list[Account], vectors: Vectors) -> None:
        self.accounts, self.vectors = accounts, vectors
        self.times = np.array([each.published_at.timestamp() for each in accounts])
        self.is_entered = np.zeros(len(accounts), dtype=bool)
        self.latest: dict[str, int] = {}
        self.members: dict[str, dict[str, int]] = defaultdict(dict)
        self.first: dict[str, int] = {}
        self.particulars = cache(lambda at: particulars_of(accounts[at]))
        self.wording = cache(lambda at: wording_of(accounts[at]))

    def enter(self, at: int) -> None:
        account = self.accounts[at]
        self.is_entered[self.latest.get(account.article_id, at)] = False
        self.is_entered[at] = True
        self.latest[account.article_id] = self.members[account.story_id][account.article_id] = at
        if account.story_id == _story_begun_by(account):
            self.first[account.story_id] = at

    def place(self, at: int) -> None:
        account = self.accounts[at]
        in_reach = self.is_entered & (abs(self.times - self.times[at]) <= WINDOW.total_seconds())
        cosines = self.vectors @ self.vectors[at]
        if (before := self.latest.get(account.article_id)) is not None:
            story, in_reach[before] = self.accounts[before].story_id, False
        else:
            story = self._best_story(at, cosines, in_reach) or _story_begun_by(account)
        nearest = sorted(self._members(story, in_reach), key=lambda each: -cosines[each])[:_SOURCES_TRIED]
        sources = [(self.accounts[each], self.wording(each)) for each in nearest]
        self.accounts[at] = replace(account, story_id=story, voice=(voice := voice_of(account, sources)))
        for each in nearest if is_an_agency(voice) else ():
            other = self.accounts[each]
            if not is_an_agency(other.voice) and are_one_text(self.wording(at), self.wording(each)):
                self.accounts[each] = replace(other, voice=voice)

    def _members(self, story: str, in_reach: np.ndarray) -> list[int]:
        """Oldest first, in whatever order they were given."""
        members = [each for each in self.members[story].values() if in_reach[each]]
        return sorted(members, key=lambda each: (self.times[each], self.accounts[each].article_id))

    def _best_story(self, at: int, cosines: Vectors, in_reach: np.ndarray) -> str | None:
        close = np.flatnonzero(in_reach & (cosines > HOPELESS))
        # At an equal cosine, a neighbour of today is a likelier match than one of last week.
        promise = cosines[close] + 0.3 * np.exp(-abs(self.times[close] - self.times[at]) / 86_400)
        nearest: dict[str, int] = {}
        for each in close[np.argsort(-promise, kind="stable")[:_NEIGHBOURS]].tolist():
            story = self.accounts[each].story_id
            if len(nearest) < _STORIES_TRIED and story in self.first and in_reach[self.first[story]]:
                nearest.setdefault(story, each)

        scores = {}
        for story, neighbour in nearest.items():
            members = self._members(story, in_reach)
            rivals = np.sort(cosines[np.setdiff1d(close, members)])[-_RIVALS:]
            rival = max(_UNRELATED, rivals[0] if len(rivals) == _RIVALS else 0)
            uniqueness = float(np.clip((cosines[neighbour] - rival) / _CLEAR_LEAD, 0, 1))
            of_neighbour, *of_members = (
                likeness(self.particulars(at), self.particulars(each), float(cosines[each]), uniqueness)
                for each in (neighbour, *members[:: math.ceil(len(members) / _MEMBERS_TRIED)])
            )
            scores[story] = max(fmean(of_members), of_neighbour - _COPY)
        bar = _PER_TENFOLD * math.log10(max(1.0, in_reach.sum() / _QUIET))
        return max((story for story in scores if scores[story] > bar), key=scores.__getitem__, default=None)
