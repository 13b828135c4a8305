"""Explanations beside AVeriTeC's own justifications: `python -m benchmarks.explanations DATA`.

TELLER_EXPLAIN__MODEL names another writer. Times count only what was not cached.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from sacrebleu import sentence_chrf
from transformers import AutoModel, AutoTokenizer

from benchmarks.arguments import open_lab
from teller.evaluation.files import Split
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.explain import refinement
from teller.explain.from_rule import explain
from teller.explain.guard import inventions, statements
from teller.explain.rationales import choose, rationales, sided
from teller.explain.records import RATIONALES, Case, Quote
from teller.explain.refinement import Conversation
from teller.explain.writing import Explainer
from teller.hub import fetch_model
from teller.pipeline.scoring.rules import live_rules, open_panel

_AT_ONCE = 10
# The layer that BERTScore's authors chose for this encoder.
_ENCODER, _LAYER = "FacebookAI/roberta-base", 10


def decided(lab: Lab, split: Split, among: int) -> Iterator[tuple[Case, str, str]]:
    """Each claim that got a status, with its rule-built explanation and its labellers' justification."""
    panel = open_panel(lab.workspace)
    rule_set, cases = live_rules(lab.workspace, panel), lab.cases("averitec", split, among)
    for case, verdict in zip(cases, lab.judged(panel, rule_set, [each.item for each in cases]), strict=True):
        if verdict.status in ("supported", "contradicted"):
            quotes = [Quote(each.text, verdict.stances[each.passage_id]) for each in case.item.passages]
            quotes.sort(key=lambda each: each.stance == "neutral")
            built = explain(rule_set.evidence, case.item, verdict)
            yield Case(case.claim.text, verdict.status, tuple(quotes)), built, case.claim.justification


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


@torch.no_grad()
def bert_scores(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    """F1 by greedy matching, with no weighting and no rescaling."""
    folder = fetch_model(_ENCODER).folder
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder, num_hidden_layers=_LAYER)
    vectors = {}
    for text in {*texts, *references}:
        states = model(**tokenizer(text, truncation=True, return_tensors="pt")).last_hidden_state[0, 1:-1]
        vectors[text] = torch.nn.functional.normalize(states)
    alike = (vectors[text] @ vectors[reference].T for text, reference in zip(texts, references, strict=True))
    halves = ((each.amax(1).mean(), each.amax(0).mean()) for each in alike)
    return [float(2 * precision * recall / (precision + recall)) for precision, recall in halves]


def converse(explainer: Explainer, cases: Sequence[Case], refined: int) -> list[Conversation]:
    """Only as many claims as are refined get the two opinions as well."""
    talks = [Conversation(case) for case in cases]
    for kinds, chosen in ((RATIONALES[:1], talks), (RATIONALES[1:], talks[:refined])):
        started = time.perf_counter()
        for start in range(0, len(chosen), _AT_ONCE):
            chunk = chosen[start : start + _AT_ONCE]
            for talk, written in zip(
                chunk, rationales(explainer, [each.case for each in chunk], kinds), strict=True
            ):
                talk.attempts += written
        print(
            f"{' and '.join(kinds)}: {(time.perf_counter() - started) / max(1, len(chosen)):.1f} s a claim",
            flush=True,
        )
    going, started = [each for each in talks if each.case.label == "false"][:refined], time.perf_counter()
    for start in range(0, len(going), _AT_ONCE):
        while not all(each.is_over for each in going[start : start + _AT_ONCE]):
            refinement.next_round(explainer, going[start : start + _AT_ONCE])
    if going:
        rounds = [attempt for each in going for attempt in each.rounds]
        print(
            f"Refinement: {(time.perf_counter() - started) / len(going):.1f} s and "
            f"{len(rounds) / len(going):.1f} rounds a claim"
        )
        print(f"Repeated questions: {share(sum(each.is_repeat for each in rounds), len(rounds))}")
        refinement.summarise(explainer, going)
    return talks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument(
        "--among", type=int, default=240, help="how many claims are judged, to find those with a status"
    )
    parser.add_argument("--claims", type=int, default=100)
    parser.add_argument("--refined", type=int, default=30)
    parser.add_argument("--show", action="store_true", help="print every draft")
    lab, arguments = open_lab(parser)
    cases, built, references = zip(
        *list(decided(lab, arguments.split, arguments.among))[: arguments.claims], strict=True
    )
    explainer = lab.explainer()
    talks = converse(explainer, cases, arguments.refined)
    for talk in talks if arguments.show else ():
        print(f"\n{talk.case.status}: {talk.case.claim}\n  > {talk.case.quotes[0].text}")
        for each in talk.attempts:
            print(
                f"  {each.kind} ({each.label}) {each.question or ''} {each.text} !! "
                f"{each.fault and each.fault[:40]}"
            )
    for kind in ("evidence", "commonsense", "style", "round", "summary"):
        faults = [each.fault for talk in talks for each in talk.attempts if each.kind == kind and each.text]
        print(f"Drafts that passed, {kind}: {share(faults.count(None), len(faults))}")

    forms: dict[str, dict[int, str | None]] = {
        "rule-built": dict(enumerate(built)),
        "initial": {n: choose(t.case, t.attempts[:1]).explanation for n, t in enumerate(talks)},
        "refined": {n: choose(t.case, t.attempts).explanation for n, t in enumerate(talks) if t.rounds},
        "summary": {
            n: None if t.attempts[-1].fault else t.attempts[-1].text for n, t in enumerate(talks) if t.rounds
        },
    }
    print(
        "form, published, chrF, BERTScore, "
        "entailed; then the rule-built form's chrF and BERTScore on those claims"
    )
    scored = dict(enumerate(bert_scores(built, references)))
    for name, texts in forms.items():
        kept = {n: re.sub(r" \[\d+\]", "", text) for n, text in texts.items() if text}
        if not kept:
            continue
        wanted = [references[n] for n in kept]
        facts = [
            [sided(cases[n]).quotes[0].text] if name == "rule-built" else statements(text)
            for n, text in kept.items()
        ]
        entailed = [
            ok for n, each in zip(kept, facts, strict=True) for ok in explainer.guard.entailed(cases[n], each)
        ]
        figures = (
            [sentence_chrf(text, [references[n]]).score for n, text in kept.items()],
            list(scored.values()) if name == "rule-built" else bert_scores(list(kept.values()), wanted),
            entailed,
            [sentence_chrf(built[n], [references[n]]).score for n in kept],
            [scored[n] for n in kept],
        )
        print(
            f"{name:11} {len(kept)} of {len(texts)}",
            *(f"{np.mean(each):.3f}" for each in figures),
            flush=True,
        )

    published = [(t.case, text) for t in talks if (text := choose(t.case, t.attempts).explanation)]
    invented = sum(any(inventions(case, text, case.label)) for case, text in published)
    print(
        "Published with an invented quote, link, figure or name, or a contrary verdict: "
        f"{invented} of {len(published)}"
    )
    good = [(case, re.sub(r" \[\d+\]", "", text)) for case, text in published[:30]]
    tried, caught = Counter[str](), Counter[str]()
    for (case, text), (_, other) in zip(good, good[1:] + good[:1], strict=True):
        for kind, corrupted in corruptions(case, text, other):
            tried[kind] += 1
            caught[kind] += explainer.guard.faults([(case, corrupted)])[0] is not None
    print(
        f"Corruptions rejected: {share(caught.total(), tried.total())}",
        {k: f"{caught[k]}/{n}" for k, n in tried.items()},
    )


if __name__ == "__main__":
    main()
