import json
import logging
from datetime import UTC, datetime, timedelta

import pytest

from teller.errors import InputError, TellerError
from teller.evidence.sources import Context, open_source
from teller.pipeline.evidence.sources import _STARTER_SOURCES, _origin, add_evidence, read_sources
from teller.section import read_toml
from teller.web.client import WebClient
from teller.web.errors import WebError
from teller.web.settings import WebSettings
from tests.conftest import later, rows
from tests.loopback import Reply
from tests.sources.conftest import held, last_error
from tests.statistics.replies import figures, ons_page, sdmx_data, sdmx_structure, world_bank_row

KEY = "0123456789abcdef0123456789abcdef"


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    asked = []
    monkeypatch.setattr("time.sleep", asked.append)
    return asked


class Refreshes:
    """A source as the pipeline reads it, without a warehouse."""

    def __init__(self, kind, **options):
        self.kind, self.options, self.cursor, self.tables = kind, options, None, {}
        self.now = datetime(2025, 7, 15, 6, tzinfo=UTC)

    def __call__(self, hours=0):
        self.now += timedelta(hours=hours)
        context, given = Context(WebClient(WebSettings()), self.now, set(self.tables)), []
        for page in open_source(self.kind, self.options, context).changes(self.cursor):
            assert not page.withdrawn
            assert not page.complete
            self.cursor = page.cursor
            self.tables |= {each.key: each for each in page.documents}
            given += [series for each in page.documents for series in each.series]
        return given


class Bank:
    def __init__(self, site):
        self.rows = [world_bank_row("Malta", year, year - 2000) for year in (2023, 2022, 2021)]
        self.updated, self.missing, self.sizes = "2025-07-01", 0, []
        site.services["/country/all/indicator/IS.FRY.PSGR"] = self.answer

    def answer(self, query):
        self.sizes.append(int(query["per_page"]))
        size, page = min(self.sizes[-1], 2), int(query["page"])
        header = {"page": page, "pages": -(-len(self.rows) // size), "per_page": size}
        header |= {"total": len(self.rows) + self.missing, "lastupdated": self.updated}
        return json.dumps([header, self.rows[(page - 1) * size : page * size]])


def test_the_world_bank_is_paged_and_read_again_only_once_updated(site):
    bank, refresh = Bank(site), Refreshes("world-bank", indicators="is.fry.psgr", url=site.url)
    (series,) = refresh()
    assert figures(series) == {"2021": 21, "2022": 22, "2023": 23}
    assert series.url == "https://data.worldbank.org/indicator/IS.FRY.PSGR?locations=MA"
    bank.sizes.clear()
    assert (refresh(hours=6), bank.sizes) == ([], [])
    assert (refresh(hours=24), bank.sizes) == ([], [1])
    bank.updated = "2025-07-16"
    assert len(refresh(hours=24)) == 1


@pytest.mark.parametrize(
    ("reply", "error", "cause"),
    [
        (
            '[{"message": [{"id": "120", "value": "The value is not valid"}]}]',
            InputError,
            "NO.SUCH: .*not valid",
        ),
        ('\ufeff<wb:error><wb:message id="175" key="x">Archived.</wb:message>', InputError, "Archived"),
        ('[{"page": 0, "pages": 0, "per_page": 0, "total": 0}, null]', InputError, "no figures"),
        ("<html>Down for maintenance</html>", WebError, "not its JSON"),
        (Reply(status=502), WebError, "HTTP 502"),
    ],
)
def test_a_world_bank_error_is_named(site, reply, error, cause):
    Bank(site)
    site.services["/country/all/indicator/NO.SUCH"] = lambda _: reply
    refresh = Refreshes("world-bank", indicators="NO.SUCH|IS.FRY.PSGR", url=site.url)
    with pytest.raises(error, match=cause):
        refresh()
    assert bool(refresh.tables) == (cause != "not its JSON")


def test_a_revision_is_stored_and_a_short_reply_takes_nothing_away(quick, site):
    bank = Bank(site)
    assert add_evidence(quick, "IS.FRY.PSGR", kind="world-bank", options={"url": site.url}).added == 1
    bank.updated, bank.rows[0]["value"] = "2025-07-16", 24
    read_sources(later(quick, days=2))
    bank.updated, bank.missing = "2025-07-18", 1
    assert read_sources(later(quick, days=4)).failed == 1
    assert "cut short" in last_error(quick)
    assert held(quick)["IS.FRY.PSGR"]["source"] == "World Bank"
    stored = rows(quick, "select value from raw.observations where period = '2023' order by seq")
    assert [each["value"] for each in stored] == [23, 24]


def test_an_owid_chart_is_named_by_its_metadata(site):
    column = {"unit": "tonnes", "type": "Numeric", "lastUpdated": "2025-05-01"}
    about = {
        "chart": {"title": "Ferries' CO₂ emissions"},
        "columns": {
            "Emissions from diesel": column | {"titleShort": "Diesel", "shortName": "diesel"},
            "Emissions from gas": column | {"titleShort": "Gas", "shortName": "gas"},
            "Region": {"type": "Continent", "shortName": "region"},
        },
    }
    site.services["/ferries.metadata.json"] = lambda _: json.dumps(about)
    site.services["/ferries.csv"] = lambda query: (
        "entity,code,year,diesel,gas__projected,region,diesel__original_year\n"
        f"Malta,MLT,-500,1,,Europe,-500\nMalta,MLT,2023,{query['size']},,Europe,2023\nMalta,MLT,2024,5,2,,2023\n"
    )
    address = "https://ourworldindata.org/grapher/ferries?size=5"
    diesel, gas = Refreshes("owid", charts=address, url=site.url)()
    assert (diesel.name, diesel.place, diesel.unit) == ("Ferries' CO2 emissions: Diesel", "Malta", "tonnes")
    assert (figures(diesel), diesel.url, gas.flags) == ({"2023": 5}, address, ["forecast"])
    site.services["/ferries.csv"] = lambda _: Reply(status=403)
    with pytest.raises(InputError, match=r"ferries: .*redistributed.* trams: .*no such chart"):
        Refreshes("owid", charts="ferries|trams", url=site.url)()


def test_an_ons_series_is_found_by_its_id_and_watched_on_its_release_day(site):
    items = [
        {
            "cdid": "AB12",
            "dataset_id": dataset,
            "release_date": day,
            "uri": f"/economy/timeseries/ab12/{dataset}",
        }
        for dataset, day in (("old", "2025-03-01"), ("new", "2025-06-17"))
    ]
    site.services["/search"] = lambda _: json.dumps({"items": items})
    site.services["/data"] = lambda query: json.dumps(
        ons_page(f"Fares, {query['uri'][-3:]}", {"2025 MAY": "3.4"}, nextRelease="16 July 2025")
    )
    refresh = Refreshes("ons", series="ab12", url=site.url)
    (series,) = refresh()
    assert (series.title, series.url) == (
        "Fares, new",
        "https://www.ons.gov.uk/economy/ferries/timeseries/ab12/fry",
    )
    assert [len(refresh(hours)) for hours in (6, 18, 6)] == [0, 1, 1]
    for name in ("AB12/OLD", "https://www.ons.gov.uk/economy/timeseries/ab12/old"):
        assert Refreshes("ons", series=name, url=site.url)()[0].title == "Fares, old"
    with pytest.raises(InputError, match="ZZ99: The ONS has no such"):
        Refreshes("ons", series="ZZ99", url=site.url)()


class Fred:
    def __init__(self, site):
        self.about = {
            "id": "FERRY", "title": "Ferry Fares in Ohio", "frequency": "Quarterly", "frequency_short": "Q",
            "units": "Billions of Chained 2017 Dollars", "seasonal_adjustment": "Not Applicable",
            "last_updated": "2025-06-26 07:51:02-05", "realtime_end": "9999-12-31",
        }  # fmt: skip
        self.rows = [
            ("2024-07-01", "2024-10-30", "3"), ("2024-07-01", "2025-01-30", "."),
            ("2024-10-01", "2025-01-30", "."),
            ("2025-01-01", "2025-04-30", "4"), ("2025-01-01", "2025-06-26", "4.5"),
        ]  # fmt: skip
        self.is_archived, self.windows = True, []
        for path in ("series", "series/observations", "category"):
            site.services[f"/{path}"] = lambda query, path=path: self.answer(path, query)

    def answer(self, path, query):
        is_past = "realtime_start" in query
        if (
            query["api_key"] != KEY
            or query.get("series_id", "FERRY") != "FERRY"
            or is_past > self.is_archived
        ):
            return Reply('{"error_code": 400}', status=400)
        if path != "series/observations":
            rebased = self.about | {"units": "Billions of Chained 2012 Dollars", "realtime_end": "2023-09-27"}
            return json.dumps({"seriess": [rebased] * is_past + [self.about]})
        self.windows.append(query.get("realtime_start"))
        page = self.rows[int(query["offset"]) :][:2]
        listed = [dict(zip(("date", "realtime_start", "value"), each, strict=True)) for each in page]
        return json.dumps({"count": len(self.rows), "observations": listed})


@pytest.fixture
def fred(site, monkeypatch):
    monkeypatch.setenv("FRED_API_KEY", KEY)
    return Fred(site)


def test_fred_gives_the_vintages_in_todays_unit_at_its_pace(site, fred, pauses):
    refresh = Refreshes("fred", series="ferry", url=site.url)
    (series,) = refresh()
    assert (series.name, series.place, series.values) == ("Ferry Fares", "Ohio", [4, 4.5])
    assert {each.label for each in series.periods} == {"2025 Q1"}
    assert [each.month for each in series.released] == [4, 6]
    assert fred.windows == ["2023-09-28"] * 3
    assert 0.3 < max(pauses) < 0.6
    assert refresh(hours=6) == []
    fred.about["last_updated"] = "2025-07-15 07:51:02-05"
    assert refresh(hours=6)


@pytest.mark.parametrize(
    ("code", "frequency", "period"),
    [
        ("A", "Annual, Fiscal Year", "2022/23"),
        ("W", "Weekly, Ending Saturday", "24 September 2023 to 30 September 2023"),
    ],
)
def test_a_fred_series_without_an_archive_is_read_as_it_stands(site, fred, code, frequency, period):
    fred.is_archived, fred.rows = False, [("2023-09-30", "2025-07-15", "7")]
    fred.about |= {"frequency_short": code, "frequency": frequency}
    (series,) = Refreshes("fred", series="FERRY", url=site.url)()
    assert (figures(series), series.released) == ({period: 7}, ())


def test_freds_refusals_are_told_apart_and_never_show_the_key(site, fred, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    site.services["/series/observations"] = lambda _: Reply(status=500)
    cases = [
        (KEY, "TRAM", "no such series"),
        (KEY, "FERRY", "HTTP 500"),
        (KEY[::-1], "FERRY", "refused the key"),
    ]
    for key, name, cause in cases:
        monkeypatch.setenv("FRED_API_KEY", key)
        with pytest.raises(TellerError, match=cause) as raised:
            Refreshes("fred", series=name, url=site.url)()
        assert key not in f"{raised.value} {caplog.text}"
    monkeypatch.delenv("FRED_API_KEY")
    with pytest.raises(InputError, match="needs a key"):
        Refreshes("fred", series="FERRY", url=site.url)()


CODES = {
    "freq": {"M": "Monthly"},
    "type": {"F": "Females"},
    "unit": {"RCH_A": "Annual rate of change"},
    "geo": {"EL": "Greece"},
}
FARES = sdmx_data(
    '<Series freq="M" type="F" unit="RCH_A" geo="EL">'
    '<Obs TIME_PERIOD="2025-05" OBS_VALUE="2.5" OBS_FLAG="p"/></Series>'
)
DATA = "/sdmx/2.1/data/fry_m/M.F..EL+MT"


@pytest.fixture
def eurostat(site):
    about = sdmx_structure(
        "ESTAT", "FRY_M", "Fares by type - monthly data", CODES, "2025-07-01T11:00:00+0200"
    )
    site.services["/sdmx/2.1/dataflow/ESTAT/fry_m/latest"] = lambda _: about
    site.services[DATA] = lambda _: FARES
    return Refreshes("sdmx", queries="Eurostat/fry_m/M.F..EL+MT", url=f"{site.url}/sdmx/2.1")


def test_a_dataflow_is_named_by_its_structure_and_fetched_only_once_updated(eurostat):
    (series,) = eurostat()
    assert (series.name, series.place, series.unit) == (
        "Fares: Females",
        "Greece",
        "Annual rate of change, %",
    )
    assert (figures(series), series.flags) == ({"May 2025": 2.5}, ["provisional"])
    assert series.url == "https://ec.europa.eu/eurostat/databrowser/view/fry_m/default/table"
    assert [each.published_at for each in eurostat.tables.values()] == [datetime(2025, 7, 1, 9, tzinfo=UTC)]
    assert eurostat(hours=24) == []


def test_a_pasted_data_address_is_read_with_its_start(site):
    about = sdmx_structure("IMF.RES", "FRY", "Fares", CODES, on_concepts=True)
    site.services["/rest/dataflow/IMF.RES/FRY/1.0"] = lambda _: about
    site.serve("/rest/data/IMF.RES,FRY,1.0/M...?startPeriod=2020", FARES)
    (series,) = Refreshes(
        "sdmx", queries=f"{site.url}/rest/data/IMF.RES,FRY,1.0/M...?startPeriod=2020&format=csv"
    )()
    assert (series.name, series.url) == ("Fares: Females", f"{site.url}/rest/data/IMF.RES,FRY,1.0/M...")


def test_a_queued_request_is_waited_for(site, eurostat):
    queued = "<e:Envelope><queued><id>ab-12</id><status>SUBMITTED</status></queued></e:Envelope>"
    statuses = iter(["PROCESSING"] * 6 + ["AVAILABLE"])
    site.services[DATA] = lambda _: queued
    site.serve("/1.0/async/status/ab-12", lambda _: f"<e:Envelope><n:status>{next(statuses)}</n:status>")
    site.serve("/1.0/async/data/ab-12", FARES)
    with pytest.raises(WebError, match="not yet prepared"):
        eurostat()
    assert figures(eurostat(hours=6)[0]) == {"May 2025": 2.5}


@pytest.mark.parametrize(
    ("reply", "error", "cause"),
    [
        (Reply(status=404), InputError, "no figures for that key"),
        ("", InputError, "no figures for that key"),
        (Reply(status=413), InputError, "narrow the key"),
        (Reply(FARES, status=206), InputError, "narrow the key"),
        (
            FARES.replace("</m:DataSet>", '</m:DataSet><m:Footer><m:Message code="510"/></m:Footer>'),
            InputError,
            "narrow",
        ),
        ("<S:Fault><faultcode>140</faultcode></S:Fault>", InputError, "malformed"),
        (Reply(status=429, headers={"Retry-After": "3600"}), WebError, "HTTP 429"),
        ("<html>Down for maintenance</html>", WebError, "not SDMX"),
    ],
    ids=range(8),
)
def test_an_sdmx_error_is_named_and_not_retried(site, eurostat, reply, error, cause):
    site.services[DATA] = lambda _: reply
    with pytest.raises(error, match=cause):
        eurostat()
    assert len(site.asked(DATA)) == 1


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("world-bank", {"indicators": "GDP growth"}, "not an indicator's code"),
        ("owid", {"charts": " "}, "not a chart's name"),
        ("sdmx", {"queries": "une_rt_m"}, "SERVICE/FLOW/KEY"),
        ("sdmx", {"queries": "NOWHERE/FLOW"}, "no SDMX service NOWHERE"),
        ("sdmx", {"queries": "|".join(f"OECD/F{n}" for n in range(51))}, "50 queries"),
    ],
)
def test_a_mistyped_source_is_refused_before_any_request(kind, options, cause):
    with pytest.raises(InputError, match=cause):
        open_source(kind, options, Context(WebClient(WebSettings()), datetime.now(UTC)))


def test_an_sdmx_source_is_named_for_its_service():
    given = ["ESTAT/fry_m/M", "ecb/EXR", "https://sdmx.example/rest/data/FRY"]
    assert [_origin(each, "", "sdmx", {}).source for each in given] == ["Eurostat", "ECB", "sdmx.example"]


def test_every_starter_source_opens_without_a_key():
    context, listed = (
        Context(WebClient(WebSettings()), datetime.now(UTC)),
        read_toml(_STARTER_SOURCES)["sources"],
    )
    opened = {each["kind"] for each in listed if open_source(each["kind"], each["options"], context)}
    assert {"world-bank", "ons", "sdmx"} <= opened
