"""Which way a figure moved: "rose by 5%", "fell to 5%", "a loss of £4m", "cut 400 jobs"."""

import re
from dataclasses import dataclass, field
from typing import Literal

from teller.text.counted import Topic, topic_of
from teller.text.hedges import follows_a_denial
from teller.text.sentences import words
from teller.text.units import is_currency
from teller.text.vocabulary import is_past


def _senses(up: str, down: str) -> dict[str, int]:
    return dict.fromkeys(up.split(), 1) | dict.fromkeys(down.split(), -1)


# A figure straight after one of these is the size of a change: "fell 5%".
CHANGES = _senses(
    """rise rises rose risen rising grow grows grew grown growing increase increases increased increasing
    climb climbs climbed climbing jump jumps jumped surge surges surged soar soars soared expand expands
    expanded rallied leapt spiked swelled widened strengthened""",
    """fall falls fell fallen falling drop drops dropped dropping decline declines declined declining
    decrease decreases decreased decreasing shrink shrinks shrank shrunk shrinking contracted slide slid
    slides slip slips slipped dip dips dipped plunge plunges plunged plummet plummets plummeted tumble
    tumbles tumbled slump slumps slumped sank narrowed weakened eased""",
)
# These need "by" or "to", since "raised £4m" is no change.
_CAUSED_CHANGES = _senses(
    "raise raises raised raising lift lifts lifted boost boosts boosted hike hikes hiked up",
    "cut cuts cutting reduce reduces reduced reducing lower lowers lowered slash slashes slashed down",
)
_CHANGE_NOUNS = _senses(
    "rise increase jump surge growth gain hike expansion uptick",
    "fall drop decline decrease cut reduction contraction slump dip plunge",
)
_COMPARATIVES = _senses("higher more", "lower less fewer")
_GAINS = _senses(
    """create creates created creating add adds added adding gain gains gained hire hires hired hiring
    recruit recruits recruited open opens opened""",
    """cut cuts cutting axe axes axed shed sheds lose loses lost losing fired sack sacks sacked slash slashes
    slashed eliminate eliminates eliminated close closes closed shut shuts""",
)
_BALANCES = _senses("profit profits surplus", "loss losses deficit")
_MOVING_WORDS = frozenset(CHANGES | _CAUSED_CHANGES | _CHANGE_NOUNS | _COMPARATIVES | _GAINS)
_MOVING_OR_BALANCE_WORDS = _MOVING_WORDS.union(_BALANCES)
# "Inflation fell to 3%" and "prices rose by 3%" say the same.
_RATES_OF_CHANGE = words("inflation growth pace increase increases rises gains")
# In "shot down 40 drones" and "makes up 40%" the word belongs to the verb.
_BEFORE_UP_OR_DOWN = words("is are was were be been went gone go goes closed ended edged ticked inched")
_PHRASAL_VERBS = words("make makes making take takes taking taken give gives pay puts sets use uses write")
_ENDS_AN_OBJECT = words("and but or as after while when that which who to by from than because")

_WORDS_BEFORE = re.compile(r"(?:\b[A-Za-z][\w'’-]{0,20}\s){1,6}\Z")
_WORDS_AFTER = re.compile(r"(?:\s[A-Za-z][\w'’-]{0,20}){1,4}")
_LEVEL = re.compile(r"above|below|under|past|beyond", re.IGNORECASE)
_REACH = 70


@dataclass(frozen=True)
class Movement:
    direction: int = 0
    """1 for up, -1 for down, and 0 when the text does not say."""
    measure: Literal["by", "to", "from", ""] = ""
    """Whether the figure is the size of the change, or a level at one end of it."""
    balance: int = 0
    """1 for a profit or surplus, and -1 for a loss or deficit."""
    is_rate: bool = False
    """What moved is itself a rate of change, such as inflation."""
    topic: Topic = field(default_factory=Topic)
    phrase: str = ""
    """The figure with the words that say all this."""


def movement_of(text: str, start: int, end: int, floor: int, ceiling: int, kind: str) -> Movement:
    """How the figure at `start:end` moved. Its neighbours end at `floor` and begin at `ceiling`."""
    leading = _WORDS_BEFORE.search(text, max(floor, start - _REACH), start)
    trailing = _WORDS_AFTER.match(text, end, ceiling)
    before, after = (found[0].lower().split() if found else [] for found in (leading, trailing))
    # "Dropped 20,000 to 385,000" counts no things that were dropped.
    direction, measure, back = _change_before(before, "" if after == ["to"] else kind)
    ahead = 0
    if not direction:
        direction, measure, ahead = _change_after(after, kind)
    if measure == "by" and _LEVEL.match(text, start):
        measure = "to"  # "fell below 5%"
    balance = 0
    if is_currency(kind):
        balance, balance_back, balance_ahead = _balance(before, after)
        back, ahead = max(back, balance_back), max(ahead, balance_ahead)
    opens = start - sum(len(word) + 1 for word in before[len(before) - back :])
    closes = end + sum(len(word) + 1 for word in after[:ahead])
    if follows_a_denial(text, opens + len(before[-back]) + 1 if back else start):
        direction, measure, balance = 0, "", 0
    is_noun = bool(ahead) or before[-1:] == ["of"]
    ignored = _MOVING_OR_BALANCE_WORDS if balance else _MOVING_WORDS
    return Movement(
        direction,
        measure,
        balance,
        not _RATES_OF_CHANGE.isdisjoint(before[: len(before) - back]),
        topic_of(text, start, end, floor, ceiling, ignored, may_follow=is_noun),
        text[opens:closes],
    )


def _change_before(before: list[str], kind: str) -> tuple[int, Literal["by", "to", "from", ""], int]:
    """The direction and measure that the words before a figure give it, and how many words say so."""
    last = before[-1] if before else ""
    if last in ("by", "to", "from", "of"):
        senses = _CHANGE_NOUNS if last == "of" else CHANGES | _CAUSED_CHANGES
        for back, word in enumerate(reversed(before[-6:-1]), 2):
            if word in _ENDS_AN_OBJECT:
                break
            is_particle = word in ("up", "down") and back > 2
            is_object = last == "of" and back > 2 and before[1 - back] != "in"
            if word in senses and not (is_particle or is_object):
                return senses[word], "to" if last == "to" else "from" if last == "from" else "by", back
            if is_past(word):
                break  # "the cut was backed by 40%"
        return 0, "", 0
    back = 2 if len(before) > 1 and (last.endswith("ly") or last in ("another", "just", "only")) else 1
    verb, earlier = (["", "", "", *before])[-back], (["", "", "", *before])[-back - 1]
    if verb in CHANGES and (
        kind != "count" or verb not in ("dropped", "drops", "drop", "contracted", "sank")
    ):
        return CHANGES[verb], "by", back
    if verb in ("up", "down"):
        is_phrasal = kind == "count" or is_past(earlier) or earlier in _PHRASAL_VERBS
        if earlier in _BEFORE_UP_OR_DOWN or not is_phrasal:
            return _CAUSED_CHANGES[verb], "by", back
    if verb == "off" and earlier in ("laid", "lay", "lays", "laying"):
        return -1, "", back + 1
    if verb in _GAINS and (kind == "count" or not verb.startswith(("open", "clos", "shut"))):
        return _GAINS[verb], "", back
    return 0, "", 0


def _change_after(after: list[str], kind: str) -> tuple[int, Literal["by", ""], int]:
    """The same from the words after it: "a 12% drop", "12% lower", "400 jobs were cut"."""
    if after and after[0] in _COMPARATIVES:
        return _COMPARATIVES[after[0]], "by", 1
    for ahead, word in enumerate(after, 1):
        if kind == "count" and word in _GAINS and is_past(word) and ahead > 1:
            return _GAINS[word], "", ahead
        if kind != "count" and word in _CHANGE_NOUNS and ahead <= 2:
            return _CHANGE_NOUNS[word], "by", ahead
        if word in _ENDS_AN_OBJECT or word in ("in", "of", "on", "at", "for", "the", "a", "not"):
            break
    return 0, "", 0


def _balance(before: list[str], after: list[str]) -> tuple[int, int, int]:
    """Whether a sum is a profit or a loss, and how many words before and after it say so."""
    for ahead, word in enumerate(after[:3], 1):
        if word in _BALANCES:
            return _BALANCES[word], 0, ahead
        if word in _ENDS_AN_OBJECT:
            break
    if before[-1:] in (["lost"], ["loses"]):
        return -1, 1, 0
    for back, word in enumerate(reversed(before[-4:]), 1):
        if word in _BALANCES:
            return _BALANCES[word], back, 0
    return 0, 0, 0


def are_opposite(one: Movement, other: Movement) -> bool:
    """Whether one went up and the other down, or one is a profit and the other a loss."""
    if one.balance * other.balance < 0:
        # "Profit fell 5%" may be "losses rose 5%".
        return one.direction * other.direction >= 0 or one.measure != "by"
    if one.balance and other.balance and not (one.measure and other.measure):
        return False  # "losses rose to £4m" is "lost £4m"
    if "from" in (one.measure, other.measure):
        return False  # a rise and a forecast fall begin at the same level
    return one.direction * other.direction < 0 and one.is_rate == other.is_rate


def are_change_and_level(one: Movement, other: Movement) -> bool:
    """Whether one is the size of a change, and the other the level that it led to."""
    return {one.measure, other.measure} == {"by", "to"} and one.is_rate == other.is_rate
