"""Where a sentence follows its source word for word, but for a number, a unit, a date or a denial.

A model often reads past such a change, since all else agrees. The words alone show it.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from teller.drafts.records import ProblemKind
from teller.drafts.shelf import Line, Match
from teller.drafts.slips import Slip, shared
from teller.text.alignment import Edit, Texts
from teller.text.changes import kind_of_change
from teller.text.figures import compare
from teller.text.quantities import Quantity, quantities_in
from teller.text.vocabulary import stem

_TOKEN = re.compile(r"[ap]\.m\.|\d+(?:[.,:]\d+)*|[^\W\d]+(?:['’][^\W\d]+)?|[$£€%]", re.IGNORECASE)
_LONGEST_CHANGE = 4
_COPIED, _FOLLOWED, _LEAST_BESIDE = 0.8, 0.5, 4
_RELATIVE = re.compile(
    r"\b(?:last|next|this)\ (?:week(?:end)?|month|year|quarter)\b", re.VERBOSE | re.IGNORECASE
)
_LEAST_SHARED, _SAME_PLACE = 0.25, 0.4


def alterations(sentence: str, match: Match) -> Iterator[Slip]:
    yield from _in_a_copy(sentence, max(match.nearest, key=lambda each: shared(sentence, each.text)))
    yield from _other_units(sentence, match)
    yield from _other_times(sentence, match)


def _in_a_copy(sentence: str, line: Line) -> Iterator[Slip]:
    mine, theirs = list(_TOKEN.finditer(sentence)), list(_TOKEN.finditer(line.text))
    these, those = ([stem(each[0].lower().replace("’", "'")) for each in tokens] for tokens in (mine, theirs))
    steps = SequenceMatcher(None, these, those, autojunk=False).get_opcodes()
    same = [j - i if action == "equal" else 0 for action, i, j, _, _ in steps]
    # To cut a sentence short at either end changes nothing in what is kept.
    changes = sum(each[0] != "equal" for each in steps[1:-1])
    changes += sum(each[0] in ("replace", "delete") for each in {steps[0], steps[-1]}) if steps else 0
    for at, (action, i, j, k, m) in enumerate(steps):
        copied = sum(same) / max(1, len(mine) - (j - i))
        if action == "equal" or max(j - i, m - k) > _LONGEST_CHANGE or copied < _FOLLOWED:
            continue
        if sum(same[max(0, at - 1) : at + 2]) < _LEAST_BESIDE:
            continue
        if action != "replace":  # a word put in or left out is shown with its neighbour
            i, j, k, m = (i, j + 1, k, m + 1) if at + 1 < len(steps) else (i - 1, j, k - 1, m)
        span, source = (mine[i].start(), mine[j - 1].end()), (theirs[k].start(), theirs[m - 1].end())
        span, source = _with_its_amount(sentence, span), _with_its_amount(line.text, source)
        edit = Texts(sentence, line.text).swap("wording", span, source)
        kind = kind_of_change(edit.claimed, edit.stated)
        if (kind == "wording" and action != "replace") or _comes_to_the_same(edit, kind):
            continue
        # Where other words changed too, they may undo this change: "did not fail" for "passed".
        is_alone = changes == 1 and copied >= _COPIED
        is_enough = is_alone or (kind in ("figure", "unit", "date") and copied >= _COPIED)
        is_plain = is_enough and kind != "wording" and not _moved(edit, sentence, line)
        yield Slip(kind, *span, edit.stated, line, edit.fit + copied, is_plain, edit, is_in_a_copy=is_alone)


def _with_its_amount(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """The whole of "£4m" or "six yards", for a part of it."""
    met = [each for each in quantities_in(text) if each.unit and each.start < span[1] and span[0] < each.end]
    return min([span[0], *(each.start for each in met)]), max([span[1], *(each.end for each in met)])


def _comes_to_the_same(edit: Edit, kind: ProblemKind) -> bool:
    """As "two weeks" and "14 days" do, or a figure and its rounding."""
    if all(
        any(each.is_share and "-" in text for each in quantities_in(text))
        for text in (edit.claimed, edit.stated)
    ):
        return False  # one fraction is no rounding of another
    compared = compare(edit.claimed, edit.stated)
    # Six metres is near enough to six yards, but is no conversion of it.
    sizes = {
        each.unit.size for text in (edit.claimed, edit.stated) for each in quantities_in(text) if each.unit
    }
    is_of_amounts = kind in ("figure", "date") or (kind == "unit" and len(sizes) == 1)
    return is_of_amounts and bool(compared) and all(each.agrees for each in compared)


def _moved(edit: Edit, sentence: str, line: Line) -> bool:
    """Whether the two have the same words in another order."""
    return edit.claimed.lower() in line.text.lower() and edit.stated.lower() in sentence.lower()


def _other_units(sentence: str, match: Match) -> Iterator[Slip]:
    """The source's number in another unit or scale, where no near sentence has it in the draft's."""
    lines = list(dict.fromkeys((*match.lines, *match.nearest)))
    stated = [(line, each) for line in lines for each in quantities_in(line.text)]
    for mine in quantities_in(sentence):
        claimed = sentence[mine.start : mine.end]
        if any(each.agrees for line in lines for each in compare(claimed, line.text)):
            continue
        for line, theirs in stated:
            if _looks_alike(mine, theirs) and (share := shared(sentence, line.text)) >= _LEAST_SHARED:
                edit = Texts(sentence, line.text).swap(
                    "figure", (mine.start, mine.end), (theirs.start, theirs.end)
                )
                # Small numbers recur by chance.
                is_telling = mine.numeral.face > 10 or mine.numeral.face % 1 != 0 or mine.numeral.scale > 1
                is_plain = is_telling and line in match.lines
                yield Slip("unit", mine.start, mine.end, edit.stated, line, 1 + share, is_plain, edit)


def _looks_alike(mine: Quantity, theirs: Quantity) -> bool:
    if mine.numeral.face != theirs.numeral.face or not (mine.unit and theirs.unit) or mine.is_share:
        return False
    kinds = {mine.unit.kind, theirs.unit.kind}
    if len(kinds) == 1:
        return mine.unit.size * mine.numeral.scale != theirs.unit.size * theirs.numeral.scale
    is_other_money = mine.unit.is_money and theirs.unit.is_money and not _both_dollars(kinds)
    return is_other_money or kinds in ({"%", "points"}, {"celsius", "fahrenheit"})


def _both_dollars(kinds: set[str]) -> bool:
    return "$" in kinds and all("$" in each for each in kinds)


def _other_times(sentence: str, match: Match) -> Iterator[Slip]:
    """ "Last month" for "last week"."""
    near = " ".join(each.text for each in (*match.lines, *match.nearest)).lower()
    for mine in (each for each in _RELATIVE.finditer(sentence) if each[0].lower() not in near):
        for line in match.lines:
            for theirs in _RELATIVE.finditer(line.text):
                edit = Texts(sentence, line.text).swap("date", mine.span(), theirs.span())
                yield Slip(
                    "date",
                    *mine.span(),
                    theirs[0],
                    line,
                    1 + edit.fit + shared(sentence, line.text),
                    edit.fit >= _SAME_PLACE,
                    edit,
                )
