"""Planting one error in a true sentence. It shares no word list or tagger with the product."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lemminflect import getAllLemmas

KINDS = ("figure", "name", "place", "date", "negation", "direction")

_TAGGER = "dslim/bert-base-NER"
_NUMBER_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_MONTHS = ["January", "February", "April", "June", "July", "August", "September", "October", "November"]
_FIGURE = re.compile(
    rf"(?<![\w.,:-])(?!(?:19|20)\d\d\b)(?:\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)?|(?:{'|'.join(_NUMBER_WORDS)})\b)"
    r"(?![\d:]|-\d|st|nd|rd|th)"
)
_DATE = re.compile(rf"\b(?:(?:19|20)\d\d|{'|'.join(_WEEKDAYS + _MONTHS)})\b")
_AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|will|has(?= \w+e[dn]\b)|have(?= \w+e[dn]\b))\b(?! (?:not|no|never)\b)"
)
_DENIAL = re.compile(r"\b(is|are|was|were|will|has|have) not\b")
_PAST = re.compile(
    r"(?<=[a-z] )(?<!\bbe )(?<!been )(?<!the )(?<!\ba )(?<!had )[a-z]{3,}ed(?= (?:the|a|an|his|its|their)\b)"
)
_OPPOSITES = """
    rise/fall rises/falls rose/fell rising/falling risen/fallen increase/decrease increased/decreased
    increases/decreases higher/lower highest/lowest wins/loses won/lost win/lose victory/defeat
    approves/rejects approved/rejected accepts/refuses accepted/refused opens/closes opened/closed
    raises/cuts raised/lowered surges/plunges surged/plunged grows/shrinks grew/shrank growing/shrinking
    expands/shrinks gains/losses imposes/lifts imposed/lifted convicted/acquitted guilty/innocent
    allows/bans allowed/banned backs/opposes supports/opposes tightens/loosens strengthens/weakens
    largest/smallest biggest/smallest worst/best hottest/coldest begins/ends began/ended resumes/halts
    resumed/halted arrested/released escalates/eases intensifies/eases
"""
_OPPOSITE = {
    word: other for pair in _OPPOSITES.split() for word, other in (pair.split("/"), pair.split("/")[::-1])
}
_DIRECTION = re.compile(rf"\b(?:{'|'.join(_OPPOSITE)})\b")


@dataclass(frozen=True)
class Planted:
    kind: str
    claim: str
    wrong: str
    right: str


class Planter:
    """Wrong names and places are drawn from `sentences`."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences

    def plant(self, kind: str, sentence: str) -> Planted | None:
        """None when the sentence has nothing of that kind. The same sentence always gets the same error."""
        chance = random.Random(kind + sentence)
        find: Callable[[str, random.Random], tuple[int, int, str] | None] = getattr(self, f"_{kind}")
        if not (found := find(sentence, chance)):
            return None
        start, end, wrong = found
        return Planted(kind, sentence[:start] + wrong + sentence[end:], wrong, sentence[start:end])

    def _figure(self, sentence: str, chance: random.Random) -> tuple[int, int, str] | None:
        if not (found := list(_FIGURE.finditer(sentence))):
            return None
        figure = chance.choice(found)
        if figure[0] in _NUMBER_WORDS:
            return *figure.span(), _other(figure[0], _NUMBER_WORDS, chance)
        value = float(figure[0].replace(",", ""))
        wrong = value * chance.choice([0.4, 0.6, 1.5, 2, 3] if value >= 5 else [2, 3]) or 5
        return *figure.span(), f"{wrong:.1f}" if "." in figure[0] else f"{round(wrong):,}"

    def _date(self, sentence: str, chance: random.Random) -> tuple[int, int, str] | None:
        if not (found := _DATE.search(sentence)):
            return None
        if found[0].isdigit():
            return *found.span(), str(int(found[0]) - chance.randint(2, 9))
        return *found.span(), _other(found[0], _WEEKDAYS if found[0] in _WEEKDAYS else _MONTHS, chance)

    def _name(self, sentence: str, chance: random.Random) -> tuple[int, int, str] | None:
        return self._entity("PER", sentence, chance)

    def _place(self, sentence: str, chance: random.Random) -> tuple[int, int, str] | None:
        return self._entity("LOC", sentence, chance)

    def _negation(self, sentence: str, _: random.Random) -> tuple[int, int, str] | None:
        if found := _DENIAL.search(sentence):
            return *found.span(), found[1]
        if found := _AUXILIARY.search(sentence):
            return *found.span(), f"{found[0]} not"
        if (found := _PAST.search(sentence)) and (lemmas := getAllLemmas(found[0]).get("VERB")):
            return *found.span(), f"did not {lemmas[0]}"
        return None

    def _direction(self, sentence: str, _: random.Random) -> tuple[int, int, str] | None:
        found = _DIRECTION.search(sentence)
        return (*found.span(), _OPPOSITE[found[0]]) if found else None

    def _entity(self, group: str, sentence: str, chance: random.Random) -> tuple[int, int, str] | None:
        if not (spans := self._spans(group, sentence)):
            return None
        start, end = chance.choice(spans)
        for other in chance.sample(self._sentences, len(self._sentences)):
            for first, last in self._spans(group, other):
                if not any(
                    word in sentence.replace(".", "") for word in other[first:last].replace(".", "").split()
                ):
                    return start, end, other[first:last]
        return None

    def _spans(self, group: str, sentence: str) -> list[tuple[int, int]]:
        return [
            (each["start"], each["end"])
            for each in self._tagger(sentence)
            if each["entity_group"] == group and each["score"] > 0.95 and each["end"] - each["start"] > 1
        ]

    @cached_property
    def _tagger(self) -> Any:
        from transformers import pipeline

        return pipeline("token-classification", _TAGGER, aggregation_strategy="first")


def _other(word: str, choices: Sequence[str], chance: random.Random) -> str:
    return chance.choice([each for each in choices if each != word])
