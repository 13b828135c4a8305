"""Single edits that would bring a claim into line with a passage, taken from the passage's own words."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, islice, pairwise, product

from teller.text.alignment import Edit, EditKind, Span, Texts, sentence_at
from teller.text.figures import Comparison, compare
from teller.text.opposites import are_alike, are_opposites, denials_in, ways_to_deny
from teller.text.sentences import sentence_spans
from teller.text.terms import Term, keys_of, names_in, terms_in, weight_of
from teller.text.vocabulary import MONTHS, WEEKDAYS

_RIVALS = 2
_FIT_OF_A_REWORDING = 0.75
_BETTER_THAN_ITS_OWN = 0.3
_LEAST_FIT_OF_A_DENIAL = 0.1
_LEAST_FIT, _NEARLY_AS_FIT = 0.15, 0.15
_WORDS_QUOTED = 5
_LONGEST_REWORDING = 3
_LONGEST_CLAIMED, _LONGEST_DIFFERENCE = 10, 20
_CLAUSE = re.compile(r"(?!(?:and|but|while|which)\s)\b\w(?:(?![;:]\s|,\s(?:and|but|while|which)\s).)*")
_CEILING = re.compile(
    r"\b(?:up to|as (?:much|many|high) as|at most|max\w*|cap(?:s|ped)?|limit\w*|largest|each)\b"
)
_VAGUE = re.compile(r"(?:dozen|hundred|thousand|illion)s\Z", re.IGNORECASE)
_UNTIL = re.compile(r"\b(?:through|until|till)(?: the)? +\Z")
_ENDS = re.compile(r"\b(?:through|until|till|end(?:s|ed|ing)?|expir\w+|(?:to|by) \d+)\b")
_NO = re.compile(r"\s*(?:No|NO)\b(?![ -][a-z])")
_ASKS_THE_SAME = 0.7
_TOKEN = re.compile(r"[\w$£€%]+(?:[.,'’-]\w+)*")


def edits_for(claim: str, passage: str) -> list[Edit]:
    """The best fitting first. A rewording comes last, since it says least about what is wrong."""
    texts = Texts(claim, passage)
    edits = [
        *_figures(texts),
        *_dates(texts),
        *_names(texts),
        *_subjects(texts),
        *_roles(texts),
        *_directions(texts),
        *_negations(texts),
        *_answers_of_no(texts),
    ]
    edits = [each for each in edits if not _sets_an_end_against_a_date(each, texts)]
    edits = [*sorted(edits, key=lambda each: -each.fit), *_rewordings(texts)]
    return list({each.applied_to(claim): each for each in reversed(edits)}.values())[::-1]


def main_difference(claim: str, passage: str) -> list[Edit]:
    """The weightiest stretch of the claim that the passage lacks, and the clause that speaks to the rest."""
    keys, own = keys_of(passage), keys_of(claim)
    runs = [
        list(run)
        for is_shared, run in groupby(terms_in(claim), lambda each: each.key in keys)
        if not is_shared
    ]
    runs = [run for run in runs if any(term.kind == "word" for term in run)]
    clauses = [
        found.span()
        for start, end in sentence_spans(passage)
        if not passage[start:end].endswith("?")
        for found in _CLAUSE.finditer(passage, start, end)
        if keys_of(found[0]) - own and len(found[0].split()) > 2
    ]
    if not (runs and clauses):
        return []
    run = max(runs, key=weight_of)
    run = [term for term in run if len(claim[run[0].start : term.end].split()) <= _LONGEST_CLAIMED]
    start, end = max(
        clauses,
        key=lambda span: weight_of(
            t for t in terms_in(passage) if span[0] <= t.start < span[1] and t.key in own
        ),
    )
    said = passage[start:end].split()
    stated = " ".join(said[:_LONGEST_DIFFERENCE]) + "…" * (len(said) > _LONGEST_DIFFERENCE)
    first, last = run[0].start - (claim[: run[0].start][-1:] in tuple("$£€")), run[-1].end
    return [
        Edit("wording", first, last, claim[first:last], claim[first:last], stated.rstrip("."), start, 0.0)
    ]


def _sets_an_end_against_a_date(edit: Edit, texts: Texts) -> bool:
    """A contract "through 2030" does not conflict with a tournament in 2026."""
    is_an_end = _UNTIL.search(texts.claim[: edit.start] + edit.claimed.rpartition(" ")[0] + " ")
    return edit.kind == "date" and bool(is_an_end) and not _ENDS.search(texts.passage)


def _best(edits: Iterator[Edit]) -> list[Edit]:
    return sorted(edits, key=lambda each: -each.fit)[:_RIVALS]


def _figures(texts: Texts) -> Iterator[Edit]:
    compared = compare(texts.claim, texts.passage)
    excused = [each for each in compared if each.agrees or _is_cut_short(each) or _is_per_item(each, texts)]
    for each in (each for each in compared if each not in excused):
        mine, theirs = _spans_of(each.claimed, texts.claim), _spans_of(each.stated, texts.passage)
        same_digits = re.findall(r"\d+", each.claimed) == re.findall(r"\d+", each.stated) != []
        is_turned = same_digits and any(
            are_opposites(one, other) for one in each.claimed.split() for other in each.stated.split()
        )
        kind: EditKind = "date" if each.is_date else "direction" if is_turned else "figure"
        yield from _best(texts.swap(kind, one, other) for one in mine for other in theirs)[:1]
    # Ages, ranks and counts of unlike nouns are not compared as figures, but may stand in the same place.
    agreed = [span for each in excused for span in _spans_of(each.claimed, texts.claim)]
    claimed, stated = texts.unshared("number")
    stated = [each for each in stated if not _VAGUE.search(texts.passage[each.start : each.end])]
    for term in (term for term in claimed if not any(start <= term.start < end for start, end in agreed)):
        swaps = _best(texts.swap("figure", (term.start, term.end), (each.start, each.end)) for each in stated)
        yield from (
            each for each in swaps[:1] if each.fit >= 2 * _LEAST_FIT or len(claimed) == len(stated) == 1
        )


def _is_cut_short(compared: Comparison) -> bool:
    """A headline's "$5m" for $5.6m drops a digit, and does not give another figure."""
    digits = sorted(re.sub(r"[^\d.]", "", each) for each in (compared.claimed, compared.stated))
    return (
        digits[1].startswith(f"{digits[0]}.")
        and digits[0] not in ("", "0", "1", "2")
        and compared.kind != "%"
    )


def _is_per_item(compared: Comparison, texts: Texts) -> bool:
    """The figure in "refunds of up to $2m" is the largest of many, and says nothing of a total."""
    is_the_largest = compared.claimed.startswith("up to") and f"s of {compared.claimed}" in texts.claim
    return is_the_largest and compared.excess < 0 and not _CEILING.search(texts.passage)


def _spans_of(wording: str, text: str) -> list[Span]:
    return [each.span() for each in re.finditer(rf"(?<![\d.,]){re.escape(wording)}(?![.,]?\d)", text)]


def _dates(texts: Texts) -> Iterator[Edit]:
    def unit(term: Term) -> str:
        return "weekday" if term.key in WEEKDAYS else "month" if term.key in MONTHS else term.key.split()[0]

    compared = compare(texts.claim, texts.passage)
    claimed, stated = texts.unshared("date")
    for mine, theirs in product(
        _months_of_years(texts.claim, claimed), _months_of_years(texts.passage, stated)
    ):
        yield texts.swap("date", mine, theirs)
    for term in claimed:
        wording = texts.claim[term.start : term.end]
        if unit(term) == "clock" or any(each.agrees and wording in each.claimed for each in compared):
            continue
        rivals = (each for each in stated if unit(each) == unit(term))
        if unit(term) != "month" or wording not in texts.passage:
            yield from _best(
                texts.swap("date", (term.start, term.end), (each.start, each.end)) for each in rivals
            )[:1]


def _months_of_years(text: str, dates: Sequence[Term]) -> list[Span]:
    return [
        (one.start, other.end) for one, other in pairwise(dates) if text[one.end : other.start] in (" ", ", ")
    ]


def _names(texts: Texts) -> Iterator[Edit]:
    """A name that the passage lacks, or has only in another role, for one that stands in its place there."""
    own, keys = {each.key for each in terms_in(texts.claim)}, keys_of(texts.passage)
    stated = [run for run in names_in(texts.passage) if _is_lacking(run, own)]
    stated += [
        one + other
        for one, other in pairwise(stated)
        if texts.passage[one[-1].end : other[0].start] == " and "
    ]
    for mine in names_in(texts.claim):
        here, span = mine[0].place, _span_of(mine)
        echoes = [run for run in names_in(texts.passage) if run[-1].key == mine[-1].key]
        least = _LEAST_FIT
        if not _is_lacking(mine, keys):
            least = (
                max((texts.fit(span, _span_of(run)) for run in echoes), default=0.0) + _BETTER_THAN_ITS_OWN
            )
        swaps = _best(
            texts.swap(
                "place" if here and (theirs[0].place or here.countries) else "name", span, _span_of(theirs)
            )
            for theirs in reversed(stated)
            if not (here and theirs[0].place and here.meets(theirs[0].place))
        )
        yield from (each for each in swaps if each.fit >= max(least, swaps[0].fit - _NEARLY_AS_FIT))


def _subjects(texts: Texts) -> Iterator[Edit]:
    """The claim's subject, where a sentence of the passage has it as the object of another."""
    mine = next((run for run in names_in(texts.claim) if not run[0].start), None)
    own = keys_of(texts.claim)
    for start, end in sentence_spans(texts.passage) if mine else ():
        first, *rest = [run for run in names_in(texts.passage) if start <= run[0].start < end] or [()]
        is_other = first and first[0].start == start and _is_lacking(first, own)
        if mine and is_other and any(run[-1].key == mine[-1].key for run in rest):
            yield texts.swap("name", _span_of(mine), _span_of(first))


def _roles(texts: Texts) -> Iterator[Edit]:
    """Two names on either side of a verb, which the passage has the other way round."""

    def sides(text: str) -> Iterator[tuple[tuple[str, str], Span]]:
        for one, other in pairwise(names_in(text)):
            between = text[one[-1].end : other[0].start].split()
            if len(between) == 1 and between[0].isalpha() and keys_of(between[0]):
                yield (one[-1].key, other[-1].key), (one[0].start, other[-1].end)

    stated = dict(sides(texts.passage))
    for names, span in sides(texts.claim):
        if names[::-1] in stated and names not in stated:
            yield texts.swap("name", span, stated[names[::-1]])


def _is_lacking(name: Sequence[Term], keys: Collection[str]) -> bool:
    return name[-1].key not in keys or 2 * sum(term.key in keys for term in name) < len(name)


def _span_of(name: Sequence[Term]) -> Span:
    return name[0].start, name[-1].end


def _directions(texts: Texts) -> Iterator[Edit]:
    claimed, stated = (list(_TOKEN.finditer(text)) for text in (texts.claim, texts.passage))
    for word in claimed:
        swaps = _best(
            texts.swap("direction", word.span(), each.span())
            for each in stated
            if are_opposites(word[0], each[0])
        )
        echoes = (texts.fit(word.span(), each.span()) for each in stated if are_alike(word[0], each[0]))
        if (
            swaps
            and swaps[0].fit > max(echoes, default=0.0)
            and swaps[0].stated.lower() not in texts.claim.lower().split()
        ):
            yield swaps[0]


def _negations(texts: Texts) -> Iterator[Edit]:
    claim, passage = texts.claim, texts.passage
    mine, theirs = list(denials_in(claim)), list(denials_in(passage))
    words = [each.span() for each in _TOKEN.finditer(passage)]
    for start, end, affirmed in mine:
        source = max(words, key=lambda span: _fit_of_a_verb(texts, (start, end), span), default=(0, 0))
        fit = _fit_of_a_verb(texts, (start, end), source)
        if not any(texts.fit((start, end), each[:2]) >= fit - 0.2 for each in theirs):
            yield Edit(
                "negation",
                start,
                end,
                affirmed,
                _from(claim, start),
                _from(passage, source[0]),
                source[0],
                fit,
            )
    for start, end, _ in theirs:
        if any(texts.fit(each[:2], (start, end)) > 2 * _LEAST_FIT for each in mine):
            continue  # both deny it
        denied = (
            Edit(
                "negation", first, last, denial, _from(claim, first), _from(passage, start), start,
                _fit_of_a_verb(texts, (first, last), (start, end)),
            )
            for first, last, denial in ways_to_deny(claim)
            if not any(each[0] <= first <= each[1] for each in mine)
        )  # fmt: skip
        yield from (each for each in _best(denied)[:1] if each.fit > _LEAST_FIT_OF_A_DENIAL)


def _answers_of_no(texts: Texts) -> Iterator[Edit]:
    """A page of questions and answers denies a claim by asking it, and answering "No"."""
    claim, own = texts.claim, keys_of(texts.claim)
    for start, end in sentence_spans(texts.passage):
        question = texts.passage[start:end]
        if not (question.endswith("?") and _NO.match(texts.passage, end)):
            continue
        asked = terms_in(question)
        fit = weight_of(term for term in asked if term.key in own) / (weight_of(asked) or 1)
        if fit >= _ASKS_THE_SAME and not (any(denials_in(claim)) or any(denials_in(question))):
            for first, last, denial in islice(ways_to_deny(claim), 1):
                yield Edit("negation", first, last, denial, _from(claim, first), f"{question} No", start, fit)


def _fit_of_a_verb(texts: Texts, mine: Span, theirs: Span) -> float:
    """A little more where both have the same verb, so that the quotation starts at it."""
    these, those = texts.claim[slice(*mine)], texts.passage[slice(*theirs)]
    is_same = bool(keys_of(these) & keys_of(those)) or these.split()[:1] == those.split()[:1]
    return 0.9 * texts.fit(mine, theirs) + 0.1 * is_same


def _from(text: str, start: int) -> str:
    """A few words, as far as the end of the clause, that end on the last word of a phrase."""
    clause = re.split(r"[,;:]\s|\n", text[start : sentence_at(text, start)[1]])[0]
    end = start + [0, *(each.end() for each in _TOKEN.finditer(clause))][: _WORDS_QUOTED + 1][-1]
    ends = [each.end for each in terms_in(text) if start < each.end <= end]
    run_on = {each.start - 1 for each in terms_in(text) if each.start < start + len(clause)}
    ends = [each for each in ends if each not in run_on] or ends
    return text[start : ends[-1] if ends and len(text[start : ends[-1]].split()) > 1 else end]


def _rewordings(texts: Texts) -> Iterator[Edit]:
    """Where a sentence has the claim's words in order but for one short stretch."""
    mine = list(_TOKEN.finditer(texts.claim))
    missing = [term for term in terms_in(texts.claim) if term.key not in keys_of(texts.passage)]
    edits = []
    for start, end in sentence_spans(texts.passage):
        theirs = list(_TOKEN.finditer(texts.passage, start, end))
        matcher = SequenceMatcher(None, _plain(mine), _plain(theirs), autojunk=False)
        for action, i, j, k, m in matcher.get_opcodes():
            is_like_for_like = max(j - i, m - k) <= _LONGEST_REWORDING and abs(j - i - (m - k)) <= 1
            if action == "replace" and is_like_for_like:
                span, other = (mine[i].start(), mine[j - 1].end()), (theirs[k].start(), theirs[m - 1].end())
                these = [term for term in missing if span[0] <= term.start < span[1]]
                those = [term for term in terms_in(texts.passage) if other[0] <= term.start < other[1]]
                if these and those and all(term.kind == "word" or term.is_name for term in (*these, *those)):
                    is_a_name = any(term.is_name for term in these)
                    edits.append(texts.swap("name" if is_a_name else "wording", span, other))
    yield from (each for each in _best(iter(edits))[:1] if each.fit >= _FIT_OF_A_REWORDING)


def _plain(tokens: Sequence[re.Match[str]]) -> list[str]:
    return [min(keys_of(each[0].lower()), default=each[0].lower()) for each in tokens]
