"""What there is to score, and what is known about it already."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from teller.evidence.retrieval import Carrier
from teller.items import ClaimContext
from teller.warehouse.claim_contexts import contexts_of
from teller.warehouse.connection import Reader

PRIORITY = "checkworthiness * (1 + ln(greatest(outlets, 1)))"
"""How much a claim deserves attention before any verdict, as SQL: its check-worthiness, and its spread."""


@dataclass(frozen=True)
class Candidate:
    """A claim, and how it was last checked."""

    claim_id: str
    claim: str
    publisher: str | None
    history: str | None
    article_versions: list[str] | None
    inputs_hash: str | None
    every_atom: bool | None
    missing_atoms: int | None
    evidence_version: str | None
    shortlist_hash: str | None
    made_at: datetime
    evidence_before: datetime | None
    advice: float | None
    context: ClaimContext = field(default_factory=ClaimContext)
    check_seq: int | None = None


_CANDIDATES = """
with wanted as (
    select claims.*, checks.inputs_hash, checks.every_atom, checks.missing_atoms, checks.evidence_version,
        checks.shortlist_hash
    from live.claims as claims
    left join raw.checks as checks on claims.check_seq = checks.seq
    where {condition}
),

-- Only rulings made before the claim appeared, or its own ruling would give it away. What the outlet
-- only reported a speaker as saying is no part of its record.
records as (
    select
        wanted.claim_id,
        format(
            'Editors ruled on {{}} of its earlier claims, and found {{}} false or misleading.',
            count(*), count(*) filter (ruling != 'true')
        ) as history
    from wanted
    inner join live.claims as earlier using (publisher)
    inner join live.rulings as rulings on rulings.claim_id = earlier.claim_id
    where ruled_at < wanted.first_seen_at and ruling != 'dismissed' and earlier.speaker is null
    group by wanted.claim_id
),

carriers as (
    select claim_id, list(distinct version_id order by version_id) as article_versions
    from live.sightings
    where claim_id in (select claim_id from wanted)
    group by claim_id
)

select
    claim_id, claim, publisher, history, article_versions, inputs_hash, every_atom, missing_atoms,
    evidence_version, shortlist_hash, first_seen_at as made_at, evidence_before, advice, check_seq
from wanted
left join (select claim_id, arg_max(advice, seq) as advice from raw.advice group by claim_id) using (claim_id)
left join (select claim_id, min(evidence_before) as evidence_before from raw.imported_labels group by all)
    using (claim_id)
left join records using (claim_id)
left join carriers using (claim_id)
order by inputs_hash is not null, {priority} desc, claim_id
"""


def news_candidates(db: Reader, seen_since: datetime) -> list[Candidate]:
    """Claims from feeds, unscored or recent: the unscored first, then the worthiest and most spread."""
    condition = "outlets > 0 and (check_seq is null or last_seen_at >= ? or added_at >= ?)"
    return _candidates(db, condition, [seen_since, seen_since])


def named_candidates(db: Reader, claim_ids: Collection[str]) -> list[Candidate]:
    return _candidates(db, "claims.claim_id in (select unnest(?::varchar[]))", [list(claim_ids)])


def _candidates(db: Reader, condition: str, parameters: Sequence[object]) -> list[Candidate]:
    rows = db.rows(_CANDIDATES.format(condition=condition, priority=PRIORITY), parameters)
    contexts = contexts_of(db, [row["claim_id"] for row in rows])
    return [Candidate(**row, context=contexts.get(row["claim_id"], ClaimContext())) for row in rows]


def carriers(db: Reader, claim_ids: Sequence[str]) -> dict[str, list[Carrier]]:
    """Per claim, the articles that carry it."""
    found = defaultdict(list)
    for row in db.rows(
        "select distinct claim_id, articles.url, articles.title, text "
        "from live.sightings inner join live.articles as articles using (article_id) "
        "where claim_id in (select unnest(?::varchar[]))",
        [list(claim_ids)],
    ):
        found[row.pop("claim_id")].append(Carrier(**row))
    return found


def known_answers(db: Reader, prompt_hashes: Collection[str]) -> list[tuple[str, str, float]]:
    """(scorer, prompt hash, value) under every scorer, since only the worker knows its own precision."""
    return db.connection.execute(
        "select scorer, prompt_hash, arg_min(value, seq) from raw.atoms "
        "where value is not null and prompt_hash in (select unnest(?::varchar[])) group by all",
        [list(prompt_hashes)],
    ).fetchall()


def newest_evidence(db: Reader, as_of: datetime) -> datetime | None:
    newest: datetime | None = db.value(
        "select max(published_at) from raw.documents where published_at <= ?", [as_of]
    )
    return newest


def last_swept(db: Reader) -> str | None:
    """The last version of the evidence that was found to change nothing more for any recent claim."""
    return db.value("select arg_max(evidence_version, seq) from raw.sweeps")


def swept_through(db: Reader, evidence_version: str) -> int:
    """Claims last checked before this row are known to stand under that evidence. 0 if none is."""
    query = "select arg_max(if(evidence_version = ?, seq, 0), seq) from raw.sweeps"
    return int(db.value(query, [evidence_version]) or 0)


def quoting_withdrawn(db: Reader, seen_since: datetime) -> list[str]:
    """Claims whose verdict quotes a document that no source holds any more: recent, or with a status."""
    query = """
        with withdrawn as (select document_id from raw.holdings except select document_id from live.holdings),
        quoting as (
            select verdict_id from raw.citations
            semi join (from raw.passages semi join withdrawn using (document_id)) using (passage_id)
        )
        select claim_id
        from (from raw.verdicts semi join quoting using (verdict_id)) as verdicts
        inner join live.claims using (claim_id)
        where verdicts.seq = verdict_seq and (status != 'unverified' or last_seen_at >= ?)
    """
    return db.column(query, [seen_since])


@dataclass(frozen=True)
class Unsearched:
    claim_id: str
    claim: str
    is_scored: bool


def not_looked_up(db: Reader, kind: str, claim_ids: list[str] | None, since: datetime) -> list[Unsearched]:
    """Those claims, or else recent news, with no evidence so far and no look-up in that kind of source."""
    query = f"""
        select claim_id, claim, setting is not null as is_scored
        from live.claims left join (select seq, setting from raw.verdicts) on verdict_seq = seq
        where setting is distinct from 'evidence'
            and claim_id not in (select claim_id from raw.look_ups where kind = $kind)
            and if(
                $named::varchar[] is null,
                outlets > 0 and last_seen_at >= $since
                    or claim_id in (select item_id from live.failures where step = 'look_up'),
                list_contains($named::varchar[], claim_id)
            )
        order by {PRIORITY} desc, claim_id
    """
    return db.records(Unsearched, query, {"kind": kind, "named": claim_ids, "since": since})


def with_unasked(db: Reader, claim_ids: Collection[str], questions: Collection[str]) -> list[str]:
    """Those of the claims whose verdict has not been asked all that those questions could ask."""
    query = """
        with verdicts as (
            select verdict_id, claim_id, seq from raw.verdicts
            where seq in (select verdict_seq from live.claims where claim_id in (select unnest(?::varchar[])))
        )
        select distinct claim_id from live.atoms as atoms inner join verdicts using (verdict_id)
        where state = 'not_asked' and list_contains(?::varchar[], question)
            and atoms.seq > (select min(seq) from verdicts)
    """
    return db.column(query, [list(claim_ids), list(questions)])
