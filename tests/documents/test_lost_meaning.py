"""Denials, corrections and figures that a layout could separate from their text, in each format."""

import io
import zipfile

import pytest

from teller.documents.markdown import read_markdown
from teller.documents.pdf.reader import read_pdf
from teller.documents.plain import plain_body
from teller.documents.text_files import read_text
from teller.documents.word import read_word
from teller.ingest.pages import read_page, read_saved_page, unread_parts
from teller.text.notices import is_correction, is_withdrawal
from tests.conftest import NOW
from tests.documents.test_marked_up_text import FILLER, URL, page
from tests.documents.test_pdf import foot, head, lines, pdf, picture, read, table
from tests.documents.test_word import SPACES, docx, paragraph, run


def word(*paragraphs):
    return read_word(docx("".join(paragraphs))).text.split("\n\n")


def saved(body, head=""):
    text = read_saved_page(page(body, head), URL, NOW).text
    return [each for each in text.split("\n\n") if each not in FILLER]


@pytest.mark.parametrize("mark", ['<w:br w:type="page"/>', '<w:br w:type="column"/>', "<w:cr/>", "<w:ptab/>"])
def test_a_break_in_a_word_paragraph_parts_words(mark):
    assert word(paragraph("It did not", f"<w:r>{mark}</w:r>", "pay.")) == ["It did not pay."]


def test_a_header_that_the_footer_repeats_does_not_cut_a_text_file():
    text = (
        "They saw no sign that\n\nAudit 2024 | Page 1\n\fAudit 2024\n\nAnn Roe lied.\n\nAudit 2024 | Page 2"
    )
    assert read_text(text).text == "They saw no sign that Ann Roe lied."


def test_a_header_on_one_page_of_a_text_file_follows_the_sentence():
    text = "The auditors told the committee that they saw no sign that\n\fAnnual Audit\n\nAnn Roe lied.\n"
    assert read_text(text).text.endswith("no sign that Ann Roe lied.\n\nAnnual Audit")


@pytest.mark.parametrize(
    "first",
    [
        ["The panel met on Monday and heard from them all. Nobody on", "the panel thinks"],
        ["The panel met on Monday and heard from them all. It is mere", "gossip to say"],
    ],
)
def test_a_page_ended_by_hand_leaves_its_sentence_whole(first):
    whole = " ".join([*first, "Ann Roe lied."])
    assert read([lines(*first)], [lines("Ann Roe lied.")]) == [whole]
    assert read_text("\n".join(first) + "\n\fAnn Roe lied.").text == whole


def test_a_denial_that_awaits_its_clause_is_joined_and_a_headline_is_not():
    assert word(paragraph("Nobody thinks"), paragraph("Ann Roe lied.")) == ["Nobody thinks Ann Roe lied."]
    assert len(word(paragraph("No sign of fraud, inquiry finds"), paragraph("Ann Roe was cleared."))) == 2


@pytest.mark.parametrize(
    ("before", "after", "opening"),
    [
        ("## Complaints that were dismissed", "", "Complaints that were dismissed: "),
        ("## Unfounded claims\n\nThe panel met in May.", "", "Unfounded claims: "),
        ("What we did not find", "", "What we did not find: "),
        ("None of the following is true.", "", "None of the following is true: "),
        ("We heard two things.", "None of the above was proved.", "None of the above was proved: "),
        ("## Allegations upheld", "", ""),
        ("## Allegations not upheld\n\nThere were none.\n\n## Allegations upheld", "", ""),
        ("Turnout did not fall below 40%.", "", ""),
        ("They did not meet the following day.", "", ""),
    ],
)
def test_a_list_keeps_the_heading_or_sentence_that_rejects_it(before, after, opening):
    text = f"The inquiry is over.\n\n{before}\n\n- Roe lied.\n- Poe stole.\n\n{after}"
    for reader in (read_markdown, read_text):
        assert {f"{opening}Roe lied.", f"{opening}Poe stole."} <= set(reader(text).text.split("\n\n"))


def test_a_title_that_rejects_a_list_is_repeated_too():
    assert read_markdown("# Claims not upheld\n\n- Roe lied.").text.endswith("Claims not upheld: Roe lied.")


def test_an_opening_in_a_pdf_is_not_joined_to_the_bullet_above():
    drawn = [
        lines("These claims were not upheld:", y=725),
        lines("• The mayor took a bribe.", "• The clerk burned the records."),
        lines("We found no sign that", y=661),
        *(
            lines(text, y=636 - 25 * n)
            for n, text in enumerate(["(a) he stole;", "(b) she lied;", "(c) it sank."])
        ),
    ]
    assert read(drawn)[1:3] == [
        "These claims were not upheld: The clerk burned the records.",
        "We found no sign that he stole;",
    ]


MARKED = [lines("It built 10", size=12), lines("2", x=126, y=705, size=7), lines("shops.", x=134, size=12)]


def test_footnotes_with_hanging_numbers_are_not_a_table():
    second = [lines("It sold 86", y=670, size=12), lines("3", x=125.5, y=675, size=7)]
    notes = [lines("2", "3", y=90, size=9), lines("4 were kiosks.", "Provisional.", x=92, y=90, size=9)]
    assert read([*MARKED, *second, *notes]) == [
        "It built 10 shops.",
        "It sold 86",
        "4 were kiosks.",
        "Provisional.",
    ]


def test_a_numbered_table_under_a_power_is_still_a_table():
    rows = [("Rank", "Ward", "Homes"), ("1", "Ash", "40"), ("2", "Elm", "30"), ("3", "Oak", "20")]
    assert "Rank: 2; Ward: Elm; Homes: 30." in read([*MARKED, *table(rows, columns=(72, 110, 200))])[2]


def test_a_chart_s_scale_and_legend_are_not_a_table_but_falling_ranks_are():
    scale = [lines(str(4 - n), y=600 - 20 * n) for n in range(5)]
    legend = [lines(name, x=400, y=602 - 20 * n) for n, name in enumerate(["Ash", "Elm", "Oak", "Yew"])]
    assert not any(": " in each for each in read([*scale, *legend]))
    rows = [("Score", "Ward"), ("4", "Ash"), ("3", "Elm"), ("2", "Oak"), ("1", "Yew")]
    assert "Ward: Elm; Score: 3." in read(table(rows, columns=(72, 400)))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('It hired 23<span style="vertical-align:top">8</span> staff.', "It hired 23 staff."),
        ('It hired 23<span style="vertical-align:0.4em">8</span> staff.', "It hired 23 staff."),
        ('It hired 23<span class="up">8</span> staff.', "It hired 23 staff."),
        ('It hired <span style="vertical-align:top">23</span> staff.', "It hired 23 staff."),
        ('It cost £<span style="vertical-align:top">23</span>.', "It cost £23."),
        ("It is 3<sup>3</sup>/<sub>4</sub> miles.", "It is 3 3/4 miles."),
        ("It is ¹⁄₂ a mile.", "It is 1/2 a mile."),
        ('<span style="display:flex"><span>12</span><span>15</span></span>', "12 15"),
    ],
)
def test_styles_do_not_join_numbers(body, text):
    assert saved(f"<p>{body}</p>", "<style>.up{position:relative;top:-4px}</style>") == [text]


@pytest.mark.parametrize(
    "parts",
    [
        ('role="grid"', 'role="row"', 'role="gridcell"'),
        ('style="display:table"', 'style="display:table-row"', 'style="display:table-cell"'),
    ],
)
def test_a_table_made_of_other_elements_has_its_headers(parts):
    grid, row, cell = parts
    rows = "".join(
        f"<div {row}>{''.join(f'<span {cell}>{text}</span>' for text in texts)}</div>"
        for texts in [("Ward", "2023", "2024"), ("Ash", "12", "15")]
    )
    assert plain_body(f"<div {grid}><p>Fines are up.</p><div>{rows}</div></div>").split("\n\n") == [
        "Fines are up.",
        "Ward: Ash; 2023: 12; 2024: 15.",
    ]


def tabbed(text):
    return paragraph("<w:r><w:tab/></w:r>".join(map(run, text.split("\t"))))


def test_a_word_table_made_with_tabs_has_its_headers_and_numbered_paragraphs_do_not():
    rows = ["Ward\t\t2023\t2024", "Ash\t\t12\t15", "Elm Park\t20\t21"]
    assert word(*map(tabbed, rows)) == [
        "Ward: Ash; 2023: 12; 2024: 15.",
        "Ward: Elm Park; 2023: 20; 2024: 21.",
    ]
    assert word(*map(tabbed, ["1.\tIt met.", "2.\tIt voted.", "3.\tIt rose."]))[1] == "2. It voted."


@pytest.mark.parametrize("reader", [read_page, read_saved_page])
@pytest.mark.parametrize(
    "notice",
    [
        "<footer><p>Correction: the rise is 2%.</p></footer></article>",
        "</article><aside><h3>Correction</h3><p>the rise is 2%.</p></aside>",
    ],
)
def test_a_correction_outside_the_article_s_body_is_kept_once(reader, notice):
    comments = '<div class="comments"><p>Correction: you are all fools.</p></div>'
    html = page("", '<meta property="og:type" content="article">').replace(
        b"</article>", (notice + comments).encode()
    )
    text = reader(html, URL, NOW).text
    assert text.count("the rise is 2%.") == 1
    assert "fools" not in text


def test_a_withdrawal_in_a_page_header_is_kept_with_a_warning():
    notice, data = "This guidance was withdrawn on 3 May", io.BytesIO(docx(paragraph("It opens.")))
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("word/header1.xml", f"<w:hdr {SPACES}>{paragraph(notice)}</w:hdr>")
    for prose in (
        read_word(data.getvalue()),
        read_pdf(pdf([head(notice), lines("It opens.")], [head(notice), lines("It shuts.")])),
        read_text(f"{notice}\n\nIt opens.\n\f{notice}\n\nIt shuts."),
    ):
        assert prose.text.startswith(f"{notice}\n\nIt opens.")
        assert prose.omissions == [f'Its pages are marked "{notice}": check that it still holds.']


def test_what_is_taken_for_a_notice():
    assert all(map(is_withdrawal, ["SUPERSEDED", "[Withdrawn] Fees", "Fees | Revoked on 3 May"]))
    assert not any(map(is_withdrawal, ["Cancelled operations, 2024", "CANCELLED OPERATIONS", "Draft"]))
    assert is_correction("This article was amended on 3 May. The rise is 2%.")
    assert not is_correction("Corrections: if you spot an error, email us.")
    assert not is_correction("Corrections officers went on strike. They want more pay.")


def test_another_form_of_a_word_decides_its_hyphen():
    assert read_text("He re-\nsigned. Re-signing him cost £4.").text.startswith("He re-signed.")
    assert read_text("He re-\nsigned. It was a shock.").text.startswith("He resigned.")


def test_a_scan_that_bears_only_stamps_is_reported():
    stamps = [
        head("Case 1:24-cv-00001 Document 12 Filed 03/04/24 by the clerk of the district court"),
        foot("Released under the Freedom of Information Act 2000, reference 2024/0001."),
    ]
    (omission,) = read_pdf(pdf([lines("It is attached.")], [picture, *stamps])).omissions
    assert omission.startswith("Page 2 holds no text, only a picture")


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ('<iframe src="results.html"></iframe>', "Embedded pages or files were not read: it has 1."),
        ('<img src="a.png" style="width:900px;height:1300px">', "Pictures large enough"),
        ('<div class="comments"><p>The site floods.</p></div>', "A section of comments"),
        ('<div class="comments"><p class="comment">Rubbish.</p></div>', None),
        ('<iframe src="https://video.example/1"></iframe><img src="a.png" width=1600 height=900>', None),
    ],
)
def test_what_a_saved_page_leaves_unread_is_named(body, warning):
    assert [each.startswith(warning) for each in unread_parts(page(body))] == [True] * bool(warning)


def test_officials_comments_are_kept():
    assert "It floods." in saved(
        '<h2>Comments from the auditor</h2><div id="comments"><p>It floods.</p></div>'
    )
    assert saved('<div id="comments"><h2>2 comments</h2><p>Rubbish.</p></div>') == []
