"""Whether one claim of an article was copied from a document, as against changed, quoted or newly written."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from heapq import nlargest

from teller.text.doubt import doubts
from teller.text.facts import Facts, covered, facts_of, overlap
from teller.text.quotations import quoted_spans
from teller.text.sentences import sentence_spans
from teller.text.shades import same_shades, shades_of
from teller.text.trimmings import opening_length, without_connective
from teller.text.vocabulary import stem

_LIKELIEST_ORIGINALS = 3
_LONGEST_SENTENCE = 2_000
_QUOTED_SHARE = 0.5


@dataclass(frozen=True)
class _Line:
    """A sentence or a headline, without its dateline."""

    text: str
    is_quoted: bool

    @property
    def facts(self) -> Facts:
        return facts_of(self.text)


def is_copied_claim(claim: str, article: str, document: str) -> bool:
    """Whether the sentence of `article` that gave the claim is the document's, and is passed off as its own.

    A claim is rewritten to stand alone, so its sentence is compared and not its words.
    """
    stated = facts_of(claim)
    line = max(_lines(article), key=lambda each: _likeness(stated, each.facts), default=None)
    if line is None:
        return True
    words = set(line.text.casefold().split())
    # Parsing every sentence of a long report would be slow, so shared words choose the few to compare.
    originals = nlargest(
        _LIKELIEST_ORIGINALS,
        _lines(document),
        key=lambda each: len(words.intersection(each.text.casefold().split())),
    )
    return any(
        _is_unchanged(line.facts, each.facts) and (each.is_quoted or not line.is_quoted) for each in originals
    )


@lru_cache(maxsize=64)
def _lines(text: str) -> tuple[_Line, ...]:
    lines = []
    for paragraph in text.split("\n\n"):
        quotations = quoted_spans(paragraph)
        for start, end in sentence_spans(paragraph):
            sentence = paragraph[start:end][:_LONGEST_SENTENCE]
            quoted = sum(max(0, min(end, last) - max(start, first)) for first, last in quotations)
            bare = without_connective(sentence[opening_length(sentence, text) :])
            lines.append(_Line(bare, quoted >= _QUOTED_SHARE * (end - start)))
    return tuple(lines)


def _likeness(claim: Facts, sentence: Facts) -> tuple[bool, float, bool]:
    """Rewriting adds names and dates to a sentence, and never a figure."""
    shared = covered(claim, sentence) + covered(sentence, claim)
    has_figures = overlap(claim, sentence) > 0 and set(claim.figures) <= set(sentence.figures)
    return has_figures, shared, claim.negations == sentence.negations


def _is_unchanged(copy: Facts, original: Facts) -> bool:
    """A sub-editor may cut words, add a day or a credit, and change small words. All else is a change."""
    ours, theirs = [stem(each) for each in copy.tokens], [stem(each) for each in original.tokens]
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    if not any(kind == "equal" for kind, *_ in edits):
        return False
    kept = len(theirs)
    for kind, start, end, first, last in edits:
        if kind == "insert" and last == len(theirs):
            kept = first
        elif kind != "equal":
            cut = " ".join(original.tokens[first:last])
            added, lost = facts_of(" ".join(copy.tokens[start:end])), facts_of(cut)
            if added.negations != lost.negations or added.figures or doubts(cut):
                return False
            is_at_an_end = start == 0 or end == len(ours)
            allowed = {stem(each) for each in (*copy.dates, *(copy.names if is_at_an_end else ()))}
            new = copy.stems.intersection(ours[start:end])
            if new and (lost.stems or not new <= allowed):
                return False
    return same_shades(shades_of(copy.tokens), shades_of(original.tokens[:kept]))
