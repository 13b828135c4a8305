"""Finding questions in what a model wrote."""

import re

_YES_OR_NO = re.compile(
    r"(?:^|[\"“*:] ?|\d\. |- )((?:Is|Are|Does|Do|Did|Has|Have|Was|Were) [^?{}\n\"]{12,160}\?)", re.M
)
_ABOUT_IT = re.compile(r"\b(?:report|article|story|news|claim|text|headline|author|writer)\b", re.I)
_OPEN_CHOICE = re.compile(r"\b(?:what|why|how|which)\b", re.I)


def yes_or_no_questions(text: str) -> list[str]:
    """Those that ask about a news report, and can be answered with yes or no."""
    return [
        each for each in _YES_OR_NO.findall(text) if _ABOUT_IT.search(each) and not _OPEN_CHOICE.search(each)
    ]
