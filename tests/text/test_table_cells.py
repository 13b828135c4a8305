import random

import pytest

from teller.text.figure_cells import figure_in, is_no_figure, without_flag
from teller.text.intervals import fiscal_year, month, quarter, spanning, year
from teller.text.measure_names import says_something
from teller.text.period_cells import period_readings, period_within
from teller.text.table_places import are_places
from teller.text.table_titles import Title, read_title, read_titles
from teller.text.table_units import without_unit


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("2023", "2023|2023.0|mid-2023|2023 [YR2023]|Year 2023|Jan-Dec 2023"),
        ("2023 Q2", "2023Q2|2023-Q2|Q2 2023|Second quarter of 2023|Apr-Jun 2023|Quarter 2 2023"),
        ("March 2023", "2023-03|2023M3|2023 MAR|Mar-23|03/2023|March, 2023"),
        ("2023/24", "2023/24|2023–24|2023-2024|FY2024|FYE 2024|Apr 2023 to Mar 2024|Year ending March 2024"),
        ("November 2023 to January 2024", "Nov-Jan 2024|Nov 2023 to Jan 2024|3 months to January 2024"),
        ("July 2022 to June 2023", "YE Jun 2023"),
        ("2015 to 2017", "2015-17|2015 to 2017|2015 - 2017"),
        ("31 March 2024", "2024-03-31|31.03.2024|March 31, 2024|As at 31st March 2024|2024-03-31 00:00:00"),
        ("", "2023-02-31|15 to 24|2023 Q5|12345|March|1,234|2023/24 Q1"),
    ],
)
def test_periods_however_they_are_written(label, spellings):
    for text in spellings.split("|"):
        assert [each.label for each in period_readings(text).values()] == [label] * bool(label), text


def test_every_label_is_read_back_as_its_period():
    pick = random.Random(1)
    for _ in range(300):
        at, first = pick.randint(1900, 2090), month(pick.randint(1900, 2090), pick.randint(1, 12))
        for period in (
            year(at),
            quarter(at, pick.randint(1, 4)),
            fiscal_year(at),
            first,
            spanning(first, first.moved(2)),
        ):
            assert period in period_readings(period.label).values()


def test_a_cell_that_may_be_two_periods_gives_both():
    assert {key: each.label for key, each in period_readings("2011-12").items()} == {
        "fiscal": "2011/12",
        "month": "December 2011",
    }
    assert [each.label for each in period_readings("03/04/2024").values()] == ["3 April 2024", "4 March 2024"]


def test_a_base_year_or_a_year_of_birth_is_not_the_period_of_a_header():
    assert period_within("Injured, 2023") == ("2023", "Injured")
    assert period_within("2021 population") == ("2021", "population")
    for header in ("Change since 2019", "2015 prices", "Born in 1990", "GDP, constant 2015", "2015=100"):
        assert period_within(header) is None, header


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("1,234,567.5", (1234567.5, ".", None, "")),
        ("1.234,5", (1234.5, ",", None, "")),
        ("1 234", (1234, "", None, "")),
        ("1.234", (1.234, "?.", None, "")),
        ("−4.2% p", (-4.2, ".", "provisional", "%")),
        ("£1.2m", (1_200_000, ".", None, "£")),
        ("12.3 bep", (12.3, ".", "break", "")),
        ("5E", (5, "", "unreliable", "")),
        ("96 [r]", (96, "", "revised", "")),
        ("12.5 (11.0–14.1)", (12.5, ".", None, "")),
        ("2.1e11", (2.1e11, ".", None, "")),
    ],
)
def test_figures_with_their_marks(cell, read):
    assert figure_in(cell)[:4] == read


def test_what_is_not_one_figure_is_never_read_as_one():
    for cell in ("<5", "10-15", "(5)", "5m", "1.2.3", "1e999", "nan", "about 40", "12:30"):
        assert figure_in(cell) is None, cell
        assert not is_no_figure(cell), cell
    assert all(map(is_no_figure, ("..", ": c", "F", "[x]", "-")))
    assert [without_flag(each) for each in ("2030f", "2024 (Provisional)", "Oil (crude)")] == [
        ("2030", "forecast"),
        ("2024", "provisional"),
        ("Oil (crude)", None),
    ]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Spending (£m)", ("Spending", "£ million")),
        ("Spending £bn", ("Spending", "£ billion")),
        ("'000 kg", ("", "thousand kg")),
        ("Thousands, seasonally adjusted", ("seasonally adjusted", "thousands")),
        ("Visitors in millions by month", ("Visitors by month", "millions")),
        ("Mean intake, in grams, by age", ("Mean intake, by age", "grams")),
        ("Percentage of farms", ("Percentage of farms", "%")),
        ("Fertility rate (births per woman)", ("Fertility rate", "births per woman")),
        ("Farms (receipts under $10,000)", ("Farms (receipts under $10,000)", None)),
        ("Cities of over 1 million", ("Cities of over 1 million", None)),
        ("Skim, 1% or 2% milk", ("Skim, 1% or 2% milk", None)),
        ("2 to 8 years", ("2 to 8 years", None)),
    ],
)
def test_units_in_labels(text, parts):
    assert without_unit(text) == parts


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "Table 3: Farms, by type and size class, Ontario, 2016",
            Title("Farms", "Ontario", None, ("2016",), ("type", "size class")),
        ),
        ("Burglaries in Ashby, 2022 and 2023", Title("Burglaries", "Ashby", None, ("2022", "2023"))),
        ("UK exports (£ million)", Title("exports", "United Kingdom", "£ million")),
        ("Deaths by suicide, Women", Title("Deaths by suicide, Women")),
        ("Rents, England excluding London", Title("Rents", "England excluding London")),
        ("Residents born in India", Title("Residents born in India")),
        ("US dollar exchange rate", Title("US dollar exchange rate")),
        ("Workers, French", Title("Workers, French")),
    ],
)
def test_titles_lose_only_their_place_period_unit_and_breakdown(text, title):
    assert read_title(text) == title


def test_the_lines_around_a_title_narrow_it_or_give_its_scale():
    title = read_titles(
        ["Office for National Statistics", "Employment, Wales", "Women"],
        ["Note: figures are in thousands unless stated."],
    )
    assert (title.measure, title.place, title.labels, title.unit) == (
        "Employment",
        "Wales",
        ("Women",),
        "thousands",
    )


def test_peoples_are_not_places_and_codes_name_no_measure():
    assert are_places(["Chad", "Peru", "Total"])
    assert are_places(["TCD", "PER", "OWID_WRL"])
    assert not are_places(["English", "French", "Irish"])
    assert all(map(says_something, ("GDP", "DEATHS", "clientelism index", "Chômage")))
    assert not any(map(says_something, ("CPIAUCNS", "observation", "ARC", "data 2024", "API_SP.POP.TOTL")))
