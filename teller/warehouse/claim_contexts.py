"""Where, when and by whom each claim was said, and which claims share their words."""

from collections.abc import Collection, Mapping, Sequence

from teller.claims.context import OPENING_CHARACTERS, context_of
from teller.claims.events import EVENTS_COMPARED, Occurrence
from teller.claims.records import ArticleText
from teller.items import ClaimContext
from teller.warehouse.connection import Reader, Writer


def add_contexts(db: Writer, contexts: Mapping[str, ClaimContext]) -> None:
    """A claim keeps the first context that it was given."""
    known = _given_contexts(db, list(contexts))
    db.append(
        "claim_contexts",
        (
            {"claim_id": claim_id, "said_at": each.date}
            | {name: value for name, value in vars(each).items() if name != "date"}
            for claim_id, each in contexts.items()
            if each != ClaimContext() and claim_id not in known
        ),
    )


def contexts_of(db: Reader, claim_ids: Sequence[str]) -> dict[str, ClaimContext]:
    """Per claim, the context of the first article to have carried it, or else what was given with it."""
    firsts = """
        select distinct on (claim_id) claim_id, article_id, version_id, seen_at, speaker
        from raw.sightings inner join raw.extractions using (article_id, reading)
        where claim_id in (select unnest(?::varchar[]))
        order by claim_id, seen_at, article_id, reading desc
    """
    return _given_contexts(db, claim_ids) | _sighted_contexts(db, firsts, claim_ids)


def occurrences(db: Reader, claim_ids: Collection[str]) -> list[Occurrence]:
    """These claims and the newest in the same words, oldest first. Those with no context are left out."""
    query = """
        select claim_id, coalesce(same_words_as, claim_id)
        from raw.claims
        where coalesce(same_words_as, claim_id) in (select unnest(?::varchar[]))
        qualify same_words_as is null or row_number() over (partition by same_words_as order by seq desc) <= ?
        order by seq
    """
    found = dict(db.connection.execute(query, [list(claim_ids), EVENTS_COMPARED]).fetchall())
    # Even if every article has since dropped a claim, it is still of that event.
    firsts = """
        select distinct on (claim_id) claim_id, article_id, version_id, seen_at, speaker
        from raw.sightings as sightings inner join raw.extractions using (article_id, reading)
        where claim_id in (select unnest(?::varchar[]))
        order by claim_id, sightings.seq
    """
    contexts = _given_contexts(db, list(found)) | _sighted_contexts(db, firsts, list(found))
    return [Occurrence(each, first, contexts[each]) for each, first in found.items() if each in contexts]


def claims_ever_in(db: Reader, article_ids: Sequence[str]) -> dict[tuple[str, str], str]:
    """Each claim that these articles have carried, by its article and the first claim in its words."""
    query = """
        select article_id, coalesce(same_words_as, claim_id), claim_id
        from raw.sightings as sightings inner join raw.claims using (claim_id)
        where article_id in (select unnest(?::varchar[])) order by sightings.seq
    """
    rows = db.connection.execute(query, [list(article_ids)]).fetchall()
    return {(article_id, same_words_as): claim_id for article_id, same_words_as, claim_id in rows}


def _sighted_contexts(db: Reader, firsts: str, claim_ids: Sequence[str]) -> dict[str, ClaimContext]:
    """`firsts` is the query for one sighting of each claim."""
    if not claim_ids:
        return {}
    sightings = db.rows(
        f"""
        select claim_id, seen_at, speaker, max(seq) as seq
        from ({firsts}) inner join raw.article_versions using (article_id, version_id)
        group by all order by seq
        """,
        [list(claim_ids)],
    )
    # Asked for by row number, so that the text of older articles is never read.
    seqs = [each["seq"] for each in sightings]
    query = """
        select seq, left(title, $limit), left(text, $limit), url from raw.article_versions
        where seq >= $first and seq in (select unnest($seqs::bigint[]))
    """
    parameters = {"limit": OPENING_CHARACTERS, "first": min(seqs, default=0), "seqs": seqs}
    articles = {seq: ArticleText(*rest) for seq, *rest in db.connection.execute(query, parameters).fetchall()}
    return {
        each["claim_id"]: context_of(articles[each["seq"]], each["seen_at"], each["speaker"])
        for each in sightings
    }


def _given_contexts(db: Reader, claim_ids: Sequence[str]) -> dict[str, ClaimContext]:
    rows = db.rows(
        """
        select claim_id, headline, lead, said_at as date, place, speaker from raw.claim_contexts
        where claim_id in (select unnest(?::varchar[])) order by seq
        """,
        [list(claim_ids)],
    )
    return {row.pop("claim_id"): ClaimContext(**row) for row in rows}
