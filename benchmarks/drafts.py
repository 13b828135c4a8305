"""Checking drafts: `python -m benchmarks.drafts DATA [--parts PART...] [--tuning] [--show]`.

summaries: each summary in SummEdits' news part (Laban et al. 2023), as a draft against its article.
faithful: rewrites against their articles, the articles against themselves, and the articles alone.
planted: errors planted in the articles and in the rewrites, each draft against the article.

The desk has no sources of its own here. The time that a check takes is measured by `benchmarks.draft_speed`.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import get_args

from benchmarks.arguments import open_lab
from benchmarks.draft_cases import Case, Into, load_cases, planted_drafts
from teller.drafts.claims import claims_of
from teller.drafts.elsewhere import of_a_ruling
from teller.drafts.proofreading import Models, Proofreader
from teller.drafts.records import DraftText, Paragraph, Problem, Quote, Reference
from teller.drafts.repeats import repeated
from teller.evaluation.lab import Lab
from teller.pipeline import models
from teller.stories.findings import Judgement
from teller.stories.records import Ruled

_SUMMARIES_DATED = datetime(2023, 2, 24, tzinfo=UTC)


@dataclass(frozen=True)
class Read:
    """A sentence, with its span in the whole draft."""

    text: str
    start: int
    problems: Sequence[Problem]
    passages: Sequence[Quote]

    @property
    def is_wrong(self) -> bool:
        return any(each.is_wrong for each in self.problems)


@dataclass
class Bench:
    lab: Lab
    is_tuning: bool
    shows: bool

    @cached_property
    def cases(self) -> list[Case]:
        return [each for each in load_cases(self.lab.data) if (each.split == "dev") == self.is_tuning]

    @cached_property
    def models(self) -> Models:
        workspace = self.lab.workspace
        reader = models.reader(workspace, "drafts.model")
        assert reader
        return Models(
            models.embedder(workspace).embed, self.lab.remembering(reader), models.worthiness(workspace)
        )

    def read(
        self,
        text: str,
        source: str | None,
        now: datetime,
        false: Sequence[str] = (),
        *,
        is_headed: bool = True,
    ) -> Iterator[Read]:
        parts = text.split("\n\n")
        draft = DraftText(
            [Paragraph(each, "headline" if is_headed and not at else "text") for at, each in enumerate(parts)]
        )
        quotes = [Quote(each, "article") for each in (source or "").splitlines() if each.strip()]
        references = [Reference("article", quotes)] if source else []
        reader = Proofreader(draft, references, now.date(), self.models)
        ruled = [Ruled(each, each) for each in false]
        pairs = repeated(draft, claims_of(draft, now), ruled, now, self.models.embed, self.models.reader)
        for number, sentence in enumerate(draft.sentences):
            rulings = [_ruled_false(claim) for at, claim in pairs if at == number]
            found = reader.read(number, [of_a_ruling(sentence, each) for each in rulings])
            start = sum(len(each) + 2 for each in parts[: sentence.paragraph]) + sentence.start
            yield Read(sentence.text, start, found.problems, found.passages)

    def show(self, heading: str, sentence: Read) -> None:
        if self.shows:
            lines = [f"{each.kind}: {each.in_words}" for each in sentence.problems]
            lines += [f"| {each.text}" for each in sentence.passages[:3]]
            print(f"  {heading}", sentence.text, *lines, sep="\n      ")


def _ruled_false(claim: str) -> Judgement:
    return Judgement(claim, claim, claim, "an editor", "false", None, None, None)


def summaries(bench: Bench) -> None:
    rows = json.loads((bench.lab.data / "summedits_news/summedits_news.json").read_text(encoding="utf-8"))
    counts = Counter[tuple[bool, str]]()
    # Its own split keeps only two articles for tuning, so every third of the others joins them.
    tuning = {each["doc"] for each in rows if each["split"] == "evaluation"}
    tuning.update(sorted({each["doc"] for each in rows} - tuning)[::3])
    for row in (each for each in rows if (each["doc"] in tuning) == bench.is_tuning):
        read = list(bench.read(row["summary"], row["doc"], _SUMMARIES_DATED, is_headed=False))
        raised = "wrong" if any(each.is_wrong for each in read) else "not found"
        raised = raised if any(each.problems for each in read) else "nothing"
        counts[bool(row["label"]), raised] += 1
        if bool(row["label"]) != (raised == "nothing"):
            for each in read:
                bench.show("consistent" if row["label"] else f"from: {row['original_summary']}", each)
    passed = {
        label: counts[label, "nothing"] / sum(count for key, count in counts.items() if key[0] == label)
        for label in (True, False)
    }
    print(f"Summaries: balanced accuracy {(passed[True] + 1 - passed[False]) / 2:.3f} on {counts.total()}")
    for label, name in ((True, "Consistent"), (False, "Inconsistent")):
        print(f"  {name}:", {key[1]: count for key, count in sorted(counts.items()) if key[0] == label})


def faithful(bench: Bench) -> None:
    for name in ("Rewrites", "Articles", "Articles alone"):
        counts = Counter[str]()
        for case in bench.cases:
            text = case.rewrite if name == "Rewrites" else case.original
            source = None if name == "Articles alone" else case.original
            for each in bench.read(text, source, case.published, case.ruled_false):
                is_colour = each.text in case.colour
                counts.update(sentences=1, wrong=each.is_wrong, colour=is_colour)
                counts["not found"] += bool(each.problems) and not each.is_wrong
                counts["colour raised"] += is_colour and bool(each.problems)
                if each.problems:
                    bench.show(case.name, each)
        print(f"{name}: {dict(counts)}")


def planted(bench: Bench) -> None:
    """An error is found if its sentence is called wrong, or for an unsupported one, "not found"."""
    for into in get_args(Into):
        given, found, raised, named = (Counter[str]() for _ in range(4))
        for case in bench.cases:
            for text, errors in planted_drafts(case, into):
                read = list(bench.read(text, case.original, case.published, case.ruled_false))
                for error, start, end in errors:
                    own = [each for each in read if each.start <= end and start < each.start + len(each.text)]
                    kinds = {problem.kind for each in own for problem in each.problems}
                    is_found = kinds == {"not_found"} if error.kind == "not_found" else kinds - {"not_found"}
                    given[error.kind] += 1
                    found[error.kind] += bool(is_found)
                    raised[error.kind] += bool(kinds)
                    named[error.kind] += error.kind in kinds
                    for each in own if error.kind not in kinds else ():
                        missed = "MISNAMED" if is_found else "MISSED"
                        bench.show(f"{missed} {error.kind}: {error.find} -> {error.replace}", each)
        print(f"Planted in the {into}: planted, found, found or not found, named as that kind")
        for kind in sorted(given):
            print(f"  {kind:<11}", *(f"{each[kind]:>4}" for each in (given, found, raised, named)))
        print(f"  {'all':<11}", *(f"{each.total():>4}" for each in (given, found, raised, named)), flush=True)


def main() -> None:
    parts = {each.__name__: each for each in (summaries, faithful, planted)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the articles kept for tuning, not the test's")
    parser.add_argument("--show", action="store_true", help="print the sentences that need reading")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    lab, arguments = open_lab(parser)
    bench = Bench(lab, arguments.tuning, arguments.show)
    for name in arguments.parts:
        parts[name](bench)


if __name__ == "__main__":
    main()
