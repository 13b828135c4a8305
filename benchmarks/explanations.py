"""Explanations beside AVeriTeC's own justifications: `python -m benchmarks.explanations DATA`.

TELLER_MODELS__WRITER__NAME names another writer. Times count only what was not cached.
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sacrebleu import sentence_chrf

from benchmarks.arguments import open_lab
from benchmarks.closeness import bert_scores
from teller.evaluation.claim_sets import CLAIM_SETS
from teller.evaluation.files import Split
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share, with_interval
from teller.evidence.retrieval import Query
from teller.explain import refinement
from teller.explain.accounts import account, named
from teller.explain.guard import inventions
from teller.explain.looking_up import LookUp
from teller.explain.novelty import MOST_QUOTED, quoted_share
from teller.explain.rationales import choose, rationales
from teller.explain.records import Case, Quote
from teller.explain.refinement import Conversation
from teller.explain.writing import Explainer
from teller.files import write_text
from teller.pipeline.scoring.rules import live_rules, open_panel

_AT_ONCE, _READ_BLIND = 10, 30

Forms = dict[str, list[str | None]]


def decided(lab: Lab, split: Split, among: int) -> Iterator[tuple[Conversation, str]]:
    """Each claim that got a status, with its labellers' justification."""
    panel = open_panel(lab.workspace)
    rule_set, cases = live_rules(lab.workspace, panel), lab.cases("averitec", split, among)
    retriever = lab.retriever(f"averitec/{split}", CLAIM_SETS["averitec"](lab.data, split)[1])
    for trial, verdict in zip(cases, lab.judged(panel, rule_set, [each.item for each in cases]), strict=True):
        if verdict.status in ("supported", "contradicted"):
            item = trial.item
            quotes = [Quote(e.text, verdict.stances[e.passage_id], name=named(e)) for e in item.passages]
            quotes.sort(key=lambda each: each.stance == "neutral")
            case = Case(item.message, verdict.status, tuple(quotes), account(item, verdict))
            yield (
                Conversation(case, look_up=LookUp(retriever, Query(item.message))),
                trial.claim.justification,
            )


def corruptions(case: Case, text: str, other: str) -> Iterator[tuple[str, str]]:
    yield "quote", f'{text} One official called it "a grave mistake".'
    yield "link", f"{text} See https://facts.example/report."
    yield "verdict", f"{text} The claim is {'true' if case.label == 'false' else 'false'}."
    yield "invented sentence", f"{text} The officials involved later apologised and resigned."
    yield "another claim's", other
    for kind, pattern, replacement in (
        ("figure", r"\d+", lambda found: str(int(found[0]) + 7)),
        ("name", r"(?<=[a-z,] )[A-Z][a-z]+", lambda _: "Valdoria"),
        (
            "negation",
            r"\b(is|was|are|were|has|have|did|does)( not)?\b",
            lambda found: found[1] + " not" * (not found[2]),
        ),
    ):
        if (changed := re.sub(pattern, replacement, text, count=1)) != text:
            yield kind, changed


def converse(explainer: Explainer, talks: Sequence[Conversation], is_refined: bool) -> None:
    chunks = [talks[start : start + _AT_ONCE] for start in range(0, len(talks), _AT_ONCE)]
    started = time.perf_counter()
    for chunk in chunks:
        for talk, written in zip(
            chunk, rationales(explainer, [e.case for e in chunk], ["evidence"]), strict=True
        ):
            talk.attempts += written
    print(f"The first draft: {(time.perf_counter() - started) / len(talks):.1f} s a claim", flush=True)
    started = time.perf_counter()
    for chunk in chunks if is_refined else ():
        while not all(each.is_over for each in chunk):
            refinement.next_round(explainer, chunk)
    rounds = sum(len(each.rounds) for each in talks) / len(talks)
    print(f"Refinement: {(time.perf_counter() - started) / len(talks):.1f} s and {rounds:.1f} rounds a claim")


def forms_of(talks: Sequence[Conversation]) -> Forms:
    def published(talk: Conversation, attempts: int | None) -> str | None:
        text = choose(talk.case, talk.attempts[:attempts]).explanation
        return text and re.sub(r" \[\d+\]", "", text)

    return {
        "rule-built": [each.case.built for each in talks],
        "initial": [published(each, 1) for each in talks],
        "refined": [published(each, None) for each in talks],
    }


def compare(talks: Sequence[Conversation], forms: Forms, references: Sequence[str]) -> None:
    """Closeness is over the claims that have all three forms, with the gain on the form before."""
    shared = [n for n in range(len(talks)) if all(texts[n] for texts in forms.values())]
    wanted, before = [references[n] for n in shared], None
    print(f"Closeness is on {len(shared)} claims.")
    for name, texts in forms.items():
        kept = [(talk, text) for talk, text in zip(talks, texts, strict=True) if text]
        copied = sum(any(quoted_share(text, q.text) > MOST_QUOTED for q in _quotes(t)) for t, text in kept)
        invented = sum(
            any(inventions(Case(t.case.claim, t.case.status, _quotes(t)), text, t.case.label))
            for t, text in kept
        )
        print(f"{name}: published {share(len(kept), len(talks))}; mostly a quote: {copied}", end="")
        print("" if name == "rule-built" else f"; with an invention: {invented}")
        given = [texts[n] or "" for n in shared]
        chrf = [sentence_chrf(text, [reference]).score for text, reference in zip(given, wanted, strict=True)]
        scores = np.array([chrf, bert_scores(given, wanted)])
        for row, measure in enumerate(("chrF", "BERTScore")):
            gain = "" if before is None else f", gain {with_interval(np.mean, scores[row] - before[row])}"
            print(f"  {measure} {scores[row].mean():.3f}{gain}", flush=True)
        before = scores


def _quotes(talk: Conversation) -> tuple[Quote, ...]:
    return (*talk.case.quotes, *(quote for each in talk.rounds for quote in each.looked_up))


def try_the_guard(explainer: Explainer, talks: Sequence[Conversation]) -> None:
    good = [(t.case, t.attempts[0].text or "") for t in talks if not t.attempts[0].fault][:_READ_BLIND]
    tried, caught = Counter[str](), Counter[str]()
    for (case, text), (_, other) in zip(good, good[1:] + good[:1], strict=True):
        for kind, corrupted in corruptions(case, text, other):
            tried[kind] += 1
            caught[kind] += explainer.guard.faults([(case, corrupted)])[0] is not None
    by_kind = {kind: f"{caught[kind]}/{count}" for kind, count in tried.items()}
    print(f"Corruptions rejected: {share(caught.total(), tried.total())}", by_kind)


def write_blind(path: Path, talks: Sequence[Conversation], forms: Forms) -> None:
    """The forms that differ, in a random order, for a reader. Which is which goes in a file beside it."""
    chance, key = random.Random(0), []
    sheet: list[dict[str, object]] = []
    for number, talk in enumerate(talks):
        named_forms = {texts[number]: name for name, texts in reversed(forms.items()) if texts[number]}
        if len(named_forms) > 1 and len(sheet) < _READ_BLIND:
            texts = chance.sample(list(named_forms), len(named_forms))
            passages = list(dict.fromkeys(each.text for each in _quotes(talk)))
            sheet.append(
                {"claim": talk.case.claim, "passages": passages, **dict(zip("ABC", texts, strict=False))}
            )
            key.append([named_forms[text] for text in texts])
    write_text(path, json.dumps(sheet, indent=1, ensure_ascii=False))
    write_text(path.with_suffix(".key.json"), json.dumps(key))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["train", "dev", "test"])
    parser.add_argument(
        "--among", type=int, default=280, help="how many are judged, to find those with a status"
    )
    parser.add_argument("--claims", type=int, default=100)
    parser.add_argument("--unrefined", action="store_true")
    parser.add_argument("--corrupt", action="store_true", help="also try the guard on corrupted texts")
    parser.add_argument("--blind", type=Path, help="a file to write for a blind reading")
    parser.add_argument("--show", action="store_true", help="print every draft")
    lab, arguments = open_lab(parser)
    talks, references = zip(
        *list(decided(lab, arguments.split, arguments.among))[: arguments.claims], strict=True
    )
    explainer = lab.explainer()
    converse(explainer, talks, not arguments.unrefined)
    for talk in talks if arguments.show else ():
        print(f"\n{talk.case.built}")
        for each in talk.attempts:
            print(f"  {each.kind} ({each.label}) {each.question or ''} {each.text} !! {each.fault}")
    print("Why drafts fell:", Counter((each.attempts[0].fault or "")[:24] for each in talks))
    forms = forms_of(talks)
    compare(talks, forms, references)
    if arguments.blind:
        write_blind(arguments.blind, talks, forms)
    if arguments.corrupt:
        try_the_guard(explainer, talks)


if __name__ == "__main__":
    main()
