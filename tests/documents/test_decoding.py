import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.documents.decoding import decode, decode_document

POLISH = "Władze Łodzi zamknęły szkołę, a śledztwo wciąż trwa"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Él pagó 5 € – “más” que Müller’s", "cp1252"),
        ("Él pagó más que Müller en el café", "cp850"),
        ("Władze Łodzi zamknęły szkołę", "cp1250"),
        ("Городской совет закрыл сорок школ в прошлом году", "cp1251"),
        ("市議会は昨年、四十の学校を閉鎖しました。", "cp932"),
        ("The mayor didn’t say that the café’s rent was “fair”.", "mac_roman"),
    ],
)
def test_code_pages_are_told_apart(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "The bypass cost £30 million to build.",
        "The fund held €3.6 billion in 2024.",
        "The mayor didn’t say that it was “fair”.",
        "claim,label\nThe café’s rent rose 5%,true\n",
        "São Paulo",
        "Zürich’s £5 fee",
        "½ of 5°C",
        "Orbán won",
    ],
)
def test_a_short_windows_file_reads_right(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_pound_sign_at_the_end_of_a_long_file_reads_right(encoding):
    text = "Rents rose again in the spring.\n" * 20_000 + "The fee is £40."
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_overrules_a_declared_charset(encoding):
    assert decode_document(POLISH.encode(encoding), "windows-1251") == POLISH


def test_a_declared_charset_settles_what_the_bytes_do_not():
    assert decode_document("Η Αθήνα ψήφισε".encode("cp1253"), "Windows-1253") == "Η Αθήνα ψήφισε"
    page = f'<?xml version="1.0" encoding="ISO-8859-2"?><a>{POLISH}</a>'
    assert decode_document(page.encode("iso8859-2"), "ISO-8859-1") == page
    page = '<meta charset="iso-8859-1"><p>“€40” für Zürich'
    assert decode_document(page.encode("cp1252")) == page


@pytest.mark.parametrize("label", ["utf-8", "no-such-set", "base64", "\0", ""])
def test_a_wrong_or_unknown_charset_is_ignored(label):
    assert decode_document("The café’s £5 fee".encode("cp1252"), label) == "The café’s £5 fee"


def test_stray_bytes_do_not_garble_utf8():
    assert decode("Zürich’s fee is ".encode() + b"\xa35") == "Zürich’s fee is £5"
    assert decode("Причал закрыт".encode()[:-1] + b"</a>") == "Причал закры</a>"


@given(st.binary(), st.none() | st.sampled_from(["cp932", "utf-16", "koi8-r"]))
def test_any_bytes_give_text_that_can_be_stored(data, label):
    decode_document(data, label).encode()


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_utf8_is_read_as_it_was_written(text):
    assert decode(text.encode()) == text
