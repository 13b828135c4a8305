"""Finding repeats of ruled claims: `python -m benchmarks.repeats DATA [--parts PART...] [--tuning]`.

A post or a news item is read as the pipeline reads it: whole, and as its extracted claims.

posts: CheckThat! 2020 task 2 (Shaar et al. 2020), against every fact-check.
altered: its fact-checked claims and its posts, each with one planted change.
news: real days against those fact-checks. days: real days against their own earlier sentences.
emergent: headlines for, against and observing a rumour (Ferreira and Vlachos 2016).
"""

import argparse
import csv
import pickle
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from benchmarks.arguments import open_lab
from benchmarks.news_days import Listed, read_news_days
from benchmarks.planting import Planter
from teller.claims.records import ArticleText, Statement
from teller.claims.statements import statements_in
from teller.cognition.backends import answerer
from teller.cognition.protocols import Answer, Answerer, Prompt
from teller.config import DEFAULT_MODELS
from teller.embedding import Embedder, Vectors
from teller.evaluation.files import csv_rows, sample, text_of
from teller.evaluation.lab import Lab
from teller.pipeline.news.claims import top_statements
from teller.stories.records import Ruled, Said
from teller.stories.repeats import repeats_among
from teller.text.developments import is_fresh_incident
from teller.text.rumours import as_posted
from teller.text.sentences import sentence_spans

_KINDS = ("negation", "figure", "place", "name", "date")
_ALTERED, _RULED_OF_EACH_SORT, _RUMOURS = 100, 100, 100
_ONE_COUNTRY = {"U.S.", "U.S", "US", "USA", "United States", "America"}
_SAVED_EVERY = 32
_LONGEST_WHOLE = 600


@dataclass
class Counting:
    """A model that counts the pairs it is asked about, and whose answers are saved as they come."""

    model: Answerer
    asked: int = 0

    @property
    def fingerprint(self) -> str:
        return self.model.fingerprint

    def answer(self, prompts: Sequence[Prompt]) -> list[Answer]:
        self.asked += len({(each.context, each.question) for each in prompts})
        starts = range(0, len(prompts), _SAVED_EVERY)
        return [each for at in starts for each in self.model.answer(prompts[at : at + _SAVED_EVERY])]


@dataclass
class Bench:
    lab: Lab
    model: Counting
    is_tuning: bool
    shows: bool
    vectors: dict[str, Vectors] = field(default_factory=dict)

    def embed(self, texts: Sequence[str]) -> Vectors:
        path = self.lab.workspace.home / "repeats-vectors.pickle"
        if not self.vectors and path.exists():
            with path.open("rb") as kept:
                while kept.peek(1):
                    self.vectors |= pickle.load(kept)
        if new := [each for each in dict.fromkeys(texts) if each not in self.vectors]:
            embedder = Embedder("sentence-transformers/all-MiniLM-L6-v2", "cpu")
            added = dict(zip(new, embedder.embed(new), strict=True))
            self.vectors |= added
            with path.open("ab") as file:
                file.write(pickle.dumps(added))
        return np.array([self.vectors[each] for each in texts])

    def repeats(self, said: Sequence[Said], ruled: Sequence[Ruled]) -> list[tuple[str, str]]:
        return repeats_among(said, ruled, self.embed, self.model)

    def readings(self, post: str) -> list[Said]:
        """The post whole, and then its extracted claims."""
        statements = top_statements(self.lab.workspace, ArticleText("", post))
        return [Said(post, post, post), *(_said(post, each) for each in statements)]

    def flagged(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        """Those of the (post, fact-checked claim) pairs that are called repeats."""
        read = {post: self.readings(post) for post, _ in pairs}
        texts = [as_posted(each.claim) for own in read.values() for each in own]
        self.embed([*texts, *(claim for _, claim in pairs), ""])
        return [
            pair for pair in pairs if self.repeats(read[pair[0]], [Ruled("", pair[1], is_a_summary=True)])
        ]

    def show(self, said: str, ruled: str) -> None:
        if self.shows:
            print(f"  {said}\n    => {ruled}")

    @cached_property
    def fact_checks(self) -> dict[str, Ruled]:
        rows = csv_rows(self.lab.data / "checkthat2020_task2/verified_claims.docs.tsv", dialect=csv.excel_tab)
        return {row[""]: Ruled(row[""], row["vclaim"].strip(), is_a_summary=True) for row in rows}

    @cached_property
    def posts(self) -> dict[str, list[str]]:
        """Each post, with the claims that it was matched to. Tuning takes every second one."""
        found = defaultdict(list)
        for split in ("train", "dev") if self.is_tuning else ("test",):
            folder = self.lab.data / "checkthat2020_task2" / split
            rows = csv_rows(folder / "tweets.queries.tsv", dialect=csv.excel_tab)
            texts = {row[""]: row["tweet_content"] for row in rows}
            for line in text_of(folder / "tweet-vclaim-pairs.qrels").splitlines():
                post, _, claim, _ = line.split()
                found[texts[post]].append(self.fact_checks[claim].claim)
        return dict(list(found.items())[:: 2 if self.is_tuning else 1])

    @cached_property
    def news(self) -> list[Said]:
        """Each item's first wording, whole and as statements. An id starts with the item's link."""
        firsts: dict[str, Listed] = {}
        for each in read_news_days(self.lab.data):
            firsts.setdefault(each.link, each)
        month = 7 if self.is_tuning else 8
        return [each for item in firsts.values() if item.first_seen.month == month for each in _read(item)]


def _read(item: Listed) -> Iterator[Said]:
    title, teaser = item.title, item.teaser
    if len(title) + len(teaser) <= _LONGEST_WHOLE:
        joined = f"{title}{' ' if title.endswith(tuple('.?!:')) else '. '}{teaser}" if teaser else title
        words = teaser if teaser.startswith(title.rstrip(".… ")) else joined
        yield Said(f"{item.link} whole", words, words, title, dated=item.first_seen)
    for at, each in enumerate(statements_in(ArticleText(title, teaser, item.link))):
        if not each.reason:
            yield replace(_said(f"{item.link} {at}", each), headline=title, dated=item.first_seen)


def _said(claim_id: str, statement: Statement) -> Said:
    return Said(claim_id, statement.claim, statement.sentence.wording, speaker=statement.speaker)


def _link(claim_id: str) -> str:
    return claim_id.split()[0]


def _is_whole(said: Said) -> bool:
    return said.claim_id.endswith(" whole")


def posts(bench: Bench) -> None:
    read = [bench.readings(post) for post in bench.posts]
    _score_posts(bench, "Posts, either way", [each for own in read for each in own])
    _score_posts(bench, "  Whole only", [own[0] for own in read])
    _score_posts(bench, "  Extracted only", [each for own in read for each in own[1:]])


def _score_posts(bench: Bench, name: str, said: Sequence[Said]) -> None:
    tops: dict[str, str] = {}
    for post, ruled_id in bench.repeats(said, list(bench.fact_checks.values())):
        tops.setdefault(post, bench.fact_checks[ruled_id].claim)
    wrong = [post for post, top in tops.items() if _letters(top) not in map(_letters, bench.posts[post])]
    right, given = len(tops) - len(wrong), len({each.claim_id for each in said})
    print(
        f"{name}: {given} of {len(bench.posts)} posts give a claim, {len(tops)} are flagged, {right} rightly."
        f" Recall {right / len(bench.posts):.3f}, precision {right / max(1, len(tops)):.3f}"
    )
    for post in wrong:
        bench.show(post, f"{tops[post]} (labelled: {bench.posts[post][0]})")


def _letters(claim: str) -> str:
    """The collection lists some fact-checks twice, with other quotation marks."""
    return "".join(filter(str.isalnum, claim.lower()))


def altered(bench: Bench) -> None:
    claims = [each.claim for each in sample(list(bench.fact_checks.values()), 4_000)]
    claims = claims[:2_000] if bench.is_tuning else claims[2_000:]
    planter = Planter(claims)
    # Only a post that is flagged as it stands can show whether its change was noticed.
    found = bench.flagged([(post, own[0]) for post, own in bench.posts.items()])
    for name, pairs in (("Claims", [(each, each) for each in claims]), ("Posts", found)):
        for kind in _KINDS:
            copies: list[tuple[str, str]] = []
            for text, claim in pairs:
                if len(copies) < _ALTERED and (copy := _changed(planter, kind, text, claim)):
                    copies.append((copy, claim))
            flagged = bench.flagged(copies)
            print(f"{name}, {kind}: {len(flagged)} of {len(copies)} flagged")
            for pair in flagged:
                bench.show(*pair)


def _changed(planter: Planter, kind: str, text: str, claim: str) -> str | None:
    """The text with a change to its sentence nearest the claim, in a word that the claim also has."""
    own = set(claim.lower().split())
    body = re.sub(r"—[^—]*\(@\w+\).*", "", text) or text
    sentences = [body[start:end] for start, end in sentence_spans(body)]
    nearest = max(sentences, key=lambda each: len(own & set(each.lower().split())))
    if not (planted := planter.plant(kind, nearest)):
        return None
    if kind == "negation":
        return text.replace(nearest, planted.claim)
    is_a_change = planted.right in claim and not {planted.right, planted.wrong} <= _ONE_COUNTRY
    return text.replace(planted.right, planted.wrong) if is_a_change else None


def news(bench: Bench) -> None:
    by_id = {each.claim_id: each for each in bench.news}
    found = bench.repeats(bench.news, list(bench.fact_checks.values()))
    items, wholes = {_link(claim_id) for claim_id, _ in found}, sum(map(_is_whole, bench.news))
    print(
        f"{len(found)} repeats in {len(items)} items, among {len(by_id) - wholes} claims and {wholes} wholes"
    )
    for claim_id, ruled_id in found:
        bench.show(by_id[claim_id].claim, bench.fact_checks[ruled_id].claim)


def days(bench: Bench) -> None:
    """Half of those treated as ruled tell of incidents. Other reports of one event are true repeats."""
    dates = {each.claim_id: each.dated for each in bench.news if each.dated}
    early = [each for each in bench.news if dates[each.claim_id].day <= 10 and not _is_whole(each)]
    incidents = [each for each in early if is_fresh_incident(each.claim)]
    ruled = dict.fromkeys(sample(early, _RULED_OF_EACH_SORT) + sample(incidents, _RULED_OF_EACH_SORT))
    by_id = {each.claim_id: each for each in bench.news}
    gaps: Counter[str] = Counter()
    for old in ruled:
        link, seen = _link(old.claim_id), dates[old.claim_id]
        later = [by_id[each] for each, at in dates.items() if at >= seen and _link(each) != link]
        found = bench.repeats(later, [Ruled(old.claim_id, old.claim, seen)])
        for claim_id in {_link(each): each for each, _ in found}.values():
            gap = (dates[claim_id] - seen).days
            gaps["within two days" if gap < 2 else "later"] += 1
            bench.show(f"+{gap}d {by_id[claim_id].claim}", old.claim)
    print(f"{len(ruled)} treated as ruled. Items that repeat one: {dict(gaps)}")


def emergent(bench: Bench) -> None:
    rows = csv_rows(bench.lab.data / "emergent" / "url-versions-2015-06-14-clean.csv")
    rumours = sample(sorted({row["claimId"] for row in rows}), 2 * _RUMOURS)[bench.is_tuning :: 2]
    for stance in ("for", "observing", "against"):
        own = [row for row in rows if row["claimId"] in rumours and row["articleHeadlineStance"] == stance]
        own = own if stance == "against" else sample(own, 100)
        flagged = bench.flagged([(row["articleHeadline"], row["claimHeadline"]) for row in own])
        print(f"{stance}: {len(flagged)} of {len(own)} flagged")
        for pair in flagged if stance == "against" else ():
            bench.show(*pair)


def main() -> None:
    parts = {each.__name__: each for each in (posts, altered, news, days, emergent)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="train, dev and July, not test and August")
    parser.add_argument("--show", action="store_true", help="print the pairs that need reading")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--model", default=DEFAULT_MODELS["stance"].name)
    lab, arguments = open_lab(parser)
    settings = DEFAULT_MODELS["stance"].model_copy(update={"name": arguments.model})
    model = Counting(lab.remembering(answerer(settings, "cpu")))
    bench = Bench(lab, model, arguments.tuning, arguments.show)
    for name in arguments.parts:
        model.asked = 0
        parts[name](bench)
        print(f"{name}: the model was asked about {model.asked} pairs", flush=True)


if __name__ == "__main__":
    main()
