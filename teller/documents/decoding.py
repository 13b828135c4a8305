"""Bytes to text, for files saved by any editor or spreadsheet."""

import codecs
import re

_SAMPLE_BYTES = 200_000
# In order of preference: Windows, Excel for Mac, the DOS prompt, and Windows in central Europe.
_LATIN_CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_CODE_PAGES = ["cp1251", "cp1253", "cp1255", "cp1256", "koi8_r", "cp932", "gb18030", "cp949", "cp950"]
# What text read in the wrong code page is full of, and real text nearly never holds.
_IMPLAUSIBLE = (
    r"[\ufffd\x80-\x9f\xad─-▟ƒˆ˜¤¦¨¯´¸¬†‡‰‹›∂-≥◊ﬁﬂı˘-˝ˇ¶‗ÐÞðþÿŸ\uf8ff]"
    r"|(?<=[a-z.,!?])[À-ÖØ-ÞĀĂĄĆČĎĐĘĚŁŃŇŐŒŘŚŞŠŤŮŰŹŻŽ]"
    r"|(?<=[^\W\d])[¡-¶¸-¿×÷‚„“”‘•™€](?=[^\W\d])"
    r"|(?<!\w)[À-ÖØ-Þ](?=[A-Z][a-z]|\d)|(?<!\w)[ß-ÿ](?=[A-Z\d])|(?<=[.,!?\d])[ß-ÿ]"
    r"|(?<= )[ÒÓÔÕÑÊùûñ](?= )|(?<=[a-z])[‚„ˆ¢£¥¡¿]"
)
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")


def visible(text: str) -> str:
    """Without terminal colours, control characters and zero-width marks."""
    return _INVISIBLE.sub("", text)


def decode(data: bytes) -> str:
    """Never fails: the encoding is taken from the byte-order mark, or else from what reads as text."""
    if wide := _wide_encoding(data):
        return data.decode(wide, errors="replace").lstrip("\ufeff")
    text = data.decode("utf-8", errors="surrogateescape").lstrip("\ufeff")
    stray = re.compile("[\udc80-\udcff]")
    if not stray.search(text):
        return text
    sample = text[:_SAMPLE_BYTES]
    sound = len(re.findall("[\x80-\ud7ff\ue000-\U0010ffff]", sample))
    if data.startswith(codecs.BOM_UTF8) or sound >= max(1, len(stray.findall(sample)) * 0.8):
        # UTF-8 into which some Windows text was pasted.
        return stray.sub(lambda byte: bytes([ord(byte[0]) - 0xDC00]).decode("cp1252", "replace"), text)
    return data.decode(_code_page(data), errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows in the zero that is half of every Latin letter, digit and space.
    head = data[:2000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) / 20, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _code_page(data: bytes) -> str:
    first = re.search(rb"[\x80-\xff]", data)
    sample = data[max(0, first.start() - 100) if first else 0 :][:_SAMPLE_BYTES]
    # Latin alphabets scatter their accents; other scripts fill whole words with high bytes.
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if in_runs > max(7, len(re.findall(rb"[\x80-\xff]", sample)) / 3):
        from charset_normalizer import from_bytes

        if best := from_bytes(sample, cp_isolation=_OTHER_CODE_PAGES).best():
            return best.encoding
    return min(
        _LATIN_CODE_PAGES, key=lambda page: len(re.findall(_IMPLAUSIBLE, sample.decode(page, "replace")))
    )
