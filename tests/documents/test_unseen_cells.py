"""A workbook is read as it looks: text that cannot be seen is left out, and a picture is named."""

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.worksheet.table import Table

from evidence_sources.table_files import read_table_file

WHOLE = "Ward: Ash; Fines: 3; Tows: 8."


@pytest.fixture
def sheet():
    sheet = Workbook().active
    for row in (["Ward", "Fines", "Tows"], ["Ash", 3, 8], ["Elm", 4, 9]):
        sheet.append(row)
    return sheet


@pytest.fixture
def read(sheet, tmp_path):
    def read():
        sheet.parent.save(tmp_path / "data.xlsx")
        found = read_table_file(tmp_path / "data.xlsx")
        return found.documents[0].text, " ".join(found.omissions)

    return read


@pytest.mark.parametrize(
    ("colour", "ground"),
    [("FFFFFF", None), (Color(theme=0), None), (Color(indexed=9), Color(theme=0)), ("FF1F4E79", "1F4E79")],
)
def test_text_in_the_colour_of_its_ground_is_left_out(sheet, read, colour, ground):
    sheet["C2"].font = Font(color=colour)
    if ground:
        sheet["C2"].fill = PatternFill("solid", fgColor=ground)
    text, warning = read()
    assert text == "Ward: Ash; Fines: 3."
    assert "colour of their background: 1" in warning


def test_a_white_run_is_left_out_of_its_cell(sheet, read):
    sheet["A2"] = CellRichText("Ash", TextBlock(InlineFont(color="FFFFFF"), " Vale"))
    assert read()[0] == WHOLE


@pytest.mark.parametrize("paint", ["fill", "table", "rule"])
def test_white_text_on_a_colour_is_read(sheet, read, paint):
    sheet["C2"].font, navy = Font(color="FFFFFF"), PatternFill("solid", fgColor="1F4E79")
    if paint == "fill":
        sheet["C2"].fill = navy
    elif paint == "table":
        sheet.add_table(Table(displayName="Wards", ref="A1:C3"))
    else:
        sheet.conditional_formatting.add("C2:C3", CellIsRule("greaterThan", ["0"], fill=navy))
    assert read() == (WHOLE, "")


@pytest.mark.parametrize("title", [None, "Figure 2: Fines by ward"])
def test_a_sheet_that_holds_only_a_drawing_is_named(sheet, read, title):
    other = sheet.parent.create_sheet("Figure")
    other["A1"] = title
    for each in (sheet, other):
        chart = BarChart()
        chart.add_data(Reference(sheet, min_col=2, min_row=2, max_row=3))
        each.add_chart(chart)
    assert read()[1] == "The sheet 'Figure' holds a picture, chart or text box, which was not read."
