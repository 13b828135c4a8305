"""Which line breaks end a paragraph in typed copy, where a headline or a subhead is a bare line."""

from itertools import pairwise

from teller.documents.text_files import RunsOn
from teller.text import copy_marks, layout

_NARROWEST_WRAP = 28
# A shorter line that stops in mid-sentence before a capital is more likely a headline or a subhead.
_LONG_LINE = 55
_WIDEST_WRAP = 135
_FULL, _OVERFULL = 0.85, 1.25


def typed_line_rule(lines: list[str]) -> RunsOn:
    """For `read_text`. A paragraph on each line, text wrapped to a width, and a mixture all work."""
    first = next(filter(None, lines), "")
    width = _wrap_width(lines, first)

    def runs_on(line: str, following: str) -> bool:
        is_full = (
            _FULL * width <= len(line) + len(following.partition(" ")[0]) and len(line) <= _OVERFULL * width
        )
        if _opens_part(following):
            # A wrapped sentence may end on a number: "…rose to" and then "12. The council…".
            return is_full and layout.dangles(line) and following[0].isdigit() and following[:2] != "1."
        if _is_broken(line, following):
            return True
        is_label = line == first or copy_marks.without_label(line)[0] in ("headline", "heading")
        return is_full and not (is_label and _stands_alone(line, following))

    return runs_on


def _opens_part(line: str) -> bool:
    is_item = layout.BULLET.match(line) or layout.ITEM_NUMBER.match(line)
    return bool(is_item or layout.is_caption(line) or copy_marks.without_label(line)[0])


def _stands_alone(line: str, following: str) -> bool:
    is_labelled = copy_marks.without_label(line)[0] is not None
    return is_labelled or (copy_marks.opens_sentence(following) and not layout.ends_sentence(line))


def _is_broken(line: str, following: str) -> bool:
    """Whether the words themselves show that the sentence goes on."""
    if layout.ends_sentence(line):
        return False
    is_cut = layout.dangles(line) and (
        not copy_marks.may_be_subhead(line) or not copy_marks.opens_sentence(following)
    )
    return layout.continues(following) or is_cut


def _wrap_width(lines: list[str], first: str) -> int:
    """0 if no line shows that the text was wrapped."""
    longest = max(map(len, lines), default=0)
    widths = sorted(
        len(line)
        for line, following in pairwise(lines)
        if following
        and _NARROWEST_WRAP <= len(line) <= _WIDEST_WRAP
        and not (_opens_part(following) or layout.ends_sentence(line))
        and (
            _is_broken(line, following)
            or (
                line != first
                and len(line) >= max(_LONG_LINE, _FULL * longest)
                and not _stands_alone(line, following)
            )
        )
    )
    return widths[len(widths) * 3 // 4] if widths else 0
