"""What the marts say was made of each trusted file or site."""

import os
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from teller.desk.setup.table_options import in_the_forms_words
from teller.warehouse.connection import Reader

PAGE = 20
_MOST_LISTED = 100
_HEADING = ("title", "url", "published_at", "rating_wording")

_ORIGINS = """
with sizes as (
    select
        origin_id,
        count(*) filter (where series_ids = []) as documents,
        sum(passages)::bigint as passages,
        sum(len(series_ids))::bigint as series
    from source_documents where $origin in ('', origin_id) group by origin_id
),
omissions as (
    select split_part(item_id, '/', 1) as origin_id, count(*) as left_out
    from failures where step = 'read' group by all
)
select source_origins.*, coalesce(columns('^(documents|passages|series|left_out)$'), 0) as '\\1'
from source_origins left join sizes using (origin_id) left join omissions using (origin_id)
where $origin in ('', origin_id)
order by lower(name)
"""
_DOCUMENTS = f"""
select *, count(*) over () as found from source_documents
where origin_id = ? and series_ids = []
order by published_at desc nulls last, position limit {PAGE} offset ?
"""
_MEASURES = f"""
select
    series,
    unit,
    list(distinct place order by place) filter (where place is not null) as places,
    arg_min(first_period, first_start) as first_period,
    arg_max(last_period, last_end) as last_period,
    sum(observations)::bigint as figures,
    arg_max({{'place': place, 'period': last_period, 'value': last_value}}, (last_end, series_id)) as sample,
    count(*) over () as found
from series inner join (
    select series_id, min(period_start) as first_start, max(period_end) as last_end
    from observations where value is not null group by series_id
) using (series_id)
where series_id in (select unnest(series_ids) from source_documents where origin_id = ?)
group by series, unit order by series, unit limit {_MOST_LISTED}
"""
_LEFT_OUT = f"""
select item, cause from failures
where step = 'read' and starts_with(item_id, ? || '/') order by item limit {_MOST_LISTED}
"""


def origins_by_source(db: Reader) -> dict[str, list[dict[str, Any]]]:
    found = defaultdict(list)
    for each in db.rows(_ORIGINS, {"origin": ""}):
        found[each["source"]].append(each)
    return dict(found)


def understood(db: Reader, origin_id: str, page: int) -> dict[str, Any] | None:
    if not (origins := db.rows(_ORIGINS, {"origin": origin_id})):
        return None
    documents = db.rows(_DOCUMENTS, [origin_id, (page - 1) * PAGE])
    left_out = db.rows(_LEFT_OUT, [origin_id])
    if origins[0]["kind"] == "files":
        left_out = [
            {"item": each["item"].rpartition(os.sep)[2], "cause": in_the_forms_words(each["cause"])}
            for each in left_out
        ]
    return {
        "origin": origins[0],
        "documents": documents,
        # A table's rows are documents with one title.
        "texts": [list(same) for _, same in groupby(documents, itemgetter(*_HEADING))],
        "measures": db.rows(_MEASURES, [origin_id]) if origins[0]["series"] else [],
        "left_out": left_out,
    }
