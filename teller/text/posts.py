"""The marks of a social-media post and of a model's list, which are not part of what either says."""

import re

_LINK = re.compile(r"(?:https?://|\bpic\.twitter\.com/)\S+")
_TAG = re.compile(r"(?<!\w)[#@](\w+)")
_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|_")
_HANDLE = re.compile(r" \(@\w+\)")
_LIST_MARK = re.compile(r"\A\s*(?:[-*•]+|\d{1,2}[.)])(?:\s+|\Z)")


def without_post_marks(text: str) -> str:
    """The text less its links and bracketed handles, with each hashtag as its words."""
    plain = _TAG.sub(lambda tag: _JOIN.sub(" ", tag[1]), _HANDLE.sub("", _LINK.sub(" ", text)))
    return " ".join(plain.split())


def without_list_mark(line: str) -> str:
    """The line less its bullet or item number. A figure that opens or closes it stays."""
    return _LIST_MARK.sub("", line).strip("*. ")
