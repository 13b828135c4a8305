"""A claim's verdict with its evidence and atoms, as `teller check` gives it."""

from collections.abc import Sequence
from typing import Any

from teller.evidence.passages import on_one_line
from teller.publish.formats import printable
from teller.publish.quotes import quoted
from teller.publish.speakers import whose_claim
from teller.publish.sums import rests_on_a_sum, with_calculation
from teller.warehouse.connection import Reader

_WANTED = "claim_id in ?"
_OF_THE_VERDICT = (
    "claim",
    "claim_id",
    "status",
    "risk",
    "ruling",
    "rule",
    "rule_set_id",
    "explanation",
    "flip",
    "conflict",
    "conflict_in_words",
    "calculation",
    "speaker",
    "status_is_about",
    "priority",
    "rule_risk",
    "base_rate",
)
_SIDES = {"supports": "For it", "contradicts": "Against it", "neutral": "Giving no status"}
_EXTRAS = {
    "generated": "Written by a model",
    "opinion": "A model's opinion, not evidence",
    "flip": "What would change it",
}


def read_results(db: Reader, claim_ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    """By claim id, as plain JSON values."""
    ids = [list(claim_ids)]
    found = {
        row["claim_id"]: blank_result() | with_calculation(row)
        for row in db.rows(
            f"select {', '.join(_OF_THE_VERDICT)} "
            f"from verdicts inner join explanations using (claim_id) where kind = 'rule' and {_WANTED}",
            ids,
        )
    }
    for row in db.rows(
        "select claim_id, quote, stance, source, url, title, passage_id, note, figures, checker, "
        "rating_wording, published_at, is_worked_out "
        f"from citations where {_WANTED} order by stance = 'neutral', note is not null, rank",
        ids,
    ):
        row["published_at"] = row["published_at"] and f"{row['published_at'].isoformat(timespec='seconds')}Z"
        found[row.pop("claim_id")]["evidence"].append(row)
    for row in db.rows(
        f"select claim_id, question, state, value, passage_id, reason from atoms "
        f"where {_WANTED} order by question, slot",
        ids,
    ):
        found[row.pop("claim_id")]["atoms"].append(row)
    for row in db.rows(
        f"select claim_id, kind, explanation from explanations where is_generated and {_WANTED}", ids
    ):
        found[row["claim_id"]][row["kind"]] = row["explanation"]
    for row in db.rows(
        "select claim_id, question, asked_by, coalesce(fault, text) as answer, "
        "coalesce(looked_up, []) as passages from explanation_drafts semi join verdicts using (verdict_id) "
        f"where kind = 'round' and not is_repeat and (asked_by is not null or fault is null) and {_WANTED} "
        "order by draft",
        ids,
    ):
        found[row.pop("claim_id")]["answers"].append(row)
    for row in db.rows(
        """
        select item_id, item, cause from failures
        where step = 'score' and item_id in (select unnest(?::varchar[]))
        """,
        ids,
    ):
        unscored = blank_result() | {"claim": row["item"], "claim_id": row["item_id"]}
        found.setdefault(row["item_id"], unscored)["failure"] = row["cause"]
    return found


def _quoted(citation: dict[str, Any], result: dict[str, Any]) -> str:
    if not citation.get("is_worked_out"):
        return quoted({"title": None} | citation, result["claim"])
    note = citation["note"] or ""
    return str(citation["quote"]) if note in result["explanation"] else f"{citation['quote']} {note}"


def _answer(asked: dict[str, Any]) -> list[str]:
    lines = [f"{asked['asked_by'] or 'The model'} asked: {asked['question']} {asked['answer']}"]
    for each in asked["passages"]:
        is_quoted = each["text"].rstrip(".") in asked["answer"] and each["name"] in asked["answer"]
        lines += filter(None, [None if is_quoted else f"From {each['name']}: “{each['text']}”", each["url"]])
    return lines


def blank_result() -> dict[str, Any]:
    return {
        **dict.fromkeys([*_OF_THE_VERDICT, "generated", "opinion"]),
        "evidence": [],
        "atoms": [],
        "answers": [],
        "failure": None,
    }


def as_text(result: dict[str, Any]) -> str:
    if result.get("failure"):
        return printable(
            f"{result['claim']}\n  not checked, claim {result['claim_id']}\n  {result['failure']}"
        )
    ruling = f", ruled {result['ruling']}" if result["ruling"] else ""
    risk = f"risk {result['risk']:.2f}" if result["risk"] >= 0.005 else "risk under 0.01"
    if by_sum := rests_on_a_sum(result["evidence"]):
        risk = "by arithmetic"
    elif "base_rate" in result and result["base_rate"] is None:
        risk += " (on an earlier release's scale)"
    elif not result["evidence"]:
        risk += " (no evidence)"
    series = [each for each in result["evidence"] if each.get("is_worked_out")]
    was_read = len(series) < len(result["evidence"]) and not by_sum
    links = dict.fromkeys(
        each["url"]
        for each in result["evidence"]
        if each["url"] and (each["stance"] != "neutral" or each in series)
    )
    lines = [
        result["claim"],
        f"{result['status']}{ruling}, {risk}, claim {result['claim_id']}",
        *filter(None, [result.get("conflict_in_words"), whose_claim(result)]),
        result["explanation"],
        *(
            f"{_SIDES[each['stance']]}, {each['source']}: {_quoted(each, result)}"
            for each in result["evidence"]
            if (each in series or each["stance"] != "neutral") and not each["checker"]
            if each["quote"].rstrip(".") not in result["explanation"]
            if f"“{' '.join((each.get('title') or '').split()).rstrip('.')}”." not in result["explanation"]
        ),
        *([f"Rule: {result['rule']}"] if was_read else []),
        *(f"{label}: {result[key]}" for key, label in _EXTRAS.items() if result[key] and was_read),
        *(
            f"Already fact-checked: {each['checker']} rated it “{each['rating_wording']}”. "
            f"{each['url'] or ''}"
            for each in result["evidence"]
            if each["checker"] and each["stance"] == "neutral"
        ),
        *links,
        *(line for each in result.get("answers", []) for line in _answer(each)),
    ]
    return printable("\n  ".join(map(on_one_line, lines)))
