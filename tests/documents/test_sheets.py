import logging
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font

from evidence_sources.table_files import read_table_file
from teller.documents.tables.number_formats import Formatted
from teller.documents.tables.reader import read_table
from teller.errors import InputError

CASES = Path(__file__).parent / "tables"


def book_of(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")

    def read(content, name=None):
        file = folder / (name or ("data.csv" if isinstance(content, str) else "data.xlsx"))
        file.write_text(content, "utf-8") if isinstance(content, str) else content.save(file)
        found = read_table_file(file)
        return [each.text for each in found.documents if not each.series], found.omissions

    return read


def test_an_agencys_workbook_becomes_rows_under_their_headers():
    found = read_table_file(CASES / "statistics.xlsx")
    row = "People injured, by district, District: Ashby; Injured, 2023: 112; Injured, 2024 (Provisional): 96."
    assert {each.text: each.title for each in found.documents}[row] == "Road casualties in Marrowby, 2024"
    assert found.omissions == []


def test_an_index_sheet_names_the_sheets_after_it_and_does_not_replace_them():
    texts = [each.text for each in read_table_file(CASES / "contents-sheet.xlsx").documents]
    assert "Recycling in Dunmere, Tonnes collected by ward, Ward: Eastry; Tonnes: 640." in texts


def test_every_sheet_is_read_or_named(read):
    book = book_of(
        Sheet1=[["text"], ["Rents rose."]],
        Sheet2=[["Text", "URL"], ["Pay fell.", None]],
        Grants=[["Body", "Pounds"], ["Arts Council", 400]],
        Draft=[["text"], ["Not yet agreed."]],
    )
    book["Draft"].sheet_state = "hidden"
    assert read(book) == (
        ["Rents rose.", "Pay fell.", "Grants, Body: Arts Council; Pounds: 400."],
        ["The sheet 'Draft' is hidden, so it was left out."],
    )


def test_a_command_that_reads_one_sheet_names_the_others(tmp_path, caplog):
    book_of(July=[["claim"], ["Rents rose."]], August=[["note"], ["Pay fell."]]).save(tmp_path / "a.xlsx")
    with caplog.at_level(logging.WARNING):
        assert len(read_table(tmp_path / "a.xlsx", required=["claim"])) == 1
    assert "and not 'August'" in caplog.text


def test_struck_out_and_hidden_text_is_not_live(read):
    corrected = CellRichText("The fire injured ", TextBlock(InlineFont(strike=True), "40"), "14 workers.")
    book = book_of(Log=[["id", "text"], [1, "Taxis are yellow."], [2, "Buses are free."], [3, corrected]])
    book["Log"]["B2"].font = Font(strike=True)
    book["Log"].row_dimensions[3].hidden = True
    assert read(book) == (
        ["The fire injured 14 workers."],
        ["Parts of the sheet 'Log' were left out (cells with struck-out text: 2; hidden rows: 1)."],
    )


def test_a_sheet_of_figures_is_read_as_it_is_displayed(read):
    def marked(text, mark):
        return CellRichText(text, TextBlock(InlineFont(vertAlign="superscript"), mark))

    book = book_of(
        Sheet1=[
            ["Ward", "Working", marked("Homes", "a"), "Let", "Opened", marked("Area in km", "2"), "Sum"],
            ["Ivel", 1, marked("86", "2"), 0.125, date(2024, 3, 1), 4, "=C2+1"],
            ["Kesh", 2, 90],
            ["Old Town", 3, 7, None, None, 5],
            ["Quay", 4, 2],
        ]
    )
    sheet = book["Sheet1"]
    sheet["D2"].number_format, sheet["E2"].number_format = "0.0%", "mmmm yyyy"
    sheet["A3"].font = sheet["F4"].font = Font(strike=True)
    sheet["A5"].alignment = Alignment(indent=1)
    sheet.column_dimensions["B"].hidden = True
    texts, omissions = read(book)
    assert texts == [
        "Ward: Ivel; Homes: 86; Let: 12.5%; Opened: March 2024; Area in km²: 4.",
        "Ward: Old Town; Homes: 7.",
        "Old Town, Ward: Quay; Homes: 2.",
    ]
    assert "formulas saved without their results: 1" in omissions[0]
    assert "hidden columns: 1" in omissions[1]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.07, "0%", "7%"),
        (12.5, '0.0"%"', "12.5%"),
        (2.675, "0.00", "2.68"),
        (-1234.5, "[$£-809]#,##0.00;[Red](#,##0.00)", "-£1,234.50"),
        (1200, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "$1,200"),
        (4_200_000, '0.0,,"m"', "4.2m"),
        (1.5, "0.##", "1.5"),
        (0.5, "# ?/?", "0.5"),
        (1200, "0.00E+00", "1200"),
        (date(2024, 4, 3), "mm-dd-yy", "3 April 2024"),
        (date(2024, 4, 1), "mmm-yy", "Apr 2024"),
        (datetime.fromisoformat("2024-04-03T09:30"), "yyyy-mm-dd h:mm:ss", "3 April 2024 09:30"),
    ],
)
def test_number_formats(value, number_format, shown):
    assert str(Formatted(value, number_format)) == shown


SEVERAL = """\
Crime in Dunmere

Table 1: Burglaries
Ward,2023,2024
Ivel,254,178

Kesh,280,200
Source: police

Table 2: Thefts
Ward,Cycles,,Street,Cars
Ivel,31,,High Road,12
Kesh,18,,Mill Lane,9

Officers:,44
"""


def test_tables_that_share_a_sheet_keep_their_own_titles_and_headers(read):
    assert read(SEVERAL)[0] == [
        "Crime in Dunmere, Burglaries, Ward: Ivel; 2023: 254; 2024: 178.",
        "Crime in Dunmere, Burglaries, Ward: Kesh; 2023: 280; 2024: 200.",
        "Source: police",
        "Crime in Dunmere, Thefts, Ward: Ivel; Cycles: 31.",
        "Crime in Dunmere, Thefts, Ward: Kesh; Cycles: 18.",
        "Crime in Dunmere, Thefts, Street: High Road; Cars: 12.",
        "Crime in Dunmere, Thefts, Street: Mill Lane; Cars: 9.",
        "Crime in Dunmere, Officers: 44.",
    ]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (
            "Ward;Rate\nIvel;1,5\nKesh;2,5\nend of file",
            ["Ward: Ivel; Rate: 1,5.", "Ward: Kesh; Rate: 2,5.", "end of file"],
        ),
        ("Ward, Homes\nIvel, 210", ["Ward: Ivel; Homes: 210."]),
        ("Ward,2023,2024\nIvel,87,[x]", ["Ward: Ivel; 2023: 87."]),
        ("text\n<p>It injured <del>40</del> 14 workers.</p>", ["It injured 14 workers."]),
        ("Ivel,210\nKesh,227", ["Ivel: 210.", "Kesh: 227."]),
        ('"Title","Jobless rate: %"\n"Notes",\n"2023",""\n"2024 Q1","4.3"', ["Jobless rate, 2024 Q1: 4.3%."]),
        (
            "Updated,2025-01-09\n\nPort,2023,2024\nAsh,4,5\n\n1,Counted in June only",
            ["Updated: 2025-01-09", "Port: Ash; 2023: 4; 2024: 5.", "1 Counted in June only"],
        ),
        (
            "Rents rose by £4,000, or more.\nPay fell, too.",
            ["Rents rose by £4,000, or more.", "Pay fell, too."],
        ),
    ],
)
def test_a_csv_is_read_as_rows_or_as_a_list_but_never_as_raw_lines(read, content, texts):
    assert read(content)[0] == texts


def test_a_flat_json_list_is_a_table_and_other_json_is_refused(read):
    rows = '{"rows": [{"ward": "Ivel", "homes": 86}, {"ward": "Kesh", "homes": 90}]}'
    assert read(rows, "data.json")[0] == ["ward: Ivel; homes: 86.", "ward: Kesh; homes: 90."]
    with pytest.raises(InputError, match=r"no `text` column \(found: size, value\)"):
        read('{"size": {"a": 1}, "value": [1, 2]}', "data.json")


def test_a_huge_table_is_refused_before_it_is_all_read(read):
    with pytest.raises(InputError, match="limit of 25,000 passages"):
        read("Ward,Homes\n" + "Ivel,86\n" * 26_000 + '"never closed,1')


_CELLS = st.sampled_from(
    ["", "", "Ward", "text", "claim", "rating", "False", "7", "2024", "Source:", "Rents rose a lot."]
)


@given(st.lists(st.lists(_CELLS, max_size=5), max_size=9))
def test_any_sheet_gives_documents_or_a_refusal(read, rows):
    try:
        texts, _ = read("\n".join(map(",".join, rows)))
    except InputError:
        return
    assert all(texts)
