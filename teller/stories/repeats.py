"""Finding the claims in the news that repeat one which was ruled false or misleading.

Embeddings propose pairs, the words rule out debunkings and look-alikes, and a model reads the few left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from teller.cognition.protocols import Answerer, Prompt
from teller.stories.particulars import (
    absent_figures,
    absent_names,
    as_worded_in,
    covered,
    denies,
    differs_in_passing,
    has_other_dates,
    has_other_figures,
    has_other_names,
    has_other_places,
    is_routine,
    is_stock,
    may_be_another_incident,
    shared_weight,
    shares_only_names,
)
from teller.stories.records import Embed, Ruled, Said
from teller.text.attribution import attribute
from teller.text.debunking import labels_a_fact_check
from teller.text.facts import facts_of
from teller.text.opposites import denials_in
from teller.text.rumours import (
    as_posted,
    as_subject,
    author_of,
    gist_of,
    is_about_a_picture,
    offers_a_picture,
    only_supposes,
    recurs_daily,
    rejects,
    with_speaker,
)
from teller.text.sentences import sentence_spans
from teller.text.terms import keys_of, names_in, terms_in

_LONGEST = 1_500
_ROWS_AT_ONCE = 256
_LEAST_LIKENESS = 0.5
_LEAST_PROMISE, _COST_OF_AN_ABSENCE = 0.8, 0.15
_MOST_ASKED = 4
_ON_ITS_SUBJECT, _HAS_ITS_WORDS = 0.15, 0.5
_FEWEST_TERMS = 5
_ENTAILED = 0.5
_LEAST_CLOSENESS, _WORTH_OF_A_WORD = 0.86, 0.035
_ABOUT_IT, _CONTRADICTED = 0.2, 0.1
_SAME_OCCASION, _SAME_STORY = timedelta(days=2), timedelta(days=30)


@dataclass(frozen=True)
class _Pair:
    claim_id: str
    ruled_id: str
    likeness: float
    text: str
    """The claim, with the speaker or the headline's names if the ruled claim needs them."""
    gist: str
    """The ruled claim, with its names and figures worded as in `text`."""
    is_copy: bool
    may_say_less: bool
    """The ruled claim is a summary, and so close that the claim need not entail all of it."""


def repeats_among(
    said: Sequence[Said], ruled: Sequence[Ruled], embed: Embed, model: Answerer | None
) -> list[tuple[str, str]]:
    """The (claim_id, ruled_id) of each repeat, with a claim's best match first.

    With no model, only a copy of the ruled claim's words is found.
    """
    pairs = list(_candidates(said, ruled, embed))
    asked = [each for each in pairs if not each.is_copy]
    repeats = _confirmed(asked, model) if model else set()
    return [(each.claim_id, each.ruled_id) for each in pairs if each.is_copy or each in repeats]


def _candidates(said: Sequence[Said], ruled: Sequence[Ruled], embed: Embed) -> Iterator[_Pair]:
    if not (said and ruled):
        return
    vectors = embed([as_posted(each.claim[:_LONGEST]) for each in said])
    known = embed([each.claim[:_LONGEST] for each in ruled])
    for start in range(0, len(said), _ROWS_AT_ONCE):
        likeness = vectors[start : start + _ROWS_AT_ONCE] @ known.T
        for row in np.flatnonzero(likeness.max(axis=1) >= _LEAST_LIKENESS).tolist():
            near = np.flatnonzero(likeness[row] >= _LEAST_LIKENESS).tolist()
            ranked = sorted(near, key=lambda at: (-likeness[row, at], ruled[at].ruled_id))
            pairs = (_paired(said[start + row], ruled[at], float(likeness[row, at])) for at in ranked)
            asked = 0
            for pair in filter(None, pairs):
                asked += not pair.is_copy
                if pair.is_copy or asked <= _MOST_ASKED:
                    yield pair


def _paired(said: Said, ruled: Ruled, likeness: float) -> _Pair | None:
    """None when the words alone show that it is no repeat."""
    if max(len(said.claim), len(ruled.claim)) > _LONGEST:
        return None
    claim, gist = as_posted(said.claim), gist_of(ruled.claim)
    closeness = likeness + _WORTH_OF_A_WORD * shared_weight(gist, f"{claim}\n{author_of(said.claim)}")
    is_close = ruled.is_a_summary and closeness >= _LEAST_CLOSENESS
    gap = abs(said.dated - ruled.dated) if said.dated and ruled.dated else None
    if not is_close and likeness + covered(gist, claim) < _LEAST_PROMISE:
        return None
    if len(terms_in(gist)) < 2 or (gap is not None and gap > _SAME_OCCASION and _recurs(gist)):
        return None
    wording, headline = as_posted(said.wording[:_LONGEST]), as_posted(said.headline[:_LONGEST])
    if rejects(claim, ruled.claim) or rejects(wording, ruled.claim) or _stops_short(claim, gist):
        return None
    # A false photograph of something ordinary is repeated only by offering a photograph.
    lacks_picture = _lacks_its_picture(said, ruled.claim)
    is_ordinary = _is_slight(gist) or recurs_daily(gist)
    if _speaks_against(headline, ruled.claim) or (lacks_picture and is_ordinary):
        return None
    if denies(gist, claim) or _is_a_look_alike(claim, headline, as_posted(ruled.claim), gist):
        return None
    reported = attribute(claim)
    is_copy = facts_of(gist).tokens in {
        facts_of(gist_of(each)).tokens for each in (claim, reported.statement)
    }
    # The words of attribution stay when they are part of what was ruled on.
    text = claim if keys_of(reported.speaker) & keys_of(gist) else reported.statement
    text = _with_setting(text, gist, said.speaker or author_of(said.claim), headline)
    worded = as_worded_in(gist, text)
    # While a story runs, much true news is about the same event as its rumours are.
    needs_all = lacks_picture or _recurs(gist) or (gap is not None and gap <= _SAME_STORY)
    is_thin = _is_slight(gist) or shares_only_names(gist, text)
    may_say_less = is_close and not (needs_all or is_thin or differs_in_passing(worded, text))
    pair = _Pair(said.claim_id, ruled.ruled_id, likeness, text, worded, is_copy, may_say_less)
    return pair if is_copy or is_close or _promise(pair) >= _LEAST_PROMISE else None


def _is_slight(gist: str) -> bool:
    return len(terms_in(gist)) < _FEWEST_TERMS


def _recurs(gist: str) -> bool:
    """Whether the same words are true of another event on another day."""
    return is_routine(gist) or is_stock(gist)


def _promise(pair: _Pair) -> float:
    """How worth asking about the pair is: alike in meaning or in words, and with no name or figure absent."""
    absent = len(absent_names(pair.gist, pair.text)) + len(absent_figures(pair.gist, pair.text))
    return pair.likeness + covered(pair.gist, pair.text) - _COST_OF_AN_ABSENCE * absent


def _is_a_look_alike(claim: str, headline: str, ruled: str, gist: str) -> bool:
    return (
        has_other_names(ruled, claim)
        or has_other_dates(ruled, claim)
        or any(has_other_places(gist, each) for each in (claim, f"{claim}\n{headline}"))
        or has_other_figures(gist, claim)
        or may_be_another_incident(gist, claim)
    )


def _lacks_its_picture(said: Said, ruled: str) -> bool:
    offered = (offers_a_picture(each[:_LONGEST]) for each in (said.claim, said.wording, said.headline))
    return is_about_a_picture(ruled) and not any(offered)


def _stops_short(claim: str, gist: str) -> bool:
    sentences = [claim[start:end] for start, end in sentence_spans(claim)]
    closest = max(sentences, key=lambda each: covered(gist, each), default="")
    return only_supposes(closest, gist)


def _speaks_against(headline: str, ruled: str) -> bool:
    """An article that is headed by the claim's denial quotes the claim in order to answer it."""
    share = covered(gist_of(ruled), headline)
    if labels_a_fact_check(headline) or (share >= _ON_ITS_SUBJECT and rejects(headline, ruled)):
        return True
    return share >= _HAS_ITS_WORDS and any(denials_in(headline)) and not any(denials_in(ruled))


def _with_setting(claim: str, gist: str, speaker: str, headline: str) -> str:
    """The claim after any name that the ruled claim has, and that it leaves to its speaker or headline."""
    if (keys_of(gist) - keys_of(claim)) & keys_of(speaker):
        return with_speaker(claim, speaker)
    lacking = {term.key for name in absent_names(gist, claim) for term in name}
    names = [headline[name[0].start : name[-1].end] for name in names_in(headline) if name[-1].key in lacking]
    return f"{', '.join(dict.fromkeys(names))}: {claim}" if names else claim


def _confirmed(pairs: Sequence[_Pair], model: Answerer) -> set[_Pair]:
    """Those whose claim entails the ruled one. Of an event that recurs daily, it must also add nothing.

    A claim that may say less than a summary need only be about that very claim, and not contradict it.
    """
    entailed = _above(_ENTAILED, model, {each: Prompt(each.text, each.gist, "entailment") for each in pairs})
    daily = {each: Prompt(each.gist, each.text, "entailment") for each in entailed if is_routine(each.gist)}
    rest = [each for each in pairs if each.may_say_less and each not in entailed]
    about = {each: Prompt(each.text, as_subject(each.gist), "entailment") for each in rest}
    told = _above(_ABOUT_IT, model, about)
    against = {each: Prompt(each.text, each.gist, "contradiction") for each in told}
    contradicted = _above(_CONTRADICTED, model, against, unread=1)
    same = _above(_ENTAILED, model, daily)
    return {*entailed, *told}.difference(daily, contradicted).union(same)


def _above(least: float, model: Answerer, prompts: dict[_Pair, Prompt], unread: float = -1) -> list[_Pair]:
    """The pairs to whose prompt a yes is at least that likely. `unread` stands in for a missing answer."""
    answers = model.answer(list(prompts.values())) if prompts else []
    values = (unread if each.value is None else each.value for each in answers)
    return [pair for pair, value in zip(prompts, values, strict=True) if (value + 1) / 2 >= least]
