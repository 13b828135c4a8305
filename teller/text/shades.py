"""The small words that change a claim: "has" and "had", "few" and "a few", "may" and "will"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from teller.text.movements import CHANGES
from teller.text.sentences import words
from teller.text.vocabulary import PHRASE_ENDS, is_participle

# A shade is a point on which two wordings may differ, and the side that one takes: ("has/have", "past").
Shade = tuple[str, str]

# Verbs of state, in the present and the past. For a verb of action, a headline's "approves" is "approved".
_STATES = """
    is/are/am was/were, has/have had, does/do did, lives/live lived, owns/own owned, works/work worked,
    supports/support supported, opposes/oppose opposed, believes/believe believed, leads/lead led,
    holds/hold held, owes/owe owed, wants/want wanted, remains/remain remained, suffers/suffer suffered,
    employs/employ employed, needs/need needed, runs ran, serves/serve served, contains/contain contained,
    controls/control controlled, belongs/belong belonged, earns/earn earned, plans planned, faces faced,
    chairs chaired, exists/exist existed, smokes smoked
"""
_TENSES: dict[str, Shade] = {
    word: (present, tense)
    for present, past in map(str.split, _STATES.split(","))
    for tense, forms in (("present", present), ("past", past))
    for word in forms.split("/")
}
# A wording that has one of these differs from any that has none of its group.
_QUALIFIERS = {
    word: group.split()[0]
    for group in (
        "may might could possibly perhaps",
        "should ought",
        "former ex formerly",
        "allegedly alleged reportedly",
        "hardly barely scarcely rarely seldom",
        "few",
        "little",
        ",",
    )
    for word in group.split()
}
# Two wordings that each have a word of one line differ unless it is the same word.
_CHOICES = {
    word: (choices.split()[0], side.split("/")[0])
    for choices in (
        "all/every/each most many some/several",
        "will would can must",
        "before after",
        "always often/usually sometimes",
    )
    for side in choices.split()
    for word in side.split("/")
}
_ARTICLES = words("a an the")
_MAY_BE_IDLE = _ARTICLES | words("has have")
_COPULAS = words("is are was were be been became become")
# "A cause" is one of several, and "the cause" is the only one.
_UNIQUE_WITH_THE = words("number cause reason leading main primary key factor")
# "A third man" is one more, and "the third man" is one already known.
_ORDINALS = words("second third fourth fifth sixth seventh eighth ninth tenth")
_ADVERBS = words("not never already also just now since still long recently always")


def significant(written: Sequence[str]) -> list[str]:
    """The words less those that a headline would drop: most articles, and the "has" of "has fallen"."""
    lower = [word.lower() for word in written]
    # The A of "vitamin A" is no article.
    return [word for at, word in enumerate(written) if not _is_idle(lower, at) or (at and word == "A")]


def _is_idle(lower: list[str], at: int) -> bool:
    if lower[at] not in _MAY_BE_IDLE:
        return False
    following = [word for word in lower[at + 1 : at + 4] if word not in _ADVERBS] or [""]
    if lower[at] in _ARTICLES:
        is_predicate = at > 0 and lower[at - 1] in _COPULAS
        is_some = lower[at] == "a" and following[0] in ("few", "little")
        is_one_more = lower[at] != "the" and _before_an_ordinal(lower, at)
        return not (is_predicate or is_some or is_one_more or following[0] in _UNIQUE_WITH_THE)
    return is_participle(following[0])


def _before_an_ordinal(lower: list[str], at: int) -> bool:
    """True of the article in "a third man", but not in the share "a third of voters"."""
    ordinal, noun = [*lower[at + 1 : at + 3], "", ""][:2]
    return ordinal in _ORDINALS and bool(noun) and noun not in PHRASE_ENDS


def shades_of(written: Sequence[str]) -> frozenset[Shade]:
    return frozenset(_shades([word if word == "May" else word.lower() for word in written]))


def _shades(lower: list[str]) -> Iterator[Shade]:
    for at, word in enumerate(lower):
        before = lower[at - 1] if at else ""
        if word in _TENSES and before not in ("has", "have", "had", "to", "will", *_COPULAS, *_ARTICLES):
            yield _TENSES[word]
        elif word in _QUALIFIERS:
            is_some = before == "a" and word in ("few", "little")
            yield "qualifier", f"a {word}" if is_some else _QUALIFIERS[word]
        elif word in _CHOICES:
            yield _CHOICES[word]
        elif (
            word in _ARTICLES
            and at + 1 < len(lower)
            and (_before_an_ordinal(lower, at) or not _is_idle(lower, at))
        ):
            yield f"article of {lower[at + 1]}", "the" if word == "the" else "a"
    if changes := [CHANGES[word] for word in lower if word in CHANGES]:
        yield "changes", " ".join("up" if sense > 0 else "down" for sense, _ in groupby(changes))
    if "will" in lower or "to" in lower:
        yield "future", "will" if "will" in lower else "to"


def same_shades(one: frozenset[Shade], other: frozenset[Shade]) -> bool:
    these, those = _sides(one), _sides(other)
    if these.pop("qualifier", None) != those.pop("qualifier", None):
        return False
    # A headline's "to close" is "will close", but "closed" is not.
    if {these.pop("future", None), those.pop("future", None)} == {frozenset({"will"}), None}:
        return False
    return all(these[point] == those[point] for point in these.keys() & those.keys())


def _sides(shades: frozenset[Shade]) -> dict[str, frozenset[str]]:
    sides: dict[str, frozenset[str]] = defaultdict(frozenset)
    for point, side in shades:
        sides[point] |= {side}
    return sides
