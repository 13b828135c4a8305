"""Parting what was said from who said it."""

import re
from dataclasses import dataclass

_SAID = (
    "said|says?|claimed|claims|stated|added|wrote|writes|insisted|announced|confirmed|reported|reports|"
    "warned|warns|argued|noted|explained|tweeted|testified|alleged|found|finds?|showed|shows?|"
    "suggests|revealed|reveals|concluded|declared|asserted"
)
_DAY = "(?:on )?(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|yesterday|today|last (?:week|month|night))"
_OCCASION = rf"(?: {_DAY})?(?: (?:in|at|during|on) (?:an?|the|its|his|her)(?: [\w-]+){{1,2}}?)?(?: {_DAY})?"
_TOLD = (
    r"told (?:the )?(?:reporters|journalists|councillors|lawmakers|[a-z]+(?= that)|"
    r"[A-Z][\w’']+(?: [A-Z][\w’']+){0,3}(?! [A-Z]))"
)
_WHO = r"(?P<who>[\w’'.&-]+(?: [\w’'.&-]+){0,8}?)"
_SUBJECT = rf"{_WHO}(?:, [^,\"“”]{{2,90}},)? (?:ha(?:s|ve) )?"
_CLOSE = r"(?:,[\"”’']?|[\"”’'],|(?<=[!?])[\"”’'])"
# What follows "said" is a statement of its own only if it opens with a subject.
_NO_SUBJECT = (
    r"(?:in|on|at|to|of|for|by|with|as|no|yes|nothing|little|so|about|after|before|during|while|when|if|how|"
    r"what|why|and|but|goodbye|sorry|earlier|later|last|this|will|would|is|was|were|are|has|have|had|"
    rf"[a-z]+ed|{_DAY})\b"
)
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"According to {_WHO}, (?P<what>.+)",
        rf"(?P<what>.+?){_CLOSE} according to {_WHO}(?:(?:, | (?:released|published) )[^\"“”]*)?\.?",
        rf"(?P<what>.+){_CLOSE} {_SUBJECT}(?:(?i:{_SAID}){_OCCASION}|(?:told|tells?) [^,\"“”]{{3,60}})"
        r"(?:, (?:adding|citing|noting) .*)?\.?",
        rf"(?P<what>.+){_CLOSE} (?:said|says|wrote|added) {_WHO}(?:, [^\"“”]*| {_DAY})?\.?",
        r"(?P<what>.+): (?P<who>(?i:reports?|study|police|officials?|sources?|poll|survey|ministry))",
        rf"{_SUBJECT}(?:{_SAID}|{_TOLD}){_OCCASION}(?:,? that |[:,] (?=[\"“‘']))(?P<what>.+)",
        rf"{_SUBJECT}(?:said|says?|{_TOLD}){_OCCASION} (?P<what>(?!{_NO_SUBJECT}).+)",
    )
]
# In "She said the bridge fell and called for an inquiry", the second verb is the speaker's.
_SPEAKER_GOES_ON = re.compile(
    r"\b(?:and|but) (?:called (?:on|for)|urged|added|said|accused|promised|declined)\b"
)
# Signs that the words taken for a speaker are a clause, or deny that anything was said.
_NOT_A_SPEAKER = re.compile(
    r"\b(?:not|never|no|nobody|if|when|while|but|who|which|that|is|are|was|were|be|been|to|as|after|because|"
    r"have|has|had|will|would|can|could|i|we|you)\b|n['’]t\b|\b[a-z]{3,}ed\b|\b[a-z]+ and\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Attributed:
    statement: str
    speaker: str | None = None


def attribute(sentence: str) -> Attributed:
    """The sentence as it is, with no speaker, unless it plainly reports someone's statement."""
    for form in _FORMS:
        found = form.fullmatch(sentence)
        if not found or len(found["what"].split()) < 3 or _SPEAKER_GOES_ON.search(found["what"]):
            continue
        speaker = re.sub(r" (?:also|later|then)$", "", found["who"].rstrip("."))
        # "United" and "Ahmed" are no verbs.
        if not _NOT_A_SPEAKER.search(re.sub(r"\b[A-Z]\w+ed\b|\bWHO\b", "Name", speaker)):
            return Attributed(found["what"], re.sub(r"^(?:The|An?)\b", lambda word: word[0].lower(), speaker))
    return Attributed(sentence)


def unquoted(text: str) -> str:
    """Drops quotation marks that wrap the whole text, or that have lost their partner."""
    marks = len(re.findall('["“”]', text))
    opens, closes = text.startswith(('"', "“")), bool(re.search(r'["”][.!]?$', text))
    if marks == 1 or (marks == 2 and opens and closes):
        return re.sub('["“”]', "", text)
    if marks % 2 and text.count("“") > text.count("”") and not opens:
        return f"{text}”"
    return re.sub(r"^['‘](.*?)['’]?(\.?)$", r"\1\2", text) if not re.search(r"\w['’] ", text) else text
