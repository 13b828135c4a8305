"""What agencies write around their tables, with invented figures."""

import json

import pytest

from teller.cli.evidence import _describe
from teller.errors import InputError
from teller.statistics.summaries import Understood, summary_of
from teller.text.areas import area_coded, area_key, countries_in
from teller.text.table_footnotes import unmarked_labels
from tests.sources.test_table_series import page_of, saved, series_in  # noqa: F401
from tests.statistics.test_table_layouts import read, reading

AS_DISPLAYED = """"Ferry crossings, quarterly" 1 2
"Frequency: Quarterly"
"Table: 23-10-0001-01 (formerly CANSIM 400-0001)"
"Release date: 2023-12-19"
"Geography: Canada, Province or territory"

"Travellers 3","Q1 2022","Q2 2022"
,"Persons",
"Drivers 3 4","1,200","1,300"
"Aged 0 to 4","10","12"

Footnotes:
1,"Counts are taken at the quay."
2,"Figures may not add up."
3,"Crew are left out."
4,"Cyclists are counted as drivers."
"""
MONTHS = [[], ["Year", "Jan", "Feb"], [2023, 3.5, 3.6]]
JOBS = [
    ["Series Id:", "LNS0"],
    ["Seasonally Adjusted"],
    ["Series title:", "(Seas) Vacancy Rate"],
    ["Type of data:", "Percent or rate"],
    ["Years:", "2023 to 2023"],
]
PRICES = [
    ["Series Id:", "CUU0"],
    ["Series Title:", "Bread in U.S. city average, all urban consumers"],
    ["Area:", "U.S. city average"],
    ["Item:", "Bread"],
    ["Base Period:", "1982-84=100"],
]
FIGURES = "January 2023=3.5, February 2023=3.6"


@pytest.fixture
def save(request):
    return request.getfixturevalue("saved")


def test_statistics_canadas_table_as_displayed(save):
    page = page_of(save("2310000101-eng.csv", AS_DISPLAYED))
    assert series_in(page) == [
        "Ferry crossings: Drivers | Canada | Persons | 2022 Q1=1200, 2022 Q2=1300",
        "Ferry crossings: Aged 0 to 4 | Canada | Persons | 2022 Q1=10, 2022 Q2=12",
    ]
    assert f"{page.documents[0].published_at:%F}" == "2023-12-19"


def test_numbers_that_are_no_footnotes_stay_in_labels():
    labels = ["Route 1", "Route 2", "Grade 3", "Under 5 2", "Pier 9", "Trend (x 1,000)3", "12 3"]
    assert unmarked_labels(labels, set("12345")) == {
        "Under 5 2": "Under 5",
        "Trend (x 1,000)3": "Trend (x 1,000)",
    }


@pytest.mark.parametrize(
    ("kind", "rows", "names"),
    [
        ("Original Data Value", [*JOBS, *MONTHS], ["Vacancy Rate: Seasonally Adjusted | %"]),
        ("Original Data Value", [*JOBS, *MONTHS[1:]], ["Vacancy Rate: Seasonally Adjusted | %"]),
        (
            "Original Data Value",
            [*JOBS, *MONTHS, [], *PRICES, *MONTHS],
            [
                "Vacancy Rate: Seasonally Adjusted | %",
                "Consumer prices: Bread | United States | Index, 1982-84=100",
            ],
        ),
        (
            "12-Month Percent Change",
            [*PRICES, *MONTHS],
            ["Consumer prices: Bread, 12-Month Percent Change | United States | %"],
        ),
    ],
)
def test_names_and_values_above_a_table_describe_it(save, kind, rows, names):
    book = save("SeriesReport.xlsx", {"BLS Data Series": [["Consumer prices"], [kind], [], *rows]})
    assert series_in(page_of(book)) == [f"{each} | {FIGURES}" for each in names]


def test_only_todays_editions_have_todays_keys():
    codes = ["EU15", "EU25", "EU27_2007", "EU28", "EU27_2020", "EU", "EA18", "EA19", "EA20", "EA21", "EA"]
    rows = "".join(f"{code},{at},1\n" for at, code in enumerate(codes))
    places = [each.place for each in reading(f"geo,2020,2021\n{rows}", title="Ferries").series]
    assert len(set(places)) == len(codes)
    assert all(each.startswith(("European Union", "Euro area")) for each in places)
    assert list(map(area_key, places)) == [*codes[:4], "EU", "EU", *codes[6:9], "EURO", "EURO"]
    assert "GB" in countries_in(area_coded("EU27").key) - countries_in("EU")


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("European Union (27)", "EU"),
        ("EU27", "EU"),
        ("European Union - 27 countries (from 2020)", "EU"),
        ("European Union - 27 countries (2007-2013)", "EU27_2007"),
        ("European Union (28 countries)", "EU28"),
        ("Euro area – 19 countries (2015-2022)", "EA19"),
        ("Euro area (EA11-1999, EA12-2001)", "EURO"),
    ],
)
def test_an_edition_is_known_by_its_name(name, key):
    assert area_key(name) == key


@pytest.mark.parametrize(("other", "key"), [("DE", "EU27_2007"), ("Germany", "EU")])
def test_eu27_is_the_old_edition_only_among_codes(other, key):
    found = reading(f"Country,2012,2013\nEU27,5,6\n{other},1,2", title="Ferries")
    assert area_key(found.series[0].place) == key


def test_everything_in_a_column_of_places_is_one_except_a_total():
    assert read("Country,2020,2021\nChad,1,2\nOther small states,3,4\nTotal,4,6", title="Ferries") == [
        "Ferries | Chad | 2020=1, 2021=2",
        "Ferries | Other small states | 2020=3, 2021=4",
        "Ferries: Total | 2020=4, 2021=6",
    ]


@pytest.mark.parametrize("word", ["(budget)", "plan", "[target]", "projection"])
def test_a_planned_figure_is_a_forecast(word):
    expected = ["Spending: Parks | 2022/23=5, 2023/24=6 forecast"]
    assert read(f"Service,2022/23,2023/24 {word}\nParks,5,6", title="Spending") == expected


@pytest.mark.parametrize(
    "table",
    [
        "Service,2023,2023 (budget)\nParks,5,6",
        "Service,Outturn 2023,Budget 2023\nParks,5,6",
        "Year,Budget deficit,Target\n2023,5,6",
        "Year,Spending,Spending (plan)\n2023,5,6",
    ],
)
def test_a_plan_is_kept_apart_from_the_figure_beside_it(table):
    assert [each.rpartition("| ")[2] for each in read(table, title="Money")] == ["2023=5", "2023=6 forecast"]


def test_the_summary_counts_the_series_with_no_unit():
    found = reading("Year,Thefts,Rate (per 1000 people)\n2023,5,6", title="Crime")
    assert summary_of(found.series).endswith("Unit: per 1000 people; not stated for 1 of the series.")


def test_a_folders_metadata_gives_a_files_place(save, capsys):
    save("metadata.json", json.dumps([{"filename": "a.csv", "title": "Rents", "place": "Ashby"}]))
    assert series_in(page_of(save("a.csv", "year,value\n2022,5\n2023,6").parent)) == [
        "Rents | Ashby | 2022=5, 2023=6"
    ]
    _describe([Understood("a.csv", "", 1, ("place",))], has_options=True, is_folder=True)
    assert 'metadata.json beside it: [{"filename": "…", "place": "…"}]' in capsys.readouterr().out


def test_json_that_is_no_table_is_told_each_way_out(save):
    with pytest.raises(InputError, match=r"neither a flat list.*as CSV.*`text`.*metadata\.json"):
        page_of(save("about.json", json.dumps({"AR": {"prices": {"title": "Prices", "filename": "a.csv"}}})))
