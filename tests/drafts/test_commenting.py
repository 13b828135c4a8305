import io
import zipfile
from pathlib import Path

import pytest
from lxml import etree

from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.pipeline.drafts.commenting import with_comments
from teller.pipeline.drafts.files import read_draft
from tests.documents.test_word import docx, paragraph, run

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
QUOTE = {"text": "It cost £14m.", "source": "report.pdf", "where": "page 3", "url": None}


def results(data, *marks, kind="figure", quote=QUOTE):
    """Each mark is a sentence's number and the words whose last occurrence in it is claimed."""
    return [
        {
            "sentence": each.text,
            "paragraph": each.paragraph,
            "problems": [
                {"kind": kind, "claimed": words, "stated": None, "in_words": "Look again.", "quote": quote}
                | {"start": each.text.rindex(words), "end": each.text.rindex(words) + len(words)}
                for at, words in marks
                if at == number
            ],
        }
        for number, each in enumerate(read_draft(GivenFile("a.docx", data)).sentences)
    ]


def part(data, name):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{name}.xml"))


def marked(data):
    """The text, with a bracket at each end of each comment's range."""
    signs = {"commentRangeStart": "[", "commentRangeEnd": "]", "p": "|", "tab": "\t", "br": "/"}
    return "".join(
        each.text if each.tag == f"{W}t" else signs.get(etree.QName(each).localname, "")
        for each in part(data, "document").iter()
    )[1:]


def comments(data):
    return [
        (each.get(f"{W}author"), ["".join(line.itertext()) for line in each])
        for each in part(data, "comments")
    ]


def commented(data, *marks, **problem):
    copy = with_comments(GivenFile("a.docx", data), results(data, *marks, **problem))
    assert read_draft(GivenFile("a.docx", copy)) == read_draft(GivenFile("a.docx", data))
    return copy


def test_a_comment_is_anchored_on_the_claimed_words_and_quotes_the_source():
    copy = commented(docx(paragraph("It cost £4", run("0m in all", "<w:b/>"), ".")), (0, "£40m"))
    assert marked(copy) == "It cost [£40m] in all."
    assert comments(copy) == [
        ("Teller", ["Wrong (figure): Look again.", "report.pdf, page 3: “It cost £14m.”"])
    ]
    assert [
        each.getparent().getparent().findtext(f"{W}t") for each in part(copy, "document").iter(f"{W}b")
    ] == ["0m", " in all"]


@pytest.mark.parametrize(
    ("body", "marks", "expected"),
    [
        (paragraph("From 40 to 40."), [(0, "40")], "From 40 to [40]."),
        (
            paragraph("The fee was 40 pounds. The fee was 40 pounds."),
            [(1, "40")],
            "The fee was 40 pounds. The fee was [40] pounds.",
        ),
        (paragraph("It was 40.") * 3, [(1, "40")], "It was 40.|It was [40].|It was 40."),
        (paragraph("It  rose by 40."), [(0, "rose by 40"), (0, "by")], "It  [rose [by] 40]."),
        (paragraph("HEADLINE: Up 40") + paragraph("It rose."), [(0, "40")], "HEADLINE: Up [40]|It rose."),
        (paragraph("It was ", run("40 ", "<w:strike/>"), "40."), [(0, "40")], "It was 40 [40]."),
        (
            paragraph("It was", run("2", '<w:vertAlign w:val="superscript"/>'), " 2."),
            [(0, "2")],
            "It was2 [2].",
        ),
        (
            "<w:p><w:r><w:t>It was 4.</w:t><w:br/><w:t>It was 4.</w:t></w:r></w:p>",
            [(1, "4")],
            "It was 4./It was [4].",
        ),
        (
            paragraph(f"<w:hyperlink>{run('It was 40 in all')}</w:hyperlink>", "."),
            [(0, "40")],
            "It was [40] in all.",
        ),
    ],
    ids=range(9),
)
def test_the_right_occurrence_is_marked(body, marks, expected):
    assert marked(commented(docx(body), *marks)) == expected


def test_tracked_changes_and_earlier_comments_stay():
    changes = '<w:del w:id="1"><w:r><w:delText>40</w:delText></w:r></w:del>'
    changes += f'<w:ins w:id="2">{run("all of 40")}</w:ins>'
    copy = commented(commented(docx(paragraph("It was ", changes, ".")), (0, "was")), (0, "40"))
    assert marked(copy) == "It [was] all of [40]."
    body = part(copy, "document")
    assert ["".join(body.find(f".//{W}{tag}").itertext()) for tag in ("del", "ins")] == ["40", "all of 40"]
    assert len({each.get(f"{W}id") for each in part(copy, "comments")}) == 2


def test_cells_and_footnotes_are_found_and_other_parts_are_kept():
    data = (Path(__file__).parents[1] / "documents" / "files" / "harbour.docx").read_bytes()
    sentences = [each.text for each in read_draft(GivenFile("a.docx", data)).sentences]
    row = next(at for at, each in enumerate(sentences) if "271" in each)
    copy = commented(data, (row, "271"), (len(sentences) - 1, "tax"))
    assert "|270|[271]|272" in marked(copy)
    assert comments(copy)[1][1][0] == "About “tax”:"
    before, after = (zipfile.ZipFile(io.BytesIO(each)) for each in (data, copy))
    assert before.read("word/footnotes.xml") == after.read("word/footnotes.xml")


def test_a_text_box_is_marked_from_outside_since_word_allows_no_comment_in_one():
    inside = f"<w:txbxContent>{paragraph('It was 40.')}</w:txbxContent>"
    box = f"<w:r><w:pict><v:shape><v:textbox>{inside}</v:textbox></v:shape></w:pict></w:r>"
    copy = commented(docx(paragraph("Fares rose.", box)), (1, "40"))
    assert marked(copy) == "Fares rose.[|It was 40.]"


def test_a_sentence_that_is_not_in_the_file_still_gets_its_comment():
    data = docx(paragraph("Fares rose.") + paragraph("It was 40."))
    stale = [{**results(data, (1, "40"))[1], "sentence": "It is 40.", "paragraph": 7}]
    copy = with_comments(GivenFile("a.docx", data), stale)
    assert marked(copy) == "Fares rose.|[It was 40.]"
    assert comments(copy)[0][1][0] == "About “40”:"


def test_what_was_not_found_says_so():
    copy = commented(docx(paragraph("It was 40.")), (0, "It was 40."), kind="not_found", quote=None)
    assert comments(copy) == [("Teller", ["Not found: Look again."])]


def test_only_a_word_draft_takes_comments():
    with pytest.raises(InputError, match=r"a\.txt: .* only to a Word draft"):
        with_comments(GivenFile("a.txt", b"It was 40."), [])
