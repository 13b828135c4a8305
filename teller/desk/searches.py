"""Finding claims, stories and speakers in the marts, by their words and by their meaning."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated, Any, Literal

import pyarrow as pa
from pydantic import BaseModel, BeforeValidator, Field

from teller.desk.view import View, has_words
from teller.publish.claims import Row, add_details
from teller.publish.mart_times import start_of

_FIRST_DAY, _LAST_DAY = date(1900, 1, 1), date(2999, 12, 31)

Day = Annotated[
    Annotated[date, Field(ge=_FIRST_DAY, le=_LAST_DAY)] | None, BeforeValidator(lambda given: given or None)
]
Kind = Literal["claims", "stories", "speakers"]

_NEAR = pa.schema({"item_id": pa.string(), "closeness": pa.float64()})

# Stories and speakers have no status, ruling or beat, so those filters ask for one of their claims.
_CHOSEN = """
select * from overlaid
where $status in ('', status)
    and case $ruling when '' then true when 'any' then ruling is not null when 'none' then ruling is null
        else ruling = $ruling end
    and ($beat = '' or claim_id in (select claim_id from claim_beats where beat = $beat))
"""
_ANY_CLAIM = "concat($status, $ruling, $beat) = ''"
_QUERIES: dict[Kind, str] = {
    "claims": """
        select chosen.*, claim_id as id, last_seen_at as dated, closeness, {words} as has_words
        from chosen left join near on claim_id = item_id
        where last_seen_at >= $start and first_seen_at < $end
            and ($outlet in ('', publisher)
                or claim_id in (select claim_id from sighting_history where publisher = $outlet))
    """,
    "stories": f"""
        with texts as (
            select article_id, article_id as item_id, concat_ws(' ', title, publisher) as text from articles
            union all
            select article_id, claim_id, wording from sighting_history
        ),
        matched as (
            select story_id, max(closeness) as closeness, string_agg(text, ' ') as told
            from story_articles inner join texts using (article_id) left join near using (item_id)
            group by story_id
            having bool_or(published_at >= $start and published_at < $end and $outlet in ('', publisher))
        )
        select stories.*, story_id as id, last_published_at as dated, closeness, {{words}} as has_words
        from matched inner join stories using (story_id)
        where {_ANY_CLAIM} or story_id in (
            select story_id from story_articles
            where article_id in (select article_id from sighting_history semi join chosen using (claim_id))
        )
    """,
    "speakers": f"""
        with matched as (
            select speakers.*, coalesce(closeness, 0) as nearness, closeness, {{words}} as has_words
            from speakers left join near on claim_id = item_id
            where seen_at >= $start and seen_at < $end and $outlet in ('', publisher)
                and ({_ANY_CLAIM} or claim_id in (select claim_id from chosen))
        )
        select
            speaker_id as id, speaker, role, max(closeness) as closeness, bool_or(has_words) as has_words,
            arg_max(claim, (has_words, nearness, seen_at)) as claim,
            arg_max(seen_at, (has_words, nearness, seen_at)) as dated
        from matched group by speaker_id, speaker, role
    """,
}
_TEXTS: dict[Kind, str] = {
    "claims": "claim, headline, publisher, speaker",
    "stories": "told",
    "speakers": "speaker, role, as_written, claim",
}


class Search(BaseModel):
    """All of it is in the page's address."""

    words: str = Field(default="", max_length=500)
    since: Day = None
    until: Day = None
    outlet: str = ""
    beat: str = ""
    status: Literal["", "contradicted", "disputed", "unverified", "supported"] = ""
    ruling: Literal["", "none", "any", "true", "false", "misleading", "dismissed"] = ""
    only: Kind | Literal[""] = ""
    page: int = Field(default=1, ge=1, le=100_000)

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True, exclude={"page"})


def find(view: View, kind: Kind, search: Search, near: Mapping[str, float], limit: int) -> list[Row]:
    """Those with every word, the latest first, and then those that are only close in meaning."""
    zone = view.workspace.config.desk.timezone
    words, patterns = has_words(search.words, _TEXTS[kind])
    query = f"""
        with overlaid as ({view.overlaid_verdicts()}), chosen as ({_CHOSEN}),
        candidates as (
            select * replace (has_words or id = $words as has_words)
            from ({_QUERIES[kind].format(words=words)})
        )
        select *, count(*) over () as found, count(*) filter (has_words) over () as found_by_words
        from candidates where has_words or closeness is not null
        order by has_words desc, if(has_words, 0, closeness) desc, dated desc, id
        limit {limit} offset {(search.page - 1) * limit}
    """
    wanted = search.model_dump(include={"outlet", "beat", "status", "ruling"}) | {
        "words": search.words.strip(),
        "start": start_of(search.since or _FIRST_DAY, zone),
        "end": start_of((search.until or _LAST_DAY) + timedelta(days=1), zone),
    }
    view.db.connection.register("near", pa.table([list(near), list(near.values())], schema=_NEAR))
    found = view.db.rows(query, wanted | patterns)
    return add_details(view.db, found) if kind == "claims" else found
