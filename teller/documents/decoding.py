"""Bytes to text, for feeds, web pages, and files saved by any editor or spreadsheet."""

import codecs
import re

_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "cp850",
    "cp874", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258",
    "iso8859-1", "iso8859-2", "iso8859-5", "iso8859-7", "iso8859-9", "iso8859-15", "koi8-r", "koi8-u",
    "cp932", "shift_jis", "euc-jp", "iso2022_jp_2", "gb18030", "big5", "cp949", "euc-kr",
)  # fmt: skip
# A short file gives chardet little to go on, so each score is weighted by how often the encoding is met.
_WEIGHTS = {"cp1252": 1.0, "mac-roman": 0.997, "cp850": 0.996, "cp1250": 0.9, "cp1251": 0.9}
_OTHER_WEIGHT = 0.8
# chardet scores letters, and would take the marks of English news for foreign ones: "£1m" for "Ł1m".
_ENGLISH_BYTES = "£€‘’“”–—…•éï\xa0".encode("cp1252") + bytes(range(128))
# As in browsers, each of these stands for the larger set that is really in use.
_SUPERSETS = {
    "ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030", "gbk": "gb18030",
    "euc_kr": "cp949", "shift_jis": "cp932", "shift_jis_2004": "cp932", "tis-620": "cp874",
}  # fmt: skip
# Latin-1 is left out, since it is what a server declares when it has not been told.
_LEGACY_CODEC = re.compile(r"cp|iso8859-(?!1$)|gb|big5|euc|koi8|mac|shift|tis")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")


def visible(text: str) -> str:
    """Without terminal colours, control characters and zero-width marks."""
    return _INVISIBLE.sub("", text)


def decode(data: bytes, declared_charset: str | None = None) -> str:
    """Never fails. `declared_charset` is an HTTP header's, and counts where the bytes are not Unicode."""
    from chardet import detect_all

    guesses = detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    best = max(
        guesses, key=lambda each: each["confidence"] * _WEIGHTS.get(str(each["encoding"]), _OTHER_WEIGHT)
    )
    encoding = best["encoding"] or "utf-8"
    if not encoding.startswith(("utf-16", "utf-32", "iso2022")):
        if encoding.startswith("utf-8") or _is_damaged_utf8(data):
            return data.decode("utf-8", errors="teller-stray-bytes").lstrip("\ufeff")
        is_english = len(guesses) > 1 and not data.translate(None, _ENGLISH_BYTES)
        encoding = _codec(declared_charset) or ("cp1252" if is_english else encoding)
    return data.decode(_SUPERSETS.get(encoding, encoding), errors="replace").lstrip("\ufeff")


def _codec(label: str | None) -> str | None:
    try:
        name = codecs.lookup(label or "").name
    except (LookupError, ValueError):
        return None
    return name if _LEGACY_CODEC.match(name) else None


def _is_damaged_utf8(data: bytes) -> bool:
    """Whether sound UTF-8 characters outnumber stray bytes. For chardet, one stray byte rules UTF-8 out."""
    sound = data.decode("utf-8", errors="ignore")
    return len(sound) - len(sound.encode("ascii", errors="ignore")) >= len(data) - len(sound.encode()) > 0


def _read_stray_bytes(error: UnicodeError) -> tuple[str, int]:
    """Amid UTF-8, these are pasted Windows text, or else the stump of a character that was cut short."""
    assert isinstance(error, UnicodeDecodeError)
    stray, before = error.object[error.start : error.end], error.object[error.start - 1 : error.start]
    is_stump = len(stray) > 1 or (stray >= b"\xc2" and not before.isascii())
    return "" if is_stump else stray.decode("cp1252", errors="replace"), error.end


codecs.register_error("teller-stray-bytes", _read_stray_bytes)
