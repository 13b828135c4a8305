"""What the desk's sources, a table's figures or a past ruling have against a sentence, as problems."""

from collections.abc import Iterator, Mapping
from typing import Any

from teller.drafts.records import DraftSentence, Problem, ProblemKind, Quote
from teller.evidence.calculated import hit_of
from teller.statistics.checking import Checked
from teller.stories.findings import Judgement


def of_a_verdict(sentence: DraftSentence, result: Mapping[str, Any]) -> Iterator[Problem]:
    """`result` has the keys of `teller check --json`."""
    against = [each for each in result["evidence"] if each["stance"] == "contradicts"]
    if not (conflict := result["conflict"]) or not against:
        return
    cited = against[0]
    quote = Quote(cited["quote"], cited["source"], cited["title"], cited["url"])
    is_rated, disputed = conflict["kind"] == "rating", result["status"] == "disputed"
    start, end = span_of("" if is_rated else conflict["claimed"], sentence.text)
    in_words = f"{result['conflict_in_words']}." + " Another trusted source supports the draft." * disputed
    kind: ProblemKind = "repeat" if is_rated else conflict["kind"]
    yield Problem(kind, sentence.text[start:end], conflict["stated"], start, end, in_words, quote)


def of_a_table(sentence: DraftSentence, checked: Checked) -> Iterator[Problem]:
    worked = checked.calculation
    if worked and worked.outcome == "differs" and (quote := cells_of(checked)):
        start, end = span_of(worked.claimed, sentence.text)
        in_words = f"Says “{worked.claimed}”; the table shows {worked.stated}."
        yield Problem(worked.differs_in, sentence.text[start:end], worked.stated, start, end, in_words, quote)


def cells_of(checked: Checked) -> Quote | None:
    """The figures that were used, and the sum."""
    hit = hit_of(checked) if checked.calculation else None
    return Quote(hit.passage.text, hit.passage.source, hit.passage.title, hit.passage.url) if hit else None


def of_a_ruling(sentence: DraftSentence, ruled: Judgement) -> Problem:
    when = f" on {ruled.ruled_at.day} {ruled.ruled_at:%B %Y}" if ruled.ruled_at else ""
    judged = f"ruled {ruled.rating}" if ruled.claim_id else f"rated “{ruled.rating}”"
    in_words = f"Repeats a claim that {ruled.ruled_by} {judged}{when}"
    in_words += f": {ruled.reason.rstrip('.')}." if ruled.reason else "."
    source, where = (
        ("The desk's rulings", f"claim {ruled.claim_id}") if ruled.claim_id else (ruled.ruled_by, None)
    )
    quote = Quote(ruled.claim, source, where, ruled.url)
    return Problem("repeat", sentence.text, ruled.rating, 0, len(sentence.text), in_words, quote)


def span_of(words: str, sentence: str) -> tuple[int, int]:
    """The whole sentence, if the words are empty or were reworded for the search."""
    start = sentence.lower().find(words.lower()) if words else -1
    return (start, start + len(words)) if start >= 0 else (0, len(sentence))
