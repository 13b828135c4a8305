"""Parting what was said from who said it.

Words are taken off a sentence only if every one of them is understood: a plain speaker, a verb that asserts,
and an occasion. Anything else might deny, doubt or limit the statement, so the sentence is left whole.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.clauses import (
    has_auxiliary,
    has_verb,
    is_statement,
    may_describe_the_subject,
    may_follow_a_pointing_that,
)
from teller.text.doubt import doubts
from teller.text.quotations import is_quotation, outside_quotations, quoted_spans, unquoted
from teller.text.speakers import (
    as_written_mid_sentence,
    is_role,
    is_setting,
    is_speaker,
    may_be_the_speaker,
    says_more,
    without_venue,
)

__all__ = ["Attributed", "attribute", "unquoted"]

_MAX_CHARACTERS = 2_000
# "Suggests" and "alleged" are left out because they hedge, and "claims" because it is as often a noun.
_ASSERTS = r"""(?:
    said | says? | claimed | stated | added | wrote | writes | insisted | insists | announced | confirmed
    | reported | warned | warns | argued | noted | explained | tweeted | testified | found | finds?
    | showed | shows? | revealed | reveals | concluded | declared | asserted | continued | replied | responded
    | announces | confirms | argues | adds
)"""
_WEEKDAY = r"(?:on\ )?(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_DAY = rf"""(?:
    (?:(?:late|early|earlier)\ )?{_WEEKDAY}(?:\ (?:morning|afternoon|evening|night))?
    | yesterday | today | (?:last|this)\ (?:week|month|night)
)"""
_VENUE = r"""
    (?:in|at|during|on)\ (?:
        (?:an?|the|its|his|her)\ (?:(?:written|joint|brief|news|press|phone|telephone|daily|video)\ )?
        (?:statement|interview|e-?mail|letter|speech|report|release|conference|briefing|post|tweet|filing)
        | Twitter | Facebook | X | Telegram | social\ media
    )
"""
_OCCASION = rf"(?:\ {_DAY})?(?:\ {_VENUE})?(?:\ {_DAY})?"
_HEARER = r"""(?:
    reporters | journalists | councillors | lawmakers | MPs | (?:US\ )?senators
    | (?:the\ )?(?:[A-Z][\w’'.&-]*\ ){0,3}(?:[A-Z][\w’'.&-]*+|media|court|committee|inquest|newspaper)
)"""
_AUXILIARY = r"(?:ha(?:s|ve)\ )?(?:(?:also|later|then)\ )?"

_LEADING_VERB = re.compile(
    rf"""
    (?:\ {_DAY})?\ {_AUXILIARY}(?P<verb>{_ASSERTS}|(?:told|tells)\ {_HEARER})(?P<occasion>{_OCCASION})
    (?P<joint>,?\ that,?\ |[:,]\ (?=["“‘'])|\ )
    """,
    re.VERBOSE,
)
_OPENING_DAY = re.compile(rf"(?:{_WEEKDAY}|{_VENUE}(?:\ {_WEEKDAY})?),\ ", re.IGNORECASE | re.VERBOSE)
_CLOSE = re.compile(r"""(?: ,["”’']? | ["”’'], | (?<=[!?])["”’'] )\ """, re.VERBOSE)
_TRAILING_FORMS = [
    re.compile(pattern, re.VERBOSE)
    for pattern in (
        r"according\ to\ (?P<who>[^,]+?)(?:\ (?:released|published)(?:\ [\w ]{1,20})?)?(?:,\ (?P<role>.+))?",
        rf"(?:said|says?|wrote|added|reports)\ (?P<who>[^,]+?){_OCCASION}(?:,\ (?P<role>.+))?",
        rf"""
        (?P<who>[^,]+?)(?:,\ (?P<role>.+?),)?\ {_AUXILIARY}
        (?:(?P<verb>(?i:{_ASSERTS}|reports|claims?))|(?:told|tells?)\ {_HEARER}){_OCCASION}
        (?P<aside>\ (?:in|at|on|during|to|from)\ .+)?
        """,
    )
]
_VENUE_AFTER_A_ROLE = re.compile(rf"(?:,\ {_VENUE}|,\ {_DAY}\ {_VENUE})(?:\ {_DAY})?$", re.VERBOSE)
# In '... "takes skill," Lee of Acme in Dayton, Ohio and others say' the speaker starts at "Lee".
_SPEAKER_AFTER_A_QUOTATION = re.compile(r""", ?["”’'] (?:[A-Z]|(?:the|an?|said|says) )[^"“”]*$""")
_UNFINISHED = re.compile(r"\b(?:is|are|was|were|be|been|than|and|or|but|the|an?)$")
_HEADLINE_SOURCE = re.compile(r"(?P<what>.+): (?P<who>(?i:report|study|sources|poll|survey))")
# Some outlets end a headline with its source: "Port shut after blast: Police".
_HEADLINE_SPEAKER = re.compile(
    r"""
    (?P<what>(?:[^\s:]+\ ){4,}[^\s:]+):\ (?P<who>(?:[A-Z][\w’']+\ )?(?:
        UN | WHO | IMF | PM | FM
        | (?i:police|military|army|ministry|minister|government|officials?|medics|watchdog)
    ))
    """,
    re.VERBOSE,
)
_SAYS = re.compile(r"(?P<who>[^,]+?) (?:says?|said|(?P<claims>claims)) (?P<what>(?:\S+ ){2,}\S.*)")
_ACCORDING_TO = re.compile(r"According to (?P<who>[^,]+), (?P<what>.+)")


@dataclass(frozen=True)
class Attributed:
    statement: str
    speaker: str | None = None
    speaker_first: bool = False
    """Whether the speaker is named before the statement, as the subject of the sentence."""


def attribute(sentence: str) -> Attributed:
    """The sentence as it is, with no speaker, unless it plainly reports someone's statement."""
    if len(sentence) <= _MAX_CHARACTERS:
        for said in (*_trailing(sentence), *_leading(sentence)):
            if said.speaker and is_speaker(said.speaker) and len(said.statement.split()) >= 3:
                speaker = as_written_mid_sentence(without_venue(said.speaker))
                return Attributed(said.statement, speaker, said.speaker_first)
        if who := _speaker_of_all(sentence):
            return Attributed(sentence, as_written_mid_sentence(who), speaker_first=True)
    return Attributed(sentence)


def _speaker_of_all(sentence: str) -> str | None:
    """Who says all that follows, where that is too clipped to stand alone: "Police say 30 dead in riot"."""
    found = _SAYS.fullmatch(sentence)
    if not (found and is_speaker(found["who"]) and is_statement(found["what"])):
        return None
    who, what = found["who"], found["what"]
    # In "Floods claim 40 lives" and "Lee claims title" nothing is said.
    if found["claims"] and not (
        what[0].isupper() and (has_auxiliary(what) or re.search(r" [a-z]+ed ", what))
    ):
        return None
    return None if " " in who and may_describe_the_subject(what) else who


def _trailing(sentence: str) -> Iterator[Attributed]:
    """Readings of the sentence as a statement followed by its speaker."""
    if source := _HEADLINE_SOURCE.fullmatch(sentence) or _HEADLINE_SPEAKER.fullmatch(sentence):
        yield Attributed(source["what"], source["who"])
    spans = quoted_spans(sentence)
    for close in _CLOSE.finditer(sentence):
        if any(start < close.end() < end for start, end in spans):
            continue
        what = sentence[: close.start()] + close[0].strip(", ")
        frame = sentence[close.end() :].removesuffix(".")
        if len(frame) > 250 or doubts(frame):
            continue
        for form in _TRAILING_FORMS:
            if (found := form.fullmatch(frame)) and _is_whole_frame(found, what):
                yield Attributed(what, found["who"])


def _is_whole_frame(frame: re.Match[str], what: str) -> bool:
    """Whether the frame holds all of the attribution, and nothing of the statement."""
    role, aside = frame["role"], frame.groupdict().get("aside")
    # Outside a headline in title case, the last word of "Consumer Reports" is part of a name.
    if (frame.groupdict().get("verb") or "").istitle() and len(re.findall(r" [a-z]{4}", what)) > 2:
        return False
    if role and (not _is_all_description(role, what) or may_be_the_speaker(role, frame["who"])):
        return False
    if is_quotation(what):
        return not aside or is_setting(aside)
    unquoted_part = outside_quotations(what)
    *clauses, last = unquoted_part.split(", ")
    # In "Rents fell, Ann Lee, the mayor, said" the statement does not run up to "the mayor".
    ends_in_a_speaker = clauses and (is_speaker(last) or re.match(r"[A-Z]\D*$", last)) and not has_verb(last)
    if _SPEAKER_AFTER_A_QUOTATION.search(what) or _UNFINISHED.search(what):
        return False
    # The speaker may be credited with the last clause alone, above all if only that one quotes them.
    has_two_parts = re.search(r"[;:] |, (?:and|but|yet|while|though|although) .*“”", unquoted_part)
    return not (aside or ends_in_a_speaker or has_two_parts or _opens_with_quotation(what))


def _is_all_description(role: str, what: str) -> bool:
    """Whether the words after the speaker only tell who spoke and where, and add nothing to the statement."""
    if is_role(_VENUE_AFTER_A_ROLE.sub("", role)):
        return True
    # A quotation is complete in itself, so a little more can be left off after one.
    described, _, last = role.rpartition(", ")
    adds_to_the_role = last.startswith(("which ", "where ", "a ", "an ")) or is_setting(last)
    return is_quotation(what) and is_role(described) and adds_to_the_role and not says_more(last)


def _opens_with_quotation(what: str) -> bool:
    return what.startswith(('"', "“", "‘", "'")) and not is_quotation(what)


def _leading(sentence: str) -> Iterator[Attributed]:
    """Readings of the sentence as a speaker followed by a statement."""
    if found := _ACCORDING_TO.fullmatch(sentence):
        opening, comma, _ = found["what"].partition(", ")
        if is_statement(found["what"]) and not (comma and not has_verb(opening)):
            yield Attributed(found["what"], found["who"])
        return
    start = day.end() if (day := _OPENING_DAY.match(sentence)) else 0
    verb = _LEADING_VERB.search(sentence, start)
    if not verb:
        return
    who, _, role = sentence[start : verb.start()].partition(", ")
    what = sentence[verb.end() :]
    if role and (not (role.endswith(",") and is_role(role)) or may_be_the_speaker(role, who)):
        return
    if verb["joint"].strip(" ,:") == "that":
        # "Lee insisted that the mayor resign" is a demand.
        is_demand = verb["verb"].startswith("insist") and not has_auxiliary(what)
        is_reported = is_statement(what) and not may_follow_a_pointing_that(what) and not is_demand
    elif verb["joint"] == " ":
        is_reported = _needs_no_that(who, verb, what) and is_statement(what)
    else:
        is_reported = is_quotation(what)
    if is_reported:
        yield Attributed(what, who, speaker_first=True)


def _needs_no_that(who: str, verb: re.Match[str], what: str) -> bool:
    """Whether it is clear without "that" where the attribution ends and the statement starts."""
    if not re.fullmatch(r"said|says?|told (?:reporters|journalists|councillors|lawmakers|MPs)", verb["verb"]):
        return False
    # In "Police said last month 40 people died" the month may be that of the deaths.
    if re.search(r"(?:week|month|night|yesterday|today|morning|afternoon|evening)$", verb["occasion"]):
        return False
    if " " in who and may_describe_the_subject(what):
        return False
    return has_verb(what) and not _opens_with_quotation(what)
