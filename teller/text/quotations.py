"""Which words stand inside quotation marks."""

import re

_MARK = re.compile(
    r"""["“”] | (?<![\w.,!?])['‘](?=[^\W\d])(?!(?:em|til|n)\b) | (?<=\S)['’](?!\w)""", re.VERBOSE
)
_CLOSER = {'"': '"', "“": "”", "'": "'", "‘": "’"}


def quoted_spans(paragraph: str) -> list[tuple[int, int]]:
    """Where each outermost quotation starts and ends, marks included.

    One that is never closed ends one past the paragraph's end, and one that was never opened starts at -1.
    """
    marks = [(mark.start(), mark[0] in '"“”', _opens(paragraph, mark)) for mark in _MARK.finditer(paragraph)]
    spans: list[tuple[int, int]] = []
    start, in_double = None, False
    for (at, double, opens), following in zip(marks, [*marks[1:], None], strict=False):
        if start is None:
            if opens:
                start, in_double = at, double
            elif double and not spans and not paragraph[at - 1 : at].isdigit():
                spans.append((-1, at + 1))
        elif double == in_double and not opens:
            # In 'the nurses' pay rose,' the quotation closes at the last mark.
            is_possessive = not double and paragraph[at - 1] == "s" and following and not any(following[1:])
            if not is_possessive:
                spans.append((start, at + 1))
                start = None
    # A lone single mark in mid-paragraph is more likely an apostrophe.
    if start and not in_double and paragraph[start - 2] not in ",:":
        return spans
    return spans if start is None else [*spans, (start, len(paragraph) + 1)]


def _opens(paragraph: str, mark: re.Match[str]) -> bool:
    if mark[0] in "“‘”’":
        return mark[0] in "“‘"
    before, after = paragraph[mark.start() - 1 : mark.start()], paragraph[mark.end() : mark.end() + 1]
    return bool(after.strip()) and (not before.strip() or before in "([—–:")


def with_own_marks(paragraph: str, spans: list[tuple[int, int]], start: int, end: int) -> str:
    """One sentence of the paragraph, given the marks of any quotation that it starts or ends inside."""
    sentence = paragraph[start:end]
    for first, last in spans:
        opener = paragraph[first] if first >= 0 else {"”": "“"}.get(paragraph[last - 1], '"')
        if first < start < last:
            sentence = opener + sentence
        if first < end < last:
            sentence += _CLOSER[opener]
    return sentence.removeprefix("“” ")


def is_in_inner_quotation(paragraph: str, spans: list[tuple[int, int]], at: int) -> bool:
    """Whether an offset is among words that the person who is quoted is quoting from someone else."""
    for first, last in spans:
        if first < at < last:
            inside = paragraph[first + 1 : at]
            return any(end > len(inside) for _, end in quoted_spans(inside))
    return False


def is_quotation(text: str) -> bool:
    """Whether the whole text is one quotation."""
    spans = quoted_spans(text)
    return len(spans) == 1 and spans[0][0] <= 0 and not text[spans[0][1] :].strip(".!")


def outside_quotations(text: str) -> str:
    """The text with each quotation replaced by an empty pair of marks."""
    for start, end in reversed(quoted_spans(text)):
        text = f"{text[: max(0, start)]}“”{text[end:]}"
    return text


def unquoted(text: str) -> str:
    """Drops quotation marks that wrap the whole text."""
    if not is_quotation(text):
        return text
    ((start, end),) = quoted_spans(text)
    return (text[start + 1 : end - 1] + text[end:]).strip()
