"""What every reader of prose gives, and how its blocks become paragraphs of whole sentences."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from ftfy import fix_encoding
from ftfy.fixes import fix_latin_ligatures

from teller.text import layout, notices
from teller.text.boilerplate import is_signature
from teller.text.hyphens import rejoin_words
from teller.text.note_marks import opens_with_note_mark, without_note_marks
from teller.text.sentences import sentence_spans

Role = Literal["body", "heading", "item", "aside", "row"]

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u2060\ufeff\ufdd0-\ufdef\ufffd-\uffff\ud800-\udfff]"
)
# Struck text pasted as plain text has a combining stroke after each character.
_STROKED = re.compile("(?:[$£€](?=\\d))?.?[\u0335\u0336]")
# How many blocks, other than a table's rows, may stand between the two halves of a sentence.
_FURTHEST = 40
_FURTHEST_BODY = 4
_LONGEST_LABEL = 7
_LONGEST_LEAD_IN = 300
_LONGEST_CAPTION = 300


@dataclass(frozen=True)
class Block:
    """A paragraph, or as much of one as stands together on the page."""

    text: str
    role: Role = "body"
    """An aside is a note, a caption or a box: it is never part of a sentence around it."""
    size: float = 0
    """The size of its type, where the format has one. The halves of a sentence are the same size."""
    is_cut: bool = False
    """It ends its column, and looks as if it would have gone on."""
    page: int | None = field(default=None, compare=False)
    """Counted from 1, where the format has pages."""
    is_caption: bool = field(default=False, compare=False)
    """Its markup or its style says that it is a picture's caption."""


@dataclass(frozen=True)
class Prose:
    text: str
    """Paragraphs, separated by blank lines."""
    title: str | None = None
    omissions: list[str] = field(default_factory=list)
    """A sentence for each part of the file that could not be read."""
    blocks: Sequence[Block] = field(default=(), compare=False, repr=False)
    """What the title and the text were made from."""


def tidy(text: str) -> str:
    """One line, without mojibake, ligatures or characters that do not show."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", fix_latin_ligatures(fix_encoding(text)))
        text = _STROKED.sub("", text)
    return " ".join(_INVISIBLE.sub("", text).split())


def join_lines(lines: Iterable[str]) -> str:
    """A line break is kept after a hyphen, for `text_of` to judge."""
    parts: list[str] = []
    for line in lines:
        end = parts[-1][-2:] if parts else ""
        if re.fullmatch(r"\w[-‐]", end):
            parts.append("\n")
        elif parts and not re.fullmatch(r"[A-Za-z]\xad|\d–", end):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def text_of(blocks: Iterable[Block]) -> str:
    """Paragraphs separated by blank lines, with cut sentences and words whole and no footnote marks."""
    kept = [_with_role(block) for block in blocks if block.text.strip()]
    paragraphs = (block.text for block in _with_rejections(_with_lead_ins(_rejoined(kept))))
    text = "\n\n".join("-\n".join(map(tidy, each.split("-\n"))) for each in paragraphs)
    text = without_note_marks(rejoin_words(text))
    return "\n\n".join(filter(None, (" ".join(each.split()) for each in text.split("\n\n"))))


def paragraphs_of(blocks: Iterable[Block]) -> list[Block]:
    """The paragraphs of `text_of`. One that runs over a page is cut between two of its sentences."""
    kept = [_with_role(block) for block in blocks if block.text.strip()]
    pieces = [piece for parts in _parts_of_paragraphs(kept) for piece in _by_page(parts)]
    return with_whole_words(_with_rejections(_with_lead_ins(pieces)), without_note_marks)


def rejoined(blocks: Iterable[Block]) -> list[Block]:
    """With whole sentences, where a column or a page has cut them. No words are added."""
    return _rejoined([_with_role(block) for block in blocks if block.text.strip()])


def with_whole_words(blocks: Sequence[Block], unmarked: Callable[[str], str]) -> list[Block]:
    """Each as one tidy line. `unmarked` takes the footnote marks out of the whole text."""
    text = "\n\0\n".join("-\n".join(map(tidy, each.text.split("-\n"))) for each in blocks)
    texts = (" ".join(each.split()) for each in unmarked(rejoin_words(text)).split("\0"))
    return [replace(block, text=text) for block, text in zip(blocks, texts, strict=False) if text]


def prose_of(blocks: Sequence[Block], omissions: Sequence[str] = (), margins: Iterable[str] = ()) -> Prose:
    """A heading at the very top is the title.

    `margins` are the page headers, footers and watermarks. One that withdraws the document opens its text.
    """
    withdrawals = list(filter(notices.is_withdrawal, map(tidy, margins)))[:1]
    warnings = [f'Its pages are marked "{each}": check that it still holds.' for each in withdrawals]
    title, given = None, blocks
    if len(blocks) > 1 and blocks[0].role == "heading":
        title = text_of(blocks[:1])
        blocks = blocks if notices.heads_rejected_list(title) else blocks[1:]
    text = text_of([*(Block(each, "aside") for each in withdrawals), *blocks])
    return Prose(text, title, [*omissions, *warnings], given)


def caption_among(before: Sequence[Block], after: Sequence[Block] = ()) -> str:
    """What a table without a caption of its own is about, from the blocks on each side of it."""
    near = [block for block in before[:-4:-1] if block.role != "row"]
    if before and before[-1].role != "row":
        for count, block in enumerate(near, 1):
            if layout.is_table_caption(block.text):
                return tidy(" ".join(each.text for each in reversed(near[:count])))[:_LONGEST_CAPTION]
            if len(block.text) > _LONGEST_CAPTION / 2:
                break
        if before[-1].text.endswith(":") and len(lead_in := _last_sentence(before[-1])) <= _LONGEST_CAPTION:
            return lead_in.removesuffix(":")
    if after and layout.is_table_caption(after[0].text):
        return tidy(after[0].text)[:_LONGEST_CAPTION]
    if near and before[-1] is near[0] and len(near[0].text) < 100 and not layout.ends_sentence(near[0].text):
        return tidy(near[0].text)
    headings = (block.text for block in reversed(before) if block.role == "heading")
    return tidy(next(headings, ""))[:_LONGEST_CAPTION]


def _with_role(block: Block) -> Block:
    text = block.text.strip()
    if block.role in ("body", "item"):
        if (
            opens_with_note_mark(text)
            or layout.is_caption(text)
            or layout.is_page_line(text)
            or is_signature(text)
        ):
            return replace(block, text=text, role="aside")
        if bullet := layout.BULLET.match(text):
            return replace(block, text=text[bullet.end() :], role="item")
        if layout.ITEM_NUMBER.match(text):
            return replace(block, text=text, role="item")
    return replace(block, text=text)


def _rejoined(blocks: list[Block]) -> list[Block]:
    return list(map(_joined, _parts_of_paragraphs(blocks)))


def _joined(parts: Sequence[Block]) -> Block:
    return replace(parts[0], text=join_lines(each.text for each in parts))


def _parts_of_paragraphs(blocks: list[Block]) -> Iterator[list[Block]]:
    """What stood between the halves of a sentence follows the paragraph."""
    taken = set[int]()
    for index, block in enumerate(blocks):
        if index in taken:
            continue
        parts, last = [block], index
        while (rest := _rest_of(blocks, last, taken)) is not None:
            taken.add(rest)
            parts.append(blocks[rest])
            last = rest
        yield parts


def _by_page(parts: Sequence[Block]) -> Iterator[Block]:
    """A paragraph's sentences, grouped by the page on which each starts."""
    whole = _joined(parts)
    if parts[0].page == parts[-1].page:
        yield whole
        return
    ends: list[int] = []
    for part in parts:
        ends.append(whole.text.index(part.text, ends[-1] if ends else 0) + len(part.text))
    spans = sentence_spans(whole.text.replace("\n", " "))
    for page, group in groupby(spans, key=lambda span: parts[bisect(ends, span[0])].page):
        own = list(group)
        role = "aside" if whole.role == "item" and own[0] != spans[0] else whole.role
        yield replace(whole, text=whole.text[own[0][0] : own[-1][1]], role=role, page=page)


def _rest_of(blocks: list[Block], index: int, taken: set[int]) -> int | None:
    """The block in which this one's last sentence goes on."""
    block = blocks[index]
    if block.role not in ("body", "item") or layout.ends_sentence(block.text):
        return None
    is_cut = layout.dangles(block.text) or (block.is_cut and not _is_label(block))
    is_cut = is_cut or layout.stops_in_denial(block.text)
    candidates = _candidates(blocks, index, taken)
    for number in candidates:
        other = blocks[number]
        if layout.continues(other.text) and (is_cut or number == index + 1 or not _is_label(block)):
            return number
        if not (is_cut or layout.denies(block.text[-_LONGEST_LEAD_IN:]) or block.size):
            break
        if not layout.ends_sentence(other.text) and (layout.dangles(other.text) or not _is_label(other)):
            break  # What follows is more likely the rest of that one.
    if not is_cut:
        return None
    # The rest begins with a name or a figure, so it is the first block that reads as running text.
    for number in candidates:
        between = blocks[index + 1 : number]
        if any(each.role == "heading" for each in between) and block.text.endswith(","):
            break
        other = blocks[number]
        if layout.ends_sentence(other.text) or layout.dangles(other.text) or not _is_label(other):
            return number
    return None


def _candidates(blocks: list[Block], index: int, taken: set[int]) -> list[int]:
    found: list[int] = []
    passed = 0
    for number in range(index + 1, len(blocks)):
        other = blocks[number]
        passed += other.role != "row"
        is_alike = abs(other.size - blocks[index].size) <= 0.3
        if passed > _FURTHEST or len(found) == _FURTHEST_BODY or (other.role == "item" and is_alike):
            break
        if other.role == "body" and is_alike and number not in taken:
            found.append(number)
    return found


def _is_label(block: Block) -> bool:
    return len(block.text.split(maxsplit=_LONGEST_LABEL)) <= _LONGEST_LABEL


def _with_lead_ins(blocks: list[Block]) -> list[Block]:
    """Repeats "They found no evidence that:" before each item of its list, so that none is quoted alone."""
    led: list[Block] = []
    lead_in = ""
    for block in blocks:
        item = _unnumbered(block.text)
        if block.role == "body" and led and _is_unmarked_item(block, led[-1], lead_in):
            block = replace(block, role="item")
        if block.role not in ("item", "aside"):
            lead_in = ""
        elif (
            block.role == "item"
            and led
            and (led[-1].role != "item" or not lead_in or _opens_denial(led[-1], lead_in))
        ):
            sentence = _last_sentence(led[-1])
            is_nested = led[-1].role == "item" and not (
                sentence.endswith(":") or _opens_denial(led[-1], lead_in)
            )
            if len(sentence) <= _LONGEST_LEAD_IN and not is_nested and layout.governs_list(sentence, item):
                lead_in = sentence
                led[-1] = replace(led[-1], text=led[-1].text.removesuffix(lead_in))
        if lead_in and block.role == "item":
            block = replace(block, text=f"{lead_in} {item}")
        led.append(block)
    return led


def _opens_denial(item: Block, lead_in: str) -> bool:
    """Whether a list's last item has run on into the opening of another: "They found no evidence that"."""
    sentence = _last_sentence(item)
    return not (lead_in and sentence.startswith(lead_in)) and layout.denies_what_follows(sentence)


def _with_rejections(blocks: list[Block]) -> list[Block]:
    """Repeats a heading or a whole sentence that rejects a list before each of its items."""
    runs = [list(run) for _, run in groupby(blocks, key=lambda block: block.role == "item")]
    heading = ""
    for index, run in enumerate(runs):
        if run[0].role != "item":
            for block in run:
                if notices.heads_rejected_list(block.text):
                    heading = block.text
                elif block.role == "heading" or (block.role == "body" and _is_title(block)):
                    heading = ""
            continue
        before = _sentences(runs[index - 1][-1])[-2:] if index else []
        after = _sentences(runs[index + 1][0])[:1] if index + 1 < len(runs) else []
        # A sentence that stands between two lists is about the second, unless it says "above".
        is_between = index + 2 < len(runs) and len(runs[index + 1]) == 1
        after = [each for each in after if "above" in each or not is_between]
        before = [each for each in before[:-1] if "these" not in each.lower()] + before[-1:]
        stated = [*filter(notices.rejects_list_below, before), *filter(notices.rejects_list_above, after)]
        if rejection := next(iter(stated), heading).rstrip(".:"):
            run[:] = [replace(item, text=f"{rejection}: {_unnumbered(item.text)}") for item in run]
    return [block for run in runs for block in run]


def _is_title(block: Block) -> bool:
    return bool(block.text) and _is_label(block) and not layout.ends_sentence(block.text.strip())


def _unnumbered(text: str) -> str:
    number = layout.ITEM_NUMBER.match(text)
    return text[number.end() if number else 0 :]


def _sentences(block: Block) -> list[str]:
    """Those that are short enough to repeat, in a paragraph that denies something."""
    if block.role == "row" or not layout.denies(block.text):
        return []
    spans = sentence_spans(block.text.replace("\n", " "))
    return [block.text[start:end] for start, end in spans if end - start <= _LONGEST_LEAD_IN]


def _is_unmarked_item(block: Block, before: Block, lead_in: str) -> bool:
    """A quotation after its lead-in, or an item whose bullet is a picture."""
    if lead_in:
        return before.role == "item" and layout.continues(block.text)
    sentence = _last_sentence(before)
    is_governed = layout.continues(block.text) and layout.governs_list(sentence, block.text)
    return before.role == "body" and (is_governed or layout.denies_what_follows(sentence))


def _last_sentence(block: Block) -> str:
    if block.role == "row" or not (block.text.endswith(":") or layout.dangles(block.text)):
        return ""
    return block.text[sentence_spans(block.text.replace("\n", " "))[-1][0] :]
