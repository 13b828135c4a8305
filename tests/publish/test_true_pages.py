"""Over random histories, each count, date and name on a page is what the marts give by other SQL.

Set HISTORIES to try more than three.
"""

import csv
import io
import json
import os
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

import duckdb
import pytest
from fastapi.testclient import TestClient
from lxml import html

from teller.desk.app import make_app
from teller.desk.forms import User
from teller.pipeline.reporting.exporting import export
from teller.pipeline.reporting.marts import publish_snapshot
from teller.publish.daily import read_daily
from teller.publish.digest import beat_digest, digest
from teller.publish.page import render
from teller.warehouse.connection import snapshot
from teller.workspace import Workspace
from tests.conftest import NOW, configured
from tests.publish.histories import live_through

ZONES = ["UTC", "Pacific/Auckland", "America/St_Johns"]
DESK = "https://desk.example/teller"
MARTS = [
    *(
        "verdicts",
        "verdict_changes",
        "verdict_history",
        "rulings",
        "findings",
        "sightings",
        "sighting_history",
    ),
    *("articles", "stories", "story_articles", "speakers", "claim_beats", "promotions"),
]
TRUTH = """
create macro there(t) as timezone(getvariable('zone'), timezone('UTC', t));
create macro day_of(t) as strftime(there(t), '%-d %B %Y');
create macro time_of(t) as strftime(there(t), '%-d %b %Y %H:%M');
create macro is_recent(t) as there(t)::date >= there(getvariable('now'))::date - 1;
create table period as
    select *, coalesce(ruling, status) as standing from verdicts as v
    where claim_id in (select claim_id from sightings) and (
        is_recent(last_seen_at)
        or exists (from verdict_history where claim_id = v.claim_id and version = 1 and is_recent(decided_at))
        or exists (from verdict_changes where claim_id = v.claim_id and is_recent(changed_at))
    );
create table dealt_with as
    select finding_id from findings inner join rulings using (claim_id)
    where kind = 'repeat' and is_current and ruling is not null and ruled_at > found_at;
create table reported as
    select findings.* from findings left join verdicts using (claim_id)
    where state = 'open' and if(
        kind in ('contradicted', 'disputed'),
        ruling is null and (is_recent(found_at) or claim_id in (select claim_id from period)),
        is_recent(found_at) and finding_id not in (from dealt_with)
    );
create table carried as from period where ruling in ('false', 'misleading');
create table notable as
    from verdict_changes as c
    where is_recent(changed_at) and if(
        cause = 'editor', true,
        claim_id in (select claim_id from sighting_history) and exists (
            from verdict_changes
            where claim_id = c.claim_id and is_recent(changed_at) and change_number <= c.change_number
                and list_has_any([was, became], ['contradicted', 'disputed'])
        )
    );
"""


@dataclass
class World:
    desk: Workspace
    daily: object
    marts: duckdb.DuckDBPyConnection
    web: TestClient

    def rows(self, query, *parameters):
        return self.marts.execute(query, parameters).fetchall()

    def column(self, query, *parameters):
        return [row[0] for row in self.rows(query, *parameters)]

    def value(self, query, *parameters):
        return self.column(query, *parameters)[0]

    def page(self, path):
        return html.fromstring(self.web.get(path).raise_for_status().text)

    def report(self, template="daily.html"):
        return html.fromstring(render(template, self.desk.config.desk, desk_url=DESK, daily=self.daily))

    def exported(self, what, form=None, claim_id=None):
        export(self.desk, what, form, claim_id, None, file := io.BytesIO())
        return file.getvalue().decode("utf-8-sig")


@pytest.fixture(scope="module", params=range(int(os.environ.get("HISTORIES", len(ZONES)))))
def world(request, initialised_home, tmp_path_factory):
    seed, zone = request.param, ZONES[request.param % len(ZONES)]
    home = shutil.copytree(initialised_home, tmp_path_factory.mktemp("history") / "desk")
    desk = configured(
        Workspace.open(home, NOW + timedelta(hours=7 * seed, minutes=20)),
        desk={"timezone": zone},
        delivery={"desk_url": DESK},
        beats={"buses": {"about": "Buses"}},
    )
    live_through(desk, seed)
    publish_snapshot(desk)
    with duckdb.connect() as marts:
        with snapshot(desk) as db:
            daily = read_daily(db, desk)
            for name in MARTS:
                marts.from_arrow(db.connection.sql(f"from {name}").to_arrow_table()).create(name)
        marts.execute(
            f"set variable zone = '{zone}'; set variable now = timestamp '{desk.now():%F %T}'; {TRUTH}"
        )
        app = make_app(lambda: User("Ann", True, True), lambda: None, lambda: desk)
        yield World(desk, daily, marts, TestClient(app))


def text(element):
    return " ".join(element.text_content().split())


def under(page, heading):
    """The elements from a heading to the next."""
    found = []
    for start in page.xpath("//h2[normalize-space() = $words]", words=heading)[:1]:
        for each in start.itersiblings():
            if each.tag == "h2" or each.get("class") == "beat":
                break
            found.append(each)
    return found


def ids(elements, kind):
    marks = (mark for each in elements for mark in each.xpath("descendant-or-self::*/@id"))
    return sorted(mark.removeprefix(f"{kind}-") for mark in marks if mark.startswith(f"{kind}-"))


def items(elements):
    return [text(item) for each in elements for item in each.xpath("self::ul/li")]


def has(words, *parts):
    assert [each for each in parts if each is not None and str(each) not in words] == [], words


def numbers(words):
    """Such as {"ruled false": 2, "discrep": 1}."""
    found = re.findall(
        r"(\d+) (?:of \d+ claims? )?(repeat|contradicted|disputed|discrep|correction|ruled \w+)", words
    )
    return {name: int(count) for count, name in found}


def expected_numbers(world, wanted="true"):
    query = f"""
        select replace(kind, 'ancy', ''), count(*) from reported where {wanted} group by 1
        union all select 'ruled ' || ruling, count(*) from carried where {wanted} group by 1
    """
    return dict(world.rows(query))


def check_cards(world, page):
    """Every claim's card, finding and story line that a page has, wherever it is."""
    for card in page.xpath("//article[starts-with(@id, 'claim-')]"):
        claim_id, words = card.get("id").removeprefix("claim-"), text(card)
        query = """
            select
                claim, 'Ruled ' || ruling || ' by ' || ruled_by || ': ' || ruling_reason, conflict_in_words,
                publisher || ', ' || if(is_dated, '', 'first seen ') || day_of(first_seen_at),
                'Said by ' || speaker, status, ruling
            from verdicts
            inner join (select claim_id, is_dated from sighting_history where is_first) using (claim_id)
            where claim_id = ?
        """
        ((*parts, status, ruling),) = world.rows(query, claim_id)
        has(words, *parts)
        assert card.xpath("header//*[contains(@class, 'status')]/text()") == [*filter(None, [ruling]), status]
        outlets = world.column("select distinct publisher from sightings where claim_id = ?", claim_id)
        has(words, *outlets)
        assert re.findall(r"[Ii]n (\d+) outlet", words) in ([str(len(outlets))], *[[]] * (len(outlets) < 2))
        assert ("No article makes it" in words) == (not outlets)
    for card in page.xpath("//article[starts-with(@id, 'finding-')]"):
        query = "select summary, 'Found ' || time_of(found_at) from findings where finding_id = ?"
        quotes = """
            select e.outlet || if(e.written_at = published_at, ', ', ', first seen ') || time_of(e.written_at)
            from (select unnest(proof) as e from findings where finding_id = ?)
            inner join articles on e.article_id = articles.article_id
        """
        finding_id = card.get("id").removeprefix("finding-")
        has(text(card), *world.rows(query, finding_id)[0], *world.column(quotes, finding_id))
    for line in page.find_class("story-name"):
        query = """
            select arg_min(title, published_at), count(*), count(distinct publisher)
            from story_articles where story_id = ?
        """
        ((headline, *counts),) = world.rows(query, line.xpath("a/@href")[0].rpartition("/")[2])
        assert text(line.find("a")) == headline
        assert [int(each) for each in re.findall(r" (\d+) [ao]", text(line))] == counts * (counts[0] > 1)


def check_record(world, page, claim_id):
    check_cards(world, page)
    seen = """
        select publisher || ': ' || title, time_of(seen_at), 'Attributed to ' || speaker, time_of(ended_at)
        from sighting_history where claim_id = ? order by seen_at
    """
    history = """
        select time_of(happened_at), words, reason from (
            select ruled_at, coalesce('Ruled ' || ruling, 'undone') || ' by ' || editor, reason, null
            from rulings where claim_id = $1
            union all
            select decided_at, status, null, version from verdict_history where claim_id = $1
        ) as history (happened_at, words, reason, version)
        order by happened_at desc, version desc nulls first
    """
    for heading, query in (("Where it appeared", seen), ("History", history)):
        for shown, parts in zip(items(under(page, heading)), world.rows(query, claim_id), strict=True):
            has(shown, *parts)


def test_the_report(world):
    page = world.report()
    check_cards(world, page)
    now = "getvariable('now')"
    has(text(page.find(".//header")), *world.rows(f"select day_of({now}), '00:00 to ' || time_of({now})")[0])
    tiles = {text(dt).lower().removeprefix("ruled "): int(dt.getnext().text) for dt in page.iter("dt")}
    assert +Counter(tiles) == Counter(world.column("select standing from period"))
    outcome, findings = text(page.find_class("outcome")[0]), world.column("select finding_id from reported")
    assert numbers(outcome) == expected_numbers(world)
    has(outcome, f"{sum(tiles.values())} claim", f"{len(findings)} finding" if findings else None)
    assert ids(under(page, "Findings"), "finding") == sorted(findings)
    ruled = under(page, "Ruled false or misleading, and still carried")
    assert ids(ruled, "claim") == world.column("select claim_id from carried order by 1")
    changes = """
        select claim, was, became, 'Changed ' || time_of(changed_at), if(cause = 'editor', detail, null)
        from notable order by change_number desc
    """
    for shown, parts in zip(items(under(page, "Changed since yesterday")), world.rows(changes), strict=True):
        has(shown, *parts)


def test_the_chart_and_how_it_adds_up_to_the_tiles(world):
    page = world.report()
    (table,) = page.xpath("//table[thead//th = 'Found evidence']")
    names, *days = ([text(cell) for cell in row] for row in table.iter("tr"))
    shown = {
        (row[0], name.lower().removeprefix("ruled ")): int(count)
        for row in days
        for name, count in zip(names[1:-1], row[1:-1], strict=True)
    }
    query = """
        select strftime(there(first_decided_at), '%-d %b'), coalesce(ruling, status) from verdicts
        where not is_withdrawn
    """
    assert +Counter(shown) == Counter(world.rows(query))
    bars = [int(each.text or 0) for each in page.xpath("//div[@class = 'day']/span[1]")]
    older = sum(map(int, re.findall(r"(\d+) older claim", text(page))))
    assert (sum(bars), sum(bars[-2:]) + older) == (
        sum(shown.values()),
        world.value("select count(*) from period"),
    )


def test_the_drift_report(world):
    shown = under(world.report("rules.html"), "What changed in the rules")
    sections = " ".join(f"§{text(e)}" if e.tag == "h3" else text(e) for e in shown).split("§")[1:]
    query = """
        select
            time_of(promoted_at) || ': ' || rule_set_id || ' replaced ' || previous_rule_set_id, reason,
            if(len(flips) > 0, len(flips) || ' flipped', null), [each.claim for each in flips]
        from promotions where is_recent(promoted_at) order by promoted_at desc
    """
    promoted = [each for each in sections if not each.startswith("Earlier")]
    for words, (*parts, claims) in zip(promoted, world.rows(query), strict=True):
        has(words, *parts, *claims)


def test_the_email_and_the_webhook(world):
    message = digest(world.daily, world.desk.config)
    data, mail = message.data, html.fromstring(message.html)
    assert (
        numbers(message.subject.partition(":")[2])
        == numbers(message.paragraphs[1])
        == expected_numbers(world)
    )
    has(message.subject, world.value("select strftime(there(getvariable('now')), ', %-d %B:')"))
    assert data["day"] == world.value("select there(getvariable('now'))::date::varchar")
    assert data["counts"] == Counter(world.column("select standing from period"))
    sent = [(each["finding_id"], each["summary"]) for story in data["stories"] for each in story["findings"]]
    assert (sorted(sent), data["findings"]) == (
        world.rows("select finding_id, summary from reported order by 1"),
        len(sent),
    )
    names = "claim_id", "claim", "status", "ruling", "ruled_by", "ruling_reason", "speaker"
    claims = f"""
        select {", ".join(names)} from verdicts
        where claim_id in (select claim_id from carried union from (
            select claim_id from reported where kind in ('repeat', 'contradicted', 'disputed')
        )) order by 1
    """
    assert sorted(tuple(map(each.get, names)) for each in data["claims"]) == world.rows(claims)
    told = """
        select ruled_by || ': ' || ruling_reason from carried
        union select detail from notable where cause = 'editor'
        union select claim from verdicts semi join (from reported where len(proof) = 0) using (claim_id)
        union select summary from reported where len(proof) > 0
        union select headline from stories semi join reported using (story_id)
    """
    pages = """
        select '/findings/' || finding_id from reported union select '/stories/' || story_id from reported
        union select '/claims/' || claim_id from carried union select '/claims/' || claim_id from reported
    """
    for words, links in ((text(mail), mail.xpath("//a/@href")), (message.text, message.text.split())):
        has(words, *world.column(told))
        assert {DESK + path for path in world.column(pages)} <= set(links)
    of_beat = beat_digest(world.daily, "buses", world.desk.config)
    assert numbers(of_beat.subject) == expected_numbers(
        world, "claim_id in (select claim_id from claim_beats)"
    )


def test_the_csv_and_the_claim_reviews(world):
    names = (
        "claim_id",
        "claim",
        "status",
        "ruling",
        "ruled_by",
        "publisher",
        "speaker",
        "outlets",
        "first_seen_at",
    )
    table = csv.DictReader(io.StringIO(world.exported("verdicts", "csv")))
    cells = ", ".join(f"coalesce({name}::varchar, '')" for name in names)
    shown = sorted((*map(row.get, names[:-1]), row[names[-1]].replace("T", " ").rstrip("Z")) for row in table)
    assert shown == world.rows(f"select {cells} from verdicts order by 1")
    reviews = [
        (
            *(each["identifier"], each["claimReviewed"], each["datePublished"]),
            *(each["reviewRating"]["alternateName"].lower(), each["reviewRating"]["ratingExplanation"]),
            each["itemReviewed"].get("author", {}).get("name"),
            each["itemReviewed"].get("datePublished"),
            each["itemReviewed"]["appearance"][0]["url"],
        )
        for each in json.loads(world.exported("claimreview"))
    ]
    query = """
        select
            claim_id, claim, there(ruled_at)::date::varchar, ruling, reason, speaker,
            if(is_dated, there(seen_at)::date::varchar, null), url
        from rulings inner join sighting_history using (claim_id)
        where is_current and is_first and ruling != 'dismissed' order by 1
    """
    assert sorted(reviews) == world.rows(query)


def test_a_claims_dossier_and_page(world):
    """Of the claim that was ruled on most, and of the one that most articles dropped."""
    query = """
        (select claim_id from rulings group by 1 order by count(*) desc, 1 limit 1) union
        (select claim_id from sighting_history group by 1 order by count(ended_at) desc, 1 limit 1)
    """
    for claim_id in world.column(query):
        for page in (
            html.fromstring(world.exported("dossier", "html", claim_id)),
            world.page(f"/claims/{claim_id}"),
        ):
            assert ids([page], "claim") == [claim_id]
            check_record(world, page, claim_id)


def test_the_queue(world):
    page = world.page("/")
    check_cards(world, page)
    waiting = world.column("select claim_id from verdicts where ruling is null and not is_withdrawn")
    findings = """
        select finding_id from findings left join verdicts using (claim_id)
        where state = 'open' and (ruling is null or kind not in ('contradicted', 'disputed'))
            and finding_id not in (from dealt_with)
        order by 1
    """
    headings = [text(each).rstrip("s") for each in page.iter("h2")]
    assert {f"{len(waiting)} claim", f"{len(world.column(findings))} open finding"} <= set(headings)
    assert set(world.column(findings)) <= set(ids([page], "finding"))
    assert len(set(ids([page], "claim")) & set(waiting)) == min(len(waiting), 20)


def test_a_storys_page_and_a_speakers(world):
    query = """
        select
            story_id, count(*) || ' articles from ' || count(distinct publisher) || ' outlet',
            time_of(min(published_at))
        from story_articles group by 1 order by count(*) desc, 1 limit 1
    """
    ((story_id, *parts),) = world.rows(query)
    check_cards(world, page := world.page(f"/stories/{story_id}"))
    has(text(page), *parts)
    assert ids([page], "finding") == world.column(
        "select finding_id from findings where story_id = ? order by 1", story_id
    )
    query = """
        select title, publisher || ', ' || time_of(published_at) from story_articles
        where story_id = ? order by published_at
    """
    for shown, parts in zip(items(under(page, "Articles")), world.rows(query, story_id), strict=True):
        has(shown, *parts)

    ((speaker_id, name),) = world.rows("select speaker_id, speaker from speakers order by all limit 1")
    page = world.page(f"/speakers/{speaker_id}")
    query = """
        select
            claim, ruling || ' by ' || ruled_by || ': ' || ruling_reason,
            list(seen.publisher || ', ' || if(is_dated, '', 'first seen ') || day_of(seen_at))
        from sighting_history as seen inner join verdicts using (claim_id)
        where seen.speaker = ? group by all order by max(seen_at) desc
    """
    claims = world.rows(query, name)
    assert text(page.find(".//h1")) == name
    has(text(page.find(".//main//h2")), f"{len(claims)} claim")
    for shown, (*parts, seen) in zip(items(page.xpath("//main/ul")), claims, strict=True):
        has(shown, *parts, *seen)
        assert shown.count("The story") == len(seen)
