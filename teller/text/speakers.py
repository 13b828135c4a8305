"""Telling a speaker, such as "the city's police chief", from other words that can stand before "said"."""

import re

from teller.text.doubt import doubts
from teller.text.facts import MONTHS, WEEKDAYS
from teller.text.nouns import DOCUMENTS, can_speak, is_plural, is_thing_noun, singular
from teller.text.sentences import words

PRONOUNS = words("he she it they")
_MAX_WORDS = 12
_LINK = re.compile(r" (?:of|for|at|in|from|with|by|on) ")
_DETERMINERS = words("a an the his her its their one another")
# Any of these makes the words a clause, or dates what was said to a time that has passed.
_NEVER_IN_A_SPEAKER = words(
    """
    am is are was were be been being have has had do does did would can could might must shall should to
    but or so yet as than like because although though while when where why how what which whom whose that
    this these those there here then after before since once despite against about over under per
    i we you me him them he she it they my our your any anyone anybody anything someone something everyone
    said say says told tell tells think thinks believe believes insist insists hear hears heard hope hopes
    fear fears claim claims admit admits ask asks make makes made let lets
    earlier early initial previous original old outdated
    """
)
# Capitals at the start of a sentence do not make these names.
_NOT_NAMES = (
    words("some many most all both each others today yesterday tonight now still often sometimes instead")
    | MONTHS - words("april may june")
    | WEEKDAYS
)
_LOOKS_LIKE_A_VERB = re.compile(r"[a-z]{3,}(?:ed|ing|ly)|[a-z]{2,}[^sui'’]s")
_NOT_VERBS = words("acting leading ranking governing ruling housing polling shipping retired family daily")
_COMPOUNDING = words("news rights affairs arms sports operations communications customs services")
_PARTICLES = words("and de van von der bin al da la")
_AFTER_THE_HEAD = re.compile(r", | (?:of|for|at|in|from|with|on|to|who|whose|that|and|based) ")
_WHO_DOES = re.compile(
    r"""who\ (?:
        chairs | leads | led | runs | heads | represents | works | studies | teaches | owns | lives | serves
        | directs | manages | oversees | is\ (?:the|an?|running)
    )\b""",
    re.VERBOSE,
)
_SAYS_MORE = re.compile(
    r"""
    \b(?:but|yet|though|although|however|despite|before|later|since|said|says)\b
    | ,\ (?:and|as)\  | [;:?"“]
    """,
    re.VERBOSE,
)
_SETTING_WORDS = words(
    """
    in at on during to from of with for and a an the his her its their call conference briefing e-mail email
    interview speech rally hearing meeting event debate program programme show press phone floor post tweet
    remarks video written morning afternoon evening night today yesterday social radio blog
    """
)


def is_speaker(phrase: str) -> bool:
    """Whether the phrase is plainly a name, or a noun phrase for a person, an organisation or a document."""
    if phrase.lower() in PRONOUNS:
        return True
    tokens = phrase.split()
    if not 0 < len(tokens) <= _MAX_WORDS or doubts(phrase) or re.search(r"[^\w\s’'.&/-]", phrase):
        return False
    if any(_rules_out(token, at) for at, token in enumerate(tokens)):
        return False
    first, *rest = _LINK.split(phrase)
    ends = [first, *rest[-1:]]
    return all(_ends_in_a_source(part) and not _is_two_phrases(part.split()) for part in ends)


def _rules_out(token: str, position: int) -> bool:
    if token.isupper() and len(token) > 1:
        return False
    if token in {"will", "may", "who"} or token.lower() in _NEVER_IN_A_SPEAKER or token == "Who":
        return True
    if position == 0 and token.lower() in words("in on at for from with by and even just"):
        return True
    if re.fullmatch(r"\w{3,}(?:[ae]nt|ed|al|ing|ous|ate)ly", token):
        return True
    known = token in _NOT_VERBS | _COMPOUNDING or can_speak(token)
    return bool(_LOOKS_LIKE_A_VERB.fullmatch(token)) and not known


def _ends_in_a_source(phrase: str) -> bool:
    last = phrase.split()[-1]
    is_name = any(letter.isupper() for letter in last) and last.lower() not in _NOT_NAMES | _DETERMINERS
    return (is_name and not re.search(r"['’]s$", last)) or can_speak(last)


def _is_two_phrases(tokens: list[str]) -> bool:
    """Whether a thing is followed by a speaker, as in "A man officials say..." or "The van Lee said..."."""
    if len(tokens) < 2:
        return False
    first, before, last = tokens[0].lower(), tokens[-2], tokens[-1]
    if first in {"a", "an"} and can_speak(last) and is_plural(last) and last.islower():
        return True
    if first.endswith("s") and is_thing_noun(singular(first)) and first not in _COMPOUNDING:
        return True
    is_plain_word = (
        before.islower() and before not in _DETERMINERS | _PARTICLES and "'s" not in before.replace("’", "'")
    )
    return last[0].isupper() and not can_speak(last) and is_plain_word and not can_speak(before)


def is_role(phrase: str) -> bool:
    """Whether the words between commas only describe a speaker: "the mayor", "R-Ohio", "who runs a shop"."""
    if doubts(phrase) or _SAYS_MORE.search(phrase):
        return False
    head = _AFTER_THE_HEAD.split(phrase.rstrip(","))[0].split()
    if phrase.startswith("who "):
        return bool(_WHO_DOES.match(phrase))
    is_name = all(word[0].isupper() or word[0].isdigit() for word in head)
    return bool(head) and (is_name or (can_speak(head[-1]) and not {"the", "a", "an"} & set(head[1:])))


def is_setting(phrase: str) -> bool:
    """Whether the words after "said" only tell where: "in a speech to the union", "on CNN".

    A month or a year is more than that, because it dates what was said.
    """
    tokens = re.findall(r"[\w-]+", re.sub(r"['’]s\b", "", phrase))
    return all(
        (token[0].isupper() and token.lower() not in MONTHS) or token in _SETTING_WORDS or can_speak(token)
        for token in tokens
    ) and not re.search(r'[,:] ["“]', phrase)


def pronouns_for(speaker: str) -> frozenset[str]:
    """The pronouns that could stand for the speaker in what is reported."""
    head = _LINK.split(speaker)[0].split()[-1]
    if singular(head) in DOCUMENTS:
        return frozenset()
    if head.lower() == "they" or (can_speak(head) and is_plural(head)):
        return words("they them their theirs themselves")
    return words("he him his himself she her hers herself it its itself they them their")


def as_written_mid_sentence(speaker: str) -> str:
    """Lowers an opening article. The "An" of the name An Wei stays."""
    first, _, rest = speaker.partition(" ")
    is_article = first == "The" or (first in {"A", "An"} and any(map(can_speak, rest.split())))
    return f"{first.lower()} {rest}" if is_article and rest else speaker
