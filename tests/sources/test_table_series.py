"""Files, folders, documents and pages that hold tables of figures."""

import json

import openpyxl
import pytest

from evidence_sources import table_files
from evidence_sources.files import FileSource
from teller.errors import InputError
from teller.evidence.sources import Context
from teller.evidence.withdrawals import mass_withdrawal
from teller.statistics.tables import gathering
from teller.web.client import WebClient
from teller.web.settings import WebSettings
from tests.conftest import NOW, column
from tests.documents.test_word import docx, paragraph
from tests.statistics.test_table_layouts import shown

HOMES = (
    "<table><caption>Homes built, Ashby</caption>"
    "<tr><th>Year<th>Number<tr><td>2022<td>120<tr><td>2023<td>140</table>"
)
PROSE = "More homes were built in the district last year than in any year before it, the council said."


def page_of(path, source="", held=(), **options):
    context = Context(WebClient(WebSettings()), NOW, held, source=source or path.stem)
    return next(FileSource(context, str(path), **options).changes(None))


def series_in(page):
    return [shown(each) for table in page.documents for each in table.series]


def passages_in(page):
    return [each.text for each in page.documents if not each.series]


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(tmp_path / name)
        else:
            (tmp_path / name).write_text(content, "utf-8")
        return tmp_path / name

    return save


def yearly(count):
    return "".join(f"{1700 + at},{at}\n" for at in range(count))


def test_the_options_or_else_the_file_or_the_source_say_what_is_measured(saved):
    coded = saved("CPIAUCNS.csv", "DATE,CPIAUCNS\n2020-01-01,9.8\n2020-02-01,9.9\n")
    figures = "January 2020=9.8, February 2020=9.9"
    for source in ("", "FRED", "Bureau of Labor Statistics"):
        with pytest.raises(InputError, match="--option title="):
            page_of(coded, source)
    assert series_in(page_of(coded, "US consumer prices")) == [f"consumer prices | United States | {figures}"]
    page = page_of(coded, title="Prices", place="Ivel", unit="£m", published_at="2020-03-10")
    assert series_in(page) == [f"Prices | Ivel | £ million | {figures}"]
    assert f"{page.documents[0].published_at:%F}" == "2020-03-10"
    named = saved("uk_inflation_data_v2.csv", "month,observation\n2020-01,1.8\n")
    assert series_in(page_of(named)) == ["inflation | United Kingdom | January 2020=1.8"]
    for option in ({"published_at": "03/04/2020"}, {"period": "soon"}):
        with pytest.raises(InputError, match="Mend the option"):
            page_of(named, **option)


def test_rows_are_passages_only_while_the_table_is_small_and_its_notes_always_are(saved):
    note = "Source: counted by the parish clerk."
    assert len(passages_in(page_of(saved("a.csv", f"Year,Births\n{yearly(3)}{note}")))) == 4
    for count in (13, 320):
        page = page_of(saved("a.csv", f"Births, Ashby, thousands\nYear,Value\n{yearly(count)}{note}"))
        (series,) = page.documents[0].series
        assert (series.title, series.place, series.unit, len(series.values)) == (
            "Births",
            "Ashby",
            "thousands",
            count,
        )
        assert passages_in(page) == [note]
    assert not passages_in(page_of(saved("a.csv", "series,period,value\nBirths,2020,5")))
    listed = "".join(f"2023,Member {at},Party {at % 3},{at + 100}\n" for at in range(210))
    assert len(passages_in(page_of(saved("a.csv", f"Year,Councillor,Party,Votes\n{listed}")))) == 210


def test_a_second_table_far_down_a_file_keeps_its_own_name(saved):
    page = page_of(saved("a.csv", f"Year,Births\n{yearly(320)}\nYear,Deaths\n{yearly(20)}"))
    assert [(each.title, len(each.values)) for table in page.documents for each in table.series] == [
        ("Births", 320),
        ("Deaths", 20),
    ]


def test_a_large_file_is_read_from_the_disk_within_its_own_limits(saved, monkeypatch):
    rows = "".join(f"Café visits;Ivel;{1700 + at};{at},5\r\n" for at in range(320))
    file = saved("a.csv", "")
    file.write_bytes(f"series;place;period;value\r\n{rows}".encode("cp1252"))
    usual = series_in(page_of(file))
    monkeypatch.setattr(table_files, "LARGE_FILE", 0)
    monkeypatch.setattr(table_files, "table_contents", None)
    assert series_in(page_of(file)) == usual
    assert usual[0].startswith("Café visits | Ivel | 1700=0.5")
    monkeypatch.setattr(gathering, "MAX_FIGURES", 300)
    with pytest.raises(InputError, match="limit of 300 figures"):
        page_of(file)


def test_a_row_of_the_plain_form_with_a_loose_comma_is_refused_by_its_line(saved):
    with pytest.raises(InputError, match="row 4: it has 4 cells"):
        page_of(saved("a.csv", "series,period,value\nRent,2019,900\n\nRent,2020,1,500"))


def test_sheets_are_told_apart_by_their_names_and_dated_by_the_cover(saved):
    def table(value):
        return [["Life expectancy, Wales"], ["Year", "Years"], [2020, value]]

    sheets = {
        "Cover": [["Health in Wales"], ["Release date", "14 May 2024"]],
        "Men": table(78.1),
        "Women": table(82.2),
    }
    sheets["2021"] = [["Ward", "Births"], ["Ivel", 40]]
    sheets["Bad"] = [["Date", "Deaths"], ["03/04/2020", 1]]
    page = page_of(saved("a.xlsx", sheets))
    assert series_in(page) == [
        "Life expectancy: Men | Wales | Years | 2020=78.1",
        "Life expectancy: Women | Wales | Years | 2020=82.2",
        "Births | Ivel | 2021=40",
    ]
    assert {f"{each.published_at:%F}" for each in page.documents if each.series} == {"2024-05-14"}
    assert "'Bad' was left out: 03/04/2020 may be" in "".join(page.left_out.values())


def test_files_under_one_given_title_are_not_mixed(saved, tmp_path):
    for name, value in (("food.csv", 5), ("fuel.csv", 9)):
        saved(name, f"Year,Value\n2020,{value}")
    assert series_in(page_of(tmp_path, title="Inflation")) == [
        "Inflation: food | 2020=5",
        "Inflation: fuel | 2020=9",
    ]


def test_files_beside_a_table_give_its_unit_and_date(saved, tmp_path):
    saved("a.csv", "Entity,Code,Year,Life expectancy\nChad,TCD,2020,52")
    saved(
        "a.metadata.json", json.dumps({"columns": {"Life": {"unit": "years", "lastUpdated": "2024-10-22"}}})
    )
    saved("b.csv", "Date,TCD,PER\n2020,5,")
    saved("metadata.json", json.dumps([{"filename": "b.csv", "title": "Doctors", "unit": "people"}]))
    page = page_of(tmp_path)
    assert series_in(page) == ["Life expectancy | Chad | years | 2020=52", "Doctors | Chad | people | 2020=5"]
    assert (page.documents[0].published_at.year, page.left_out) == (2024, {})


def test_a_saved_reply_takes_the_options(saved):
    row = {
        "indicator": {"id": "X", "value": "Population"},
        "country": {"id": "TD", "value": "Chad"},
        "date": "2020",
        "value": 16,
    }
    file = saved("a.json", json.dumps([{"page": 1, "pages": 1, "per_page": 50, "total": 1}, [row]]))
    assert series_in(page_of(file, unit="millions", place="Peru")) == [
        "Population | Chad | millions | 2020=16"
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f"{PROSE}\n\nTable 1: Homes built, Ashby\n\n|Year|Number|\n|-|-|\n|2022|120|\n|2023|140|"),
        (
            "a.html",
            f"<article><p>{PROSE}</p>{HOMES}</article><nav>{HOMES.replace('Homes', 'Pages')}</nav>",
        ),
    ],
)
def test_a_table_in_a_document_gives_series_beside_its_text(saved, name, content):
    page = page_of(saved(name, content))
    assert series_in(page) == ["Homes built | Ashby | number | 2022=120, 2023=140"]
    assert "2023; Number: 140" in passages_in(page)[0]


def test_so_does_one_in_a_word_file(tmp_path):
    rows = (("Year", "Homes built"), ("2022", "120"), ("2023", "140"))
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    table = "".join(f"<w:tr>{each}</w:tr>" for each in cells)
    (tmp_path / "a.docx").write_bytes(docx(f"{paragraph(PROSE)}<w:tbl>{table}</w:tbl>"))
    assert series_in(page_of(tmp_path / "a.docx")) == ["Homes built | 2022=120, 2023=140"]


def test_rows_that_become_one_table_are_no_mass_withdrawal(saved):
    file = saved("a.csv", f"Year,Births\n{yearly(60)}")
    held = {f"{file}#row{at}": str(at) for at in range(60)}
    page = page_of(file, held=held)
    assert set(page.withdrawn) == held.keys()
    assert mass_withdrawal(held, [page], lambda each: each.key) == 0


def test_adding_says_what_was_understood_and_adding_again_replaces_it(teller, desk, saved):
    file = saved("a.csv", f"Year,Births\n{yearly(20)}")
    first = teller("evidence", "add", file).out
    assert "1 series. Measure: Births. Place: not stated. Periods: 1700 to 1719, by year." in first
    assert "--option place=" in first
    assert "--option place=" not in teller("evidence", "add", file, "--option", "place=Ashby").out
    query = "select text from live.holdings inner join raw.documents using (document_id)"
    assert ["Place: Ashby" in each for each in column(desk, query)] == [True]
    assert column(desk, "select count(*) from live.origins") == [1]
