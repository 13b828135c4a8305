"""How a writer marks the parts of a story in typed copy: labels, headlines, subheads and bylines."""

import re
from typing import Literal

from teller.text import layout

Labelled = Literal["headline", "heading", "text", "caption"]

_LABEL = re.compile(
    r"""
    (?P<bracket> \[ )?
    (?: (?P<headline> (?: (?: web | print | seo | online | alt | main | suggested ) [ ] )?
                      (?: headline | hed | head | title ) )
      | (?P<heading> sub[- ]?head(?:ing|line)? | subhed | cross[- ]?head )
      | (?P<caption> (?: (?: photo | picture | pic | image ) [ ] )? (?: caption | cutline ) (?: [ ]\d\d? )? )
      | (?P<text> stand[- ]?first | strap(?:line)? | dek | deck | intro | lede | body | copy
                | pull[- ]?quote )
    )
    (?(bracket) (?: [ ]? : | \] :? ) | (?: [ ]? : | (?<= image[ ]caption ) (?= [ ] (?-i: [A-Z] ) ) ) ) \s*+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BYLINE = re.compile(
    r"""
    (?: By | BY | Words (?:[ ]by)? ) :? (?: (?: , | [ ]and | [ ]& )? [ ] [A-Z][\w.'’-]*+ ){2,12}
    (?: (?: , | [ ][|–—-] ) [ ] [^.]* )?
    """,
    re.VERBOSE,
)
_SITE_PROMPT = re.compile(
    r"""
    (?: related | read[ ](?:more|also|next) | see[ ]also | more ) (?: : .* | [ ]about[ ]sharing\.? )?
    | (?: click[ ]here | also[ ]on[ ]\w+\.com | like[ ]this[ ]story\? ) .*
    | share[ ]this[ ] (?: with | article | story ) .*
    | follow [ ] .{1,60} [ ]on[ ] (?: facebook | twitter | instagram | x ) \b .*
    | .{0,40} will[ ]open[ ]in[ ]a[ ]new[ ](?:window|tab) \.?
    | advertisement | story[ ]continues[ ]below .*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STAMP = re.compile(
    r"""
    (?: [A-Z][a-z]{2,8} ,? [ ] )?
    (?: \d\d?[/.]\d\d?[/.]\d{2,4} | (?: \d\d?[ ][A-Z][a-z]{2,8} | [A-Z][a-z]{2,8}\.?[ ]\d\d? ) ,? [ ]\d{4} )
    ,? [ ] \d\d?[:.]\d\d (?: \s? (?i: [ap]m ) )? (?: [ ][A-Z]{2,4} )? (?: [ ]Last[ ]modified[ ] .* )?
    | (?: https?:// | file:// | about: ) \S+
    | \d{1,3} / \d{1,3}
    """,
    re.VERBOSE,
)
_DATE_LINE = re.compile(
    r"(?i:published|updated|posted|embargo(?:ed)?|slug|byline|by|date|word ?count)\b ?:.*"
)
_SIGN_OFF = re.compile(r"\W*(?:ENDS?|[Ee]nds|30|MORE|mf)\W*")
_PICTURE = re.compile(r"(?i:photo(?:graph)?|picture|pic|image|figure|fig\.|chart|map)(?: \d\d?[.:]|:) ")
_FULL_STOP = re.compile(r"""(?<!\.)\.["'”’)\]]*+\Z""")
_OPENER = re.compile(r"""["“‘]|(?:The|An?|This|These|There|It|He|She|They|We|In|On|At|But|By)\b""")
_HEADLINE_WORDS = 30
_SUBHEAD_WORDS = 10


def without_label(text: str) -> tuple[Labelled | None, str]:
    """Gives ("caption", "The new bridge") for "Caption: The new bridge" and "[CAPTION: The new bridge]"."""
    if not (label := _LABEL.match(text)):
        return None, text
    words = text[label.end() :]
    if label["bracket"] and "]" not in label[0]:
        words = words.removesuffix("]")
    parts: tuple[Labelled, ...] = ("headline", "heading", "caption", "text")
    return next(part for part in parts if label[part]), words


def names_a_picture(text: str) -> bool:
    """True of "Photo: Jane Smith" and "Figure 2. Rents by ward", but not of "Figure 2 shows"."""
    return bool(_PICTURE.match(text))


def is_about_the_copy(line: str) -> bool:
    """True of a byline, a slug, a date of publication and "ENDS"."""
    return len(line) < 200 and any(each.fullmatch(line) for each in (_BYLINE, _DATE_LINE, _SIGN_OFF))


def is_site_prompt(line: str) -> bool:
    """True of "Related: …" and "Share this with", which a site puts among a story's paragraphs."""
    return len(line) < 200 and bool(_SITE_PROMPT.fullmatch(line))


def is_stamp(line: str) -> bool:
    """True of a time, an address or "1/2" alone on its line, as a site or a browser's printout adds them."""
    return len(line) < 200 and bool(_STAMP.fullmatch(line))


def may_be_headline(line: str) -> bool:
    """It is short, and has no full stop at its end. It may ask or exclaim."""
    is_open = not _FULL_STOP.search(line[-10:]) and not line.endswith((":", ",", ";"))
    return is_open and len(line.split()) <= _HEADLINE_WORDS and not is_about_the_copy(line)


def may_be_subhead(line: str) -> bool:
    is_short = len(line.split()) <= _SUBHEAD_WORDS and not layout.continues(line)
    return is_short and may_be_headline(line) and not layout.ends_sentence(line)


def opens_sentence(line: str) -> bool:
    """Whether its first word is one that has a capital only at the start of a sentence."""
    return bool(_OPENER.match(line))
