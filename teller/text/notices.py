"""Wording by which a document corrects, withdraws or rejects its own text."""

import re

from teller.text.layout import denies

_ENDED = "withdrawn|superseded|retracted|cancell?ed|repealed|revoked|rescinded|obsolete|expired"
_WITHDRAWAL = re.compile(
    rf"""
    (?: ^ \W*+ | [|–—:-][ ] ) (?i: {_ENDED} ) (?: \W*+ \Z | [ ]?[:.|–—\]-] | [ ] (?: on | by | in | \d ) )
    | (?<![A-Z][ ]) \b (?: {_ENDED.upper()} ) \b (?![ ][A-Z]{{2}})
    | (?i: \b this [ ] (?: \w++[ ] ){{1,2}} (?: has[ ]been | was | is ) [ ] (?:now[ ])?
           (?: {_ENDED} | out[ ]of[ ]date | no[ ]longer[ ] (?: correct | valid | current | in[ ]force ) ) \b )
    """,
    re.VERBOSE,
)
_CORRECTION_LABEL = r"(?:corrections?|clarification|errat(?:um|a)|corrigendum|retraction)"
_CORRECTION = re.compile(
    rf"""
    \W*+ (?: (?: {_CORRECTION_LABEL} | {_ENDED} ) (?: [ ,(] [\w ,./(]{{0,20}} \d [\w ]{{0,10}} \)? )?
             [ ]? [:.–—] [ ] \S
           | (?: editor['’]?s['’]?[ ]note:[ ] )?
             (?: this [ ] (?: article | story | page | report | post | release | notice | guidance
                            | document | publication )
                 [ ] (?: has[ ]been | was | is ) [ ] (?: {_ENDED} | corrected | amended | updated[ ]to )
               | an? [ ] (?: earlier | previous ) [ ] version [ ] of [ ] this ) \b )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_INVITATION = re.compile(r"\b(?:e-?mail|contact|if you|let us know|corrections policy)\b", re.IGNORECASE)
_CHARGES = r"(?:allegation|claim|complaint|charge|accusation|rumou?r|assertion|statement|ground)s?"
_REJECTED = r"""
    (?: not[ ] (?:been[ ])?
        (?: upheld | prove[nd] | substantiated | supported | accepted | established | true )
      | rejected | dismissed | unfounded | unproven | unsubstantiated | disproved
      | untrue | false | withdrawn )
"""
_REJECTING_HEADING = re.compile(
    rf"""
    (?: [\d.]++[ ] )?
    (?: (?: \w++[ ] ){{0,2}} {_CHARGES} [ ] (?: \w++[ ] ){{0,4}} {_REJECTED} (?: [ ]by (?: [ ]\w++ ){{1,3}} )?
      | {_REJECTED} (?: [ ] {_CHARGES} )?
      | (?: common[ ] )? (?: myths | misconceptions )
      | (?: what | things ) [ ] (?: \w++[ ] ){{0,4}} (?: not | cannot | never | \w+n['’]t )
        (?: [ ]\w++ ){{1,2}}
      | do[ ]not | don['’]ts?
    ) :?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_POINTS_DOWN = re.compile(
    rf"""
    \b (?: the[ ]following (?! [ ] (?: day | morning | week | month | year | \w+day ) \b ) | as[ ]follows
         | below (?= [.,] | [ ] (?: is | are | was | were | has | have ) \b )
         | these [ ] {_CHARGES} | (?: none | any ) [ ]of[ ]these ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_POINTS_UP = re.compile(
    rf"\b(?:of the above|{_CHARGES} (?:listed )?above|(?:above|these) {_CHARGES})\b", re.IGNORECASE
)
_OWN_COMMENTS = re.compile(
    r"""
    \b (?: officer | inspector | auditor | committee | panel | council | consultee | examiner | assessor
         | reviewer | director | manager | management | chair | minister | government | agency | department
         | authority | police | highways | legal | finance | staff | engineer | planning | ombudsman )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMMENTS_HEADING = re.compile(r"(?:[\w'’]++ ){1,4}comments?:?|comments? (?:of|from|by) .{1,40}", re.I)
_LONGEST_HEADING = 100
_LONGEST_NOTICE = 1_000


def is_withdrawal(line: str) -> bool:
    """Whether a page header, footer or watermark says that the document has ceased to hold."""
    return len(line) <= _LONGEST_NOTICE and bool(_WITHDRAWAL.search(line))


def is_correction(paragraph: str) -> bool:
    """True of "Correction: the rise is 2.9%.", but not of a site's invitation to report errors."""
    is_short = len(paragraph) <= _LONGEST_NOTICE
    return is_short and bool(_CORRECTION.match(paragraph)) and not _INVITATION.search(paragraph)


def heads_correction(heading: str) -> bool:
    return bool(re.fullmatch(rf"{_CORRECTION_LABEL}:?", heading, re.IGNORECASE))


def heads_rejected_list(heading: str) -> bool:
    """True of "Allegations not upheld"."""
    return len(heading) <= _LONGEST_HEADING and bool(_REJECTING_HEADING.fullmatch(heading))


def rejects_list_below(sentence: str) -> bool:
    """True of "We found no evidence for any of the claims below."."""
    return denies(sentence) and bool(_POINTS_DOWN.search(sentence))


def rejects_list_above(sentence: str) -> bool:
    """True of "None of the above was proved."."""
    return denies(sentence) and bool(_POINTS_UP.search(sentence))


def heads_official_comments(heading: str) -> bool:
    """True of "Officer comments", and not of "12 comments" or "Readers' comments"."""
    is_about_comments = len(heading) <= _LONGEST_HEADING and _COMMENTS_HEADING.fullmatch(heading)
    return bool(is_about_comments and _OWN_COMMENTS.search(heading))
