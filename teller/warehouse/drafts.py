"""Verdicts as cases to explain, and what has been written about them."""

from collections.abc import Sequence
from dataclasses import dataclass

from teller.explain.accounts import source_and_day
from teller.explain.rationales import Choice
from teller.explain.records import Attempt, Case, Quote
from teller.explain.refinement import Conversation
from teller.text.headlines import with_headline
from teller.warehouse.connection import Reader, Writer

_IDS = "(select unnest(?::varchar[]))"


@dataclass
class Explained:
    claim_id: str
    verdict_id: str
    conversation: Conversation
    advice: float | None
    saved: int
    """How many of its attempts are stored."""


def read_explained(db: Reader, claim_ids: Sequence[str], explainer: str) -> list[Explained]:
    """In the order given, less claims with no verdict. Passages are numbered as the report lists them."""
    verdicts = db.rows(
        f"""
        select claim_id, verdict_id, claim, status, advice, explanation
        from live.verdicts
        inner join raw.claims using (claim_id)
        left join (select verdict_id, explanation from raw.explanations where kind = 'rule')
            using (verdict_id)
        left join (select claim_id, arg_max(advice, seq) as advice from raw.advice group by all)
            using (claim_id)
        where claim_id in {_IDS}
        """,
        [list(claim_ids)],
    )
    ids = [[row["verdict_id"] for row in verdicts]]
    quotes = db.rows(
        f"""
        select
            verdict_id, passages.text, title, stance, url, source as publisher, published_at,
            concat_ws(' ', source, title, strftime(published_at, '%-d %B %Y')) as source
        from raw.citations
        inner join raw.passages as passages using (passage_id)
        inner join raw.documents using (document_id)
        where verdict_id in {_IDS} and note is null
        order by stance = 'neutral', rank
        """,
        ids,
    )
    drafts = db.rows(
        "select * exclude (seq, recorded_at, explainer, model) from raw.drafts "
        f"where verdict_id in {_IDS} and explainer = ? order by seq",
        [*ids, explainer],
    )
    over = db.column(
        f"select verdict_id from raw.refinements where verdict_id in {_IDS} and explainer = ?",
        [*ids, explainer],
    )
    cited: dict[str, list[Quote]] = {each: [] for each in ids[0]}
    written: dict[str, list[Attempt]] = {each: [] for each in ids[0]}
    claims = {row["verdict_id"]: row["claim"] for row in verdicts}
    for row in quotes:
        row["text"] = with_headline(row.pop("title"), row["text"], claims[row["verdict_id"]])
        row["name"] = source_and_day(row.pop("publisher"), row.pop("published_at"))
        cited[row.pop("verdict_id")].append(Quote(**row))
    for row in drafts:
        row["looked_up"] = tuple(Quote(stance="neutral", **each) for each in row["looked_up"] or ())
        written[row.pop("verdict_id")].append(Attempt(**row))
    found = {
        row["claim_id"]: Explained(
            row["claim_id"],
            id_,
            Conversation(
                Case(row["claim"], row["status"], tuple(cited[id_]), row["explanation"] or ""),
                written[id_],
                id_ in over,
            ),
            row["advice"],
            len(written[id_]),
        )
        for row, id_ in zip(verdicts, ids[0], strict=True)
    }
    return [found[claim_id] for claim_id in claim_ids if claim_id in found]


def store_explained(db: Writer, each: Explained, choice: Choice, explainer: str, model: str) -> None:
    """Adds the new attempts, and publishes the choice where it differs from what stands."""
    key = {"verdict_id": each.verdict_id, "explainer": explainer}
    db.append(
        "drafts",
        [
            vars(attempt) | key | {"model": model, "looked_up": _stored(attempt.looked_up)}
            for attempt in each.conversation.attempts[each.saved :]
        ],
    )
    each.saved = len(each.conversation.attempts)
    query = "select count(*) from raw.refinements where verdict_id = $verdict_id and explainer = $explainer"
    if each.conversation.is_over and not db.value(query, key):
        db.append("refinements", [key])
    for kind, text in (("generated", choice.explanation), ("opinion", choice.opinion)):
        query = "select arg_max(explanation, seq) from raw.explanations where verdict_id = ? and kind = ?"
        # An empty text withdraws the one before.
        if (text or "") != (db.value(query, [each.verdict_id, kind]) or ""):
            looked_up = _stored(choice.looked_up if kind == "generated" else ())
            row = {"kind": kind, "explanation": text or "", "looked_up": looked_up}
            db.append("explanations", [row | {"verdict_id": each.verdict_id}])


def _stored(quotes: Sequence[Quote]) -> list[dict[str, str | None]] | None:
    return [{"text": each.text, "name": each.name, "url": each.url} for each in quotes] or None
