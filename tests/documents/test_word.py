import io
import zipfile
from pathlib import Path

import pytest

from teller.documents.word import read_word
from teller.errors import InputError

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
STYLES = """
<w:style w:type="character" w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>
<w:style w:type="character" w:styleId="AlsoGone"><w:basedOn w:val="Gone"/></w:style>
<w:style w:type="character" w:styleId="Mark"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
"""


def docx(body):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(Path(__file__).with_name("files") / "minutes.docx") as model,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in ("[Content_Types].xml", "_rels/.rels"):
            archive.writestr(name, model.read(name))
        archive.writestr("word/document.xml", f"<w:document {SPACES}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/styles.xml", f"<w:styles {SPACES}>{STYLES}</w:styles>")
    return data.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


@pytest.mark.parametrize(
    "middle",
    [
        f"<w:del><w:r><w:delText>40</w:delText></w:r></w:del><w:ins>{run('14')}</w:ins>",
        f"<w:moveFrom>{run('40')}</w:moveFrom><w:moveTo>{run('14')}</w:moveTo>",
        run("40", "<w:strike/>") + run("14", '<w:strike w:val="0"/>'),
        run("40", "<w:dstrike/>") + run("14"),
        run("40", "<w:vanish/>") + run("14"),
        run("40", '<w:rStyle w:val="AlsoGone"/>')
        + run("14", '<w:rStyle w:val="Gone"/><w:strike w:val="0"/>'),
        run("14") + run("2", '<w:vertAlign w:val="superscript"/>'),
        run("14") + run("2", '<w:rStyle w:val="Mark"/>'),
        run("14") + run("2", '<w:position w:val="8"/>'),
        f"<w:sdt><w:sdtContent>{run('1')}</w:sdtContent></w:sdt>{run('4', '<w:b/>')}",
    ],
)
def test_only_the_live_number_is_read(middle):
    assert read_word(docx(paragraph("It injured ", middle, " workers."))).text == "It injured 14 workers."


def test_a_text_box_and_a_page_break_leave_their_sentence_whole():
    box = f"<v:textbox><w:txbxContent>{paragraph('Call us today.')}</w:txbxContent></v:textbox>"
    box = f"<w:r><w:pict><v:shape>{box}</v:shape></w:pict></w:r>"
    body = paragraph("They found no ", box, "sign that") + paragraph(
        '<w:r><w:br w:type="page"/></w:r>', "Ossery quarry leaked."
    )
    assert read_word(docx(body)).text == "They found no sign that Ossery quarry leaked.\n\nCall us today."


def test_a_deleted_row_is_left_out_of_its_table():
    def row(*cells, properties=""):
        written = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{written}</w:tr>"

    rows = row("Ward", "Homes") + row("Ivel", "90", properties="<w:del/>") + row("Ivel", "86")
    assert read_word(docx(f"<w:tbl>{rows}</w:tbl>")).text == "Ward: Ivel; Homes: 86."


def test_an_embedded_file_is_named():
    assert read_word(docx(paragraph("Agreed.") + "<w:altChunk/>")).omissions == [
        "Embedded files were not read: it has 1."
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"Minutes", "cannot be read as a Word file"),
        (lambda: docx("")[:60] + b"\xff" * 40 + docx("")[100:], "cannot be read as a Word file"),
        (lambda: docx("<w:p>"), "cannot be read as a Word file"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        (lambda: docx(" " * 21_000_000), "limit of 20 MB"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_word(make())
