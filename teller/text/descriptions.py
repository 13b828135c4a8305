"""Who "the company", "the committee" and "the mayor" are.

A name is given only if the article says that it is of that kind, has just mentioned it, and speaks of no
other of that kind. A wrong name would accuse the outlet of what it never said.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.clauses import has_verb
from teller.text.lexicon import is_common_word
from teller.text.names import mentions_in
from teller.text.nouns import can_speak, is_thing_noun
from teller.text.quotations import quoted_spans
from teller.text.sentences import words
from teller.text.trimmings import is_dateline_place
from teller.text.vocabulary import MONTHS, PHRASE_ENDS, WEEKDAYS, is_past

_SENTENCES_IN_VIEW = 2
# Further into an article, too much has been mentioned.
_MOST_CHARACTERS = 6_000
# Each is the last word of a name, or comes before its "of": "Health Ministry", "University of Leeds".
_BODIES = words(
    """
    department ministry agency commission committee council board authority court university college school
    hospital institute foundation association union museum airport trust
    """
)
_NAMED_WITHOUT_THE = words("university college school hospital airport council")
_OFFICES = words("president governor mayor senator judge chancellor sheriff")
_BUSINESSES = words(
    """
    company firm business airline carrier retailer carmaker automaker drugmaker manufacturer maker insurer
    lender bank startup start-up supplier contractor operator developer utility chain giant
    """
)
_RIVAL_BUSINESSES = _BUSINESSES | words("subsidiary parent rival competitor partner buyer owner client unit")
_KIND = "|".join(sorted(_BODIES | _OFFICES | _BUSINESSES - words("business chain giant maker")))
_DESCRIPTION = re.compile(rf"\b[Tt]he (?P<kind>{_KIND})(?![\w-])")
_WORD = r"[A-ZÀ-Þ][\w&-]*(?:\.[A-Z]\.?)*"
_NAME = re.compile(rf"(?<![\w'’.-]){_WORD}(?:\ (?:(?:of|for|on|and|&)\ (?:the\ )?)?{_WORD})*+", re.VERBOSE)
_PLAIN_NAME = re.compile(rf"(?<![\w'’.-]){_WORD}(?:\ (?:&\ )?{_WORD})*+", re.VERBOSE)
_INCORPORATED = re.compile(r".+ (?:Inc|Ltd|Corp|Corporation|Co|LLC|PLC|Plc|Limited|Airlines|Airways|Motors)")
_LEGAL_FORM = re.compile(r" (?:Inc|Ltd|Corp|Corporation|Co|LLC|PLC|Plc|Limited)$")
_BUSINESS = "|".join(sorted(_BUSINESSES))
_A_BUSINESS_BEFORE = re.compile(rf"(?i)(?:\b[a-z-]*(?:{_BUSINESS})|shares in) $")
_OPENS_WITH_A_BUSINESS = re.compile(r"(?:[A-Z][a-z]+maker|Retailer|Insurer|Lender|Supplier|Developer) ")
_A_BUSINESS_AFTER = re.compile(
    rf"""
    \ plc\b | (?:['’]s)?\ (?:shares|profits|revenues?)\b
    | ,\ (?:an?|the)\ (?:(?!(?:of|for|at|in|to|and)\ )[\w.'’-]+\ ){{0,3}}(?:{_BUSINESS})
      (?=,|\ (?:based|in|that|of|which)\b)
    """,
    re.VERBOSE,
)
# These tell of a second business, whether or not one is named.
_DEALINGS = re.compile(
    r"""\b(?:
        buy\w* | bought | acqui\w+ | merg\w+ | takeover | bids? | invest(?:s|ed|ing|ment)? | stake
        | owns | owned | su(?:es|ed|ing) | fined | hired | contract\w* | deal | sp[iu]n\w* | sold\ (?:its|an?)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_IN_OFFICE = re.compile(
    r"(?i)\b(?:former|ex|then|late|vice|deputy|acting|next|new|incoming|outgoing)[ -]$"
)
_HELPS_A_VERB = words(
    "is was has had will would could may might did does also later then now already still said says told"
)


@dataclass(frozen=True)
class _Known:
    name: str
    """As it is put in: "the Health Ministry", "Acme", "Mayor Ann Lee"."""
    called: str
    """What any mention of it holds."""


class Described:
    """Follows an article sentence by sentence. The `headline` names nobody, but may speak of a rival."""

    def __init__(self, headline: str = "") -> None:
        self._headline = headline
        self._read: list[str] = []
        self._characters = 0

    def read(self, sentence: str) -> None:
        # With its name put in, "the company" keeps that name in view for the next sentence.
        self._read.append(self.with_name(sentence, sentence))
        self._characters += len(sentence)

    def with_name(self, words: str, sentence: str) -> str:
        """Some words of the next `sentence`, with a name for their first description if that is sure."""
        found = _DESCRIPTION.search(words)
        if not found or self._characters > _MOST_CHARACTERS or not _is_whole(found):
            return words
        is_quoted = any(start < found.start() < end for start, end in quoted_spans(words))
        if is_quoted or not (name := self._name(found["kind"], sentence)):
            return words
        name = name[0].upper() + name[1:] if found[0][0] == "T" and name.startswith("the ") else name
        return words[: found.start()] + name + words[found.end() :]

    def _name(self, kind: str, sentence: str) -> str | None:
        text, in_view = "\n".join(self._read), self._read[-_SENTENCES_IN_VIEW:]
        is_business = kind in _BUSINESSES
        finder = _businesses if is_business else _holders if kind in _OFFICES else _bodies
        found = list(finder(f"{text}\n{sentence}", kind))
        if not found or not all(each.called and each.called == found[0].called for each in found):
            return None
        known = found[0]
        if known.called in sentence or not any(known.called in each for each in in_view):
            return None
        rivals = _RIVAL_BUSINESSES if is_business else frozenset({kind})
        if _speaks_of_another(f"{self._headline}\n{text}\n{sentence}", rivals, known):
            return None
        so_far = [self._headline, *self._read]
        if is_business and (any(map(_DEALINGS.search, so_far)) or _has_strangers([*so_far, sentence], known)):
            return None
        return known.name


def _businesses(text: str, _kind: str) -> Iterator[_Known]:
    for match in _PLAIN_NAME.finditer(text):
        name, start = _without_opening_words(match)
        if opening := _OPENS_WITH_A_BUSINESS.match(name):
            name, start = name[opening.end() :], start + opening.end()
        before = text[max(0, start - 30) : start]
        is_described = _A_BUSINESS_BEFORE.search(before) or _A_BUSINESS_AFTER.match(text, match.end())
        is_alone = not name.isupper() and (
            not any(map(can_speak, name.split())) and not is_common_word(name) and not is_dateline_place(name)
        )
        if name and (
            _INCORPORATED.fullmatch(name) or (is_alone and (is_described or _opens_as_a_body(match)))
        ):
            yield _Known(name, _LEGAL_FORM.sub("", name))


def _opens_as_a_body(name: re.Match[str]) -> bool:
    """Whether the article opens as "Acme has shut its plant" does, and tells of no "a bakery" to rival it."""
    rest = name.string[name.end() :].partition("\n")[0]
    unnamed = re.findall(r"\ban? ([a-z]+)", rest)
    is_own = re.match(r"(?: [\w,%$£€.-]+){1,8}? its |(?: \w+){1,4}? it (?:is|has|had|will|would)\b", rest)
    return name.start() == 0 and bool(is_own) and all(map(is_thing_noun, unnamed))


def _is_whole(found: re.Match[str]) -> bool:
    """Whether the noun ends its phrase, unlike that of "the court order" or "the company that makes it"."""
    rest = found.string[found.end() :]
    if not rest or re.match(r"['’]s |\.$", rest):
        return True
    following = re.match(r" ([a-z]+)\b", rest)
    is_subject = found.start() == 0 or re.search(
        r"(?:,|\b(?:that|said|says)) $", found.string[: found.start()]
    )
    if not (following and is_subject):
        return False
    verb = following[1]
    # In "The company named in the suit" the participle tells which company.
    is_participle = re.match(r" \w+ed (?:in|by|with|of|for|as|at|to|on)\b", rest) and has_verb(
        rest[following.end() :]
    )
    return verb in _HELPS_A_VERB or (is_past(verb) and not is_participle)


def _without_opening_words(match: re.Match[str]) -> tuple[str, int]:
    """The name without a "But" or an "On Monday" that opens its sentence, and where it starts."""
    parts, start = match[0].split(), match.start()
    while parts and parts[0].lower() in PHRASE_ENDS | WEEKDAYS:
        start += len(parts.pop(0)) + 1
    while parts and parts[-1].lower() in PHRASE_ENDS | WEEKDAYS:
        parts.pop()
    return " ".join(parts), start


def _bodies(text: str, kind: str) -> Iterator[_Known]:
    """One with an empty `called` stands for a name that could not be told from the words around it."""
    head = kind.title()
    for match in _NAME.finditer(text) if head in text else ():
        name, start = _without_opening_words(match)
        if head not in name.split() or (name == head and text[max(0, start - 4) : start].lower() == "the "):
            continue
        own = re.fullmatch(
            rf"(?:{_WORD} ){{1,4}}{head}|(?:{_WORD} ){{0,2}}{head} (?:of|for) (?:the )?{_WORD}(?: {_WORD})?",
            name,
        )
        before = text[max(0, start - 4) : start].lower()
        has_no_article = kind in _NAMED_WITHOUT_THE and name.endswith(head) and before != "the "
        is_indefinite = before.endswith((" a ", " an ", "'s ", "’s "))
        yield _Known(name if has_no_article else f"the {name}", name if own and not is_indefinite else "")


def _holders(text: str, kind: str) -> Iterator[_Known]:
    titles = {"governor": "Governor|Gov\\.", "senator": "Senator|Sen\\."}.get(kind, kind.title())
    for title in re.finditer(rf"\b(?:{titles})(?= [A-Z]|-elect)", text):
        found = mentions_in(text[title.start() : title.end() + 60])[0]
        is_in_office = not _NOT_IN_OFFICE.search(text, max(0, title.start() - 12), title.start())
        is_plain = (
            found.start == 0 and found.titles and len(found.name.split()) <= 2 and found.may_be_a_person
        )
        name = text[title.start() : title.start() + found.end]
        yield _Known(name, found.name.split()[-1] if is_in_office and is_plain else "")


def _speaks_of_another(text: str, kinds: frozenset[str], known: _Known) -> bool:
    """Whether a noun for the kind is neither a plain "the company" nor beside the known name."""
    for found in re.finditer(rf"\b(?:{'|'.join(kinds)})\b", text):
        before, after = text[max(0, found.start() - 60) : found.start()], text[found.end() : found.end() + 40]
        is_bare = before.lower().endswith("the ") and _DESCRIPTION.fullmatch(f"the {found[0]}")
        is_plain = is_bare and not re.match(r" (?:of|that|which|who|behind|in|at)\b", after)
        describes_it = after.lstrip(" ,").startswith(known.called) or re.search(
            rf"{re.escape(known.called)}[\w .]{{0,12}}, (?:an?|the) [^,.]*$", before
        )
        if not (is_plain or describes_it):
            return True
    return False


def _has_strangers(sentences: list[str], known: _Known) -> bool:
    """Whether another name may be a business's: one that is not plainly a place's, a person's or a date."""
    for match in (each for sentence in sentences for each in _PLAIN_NAME.finditer(sentence)):
        name, start = _without_opening_words(match)
        if not name or known.called in name or name in known.called or name.lower() in MONTHS:
            continue
        before = match.string[:start]
        is_ordinary = start == 0 and is_common_word(name) and name.endswith(("s", "ing", "ly", "ed"))
        is_a_place = is_dateline_place(name) or re.search(r"\b(?:near|across|(?<![Ss]hares )in) $", before)
        is_a_person = any(each.titles for each in mentions_in(name)) or re.search(
            r"\b(?:executive|chairman|founder|spokes\w+|boss|director),? $", before
        )
        if not (is_ordinary or is_a_place or is_a_person):
            return True
    return False
