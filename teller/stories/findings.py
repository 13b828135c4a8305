"""A repeat, a discrepancy or a correction as an editor sees it: one line to act on, and its proof."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from textwrap import shorten
from typing import Literal

from teller.hashing import content_hash
from teller.stories.records import Amendment, Discrepancy, Excerpt, PointKind
from teller.text.terms import terms_in

Side = Literal["one", "other", "before", "after", "still", "repeat"]

# Verdicts have the other whole numbers: 5 for a contradicted claim, and 4 for a disputed one.
_REPEAT, _DISCREPANCY, _STILL_CARRIED, _CORRECTION = 6, 3, 3, 2
_LONGEST_QUOTED, _LONGEST_NOUN = 160, 2


@dataclass(frozen=True)
class Proof:
    """An excerpt as it is stored. Its time is in UTC, with no zone."""

    side: Side
    article_id: str
    outlet: str
    title: str
    url: str | None
    sentence: str
    words: str
    written_at: datetime


@dataclass(frozen=True)
class Judgement:
    """What the desk or a fact-checker said of the claim that is repeated. Only the desk's has a claim_id."""

    ruled_id: str
    claim: str
    claim_id: str | None
    ruled_by: str
    rating: str
    reason: str | None
    url: str | None
    ruled_at: datetime | None


@dataclass(frozen=True)
class Finding:
    finding_id: str
    """Stands for its facts, so that a dismissed finding comes back only when they change."""
    kind: Literal["repeat", "discrepancy", "correction"]
    claim_id: str | None
    story_id: str
    summary: str
    priority: float
    proof: list[Proof]
    notice: str | None = None
    ruled: Judgement | None = None
    holds: bool = True


def of_discrepancy(found: Discrepancy, claim_id: str | None) -> Finding:
    story_id = found.one[0].account.story_id
    proof = [*_proof("one", found.one), *_proof("other", found.other)]
    sides = [
        f"{listed(each.account.outlet for each in side)} {'say' if side[1:] else 'says'} "
        f"“{_at_issue(side[0], found.kind, with_noun=found.kind == 'figure' and not found.about)}”"
        for side in (found.one, found.other)
    ]
    return Finding(
        content_hash("discrepancy/1", story_id, found.key),
        "discrepancy",
        claim_id,
        story_id,
        f"Outlets differ{f' on {found.about}' if found.about else ''}: {'; '.join(sides)}.",
        _DISCREPANCY + _reach(proof),
        proof,
    )


def of_amendment(
    found: Amendment, still: Sequence[Excerpt], claim_id: str | None, *, is_whole: bool
) -> Finding:
    """`is_whole` says that the whole article was read. A feed's teaser would not show a note."""
    account = found.after.account
    was, now = _at_issue(found.before, found.kind), _at_issue(found.after, found.kind)
    proof = [*_proof("before", [found.before]), *_proof("after", [found.after]), *_proof("still", still)]
    silence = "and did not say so" if is_whole else "with no note in its feed"
    summary = f"{account.outlet} changed “{was}” to “{now}”, {'and said so' if found.notice else silence}."
    if outlets := list(dict.fromkeys(each.account.outlet for each in still)):
        summary += f" {listed(outlets)} still {'have' if outlets[1:] else 'has'} the old version."
    return Finding(
        content_hash("correction/1", account.article_id, found.kind, was, now),
        "correction",
        claim_id,
        account.story_id,
        summary,
        (_STILL_CARRIED if still else _CORRECTION) + _reach(proof),
        proof,
        found.notice,
    )


def of_repeat(
    said_id: str, story_id: str, ruled: Judgement, proof: list[Proof], *, is_a_claim: bool = True
) -> Finding:
    """`said_id` is a claim's, or stands for the words of a whole post."""
    outlets = list(dict.fromkeys(each.outlet for each in proof))
    judged = (
        f"the desk ruled {ruled.rating}" if ruled.claim_id else f"{ruled.ruled_by} rated “{ruled.rating}”"
    )
    return Finding(
        content_hash("repeat/1", said_id, story_id, ruled.ruled_id),
        "repeat",
        said_id if is_a_claim else None,
        story_id,
        f"{listed(outlets)} {'carry' if outlets[1:] else 'carries'} a claim that {judged}: “{ruled.claim}”",
        _REPEAT + _reach(proof),
        proof,
        ruled=ruled,
    )


def listed(names: Iterable[str], most: int = 3) -> str:
    """As in "A, B and C", or "A, B and 4 others"."""
    *first, last = dict.fromkeys(names)
    if len(first) >= most:
        first, last = first[: most - 1], f"{len(first) - most + 2} others"
    return f"{', '.join(first)} and {last}" if first else last


def _at_issue(excerpt: Excerpt, kind: PointKind, *, with_noun: bool = False) -> str:
    """A "not" means nothing without its sentence, nor the "six" of "six-year-old" without the rest."""
    if excerpt.words and kind != "negation":
        whole = re.search(rf"(?<![\w.,]){re.escape(excerpt.words)}(?!\w|[.,]\d)(?:-\w+)*", excerpt.sentence)
        if not whole:
            return excerpt.words
        return whole[0] + (_counted(excerpt.sentence[whole.end() :]) if with_noun else "")
    return shorten(excerpt.sentence.rstrip("."), _LONGEST_QUOTED, placeholder="…")


def _counted(rest: str) -> str:
    """The words that say what a figure counts, from those that follow it."""
    end = 0
    for term in terms_in(rest)[:_LONGEST_NOUN]:
        if rest[end : term.start] not in (" ", "-"):
            break
        end = term.end
    return rest[:end]


def _proof(side: Side, excerpts: Iterable[Excerpt]) -> list[Proof]:
    return [
        Proof(
            side,
            each.account.article_id,
            each.account.outlet,
            each.account.title,
            each.account.url,
            each.sentence,
            each.words,
            each.account.written_at.astimezone(UTC).replace(tzinfo=None),
        )
        for each in excerpts
    ]


def _reach(proof: Iterable[Proof]) -> float:
    return 1 - 1 / (len({each.outlet for each in proof}) + 1)
