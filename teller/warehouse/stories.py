"""Articles in their stories, and what comparing a story's accounts has shown."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from teller.stories.comparison import Story, Version
from teller.stories.records import Account, Excerpt, Said, Tally
from teller.stories.speakers import Speaker
from teller.warehouse.connection import Reader, Writer

# The live views would work out a year of articles to give these few. `wanted` has article_id.
_VERSIONS = """
versions as materialized (
    from raw.article_versions where article_id in (select article_id from wanted)
),
accounts as (
    select
        article_id, coalesce(name, publisher) as outlet, title, text, url, version_id, text_source, seq,
        least(arg_max_null(published_at, seq) over article, min(recorded_at) over article) as first_out_at,
        -- Reading the page in place of the feed's summary is no edit.
        coalesce(text_source = lag(text_source) over in_order or title != lag(title) over in_order, false)
            as is_edit,
        recorded_at
    from versions
    left join (select site, arg_min(publisher, seq) as name from raw.publishers group by site) using (site)
    window article as (partition by article_id), in_order as (partition by article_id order by seq)
),
dated as (
    select * exclude (first_out_at, is_edit, recorded_at), first_out_at as published_at,
        coalesce(max(recorded_at) filter (is_edit) over (partition by article_id order by seq), first_out_at)
            as written_at
    from accounts
)
"""
_UNPLACED = """
select article_id, version_id
from (
    from raw.extractions where recorded_at >= $since qualify seq = max(seq) over (partition by article_id)
)
anti join (from raw.placements where recorded_at >= $since) using (article_id, version_id)
where skip_reason is null
"""
_LATEST_PLACEMENTS = "from raw.placements where {} qualify seq = max(seq) over (partition by article_id)"
_COLUMNS = (
    "article_id, outlet, title, text, dated.published_at, written_at, url, dated.version_id, text_source"
)


def unplaced_ids(db: Reader, since: datetime) -> list[str]:
    """Articles that have been read for claims since then, and whose version is in no story. Oldest first."""
    query = f"""
        with wanted as ({_UNPLACED})
        select article_id from raw.article_versions semi join wanted using (article_id)
        group by article_id order by least(arg_max_null(published_at, seq), min(recorded_at)), article_id
    """
    return db.column(query, {"since": since})


def read_versions(db: Reader, article_ids: Sequence[str]) -> list[Version]:
    """Each article as it was last read for claims, oldest first."""
    query = f"""
        with wanted as (
            select article_id, arg_max(version_id, seq) as version_id from raw.extractions
            where article_id in (select unnest(?::varchar[])) group by article_id
        ), {_VERSIONS}
        select {_COLUMNS} from dated semi join wanted using (article_id, version_id)
        qualify seq = max(seq) over (partition by article_id) order by published_at, article_id
    """
    return _versions(db.rows(query, [list(article_ids)]))


def placed_versions(db: Reader, start: datetime, end: datetime, article_ids: Sequence[str]) -> list[Version]:
    """Those that were published in the period, and those articles wherever they are. Oldest first."""
    chosen = "published_at between ? and ? or article_id in (select unnest(?::varchar[]))"
    query = f"""
        with wanted as ({_LATEST_PLACEMENTS.format(chosen)}), {_VERSIONS}
        select {_COLUMNS}, story_id, coalesce(voice, outlet) as voice
        from dated inner join wanted using (article_id, version_id)
        qualify dated.seq = max(dated.seq) over (partition by article_id)
        order by dated.published_at, article_id
    """
    return _versions(db.rows(query, [start, end, list(article_ids)]))


def add_placements(db: Writer, versions: Sequence[Version]) -> None:
    db.append(
        "placements",
        (
            {name: getattr(each.account, name) for name in ("article_id", "story_id", "published_at")}
            | {"version_id": each.version_id}
            | {"voice": None if each.account.voice == each.account.outlet else each.account.voice}
            for each in versions
        ),
    )


def uncompared(db: Reader, since: datetime) -> dict[str, int]:
    """The stories with an article that is new or edited since then, each with its last placement."""
    query = """
        with placed as (
            select story_id, max(seq) as seq from raw.placements
            semi join (from raw.article_versions where recorded_at >= $since) using (article_id, version_id)
            where recorded_at >= $since group by story_id
        )
        select story_id, seq from placed
        left join (
            select story_id, max(through_seq) as through_seq from raw.comparisons
            where recorded_at >= $since group by story_id
        ) using (story_id)
        where seq > coalesce(through_seq, 0) order by seq
    """
    return dict(db.connection.execute(query, {"since": since}).fetchall())


def read_stories(db: Reader, story_ids: Sequence[str]) -> list[Story]:
    """Each with every version of its articles up to the one last placed, and their claims."""
    query = f"""
        with wanted as ({_LATEST_PLACEMENTS.format("story_id in (select unnest(?::varchar[]))")}), {_VERSIONS}
        select {_COLUMNS}, story_id, coalesce(voice, outlet) as voice
        from dated inner join wanted using (article_id)
        where dated.seq < wanted.seq order by dated.published_at, article_id, dated.seq
    """
    versions = defaultdict(list)
    for version in _versions(db.rows(query, [list(story_ids)])):
        versions[version.account.story_id].append(version)
    claims = _claims_in(
        db, {each.account.article_id: each.account for its in versions.values() for each in its}
    )
    return [
        Story(story_id, its, {each.account.article_id: claims[each.account.article_id] for each in its})
        for story_id, its in versions.items()
    ]


def _claims_in(db: Reader, accounts: Mapping[str, Account]) -> dict[str, list[Said]]:
    query = """
        with readings as (
            select article_id, arg_max(reading, seq) as reading from raw.extractions
            where article_id in (select unnest(?::varchar[])) group by article_id
        )
        select article_id, claim_id, statement, wording, speaker
        from raw.sightings semi join readings using (article_id, reading) order by seq
    """
    claims: dict[str, list[Said]] = {article_id: [] for article_id in accounts}
    for article_id, *words, speaker in db.connection.execute(query, [list(accounts)]).fetchall():
        account = accounts[article_id]
        claims[article_id].append(Said(words[0], words[1], words[2], account.title, speaker, account.outlet))
    return claims


def speakers_called(db: Reader, surnames: Collection[str]) -> list[Speaker]:
    query = """
        select speaker_id, name, role from live.identities
        where lower(split_part(name, ' ', -1)) in (select unnest(?::varchar[])) group by all order by min(seq)
    """
    return db.records(Speaker, query, [list(surnames)])


def add_identities(db: Writer, speakers: Mapping[tuple[str, str], Speaker]) -> None:
    rows = [{"article_id": key[0], "as_written": key[1]} | vars(each) for key, each in speakers.items()]
    _add_new(db, "identities", rows, "live.identities")


def add_echoes(db: Writer, echoes: Iterable[tuple[str, Excerpt]], version_ids: Mapping[str, str]) -> None:
    rows = [
        {"claim_id": claim_id, "article_id": each.account.article_id, "sentence": each.sentence}
        | {"version_id": version_ids[each.account.article_id]}
        for claim_id, each in echoes
    ]
    _add_new(db, "echoes", rows, "raw.echoes")


def add_tallies(db: Writer, tallies: Iterable[Tally]) -> None:
    rows = [
        {name: getattr(each.excerpt.account, name) for name in ("story_id", "article_id", "written_at")}
        | {"about": each.about, "value": each.value}
        | {"words": each.excerpt.words, "sentence": each.excerpt.sentence}
        for each in tallies
    ]
    _add_new(db, "tallies", rows, "raw.tallies")


def _add_new(db: Writer, table: str, rows: Sequence[dict[str, Any]], standing: str) -> None:
    """Appends the rows that `standing` lacks. Each has an article_id."""
    if rows:
        columns = list(rows[0])
        query = (
            f"select {', '.join(columns)} from {standing} where article_id in (select unnest(?::varchar[]))"
        )
        held = {tuple(row.values()) for row in db.rows(query, [[row["article_id"] for row in rows]])}
        db.append(table, [row for row in rows if tuple(row.values()) not in held])


def _versions(rows: Iterable[dict[str, Any]]) -> list[Version]:
    return [
        Version(version_id=row.pop("version_id"), text_source=row.pop("text_source"), account=Account(**row))
        for row in rows
    ]
