"""The words which tell an article's correction from its updating, and the notes that own up to one."""

import re
from datetime import datetime

from teller.text import debunking, notices
from teller.text.lexicon import root
from teller.text.opposites import are_opposites
from teller.text.sentences import words

_FLAGS = re.VERBOSE | re.IGNORECASE
_NOTE = re.compile(
    r"""
    \b this\ (?:\w+\ )?(?:article|story|report|post|piece|headline|item)
       \ (?:(?:has|had)\ (?:since\ )?been|was|is\ being)\ (?:corrected|amended|revised|updated|changed|edited)
    | \b this\ (?:article|story|report|post|piece)
       \ (?:originally|previously|initially|incorrectly|wrongly|mistakenly|erroneously|misstated)\b
    | \b(?:earlier|previous|original)\ (?:version|headline)\ (?:(?:of|on)\ this|incorrectly|wrongly|said|mis)
    | \b we\ (?:\w+ly\ ){1,2}(?:said|reported|stated|wrote|gave|named)\b
    | ^\W*(?:corrects|corrected:)\ | \((?:corrects|corrected)\b
    """,
    _FLAGS,
)
_OWNS_UP = re.compile(
    r"""correct | clarif | amend | errat | erro | wrong | mistak | \bmis(?:stat|spel|ident|attrib|quot|report)
    | \b(?:earlier|previous|original|initial)(?:ly|\ version|\ headline)""",
    _FLAGS,
)
_OF_ANOTHER_TEXT = re.compile(
    r"""^(?!\W*correction).*\bversion\ of\ th(?:e|is)
        \ (?!(?:\w+\ )?(?:article|story|headline|post|piece|item|page|report|said))""",
    _FLAGS,
)
_LABEL = re.compile(r"^\W*(?:CORRECTED|CORRECTION|UPDATE \d+)\s?[-:–]\s?")
_OF_A_FIGURE = re.compile(r"\b(?:number|figure|toll|total|count|amount|price|score|magnitude)s?\b", re.I)
_NOTE_WORDS = words(
    """correction corrected amended revised updated changed edited article story report piece editor earlier
    previous version error errors apologise apologize regret regrets publication since"""
)
_LIVE = re.compile(
    r"\bLIVE\b|(?i:\blive(?::| (?:updates?|blog|coverage)\b| [-–|] )|\bas it happened\b|\bthe latest:)"
)
_LIVE_ADDRESS = re.compile(r"/live(?:-?blog|-updates|-news)?/")
_MARKET = re.compile(
    r"""\b(?: stocks? | shares | index | futures | markets? | wall\ street | dow | nasdaq | s&p | ftse
            | nikkei | kospi | brent | crude | barrel | ounce | bitcoin | yields? | trading | odds
            | (?:oil|gold|gas|share)\ prices? )\b
      | ^(?:the\ )?(?:oil|gold|dollar|pound|sterling|euro|yen)\ (?!\w+\ (?:to|will)\b)""",
    _FLAGS,
)
_UNDER_WAY = re.compile(
    r"""\b(?: counted | counting | (?:partial|early)\ results
            | leads? | trails? | half-?time | petition | temperatures? | heatwave
            | without\ (?:power|electricity) | cancell?ed | outbreak | box\ office )\b""",
    _FLAGS,
)
_PENDING = re.compile(
    r"""\b(?: not\ yet | yet\ (?:to|been|\w+ed) | still | so\ far | immediate(?:ly)? | currently
            | (?:has|have)(?:\ not|n['’]t)\ (?:been\ )?(?:\w+ly\ )?
              (?: said | announced | decided | agreed | signed | voted | approved | passed | ruled | set
                | made | given | resigned | conceded | charged | arrested | found | caught | seen | spoken
                | opened | reopened | started | begun | ended | arrived | left | returned | issued | published
                | filed | entered | apologi[sz]ed | restored | contained | determined | recovered )
            | (?:no|not|\w+n['’]t)\ (?:\w+\ ){0,3}
              (?: named | identified | known | clear | confirmed | disclosed | released | available | reached
                | respon\w+ | repl(?:y|ied) | return\w*\ (?:a\ )?(?:call|request|message)s? | comment\w*
                | claim\w*\ responsibility | arrests? | reports? | reported | word ) )\b""",
    _FLAGS,
)
_LASTING = re.compile(r"\b(?:ha(?:s|ve) (?:now |been |\w+ed )|now|still|so far|enters?|continu\w+|ago)\b")
_CHANGED_SINCE = re.compile(r"\b(?:no longer|now|any ?more|after all)\b", re.IGNORECASE)
# One of these follows its opposite in the ordinary course of events.
_PHASES = words(
    """open reopen resume restart begin start launch close shut halt stop suspend end pause finish lift
    escalate intensify ease calm arrest detain release free before after first last early earlier late later
    alive survive dead die leave join more most least"""
)
_ADMITS, _DENIES = words("admit confirm accept"), words("deny reject")
# Each stands for a government, a party or a region that the same sentence could call by another name.
_STAND_INS = words(
    """pentagon kremlin downing whitehall westminster capitol congress senate parliament brussels gop
    tory tories eu europe european asia asian africa african gulf mideast east western arab world
    muslim islamic islamist shia shiite democrat democrats democratic republican republicans"""
)
_UNTIL = re.compile(r"\b(?:until|till)\b")
_NOT_UNTIL = re.compile(r"(?:\bnot|n['’]t)\b[^.;]{1,80}\b(?:until|till)\b")


def is_note(sentence: str) -> bool:
    """Whether an outlet is speaking of a change to its own article."""
    is_notice = notices.is_correction(sentence) or debunking.is_correction(sentence) or _NOTE.search(sentence)
    return bool(is_notice) and not _OF_ANOTHER_TEXT.search(sentence)


def owns_up(note: str) -> bool:
    """False of "This story has been updated to add a comment"."""
    return bool(_OWNS_UP.search(note))


def may_be_of_a_figure(note: str) -> bool:
    """Whether the note speaks of a number, or does not say what was wrong."""
    told = set(re.findall(r"\b[a-z]{5,}", note))
    return bool(_OF_A_FIGURE.search(note)) or told <= _NOTE_WORDS


def without_label(headline: str) -> str:
    """Without an agency's "CORRECTED-" or "UPDATE 2-"."""
    return _LABEL.sub("", headline)


def is_live(headline: str, link: str | None) -> bool:
    return bool(_LIVE.search(headline) or _LIVE_ADDRESS.search(link or ""))


def tells_of_markets(sentence: str) -> bool:
    """Whether its figures and directions change by the hour, either way."""
    return bool(_MARKET.search(sentence))


def is_under_way(sentence: str) -> bool:
    """Whether it tells of something that is still being counted or measured."""
    return bool(_UNDER_WAY.search(sentence))


def is_lasting(sentence: str) -> bool:
    """Whether a length of time in it may still be running: "has been trapped for 12 hours"."""
    return bool(_LASTING.search(sentence))


def is_pending(sentence: str) -> bool:
    """Whether what it denies is so only for now: "has not been named", "did not respond"."""
    return bool(_PENDING.search(sentence))


def has_changed_since(sentence: str) -> bool:
    return bool(_CHANGED_SINCE.search(sentence))


def is_a_phase(word: str) -> bool:
    return root(word) in map(root, _PHASES)


def reverses(one: str, other: str) -> bool:
    """True of "rose" and "fell", and of "admits" and "denies". "Defeats" may mean "beats"."""
    roots = {root(one), root(other)}
    is_opposite = (are_opposites(one, other) and "defeat" not in roots) or roots == {
        "defeat",
        root("victory"),
    }
    return is_opposite or all(roots & side for side in (_ADMITS, _DENIES))


def is_stand_in(name: str) -> bool:
    return name.lower().startswith("white house") or not _STAND_INS.isdisjoint(name.lower().split())


def weekday_of(time: datetime) -> str:
    return ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")[time.weekday()] + "day"


def delays_and_does_not_deny(one: str, other: str) -> bool:
    """True of "will not open until June" beside "will open in June"."""
    return bool(_NOT_UNTIL.search(one)) != bool(_NOT_UNTIL.search(other)) and (
        bool(_UNTIL.search(one)) != bool(_UNTIL.search(other))
    )
