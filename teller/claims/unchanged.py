"""Keeping a stored claim when its article is read again, and its sentence has not changed.

A release may rewrite that sentence otherwise, or set it aside. Neither is the outlet's correction.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from teller.claims.records import ArticleText, Statement
from teller.text.facts import facts_of
from teller.text.pronouns import added_words
from teller.text.wording import fold


def with_earlier_claims(
    article: ArticleText, statements: Sequence[Statement], earlier: Iterable[tuple[str, str]]
) -> list[Statement]:
    """The statements, with each earlier claim for its sentence. `earlier` has each claim and its wording."""
    kept, whole = list(statements), f"{article.title}\n{article.text}"
    for claim, wording in earlier:
        if any(each.claim == claim and not each.reason for each in kept):
            continue
        # A name that was put in from another sentence may have been corrected there.
        if not facts_of(whole).stems.issuperset(added_words(claim, wording)):
            continue
        for at, each in enumerate(kept):
            if each.reason != "debunked" and _is_same_sentence(each.sentence.wording, wording, whole):
                if each is statements[at] and not _names_another(each, claim):
                    kept[at] = replace(each, claim=claim, reason=None)
                break
    return kept


def _is_same_sentence(new: str, old: str, article: str) -> bool:
    """The new wording may be the old less a label."""
    is_trimmed = old in article and new in old and 2 * len(new) > len(old)
    return is_trimmed or fold(new) == fold(old)


def _names_another(statement: Statement, claim: str) -> bool:
    """Whether the sentence's "he" or "the company" was one name's, and is now another's."""
    was, now = (added_words(each, statement.sentence.wording) for each in (claim, statement.claim))
    return bool(was and now and not was & now)
