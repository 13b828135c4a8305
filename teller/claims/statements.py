"""An article's sentences as statements that stand alone. Every word added comes from the article."""

import re
from collections.abc import Iterator
from dataclasses import replace

from teller.claims.reasons import disowns, is_comment, is_correction, is_fact_check, kind_of, refutes_previous
from teller.claims.records import ArticlePart, ArticleText, Reason, Sentence, Statement
from teller.text.attribution import attribute, unquoted
from teller.text.facts import covered, facts_of
from teller.text.people import Cast
from teller.text.sentences import sentence_spans

MAX_SENTENCES = 300
MAX_SENTENCE_CHARACTERS = 600
_MAX_CHARACTERS = 100_000

_LEAD_IN = re.compile(
    r"(?:[-*•–·▪] |\d{1,2}[.)] )?"
    r"(?:[A-Z][\w ,./]{1,40}\([\w /]{2,20}\) ?[-–—:]* |\([A-Z]\w+\) ?[-–—]* ?|"
    r"[A-Z][A-Z ./]{3,30}(?:, [\w. ]{2,15}?)? ?(?:[–—]|--| -) ?)?"
    r"(?:(?i:breaking(?: news)?|exclusive|updated?(?: \d+)?|watch|video|live|revealed|just in|opinion|"
    r"analysis)(?:: ?|-(?=[A-Z])| \| ))?"
)
_OUTLET = re.compile(r"(?: \| [^|]{2,40}){1,3}$| [-–—] (?:[A-Z][\w.&’']*+(?: of| the| for)? ?){1,5}$")
_CONNECTIVE = re.compile(
    r"(?:And|But|Yet|So|(?:However|Meanwhile|Moreover|Furthermore|Also|Still|Instead|Indeed|Nevertheless|"
    r"Separately|Additionally|In addition|In fact|For example|For instance|By contrast),) (?!far\b|another\b)"
)
_PERSON = re.compile(r"(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)(?= )")
_FIRST_PERSON = re.compile(r"(?<!War )\bI\b(?![-.])|\b(?:[Ww]e|[Oo]ur|[Mm]y|me|us)\b")
_POINTS_AT_SPEAKER = re.compile(
    r"(?:\S+ ){0,2}?(?:he|she|it|they|his|her|its|their|the (?:company|firm|group|agency))\b", re.IGNORECASE
)
_POINTS_BACK = re.compile(
    r"(?:[^A-Z,]{1,40}, |[A-Z][^A-Z,]{1,40}, )?(?i:"
    r"it\b(?! (?:is|was|takes|costs) (?:\w+ ){1,4}(?:to|that)\b)|they\b|their\b|its\b|he\b|she\b|his\b|her\b|"
    r"th(?:is|at)\b(?! (?:year|month|week|summer|winter|spring|autumn|morning)\b)|these\b|"
    r"those\b(?! (?:who|with|aged|in)\b)|"
    r"such\b|both (?:are|were|have|had)\b|the (?:latter|former (?:is|was))\b|(?:\w+ ){1,2}of (?:them|"
    r"these|those)\b)"
)
_LINK = re.compile(r"(?:related|read (?:more|also|next)|see also|also read|more|photos?):", re.IGNORECASE)
_CUT_OFF = re.compile(r"(?:…|\.\.\.|:)[\]) ]*(?:(?:Continue reading|Read more)\W*)?$")


def statements_in(article: ArticleText) -> list[Statement]:
    """A statement for each sentence of a claim's length, in the article's order and not yet scored."""
    sentences = list(_sentences(article))
    cast, statements = Cast(), []
    for sentence, quoting in zip(sentences, _speakers_of_quotes(article, sentences), strict=True):
        # A headline's capitals say nothing about who is a person.
        statements.append(_statement(sentence, quoting, cast if sentence.part == "text" else Cast()))
    statements = _without_debunked(article, statements)
    if is_comment(article):
        statements = [
            replace(each, reason=each.reason or "opinion") if each.sentence.part == "title" else each
            for each in statements
        ]
    return [each for each in statements if _is_long_enough(each) and not _is_furniture(each, article)]


def _is_long_enough(statement: Statement) -> bool:
    return len(statement.claim.split()) >= 3 and len(facts_of(statement.claim).stems) >= 2


def _is_furniture(statement: Statement, article: ArticleText) -> bool:
    """Links to other articles, and an aggregator's summary that is the headline and an outlet's name."""
    wording = statement.sentence.wording
    headline = _headline(article)
    echoes = statement.sentence.part == "text" and len(headline) > 20 and wording.startswith(headline)
    return bool(_LINK.match(wording)) or (echoes and not re.search(r"[.!?]\W?$", wording))


def _headline(article: ArticleText) -> str:
    """The title without the outlet's name at its end."""
    title = article.title[: MAX_SENTENCE_CHARACTERS + 1]
    outlet = _OUTLET.search(title)
    return title[: outlet.start()] if outlet and len(title[: outlet.start()].split()) >= 4 else title


def _sentences(article: ArticleText) -> Iterator[Sentence]:
    parts: dict[ArticlePart, str] = {"title": _headline(article), "text": article.text[:_MAX_CHARACTERS]}
    for part, source in parts.items():
        for start, end in sentence_spans(source)[:MAX_SENTENCES]:
            lead_in = _LEAD_IN.match(source, start, end)
            start = lead_in.end() if lead_in else start
            if 0 < end - start <= MAX_SENTENCE_CHARACTERS:
                yield Sentence(source[start:end], part, start, end)


def _speakers_of_quotes(article: ArticleText, sentences: list[Sentence]) -> list[str | None]:
    """For a sentence inside quotation marks, the one speaker that its paragraph names."""
    paragraphs: list[list[Sentence]] = []
    for before, sentence in zip([None, *sentences], sentences, strict=False):
        if (
            not before
            or before.part == "title"
            or "\n" in article.text[before.end_offset : sentence.start_offset]
        ):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    found = []
    for paragraph in paragraphs:
        speakers = {attribute(" ".join(each.wording.split())).speaker for each in paragraph} - {None}
        only, marks = speakers.pop() if len(speakers) == 1 else None, 0
        for sentence in paragraph:
            found.append(only if marks % 2 or sentence.wording.startswith(('"', "“")) else None)
            marks += len(re.findall('["“”]', sentence.wording))
    return found


def _statement(sentence: Sentence, quoting: str | None, cast: Cast) -> Statement:
    whole = _without_connective(" ".join(sentence.wording.split()))
    said = attribute(whole)
    claim = _without_connective(unquoted(said.statement))
    speaker = _named(said.speaker or quoting, cast)
    reason: Reason | None = kind_of(claim)
    in_quotes = bool(quoting) or said.statement.startswith(('"', "“", "‘", "'"))
    if _FIRST_PERSON.search(claim if in_quotes else re.sub(r'["“][^"“”]*["”]', "", claim)):
        reason = reason or (None if speaker else "needs_context")
        claim = f'{speaker} said: "{_finished(claim, whole)}"' if speaker else claim
    else:
        if said.speaker and not in_quotes and _POINTS_AT_SPEAKER.match(claim):
            claim = f"{speaker} said {claim[0].lower()}{claim[1:]}" if speaker else whole
            reason = reason or (None if speaker else "needs_context")
        elif not in_quotes and (pronoun := _PERSON.match(claim)) and (person := cast.resolve(pronoun[0])):
            claim = person + ("'s" if pronoun[0].lower() in {"his", "her"} else "") + claim[pronoun.end() :]
        if _POINTS_BACK.match(claim) or _CUT_OFF.search(whole):
            reason = reason or "needs_context"
        claim = _finished(claim, whole)
    cast.read(whole, said.speaker)
    return Statement(sentence, _capitalised(claim), speaker, reason)


def _named(speaker: str | None, cast: Cast) -> str | None:
    if speaker is None or speaker.lower() in {"it", "they", "this", "that"}:
        return None
    return cast.resolve(speaker) if speaker.lower() in {"he", "she"} else cast.in_full(speaker)


def _without_connective(text: str) -> str:
    connective = _CONNECTIVE.match(text)
    return _capitalised(text[connective.end() :]) if connective else text


def _capitalised(text: str) -> str:
    """Leaves "mRNA" and "p53" as they are."""
    return text[:1].upper() + text[1:] if re.match(r"[a-z]+(?![A-Za-z\d])", text) else text


def _finished(claim: str, whole: str) -> str:
    """Gives back the full stop that went with the attribution."""
    return f"{claim}." if re.search(r"\.\W?$", whole) and not re.search(r"[.!?…]\W?$", claim) else claim


def _without_debunked(article: ArticleText, statements: list[Statement]) -> list[Statement]:
    if is_fact_check(article):
        return [replace(each, reason="debunked") for each in statements]
    wordings = [" ".join(each.sentence.wording.split()) for each in statements]
    refuting = {at for at, wording in enumerate(wordings) if refutes_previous(wording)}
    marked = {at for at, wording in enumerate(wordings) if disowns(wording)} | {
        at - 1 for at in refuting if at
    }
    corrections = {at for at, wording in enumerate(wordings) if is_correction(wording)}
    falsehoods = [facts_of(wordings[at]) for at in marked - corrections]

    def repeats_one(statement: Statement) -> bool:
        facts = facts_of(statement.claim)
        return any(covered(facts, other) >= 0.7 and facts.numbers <= other.numbers for other in falsehoods)

    return [
        replace(each, reason="debunked")
        if at in marked | refuting | corrections or repeats_one(each)
        else each
        for at, each in enumerate(statements)
    ]
