"""The words by which a fact-check is known: in its title, its address, its body or a table's header."""

import re

from teller.text.column_names import is_grade
from teller.text.ratings import is_verdict, normalise_rating

_NAMED = re.compile(
    r"""
    \bfact[-_\ ]?check(?:s|ed|ing)?\b | \bdebunk | \b(?:politifact|snopes|full\ ?fact)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Fact-checking as a subject, a trade or a budget line, as in "Funding for fact-checking rose".
_AS_A_SUBJECT = re.compile(
    r"""
    \b(?: of | on | for | about | in | to | into | its | their | our | ends? | drops? )
      [-\ ] (?:(?:third[-\ ]party|independent|automated)[-\ ])? fact[-_\ ]?checking\b
    | \bfact[-_\ ]?checking [-\ ]
      (?: programm?e?s? | organi[sz]ations? | networks? | grants? | budgets? | polic(?:y|ies) | units?
        | teams? | industry | training | courses? | funds? | funding | projects? | tools? | partners? )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_IN_A_HEADING = re.compile(
    r"""
    \b(?: myth[-_\ ]?bust(?:ers?|ing) | reality[-_\ ]check: | fact[-_\ ]or[-_\ ](?:fiction|fake)
      | true[-_\ ]or[-_\ ]false | myths?[-_\ ](?:and|vs\.?|versus|&)[-_\ ](?:facts?|reality)
      | rumou?r[-_\ ]control | faktencheck | fact[-_\ ]focus )
    | ^(?: false | fake | hoax | misleading ) \ ?[:|]
    | ^no,\ [^.?!]{1,120}? (?: \bnot\b | n[’']t\b | \bnever\b )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLAIM_NAMES = r"claim(?:\ reviewed)? | statement | rumou?r | myth | allegation | what\ was\ claimed"
_RATING_NAMES = r"rating | verdict | ruling | assessment | conclusion | finding | fact[-\ ]?check | status"
# A label opens a line, a sentence or a table's cell, and ends with a colon or with its line.
_OPENS = r"(?: ^ [\ \t\#*>-]{0,8} | (?<=[.;,!?|\"”]\ ) \*{0,2} ) (?: (?:the|our|AP[’']s) \ )?"
_CLOSES = r"(?:\ \#?\d{1,2})? \*{0,2} (?: \ ?: | \ [-–—]\  | [\ \t]{0,8}$ )"
_FLAGS = re.IGNORECASE | re.VERBOSE | re.MULTILINE
_CLAIM = re.compile(rf"{_OPENS} (?P<name>{_CLAIM_NAMES}) {_CLOSES}", _FLAGS)
_RATING = re.compile(rf"{_OPENS} (?P<name>{_RATING_NAMES}) {_CLOSES} [\s*]{{0,8}}", _FLAGS)
_CORRECTION = re.compile(rf"{_OPENS} (?: facts? | reality | truth | what[’']s\ false ) {_CLOSES}", _FLAGS)
_RULING = re.compile(
    r"""
    \b(?: we | I ) \ (?: therefore\ | have\ )? rated?\ (?: it | this | (?:th(?:e|is|at)|his|her|their) )
    (?:\ (?:claim|statement|post|story|rumou?r))? (?:\ as)? \ (?=(?P<rating>[^.\n]{1,40}))
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Fact-checkers use these too, but they more often describe something else.
_EVERYDAY = re.compile(
    r"""
    (?: confirmed | verified | unconfirmed | mixed | supported | real | right | fiction | altered | satire
      | legend | disputed | outdated | unrated ) \s* (?: [.;] | $ )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def names_a_fact_check(heading: str) -> bool:
    """Whether a title or an address says that it belongs to a fact-check."""
    heading = heading.strip()
    return bool(_NAMED.search(_AS_A_SUBJECT.sub(" ", heading)) or _IN_A_HEADING.search(heading))


def rules_on_a_claim(text: str) -> bool:
    """Whether the text sets out a claim and then rates or corrects it, as "Claim: … Verdict: False" does.

    An insurer's "Claim: … Status: paid" and an inspector's "Rating: Good" are not of this kind.
    """
    if any(_is_rating(found["rating"]) for found in _RULING.finditer(text)):
        return True
    claims = {found["name"].lower() for found in _CLAIM.finditer(text)}
    for found in _RATING.finditer(text):
        name = found["name"].lower()
        wording = text[found.end() : found.end() + 200].partition("\n")[0]
        if is_grade(re.split(r"[.;]", wording)[0].strip()):
            continue
        if _is_rating(wording):
            if claims or name in ("rating", "verdict", "ruling") or name.startswith("fact"):
                return True
        elif claims - {"statement", "allegation"} and (name in ("rating", "verdict") or "fact" in name):
            return True
    return bool(claims - {"statement", "allegation"} and _CORRECTION.search(text))


def doubts_a_claim(wording: str) -> bool:
    """Whether this is a rating other than true, in words that only a fact-checker would use."""
    return is_verdict(wording) and normalise_rating(wording) != "true" and not _EVERYDAY.match(wording)


def _is_rating(wording: str) -> bool:
    return normalise_rating(wording) != "unknown" and not _EVERYDAY.match(wording)
