"""The prompts that the back ends are timed on: eight questions, as in the paper, about seeded samples."""

import random
from pathlib import Path

from teller.cognition.protocols import Prompt
from teller.evaluation.files import json_lines

_ABOUT_EVIDENCE = [
    'Going by the text above, is it right to say "{claim}"?',
    "Claim: {claim}\nGoing by the text above, is this claim true?",
    "Claim: {claim}\nGoing by the text above, is this claim false?",
]
_ABOUT_MESSAGE = [
    "Does this report give enough background to understand it?",
    "Is the information in this report accurate and impartial?",
    "Does this report leave something out so as to twist the facts?",
    "Was this report written to mislead, or for political or commercial gain?",
    "Does this report read like the work of a publisher that misleads its readers?",
]
_ABOUT_ARTICLE = ["Is the headline true?", "Is this report true?", "Is this report false?", *_ABOUT_MESSAGE]
_ENDING = " Answer yes or no."


def claim_prompts(data: Path, split: str, claims: int) -> list[Prompt]:
    """Three questions about a Check-COVID claim and its abstract, and five about the claim alone."""
    prompts = []
    for claim, abstract in _claims(data, split, claims):
        prompts += [Prompt(" ".join(abstract), ask.format(claim=claim) + _ENDING) for ask in _ABOUT_EVIDENCE]
        prompts += [Prompt(f"Report: {claim}", ask + _ENDING) for ask in _ABOUT_MESSAGE]
    return prompts


def stance_prompts(data: Path, split: str, claims: int) -> list[Prompt]:
    """Whether each of three passages of the abstract entails the claim."""
    return [
        Prompt(" ".join(abstract[first : first + 3]), claim, "entailment")
        for claim, abstract in _claims(data, split, claims)
        for first in range(0, min(len(abstract), 9), 3)
    ]


def article_prompts(data: Path, articles: int) -> list[Prompt]:
    """Eight questions about each of some PolitiFact articles of 300 to 600 words, from FakeNewsNet."""
    rows = json_lines(data / "fakenewsnet" / "politifact.jsonl")
    rows = [row for row in rows if 300 <= len(row["text"].split()) <= 600]
    return [
        Prompt(f"Report: {row['title']}\n{row['text']}", ask + _ENDING)
        for row in random.Random(0).sample(rows, articles)
        for ask in _ABOUT_ARTICLE
    ]


def _claims(data: Path, split: str, count: int) -> list[tuple[str, list[str]]]:
    folder = data / "check_covid"
    abstracts = {row["cord_id"]: row["abstract"] for row in json_lines(folder / "corpus.json")}
    rows = [row for file in sorted(folder.glob(f"covidCheck_{split}_*.json")) for row in json_lines(file)]
    rows = [row for row in rows if row["label"] != "NOTENOUGHINFO"]
    return [(row["claim"], abstracts[row["cord_id"]]) for row in random.Random(0).sample(rows, count)]
