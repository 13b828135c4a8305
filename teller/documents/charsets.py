"""Bytes to text, when the declared character set may be missing or wrong."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"<\x00", "utf-16-le"),
    (b"\x00<", "utf-16-be"),
)
_DECLARATION = re.compile(
    rb"""<(?:\?xml|meta)\s[^<>]{0,200}?(?:encoding|charset)\s*=\s*["']?([\w.:-]+)""", re.I
)
# As in browsers, each of these labels stands for the larger set that is really in use.
_SUPERSETS = {
    "ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030", "gbk": "gb18030",
    "euc_kr": "cp949", "shift_jis": "cp932", "big5": "cp950", "tis-620": "cp874",
}  # fmt: skip
_LEGACY = ("cp", "iso", "gb", "big5", "euc", "koi8", "mac", "shift")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")


def decode_document(data: bytes, header_charset: str | None = None) -> str:
    for mark, charset in _MARKS:
        if data.startswith(mark):
            return data.decode(charset, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    declaration = _DECLARATION.search(data[:4096])
    labels = [declaration[1].decode() if declaration else None, header_charset]
    # Latin-1 is what software says when it has not been told, so any other label is more likely to be meant.
    declared = sorted(filter(None, map(_legacy_charset, labels)), key=lambda charset: charset == "cp1252")
    if declared and declared[0].startswith("iso2022"):
        return data.decode(declared[0], errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    valid = data.decode("utf-8", errors="ignore")
    good = len(valid) - len(valid.encode("ascii", errors="ignore"))
    bad = len(data) - len(valid.encode())
    if good >= bad * (2 if declared else 1):
        return _STRAY_BYTES.sub(_mend_stray, data.decode("utf-8", errors="surrogateescape"))
    return data.decode(declared[0] if declared else _guess(data), errors="replace")


def _legacy_charset(label: str | None) -> str | None:
    try:
        name = codecs.lookup(re.sub(r"(?i)^(x-)?windows-", "cp", label or "")).name
    except (LookupError, ValueError):
        return None
    name = _SUPERSETS.get(name, name)
    return name if name.startswith(_LEGACY) else None


def _mend_stray(match: re.Match[str]) -> str:
    """Amid UTF-8, a stray byte is either pasted Windows text or the stump of a character that was cut."""
    stray = match[0].encode("utf-8", errors="surrogateescape")
    before = match.string[max(0, match.start() - 2) : match.start()]
    is_stump = stray[0] >= 0xC2 and (not before.isascii() or 0x80 <= stray[-1] < 0xC0)
    return "" if is_stump else stray.decode("cp1252", errors="ignore")


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Western text has its accents singly among ASCII letters; other scripts come in runs.
    runs = re.findall(rb"[\x80-\xff]+", data[:200_000])
    if sum(map(len, runs)) <= 2 * len(runs):
        return "cp1252"
    words = b" ".join(re.findall(rb"[^<>]+", data[:200_000]))
    sample = b" ".join(word for word in words.split() if not word.isascii())
    best = from_bytes(sample, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"
