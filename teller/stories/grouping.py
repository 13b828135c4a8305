"""Placing each article in the story of its event."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import numpy as np

from teller.hashing import content_hash
from teller.stories.records import Account, Embed
from teller.stories.voices import voice_of
from teller.text.trimmings import without_outlet

WINDOW = timedelta(days=3)


def place(new: Sequence[Account], earlier: Sequence[Account], embed: Embed) -> list[Account]:
    if not new:
        return []
    accounts = list(earlier)
    vectors = embed([f"{without_outlet(each.title)}. {each.text[:400]}" for each in (*earlier, *new)])
    stories = defaultdict(list)
    for at, each in enumerate(accounts):
        stories[each.story_id].append(at)
    known = {each.article_id: each.story_id for each in earlier}
    for account in new:
        at = len(accounts)
        near = vectors[:at] @ vectors[at]
        scores = {
            story: float(near[stories[story]].mean())
            for story in (accounts[other].story_id for other in np.flatnonzero(near > 0.62))
            if abs(accounts[stories[story][0]].published_at - account.published_at) <= WINDOW
        }
        best = max(scores, key=scores.__getitem__, default="")
        story = known.get(account.article_id) or (
            best if scores.get(best, 0) > 0.62 else content_hash("story/1", account.article_id)
        )
        voice = voice_of(account, [accounts[other] for other in stories[story]])
        accounts.append(replace(account, story_id=story, voice=voice))
        stories[story].append(at)
        known[account.article_id] = story
    return accounts[len(earlier) :]
