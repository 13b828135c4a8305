"""The explanation that cannot invent: the rule that fired, and the passages word for word."""

from teller.decision.flips import Flip
from teller.decision.rules import Dnf
from teller.decision.status import Stance, Status
from teller.decision.verdicts import Verdict
from teller.explain.conflicts import conflict_in_words
from teller.items import Item, Passage

NO_RULE = "No rule holds."

_CORRECTED = {
    True: "a passage supports the claim once one point in it is corrected",
    False: "no correction fits",
}
_WHY_UNHEARD = {
    "same_subject": "is about something else",
    "same_place": "is about another place",
    "same_time": "is about another time",
    "asserts": "only reports what someone says, denies or fears",
}
_QUOTED: dict[Status, tuple[Stance, ...]] = {
    "supported": ("supports",),
    "contradicted": ("contradicts",),
    "disputed": ("contradicts", "supports"),
    "unverified": (),
}


def rule_in_words(dnf: Dnf, verdict: Verdict) -> str:
    return dnf.sentence(verdict.rule) if verdict.rule else NO_RULE


def flip_in_words(dnf: Dnf, item: Item, flip: Flip | None) -> str:
    if not item.passages:
        return "Only a relevant passage from a trusted source could give it a status."
    if not item.heard:
        return "Only a passage on the same subject, place and time could give it a status."
    if flip is None and any(each.calculation for each in item.passages):
        return "Only a revision of these figures, or another source that differs, would change its status."
    if flip is None:
        return "No small change of answers would change its status."
    findings = " and ".join(
        dnf.phrase(name, 1 if yes else -1) if name in dnf.predicates else _CORRECTED[yes]
        for name, yes in flip.answers.items()
    )
    return f"It would be {flip.status} if the models were sure that {findings}."


def explain(
    dnf: Dnf, item: Item, verdict: Verdict, has_citations: bool = False, figures: str | None = None
) -> str:
    """`figures` says what a series that has no say gives, and why it has none."""
    if figures and not item.heard:
        return f"Unverified. {figures}"
    sentences = [_opening(item, verdict, has_citations)]
    for stance in _QUOTED[verdict.status]:
        taking = [each for each in item.passages if verdict.stances[each.passage_id] == stance]
        is_shared = stance == "supports" and (item.parts or item.pair)
        for passage in taking[: 2 if is_shared else 1]:
            sentences.append(_quotation(passage, "For" if stance == "supports" else "Against"))
    if item.passages and not item.heard:
        return sentences[0]
    if verdict.rule:
        sentences.append(
            f"{'Rule' if item.passages else 'Rule, for the risk only'}: {dnf.sentence(verdict.rule)}"
        )
        sentences += _reservations(dnf, verdict)
    else:
        sentences.append(NO_RULE)
    return " ".join(sentences)


def _quotation(passage: Passage, side: str) -> str:
    if review := passage.review:
        return f"{side} it, {_name(passage)} rated the claim “{review.claim}” as “{review.wording}”."
    if passage.calculation:
        return f"{side} it, figures from {passage.source}. {passage.text}"
    return f"{side} it, {_name(passage)}: “{passage.text}”"


def _opening(item: Item, verdict: Verdict, has_citations: bool) -> str:
    if verdict.conflict and verdict.conflict.kind != "rating":
        return f"{verdict.status.capitalize()}. {conflict_in_words(verdict.conflict)}."
    if verdict.status != "unverified":
        return f"{verdict.status.capitalize()}."
    if not item.passages and has_citations:
        return "Unverified: what trusted sources say is for another time, or is rated neither way."
    if not item.passages:
        return "Unverified: no trusted source has a relevant passage."
    if not item.heard:
        nearest = item.bearings[item.passages[0].passage_id]
        why = next(reason for name, reason in _WHY_UNHEARD.items() if not getattr(nearest, name))
        return f"Unverified: the nearest trusted passage {why}."
    if verdict.unanswered:
        return "Unverified: a model gave no answer to a question that could decide it."
    if set(verdict.stances.values()) == {"neutral"}:
        return "Unverified: trusted sources touch on the subject, but no passage clearly takes a side."
    return "Unverified: a passage takes a side, but the other answers do not agree strongly enough."


def _reservations(dnf: Dnf, verdict: Verdict) -> list[str]:
    """The gates are soft, so a rule can hold although one of its conditions does not. Say which."""
    notes = []
    for name, weight in verdict.rule.conditions.items() if verdict.rule else ():
        value = verdict.reading.predicates[name]
        if value is None:
            notes.append(f"It holds without an answer on whether {dnf.predicates[name].yes}.")
        elif value * weight < 0:
            notes.append(f"It holds although {dnf.phrase(name, value)}.")
    return notes


def _name(passage: Passage) -> str:
    name = passage.review.checker if passage.review else passage.source
    details = [
        None if passage.review else passage.title,
        passage.published_at and passage.published_at.date().isoformat(),
    ]
    given = ", ".join(detail for detail in details if detail)
    return f"{name} ({given})" if given else name
