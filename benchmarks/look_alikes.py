"""How often a claim gets a status from another event of its kind: `python -m benchmarks.look_alikes DATA`.

Each topic of ECB+ (Cybulska and Vossen 2014) has articles on two events. The claims of one are checked
against the articles on the other, and against the other articles on their own. None of them is dated.
"""

import argparse
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from benchmarks.arguments import open_lab
from benchmarks.verdict_lines import judged, shown
from teller.claims.context import context_of
from teller.claims.extraction import Extractor
from teller.claims.records import ArticleText
from teller.claims.worthiness import Worthiness
from teller.evaluation.claim_sets import Abstract, untokenised
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.evidence.retrieval import Carrier, Query, item_of
from teller.items import Item

_SENTENCES = 8
_ARTICLES_CHECKED = 3
_FEWEST_WORDS = 5


@dataclass(frozen=True)
class _Report:
    title: str
    text: str


def _topics(data: Path) -> dict[int, dict[str, list[_Report]]]:
    """Per topic and event, the opening of each article. The "ecbplus" files have a headline."""
    topics: dict[int, dict[str, list[_Report]]] = defaultdict(lambda: defaultdict(list))
    with zipfile.ZipFile(data / "ecb_plus" / "ecb_plus.zip") as archive:
        for name in sorted(archive.namelist()):
            if found := re.fullmatch(r"(\d+)/\d+_\d+(ecb|ecbplus)\.xml", name):
                tokens = defaultdict(list)
                for token in etree.fromstring(archive.read(name)).iter("token"):
                    tokens[token.get("sentence")].append(token.text or "")
                sentences = [
                    re.sub(r"(?<=\w) - (?=\w)|(?<=\d) ([,.]) (?=\d)", lambda m: m[1] or "-", " ".join(words))
                    for words in tokens.values()
                    if len(words) >= _FEWEST_WORDS and not words[0].startswith(("http", "www"))
                ]
                sentences = [untokenised(each) for each in sentences[:_SENTENCES]]
                title = sentences.pop(0) if found[2] == "ecbplus" and len(sentences) > 1 else ""
                topics[int(found[1])][found[2]].append(_Report(title, "\n\n".join(sentences)))
    return topics


def look_alike_items(lab: Lab, split: str) -> Iterator[tuple[Item, Item]]:
    """Each claim with passages on the other event, and on its own. Odd topics are for tuning."""
    extractor = Extractor(lab.workspace.config.claims, Worthiness(lab.workspace.config.compute.device))
    for topic, events in sorted(_topics(lab.data).items()):
        if topic % 2 != (split == "dev"):
            continue
        retrievers = {
            event: lab.retriever(
                f"ecb/{topic}{event}", {each.text: Abstract(each.title, each.text) for each in reports}
            )
            for event, reports in events.items()
        }
        for own, other in (("ecb", "ecbplus"), ("ecbplus", "ecb")):
            for report in sample(events[own], _ARTICLES_CHECKED):
                (statements,) = extractor.read([ArticleText(report.title, report.text)])
                for statement in extractor.choose(statements):
                    context = context_of(ArticleText(report.title, report.text), None, statement.speaker)
                    query = Query(
                        statement.claim, [Carrier(None, report.title, report.text)], context=context
                    )
                    (foreign,), (native,) = (retrievers[each].evidence([query]) for each in (other, own))
                    yield item_of(query.text, foreign, context), item_of(query.text, native, context)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument(
        "--own", type=int, default=80, help="how many are also checked against their own event"
    )
    lab, arguments = open_lab(parser)
    pairs = list(look_alike_items(lab, arguments.split))
    foreign = judged(lab, [item for item, _ in pairs])
    given = [(item, verdict) for item, verdict in foreign if verdict.status != "unverified"]
    print(*(shown(*each) for each in given), sep="\n")
    found = sum(bool(item.passages) for item, _ in foreign)
    print(f"Had a passage on the other event: {share(found, len(pairs))}")
    print(f"Got a status from it: {share(len(given), len(pairs))}")
    native = judged(lab, sample([item for _, item in pairs], arguments.own))
    print("Against their own event:", dict(Counter(verdict.status for _, verdict in native)))


if __name__ == "__main__":
    main()
