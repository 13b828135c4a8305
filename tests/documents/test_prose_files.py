"""Whole files, as their programs saved them. The harbour report is one document, exported by LibreOffice."""

from pathlib import Path

import pytest

from evidence_sources.prose_files import read_prose_file
from teller.evidence.passages import passage_spans
from teller.ingest.pages import read_page
from tests.conftest import NOW

FILES = Path(__file__).with_name("files")


def paragraphs(name):
    (document,) = (each for each in read_prose_file(FILES / name, NOW).documents if not each.series)
    return document.text.split("\n\n")


EXPECTED = {
    "footnote.pdf": [
        "Housing report",
        "Marrowby Council built 86 affordable homes in 2024. Work on the remaining sites is under way, and "
        "the committee thanked the staff.",
        "Completions certified by the building inspector.",
    ],
    "page-break.pdf": [
        "Minutes of the environment committee",
        "The chair opened the meeting and the minutes of the last meeting were agreed as a true record. The "
        "officer presented the laboratory results. After testing samples from all the wells, the inspectors "
        "found no evidence that the Ossery quarry polluted the village drinking water with arsenic during "
        "the summer of 2024. The committee noted the report.",
    ],
    "hyphen.pdf": [
        "Capital programme",
        "The new flood barrier at Eldermouth cost £4.2 million to build. The old sea wall was found to be "
        "unsafe and was demolished. The office recorded five floods.",
    ],
    "struck.html": [
        "These rules apply to all licensed premises in the borough and were last amended by the licensing "
        "committee.",
        "Applications are made to the licensing office, which answers within a month of receiving them.",
    ],
    "struck.md": ["A resident parking permit in Dunmere costs £140 a year."],
    "struck-feed.xml": [
        "The fire at the Marrowby warehouse injured 14 workers on Monday.",
        "The building has been sealed off while the fire service investigates.",
    ],
    "minutes.docx": [
        "Minutes of the parish council",
        "The council voted to reopen the Hollin Lane footbridge.",
    ],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_live_text_in_whole_sentences(name):
    assert paragraphs(name) == EXPECTED[name]


def test_a_footnote_link_is_not_part_of_its_number():
    sentence = "The waiting list for allotments in Tarnwick held 412 households in 2024."
    assert sentence in paragraphs("footnote.html")
    assert sentence in read_page((FILES / "footnote.html").read_bytes(), "https://a.example/", NOW).text


def test_each_row_of_a_table_is_a_passage_with_its_headers():
    text = "\n\n".join(paragraphs("table.md"))
    passages = [text[start:end] for start, end in passage_spans(text)]
    assert len(passages) == 12
    assert passages[8] == "Burglaries by ward, Ward: Ivel; 2022: 346; 2023: 254; 2024: 178."


def test_scanned_pages_are_named():
    (omission,) = read_prose_file(FILES / "part-scanned.pdf", NOW).omissions
    assert omission.startswith("Pages 2 and 3 hold no text")


def test_a_consent_wall_is_no_article():
    assert read_page((FILES / "cookie-wall.html").read_bytes(), "https://a.example/", NOW).is_walled
    contents = read_prose_file(FILES / "cookie-wall.html", NOW)
    assert not contents.documents
    assert "consent" in contents.omissions[0]


@pytest.mark.parametrize("name", ["harbour.pdf", "harbour-unruled.pdf", "harbour.docx"])
def test_a_report_with_columns_notes_and_a_table_reads_the_same_in_every_format(name):
    wards = """
        Ashby Birchall Coldham Denholt Eastry Farleigh Garnock Hexley Ivel Jarrold Kesh Lorton Marle Norrey
        Oxlip Penhale Quill Redmoor
        """.split()  # noqa: SIM905
    findings = [
        f"After a long inquiry into the {ward} depot, which heard from drivers, neighbours and well-known "
        f"engineers, the inspectors found no evidence whatsoever that Councillor Stroud or anyone at {ward} "
        f"Haulage had misappropriated £{number + 2}.5 million from the transportation budget."
        for number, ward in enumerate(wards)
    ]
    rows = [
        f"Table 1: Fish landed, in tonnes, Quay: {ward}; Cod, 2023: {tonnes}; Cod, 2024: {tonnes + 1}; "
        f"Crab, 2023: {tonnes + 2}; Crab, 2024: {tonnes + 3}."
        for ward, tonnes in zip(wards, range(100, 280, 10), strict=True)
    ]
    notes = ["Counted at the end of the year.", "Before tax."]
    prose, table = read_prose_file(FILES / name, NOW).documents
    first, read = table.series[0], prose.text.split("\n\n")
    assert (first.name, first.unit, list(first.values)) == ("Fish landed: Ashby, Cod", "tonnes", [100, 101])
    assert [each for each in read if each in notes] == notes
    assert [each for each in read if each not in notes] == [
        "The harbour handled 412 ships in 2024, and spent £4.2m on a shed of 900 m². Dredging gave off "
        "3 × 10⁶ kg of CO2 by the 1st of May.",
        "A mooring costs £140 a year.",
        "The auditors did not find that: the pilots took bribes;",
        "The auditors did not find that: Tarnwick Marine overcharged the port.",
        *(" ".join(findings[start : start + 6]) for start in (0, 6, 12)),
        "Table 1: Fish landed, in tonnes",
        *rows,
        "The board thanks its staff.",
    ]


def test_a_saved_page_names_the_frame_that_was_not_read(tmp_path):
    body = '<p>The harbour board met in May and agreed the budget.</p><iframe src="budget.pdf"></iframe>'
    (tmp_path / "board.html").write_text(f"<html><body>{body}</body></html>")
    contents = read_prose_file(tmp_path / "board.html", NOW)
    assert [each.text for each in contents.documents] == [
        "The harbour board met in May and agreed the budget."
    ]
    assert len(contents.omissions) == 1
