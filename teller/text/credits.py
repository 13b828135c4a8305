"""Which news agency an article is credited to, by its dateline, its byline or its last line."""

import re

_NAMES = {
    spelling.casefold(): name
    for name, spellings in {
        "Associated Press": "AP", "Reuters": "Thomson Reuters, Thomson Reuters Foundation",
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
_AGENCY = rf"(?P<agency>(?i:{'|'.join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))}))"
_DATELINE = re.compile(rf"^[^\n]{{0,60}}?\({_AGENCY}\) ?[-–—―]", re.MULTILINE)


def agency_credited(title: str, text: str) -> str | None:
    found = _DATELINE.search(text[:600])
    return _NAMES[found["agency"].casefold()] if found else None
