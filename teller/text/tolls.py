"""Running counts, such as the dead or the acres burned, and the words that make one a part or a past one."""

import re

from teller.text.amounts import Figure, figures_in
from teller.text.counted import is_outcome
from teller.text.places import known_place
from teller.text.sentences import words
from teller.text.vocabulary import stem, words_after

_NAMES = {"dead": "killed", "infected": "cases"}
_ABOUT = {
    "cases": "the number of cases",
    "area burned": "the area burned",
    "homes destroyed": "the number of homes destroyed",
}
_KINDS = {"age": "an age", "magnitude": "the magnitude", "score": "the score", "%": "a percentage"}
_FIRE = re.compile(r"\b(?:burn\w*|scorch\w+|char(?:s|red)|(?:wild|bush)?fires?|blazes?|flames)\b", re.I)
_DESTRUCTION = frozenset(map(stem, words("destroyed destroys razed flattened gutted")))
_DISEASE = re.compile(
    r"\b(?:infect\w+|sicken\w+|outbreak|\w*virus|disease|\w+demic|confirmed|health|covid|ebola|measles|cholera)",
    re.IGNORECASE,
)
# Reports count these apart from a whole toll. The first three stand for their synonyms too.
_SOME_OF_THEM = words("pupil officer troops women civilian journalist firefighter foreigner national")
_ANYONE = words("people passenger resident") | {stem("lives"), "body"}
_ASIDE = re.compile(r",\ (?:including|among\ them|most(?:ly)?|many|all)\ [^,]{3,80},|(?<=\b[A-Z])\.")
_PART_BEFORE = re.compile(
    r"""\b(?:including|includes?|included|among\ (?:them|whom|the\ \w+)(?:\ (?:are|were))?,?|of\ (?:them|whom|those),?
        |another|additional|further|other|first|last|remaining|remains\ of|bodies\ of)\ \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_PART_AFTER = re.compile(
    r"""\ (?:more|new|additional|further|of\ (?:the|them|whom|those|its|his|her|their))\b
      | [^.,;]{0,45}?\b(?:among|alone|critically|seriously|separately|in\ a\ separate)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_PAST = re.compile(
    r"""\b(?:last\ (?:year|month|week|summer|winter|spring|autumn|fall)|ago|previous(?:ly)?|anniversary|initially
        |earlier\ (?:this|in\ the|that)|(?:days?|weeks?|months?|years?)\ (?:after|earlier|before)
        |(?:a|per|each|every)\ (?:year|month|day)|annually|on\ average)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TOTAL = re.compile(
    r"""\b(?:since|this\ (?:year|month)|(?:in|during|over)\ the\ (?:[\w-]+\ ){0,2}(?:war|conflict|past|last)
        |(?:war|conflict|genocide|offensive|insurgency)\b[^.;]{0,40}\ ha(?:s|ve))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FORESEEN = re.compile(r"\b(?:could|would|may|might|will|if|fear\w*|risk|expected|projected)\b[^.,;]*\Z")
_WAR = re.compile(
    r"""\b(?:(?P<many>(?:air)?strikes(?!\ (?:an?|the)\b)|attacks|raids|shelling|barrage|drones|missiles|and\ drone)
        |(?:air)?strike(?!\ over)(?<!on\ strike)|air\ attack|raid|drone|missile)\b""",
    re.VERBOSE | re.IGNORECASE,
)
# "Quake strikes Japan" tells of no war.
_DISASTER = re.compile(
    r"\b(?:\w*quake|storm|typhoon|hurricane|cyclone|tornado|lightning|train|bus|truck)", re.I
)
_AND_BEFORE = re.compile(r"((?:[\w’'-]+,?\ ){1,4})and\ \Z")
_AND_AFTER = re.compile(
    r"((?:\ [\w’'-]+){1,3})\ and\ (?:an?|\d+|one|two|three|four|five|his|her|their)((?:\ [\w’'-]+){1,3})"
)
_OPENS_AN_ITEM = re.compile(r"\d|\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten)\b", re.IGNORECASE)
_ADDITION_BEFORE = re.compile(r"\b(?:another|additional|further|extra)\ \Z", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[;—]|,\s(?:but|while|as|and)\b|\s(?:as|amid|while)\s")


def toll_of(figure: Figure, sentence: str) -> str:
    """What a running count is of, such as "killed". Empty for any other figure."""
    if figure.kind == "area" and _FIRE.search(sentence):
        return "area burned"
    if figure.kind != "count" or figure.per:
        return ""
    subject = figure.subject
    if not subject.outcome and _ASIDE.search(sentence):
        plain = (each for each in figures_in(_ASIDE.sub("", sentence)) if each.wording == figure.wording)
        subject = next(plain, figure).subject
    if subject.noun == "home" and subject.clause & _DESTRUCTION:
        return "homes destroyed"
    if subject.outcome == "infected" and not _DISEASE.search(sentence):
        return ""  # a court has cases too
    return _NAMES.get(subject.outcome, subject.outcome)


def name_of_fact(toll: str, figure: Figure) -> str:
    """A few words for what a figure gives, or none."""
    return _ABOUT.get(toll, f"the number {toll}") if toll else _KINDS.get(figure.kind, "")


def group_counted(figure: Figure) -> str:
    """The stem of "monks" in "five monks were killed". Empty when it may be anyone."""
    noun = figure.subject.noun
    return "" if noun in _ANYONE or is_outcome(noun) else noun


def is_a_subgroup(figure: Figure, sentence: str, end: int) -> bool:
    """Whether it counts such as children, officers or Britons, who are mostly some of a toll and not all."""
    following = words_after(sentence, end)[:1]
    return figure.subject.noun in _SOME_OF_THEM or any(
        known_place(each) for each in following if each[0].isupper()
    )


def is_a_part(sentence: str, start: int, end: int) -> bool:
    """True of the figures in "including three children", "five more died" and "two of the dead"."""
    return bool(_PART_BEFORE.search(sentence, max(0, start - 40), start) or _PART_AFTER.match(sentence, end))


def is_one_of_a_list(sentence: str, start: int, end: int) -> bool:
    """True of both counts in "20 children and one adult died", and of neither in "12 dead and 13 missing"."""
    before, after = _AND_BEFORE.search(sentence, max(0, start - 60), start), _AND_AFTER.match(sentence, end)
    is_last = (
        before
        and (not before.start() or _OPENS_AN_ITEM.search(before[1]))
        and not any(map(is_outcome, before[1].replace(",", "").split()))
    )
    is_first = (
        after
        and not any(map(is_outcome, after[1].split()))
        and not (
            any(map(is_outcome, after[2].split())) and any(map(is_outcome, sentence[:start].split()[-2:]))
        )
    )
    return bool(is_last or is_first)


def is_an_addition(sentence: str, start: int, end: int) -> bool:
    """True of "$70bn more" and "another $70bn"."""
    return sentence.startswith(" more", end) or bool(
        _ADDITION_BEFORE.search(sentence, max(0, start - 12), start)
    )


def is_of_another_time(sentence: str, start: int, end: int) -> bool:
    """Whether the count is of a past event, of an average year, or of what may yet happen."""
    first, last = _clause_at(sentence, start, end)
    past = (each for each in _PAST.finditer(sentence, first, last))
    is_past = any(each.start() < start or not each[0].endswith("after") for each in past)
    return is_past or bool(_FORESEEN.search(sentence, first, start))


def is_a_long_total(sentence: str, start: int, end: int) -> bool:
    """Whether the count adds up many events, as a war's dead do."""
    return bool(_TOTAL.search(sentence, *_clause_at(sentence, start, end)))


def attacks_in(text: str) -> str:
    """ "one" or "many" for a text on strikes or raids, of which a day of war has several. Else empty."""
    found = [] if _DISASTER.search(text) else list(_WAR.finditer(text))
    return "many" if any(each["many"] for each in found) else "one" if found else ""


def _clause_at(sentence: str, start: int, end: int) -> tuple[int, int]:
    following = _CLAUSE_END.search(sentence, end)
    first = max((each.end() for each in _CLAUSE_END.finditer(sentence, 0, start)), default=0)
    return first, following.start() if following else len(sentence)
