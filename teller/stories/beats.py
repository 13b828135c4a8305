"""Which of a desk's beats each claim belongs to, by the names in it and by its subject.

No one cosine marks "on the subject" for every wording of a beat. So a claim must be nearer to the beat, or to
a usual topic that the beat names, than its nearness to the other usual topics would suggest.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from teller.embedding import Vectors
from teller.stories.records import Embed, Said
from teller.stories.settings import BeatSettings
from teller.text.terms import terms_in
from teller.text.topics import TOPICS, subjects_in
from teller.text.watch_lists import WatchList

BEAT_RECIPE = "beats/2"

_CHARACTERS_READ = 1000
# `benchmarks/beats.py` measures these.
_NAMES_A_TOPIC, _RIVAL_SHARE, _SAME_COUNTRY, _ON_THE_SUBJECT = 0.85, 0.55, 0.07, 0.135
# A topic whose matter is near the beat's counts less against it: health, for a beat on vaccines.
_AKIN, _AKIN_SHARE = 0.5, 0.35


def beats_of(items: Sequence[Said], beats: Mapping[str, BeatSettings], embed: Embed) -> list[dict[str, str]]:
    """For each item, its beats, each with the reason. An item's answer does not depend on the other items."""
    found: list[dict[str, str]] = [{} for _ in items]
    subjects = _Subjects(items, embed)
    for name, beat in beats.items() if items else ():
        watched, muted = WatchList(beat.names), WatchList(beat.mute)
        for item, reasons, is_on_subject in zip(items, found, subjects.within(beat.about), strict=True):
            texts = item.claim, item.headline, item.speaker or ""
            named = watched.first_in(*texts)
            if (named or is_on_subject) and not muted.first_in(*texts, item.outlet):
                reasons[name] = f"names {named}" if named else "its subject"
    return found


class _Subjects:
    """What the items are about. Nothing is embedded unless a beat says what it is about."""

    def __init__(self, items: Sequence[Said], embed: Embed) -> None:
        self.embed = embed
        self.claims = [each.claim[:_CHARACTERS_READ] for each in items]
        self.headlines = [(each.headline or each.claim)[:_CHARACTERS_READ] for each in items]

    @cached_property
    def vectors(self) -> Vectors:
        return _unit(self.embed(self.claims) + self.embed(self.headlines))

    @cached_property
    def topics(self) -> Vectors:
        """Each item's nearness to each of `TOPICS`."""
        return np.stack([self._nearness(each, each.mean(axis=0)) for each in self.topic_matter], axis=1)

    @cached_property
    def topic_matter(self) -> list[Vectors]:
        return self._embed_lists([each.matter for each in TOPICS])

    @cached_property
    def topic_names(self) -> list[Vectors]:
        return self._embed_lists([each.names for each in TOPICS])

    @cached_property
    def countries(self) -> list[frozenset[str]]:
        return [_countries(*texts) for texts in zip(self.claims, self.headlines, strict=True)]

    def within(self, about: str) -> list[bool]:
        if not (subjects := subjects_in(about)):
            return [False] * len(self.claims)
        parts = self.embed(subjects)
        # "UK politics" is narrower than the topic of politics, so it does not stand for it.
        general = parts[[not _countries(each) for each in subjects]]
        is_own = np.array([(general @ each.T).max(initial=0) > _NAMES_A_TOPIC for each in self.topic_names])
        direct = self._nearness(parts, parts.mean(axis=0) + self.embed([about])[0])
        scores = np.maximum(direct, self.topics[:, is_own].max(axis=1, initial=0))
        is_akin = np.array([(parts @ each.T).max() > _AKIN for each in self.topic_matter])
        scores -= (self.topics * np.where(is_akin, _AKIN_SHARE, _RIVAL_SHARE))[:, ~is_own].max(
            axis=1, initial=0
        )
        if wanted := _countries(about):
            scores += _SAME_COUNTRY * np.array(
                [1 if own & wanted else -1 if own else -0.5 for own in self.countries]
            )
        return [
            bool(text and each > _ON_THE_SUBJECT) for text, each in zip(self.headlines, scores, strict=True)
        ]

    def _nearness(self, parts: Vectors, whole: Vectors) -> Vectors:
        """Half to the whole, and half to the nearest of its parts."""
        nearness: Vectors = (self.vectors @ _unit(whole) + (self.vectors @ parts.T).max(axis=1)) / 2
        return nearness

    def _embed_lists(self, lists: Sequence[Sequence[str]]) -> list[Vectors]:
        vectors = self.embed([text for each in lists for text in each])
        return np.split(vectors, np.cumsum([len(each) for each in lists])[:-1])


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return unit


def _countries(*texts: str) -> frozenset[str]:
    return frozenset().union(
        *(term.place.countries for text in texts for term in terms_in(text) if term.place)
    )
