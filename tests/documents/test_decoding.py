import pytest

from teller.documents.decoding import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Él pagó 5 € – “más” que Müller’s", "cp1252"),
        ("Él pagó más que Müller en el café", "cp850"),
        ("Władze Łodzi zamknęły szkołę", "cp1250"),
        ("Городской совет закрыл сорок школ в прошлом году", "cp1251"),
        ("市議会は昨年、四十の学校を閉鎖しました。", "cp932"),
    ],
)
def test_code_pages_are_told_apart(text, encoding):
    assert decode(text.encode(encoding)) == text
