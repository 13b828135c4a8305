"""The figures that an account gives, each read once with the words around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from teller.stories.records import Account, Excerpt
from teller.text.ages import aged_person
from teller.text.figures import Figure, figures_in
from teller.text.numerals import numerals_in
from teller.text.partial_counts import is_a_part, is_one_of_a_list
from teller.text.quantities import quantities_in
from teller.text.sentences import sentence_spans
from teller.text.terms import Term, keys_of, terms_in
from teller.text.tolls import is_a_long_total, is_of_another_time, toll_of
from teller.text.trimmings import is_link, without_outlet

_MOST_CHARACTERS, _LONGEST_SENTENCE, _MOST_MENTIONS = 20_000, 700, 80
_OPENING = 2


@dataclass(frozen=True, eq=False)
class Mention:
    """One figure in a headline or sentence."""

    account: Account
    sentence: str
    position: int
    """0 for the headline, and then the sentence's number."""
    figure: Figure
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.figure.wording)

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.account, self.sentence, self.figure.wording)

    @property
    def is_in_the_opening(self) -> bool:
        return self.position <= _OPENING

    @cached_property
    def toll(self) -> str:
        """What it is a running count of, if it is one."""
        return toll_of(self.figure, self.sentence)

    @cached_property
    def sort(self) -> str:
        """Figures of different sorts never give one fact."""
        return self.toll or f"{self.figure.kind}/{self.figure.per}"

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The rest of its sentence."""
        return tuple(
            each for each in terms_in(self.sentence) if each.end <= self.start or self.end <= each.start
        )

    @cached_property
    def weights(self) -> dict[str, float]:
        return {term.key: term.weight for term in self.terms}

    @cached_property
    def dates(self) -> frozenset[str]:
        return frozenset(term.key for term in self.terms if term.kind == "date")

    @cached_property
    def event(self) -> tuple[Term, ...]:
        """The words of its sentence and its headline."""
        terms = (*self.terms, *terms_in(sentences_of(self.account)[0]))
        return tuple(term for term in terms if term.kind != "number")

    @cached_property
    def setting(self) -> frozenset[str]:
        """The keys of its sentence and of its account's opening."""
        return keys_of(self.sentence) | opening_keys(self.account)

    @cached_property
    def person(self) -> frozenset[str]:
        """The keys of the name of the person whose age it is, if it is an age and they are named."""
        at = self.sentence, self.start, self.end, sentences_of(self.account)[0]
        return aged_person(*at) if self.figure.kind == "age" else frozenset()

    def neighbours(self, each_side: int) -> tuple[Term, ...]:
        at = sum(term.start < self.start for term in self.terms)
        return self.terms[max(0, at - each_side) : at + each_side]

    @cached_property
    def is_the_events_toll(self) -> bool:
        """It is the whole count for the event in the news: no part, no past event's, no total in passing."""
        at, day = (self.sentence, self.start, self.end), self.account.published_at
        years = [each.value for each in figures_in(self.sentence) if each.kind == "year"]
        is_past = any(year < day.year for year in years) or self.figure.when.month not in (0, day.month)
        is_background = is_past or is_of_another_time(*at) or (self.position > 0 and is_a_long_total(*at))
        return (
            bool(self.toll)
            and self.figure.role not in ("from", "by")
            and not (is_background or is_a_part(*at) or is_one_of_a_list(*at))
        )


def sentences_of(account: Account) -> tuple[str, ...]:
    """The headline, which may be empty, and then the text's sentences."""
    return _sentences(account.title, account.text)


@lru_cache(maxsize=4096)
def opening_keys(account: Account) -> frozenset[str]:
    return keys_of(*sentences_of(account)[: _OPENING + 1])


@lru_cache(maxsize=4096)
def mentions_in(account: Account) -> tuple[Mention, ...]:
    """Its amounts in order. Dates are left out, and so are "dozens" and "thousands"."""
    found: list[Mention] = []
    for position, sentence in enumerate(sentences_of(account)):
        if len(found) < _MOST_MENTIONS and numerals_in(sentence):
            found += (Mention(account, sentence, position, *each) for each in _placed(sentence))
    return tuple(found[:_MOST_MENTIONS])


def tolls_in(account: Account) -> list[Mention]:
    """For each thing counted, the event's own count: the only one given, or else the opening's first."""
    tolls: dict[str, list[Mention]] = {}
    for mention in (each for each in mentions_in(account) if each.is_the_events_toll):
        tolls.setdefault(mention.toll, []).append(mention)
    return [
        first
        for first, *rest in tolls.values()
        if not any(
            each.figure.value != first.figure.value
            and (each.position == first.position or not first.is_in_the_opening)
            for each in rest
        )
    ]


@lru_cache(maxsize=4096)
def _sentences(title: str, text: str) -> tuple[str, ...]:
    text = text[:_MOST_CHARACTERS]
    sentences = (text[start:end] for start, end in sentence_spans(text) if end - start <= _LONGEST_SENTENCE)
    headline = without_outlet(title) if len(title) <= _LONGEST_SENTENCE else ""
    return headline, *(each for each in sentences if not is_link(each))


def _placed(sentence: str) -> Iterator[tuple[Figure, int]]:
    quantities = iter(quantities_in(sentence))
    for figure in (each for each in figures_in(sentence) if each.kind not in ("year", "day")):
        # The figures come in their quantities' order, and a range's wording may begin before its first.
        starts = (
            sentence.find(figure.wording, max(0, each.start - 8), each.start + len(figure.wording))
            for each in quantities
        )
        start = next((each for each in starts if each >= 0), -1)
        if start >= 0 and figure.shape != "vague":
            yield figure, start
