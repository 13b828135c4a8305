"""Whether a claim has the names, places, figures and dates of a ruled claim, or others in their stead."""

from collections.abc import Iterator, Sequence
from itertools import product, starmap

from teller.text.agreement import agree
from teller.text.alignment import Span, Texts
from teller.text.developments import is_fresh_incident, tells_a_toll
from teller.text.figures import Figure, figures_in
from teller.text.opposites import denials_in
from teller.text.rumours import clauses_in, numerals_with_neighbours, recurs_daily, without_incidentals
from teller.text.sentences import sentence_spans
from teller.text.terms import Term, keys_of, names_in, terms_in, weight_of
from teller.text.units import same_kind
from teller.text.vocabulary import MONTHS, WEEKDAYS

Name = Sequence[Term]

_ROUNDING, _LEAST_ROUNDED_TOLL = 0.2, 100
_LEAST_RARE_COUNT, _RARE_WORD = 20, 2.3
_FEW_WORDS = 2.0
_IN_ITS_STEAD, _JUST_IN_ITS_STEAD = 0.35, 0.8


def shared_weight(claim: str, text: str) -> float:
    """The weight of the claim's terms that the text has. Rare words weigh most."""
    keys = keys_of(text)
    return weight_of(term for term in terms_in(claim) if term.key in keys)


def shares_only_names(claim: str, text: str) -> bool:
    """Whether the text has the claim's people and places, but next to nothing of what it says of them."""
    keys = keys_of(text)
    return weight_of(each for each in terms_in(claim) if each.key in keys and not each.is_name) < _FEW_WORDS


def covered(claim: str, text: str) -> float:
    """The share of the claim's terms, by weight, that the text has."""
    return shared_weight(claim, text) / (weight_of(terms_in(claim)) or 1)


def has_other_names(ruled: str, text: str) -> bool:
    """Whether the text lacks one of the ruled claim's names or places, and has another in its stead."""
    texts, pairs = Texts(ruled, text), product(absent_names(ruled, text), absent_names(text, ruled))
    if any(texts.fit(_span(one), _span(other)) >= _IN_ITS_STEAD for one, other in pairs):
        return True
    for one in names_in(ruled):
        sharing = [other for other in names_in(text) if _keys(one) & _keys(other)]
        # A bare surname means whoever was named in full before it.
        named = sharing[:1] + [other for other in sharing[1:] if len(other) > 1]
        if named and all(_are_namesakes(one, other) for other in named):
            return True
    return False


def has_other_places(ruled: str, text: str) -> bool:
    """Whether the text lacks one of the ruled claim's places, and has another anywhere in it."""
    added = absent_names(text, ruled)
    if any(starmap(_are_rival_places, product(absent_names(ruled, text), added))):
        return True
    # What is said of California is not said of the United States, if the one stands just where the other did.
    named, texts = {term.key for term in terms_in(text)}, Texts(ruled, text)
    unnamed = (name for name in names_in(ruled) if name[0].place and name[0].key not in named)
    pairs = product(unnamed, (name for name in added if name[0].place))
    return any(texts.fit(_span(one), _span(other)) >= _JUST_IN_ITS_STEAD for one, other in pairs)


def has_other_figures(ruled: str, text: str) -> bool:
    """Whether the text lacks one of the ruled claim's figures, even rounded, and has another of its kind."""
    pairs = product(absent_figures(ruled, text), absent_figures(text, ruled))
    if any(same_kind(one.kind, other.kind) for one, other in pairs):
        return True
    # Ages, ranks and names such as "Route 40" are not amounts.
    texts = Texts(as_worded_in(ruled, text), text)
    fits = (texts.fit(_span([one]), _span([other])) for one, other in product(*texts.unshared("number")))
    return any(fit >= _IN_ITS_STEAD for fit in fits) or _has_other_numeral(texts.claim, text)


def has_other_dates(ruled: str, text: str) -> bool:
    """Whether the text lacks a year, month, day or weekday of the ruled claim, and has another."""
    mine, theirs = _dates(ruled), _dates(text)
    return any(
        mine[unit] - theirs[unit] and theirs[unit] - mine[unit] for unit in mine.keys() & theirs.keys()
    )


def denies(ruled: str, text: str) -> bool:
    """Whether the clauses that have any word of the ruled claim have more denials than it does."""
    return _denials(clauses_in(text), ruled, 1) > _denials([ruled], ruled, 0)


def differs_in_passing(ruled: str, text: str) -> bool:
    """Whether a denial, or a name or number for one of its kind, is changed anywhere near the claim."""
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    if _denials(sentences, ruled, 2) != _denials([ruled], ruled, 0):
        return True
    if all(Texts(ruled, text).unshared("number")):
        return True
    pairs = product(absent_names(ruled, text), absent_names(text, ruled))
    return any(one[0].kind == other[0].kind for one, other in pairs)


def may_be_another_incident(ruled: str, text: str) -> bool:
    """Strikes and floods recur. With no person or figure to know one by, another detail is another event."""
    terms = terms_in(ruled)
    if not is_fresh_incident(ruled) or any(term.kind in ("name", "number") for term in terms):
        return False
    return bool(_amounts(text)) or any(name[0].place for name in absent_names(text, ruled))


def is_routine(ruled: str) -> bool:
    """Whether such events come daily, and this one has no figure that would tell it from the others."""
    return recurs_daily(ruled) and not _has_rare_count(ruled)


def is_stock(ruled: str) -> bool:
    """True of "Police arrested two people": an incident with no name, rare word or figure to know it by."""
    rare = (ruled[term.start : term.end] for term in terms_in(ruled) if term.weight >= _RARE_WORD)
    is_marked = names_in(ruled) or _has_rare_count(ruled) or not all(_is_mishap(f"2 {each}") for each in rare)
    return _is_mishap(ruled) and not is_marked


def absent_figures(claim: str, text: str) -> list[Figure]:
    return [one for one in _amounts(claim) if not any(_agree(one, other) for other in _amounts(text))]


def as_worded_in(ruled: str, text: str) -> str:
    """The ruled claim with its figures rounded, and its names shortened, as the text has them."""
    keys = keys_of(text)
    # Where the two share no name, the place is all that tells one event from another.
    if any(name[-1].key in keys for name in names_in(ruled)):
        ruled = without_incidentals(ruled, text)
    for name in reversed(names_in(ruled)):
        if name[-1].key in keys and not name[0].place:
            first = next(term for term in name if term.key in keys)
            ruled = ruled[: name[0].start] + ruled[first.start :]
    for one, other in list(_roundings(ruled, text)):
        ruled = ruled.replace(one.wording, other.wording, 1)
    return ruled


def absent_names(claim: str, text: str) -> list[Name]:
    """The claim's names of which the text has no word, nor the initials, nor a place within."""
    keys, names = keys_of(text), names_in(text)
    places = [name[0].place for name in names if name[0].place]
    initials = {_initials(name) for name in names}
    return [
        name
        for name in names_in(claim)
        if not (_keys(name) & (keys | initials) or _initials(name) in keys)
        and not (name[0].place and name[0].place.is_country and any(map(name[0].place.meets, places)))
    ]


def _has_other_numeral(ruled: str, text: str) -> bool:
    """Whether each has, beside the same word, digits that the other lacks: "Frozen 2" and "Frozen 4"."""
    mine, theirs = numerals_with_neighbours(ruled), numerals_with_neighbours(text)
    pairs = product(mine.keys() - theirs.keys(), theirs.keys() - mine.keys())
    return any(mine[one] & theirs[other] for one, other in pairs)


def _is_mishap(text: str) -> bool:
    return tells_a_toll(text) or is_fresh_incident(text)


def _has_rare_count(text: str) -> bool:
    return any(each.value >= _LEAST_RARE_COUNT for each in _amounts(text))


def _denials(parts: Sequence[str], ruled: str, fewest_shared: int) -> int:
    """How many are in those parts that share so many terms with the ruled claim."""
    near = (each for each in parts if len(keys_of(each) & keys_of(ruled)) >= fewest_shared)
    return sum(len(list(denials_in(each))) for each in near)


def _are_rival_places(one: Name, other: Name) -> bool:
    """A town that the gazetteer lacks may be in the country, so it is no rival to it."""
    here, there = one[0].place, other[0].place
    if not (here and there):
        return False
    return here.is_country == there.is_country or bool(here.countries and there.countries)


def _span(name: Name) -> Span:
    return name[0].start, name[-1].end


def _are_namesakes(one: Name, other: Name) -> bool:
    """True of "Ann Lee" and "Tom Lee", and of "Ann Lee" and "Ann Ray". "Chris" may be "Christine"."""
    these, those = [term.key[:3] for term in one], [term.key[:3] for term in other]
    if min(len(these), len(those)) < 2:
        return False
    if these[-1] == those[-1]:
        return these[-2] not in those and those[-2] not in these
    return these[0] == those[0] and len(these) == len(those)


def _keys(name: Name) -> set[str]:
    return {term.key for term in name}


def _initials(name: Name) -> str:
    return "".join(term.key[0] for term in name)


def _amounts(text: str) -> list[Figure]:
    return [each for each in figures_in(text) if each.kind not in ("year", "day")]


def _agree(one: Figure, other: Figure) -> bool:
    """Whether they are equal, or one rounds the other. Nobody rounds a small count of the dead."""
    if one.value == other.value:
        return True
    largest = max(abs(one.value), abs(other.value))
    is_toll = largest < _LEAST_ROUNDED_TOLL and (one.subject.outcome or other.subject.outcome)
    if is_toll or not same_kind(one.kind, other.kind) or _digits(one) == _digits(other) > 0:
        return False
    return abs(one.value - other.value) <= _ROUNDING * largest and bool(
        agree(one, other) or agree(other, one)
    )


def _digits(figure: Figure) -> int:
    return len("".join(filter(str.isdigit, figure.wording)).strip("0"))


def _roundings(ruled: str, text: str) -> Iterator[tuple[Figure, Figure]]:
    for one in _amounts(ruled):
        alike = [other for other in _amounts(text) if _agree(one, other) and same_kind(one.kind, other.kind)]
        if alike:
            nearest = min(alike, key=lambda other: abs(other.value - one.value))
            if nearest.wording != one.wording:
                yield one, nearest


def _dates(text: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for term in (term for term in terms_in(text) if term.kind == "date"):
        unit = "weekday" if term.key in WEEKDAYS else "month" if term.key in MONTHS else term.key.split()[0]
        found.setdefault(unit, set()).add(term.key)
    return found
