"""Numbers that are not amounts: names such as "Route 40" and "Covid-19", and the "one" of "no one"."""

import re
from itertools import takewhile

from teller.text.counted import is_often_counted, is_outcome
from teller.text.numerals import Numeral
from teller.text.sentences import words
from teller.text.vocabulary import (
    MONTHS,
    NAMING_WORDS,
    PHRASE_ENDS,
    WEEKDAYS,
    is_past,
    is_plural,
    word_before,
    words_after,
)

# Part of a longer code: "G7", "F-16", "#4", "1.2.3", a link.
_CODE_BEFORE = re.compile(r"(?:[\w#@]|[^\W\d][-‐‑–/.]|[0-9][-–.:,]|[/=_])\Z")
_WORD_THEN_DASH = re.compile(
    r"\b(?:to|and|or|under|over|sub|top|about|in|magnitude)-\Z|[0-9]/\Z|[A-Z][a-z]{0,9}=\Z"
)
_CODE_AFTER = re.compile(r"[.:][0-9]|\([a-z]\)|['’]s\b|/[0-9]{1,4}/")
_STREET_AFTER = re.compile(r"(?:\s[A-Z][a-z]+){1,2}\s(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard)\b")
_STAGE_BEFORE = re.compile(r"\b(?:(?:round|class)\sof|(?P<last>last|final))\s\Z", re.IGNORECASE)
_SCORE_AFTER = re.compile(r"[-–][0-9]{1,3}\b")
# "Last week 12 died" holds a count, though "week 12" is a name.
_BEFORE_A_PLAIN_NOUN = words("a an the last this next that each every per one same its their his her")
_OPENS_A_COUNT = words(
    "another nearly almost roughly approximately exactly top total least fully add get save make take meet"
)
_BEFORE_A_PRONOUN = words(
    "no any every some the this that which each a an another last next new only little loved either"
)
_NOT_COUNTED_BY_ONE = words("another day thing way point side hand time knows wonders thinks")
_BEFORE_A_HALF = words(
    "first second other latter last the back front each either better this that top bottom"
)
# After a preposition these take a number as a label: "at junction 15", "on runway 2".
_PLACES = words(
    """junction exit gate platform terminal pier route highway motorway flight room ward runway lane berth bay
    floor cell wing carriage reactor shaft hangar building tower block sector zone track bus tram apartment"""
)
_BEFORE_A_PLACE = words("at on in near from of off outside inside aboard between")
_VOTE_BEFORE = re.compile(r"\b(?:vot(?:ed|es|ing)|vote\s(?:of|was)|ruled)\s\Z", re.IGNORECASE)
_VOTE_AFTER = re.compile(r"\s(?:vote|ruling|decision)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?:\A|[.!?:\n]\s?|[\"“‘])\Z")


def is_designation(text: str, numeral: Numeral, start: int, has_unit: bool, follows_amount: bool) -> bool:
    """Whether the numeral, which with its sign and currency begins at `start`, names and does not count."""
    window = max(0, start - 12)
    is_money = has_unit and start < numeral.start
    is_joined = _CODE_BEFORE.search(text, window, start) and not _WORD_THEN_DASH.search(text, window, start)
    if is_joined and not (follows_amount or is_money):
        return True
    if _CODE_AFTER.match(text, numeral.end):
        return True
    if numeral.form == "vague" and not has_unit:
        return _ends_a_name(text, numeral)
    if has_unit or start < numeral.start or numeral.scale > 1 or numeral.form not in ("digits", "words"):
        return False
    if numeral.form == "digits" and re.match(r"0[0-9]", text[start : start + 2]):
        return True
    if word_before(text, start).lower() == "per":
        return True  # the base of a rate, as in "50 per 100,000"
    if not text[start : numeral.end].replace(".", "").isalnum():
        return False
    stage = _STAGE_BEFORE.search(text, window, start)
    if stage and not (stage["last"] and any(map(is_plural, words_after(text, numeral.end)[:2]))):
        return True
    return bool(_STREET_AFTER.match(text, numeral.end)) or _follows_a_name(text, numeral)


def _follows_a_name(text: str, numeral: Numeral) -> bool:
    before, after = word_before(text, numeral.start), words_after(text, numeral.end)
    word, opening = before.lower(), numeral.start - len(before) - 1
    counts = bool(after) and is_often_counted(after[0])
    if text[numeral.start - 2 : numeral.start - 1] == "." or word == "no":
        return word == "no" and numeral.form == "digits"
    if before in _PLACES and _labels_a_place(word_before(text, opening).lower(), after):
        return True
    if word in NAMING_WORDS:
        if before.islower():
            is_plain_noun = word != "number" and word_before(text, opening).lower() in _BEFORE_A_PLAIN_NOUN
            return not (counts or is_plain_noun or (after and is_plural(after[0]) and word != "type"))
        return not (counts and word in ("day", "week", "year"))
    if before.islower() or not before or word in PHRASE_ENDS | MONTHS | WEEKDAYS | _OPENS_A_COUNT:
        return False
    if is_outcome(word) or is_past(word) or word.endswith(("'s", "’s")) or numeral.face % 1:
        return False
    if counts or _SCORE_AFTER.match(text, numeral.end) or any(map(is_plural, _until_phrase_end(after))):
        return False
    if numeral.form == "words":
        return text[numeral.start].isupper() and not _is_title_case(text, numeral.start)
    opens = _SENTENCE_END.search(text, max(0, opening - 2), opening)
    return not (_is_title_case(text, numeral.start) or (opens and word.endswith(("s", "ing", "ly"))))


def _labels_a_place(opener: str, after: list[str]) -> bool:
    """True of "at junction 15 killed two" and "the junction 15 crash", but not "at the junction 15 died"."""
    phrase = _until_phrase_end(after)
    if phrase and is_past(phrase[0]):
        return opener not in _BEFORE_A_PLAIN_NOUN and opener not in ("to", "is", "are", "was", "were")
    nouns = list(takewhile(lambda word: not is_past(word), phrase))
    if any(map(is_plural, nouns)) or any(map(is_often_counted, nouns)):
        return False
    return opener in _BEFORE_A_PLACE or (bool(nouns) and opener in ("a", "the"))


def _ends_a_name(text: str, numeral: Numeral) -> bool:
    """True of the "Millions" of "Mega Millions"."""
    before = word_before(text, numeral.start)
    if not (text[numeral.start].isupper() and before[:1].isupper()) or before.lower() in PHRASE_ENDS:
        return False
    is_counting = words_after(text, numeral.end)[:1] in (["of"], ["Of"]) or is_outcome(before)
    return not (is_counting or is_past(before.lower()) or _is_title_case(text, numeral.start))


def is_vote(text: str, start: int, end: int) -> bool:
    """Whether the pair of numbers at `start:end` is the result of a vote, as in "voted 48-52"."""
    return bool(_VOTE_BEFORE.search(text, max(0, start - 10), start) or _VOTE_AFTER.match(text, end))


def _until_phrase_end(found: list[str]) -> list[str]:
    return found[: next((at for at, word in enumerate(found) if word.lower() in PHRASE_ENDS), 3)]


def _is_title_case(text: str, position: int) -> bool:
    """In a headline that capitalises every word, a capital is no sign of a name."""
    near = re.findall(r"(?<=\s)[A-Za-z]{4,}", " " + text[max(0, position - 60) : position + 60])[1:]
    return len(near) >= 2 and not any(word.islower() for word in near)


def is_pronoun(text: str, numeral: Numeral) -> bool:
    """Whether this is the "one" of "no one" or "the one that", and not that of "one person"."""
    if text[numeral.start : numeral.end].lower() != "one":
        return False
    before, after = word_before(text, numeral.start).lower(), words_after(text, numeral.end)
    following = after[0].lower() if after else ""
    if before in _BEFORE_A_PRONOUN - {"only"} or following in _NOT_COUNTED_BY_ONE:
        return True
    if text[numeral.end : numeral.end + 1] == "-":
        return not re.match(r"-in-", text[numeral.end : numeral.end + 4])
    if is_outcome(before) or any(map(is_outcome, after[:2])) or following in ("of", "in", "out", "or", "to"):
        return False
    return not following or following in PHRASE_ENDS


def is_fraction(text: str, numeral: Numeral) -> bool:
    """Whether this is a share, as in "a third of voters", and not "a third term" or "the second half"."""
    written = text[numeral.start : numeral.end].lower()
    before, after = word_before(text, numeral.start).lower(), words_after(text, numeral.end)
    following = after[0].lower() if after else ""
    if text[numeral.end : numeral.end + 1] == "-" or text[max(0, numeral.start - 1) : numeral.start] == "-":
        return False
    if written == "half" and before in _BEFORE_A_HALF:
        return False
    if written[0].isdigit():
        return following == "of"
    if following == "of" or (written.endswith("s") and "quarters" not in written):
        return True
    is_amount = before in (
        "by",
        "than",
        "nearly",
        "almost",
        "about",
        "around",
        "over",
        "under",
        "least",
        "to",
    )
    is_whole_phrase = not following or following in PHRASE_ENDS or (written == "half" and before != "to")
    return (is_amount and is_whole_phrase) or (
        written == "half" and following in ("the", "its", "their", "his", "her", "our", "all")
    )
