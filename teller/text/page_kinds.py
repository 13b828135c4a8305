"""What the words of an address say about the page behind it."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from teller.text.vocabulary import words

# A folder that lists other pages, or is a tool, whatever comes after it.
_LISTS = words(
    "tag tags tagged category categories keyword keywords author authors search advanced-search share sharer "
    "intent login log-in signin sign-in signup sign-up register subscribe donate account myncbi toc"
)
# These say nothing as an address's last part, but a page beneath one may.
_FRONTS = words(
    "index default home homepage main welcome news newsroom news-room press press-releases releases media "
    "articles publications topics events blog blogs about about-us contact contact-us careers jobs help "
    "privacy privacy-policy cookies cookie-policy terms copyright accessibility disclaimer sitemap "
    "newsletter newsletters feed rss"
)
_PEOPLE = words("people profile profiles person staff bio bios biography organisations journal journals")
_BY_THE_PUBLIC = words(
    "forum forums community discuss discussion discussions answers wiki lists listserv mailman pipermail "
    "petition petitions comment comments user users"
)
_OWN_OR_REPLY = re.compile(r"~.*|rr(?:-\d+)?|rapid-responses?|e?letters?-to-the-editor")
_SEARCHES = words("q s query search term terms keyword keywords searchterm")
_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2})?|eng|english")
_PAGE_ENDING = re.compile(r"\.(?:s?html?|php|aspx?|jsp|cfm)$")
_NOT_PROSE = re.compile(
    r"""
    \.(?: jpe?g | png | gif | webp | svg | tiff? | mp[34] | m4[av] | mov | wav | zip | gz | exe | ics
        | csv | xlsx? | ods | docx? | pptx? | json | xml | rss )$
    """,
    re.VERBOSE,
)


def names_a_document(link: str) -> bool:
    """False for a home page, a list, a search, a profile, a form, or a file that is neither HTML nor PDF."""
    parts = urlsplit(link)
    path = unquote(parts.path).lower()
    steps = [_PAGE_ENDING.sub("", each) for each in path.split("/") if each]
    asked = {name.lower() for name, _ in parse_qsl(parts.query)}
    if _NOT_PROSE.search(path) or asked & _SEARCHES or _LISTS.intersection(steps):
        return False
    if steps and steps[-1] in ("index", "default"):
        steps.pop()
    steps = [each for each in steps if not _LANGUAGE.fullmatch(each)]
    # An address such as "/news.php?id=7" names its page in the query.
    if re.search(r"=[^&]*\d", parts.query) and not asked <= {"page", "year"}:
        return True
    return bool(steps) and steps[-1] not in _FRONTS and not _PEOPLE.intersection(steps[-2:-1])


def is_by_the_public(link: str) -> bool:
    """Whether it is a forum, a petition, a mailing list, a reader's reply or someone's own folder."""
    parts = urlsplit(link)
    steps = [each for each in unquote(parts.path).lower().split("/") if each]
    # The last two labels are the institution's own name. Deeper folders often name a subject.
    named = [*(parts.hostname or "").split(".")[:-2], *steps[:2]]
    return bool(_BY_THE_PUBLIC.intersection(named)) or any(map(_OWN_OR_REPLY.fullmatch, steps))
