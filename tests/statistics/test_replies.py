import itertools
import json
import random
from datetime import UTC, datetime

import pytest

from teller.errors import InputError
from teller.statistics.replies.codes import period_coded, periods_coded
from teller.statistics.replies.files import series_in_file
from teller.text.agency_titles import Titled, fred_title, ons_title
from teller.text.dimensions import split_indicator
from tests.statistics.replies import (
    figures,
    json_stat,
    ons_page,
    saved,
    sdmx_data,
    sdmx_structure,
    world_bank_row,
)

UK = "United Kingdom"
FERRIES = json_stat(
    {"unit": ["Thousand"], "sex": ["Total", "Women"], "geo": ["Malta"], "time": ["2023", "2024", "2030"]},
    {"0": 10, "1": 11, "2": 15, "4": 6},
    status={"1": "ep"},
)
SDMX_JSON = {
    "meta": {"prepared": "2025-07-01T10:00:00Z"},
    "data": {
        "dataSets": [
            {"series": {"0:1": {"attributes": [0, 0], "observations": {"0": [4.5, None], "1": [4.7, 0]}}}}
        ],
        "structures": [
            {
                "name": "Ferry passengers",
                "dimensions": {
                    "series": [
                        {"id": "REF_AREA", "name": "Area", "values": [{"id": "NOR", "name": "Norway"}]},
                        {"id": "AGE", "name": "Age", "values": [{"id": "_T"}, {"id": "Y", "name": "15-24"}]},
                    ],
                    "observation": [{"id": "TIME_PERIOD", "values": [{"id": "2024-Q4"}, {"id": "2025-Q1"}]}],
                },
                "attributes": {
                    "series": [
                        {"id": "UNIT_MULT", "values": [{"id": "6", "name": "Millions"}]},
                        {"id": "UNIT_MEASURE", "values": [{"id": "PS", "name": "Persons"}]},
                    ],
                    "observation": [
                        {"id": "OBS_STATUS", "values": [{"id": "P", "name": "Provisional value"}]}
                    ],
                },
            }
        ],
    },
}
WORLD_BANK = [
    {"page": 1, "pages": 1, "per_page": 50, "total": 2, "lastupdated": "2025-07-01"},
    [world_bank_row("Malta", 2024, None), world_bank_row("Malta", 2023, 7.5)],
]
ONS = ons_page("LFS: Ferry crew: Wales: SA: 000s", {"2025 MAR": "12", "2025 APR": ""}, unit="m")


def read(data):
    return series_in_file(saved(data), ".xml" if isinstance(data, str) else ".json")


def named(series):
    return series.title, series.labels, series.place, series.unit


def test_json_stat_gives_names_in_words_flags_and_its_date():
    (everyone, women), released = read(FERRIES)
    assert named(everyone) == ("Ferry passengers", (), "Malta", "Thousand")
    assert everyone.flags == [None, "provisional", "forecast"]
    assert (women.labels, figures(women)) == (("Women",), {"2024": 6})
    assert released == datetime(2025, 6, 1, 9, tzinfo=UTC)


@pytest.mark.parametrize("seed", range(5))
def test_every_cell_of_json_stat_keeps_its_names_in_any_order_and_version(seed):
    ports = ["Total", "Dover", "Calais"]
    dimensions = [
        ("origin", ports),
        ("destination", ports),
        ("geo", ["Malta", "Cuba"]),
        ("time", ["2001", "2011"]),
    ]
    random.Random(seed).shuffle(dimensions)
    cells = [
        dict(zip(dict(dimensions), each, strict=True))
        for each in itertools.product(*dict(dimensions).values())
    ]
    data = json_stat(dict(dimensions), list(range(len(cells))))
    if seed % 2:
        data["dimension"] |= {name: data.pop(name) for name in ("id", "size")}
        data = {"ferries": data}
    found = {
        value: (set(each.labels), each.place, period)
        for each in read(data)[0]
        for period, value in figures(each).items()
    }
    assert found == {
        n: (
            {f"{end} {at[end]}" for end in ("origin", "destination") if at[end] != "Total"},
            at["geo"],
            at["time"],
        )
        for n, at in enumerate(cells)
    }


def test_a_national_offices_json_stat_takes_its_place_and_base_from_the_table():
    data = json_stat({"contents": ["Unadjusted"], "Tid": ["2024M12"]}, [104.2], source="Statistics Norway")
    data["label"] = "Index of fares (2015=100), by contents and month"
    data["dimension"]["contents"]["category"]["unit"] = {"c0": {"base": "index"}}
    assert named(read(data)[0][0]) == ("Index of fares", ("Unadjusted",), "Norway", "Index, 2015=100")


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Crew (1 000 persons)", (("Crew",), "thousand persons")),
        ("Fares, NOK million", (("Fares",), "NOK million")),
        ("Delayed (per cent)", (("Delayed",), "per cent")),
        ("Crew (15-74 years)", (("Crew (15-74 years)",), None)),
    ],
)
def test_a_scale_that_is_only_in_a_label_becomes_the_unit(label, expected):
    (series,), _ = read(json_stat({"contents": [label], "time": ["2024"]}, [4]))
    assert (series.labels, series.unit) == expected


def test_sdmx_json_carries_its_own_names_and_scale():
    (series,), _ = read(SDMX_JSON)
    assert named(series) == ("Ferry passengers", ("Age 15-24",), "Norway", "millions of Persons")
    assert (figures(series), series.flags) == ({"2024 Q4": 4.5, "2025 Q1": 4.7}, [None, "provisional"])


def test_generic_sdmx_is_named_by_its_title():
    body = """<g:Series>
      <g:SeriesKey><g:Value id="FREQ" value="M"/><g:Value id="REF_AREA" value="U2"/></g:SeriesKey>
      <g:Attributes><g:Value id="TITLE" value="Ferry loans"/><g:Value id="UNIT" value="EUR"/>
        <g:Value id="UNIT_MULT" value="9"/></g:Attributes>
      <g:Obs><g:ObsDimension value="2025-01"/><g:ObsValue value="NaN"/></g:Obs>
      <g:Obs><g:ObsDimension value="2025-02"/><g:ObsValue value="1.5"/>
        <g:Attributes><g:Value id="OBS_STATUS" value="B"/></g:Attributes></g:Obs>
    </g:Series>"""
    (series,), _ = read(sdmx_data(body))
    assert named(series) == ("Ferry loans", (), "Euro area", "billions of euros")
    assert (figures(series), series.flags) == ({"February 2025": 1.5}, ["break"])


def test_the_imfs_figures_are_in_full_and_are_forecasts_after_the_last_measured_year():
    body = """<Group INDICATOR="F" SERIES_NAME="Ferry fares, Constant prices, Domestic currency" UNIT="XDC"/>
    <Group INDICATOR="F" COUNTRY="MLT" PRIMARY_DOMESTIC_CURRENCY="Euro" LATEST_ACTUAL_ANNUAL_DATA="2022"/>
    <Series COUNTRY="MLT" INDICATOR="F" SCALE="9">
      <Obs TIME_PERIOD="2022" OBS_VALUE="2000000000"/><Obs TIME_PERIOD="2023" OBS_VALUE="3000000000"/>
    </Series>"""
    (series,), released = read(sdmx_data(body, 'PUBLICATION_DATE="2025-04-22T13:00:00Z"'))
    assert named(series) == ("Ferry fares, Constant prices", (), "Malta", "Euro")
    assert (series.values, series.flags, released.month) == ([2e9, 3e9], [None, "forecast"], 4)


def test_the_world_banks_unit_comes_from_its_title():
    (series,), _ = read(WORLD_BANK)
    assert named(series) == ("Ferry passengers", (), "Malta", "per 1,000 people")
    assert figures(series) == {"2023": 7.5}
    assert split_indicator("Crew (ILO) (% of labor force) (modeled ILO estimate)") == (
        "Crew (ILO)",
        "% of labor force",
        ("modeled ILO estimate",),
    )
    assert split_indicator("Ferry emissions (Mt CO2e)")[1] == "million tonnes CO2e"


def test_an_ons_title_outranks_its_unit_and_its_months_may_be_rolling():
    (series,), released = read(ONS)
    assert named(series) == ("Ferry crew, seasonally adjusted", (), "Wales", "thousands")
    assert figures(series) == {"February 2025 to April 2025": 12}
    assert released == datetime(2025, 6, 17, tzinfo=UTC)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Crew by Sector; Local Gov; GB;Thousands", ("Crew, Local Government", "Great Britain", "thousands")),
        ("Claimant rate:Yorkshire & the Humber - %", ("Claimant rate", "Yorkshire and the Humber", "%")),
        ("PS: Net Debt as a % of GDP", ("Public sector, Net Debt as a % of GDP", UK, "%")),
        ("Fares: £bn: CPNSA", ("Fares, current prices, not seasonally adjusted", UK, "£ billion")),
        ("CPI ANNUAL RATE 00: FARES 2015=100", ("CPI ANNUAL RATE, FARES", UK, "%")),
        ("CPI INDEX 00: FARES 2015=100", ("CPI INDEX, FARES", UK, "Index, 2015=100")),
        ("International Comparison Employment Rates - Latvia", ("Employment Rates", "Latvia", None)),
        ("Trade in goods: Exports: Latvia: £m", ("Trade in goods, Exports, Latvia", UK, "£ million")),
        ("England and Wales population", ("Population", "England and Wales", None)),
        ("UK rents excluding London", ("Rents excluding London", UK, None)),
    ],
)  # fmt: skip
def test_ons_titles(title, expected):
    assert ons_title(title) == Titled(*expected)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Unemployment Rate - Black or African American", (None, "United States")),
        ("Persons in Poverty in Cook County, IL", ("Persons in Poverty", "Cook County, IL")),
        ("Unemployment Rate in Georgia", ("Unemployment Rate", "Georgia (US state)")),
        ("Population, Total for Georgia", ("Population, Total", "Georgia")),
        ("Real GDP for the United Kingdom (DISCONTINUED)", ("Real GDP", UK)),
        ("Crude Oil Prices: Brent - Europe", (None, None)),
    ],
)
def test_fred_titles(title, expected):
    assert fred_title(title) == Titled(expected[0] or title, expected[1])


def test_periods_in_code():
    codes = ["2023-A1", "2023K2", "2023-S2", "2023-M03", "2023 March", "2023-W01", "2023M01D18", "2015-2017"]
    assert [period_coded(each).label for each in codes] == [
        "2023", "2023 Q2", "July 2023 to December 2023", "March 2023", "March 2023",
        "2 January 2023 to 8 January 2023", "18 January 2023", "2015 to 2017",
    ]  # fmt: skip
    assert periods_coded(["2010-11", "2011-12"])[1].label == "2011/12"
    assert periods_coded(["2011-11", "2011-12"])[1].label == "December 2011"


def _series(attributes, value=1):
    return f'<Series {attributes}><Obs TIME_PERIOD="2020" OBS_VALUE="{value}"/></Series>'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (sdmx_data(_series('geo="MT" na_item="B1GQ"')), "only codes"),
        (sdmx_data(_series('TITLE="Fares" unit="CP_MEUR"')), "the code CP_MEUR"),
        (sdmx_data(_series('TITLE="Fares" SEX="F"') + _series('TITLE="Fares" SEX="M"', 2)), "two figures"),
        (sdmx_data(_series('TITLE="Fares"', "many")), "“many” is not a number"),
        (sdmx_data(""), "no figures"),
        (sdmx_data("")[:-9], "cut short"),
        (sdmx_structure("ECB", "F", "Fares", {}), "structure"),
        (json_stat({"sex": ["Men"]}, [1]), "no dimension of time"),
        (json_stat({"time": ["2020", "2021"]}, [1]), "do not agree"),
        (json_stat({"time": ["2020Q5"]}, [1]), "“2020Q5” is not a period"),
    ],
    ids=lambda each: each[:25] if isinstance(each, str) else "",
)
def test_what_cannot_be_read_right_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_other_files_are_left_to_other_readers():
    assert read([{"text": "A dimension of size", "dimension": 1, "category": 2, "size": 3}]) is None
    assert read("<rss><channel/></rss>") is None
    assert series_in_file(saved(FERRIES), ".txt") is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_the_same(encoding):
    assert series_in_file(json.dumps(FERRIES, indent=2).encode(encoding), ".JSON") == read(FERRIES)


def test_a_damaged_reply_raises_nothing_but_an_input_error():
    chance, refused = random.Random(0), 0
    for _ in range(300):
        node = data = json.loads(saved(chance.choice([FERRIES, SDMX_JSON, WORLD_BANK, ONS])))
        while True:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or chance.random() < 0.2:
                break
            node = node[key]
        node[key] = chance.choice([None, "", " ", -1, 1e300, [], {}, [[]], "x"])
        try:
            read(data)
        except InputError:
            refused += 1
    assert refused > 50
