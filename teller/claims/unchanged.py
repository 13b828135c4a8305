"""Keeping a stored claim when its article is read again, and its sentence has not changed.

A release may rewrite that sentence otherwise, or set it aside. Neither is the outlet's correction.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from teller.claims.records import ArticleText, Sentence, Statement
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
        for at, each in enumerate(statements):
            is_free = kept[at] is each and each.reason != "debunked"
            if is_free and _is_same(each.sentence, wording, article) and not _names_another(each, claim):
                kept[at] = replace(each, claim=claim, reason=None)
                break
    return kept


def _is_same(sentence: Sentence, wording: str, article: ArticleText) -> bool:
    """The sentence may be the earlier wording less a label."""
    source = article.title if sentence.part == "title" else article.text
    around = source[max(0, sentence.end_offset - len(wording)) : sentence.start_offset + len(wording)]
    return (sentence.wording in wording and wording in around) or fold(sentence.wording) == fold(wording)


def _names_another(statement: Statement, claim: str) -> bool:
    """Whether the sentence's "he" or "the company" was one name's, and is now another's."""
    was, now = (added_words(each, statement.sentence.wording) for each in (claim, statement.claim))
    return bool(was and now and not was & now)
