"""Recognising words that repeat a falsehood in order to deny it.

Calling a claim, a post or a video false is debunking. Calling passports or banknotes fake is news.
"""

import re

from teller.text.fact_checks import names_a_fact_check

_FLAGS = re.IGNORECASE | re.VERBOSE
_UNTRUE = r"""(?:
    false | untrue | not\ true | incorrect | inaccurate | wrong | misleading | baseless | unfounded
    | unsubstantiated | bogus | fake | fabricated | doctored | a\ (?:hoax|myth|lie|fabrication)
    | not\ the\ case | not\ correct
)"""
_TALK = r"""(?:
    claims? | rumou?rs? | posts? | reports? | stor(?:y|ies) | assertions? | theor(?:y|ies) | allegations?
    | messages? | videos? | statements?
)"""
_SHARED = rf"(?:{_TALK}|photos?|images?|pictures?|clips?|footage|quotes?|memes?|screenshots?|tweets?)"
_REPORTING = r"(?:says?|said|told|tells?|finds?|found|warns?|warned|admits?|admitted|insists?|hears?|heard)"
# One can falsely claim benefits without saying anything that is repeated.
_NOT_MONEY = r"""(?!
    \w*\ (?:(?:more\ than|over|nearly|almost|about|up\ to)\ )?[£$€]
    | \w*\ (?:\w+\ )?(?:benefits?|expenses|asylum|compensation|refunds?|grants?|loans?|allowances?)\b
      (?!\ (?:are|is|were|was|had|have)\b)
)"""

_VERDICT_IN_TITLE = re.compile(
    rf"""
    ^no,\  | \bmyths?\ (?:about|that)\b | [:|–—-]\ (?:false|not\ true|untrue)\W*$
    # The outlet's own verdict on something said or shared.
    | ^(?!.*\b{_REPORTING}\ .*\b{_SHARED}\b)(?!.*\b(?:police|court|minister)\ {_REPORTING}\b)
      (?:\S+\ ){{0,4}}{_SHARED}\b(?!\ {_REPORTING}\b).*\b(?:is|are)\ {_UNTRUE}\W*$
    | ^{_UNTRUE}\ (?:claims?|rumou?rs?)\ (?!act\b)
    | \b(?:{_SHARED}|shared\ with|makes?|repeats?)\ (?:\w+\ )?{_UNTRUE}\ (?:claims?|rumou?rs?)\b(?!\ for\b)
    """,
    _FLAGS,
)
_SAYS_FALSELY = re.compile(
    rf"\b(?:falsely|wrongly)\ (?P<verb>(?:claim{_NOT_MONEY}|sa[iy]|link|shared)\w*)", _FLAGS
)
# What joins an event to a falsehood told during it: "Lee opens the dam and | falsely claims...".
_JOINS_A_CLAUSE = re.compile(r"(?:,|\b(?:who|that|and|then|but|after\ s?he|as\ s?he))\ $", _FLAGS)
_NEWS_FOLLOWS = re.compile(r"\ (?:victory|credit|(?:a\ )?win)\b | .*\ (?:amid|as\ (?!an?\b|the\b))", _FLAGS)
_SPREADS_ONLINE = re.compile(rf"\b(?:{_SHARED}|viral|users?|online|social\ media|websites?)\b", _FLAGS)
# "Reality check" labels a fact-check alone or after an outlet's initials. After other words it is an idiom.
_REALITY_CHECK_AS_IDIOM = re.compile(r"(?:(?<=[a-z][-_ ])|(?<=\bA ))(?<!\bbbc[-_ ])(?i:reality[-_ ]check)")
# These publish only fact-checks, and their addresses need not say so.
_FACT_CHECKERS_SITE = re.compile(
    r"""
    https?://(?:[\w-]+\.)?
    (?:newschecker\.in | polygraph\.info | africacheck\.org | leadstories\.com | checkyourfact\.com)/
    """,
    _FLAGS,
)
# Requests for money, and claims that are counted and not quoted: "4,000 claims last year were false".
_NOT_QUOTED = re.compile(
    rf"""
    (?: \b(?:insurance|benefits?|expenses?|asylum|compensation|refund|tax|injury|whiplash|unemployment)
      | (?<![\w,.-]) (?!(?:19|20)\d\d\b) (?P<count>\d[\d,.]{{0,12}}) (?:m|\ million)?
      | (?:%|\b(?:per\ ?cent|half|third|quarter|dozens|hundreds|thousands|millions))\ of (?:\ (?:all|the))?
    )
    (?:\ \w+)?\ (?=\w+s\b){_TALK}\b (?!\ (?:that|about|\w+ing)\b)
    """,
    _FLAGS,
)
_MOST_CLAIMS_IN_A_FACT_CHECK = 30
# The falsehood follows each of these. "False claims about the dam" gives only its subject, so is not one.
_BEFORE_A_FALSEHOOD = re.compile(
    rf"""
    \b(?:falsely|wrongly|incorrectly|baselessly|erroneously|mistakenly|misleadingly)
        \ (?:claim{_NOT_MONEY}|sa[iy]|stat|assert|suggest|report|alleg|link|told|insist|blam
            |accus(?!ed\ of))\w*
    | \b(?:{_UNTRUE}|debunked|discredited|disproven)\ (?:\w+\ )?{_TALK}
        \ (?:that | of | (?!regarding|concerning|during)\w+ing
            | about\ [^,]{{1,80}},\ (?:including|such\ as|namely))\b
    | \b(?:myth|hoax|conspiracy\ theory|misconception|falsehood|misinformation)\ that\b
    """,
    _FLAGS,
)
_DISOWNS = re.compile(
    rf"""
    \b(?:claim|said|say|alleg|assert)\w*,?
        \ (?:falsely|wrongly|incorrectly|without\ (?:\w+\ )?(?:evidence|proof))
    # Not "The report found that 4,000 passports were fake".
    | \b{_TALK}\b(?!\ (?:{_REPORTING}|shows?|showed|revealed|\d+)\b)
        .{{0,300}}\b(?:is|are|was|were|been|proved|be)\ (?:\w+\ )?(?:{_UNTRUE}|debunked|disproved|refuted)\b
    | \b(?:debunk|refut|disprov)\w+\ .{{0,40}}\bthat\b
    | \b(?:it\ is|it['’]s)\ {_UNTRUE}\ that\b
    | \b(?:but|which|that|this)\ (?:is|was)\ {_UNTRUE}\W*$
    | \b(?:contrary\ to|despite)\ (?:\w+\ ){{0,3}}{_TALK}\b
    | ^(?:the\ )?(?:claim|myth|rumou?r)\s*:
    """,
    _FLAGS,
)
_CORRECTS = re.compile(
    r"""
    \b(?:earlier|previous|original)\ version\ of\ (?:this|the)\b
    | ^correction\b
    | \b(?:article|story)\ (?:was|has\ been)\ (?:amended|corrected)
    """,
    _FLAGS,
)
_REFUTES = re.compile(
    rf"""
    ^(?:(?:but|however|yet),?\ )?
        (?:
            that | this | it | these | those | they
            | (?:the|that|this|these|those|his|her|their)\ (?:\w+\ )?(?:{_TALK}|figures?|numbers?)
        )
        (?:\ (?:is|are|was|were|has\ been|have\ been)|['’]s)\ (?:\w+\ )?(?:{_UNTRUE}|debunked)\b
    | ^(?:but\ )?(?:that|this|it)\ (?:is|was)n['’]t\ (?:true|correct|the\ case)
    | ^(?:but\ )?(?:it|he|she|they)\ (?:did|does|do|is|was|were|are|has|have)(?:\ not|n['’]t)\W*$
    | \bno\ (?:\w+\ )?(?:evidence|proof|basis|truth)\ (?:\w+\ ){{1,3}}
        (?:this|that\W*$|it\b|(?:the|these|such)\ {_TALK})
    | ^(?:but\ )?there\ is\ no\ (?:\w+\ )?(?:evidence|proof)\W*$
    | ^(?:false|not\ true|not\ so|wrong)\W*$
    | ^(?:the\ )?facts?\s*:
    """,
    _FLAGS,
)
_CALLS_A_THING_FAKE = re.compile(
    r"(?:(?:but|however|yet),?\ )?(?:it|they|these|those)\b[\w'’ ]{1,25}\b(?:fake|bogus|doctored)\b", _FLAGS
)
_MENTIONS_TALK = re.compile(rf"\b(?:{_SHARED}|claimed|shared|viral)\b", _FLAGS)


def labels_a_fact_check(heading: str) -> bool:
    """Whether a news article's title, address or section says that it is a fact-check."""
    if _FACT_CHECKERS_SITE.match(heading):
        return True
    return names_a_fact_check(_REALITY_CHECK_AS_IDIOM.sub("", heading))


def gives_verdict(title: str) -> bool:
    """Whether a headline calls something that was said or shared untrue, in the outlet's own voice."""
    title = _NOT_QUOTED.sub(_unless_few, title[:500])
    return bool(_VERDICT_IN_TITLE.search(title)) or _is_about_a_falsehood(title)


def _unless_few(tally: re.Match[str]) -> str:
    count = tally["count"] or ""
    return tally[0] if count.isdecimal() and int(count) <= _MOST_CLAIMS_IN_A_FACT_CHECK else "items"


def _is_about_a_falsehood(title: str) -> bool:
    """Whether "falsely claims" is the headline's point, and not something that happened during its news."""
    found = _SAYS_FALSELY.search(title)
    if not found:
        return False
    before, after = title[: found.start()], title[found.end() :]
    is_aside = found["verb"].lower().endswith("ing") or _JOINS_A_CLAUSE.search(before)
    if _SPREADS_ONLINE.search(before):
        return not re.search(r"\b(?:who|that|for|after) $", before, re.IGNORECASE)
    return not (is_aside or _NEWS_FOLLOWS.match(after))


def disowns(sentence: str) -> bool:
    """Whether the sentence calls what it reports untrue."""
    return bool(_BEFORE_A_FALSEHOOD.search(sentence) or _DISOWNS.search(_NOT_QUOTED.sub("items", sentence)))


def falsehood_in(sentence: str) -> str:
    """The words after "falsely claimed" or the like, or the whole sentence where that is not plain."""
    found = _BEFORE_A_FALSEHOOD.search(sentence)
    rest = sentence[found.end() :] if found and not _DISOWNS.search(sentence) else ""
    # In "The dam burst, Lee falsely claimed on Monday" the falsehood comes first.
    comes_first = re.match(r"\W*$| (?:on|in|at|during|last|this|to|by|with)\b", rest)
    return sentence if comes_first or len(rest.split()) < 3 else re.split(r"; |, (?:and|but) ", rest)[0]


def is_correction(sentence: str) -> bool:
    """Whether the sentence is a note that repeats the article's own earlier mistake."""
    return bool(_CORRECTS.search(sentence))


def refutes_previous(sentence: str, previous: str | None = None) -> bool:
    """Whether the sentence calls the one before it untrue. Of passports, "They were fake" does not."""
    sentence = sentence.lstrip('"“')
    if previous is not None and _CALLS_A_THING_FAKE.match(sentence) and not _MENTIONS_TALK.search(previous):
        return False
    return bool(_REFUTES.search(sentence))
