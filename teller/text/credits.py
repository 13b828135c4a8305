"""Which news agency an article is credited to, by its dateline, its byline or its sign-off.

An agency that is only cited ("told Reuters"), that "contributed", or that took the photo is not credited.
"""

import re

_NAMES = {
    spelling.casefold(): name
    for name, spellings in {
        "Associated Press": "AP, AP News", "Reuters": "Thomson Reuters, Thomson Reuters Foundation",
        "AFP": "Agence France-Presse, Agence France Presse", "PA Media": "PA, Press Association",
        "UPI": "United Press International", "Bloomberg": "Bloomberg News", "CNN": "CNN Business",
        "The Canadian Press": "CP, Canadian Press", "AAP": "Australian Associated Press",
        "PTI": "Press Trust of India", "dpa": "Deutsche Presse-Agentur", "Kyodo": "Kyodo News",
        "Anadolu": "Anadolu Agency", "Xinhua": "", "ANI": "", "IANS": "", "EFE": "", "ANSA": "",
        "Yonhap": "", "TASS": "", "JTA": "",
    }.items()
    for spelling in (name, *spellings.split(", "))
    if spelling
}  # fmt: skip
_SPELLINGS = "|".join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))
# "PA" and "CP" also stand for Pennsylvania, the Palestinian Authority and much else.
_DOUBTFUL = ("pa", "cp", "ani")
_AGENCY = rf"(?:(?:The|THE|the)\ )?(?=[A-Z]|dpa)(?P<agency>(?ai:{_SPELLINGS}))\b"
_PROPER = r"[A-ZÀ-Þ][\w.'’-]*+"
_WRITERS = rf"{_PROPER}(?:(?:,|\ and|\ AND|\ &)?\ {_PROPER}){{1,9}}?"
_DATELINE = re.compile(
    rf"""
    (?:^|(?<=[.!?"”]\ ))(?P<place>(?:(?:{_PROPER}|\d{{1,4}}|de|of|and)[,/]?\ ?){{0,9}}?)
    \({_AGENCY}(?:/[A-Z]\w+)?\)(?:\ ?(?:[—―]|--)|\ ?[-–:]\ |[ -]{{0,2}}(?=[A-Z"“]))
    """,
    re.VERBOSE | re.MULTILINE,
)
_BYLINE = re.compile(
    rf"""
    ^(?:
        B[yY]:?\ (?:{_WRITERS}(?<!\ AND)(?:,\ |\ ?[/|(]\ ?|\ [-–—]\ |\ of\ |\ for\ |\ ))??
        | (?:{_WRITERS}(?:,\ |\ [/|]\ ))?(?=.{{2,40}}$)
    ){_AGENCY}\)?(?:(?:\ [A-Z]\w+){{0,2}}\ (?:Writers?|Reporters?|Staff))?
    (?:\.?$|\.\ (?=[A-Z])|\ [-–—|]\ |(?=\ [A-Z]{{3}}|\ Published|\ Updated))
    """,
    re.VERBOSE | re.MULTILINE,
)
_SIGN_OFF = re.compile(
    rf"""
    (?:
        (?:^|(?<=[.!?"”]\ ))(?:[-–—]{{1,2}}\ ?|\(|(?i:source):\ |^)(?=[\w -]{{2,35}}\)?\.?\Z)
        | (?:Copyright|©)(?:\ ©)?\ (?:\d{{4}},?\ )?(?:by\ )?
    ){_AGENCY}(?=\)?\.?\Z|[.,]\ All\ [Rr]ights|\ \d{{4}})
    """,
    re.VERBOSE | re.MULTILINE,
)
_TITLE_ENDING = re.compile(rf"\ [-–—|]\ {_AGENCY}\Z", re.VERBOSE)
_OPENING_LINES, _ENDS = 4, 800


def agency_credited(title: str, text: str) -> str | None:
    """The agency's name, spelt as it is where the agency is itself the outlet."""
    text = text.strip()
    opening = "\n".join([line.strip() for line in text[:_ENDS].splitlines() if line.strip()][:_OPENING_LINES])
    for found in _DATELINE.finditer(opening):
        place = found["place"].strip()
        is_sure = found["agency"].casefold() not in _DOUBTFUL or place.split(",")[0].isupper()
        if is_sure and place.casefold().removeprefix("the ") not in _NAMES:
            return _NAMES[found["agency"].casefold()]
    for pattern, part in ((_BYLINE, opening), (_SIGN_OFF, text[-_ENDS:]), (_TITLE_ENDING, title[-60:])):
        if (credit := pattern.search(part)) and credit["agency"].casefold() not in _DOUBTFUL:
            return _NAMES[credit["agency"].casefold()]
    return None


def is_an_agency(name: str) -> bool:
    return name in _NAMES.values()
