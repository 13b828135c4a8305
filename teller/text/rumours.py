"""The words around a rumour: a fact-checker's frame, a post's signature, and what shows that it is denied."""

import re

from teller.text.debunking import disowns, gives_verdict
from teller.text.posts import without_post_marks

_FLAGS = re.IGNORECASE | re.VERBOSE
_SIGNATURE = re.compile(r"—[^—]{0,80}\(@\w+\)\s+[A-Z][a-z]+ \d\d?, \d{2,4}")
_FRAME = re.compile(
    r"""
    (?:(?:an?|the|this)\ )?(?:viral\ )?(?:photo(?:graph)?|picture|image|video|clip|post|meme)s?(?:\ clips?)?
        \ (?:show(?:s|ed)?|depicts?|captures?|claims?|says?)\ (?:that\ )?
    | says\ (?:that\ )?
    """,
    _FLAGS,
)


def as_posted(text: str) -> str:
    """The text less a post's signature line, links and marks."""
    return without_post_marks(_SIGNATURE.sub(" ", text))


def without_frame(claim: str) -> str:
    """A fact-checked claim less an opening such as "A photograph shows" or "Says"."""
    found = _FRAME.match(claim)
    return claim[found.end() :] if found else claim


def rejects(text: str) -> bool:
    """Whether the text calls what it tells of untrue."""
    return disowns(text) or gives_verdict(text)
