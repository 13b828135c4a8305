"""What a figure is of: its noun, its verb, and the other words of its clause."""

import re
from dataclasses import dataclass

from teller.text.sentences import words
from teller.text.vocabulary import MONTHS, PHRASE_ENDS, is_past, is_plural, stem, word_before, words_after

# What became of those counted. Two counts with different outcomes are never of the same thing.
_OUTCOMES = {
    word: group.split()[0]
    for group in (
        """dead kill kills killed killing die dies died dying death deaths fatalities toll lives bodies
        perished drowned drown drowns murdered slain""",
        "injured injure injures injuring injuries wound wounds wounded wounding hurt hurts",
        "missing unaccounted",
        "arrested arrest arrests arresting detain detains detained detaining",
        "rescued rescue rescues rescuing survived survivors",
        """displaced displace displaces displacing evacuate evacuates evacuated evacuating evacuation
        evacuations evacuees homeless flee fled""",
        "infected infections cases sickened",
        "hospitalised hospitalized hospitalisations hospitalizations",
        "abducted abduct abducts kidnapped kidnap kidnaps",
    )
    for word in group.split()
}
_SAME_NOUN = {
    stem(word): group.split()[0]
    for group in (
        "people person persons individuals others victims",
        "job jobs posts positions roles staff workers employees workforce personnel",
        "home homes houses properties dwellings flats apartments households",
        "pupil pupils students schoolchildren children child kids youngsters",
        "troops soldier soldiers servicemen",
        "resident residents inhabitants population citizens",
        "passenger passengers travellers travelers riders",
        "fan fans spectators supporters crowd attendance",
        "protester protesters protestors demonstrators marchers",
        "migrant migrants immigrants refugees",
        "vehicle vehicles cars",
        "aircraft planes jets",
        "ship ships vessels boats",
        "shop shops stores outlets branches",
        "firm firms companies businesses",
        "country countries nations",
        "vote votes ballots",
        "prisoner prisoners inmates detainees",
        "officer officers police policemen",
        "jail jailed sentence sentenced imprisoned imprisonment",
    )
    for word in group.split()
}
_ALSO_COUNTED = words("men women adults patients teachers doctors nurses voters members families civilians")
# These may stand between a number and its noun: "40 more schools".
_BEFORE_A_NOUN = words("more fewer of the its their his her our those these such")
_CLAUSE_END = re.compile(
    r"[;:()—!?]|[.,](?!\d)|\s[-–]\s|\b(?:and|but|while|whereas|with|including|as|after|when)\b", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_REACH = 80
_ATTAINING = frozenset(
    map(
        stem, words("got gets won wins received reached raised secured made hit polled scored sold drew took")
    )
)
# These say nothing of what a figure is about.
_NO_TOPIC = PHRASE_ENDS | MONTHS | words("year years month months week quarter per cent percent net total")


@dataclass(frozen=True)
class Counted:
    noun: str = ""
    """The stem of what is counted, with one word standing for its synonyms."""
    outcome: str = ""
    """"dead", "injured" and the like."""
    near: frozenset[str] = frozenset()
    """The stems of the nearest few words."""
    clause: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Topic:
    """What a figure is said of, as stems."""

    lead: frozenset[str] = frozenset()
    """The words that name it, which as a rule come before the figure."""
    clause: frozenset[str] = frozenset()

    def matches(self, other: "Topic") -> bool:
        """Whether both plainly speak of one thing. "UK exports" and "UK imports" do not."""
        if not self.lead & other.lead:
            return not (self.lead or other.lead) and self.clause == other.clause
        return self.lead <= other.clause or other.lead <= self.clause


def topic_of(
    text: str,
    start: int,
    end: int,
    floor: int,
    ceiling: int,
    ignored: frozenset[str] = frozenset(),
    may_follow: bool = False,
    is_date: bool = False,
) -> Topic:
    """The topic of the figure at `start:end`. It `may_follow` the figure, as in "a 12% drop in crime"."""
    leading = _CLAUSE_END.split(text[max(floor, start - _REACH) : start])[-1]
    trailing = _CLAUSE_END.split(text[end : min(ceiling, end + _REACH)])[0]
    # A date belongs to its verb: what opened in March may have been announced in January.
    before, after = (
        _roots(
            [
                word
                for word in _WORD.findall(part.lower())
                if word not in _NO_TOPIC and word not in ignored and (is_date or not is_past(word))
            ]
        )
        for part in (leading, trailing)
    )
    return Topic(before | after if may_follow or not before else before, before | after)


def described_by(text: str, number_end: int, end: int) -> str:
    """The stem of the noun after a hyphenated measure, as in "a 20-week ban", or "" when there is none."""
    if text[number_end : number_end + 1] != "-":
        return ""
    found = noun_after(text, end, is_single=True)
    return _root(found[0].lower()) if found else ""


def is_attained(subject: Counted) -> bool:
    """Whether the figure is said to have been reached, and is not only a target."""
    return bool(subject.clause & _ATTAINING)


def is_often_counted(word: str) -> bool:
    word = word.lower()
    is_noun = is_plural(word) and (stem(word) in _SAME_NOUN or word in _ALSO_COUNTED)
    return is_noun or (
        word in _OUTCOMES and (is_past(word) or word in ("dead", "missing", "deaths", "cases"))
    )


def is_outcome(word: str) -> bool:
    return word.lower() in _OUTCOMES


def noun_after(text: str, position: int, is_single: bool = False) -> tuple[str, int] | None:
    """The noun counted by a number that ends at `position`, and its end: "schools" in "40 rural schools"."""
    if joined := re.match(r"-([a-z]{2,20})\b", text[position : position + 24]):
        return joined[1], position + joined.end()
    phrase: list[tuple[str, int]] = []
    for word in words_after(text, position):
        position += len(word) + 1
        if not phrase and word.lower() in _BEFORE_A_NOUN:
            continue
        if word.lower() in PHRASE_ENDS or (is_single and phrase and (is_past(word) or is_plural(word))):
            break
        if is_plural(word):
            return word, position
        phrase.append((word, position))
    nouns = [each for each in phrase if not (is_past(each[0].lower()) or each[0].endswith(("ly", "ing")))]
    return nouns[-1] if nouns and nouns[0] == phrase[0] and not is_outcome(nouns[0][0]) else None


def subject_of(text: str, start: int, end: int, floor: int, ceiling: int, noun: str) -> Counted:
    """The subject of the figure at `start:end`. Its neighbours end at `floor` and begin at `ceiling`."""
    leading = _CLAUSE_END.split(text[max(floor, start - _REACH) : start])[-1]
    trailing, *rest = _CLAUSE_END.split(text[end : min(ceiling, end + _REACH)])
    before, after = _WORD.findall(leading.lower()), _WORD.findall(trailing.lower())
    # In "kills 40 injures 14" the second verb is the next figure's.
    if not rest and ceiling < min(len(text), end + _REACH) and any(map(is_outcome, before[-1:])):
        after = after[:-1]
    kept_before, kept_after = ([word for word in each if word not in PHRASE_ENDS] for each in (before, after))
    nearest = [*kept_before[-1:], *kept_after[:4], *kept_before[-2::-1][:7]]
    if after and is_outcome(after[0]) and not is_outcome(word_before(text, start)):
        nearest.insert(0, after[0])
    outcome = next((_OUTCOMES[word] for word in nearest if word in _OUTCOMES), "")
    near = [noun.lower(), *kept_after[:2]] if noun else kept_after[:1] + kept_before[-2:]
    clause = kept_before + kept_after + ["against"] * ("against" in after[:2])
    counted = _root(noun.lower()) if is_plural(noun) or stem(noun.lower()) in _SAME_NOUN else ""
    return Counted(counted, outcome, _roots(near), _roots(clause))


def _root(word: str) -> str:
    word = re.sub(r"ies$", "y", word) if stem(word) not in _SAME_NOUN and word not in _OUTCOMES else word
    return _OUTCOMES.get(word) or _SAME_NOUN.get(stem(word), stem(word))


def _roots(found: list[str]) -> frozenset[str]:
    return frozenset(map(_root, found))
