import io
import json
import logging
import tempfile
import textwrap
from pathlib import Path

import docx
import openpyxl
import pytest
from reportlab.pdfgen.canvas import Canvas

from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.pipeline.drafts import files
from teller.pipeline.drafts.files import given_file, read_draft, read_files, read_reference
from tests.conftest import NOW

SAMPLES = Path(__file__).parents[1] / "documents" / "files"
LEAD = "The council will close three libraries next year, its leader Jane Okafor said on Monday in Tarnwick."
SECOND = "Residents said that they had not been asked. Some of them have used the Ashby branch for 40 years."
STORY = [
    ("headline", "No money for libraries"),
    ("text", LEAD),
    ("caption", "The Ashby branch opened in 1931."),
    ("heading", "No end in sight"),
    ("text", SECOND),
    ("text", "The auditors did not find that:"),
    ("text", "books were sold;"),
    ("text", "fines were waived."),
    ("text", "“We lost [300],” she said."),
]
TYPED = f"""No money for libraries
{LEAD}
Caption: The Ashby branch opened in 1931.
No end in sight
{SECOND}
The auditors did not find that:
- books were sold;
- fines were waived.
“We lost [300],” she said.
"""
MARKDOWN = f"""# No money for libraries

{LEAD}

![The Ashby branch opened in 1931.](ashby.jpg)

## No end in sight

{SECOND}

The auditors did not find that:

- books were sold;
- fines were waived.

> “We lost [300],” she said.
"""
HTML = f"""<h1>No money for libraries</h1><p>{LEAD}</p>
<figure><img src="a.jpg"><figcaption>The Ashby branch opened in 1931.</figcaption></figure>
<h2>No end in sight</h2><p><a href="/asked">{SECOND}</a></p><p>The auditors did not find that:</p>
<ul><li>books were sold;</li><li>fines were waived.</li></ul><aside>“We lost [300],” she said.</aside>"""
PAGE = f"""<html><head><title>No money for libraries | Tarnwick Post</title></head><body>
<header><h1><a href="/">Tarnwick Post</a></h1>
<nav><a href="/sport">Sport and other news today.</a></nav></header>
<main><article>{HTML}<p>Related: Ten books that you must read</p></article>
<div><h2>Most read</h2><p>Sign up for our newsletter, which is sent every day.</p></div></main>
<footer><p>All rights are reserved by the publisher.</p></footer></body></html>"""


def given(name, content):
    return GivenFile(name, content.encode() if isinstance(content, str) else content)


def parts(name, content):
    return [(each.part, each.text) for each in read_draft(given(name, content)).paragraphs]


def quotes(name, content):
    return [(each.where, each.text) for each in read_reference(given(name, content), NOW).paragraphs]


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def word_story():
    document = docx.Document()
    styles = {"headline": "Title", "heading": "Heading 2", "caption": "Caption"}
    for part, text in STORY:
        document.add_paragraph(text, "List Bullet" if text[0].islower() else styles.get(part))
    return saved(document)


def pdf(*pages):
    canvas = Canvas(data := io.BytesIO())
    for lines in pages:
        for number, line in enumerate(lines):
            canvas.drawString(72, 720 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def wrapped(width, gap):
    return gap.join(textwrap.fill(line, width) for line in TYPED.splitlines())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", lambda: TYPED),
        ("A.TXT", lambda: TYPED.replace("\n", "\r\n\r\n").encode("cp1252")),
        ("a.txt", lambda: wrapped(60, "\n\n")),
        ("a.txt", lambda: wrapped(72, "\n")),
        ("a.md", lambda: MARKDOWN),
        ("a.md", lambda: "\n".join(textwrap.fill(line, 60) for line in MARKDOWN.splitlines())),
        ("a.md", lambda: TYPED.replace("waived.\n", "waived.\n\n")),
        ("a.html", lambda: HTML),
        ("a.html", lambda: PAGE),
        ("a.docx", word_story),
    ],
)
def test_a_story_is_read_whole_and_in_its_own_words_from_each_format(name, content):
    assert parts(name, content()) == STORY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fares rose by 9% in May", ["text"]),
        ("Fares rose.\nNobody knows why.", ["text", "text"]),
        ("“Fares rose.”\nNobody knows why.", ["text", "text"]),
        ("Why did fares rise?\nNobody knows.", ["headline", "text"]),
        ("What the council voted for\nThe vote was close.", ["headline", "text"]),
        ("By Jane Smith\nFares rose in May.\nENDS", ["text", "text", "text"]),
        ("SLUG: fares\nFares up\nBy Jane Smith | The Post\nThey rose.", ["text", "headline", "text", "text"]),
        (
            "Fares rose.\nHEADLINE: Fares up.\nStandfirst: A bad year\nIt was.",
            ["text", "headline", "text", "text"],
        ),
        ("Headline:\nFares up.\n[CAPTION: A bus]\nPhoto: Jo Bloggs", ["headline", "caption", "caption"]),
    ],
)
def test_a_headline_is_labelled_or_is_a_first_line_with_no_full_stop(text, expected):
    read = parts("a.txt", text)
    assert [part for part, _ in read] == expected
    assert not any(
        word in line.lower() for _, line in read for word in ("headline", "caption", "standfirst", "]")
    )


def test_a_short_draft_in_markdown_keeps_a_line_for_each_paragraph_apart_from_its_headline():
    assert parts("a.md", "Fares up\nThe fare rose in May.\nCaption: A bus.") == [
        ("headline", "Fares up"),
        ("text", "The fare rose in May."),
        ("caption", "A bus."),
    ]


def test_a_pdf_draft_has_its_sentences_whole_across_pages():
    read = parts("a.pdf", (SAMPLES / "harbour.pdf").read_bytes())
    assert read[0] == ("headline", "Annual report of Tarnwick Harbour")
    assert ("text", "the pilots took bribes;") in read


@pytest.mark.parametrize(
    "stamp",
    ["1/2/27, 3:33 AM", "20 Nov 2019 08:00 GMT", "Nov. 19, 2019 8:03 am ET", "https://post.test/a", "1/1"],
)
def test_what_a_site_or_a_printout_stamps_on_a_story_is_left_out(stamp):
    assert parts("a.html", PAGE.replace("<figure>", f"<h3>{stamp}</h3><figure>")) == STORY
    assert parts("a.pdf", pdf([stamp, "", "", "It shut on 20 Nov 2019 08:00 GMT."])) == [
        ("text", "It shut on 20 Nov 2019 08:00 GMT.")
    ]


def test_a_sites_label_for_screen_readers_is_no_part_of_a_caption():
    assert parts("a.html", PAGE.replace("<figcaption>", "<figcaption><span>Image caption</span> ")) == STORY
    assert parts("a.txt", "Image caption errors rose.") == [("text", "Image caption errors rose.")]


def test_xml_that_is_not_statistics_is_refused_with_the_cause():
    with pytest.raises(InputError, match=r"feed\.xml: .* only as statistics"):
        quotes("feed.xml", "<rss><channel/></rss>")


def test_each_sentence_of_a_pdf_has_the_page_that_it_starts_on():
    first = ["The harbour handled 412 ships in the year. The inspectors who came in May found that the"]
    assert quotes("r.pdf", pdf(first, ["quay was sound. The board met twice."], [], ["Fees rose."])) == [
        ("page 1", f"{first[0]} quay was sound."),
        ("page 2", "The board met twice."),
        ("page 4", "Fees rose."),
    ]


def test_a_table_in_a_document_gives_series_and_rows_with_their_own_pages():
    reference = read_reference(given("r.pdf", (SAMPLES / "harbour.pdf").read_bytes()), NOW)
    assert len(reference.series) == 36
    assert len({each.where for each in reference.paragraphs if "Quay: " in each.text}) == 2


@pytest.mark.parametrize(("name", "content"), [("r.md", MARKDOWN), ("r.html", PAGE), ("r.txt", TYPED)])
def test_a_document_keeps_its_title_and_captions(name, content):
    read = quotes(name, content)
    assert read[:2] == [("paragraph 1", "No money for libraries"), ("paragraph 2", LEAD)]
    assert "opened in 1931" in read[2][1]
    assert "The auditors did not find that: books were sold;" in [text for _, text in read]


def test_nothing_is_left_out_for_want_of_trust():
    assert len(quotes("r.md", "# Fact check: Did the mayor sell the hall?\n\nNo, she did not.")) == 2
    assert quotes("data.csv", "claim,speaker\nThe mayor sold the town hall,Bob\n") == [
        ("row 2", "claim: The mayor sold the town hall; speaker: Bob.")
    ]


def test_rows_have_their_headers_and_the_numbers_that_a_spreadsheet_shows():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Pay"
    for row in [["Top salaries"], [], ["Name", "Salary"], ["Ann Lee", 90000], ["Old", 1], ["Bo Ray", 80000]]:
        sheet.append(row)
    sheet.row_dimensions[5].hidden = True
    assert quotes("pay.xlsx", saved(book)) == [
        ("sheet Pay, row 4", "Top salaries, Name: Ann Lee; Salary: 90000."),
        ("sheet Pay, row 6", "Top salaries, Name: Bo Ray; Salary: 80000."),
    ]
    rows = json.dumps([{"name": "Ann Lee", "salary": 90000}, {"name": "Bo Ray", "salary": 80000}])
    assert quotes("top_pay.json", rows)[1] == ("row 2", "top pay, name: Bo Ray; salary: 80000.")


def test_a_figure_with_two_readings_is_not_guessed_in_silence():
    table = "Year,Burglaries\n2023,1.210\n2024,1.150\n"
    assert read_reference(given("crime.csv", table), NOW).omissions == [
        "The point in 1.210 was read as a decimal point."
    ]
    (unsure,) = read_reference(given("crime.csv", table.replace(",", ";")), NOW).omissions
    assert "1.210 may part decimals or thousands" in unsure


def test_a_long_table_keeps_its_series_and_gives_way_to_documents(monkeypatch):
    monkeypatch.setattr(files, "MAX_REFERENCE_WORDS", 60)
    table = "Year,Burglaries\n" + "".join(f"{year},{year - 1900}\n" for year in range(1990, 2025))
    _, (rows, report) = read_files(
        given("a.txt", LEAD), [given("crime.csv", table), given("r.txt", SECOND)], NOW
    )
    assert [each.text for each in report.paragraphs] == [SECOND]
    assert len(rows.series[0].values) == 35
    assert f"rows after {rows.paragraphs[-1].where} are past the limit" in rows.omissions[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("story", "Words.", "no ending .* .docx"),
        ("story.rtf", "Words.", "does not read a .rtf file .* .pdf"),
        ("story.csv", "a,b", "does not read a .csv file as a draft"),
        ("story.txt", " \n", "no text"),
        ("story.html", "", "no text"),
        ("story.docx", "Words.", "cannot be read as a Word file"),
        ("story.pdf", "Words.", "not a PDF"),
        ("story.txt", "%PDF-1.4", "not plain text"),
        ("story.txt", "Fares rose. " * 5_001, "limit of 10,000 words"),
        ("story.md", "Fares rose. " * 50_000, "limit of 10,000 words"),
    ],
    ids=lambda each: each[:20],
)
def test_a_draft_that_cannot_be_read_is_named_with_the_cause(name, content, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read_draft(given(name, content))


def test_html_with_no_tags_is_still_read():
    assert parts("a.html", "Fares rose in May.") == [("text", "Fares rose in May.")]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_REFERENCES", 1, "limit of 1"),
        ("MAX_FILE_BYTES", 50, "r.txt: It is over the limit"),
        ("MAX_TOTAL_BYTES", 150, "in all"),
        ("MAX_REFERENCE_WORDS", 30, "r.txt: It takes the documents past the limit of 30 words"),
    ],
)
def test_limits(monkeypatch, limit, value, cause):
    monkeypatch.setattr(files, limit, value)
    with pytest.raises(InputError, match=cause):
        read_files(given("a.txt", "Fares rose."), [given("r.txt", SECOND)] * 2, NOW)


def test_a_path_is_checked_before_it_is_read(tmp_path):
    (tmp_path / "a.txt").write_text("Fares rose.")
    assert given_file(tmp_path / "a.txt") == given("a.txt", "Fares rose.")
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    for name, cause in [("big.txt", "limit of 20 MB"), ("gone.txt", "no file at"), ("", "is a folder")]:
        with pytest.raises(InputError, match=cause):
            given_file(tmp_path / name)


def test_reading_leaves_no_file_and_no_log_and_opens_no_file_of_the_same_name(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    listed = tmp_path / "metadata.json"
    listed.write_text('[{"filename": "crime.csv", "title": "From the disk"}]')
    caplog.set_level(logging.INFO)
    against = [
        given("p.html", PAGE),
        given("r.pdf", pdf([LEAD])),
        given("crime.csv", "Year,Burglaries\n2023,5\n2024,7"),
    ]
    _, references = read_files(given("a.docx", word_story()), against, NOW)
    assert references[2].series[0].title == "Burglaries"
    assert list(tmp_path.iterdir()) == [listed]
    assert not caplog.text


def test_an_unforeseen_fault_does_not_quote_the_file(monkeypatch):
    monkeypatch.setattr(files, "draft_in", lambda file, _: int(file.content))
    with pytest.raises(InputError, match=r"^a\.txt: It cannot be read \(ValueError\): save") as raised:
        read_draft(given("a.txt", LEAD))
    assert raised.value.__suppress_context__
    assert "council" not in str(raised.value)
