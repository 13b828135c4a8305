"""A Word draft given back with its problems as comments."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from teller.documents.word_comments import Remark, commented
from teller.drafts.records import DraftText, GivenFile
from teller.drafts.results import ProblemResult
from teller.errors import InputError
from teller.pipeline.drafts.files import faults_named, read_draft

AUTHOR = "Teller"


def with_comments(draft: GivenFile, results: Sequence[Mapping[str, Any]]) -> bytes:
    """`results` are those of the draft's check, in order. Each problem is anchored on its claimed words."""
    if Path(draft.name).suffix.lower() != ".docx":
        raise InputError(f"{draft.name}: Comments can be added only to a Word draft: give it as .docx.")
    text = read_draft(draft)
    remarks = list(_remarks(text, results))
    if not remarks:
        return draft.content
    with faults_named(draft):
        return commented(draft.content, [each.text for each in text.paragraphs], remarks, AUTHOR)


def _remarks(text: DraftText, results: Sequence[Mapping[str, Any]]) -> Iterator[Remark]:
    met = Counter[tuple[int, str]]()
    for result in results:
        paragraph, sentence = key = result["paragraph"], result["sentence"]
        same = [each for each in text.sentences if each.text == sentence]
        # A paragraph may say the same sentence twice.
        same = [each for each in same if each.paragraph == paragraph] or same
        placed = same[min(met[key], len(same) - 1)] if same else None
        met[key] += 1
        for problem in [*result["problems"], *_failure(result)]:
            about = f"About “{problem['claimed'] or sentence}”:"
            if placed is None:
                yield Remark(_lines(problem), paragraph, [], about)
                continue
            spans = [(problem["start"], problem["end"]), (0, len(sentence))]
            spans = [(placed.start + start, placed.start + min(end, len(sentence))) for start, end in spans]
            yield Remark(_lines(problem), placed.paragraph, spans, about)


def _failure(result: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """A sentence that was not checked gets a comment too, so that it does not look clean."""
    if result.get("failure"):
        whole = {"claimed": result["sentence"], "start": 0, "end": len(result["sentence"]), "quote": None}
        yield whole | {"kind": "not_checked", "in_words": f"Not checked: {result['failure']}"}


def _lines(problem: ProblemResult) -> list[str]:
    lines = [problem["in_words"]]
    is_missing = problem["kind"] == "not_found"
    if is_missing and not lines[0].lower().startswith("not found"):
        lines = [f"Not found: {lines[0]}"]
    elif not is_missing and not lines[0].startswith("Not checked"):
        lines = [f"Wrong ({problem['kind']}): {lines[0]}"]
    if quote := problem["quote"]:
        place = ", ".join(filter(None, [quote["source"], quote["where"], quote["url"]]))
        lines.append(f"{'The nearest passage, in ' * is_missing}{place}: “{quote['text']}”")
    return lines
