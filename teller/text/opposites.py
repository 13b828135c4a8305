"""Words that say the reverse of each other, and a statement with its denial put in or taken out."""

import re
from collections.abc import Iterator
from functools import cache

from teller.text.lexicon import inflected, lemmas, root, verb_form
from teller.text.movements import CHANGES

_MORE = """raise boost hike gain up high higher highest more most greater above longer larger largest
    bigger biggest growth improve extend"""
_LESS = """cut reduce lower lowest slash loss lose down low less least fewer below shorter smaller smallest
    reduction"""
# Each line is one scale, with its two ends parted by the bar.
_SCALES = """
    win winner victory beat triumph | lose loser loss defeat
    approve pass accept back support endorse uphold agree adopt | reject block refuse oppose veto overturn
    allow permit grant approve legalise legalize | ban forbid prohibit deny block refuse
    open reopen resume restart begin start launch | close shut halt stop suspend end pause finish cancel
    impose introduce tighten | lift scrap repeal loosen relax ease remove
    escalate intensify worsen | ease calm improve
    guilty convict | innocent acquit clear
    arrest detain jail | release free
    strong stronger strongest strengthen | weak weaker weakest weaken
    good better best | bad worse worst
    hot hotter hottest warm warmer warmest | cold colder coldest cool cooler coolest
    early earlier before first | late later after last
    fast faster fastest accelerate | slow slower slowest
    old older oldest | young younger youngest
    rich richer richest | poor poorer poorest
    safe harmless | dangerous harmful risky
    succeed success successful | fail failure
    positive | negative
    profit surplus | loss deficit
    buy | sell
    import | export
    hire appoint join | fire sack dismiss quit leave
    include | exclude
    alive survive | dead die
    majority | minority
    common frequent | rare
    similar same | different
    mild | severe
    true real genuine authentic | false fake
    praise | criticise criticize condemn
    north northern | south southern
    east eastern | west western
"""
_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_DENIAL = re.compile(
    r"""\b(?: (?P<do>do|does|did)(?:\ not|n['’]t)\ (?P<verb>\w+)
            | (?P<failed>fail(?:s|ed))\ to\ (?P<attempt>\w+)
            | (?P<unable>unable)
            | (?P<short>can['’]t|cannot|won['’]t)
            | (?P<auxiliary>\w+)(?:\ not(?!\ (?:only|just))|n['’]t)
            | (?P<nobody>no[ -]one|nobody) | (?P<none>none|nothing) | (?P<no>no)(?!\ longer|\.|\ \d)
            | never | no\ longer | without
        )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|will|would|can|could|has|have|had)\b")
_WORD = re.compile(r"\b[a-z]+\b")


def are_opposites(one: str, other: str) -> bool:
    one, other = one.lower(), other.lower()
    if any(prefix + a == b and len(a) > 3 for prefix in _PREFIXES for a, b in ((one, other), (other, one))):
        return True
    return any((scale, not end) in _ends(other) for scale, end in _ends(one))


def are_alike(one: str, other: str) -> bool:
    """Whether they are at the same end of a scale, as "rose" and "climbs" are."""
    return bool(_ends(one.lower()) & _ends(other.lower()))


def has_an_opposite(word: str) -> bool:
    return bool(_ends(word.lower()))


def denials_in(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each denial begins and ends, and the words that affirm in its place."""
    for found in _DENIAL.finditer(text):
        if found["do"]:
            tense = {"did": "past", "does": "present"}.get(found["do"].lower())
            affirmed = inflected(found["verb"], tense) if tense else found["verb"]
        elif found["failed"]:
            affirmed = inflected(found["attempt"], "past" if found["failed"].endswith("d") else "present")
        elif found["unable"]:
            affirmed = "able"
        elif found["short"]:
            affirmed = "will" if found["short"].lower().startswith("w") else "can"
        elif found["nobody"] or found["none"] or found["no"]:
            affirmed = (
                "someone" if found["nobody"] else "something" if found[0].lower() == "nothing" else "some"
            )
        else:
            affirmed = found["auxiliary"] or ("with" if found[0].lower() == "without" else "")
        yield *found.span(), affirmed


def ways_to_deny(statement: str) -> Iterator[tuple[int, int, str]]:
    """Where a denial could go, and the words that make it: at each auxiliary, and at each plain verb."""
    found = list(_WORD.finditer(statement))
    plain = [each for each in found if _AUXILIARY.fullmatch(each[0]) or _is_plain_verb(each[0])]
    for each in plain or found:
        word, before = each[0], statement[: each.start()].split()[-1:]
        if _AUXILIARY.fullmatch(word):
            yield *each.span(), f"{word} not"
        elif before and not _AUXILIARY.fullmatch(before[0]) and (verbs := lemmas(word).get("VERB")):
            helper = {"past": "did", "present": "does"}.get(verb_form(word) or "", "do" * (word in verbs))
            if helper:
                yield *each.span(), f"{helper} not {verbs[0]}"


def _is_plain_verb(word: str) -> bool:
    """A word such as "levels" is as often a noun."""
    return verb_form(word) == "past" or (
        "VERB" in lemmas(word) and "NOUN" not in lemmas(word) and word[-3:] != "ing"
    )


def _ends(word: str) -> frozenset[tuple[int, bool]]:
    return frozenset(_scales().get(word) or _scales().get(root(word)) or ())


@cache
def _scales() -> dict[str, set[tuple[int, bool]]]:
    amounts = [
        [*more.split(), *(word for word, sense in CHANGES.items() if sense == side)]
        for more, side in ((_MORE, 1), (_LESS, -1))
    ]
    others = [[side.split() for side in line.split("|")] for line in _SCALES.strip().splitlines()]
    ends: dict[str, set[tuple[int, bool]]] = {}
    for scale, sides in enumerate([amounts, *others]):
        for end, side in enumerate(sides):
            for form in (form for word in side for form in (word, root(word))):
                ends.setdefault(form, set()).add((scale, bool(end)))
    return ends
