import io

import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from teller.documents.pdf.reader import MAX_PAGES, read_pdf
from teller.errors import InputError

FIRST = [
    "The committee met on Monday and heard a long report from the county's own",
    "auditors, who after six months of work had been unable to establish whether",
]
REST = "Councillor Stroud took £40,000 from the roads budget."
WHOLE = " ".join([*FIRST, REST])


def pdf(*pages, **options):
    """Each page is a list of things to draw."""
    data = io.BytesIO()
    canvas = Canvas(data, pagesize=(595, 842), **options)
    for page in pages:
        for draw in page:
            canvas.saveState()
            draw(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def lines(*texts, x=72, y=700, size=11, mode=0, grey=0):
    def draw(canvas):
        canvas.setFillGray(grey)
        canvas.setFont("Helvetica", size)
        for number, text in enumerate(texts):
            canvas.drawString(x, y - number * 1.25 * size, text, mode=mode)

    return draw


def picture(canvas):
    from PIL import Image

    canvas.drawImage(ImageReader(Image.new("L", (2, 2), 200)), 0, 0, 595, 842)


def table(rows, y=600, columns=(72, 250, 350)):
    return [
        lines(cell, x=x, y=y - 18 * n)
        for n, row in enumerate(rows)
        for x, cell in zip(columns, row, strict=True)
    ]


def read(*pages):
    return read_pdf(pdf(*pages)).text.split("\n\n")


def foot(text):
    return lines(text, y=40)


def head(text):
    return lines(text, y=800)


CUTS = {
    "bare page numbers": ([foot("1")], [foot("2")]),
    "a running header": ([head("Audit committee")], [head("Audit committee")]),
    "a footer that is a sentence": ([foot("This paper is public.")], [foot("This paper is public.")]),
    "a header on one page only": ([], [head("Audit committee")]),
    "a numbered footer": ([foot("Minutes 2024 | 7")], [foot("Minutes 2024 | 8")]),
    "a footnote": ([lines("The county appoints them for five years.", y=80, size=8)], []),
    "a picture's caption": ([], [lines("Figure 2: The depot at dawn.", y=760)]),
    "a table": ([], table([("Ward", "2023", "2024"), ("Ashby", "1", "2"), ("Ivel", "3", "4")], y=780)),
    "a pulled quotation": ([], [lines("“We looked everywhere.”", y=760, size=20)]),
}


@pytest.mark.parametrize("cut", CUTS)
def test_a_sentence_is_whole_across_a_page_break_and(cut):
    below, above = CUTS[cut]
    assert WHOLE in read([lines(*FIRST, y=130), *below], [*above, lines(REST)])


def test_a_denial_on_a_short_last_line_keeps_what_it_denies():
    start = [FIRST[0], "auditors, who did not say"]
    assert read([lines(*start, y=130), foot("1")], [lines(REST), foot("2")]) == [" ".join([*start, REST])]


@pytest.mark.parametrize("order", ["by column", "right first", "by row"])
def test_columns_are_read_down_whatever_order_they_were_drawn_in(order):
    left = [
        "The inspectors came in May and took",
        "samples from each of the nine wells",
        "in the parish. They found no sign that",
    ]
    right = [
        "Ossery quarry had polluted any of the",
        "wells with arsenic, and they closed",
        "the case in June of the same year.",
    ]
    drawn = [
        lines(text, x=x, y=700 - 14 * n)
        for x, side in ((72, left), (300, right))
        for n, text in enumerate(side)
    ]
    places = {"by column": range(6), "right first": [3, 4, 5, 0, 1, 2], "by row": [0, 3, 1, 4, 2, 5]}[order]
    assert read([drawn[place] for place in places]) == [" ".join(left + right)]


def test_a_box_beside_the_text_stays_out_of_its_sentences():
    box = lines("Call us on", "weekdays.", x=480, y=700, size=9)
    assert read([lines(FIRST[0]), box, lines(FIRST[1], REST, y=686)]) == [WHOLE, "Call us on weekdays."]


def strike_out(canvas):
    from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName

    corners = PDFArray([70, 661, 250, 661, 70, 647, 250, 647])
    note = {"Subtype": PDFName("StrikeOut"), "Rect": PDFArray([70, 647, 250, 661]), "QuadPoints": corners}
    canvas._addAnnotation(PDFDictionary(note))


OLD = "Taxis must be painted yellow."
DEAD = {
    "a line": [lines(OLD, y=650), lambda canvas: canvas.line(72, 653, 220, 653)],
    "a thin bar": [lines(OLD, y=650), lambda canvas: canvas.rect(72, 653, 148, 0.6, stroke=0, fill=1)],
    "an annotation": [lines(OLD, y=650), strike_out],
    "a black box": [lines(OLD, y=650), lambda canvas: canvas.rect(70, 646, 160, 15, fill=1)],
    "no ink": [lines(OLD, y=650, mode=3)],
    "white ink": [lines(OLD, y=650, grey=1)],
    "off the page": [lines(OLD, y=900)],
}


@pytest.mark.parametrize("way", DEAD)
def test_struck_or_hidden_text_is_left_out(way):
    assert read([lines("Drivers need a licence."), *DEAD[way]]) == ["Drivers need a licence."]


LIVE = {
    "underlined": [lines(OLD), lambda canvas: canvas.line(72, 698.5, 220, 698.5)],
    "white on black": [lambda canvas: canvas.rect(70, 696, 160, 15, fill=1), lines(OLD, grey=1)],
    "the text of a scan": [picture, lines(OLD, mode=3)],
    "on its side": [lambda canvas: (canvas.rotate(90), canvas.drawString(100, -200, OLD))],
}


@pytest.mark.parametrize("way", LIVE)
def test_text_that_can_be_read_is_kept(way):
    assert read(LIVE[way]) == [OLD]


def test_a_mark_drawn_after_its_line_is_still_a_mark():
    drawn = [lines("The list held 412"), lines("households.", x=166), lines("17", x=155, y=704, size=7)]
    assert read(drawn) == ["The list held 412 households."]


def test_a_table_keeps_its_headers_over_a_page_that_does_not_repeat_them():
    first = table([("Ward", "2023", "2024"), ("Ashby", "150", "90"), ("Birchall", "163", "101")], y=120)
    second = table([("Ivel", "254", "178"), ("Kesh", "280", "200")], y=760)
    found = read([lines("Table 4: Burglaries", y=145), *first, foot("1")], [*second, foot("2")])
    assert found[-2] == "Table 4: Burglaries, Ward: Ivel; 2023: 254; 2024: 178."


def test_a_table_of_words_has_headers_too():
    rows = [("Member", "Party", "Vote"), ("Ann Lee", "Green", "For"), ("Bo Chan", "Labour", "Against")]
    assert read(table(rows))[-1] == "Member: Bo Chan; Party: Labour; Vote: Against."


def test_the_uneven_text_of_a_crooked_scan_is_read_in_its_lines():
    words = [
        lines(word, x=72 + 62 * place, y=700 - 16 * row + 0.6 * place, size=9 + row, mode=3)
        for row, text in enumerate(["The survey found no sign that", "Ossery quarry had leaked."])
        for place, word in enumerate(text.split())
    ]
    assert read([picture, *words]) == ["The survey found no sign that Ossery quarry had leaked."]


def test_a_scan_with_only_a_stamp_is_named_and_a_blank_page_is_not():
    prose = read_pdf(pdf([lines(REST)], [], [picture, foot("Received 3 May")], [picture], [picture]))
    assert [each.partition(" hold")[0] for each in prose.omissions] == ["Pages 3 to 5"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<html>Not found</html>", "not a PDF"),
        (lambda: pdf([lines(REST)], encrypt="secret"), "password"),
        (lambda: pdf([picture]), "OCR"),
        (lambda: pdf(*[[]] * (MAX_PAGES + 1)), "limit of 1,000 pages"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_pdf(make())
