"""Telling a speaker, such as "the city's police chief", from other words that can stand before "said"."""

import re

from teller.text.doubt import doubts
from teller.text.facts import MONTHS, WEEKDAYS
from teller.text.names import mentions_in
from teller.text.nouns import (
    DOCUMENTS,
    RELATIVES,
    can_speak,
    is_person_noun,
    is_plural,
    is_thing_noun,
    singular,
)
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
# A phrase that opens with one of these is no speaker, and describes none.
_PREPOSITIONS = words(
    """
    in on at for from with by of to as and or but nor than even just during across among amid around near
    outside inside within throughout through beyond behind between via upon into off above below along
    alongside apart aside besides unlike like plus minus versus including excluding barring counting
    following regarding concerning given compared except save per
    """
)
_MORE_THAN_A_SPEAKER = re.compile(
    r"""
    # A phrase that sets the scene: "Quoted in The Bugle", "Last week Acme".
    ^(?:[A-Z][a-z]{3,}(?:ed|ing)|Seen|Shown|Born|Known|Back|Elsewhere|Later)\ (?:in|on|at|by|from|for|with)\b
    | ^(?:[Ll]ast|Next|Yesterday|Tonight|Now|Meanwhile|Says|Said)\  | ^Today\ (?!(?:[Ss]how|host)\b)
    # In "Half of voters say..." the share is the news.
    | ^(?i:half|most|(?:a|one)[\ -](?:third|quarter|fifth|majority))\ | \b(?:percent|per\ cent)\b
    # An apostrophe stands inside a word or after a plural. Any other is a quotation mark.
    | (?<![\w.])['’](?![A-Z][\w\ ]*['’]\ ) | ^\W | ^I['’]
    # A photograph's credit, a table's cells or the last sentence has run into the name.
    | \b(?:[Cc]aption|[Cc]opyright|SUPPLIED)\b | \ \d[\d/]{0,4}(?<!\d{4})\ [A-Z] | [a-z]{6}\.\ \w
    """,
    re.VERBOSE,
)
_VENUE_AFTER_A_SPEAKER = re.compile(
    r"\ (?:in\ (?:an?\ )?(?:statement|interview|court)|on\ (?:Instagram|Twitter|Facebook)|EXCLUSIVELY)\b.*",
    re.VERBOSE,
)
_REGION = re.compile(r"[A-Z][\w.-]*(?: [A-Z][\w.-]*){0,2}")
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
    if _MORE_THAN_A_SPEAKER.search(phrase) or _has_stray_closing_mark(phrase):
        return False
    if any(_rules_out(token, at) for at, token in enumerate(tokens)):
        return False
    first, *rest = _LINK.split(phrase)
    ends = [first, *rest[-1:]]
    return all(_ends_in_a_source(part) and not _is_two_phrases(part.split()) for part in ends)


def _has_stray_closing_mark(phrase: str) -> bool:
    return bool(re.search(r"[^sS]['’](?!\w)", phrase)) and not re.search(r" ['’]\w", phrase)


def without_venue(speaker: str) -> str:
    """The speaker alone, from "Ann Lee in an interview with the BBC"."""
    return _VENUE_AFTER_A_SPEAKER.sub("", speaker)


def _rules_out(token: str, position: int) -> bool:
    if token.isupper() and len(token) > 1:
        return False
    if token in {"will", "may", "who"} or token.lower() in _NEVER_IN_A_SPEAKER or token == "Who":
        return True
    if position == 0 and token.lower() in _PREPOSITIONS:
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


def says_more(phrase: str) -> bool:
    """Whether words beside a speaker doubt the statement, or go on to another."""
    return bool(doubts(phrase) or _SAYS_MORE.search(phrase))


def is_role(phrase: str) -> bool:
    """Whether the words between commas only describe a speaker: "the mayor", "R-Ohio", "who runs a shop"."""
    if says_more(phrase):
        return False
    # The statement may go on after any comma, so every part must be understood.
    first, *rest = parts = phrase.rstrip(",").split(", ")
    return _describes(first) and all(map(_goes_on_describing, parts, rest))


def _describes(part: str) -> bool:
    if part.startswith("who "):
        return bool(_WHO_DOES.match(part))
    head = _AFTER_THE_HEAD.split(part)[0].split()
    if not head or _PREPOSITIONS & set(head) or {"the", "a", "an"} & set(head[1:]):
        return False
    if all(word[0].isupper() or word[0].isdigit() for word in head):
        return True
    # Without an article, "nurse" describes someone, but "killed two nurses" and "left school" do not.
    is_noun_phrase = head[0] in _DETERMINERS or head[0][0].isupper() or is_person_noun(head[-1])
    return is_noun_phrase and can_speak(head[-1]) and not _NEVER_IN_A_SPEAKER & set(head)


def _goes_on_describing(before: str, part: str) -> bool:
    """Whether the part is a place's region ("in Dayton, Ohio"), or a role that follows a name or an age."""
    if _REGION.fullmatch(part):
        return bool(re.search(r"\b[A-Z][\w.-]*$", before))
    follows_a_name = bool(_REGION.fullmatch(before)) or before.isdecimal()
    return (follows_a_name or part.startswith("who ")) and _describes(part)


def may_be_the_speaker(role: str, speaker: str) -> bool:
    """Whether the supposed role names the real speaker, as in "Christmas Eve, Ann Lee, a nurse, said".

    A name describes a speaker only when that speaker is a word for a person: "the mayor, Ann Lee".
    """
    first = role.rstrip(",").partition(", ")[0]
    is_name = any(each.is_full_name and each.end == len(first) for each in mentions_in(first))
    if not is_name or can_speak(first.split()[-1]) or (_PREPOSITIONS | _DETERMINERS) & set(first.split()):
        return False
    head = _LINK.split(speaker)[0].split()[-1:] or [""]
    return not can_speak(head[0]) and head[0].lower() not in RELATIVES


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


def is_unknown(name: str) -> bool:
    """Whether a cell that should name a speaker or a place only says that none is known."""
    return name.lower() in {"n/a", "#n/a", "nan", "null", "none", "unknown"} or not re.search(r"\w", name)
