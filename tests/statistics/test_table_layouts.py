"""Tables in the shapes that agencies publish, with invented figures."""

import csv
import random

import pytest

from teller.documents.tables.limits import TableError
from teller.statistics.tables.options import Setting, TableOptions, UnclearError
from teller.statistics.tables.reader import read_grid
from tests.conftest import NOW


def reading(text, name="", separator=",", **options):
    grid = list(csv.reader(text.splitlines(), delimiter=separator))
    return read_grid(grid, Setting(TableOptions(**options), (name,), separator=separator, now=NOW))


def shown(series):
    flags = series.flags or [None] * len(series.values)
    figures = zip(series.periods, series.values, flags, strict=True)
    listed = ", ".join(f"{at.label}={value:.10g}" + f" {flag}" * bool(flag) for at, value, flag in figures)
    return " | ".join(filter(None, [series.name, series.place, series.unit, listed]))


def read(*arguments, **options):
    return [shown(each) for each in reading(*arguments, **options).series]


def test_the_plain_form_keeps_its_wording_and_each_vintage():
    found = reading(
        "series,place,period,value,unit,published_at\n"
        "Rent in Ashby,GBR,2023,500,£,2024-02-01\nRent in Ashby,GBR,2023,510,£,2024-06-01\n"
        "Prices,Ivel,2011-12,1,,\nPrices,Ivel,2012-01,2,,\n"
        "Spending,Ivel,2011-12,5,£m,\nSpending,Ivel,2012-13,6,£m,"
    )
    assert list(map(shown, found.series)) == [
        "Rent in Ashby | United Kingdom | £ | 2023=500, 2023=510",
        "Prices | Ivel | December 2011=1, January 2012=2",
        "Spending | Ivel | £ million | 2011/12=5, 2012/13=6",
    ]
    assert [each.month for each in found.series[0].released] == [2, 6]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Rent,Ashby,2020,510", "both 500 and 510 for Rent, Ashby in 2020"),
        ("Rent,Ashby,soon,510", "'soon', which is not a period"),
        ("Rent,Ashby,2021,about 5", "'about 5', which is not a number"),
        (",Ashby,2021,5", "`series` is empty"),
    ],
)
def test_one_bad_row_refuses_the_plain_form(row, cause):
    with pytest.raises(TableError, match=cause):
        reading(f"series,place,period,value\nRent,Ashby,2020,500\n{row}")


LAYOUTS = {
    "a wider place describes the narrower": (
        "Entity,Code,Year,GDP per capita,Life expectancy,Continent\n"
        "Chad,TCD,2015,800,52,Africa\nChad,TCD,2016,810,,",
        ["GDP per capita | Chad | 2015=800, 2016=810", "Life expectancy | Chad | 2015=52"],
    ),
    "Statistics Canada's download": (
        "REF_DATE,GEO,Characteristics,Sex,UOM,SCALAR_FACTOR,SCALAR_ID,VECTOR,VALUE,STATUS,DECIMALS\n"
        "2023-01,Canada,Employment,Males,Persons,thousands,3,v20,200.5,E,1",
        ["Employment: Males | Canada | Persons, thousands | January 2023=200.5 unreliable"],
    ),
    "SDMX with codes and names": (
        "STRUCTURE_NAME,unit,Unit of measure,geo,Geopolitical entity (reporting),TIME_PERIOD,Time,OBS_VALUE,"
        "OBS_FLAG,Observation status (Flag) V2 structure\n"
        "Unemployment by sex - annual data,PC,Percentage,DE,Germany,2022,,3.2,b,break in time series",
        ["Unemployment | Germany | % | 2022=3.2 break"],
    ),
    "the World Bank's": (
        "Country Name,Country Code,Indicator Name,Indicator Code,2019,2020,\n"
        "Peru,PER,GDP (constant 2015 US$),NY.GDP,2000,..,",
        ["GDP | Peru | constant 2015 US$ | 2019=2000"],
    ),
    "Morocco is not March": (
        "Births\nDate,MAR,PER,OWID_WRL\n950,1,,3\n2020,4,5,",
        ["Births | Morocco | 950=1, 2020=4", "Births | World | 950=3", "Births | Peru | 2020=5"],
    ),
    "states are not countries": (
        "Jobs\nState,Year,Value\nCA,2020,1\nTX,2020,2",
        ["Jobs | CA | 2020=1", "Jobs | TX | 2020=2"],
    ),
    "a year and a quarter in two columns": (
        'Year,Quarter,Vacancies (000s)\n2022,Q3,"1,250"\n,Q4,"1,161 p"',
        ["Vacancies | thousands | 2022 Q3=1250, 2022 Q4=1161 provisional"],
    ),
    "mixed periods under a scale": (
        'Vacancies in Ashby\n"Thousands, seasonally adjusted"\nPeriod,Vacancies\n2022 Q3,12\nQ4,13 r\n'
        "Nov-Jan 2024,15\n2023/24,[x]\n2022/23¹,44\n2030,50\nSource: the council",
        [
            "Vacancies: seasonally adjusted | Ashby | thousands | 2022 Q3=12, 2022 Q4=13 revised, "
            "November 2023 to January 2024=15, 2022/23=44, 2030=50 forecast"
        ],
    ),
    "months across": (
        "Rainfall\nYear,Jan,Feb,Annual\n2022,1,2,60",
        ["Rainfall | January 2022=1, February 2022=2, 2022=60"],
    ),
    "a rate has not the scale of the counts": (
        '"Jobs, thousands"\nYear,Women,Vacancy rate\n2022,500,2.5',
        ["Jobs: Women | thousands | 2022=500", "Jobs: Vacancy rate | 2022=2.5"],
    ),
    "ranks, codes and limits are not figures": (
        '"Burglaries by ward, Ashby, 2023"\nRank,Ward,Ward code,Number,Lower CI,Standard error\n'
        "1,Ivel,501,254,240,7\n,Total,,432,410,9",
        ["Burglaries | Ivel | number | 2023=254", "Burglaries: Total | Ashby | number | 2023=432"],
    ),
    "a cross-tabulation": (
        '"Table 1: Smokers, by sex, Canada, 2016"\nSex,Rural,,,Urban\n,%,95% confidence interval,,\'000\n'
        ",,from,to,\nSex\n  Men,20.5,19.1,22.0,310",
        [
            "Smokers: Men, Rural | Canada | % | 2016=20.5",
            "Smokers: Men, Urban | Canada | thousands | 2016=310",
        ],
    ),
    "a change spans the two periods": (
        "Crop area\nCrop,Area,,Change\n,2011,2016,\n,acres,,percent\nKale,100,150,50",
        ["Crop area: Kale | acres | 2011=100, 2016=150", "Crop area: Kale, Change | % | 2011 to 2016=50"],
    ),
    "a partner is not the place": (
        '"Exports, Canada"\nCountry,2022,2023\nJapan,5,6',
        ["Exports: Japan | Canada | 2022=5, 2023=6"],
    ),
    "a year of birth is not the period": (
        '"Residents, Wales, 2021"\nYear of birth,Persons\n1990,400',
        ["Residents: Year of birth 1990 | Wales | Persons | 2021=400"],
    ),
    "wards of one name": (
        "Homes\nDistrict,Ward,Year,Value\nAshby,Castle,2020,1\nKesh,Castle,2020,2\nKesh,Ivel,2020,3",
        ["Homes: Ashby | Castle | 2020=1", "Homes: Kesh | Castle | 2020=2", "Homes | Ivel | 2020=3"],
    ),
    "figures before their labels": (
        "Births\n2022,2023,Ward\n４．５,12¹,Ivel",
        ["Births | Ivel | 2022=4.5, 2023=12"],
    ),
    "projections": (
        "Population projections\nYear,Value\n2020,5",
        ["Population projections | 2020=5 forecast"],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(name):
    text, series = LAYOUTS[name]
    assert read(text) == series


def test_eurostats_tsv():
    text = "freq,unit,sex,geo\\TIME_PERIOD\t2021 \t2022 \nA,PC_ACT,F,EL\t18.9 p\t: c"
    assert read(text, separator="\t", title="Unemployment") == [
        "Unemployment: Females | Greece | % of the labour force | 2021=18.9 provisional"
    ]


def test_the_ons_dates_its_release_day_first_and_files_three_months_under_the_middle_one():
    found = reading(
        'Title,"Unemployment rate (aged 16 and over): %"\nCDID,ABCD\nPreUnit,\nUnit,%\n'
        "Release date,05-03-2025\nImportant notes,\n2023,\n2024,4.3\n2024 Q4,4.4\n2024 DEC,4.5"
    )
    assert list(map(shown, found.series)) == [
        "Unemployment rate (aged 16 and over) | United Kingdom | % | 2024=4.3, 2024 Q4=4.4, "
        "November 2024 to January 2025=4.5"
    ]
    assert f"{found.published_at:%F}" == "2025-03-05"


@pytest.mark.parametrize(
    ("dates", "labels"),
    [
        ("2020-01-01 2021-01-01", ["2020", "2021"]),
        ("2020-01-01 2020-04-01", ["2020 Q1", "2020 Q2"]),
        ("2020-01-31 2020-02-29", ["January 2020", "February 2020"]),
        ("2020-01-01 2020-01-02", ["1 January 2020", "2 January 2020"]),
        ("03/04/2020 13/04/2020", ["3 April 2020", "13 April 2020"]),
        ("2010-11 2011-12", ["2010/11", "2011/12"]),
        ("45306 ２０２４-０１-１６", ["15 January 2024", "16 January 2024"]),
        ("202001 202002", ["January 2020", "February 2020"]),
    ],
)
def test_the_other_dates_show_what_each_stands_for(dates, labels):
    (series,) = reading("DATE,Sales\n" + "".join(f"{each},5\n" for each in dates.split())).series
    assert [each.label for each in series.periods] == labels


@pytest.mark.parametrize(
    ("text", "option", "settled"),
    [
        ("Date;Sales\n03/04/2024;5", {"dates": "mdy"}, "Sales | 4 March 2024=5"),
        ("Year;Sales\n2011-12;5", {"frequency": "fiscal"}, "Sales | 2011/12=5"),
        ("Year;Sales\n2020;1.234", {"decimal": "comma"}, "Sales | 2020=1234"),
        ("DATE;CPIAUCNS\n2020;9.8", {"title": "Prices"}, "Prices | 2020=9.8"),
    ],
)
def test_what_is_ambiguous_names_the_option_that_settles_it(text, option, settled):
    with pytest.raises(UnclearError, match=f"--option {next(iter(option))}="):
        reading(text, "observations", ";")
    assert read(text, "observations", ";", **option) == [settled]


def test_what_is_assumed_or_left_out_is_remarked_on():
    remarks = " ".join(reading("Year,Sales\n2020,1.234\n2021,<5\n2022,2.500\nTotal,9").remarks)
    assert all(each in remarks for each in ("decimal=comma", "'<5'", "'Total'"))


def test_an_unquoted_comma_is_not_read_as_a_smaller_figure():
    with pytest.raises(UnclearError, match="more cells than the header"):
        reading("Year,Sales\n2020,900\n2021,1,500")


@pytest.mark.parametrize(
    "text",
    [
        "Ward,Homes\nIvel,40",
        "School,Opened,Pupils\nIvel,1965,400",
        "Year,Mayor\n2020,Ann Lee",
        "Date,Supplier,Amount\n2024-01-03,Acme,500\n2024-01-09,Bolt,120",
    ],
)
def test_other_tables_give_no_series(text):
    assert reading(text, "town records") is None


def test_one_set_of_figures_reads_alike_in_every_layout_and_notation():
    pick, places, years = random.Random(2), ["Chad", "Peru", "Fiji"], ["2019", "2020", "2021"]
    for _ in range(20):
        figures = {
            (place, at): round(pick.uniform(-9, 9) * 10 ** pick.randint(1, 6), 2)
            for place in places
            for at in years
        }
        marks = pick.choice([",.", ".,", " ,"])
        cell = {key: f"{value:,.2f}".translate(str.maketrans(",.", marks)) for key, value in figures.items()}
        for rows in (
            [["Country", "Year", "Value"], *([*key, text] for key, text in cell.items())],
            [["", *years], *([place, *(cell[place, at] for at in years)] for place in places)],
            [["Year", *places], *([at, *(cell[place, at] for place in places)] for at in years)],
        ):
            found = reading("\n".join(map(";".join, rows)), "exports", ";").series
            assert figures == {
                (each.place, at.label): value
                for each in found
                for at, value in zip(each.periods, each.values, strict=True)
            }


def test_any_grid_gives_series_or_nothing_or_a_cause():
    cells = [
        "", "", "5", "1.234", "1,5", "2020", "2021", "2011-12", "03/04/2024", "Q1", "Mar", "Year", "Month",
        "Title", "series", "period", "value", "Ward", "Chad", "Total", "Change", "%", "(£m)", "..", "F",
        " Men", "CDID", "*", "Births, 2020 and 2021", "published_at", "unit", "a,geo\\time", "2020 (p)", "0",
    ]  # fmt: skip
    pick, outcomes = random.Random(3), set()
    for _ in range(1500):
        width = pick.randint(1, 4)
        grid = [pick.choices(cells, k=pick.choice([width, width, 1])) for _ in range(pick.randint(1, 5))]
        try:
            found = read_grid(grid, Setting(names=("births",), now=NOW))
        except TableError:
            outcomes.add("refused")
        else:
            outcomes.add(found and all(each.title and len(each.values) for each in found.series))
    assert outcomes == {"refused", None, True}
