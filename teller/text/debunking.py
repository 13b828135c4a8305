"""Recognising words that repeat a falsehood in order to deny it.

Calling a claim, a post or a video false is debunking. Calling passports or banknotes fake is news.
"""

import re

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
    | (?<!\bwho\ )(?<!\bthat\ )\b(?:falsely|wrongly)\ (?:claim{_NOT_MONEY}|sa[iy]|link|shared)
    """,
    _FLAGS,
)
_DISOWNS = re.compile(
    rf"""
    \b(?:falsely|wrongly|incorrectly|baselessly|erroneously|mistakenly|misleadingly)
        \ (?:claim{_NOT_MONEY}|sa[iy]|stat|assert|suggest|report|alleg|link|told|insist|blam|accus(?!ed\ of))
    | \b(?:claim|said|say|alleg|assert)\w*,?
        \ (?:falsely|wrongly|incorrectly|without\ (?:\w+\ )?(?:evidence|proof))
    | \b(?:{_UNTRUE}|debunked|discredited|disproven)\ (?:\w+\ )?{_TALK}\ (?:that|about|of|\w+ing)\b
    # Not "The report found that 4,000 passports were fake".
    | \b{_TALK}\b(?!\ (?:{_REPORTING}|shows?|showed|revealed|\d+)\b)
        .{{0,300}}\b(?:is|are|was|were|been|proved|be)\ (?:\w+\ )?(?:{_UNTRUE}|debunked|disproved|refuted)\b
    | \b(?:myth|hoax|conspiracy\ theory|misconception|falsehood|misinformation)\ that\b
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


def gives_verdict(title: str) -> bool:
    """Whether a headline calls something that was said or shared untrue, in the outlet's own voice."""
    return bool(_VERDICT_IN_TITLE.search(title[:500]))


def disowns(sentence: str) -> bool:
    """Whether the sentence calls what it reports untrue."""
    return bool(_DISOWNS.search(sentence))


def is_correction(sentence: str) -> bool:
    """Whether the sentence is a note that repeats the article's own earlier mistake."""
    return bool(_CORRECTS.search(sentence))


def refutes_previous(sentence: str, previous: str | None = None) -> bool:
    """Whether the sentence calls the one before it untrue. Of passports, "They were fake" does not."""
    sentence = sentence.lstrip('"“')
    if previous is not None and _CALLS_A_THING_FAKE.match(sentence) and not _MENTIONS_TALK.search(previous):
        return False
    return bool(_REFUTES.search(sentence))
