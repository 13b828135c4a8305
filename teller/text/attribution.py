"""Parting what was said from who said it.

Words are taken off a sentence only if every one of them is understood: a plain speaker, a verb that asserts,
and an occasion. Anything else might deny, doubt or limit the statement, so the sentence is left whole.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.doubt import doubts
from teller.text.quotations import is_quotation, outside_quotations, quoted_spans, unquoted
from teller.text.speakers import as_written_mid_sentence, is_speaker, may_hide_a_clause

__all__ = ["Attributed", "attribute", "unquoted"]

_MAX_CHARACTERS = 2_000
# "Suggests" is left out because it hedges, and "claims" because it is as often a noun.
_ASSERTS = r"""(?:
    said | says? | claimed | stated | added | wrote | writes | insisted | insists | announced | confirmed
    | reported | warned | warns | argued | noted | explained | tweeted | testified | alleged | found | finds?
    | showed | shows? | revealed | reveals | concluded | declared | asserted | continued | replied | responded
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
    reporters | journalists | councillors | lawmakers | MPs
    | (?:the\ )?(?:[A-Z][\w’'.&-]*\ ){0,3}(?:[A-Z][\w’'.&-]*+|media|court|committee|inquest|newspaper)
)"""
_AUXILIARY = r"(?:ha(?:s|ve)\ )?(?:(?:also|later|then)\ )?"

_LEADING_VERB = re.compile(
    rf"""
    (?:\ {_DAY})?\ {_AUXILIARY}(?P<verb>{_ASSERTS}|told\ {_HEARER})(?P<occasion>{_OCCASION})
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
        rf"(?:said|says?|wrote|added)\ (?P<who>[^,]+?){_OCCASION}(?:,\ (?P<role>.+))?",
        rf"""
        (?P<who>[^,]+?)(?:,\ (?P<role>.+?),)?\ {_AUXILIARY}
        (?:(?i:{_ASSERTS}|reports|claims?)|(?:told|tells?)\ {_HEARER}){_OCCASION}
        (?P<aside>\ (?:of|about|in|at|on|during)\ .+|,\ [a-z]+ing\ .+)?
        """,
    )
]
_HEADLINE_SOURCE = re.compile(r"(?P<what>.+): (?P<who>(?i:report|study|sources|poll|survey))")
_ACCORDING_TO = re.compile(r"According to (?P<who>[^,]+), (?P<what>.+)")
# What may stand between commas after a speaker: "the mayor", "R-Ohio", "43", "who chairs the inquiry".
_ROLE = re.compile(r"(?:the|an?|one|who)\ |[A-Z\d]|(?:[a-z-]+\ ){0,3}[a-z]+\ (?:of|for|at|to)\ ", re.VERBOSE)
_CONTRAST = re.compile(r"\b(?:but|yet|though|although|however|despite|whereas|before|as long as)\b|[;:?]")
# After a quotation, these tell what it is about, that it is old, or that it goes on.
_ASIDE_MATTERS = re.compile(
    r"""^\ (?:of|about)\  | \b(?:19|20)\d\d\b | \b(?:ago|years?|at\ the\ time|referring)\b | [,:]\ ["“]""",
    re.VERBOSE,
)
# What follows "said" is a statement of its own only if it opens with a subject and has a verb.
_NO_SUBJECT = re.compile(
    rf"""(?:
        in | on | at | to | of | for | by | with | from | as | so | about | after | before | during | while
        | when | how | what | why | who | whether | where | which | and | but | or | earlier | later | last
        | this | that | yes | no | nothing | little | much | more | something | anything | goodbye | sorry
        | will | would | could | should | can | may | might | must | is | was | were | are | has | have | had
        | does | did | took | stole | shot | made | gave | led | sold | paid | ran | hit | went | won | lost
        | the\ same | a\ (?:prayer|few\ words) | [a-z]{{3,}}(?:ed|ly) | {_DAY}
    )(?![\w'’-])""",
    re.VERBOSE,
)
_VERB = re.compile(
    r"""
    ['’](?:s|re|ve|ll|d|m)\b | n['’]t\b | \ (?:
        is | are | was | were | has | have | had | will | would | can | cannot | could | may | might | must
        | should | do | did | rose | fell | grew | took | made | gave | hid | won | lost | left | met | paid
        | cut | hit | shot | sent | spent | struck | sank | began | broke | came | went | got | held | kept
        | led | ran | saw | sold | stole | built | found | cost | set | put | knew | told | fled | burst
        | need | want | remain | face | [a-z]{2,}ed | [a-z]{2,}[^su\W]s(?=\ (?!of\b|and\b|for\b|in\b|on\b))
    )\b
    """,
    re.VERBOSE,
)
_TENSED = re.compile(r"\b(?:is|are|was|were|has|had|did|does|will|would|can|could)(?:n['’]t)?\b")
# In "Lee said that decision cost £4m", "that" belongs to the statement.
_POINTED_AT = re.compile(
    r"""(?:
        decision | figure | number | amount | total | plan | move | claim | money | approach | idea | view
        | deal | bill | law | policy | process | change | report | meeting | case | issue | kind | sort | type
        | day | night | year | time | one | would | could | means | meant | includes | makes | leaves
    )\b""",
    re.VERBOSE,
)
# After any of these, the words may be the reporter's, or tell what else the speaker did.
_REPORT_MAY_END = re.compile(
    r"""
    [;—–―] | :\  | \ --?\  | \b(?:but|though|although|despite|amid|according\ to|(?:and|or)\ that)\b
    | ,\ (?:as|while|after|with|yet|and|which|an?|the|his|her|its|even|ahead|without|something|[a-z]+ing)\b
    | \band\ (?:(?:also|then|later)\ )?(?:
        call(?:s|ed)\ (?:on|for) | said | says | told | den(?:ies|ied) | express(?:es|ed)
        | (?:add|warn|vow|ask|threaten|demand|thank|suggest|insist)(?:s|ed)
        | (?:urge|accuse|promise|decline|pledge|refuse|blame|praise|argue|note|describe|cite)[sd]
        | (?:apologi|critici)[sz]e[sd]
    )\b
    """,
    re.VERBOSE,
)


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
                return Attributed(said.statement, as_written_mid_sentence(said.speaker), said.speaker_first)
    return Attributed(sentence)


def _trailing(sentence: str) -> Iterator[Attributed]:
    """Readings of the sentence as a statement followed by its speaker."""
    if source := _HEADLINE_SOURCE.fullmatch(sentence):
        yield Attributed(source["what"], source["who"])
    spans = quoted_spans(sentence)
    for close in _CLOSE.finditer(sentence):
        if any(start < close.end() < end for start, end in spans):
            continue
        what = sentence[: close.start()] + close[0].strip(", ")
        frame = sentence[close.end() :].removesuffix(".")
        if len(frame) > 250 or doubts(frame) or _CONTRAST.search(frame):
            continue
        for form in _TRAILING_FORMS:
            if (found := form.fullmatch(frame)) and _is_whole_frame(found, what):
                yield Attributed(what, found["who"])


def _is_whole_frame(frame: re.Match[str], what: str) -> bool:
    """Whether the frame holds all of the attribution, and nothing of the statement."""
    role, aside = frame["role"], frame.groupdict().get("aside")
    if role and not _is_role(role):
        return False
    if is_quotation(what):
        return not (aside and _ASIDE_MATTERS.search(aside))
    unquoted_part = outside_quotations(what)
    *clauses, last = unquoted_part.split(", ")
    # In "Rents fell, Ann Lee, the mayor, said" the statement does not run up to "the mayor".
    ends_in_a_speaker = clauses and is_speaker(last) and not _VERB.search(last)
    return not (
        aside or ends_in_a_speaker or re.search(r"[;:] ", unquoted_part) or _opens_with_quotation(what)
    )


def _is_role(words: str) -> bool:
    """Whether the words between commas only describe the speaker."""
    is_more = doubts(words) or _CONTRAST.search(words) or re.search(r"\b(?:said|says)\b|, and ", words)
    return bool(_ROLE.match(words)) and not is_more and not quoted_spans(words)


def _opens_with_quotation(what: str) -> bool:
    return what.startswith(('"', "“", "‘", "'")) and not is_quotation(what)


def _leading(sentence: str) -> Iterator[Attributed]:
    """Readings of the sentence as a speaker followed by a statement."""
    if found := _ACCORDING_TO.fullmatch(sentence):
        opening, comma, _ = found["what"].partition(", ")
        if _is_statement(found["what"]) and not (comma and not _VERB.search(opening)):
            yield Attributed(found["what"], found["who"])
        return
    start = day.end() if (day := _OPENING_DAY.match(sentence)) else 0
    verb = _LEADING_VERB.search(sentence, start)
    if not verb:
        return
    who, _, role = sentence[start : verb.start()].partition(", ")
    what = sentence[verb.end() :]
    if role and not (role.endswith(",") and _is_role(role)):
        return
    if verb["joint"].strip(" ,:") == "that":
        # "Lee insisted that the mayor resign" is a demand.
        is_demand = verb["verb"].startswith("insist") and not _TENSED.search(what)
        is_reported = _is_statement(what) and not _POINTED_AT.match(what) and not is_demand
    elif verb["joint"] == " ":
        is_reported = _needs_no_that(who, verb, what) and _is_statement(what)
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
    if may_hide_a_clause(who) and re.match(r"[a-z]+s (?!(?:are|were|have|had|will|of|[a-z]+ed)\b)", what):
        return False
    return bool(_VERB.search(what)) and not _opens_with_quotation(what)


def _is_statement(what: str) -> bool:
    """Whether the words open with a subject, and are all part of what was said."""
    words = outside_quotations(what)
    # Commas before the verb only describe the subject.
    subject = re.match(r"[^,]{1,40}, (?:the|an?) [^,]{1,80},(?= [a-z])", words)
    start = subject.end() if subject and not _VERB.search(words.partition(",")[0]) else 0
    return not _NO_SUBJECT.match(what) and not _REPORT_MAY_END.search(words, start)
