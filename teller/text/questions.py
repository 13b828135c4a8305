"""Finding questions in what a model wrote, and telling what kind of answer one needs."""

import re

from teller.text.facts import facts_of
from teller.text.named_people import people_in

_YES_OR_NO = re.compile(
    r"(?:^|[\"“*:] ?|\d\. |- )((?:Is|Are|Does|Do|Did|Has|Have|Was|Were) [^?{}\n\"]{12,160}\?)", re.M
)
_ABOUT_IT = re.compile(r"\b(?:report|article|story|news|claim|text|headline|author|writer)\b", re.I)
_OPEN_CHOICE = re.compile(r"\b(?:what|why|how|which)\b", re.I)
_ASKS_A_NUMBER = re.compile(r"^\W*(?:how many|what (?:percentage|number))\b", re.I)
_NO_NUMBER = re.compile(r"\b(?:no|none|nobody|all|dozens|scores|hundreds|thousands|millions|several)\b", re.I)
_ASKS_A_NAME = re.compile(r"\bnames? of the (?:people|persons?|m[ae]n|wom[ae]n|victims?|suspects?)\b", re.I)


def yes_or_no_questions(text: str) -> list[str]:
    """Those that ask about a news report, and can be answered with yes or no."""
    return [
        each for each in _YES_OR_NO.findall(text) if _ABOUT_IT.search(each) and not _OPEN_CHOICE.search(each)
    ]


def may_answer(question: str, text: str) -> bool:
    """False when the text lacks the kind of thing that is asked for: a number, or a person's name."""
    if _ASKS_A_NUMBER.search(question):
        return bool(facts_of(text).numbers) or bool(_NO_NUMBER.search(text))
    if _ASKS_A_NAME.search(question):
        return any(each.is_full or each.role for each in people_in(text))
    return True
