"""The words around a rumour: a fact-checker's frame, and a post's signature and marks."""

import re

from teller.text.debunking import disowns, gives_verdict
from teller.text.developments import is_fresh_incident, tells_of_prices
from teller.text.nouns import FEMALE_TITLES, MALE_TITLES, TITLES
from teller.text.posts import without_post_marks
from teller.text.sentences import words
from teller.text.terms import keys_of, names_in, terms_in
from teller.text.vocabulary import MONTHS

_FLAGS = re.IGNORECASE | re.VERBOSE
_SIGNATURE = re.compile(r"—(?P<author>[^—]{0,80})\(@\w+\)\s+[A-Z][a-z]+ \d\d?, \d{2,4}")
_JOINED_MARK = re.compile(r"(?<=\w)(?=#\w|@\w+(?!\w*\.\w)|https?://|pic\.twitter\.com/)")
_PICTURE = r"""(?:
    photo(?:graph)? | picture | pic | image | video | clip | footage | screen\ ?shot | recording | film
)s?"""
_POST = r"(?:post|meme|tweet|message|e-?mail|article|rumou?r|graphic|headline|user|account)s?"
_TAKES_BACK = re.compile(
    rf"""
    \b(?:remov | delet | retract | withdr[ae]w | apologi[sz] | reject | dismiss | t(?:ook|aken?)\ down)\w*
    \ (?:[\w’'-]+\ ){{0,5}}?(?:{_POST}|{_PICTURE}|claims?|reports?|stor(?:y|ies)|ad(?:vert)?s?)
    \ (?:that|which|claiming|saying|alleging|suggesting)\b
    """,
    _FLAGS,
)
_FRAME = re.compile(
    rf"""
    (?:(?:an?|the|this|these)\ )?(?:(?:series|set|pair)\ of\ )?
        (?:(?:viral|online|social[\ -]media|facebook|instagram|tiktok|whatsapp|chain|audio|video
            |widely[\ -]\w+)\ ){{0,3}}
        (?:(?P<picture>{_PICTURE})|{_POST})
        (?:\ (?:shared|circulating|posted|taken|on)\ (?:[\w-]+\ ){{0,6}}?|\ )
        (?:accurately\ )?
        (?:show(?:s|ed)? | depicts? | captures? | documents? | features? | proves? | claim(?:s|ed)? | says?)
        \ (?:that\ )?
    | (?:says | (?:the\ )?claim:)\ (?:that\ )?
    """,
    _FLAGS,
)
_MONTH = rf"(?:{'|'.join(sorted(MONTHS))}|(?:jan|feb|aug|sept?|oct|nov|dec)\.?)"
_YEAR = r"(?:19|20)\d\d"
_IN = r"(?:in|on|during)\ (?:the\ (?:spring|summer|autumn|fall|winter)\ of\ )?(?:(?:early|mid|late)[\ -])?"
_DAY = rf"(?:\d\d?\ )?{_MONTH}\ (?:\d\d?,\ )?"
# A bare year at the end is part of what is claimed: "Rents doubled in 2019".
_DATE = re.compile(
    rf"""
    \A{_IN} (?:{_DAY})? {_YEAR} ,?\ (?!and\b|to\b)
    | \ {_IN} {_DAY} {_YEAR} (?= [,.] | \Z | \ (?:that|for|in|on|at|by|with|after|because|over)\b )
    | (?<=\bthe\ |\bhis\ |\bher\ |\bits\ ) (?:{_MONTH}\ )? {_YEAR}\ (?=[a-z])
    """,
    _FLAGS,
)
# "Mrs Lee" is not "Mr Lee", so those titles stay.
_OFFICES = (TITLES - MALE_TITLES - FEMALE_TITLES) | words(
    "actor actress singer rapper comedian musician rocker journalist commentator billionaire"
)
_TITLE = re.compile(
    rf"""
    (?:\b(?i:former|then)[\ -])? (?:\bU\.?S\.?\ )?
    (?:\b(?: Vice | Supreme | House | Senate | Majority | Minority | Democratic | Republican
           | (?i:prime|presidential) )\ ){{0,3}}
    \b(?i:(?:{"|".join(sorted(_OFFICES))})(?:-elect)?)\.?\ (?=[A-Z][a-z])
    """,
    re.VERBOSE,
)
_WROTE = re.compile(
    r"\b(?:tweeted|wrote|posted|stated|declared|proclaimed|remarked)(?= that\b|[,:]? [\"“'‘])"
)
_ASIDE = re.compile(r" \([^()]{1,80}\)")
_NAME = r"[A-Z][\w.'’&-]*(?:\ (?:of\ (?:the\ )?)?[A-Z][\w.'’&-]*){0,5}(?<![.])"
_INCIDENTAL = re.compile(
    rf"""
      ,\ (?:an?|the)\ [^,"“]{{3,80}},(?=\ )                            # Lee, the town's mayor, said
    | (?<=[a-z]),\ {_NAME}(?:,|(?=\.?\Z))                              # in Austin, Texas,
    | \ (?:in|at|near|during)\ (?:the\ )?{_NAME}(?:,\ {_NAME},?)?
        (?=\.?\Z|,|\ (?:in|at|on|to|for|and|that)\b)
    | \ (?:on|via)\ (?:Twitter|Facebook|Instagram|social\ media) | \ in\ a\ (?:tweet|post|speech|statement)
    | \ (?:recently|once|reportedly|allegedly|publicly|officially)(?=\ [a-z])
    | \bU\.S\.\ (?=[A-Z])
    | \A(?:In|During|At)\ an?\ [^,"“]{{3,50}},\s                        # During a rally, Lee said
    """,
    re.VERBOSE,
)
_REJECTS = re.compile(
    r"""
    \b(?: hoax\w* | debunk\w* | myths? | fake[ds]? | false(?:ly|hoods?)? | untrue | bogus | baseless\w*
        | fabricat\w+ | doctored | photoshopped | satir\w+ | parody | misleading\w* | [md]isinformation
        | disprov\w+ | refut\w+ | discredit\w+ | retract\w+ | conspiracy\ theor\w+ | nonsense | unfounded
        | (?:said|found|known|confirmed)\ not\ to | into\ (?:thinking|believing)
        | lie[sd]? (?=\ that\b)
        | (?:no|without|zero|little|any)\ (?:\w+\ )?(?:evidence|proof|truth|basis)
        | (?:not|\w+n['’]t)\ (?:true|real)
        | den(?:y|ies|ied|ying|ial) | (?<!no\ )doubt(?:s|ed|ful)? | s[ck]eptic\w*
        | (?:reject|dismiss|dispute|quash|rubbish|slam)\w*\ (?:\w+\ ){0,2}
          (?:claims?|reports?|rumou?rs?|suggestions?|allegations?|stor(?:y|ies))
    )\b
    | \A\W*no,\s
    """,
    _FLAGS,
)
_SUPPOSES = re.compile(
    r"""
    \b(?: (?-i:may) | might | could(?!\ not|n['’]t) | whether | consider(?:s|ing) | \A(?:what\ )?if
        | (?:plan|propos|want|hop|threaten|vow|promis|pledg)\w{0,4}\ to )\b
    """,
    _FLAGS,
)
_FORESEES = re.compile(
    r"\b(?:will|would|can|should|if|(?:is|are|going|about|set) to|plan\w*)\b", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"[.,;:!?…—–]+[\"”’']?\s|\s(?:and|but|because|while|so)\s")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+")
_EXCLAIMED = ("??", "?!", "!?")
_FIGHTING = re.compile(
    r"""\b(?: (?:air)?strikes? | struck | attack\w* | missiles? | drones? | rockets? | shell(?:s|ed|ing)
            | bomb(?:s|ed|ing)? | clash\w* | raid\w* | fighting )\b""",
    _FLAGS,
)


def as_posted(text: str) -> str:
    """The text less a post's signature line and links, with its hashtags and handles as words."""
    return without_post_marks(_JOINED_MARK.sub(" ", _SIGNATURE.sub(" ", text)))


def author_of(post: str) -> str:
    """The name in a post's signature line: "— Ann Lee (@annlee) May 3, 2024"."""
    found = _SIGNATURE.search(post)
    return found["author"].strip() if found else ""


def gist_of(claim: str) -> str:
    """A ruled claim less what a fact-checker adds for the record: frame, dates, titles and asides."""
    claim = as_posted(claim)
    # With no name in it, the date is all that says which event is meant.
    gist = _DATE.sub("", claim) if names_in(claim) else claim
    frame = _FRAME.match(gist)
    gist = _TITLE.sub("", _ASIDE.sub("", gist[frame.end() :] if frame else gist))
    return _WROTE.sub("said", gist[:1].upper() + gist[1:])


def without_incidentals(gist: str, text: str) -> str:
    """The gist less each description, place or occasion of which the text has no word."""
    keys = keys_of(text)
    return _INCIDENTAL.sub(lambda found: found[0] if keys_of(f"in {found[0]}") & keys else "", gist)


def is_about_a_picture(claim: str) -> bool:
    """True of "A video shows a flood in Leeds", which can be false while Leeds is under water."""
    frame = _FRAME.match(_DATE.sub("", claim))
    return bool(frame and frame["picture"])


def offers_a_picture(text: str) -> bool:
    return bool(re.search(rf"\b(?:{_PICTURE}|watch)\b", text, _FLAGS))


def rejects(text: str, claim: str) -> bool:
    """Whether the text calls something untrue, in words that are not those of the claim itself."""
    own = {each[:4].lower() for each in _REJECTS.findall(claim)}
    rest = _REJECTS.sub(lambda found: "so" if found[0][:4].lower() in own else found[0], text)
    if _TAKES_BACK.search(text) and not _TAKES_BACK.search(claim):
        return True
    return bool(_REJECTS.search(rest)) or disowns(rest) or gives_verdict(rest)


def only_supposes(sentence: str, claim: str) -> bool:
    """Whether the sentence asks the claim, or makes a guess, a plan or a condition of it."""
    bare = sentence.rstrip("\"”’') ")
    if bare.endswith("?") and not bare.endswith(_EXCLAIMED):
        return "?" not in claim
    keys = keys_of(claim)
    end = max((term.start for term in terms_in(sentence) if term.key in keys), default=0)
    return bool(_SUPPOSES.search(sentence, 0, end)) and not (
        _SUPPOSES.search(claim) or _FORESEES.search(claim)
    )


def recurs_daily(claim: str) -> bool:
    """Whether it tells of a day's fighting or trading, which other days' news tells in the same words."""
    is_placed = any(term.place and term.place.countries for term in terms_in(claim))
    return is_fresh_incident(claim) and (
        (is_placed and bool(_FIGHTING.search(claim))) or tells_of_prices(claim)
    )


def clauses_in(text: str) -> list[str]:
    return _CLAUSE_END.split(text)


def numerals_with_neighbours(text: str) -> dict[str, set[tuple[int, str]]]:
    """Each run of digits, with the numeral or long word just before it (-1) and just after it (1)."""
    tokens = ["", *_TOKEN.findall(text.lower()), ""]
    found: dict[str, set[tuple[int, str]]] = {}
    for at, token in enumerate(tokens):
        if token[:1].isdigit():
            beside = ((side, tokens[at + side]) for side in (-1, 1))
            telling = {(side, each) for side, each in beside if len(each) > 3 or each.isdigit()}
            found.setdefault(token.replace(",", ""), set()).update(telling)
    return found


def as_subject(claim: str) -> str:
    """A hypothesis that follows from a telling of the claim, even one that leaves out some details."""
    return f"This text is about the claim: {claim}"


def with_speaker(claim: str, speaker: str) -> str:
    return f"{speaker} said: {claim}"
