"""Running counts, such as the dead or the acres burned, and the words that make one another event's."""

import re

from teller.text.amounts import Figure, figures_in
from teller.text.sentences import words
from teller.text.vocabulary import stem

# These counts fall as people are found.
MAY_FALL = words("missing trapped")
_NAMES = {"dead": "killed", "infected": "cases"}
_ABOUT = {
    "cases": "the number of cases",
    "area burned": "the area burned",
    "homes destroyed": "the number of homes destroyed",
}
_KINDS = {"age": "an age", "magnitude": "the magnitude", "score": "the score", "%": "a percentage"}
_FIRE = re.compile(
    r"\b(?:burn\w*|scorch\w+|char(?:s|red)|(?:wild|bush)?fires?|blazes?|flames)\b", re.IGNORECASE
)
_DESTRUCTION = frozenset(map(stem, words("destroyed destroys razed flattened gutted")))
_DISEASE = re.compile(
    r"\b(?:infect\w+|sicken\w+|outbreak|\w*virus|disease|\w+demic|confirmed|health|covid|ebola|measles|cholera)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r",\ (?:including|among\ them|most(?:ly)?|many|all)\ [^,]{3,80},|(?<=\b[A-Z])\.")
_PAST = re.compile(
    r"""\b(?:last\ (?:year|month|week|summer|winter|spring|autumn|fall)|ago|previous(?:ly)?
        |anniversary|initially|earlier\ (?:this|in\ the|that)
        |(?:days?|weeks?|months?|years?)\ (?:after|earlier|before)
        |(?:a|per|each|every)\ (?:year|month|day)|annually|on\ average)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TOTAL = re.compile(
    r"""\b(?:since|worldwide|globally|this\ (?:year|month)
        |(?:in|during|over)\ the\ (?:[\w-]+\ ){0,2}(?:war|conflict|past|last)
        |(?:war|conflict|genocide|offensive|insurgency)\b[^.;]{0,40}\ ha(?:s|ve))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FORESEEN = re.compile(r"\b(?:could|would|may|might|will|if|fear\w*|risk|expected|projected)\b[^.,;]*\Z")
_WAR = re.compile(
    r"""\b(?:(?P<many>(?:air)?strikes(?!\ (?:an?|the)\b)|attacks|raids|shelling|barrage
            |drones|missiles|and\ drone)
        |(?:air)?strike(?!\ over)(?<!on\ strike)|air\ attack|raid|drone|missile)\b""",
    re.VERBOSE | re.IGNORECASE,
)
# "Quake strikes Japan" tells of no war.
_DISASTER = re.compile(
    r"\b(?:\w*quake|storm|typhoon|hurricane|cyclone|tornado|lightning|train|bus|truck)", re.IGNORECASE
)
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
    if stem("trapped") in figure.nouns:
        return "trapped"
    if subject.noun == "home" and subject.clause & _DESTRUCTION:
        return "homes destroyed"
    if subject.outcome == "infected" and not _DISEASE.search(sentence):
        return ""  # a court has cases too
    return _NAMES.get(subject.outcome, subject.outcome)


def name_of_fact(toll: str, figure: Figure) -> str:
    """A few words for what a figure gives, or none."""
    return _ABOUT.get(toll, f"the number {toll}") if toll else _KINDS.get(figure.kind, "")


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
    """For a text on strikes or raids, "one" or "many": a day of war has several. Otherwise empty."""
    found = [] if _DISASTER.search(text) else list(_WAR.finditer(text))
    return "many" if any(each["many"] for each in found) else "one" if found else ""


def _clause_at(sentence: str, start: int, end: int) -> tuple[int, int]:
    following = _CLAUSE_END.search(sentence, end)
    first = max((each.end() for each in _CLAUSE_END.finditer(sentence, 0, start)), default=0)
    return first, following.start() if following else len(sentence)
