"""All that one story's accounts show when they are set side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from teller.stories.amendments import amendments_between, still_carried
from teller.stories.discrepancies import discrepancies_in
from teller.stories.echoes import echoes_of
from teller.stories.findings import Finding, of_amendment, of_discrepancy
from teller.stories.records import Account, Discrepancy, Embed, Excerpt, Said, Tally
from teller.stories.tallies import tallies_in


@dataclass(frozen=True)
class Version:
    account: Account
    version_id: str
    text_source: str
    """Whether its text is the page's, a feed's whole text, or a summary."""


@dataclass(frozen=True)
class Story:
    story_id: str
    versions: Sequence[Version]
    """Article by article, and each article's in order."""
    claims: Mapping[str, Sequence[Said]]
    """By article."""

    @property
    def accounts(self) -> list[Account]:
        """Each article as it reads now."""
        return list({each.account.article_id: each.account for each in self.versions}.values())

    @property
    def quoted(self) -> list[tuple[str, str]]:
        """Each article's id with each speaker whom it quotes."""
        pairs = (
            (article, each.speaker) for article, said in self.claims.items() for each in said if each.speaker
        )
        return list(dict.fromkeys(pairs))

    def as_first_written(self, excerpts: Iterable[Excerpt]) -> tuple[Excerpt, ...]:
        """Each dated by its sentence, which an edit elsewhere in its article leaves as old as it was."""
        return tuple(map(self._as_first_written, excerpts))

    def _as_first_written(self, excerpt: Excerpt) -> Excerpt:
        now = excerpt.account
        its = (each.account for each in reversed(self.versions) if each.account.article_id == now.article_id)
        having = takewhile(lambda each: excerpt.sentence in f"{each.title}\n{each.text}", its)
        return replace(excerpt, account=replace(now, written_at=min(e.written_at for e in (now, *having))))


@dataclass(frozen=True)
class Comparison:
    findings: list[Finding]
    tallies: list[Tally]
    echoes: list[tuple[str, Excerpt]]


def compare(story: Story, embed: Embed) -> Comparison:
    accounts = story.accounts
    findings, tallies = list(_corrections(story)), tallies_in([each.account for each in story.versions])
    if len({each.outlet for each in accounts}) < 2:
        return Comparison(findings, tallies, [])
    findings += [
        of_discrepancy(
            replace(each, one=story.as_first_written(each.one), other=story.as_first_written(each.other)),
            _claim_in(story, [*each.one, *each.other]),
        )
        for each in discrepancies_in(accounts)
        if not any(_is_told_by(correction, each) for correction in findings)
    ]
    firsts: dict[str, Said] = {}
    for said in (each for article in story.claims.values() for each in article):
        firsts.setdefault(said.claim_id, said)
    return Comparison(findings, tallies, echoes_of(list(firsts.values()), accounts, embed))


def _corrections(story: Story) -> Iterator[Finding]:
    for old, new in pairwise(story.versions):
        before, after = old.account, new.account
        if before.article_id != after.article_id:
            continue
        if old.text_source != new.text_source:  # a fuller text of it was read, which is no edit
            before = replace(before, text=after.text)
        for found in amendments_between(before, after):
            others = (each for each in story.accounts if each.outlet != after.outlet)
            still = {each.outlet: excerpt for each in others if (excerpt := still_carried(found, each))}
            claim_id = _claim_in(story, [found.after])
            yield of_amendment(
                found, story.as_first_written(still.values()), claim_id, is_whole=new.text_source != "summary"
            )


def _is_told_by(correction: Finding, found: Discrepancy) -> bool:
    """Whether the outlets differ only because some have not followed that correction."""
    after, still = (
        {(e.outlet, e.words) for e in correction.proof if e.side == side} for side in ("after", "still")
    )
    one, other = ({(e.account.outlet, e.words) for e in side} for side in (found.one, found.other))
    return any(new & after and old <= still for new, old in ((one, other), (other, one)))


def _claim_in(story: Story, excerpts: Sequence[Excerpt]) -> str | None:
    """The first of the excerpts' sentences that was taken as a claim."""
    return next(
        (
            said.claim_id
            for each in excerpts
            for said in story.claims.get(each.account.article_id, ())
            if said.wording in each.sentence or each.sentence in said.wording
        ),
        None,
    )
