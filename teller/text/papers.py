"""The parts of a paper or a report that are not its findings."""

import re

_REFERENCES = re.compile(
    r"""
    ^ (?: \d{1,2}\.?[ ] )?
    (?: references (?: [ ]and[ ]notes )? | bibliography | (?: works | literature ) [ ]cited
      | similar[ ]articles | cited[ ]by )
    [.:]? $
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_RETRACTED = re.compile(r"\W*(?:retracted|withdrawn)(?: article)?\s?[:\]]", re.IGNORECASE)
# Before this much text, such a line is an entry in the table of contents.
_CONTENTS_SHARE = 0.2


def without_references(text: str) -> str:
    """The titles of other papers read as statements, but are not this one's."""
    heading = _REFERENCES.search(text, round(_CONTENTS_SHARE * len(text)))
    return text[: heading.start()].rstrip() if heading else text


def is_retracted(title: str) -> bool:
    """True of "RETRACTED ARTICLE: …" and "[Withdrawn] …"."""
    return bool(_RETRACTED.match(title))
