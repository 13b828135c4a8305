"""A text with one mark in place of each figure, so that a pattern can say how the figures are related."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from teller.text.hedges import Hedge
from teller.text.movements import CHANGES
from teller.text.numerals import numerals_in
from teller.text.periods import periods_in
from teller.text.quantities import Quantity, quantities_in
from teller.text.units import PERCENT, Unit, same_kind

# Ⓝ a count, Ⓜ money, Ⓟ a percentage or share, Ⓠ points, Ⓧ a multiple, Ⓓ a duration, Ⓐ an age,
# Ⓤ any other measure, Ⓨ a year, Ⓣ a day or a run of years, Ⓡ a vague figure.
_MARKS = {"%": "Ⓟ", "points": "Ⓠ", "times": "Ⓧ", "time": "Ⓓ", "age": "Ⓐ"}
_NOT_FOR_AN_OUTLINE = re.compile(r"[Ⓐ-Ⓩⓐ-ⓩ\s]")
# No reporter's sentence is longer, or has more figures.
_LONGEST, _MOST_FIGURES = 1200, 40

# In "add up to 40" and "5 more than 40" the words before the figure do not make it a bound.
_COMPARISON = re.compile(r"(?:above|below|(?:[a-z]+er|more|less)\sthan|sh(?:ort|y)\sof)\s")
_PREPOSITION = re.compile(r"(?:up\sto|over)\s")
_TAKES_A_PREPOSITION = re.compile(r"\b(?:add(?:s|ed|ing)?|spread|split|shared)\s\Z", re.IGNORECASE)
_BEFORE_A_FRACTION = re.compile(r"(?:\b(?:of|or|is|was)|[,—–])\s\Z|[(—]\Z")
_AFTER_A_FRACTION = re.compile(r"[,.)]|\s?[—–]|\s(?:more|less|fewer|higher|lower)\b")

LEVEL = "[ⓃⓂⓅⓆⓊⒹⒶ]"
# A character of the words between two figures. Dates count as words.
PLAIN = r"[^\n;ⒶⒹⓂⓃⓅⓆⓇⓊⓍ]"
OPENING = r"(?:(?<=\n)|\A)"
_ENDS_A_PHRASE = rf"""(?:and|but|or|nor|while|whilst|whereas|although|though|as|after|before|when|because|if
    |despite|with|without|which|who|whose|that|where|than|from|to|by|compared|against|versus|vs|including|up
    |down|not|no|per|(?:doubl|tripl|trebl|halv)(?:e[sd]?|ing)|{"|".join(CHANGES)})(?![\w'’-])"""
# A word that carries on a phrase. Dates are such words, and other figures are not.
WORD = rf"""(?:between\ [ⓎⓉ\w\ ]{{1,16}}?\ and\ [ⓎⓉ\w]+ | (?:from\ )?Ⓨ\ to\ Ⓨ
    | (?:in|over|within|during|for)\ (?:(?:the|just|only)\ )?(?:(?:past|last|first|same|previous)\ )?Ⓓ
        (?:\ to(?=\ [^\WⓃ]|\ Ⓣ))?
    | year\ to(?=\ \w) | Ⓓ\ (?:ago|earlier|before|later) | (?:year|month|week|day)\ before
    | (?!{_ENDS_A_PHRASE})[\wⓎⓉ][\wⓎⓉ'’&./-]{{0,30}}+ )"""
BREAK = r"(?:,\ |\ ?[—–]\ ?|\ --?\ |\ ?\(|:\ )"
# What leads from a figure to a remark on it, in the same sentence or the next.
REMARK = rf"""(?:{BREAK}(?:(?:or|(?:which|that)(?:\ is|\ was|\ represents|['’]s)|representing|marking
            |(?:equivalent|equal|amounting|equating)\ to)\ )?
    | (?:,\ [^\nⒶ-Ⓩ,]{{1,50}})?\.?\n(?:That|This|It|The\ (?:figure|total))
        (?:\ (?:is|was|represent(?:s|ed)|mark(?:s|ed)|amount(?:s|ed)\ to|works\ out\ at)|['’]s)\ )"""
END = r"(?=\ ?[,.;:)\n—–”\"]|\ -)"


def gap(most: int) -> str:
    """A pattern for up to so many words of one phrase, each after a space."""
    return rf"(?:\ {WORD}){{0,{most}}}?"


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """A figure, or a word such as "doubled" that stands for one."""

    sentence: int
    start: int
    end: int
    wording: str
    value: float
    """In its own unit."""
    step: float = 0
    """The place of the last digit that was written: 100,000 for "4.5m"."""
    scale: int = 1
    unit: Unit | None = None
    hedge: Hedge | None = None
    noun: str = ""
    per: str = ""
    is_fraction: bool = False
    """A share in words, such as "a third" or "one in four"."""

    @property
    def kind(self) -> str:
        return self.unit.kind if self.unit else "count"

    @property
    def size(self) -> float:
        return self.unit.size if self.unit else 1.0

    @property
    def face(self) -> float:
        """In the base unit of its kind."""
        return self.value * self.size

    def as_number(self, value: float) -> "Amount":
        """An exact number, in this figure's place."""
        return Amount(self.sentence, self.start, self.end, f"{value:g}", value)

    def is_like(self, other: "Amount") -> bool:
        is_same_rate = self.per == other.per or not (self.per and other.per)
        return same_kind(self.kind, other.kind) and is_same_rate


class Outline:
    """The outlines of the sentences, each ended by a line feed."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.sentences = sentences
        self.amounts: list[list[Amount]] = []
        self._marked: dict[int, Amount] = {}
        self._marks: dict[tuple[int, int], int] = {}
        self._starts: list[int] = []
        self._places: list[int] = []
        pieces = []
        for number, sentence in enumerate(sentences):
            self._starts.append(len(self._places))
            found = _amounts(number, sentence) if len(sentence) <= _LONGEST else []
            if len(sentence) > _LONGEST or len(found) > _MOST_FIGURES:
                sentence, found = "", []
            self.amounts.append([])
            plain, done = _NOT_FOR_AN_OUTLINE.sub(" ", sentence), 0
            for mark, amount in _to_one_precision(found):
                if amount.start >= done:
                    pieces += [plain[done : amount.start], mark]
                    self._places += range(done, amount.start + 1)
                    self._marked[len(self._places) - 1] = amount
                    self._marks[number, amount.start] = len(self._places) - 1
                    self.amounts[-1].append(amount)
                    done = amount.end
            pieces += [plain[done:], "\n"]
            self._places += range(done, len(plain) + 1)
        self.text = "".join(pieces)

    def find(self, form: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Every match, though it overlaps the one before."""
        position = 0
        while found := form.search(self.text, position):
            yield found
            position = found.start() + 1

    def at(self, found: re.Match[str], group: str) -> Amount:
        return self._marked[found.start(group)]

    def place(self, amount: Amount) -> int:
        """Where a figure's mark is."""
        return self._marks[amount.sentence, amount.start]

    def between(self, one: Amount, other: Amount) -> str:
        return self.text[self.place(one) + 1 : self.place(other)]

    def within(self, start: int, end: int) -> list[Amount]:
        return [self._marked[at] for at in range(start, end) if at in self._marked]

    def words(self, start: int, end: int, value: float) -> Amount:
        """The words at `start:end` of the outline, as a figure of that value."""
        number, first, last = bisect_right(self._starts, start) - 1, self._places[start], self._places[end]
        return Amount(number, first, last, self.sentences[number][first:last], value)

    def before(self, position: int) -> str:
        """The outline of a sentence as far as `position`."""
        return self.text[self._starts[bisect_right(self._starts, position) - 1] : position]

    def after(self, position: int) -> str:
        """The rest of a sentence's outline, with its line feed."""
        return self.text[position : self.text.find("\n", position) + 1]

    def around(self, found: re.Match[str]) -> str:
        return self.before(found.start()) + found[0] + self.after(found.end())


def _amounts(number: int, sentence: str) -> list[tuple[str, Amount]]:
    found = [_marked(number, sentence, each) for each in _quantities(sentence)]
    for period in periods_in(sentence):
        is_year = period.kind == "year" and period.first == period.last
        dated = Amount(number, period.start, period.end, sentence[period.start : period.end], period.first)
        found.append(("Ⓨ" if is_year else "Ⓣ", replace(dated, unit=Unit("date", "date"))))
    return sorted(found, key=lambda each: each[1].start)


def _to_one_precision(found: list[tuple[str, Amount]]) -> Iterator[tuple[str, Amount]]:
    """Beside "£4.6m", "£4m" stands for £4.0m."""
    finer = {(each.kind, each.scale) for _, each in found if each.scale > 1 and each.step <= each.scale / 10}
    for mark, each in found:
        is_finer = (each.kind, each.scale) in finer and not each.hedge and each.value < 10 * each.scale
        yield mark, replace(each, step=min(each.step, each.scale / 10)) if is_finer else each


def _quantities(sentence: str) -> Iterator[Quantity]:
    end = -2
    for each in quantities_in(sentence):
        words = _COMPARISON.match(sentence, each.start) if each.start == end + 1 else None
        if _TAKES_A_PREPOSITION.search(sentence, max(0, each.start - 8), each.start):
            words = _PREPOSITION.match(sentence, each.start)
        yield replace(each, start=words.end(), hedge=None) if words else each
        end = each.end
    # "A third" with no "of" after it is a share here, as in "a fall of a third".
    read = {each.numeral.start for each in quantities_in(sentence)}
    for numeral in numerals_in(sentence):
        start, end = numeral.start, numeral.end
        if (
            numeral.form == "fraction"
            and start not in read
            and sentence[start].isalpha()
            and _BEFORE_A_FRACTION.search(sentence, max(0, start - 5), start)
            and _AFTER_A_FRACTION.match(sentence, end)
        ):
            yield Quantity(start, end, numeral, 100 * numeral.value, PERCENT, is_share=True)


def _marked(number: int, sentence: str, quantity: Quantity) -> tuple[str, Amount]:
    unit, numeral = quantity.unit, quantity.numeral
    mark = "Ⓝ" if not unit else "Ⓜ" if unit.is_money else _MARKS.get(unit.kind, "Ⓤ")
    return "Ⓡ" if numeral.form == "vague" else mark, Amount(
        number,
        quantity.start,
        quantity.end,
        sentence[quantity.start : quantity.end],
        float(quantity.value),
        10.0 ** max(-3, min(0, int(numeral.face.as_tuple().exponent))) * numeral.scale
        if numeral.form == "digits" or numeral.face % 1 == 0
        else numeral.scale / 4,
        numeral.scale,
        unit,
        quantity.hedge,
        quantity.noun.lower(),
        quantity.per,
        quantity.is_share,
    )
