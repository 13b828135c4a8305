"""The one exception to "nothing is overwritten": old text that nothing cites can be let go."""

from datetime import UTC, datetime, timedelta

from teller.warehouse.connection import Writer

# An article's text stays when one of its claims was ruled on, or ever had a status.
_ARTICLES = """
update raw.article_versions set text = '', text_note = 'Its text was removed under retention.text_days.'
where text != '' and article_id in (
    select article_id from raw.article_versions group by article_id having max(recorded_at) < $before
    intersect select article_id from raw.extractions
    except select article_id from raw.sightings where claim_id in (
        select claim_id from raw.rulings union select claim_id from raw.verdicts where status != 'unverified'
    )
)
"""
# A document goes only when no source has held it and no article has cited it for that long,
# and no verdict has ever read it.
_FORGOTTEN_DOCUMENTS = """
create or replace temp table forgotten as
with spans as (
    select document_id, lead(recorded_at) over (partition by origin_id, key order by seq) as ended_at
    from raw.holdings
    union all
    select unnest(document_ids), recorded_at from raw.cited_attempts
)
select document_id from spans group by document_id having bool_and(coalesce(ended_at < $before, false))
except select document_id from raw.passages where passage_id in (select passage_id from raw.citations)
"""


def let_go(db: Writer, days: int) -> tuple[int, int]:
    """Returns how many articles' versions lost their text, and how many documents went."""
    # A mistyped --as-of must not age the record.
    before = {"before": min(db.now, datetime.now(UTC)) - timedelta(days=days)}
    articles = db.value(_ARTICLES, before)
    db.connection.execute(_FORGOTTEN_DOCUMENTS, before)
    gone = [
        db.value(f"delete from raw.{table} where document_id in (from forgotten)")
        for table in ("passages", "documents")
    ]
    return articles, gone[-1]
