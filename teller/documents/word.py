"""A Word file as prose, as it reads with every tracked change accepted."""

import io
import zipfile
import zlib

from lxml import etree

from teller.documents.archives import count_elements, open_archive, unpacked
from teller.documents.blocks import Prose, prose_of
from teller.documents.html.reader import blocks_in, parse_fragment, simplify
from teller.documents.html.tab_stops import tabulate
from teller.documents.lengths import check_rough_length
from teller.errors import InputError

MAX_UNPACKED_MEGABYTES = 20
MAX_ELEMENTS = 1_000_000
MAX_DEPTH = 100

_STYLE_MAP = """
p.Title => h1:fresh
p[style-name='Title'] => h1:fresh
p[style-name='Headline'] => h1:fresh
p.Caption => p.caption:fresh
p[style-name='caption'] => p.caption:fresh
p.TellerTextBox => aside > p:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
"""
_DEAD = ("strike", "dstrike", "vanish")
_OFF = ("0", "false", "off")
# Half the area of an A4 page inside its margins, in Word's units for pictures.
_PAGE_SIZED_PICTURE = 25 * 10**12
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"

_Settings = dict[str, str]


def read_word(data: bytes, most_words: int | None = None) -> Prose:
    """Comments, headers and footers are left out, bar a withdrawal. Notes follow the text."""
    import mammoth

    if data.startswith(_OLD_OR_LOCKED):
        raise InputError(
            "It is locked with a password, or is in Word's old format: save it as a plain .docx."
        )
    try:
        parts = _parts(data)
        texts = (each.text or "" for root in parts.values() for each in root.iter("{*}t"))
        check_rough_length(sum(map(len, texts)), most_words)
        styles = _styles(parts)
        for root in parts.values():
            _settle_runs(root, styles)
            _settle_breaks(root)
        converted = mammoth.convert_to_html(
            _packed(parts),
            style_map=_STYLE_MAP,
            convert_image=lambda image: [],
            include_embedded_style_map=False,
        )
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OSError, KeyError, ValueError) as error:
        raise InputError(f"It cannot be read as a Word file ({error}): save it again as .docx.") from error
    tree = parse_fragment(converted.value)
    for link in tree.xpath(
        "//li/p/a[starts-with(@href, '#footnote-ref') or starts-with(@href, '#endnote-ref')]"
    ):
        link.drop_tree()
    tabulate(tree)
    simplify(tree)
    return prose_of(blocks_in(tree), _omissions(parts), _margins(parts))


def _parts(data: bytes) -> dict[str, etree._Element]:
    with open_archive(data) as archive:
        wanted = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
        if sum(each.file_size for each in wanted) > MAX_UNPACKED_MEGABYTES * 10**6:
            raise InputError(f"Its text unpacks to over the limit of {MAX_UNPACKED_MEGABYTES} MB: split it.")
        parts = {each.filename: unpacked(archive, each.filename) for each in wanted if each.file_size}
    if sum(map(count_elements, parts.values())) > MAX_ELEMENTS:
        raise InputError(f"It has more than the limit of {MAX_ELEMENTS:,} elements of XML: split it.")
    return {name: _root(xml) for name, xml in parts.items()}


def _root(xml: bytes) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    too_deep = InputError(f"It is nested deeper than the limit of {MAX_DEPTH} levels: simplify its tables.")
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise too_deep from error
        raise
    if root.xpath(f"boolean({'/'.join('*' * MAX_DEPTH)})"):
        raise too_deep
    return root


def _packed(parts: dict[str, etree._Element]) -> io.BytesIO:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, root in parts.items():
            archive.writestr(name, etree.tostring(root))
    return packed


def _styles(parts: dict[str, etree._Element]) -> dict[str, _Settings]:
    """What each style sets for its text, with what it inherits."""
    roots = [root for root in parts.values() if etree.QName(root).localname == "styles"]
    defined = {_value(style, "styleId"): style for root in roots for style in root.iterfind("{*}style")}
    styles = {}
    for name in defined:
        line = [name]
        while len(line) < 20 and (base := _value(defined[line[0]].find("{*}basedOn"))) in defined:
            line.insert(0, base)
        styles[name] = {key: value for each in line for key, value in _settings(defined[each]).items()}
    return styles


def _settle_runs(root: etree._Element, styles: dict[str, _Settings]) -> None:
    """Mammoth knows nothing of hidden text, of a double stroke, or of formatting that a style gives."""
    # Looking in a paragraph takes as long as it has runs, so each is looked in once.
    paragraph_styles = {each: _value(each.find("{*}pPr/{*}pStyle")) for each in root.iter("{*}p")}
    for run in list(root.iter("{*}r")):
        paragraph = next(run.iterancestors("{*}p"), run)
        settings = (
            styles.get(paragraph_styles.get(paragraph, ""), {})
            | styles.get(_value(run.find("{*}rPr/{*}rStyle")), {})
            | _settings(run)
        )
        position = settings.get("position", "")
        is_dead = any(settings.get(name, "0") not in _OFF for name in _DEAD)
        if is_dead or _is_blacked_out(run, settings) or _is_white_on_white(run, paragraph, settings):
            run[:] = run.findall("{*}fldChar")
        elif run.find("{*}t") is not None and position.isdecimal() and int(position) >= 4:
            _set(run, "rPr", "vertAlign", "superscript")
        elif run.find("{*}t") is not None and "vertAlign" in settings:
            _set(run, "rPr", "vertAlign", settings["vertAlign"])
        # A footnote with a mark of its own, such as "*" or "a", has the mark as text in the same run.
        if run.find("{*}footnoteReference") is not None or run.find("{*}endnoteReference") is not None:
            etree.strip_elements(run, "{*}t")
    for paragraph in root.iterfind(".//{*}txbxContent/{*}p"):
        _set(paragraph, "pPr", "pStyle", "TellerTextBox")


def _settle_breaks(root: etree._Element) -> None:
    """Mammoth drops these breaks, and so would join the words on each side of one."""
    for element in root.iterfind(".//{*}r/*"):
        name = etree.QName(element)
        if name.localname == "br" and _value(element, "type") in ("page", "column"):
            element.attrib.clear()
            element.tag, element.text = f"{{{name.namespace}}}t", " "
        elif written := {"cr": "br", "ptab": "tab"}.get(name.localname):
            element.tag = f"{{{name.namespace}}}{written}"


def _margins(parts: dict[str, etree._Element]) -> list[str]:
    """The paragraphs and watermarks of the page headers and footers."""
    roots = [root for root in parts.values() if etree.QName(root).localname in ("hdr", "ftr")]
    lines = [
        "".join(each.text or " " for each in paragraph.iter("{*}t", "{*}tab", "{*}br"))
        for root in roots
        for paragraph in root.iter("{*}p")
    ]
    return lines + [each.get("string", "") for root in roots for each in root.iter("{*}textpath")]


def _is_blacked_out(run: etree._Element, settings: _Settings) -> bool:
    """On dark shading Word turns text of automatic colour white. Under a highlight it does not."""
    colour = settings.get("color", "auto").upper()
    if settings.get("highlight", "none") != "none":
        return settings["highlight"] == "black" and colour in ("AUTO", "000000")
    return colour != "AUTO" and colour == _value(run.find("{*}rPr/{*}shd"), "fill").upper() != ""


def _is_white_on_white(run: etree._Element, paragraph: etree._Element, settings: _Settings) -> bool:
    """A table, a box, a style or the page may have a colour of its own, so white text there is kept."""
    if settings.get("color", "").upper() != "FFFFFF" or settings.keys() & {"shd", "highlight"}:
        return False
    body = paragraph.getparent()
    is_plain = "color" in _settings(run) and paragraph.find("{*}pPr/{*}shd") is None
    has_page = etree.QName(body[-1]).localname == "sectPr"
    return is_plain and has_page and body.getparent().find("{*}background") is None


def _settings(element: etree._Element) -> _Settings:
    return {etree.QName(each).localname: _value(each) for each in element.iterfind("{*}rPr/*")}


def _value(element: etree._Element | None, attribute: str = "val") -> str:
    return "" if element is None else element.get(f"{{{etree.QName(element).namespace}}}{attribute}", "")


def _set(element: etree._Element, group: str, name: str, value: str) -> None:
    space = f"{{{etree.QName(element).namespace}}}"
    for tag in (group, name):
        if element.find(space + tag) is None:
            element.insert(0, etree.Element(space + tag))
        element = element.find(space + tag)
    element.set(f"{space}val", value)


def _omissions(parts: dict[str, etree._Element]) -> list[str]:
    def count(tag: str) -> int:
        return sum(len(root.findall(f".//{{*}}{tag}")) for root in parts.values())

    sizes = [
        (extent.get("cx", ""), extent.get("cy", ""))
        for name, root in parts.items()
        if "header" not in name
        for extent in root.iter("{*}extent")
    ]
    counts = {
        "Pictures large enough to be scanned pages": sum(
            (width + height).isdecimal() and int(width or 0) * int(height or 0) >= _PAGE_SIZED_PICTURE
            for width, height in sizes
        ),
        "Embedded files": count("altChunk") + count("OLEObject"),
        "Charts": count("chartSpace"),
        "Equations": count("oMath"),
    }
    return [f"{kind} were not read: it has {number}." for kind, number in counts.items() if number]
