"""The paragraphs of a trusted document that set out a claim in order to reject it.

News is not read with these patterns: `fact_checks` has the narrower ones by which an article is set aside.
"""

import re
from collections.abc import Iterator, Sequence

from teller.text import column_names as names
from teller.text.cells import is_worded
from teller.text.fact_checks import doubts_a_claim, names_a_fact_check, rules_on_a_claim
from teller.text.ratings import is_verdict
from teller.text.vocabulary import FUNCTION_WORDS, stem

_FLAGS = re.IGNORECASE | re.VERBOSE
_MYTH = r"myth | misconception | rumou?r | hoax | falsehood | false\ (?:claim|belief) | urban\ legend"
_MYTHS = r"myths | misconceptions | rumou?rs | hoaxes | falsehoods | false\ (?:claims|beliefs)"
_NUMBER = r"(?: \d{1,3} | one | two | three | four | five | six | seven | eight | nine | ten | twelve )"
_LIST_OF_MYTHS = re.compile(
    rf"""
    ^ \W{{0,3}} (?: [^:]{{1,60}} :\ )? (?: (?:the|top|some|busting|dispelling|correcting|tackling) \ ){{0,2}}
    (?: {_NUMBER} \ (?:[\w-]+\ ){{0,4}} (?:{_MYTHS}) \b (?!\ of\b)
      | (?:[\w-]+\ ){{0,3}} (?:{_MYTHS})
        (?: \W{{0,2}}$ | ,?\ (?: about | around | surrounding | busted | explained | dispelled ) \b | : ) )
    """,
    _FLAGS,
)
# Folklore, a study of what people believe, or a news item about rumours.
_NO_LIST = re.compile(
    r"""
    \b(?: greek | roman | norse | celtic | ancient | creation | legends | among | survey | study
        | den(?:y|ies|ied) | dismiss(?:es|ed)? | amid | after | over | on | sparks? | fuels? | spreads? )\b
    """,
    _FLAGS,
)
_LABEL_OPENS = r"(?: ^ \W{0,4} (?:\d{1,2}[.)]\ )? | (?<=[.;,!?]\ ) ) (?: (?:the|our|a|common|AP[’']s) \ )?"
_LABEL_ENDS = rf"(?: \ (?:no\.\ ?|number\ |\#)? {_NUMBER} [.)]? (?=\ [A-Z“\"‘]|\ ?:|\ [-–—]|$) )?"
_MYTH_LABEL = re.compile(
    rf"""
    {_LABEL_OPENS} (?: (?:{_MYTH}) {_LABEL_ENDS} (?: \ ?: | \ [-–—]\  | \ ?[–—] )
                     | (?:{_MYTH}) \ \#?\d{{1,2}} [.)]?\ (?=(?-i:[A-Z“"‘])) )
    | ^ \W{{0,4}} (?: (?:the\ )? (?:{_MYTH}) {_LABEL_ENDS} $
                    | (?: false | fake | wrong | untrue | not\ true ) \ ?: (?=\ \S+\ \S+\ \S) )
    | ^ [❌✗✘] (?=\ ?\S+\ \S+\ \S[^.]{{0,200}}\.$)
    """,
    _FLAGS,
)
_CLAIM_LABEL = re.compile(
    rf"""
    {_LABEL_OPENS} (?: claim(?:\ reviewed)? | statement | allegation | fiction | what\ was\ (?:claimed|said) )
    {_LABEL_ENDS} (?: \ ?: | \ [-–—]\  | $ )
    """,
    _FLAGS,
)
_ANSWER_LABEL = re.compile(
    rf"""
    {_LABEL_OPENS} (?: facts? | reality | truth | rating | verdict | ruling | assessment | conclusion
                     | finding | fact[-\ ]?check | status )
    {_LABEL_ENDS} (?: \ ?: | \ [-–—]\  | $ )
    """,
    _FLAGS,
)
_ANSWER_PREFACE = re.compile(r"(?:answer|a|response|our finding|result): ", re.IGNORECASE)
# What stands between stops, dashes or brackets, and is short enough to be a rating.
_SHORT_PHRASE = re.compile(
    r"""
    (?: ^ | (?<=[.!?]\ ) | (?<=[.!?][”"’]\ ) | (?P<joined> \ [-–—]\  | [–—] | \ [(\[] ) )
    (?P<phrase> [^.!?()\[\]–—:,;“”"]{3,32}? )
    (?: [.!] (?=\ |$) | $ | [)\]]\.?$ | (?= (?P<goes_on> \ [-–—]\  | [–—] | [:,;]\  ) ) )
    """,
    re.VERBOSE,
)
# As a sentence by itself, each of these rejects the one before. "Misinformation" could be a heading.
_REJECTION = re.compile(
    r"""
    \b(?: false | wrong | untrue | incorrect | inaccurate | true | correct | accurate | misleading | myth
        | hoax | fake | nope | debunked | unproven | unfounded | baseless | fire ) $
    """,
    _FLAGS,
)
_CONNECTOR = re.compile(r" (?:of|and|for|in|on|by|to|at|from|with) |:", re.IGNORECASE)
_LONGEST_HEADING = 120
_LONGEST_BOX = 8
_OPENING = 3


def lists_myths(heading: str) -> bool:
    """Whether a title or a heading announces claims that are not true, as "10 myths about flu" does."""
    found = _LIST_OF_MYTHS.search(heading) if len(heading) <= _LONGEST_HEADING else None
    return bool(found and not _NO_LIST.search(found[0]) and not re.search(r"(?i)\bamong\b", heading))


def marks_a_fact_check(name: str, value: str) -> bool:
    """Whether a field of a document's metadata, such as `type: fact-check` or `rating: false`, does so."""
    name = names.name_words(name)
    if re.search(r"(?:type|kind|layout|template|section|genre|categor(?:y|ies)|tags?)$", name):
        kinds = re.split(r"\s*[,\[\]\"']\s*", value[:500])
        return any(names_a_fact_check(kind) or re.fullmatch(_MYTHS, kind, _FLAGS) for kind in kinds)
    if re.fullmatch(r"(?:is_)?fact_?check", name):
        return names.is_yes(value) or (doubts_a_claim(value) and not names.is_no(value))
    return _cell_rejects(name, value) or (_is_one_of(name, names.RATING) and is_verdict(value))


def rejected_paragraphs(paragraphs: Sequence[str]) -> set[int]:
    """The places of the paragraphs that state a rejected claim, and of those that answer it."""
    found: set[int] = set()
    for at, paragraph in enumerate(paragraphs):
        if _is_heading(paragraph) and lists_myths(paragraph):
            found.update(() if at in found else _section(paragraphs, at))
        elif _is_rated_row(paragraph):
            found.update(() if at in found else _table(paragraphs, at))
        elif _MYTH_LABEL.search(paragraph):
            found.update(_box(paragraphs, at))
        elif _CLAIM_LABEL.search(paragraph) and _is_ruled_on(paragraphs, box := _box(paragraphs, at)):
            found.update(box)
        else:
            found.update(_rejected_by(paragraphs, at))
    return found


def is_about_its_claim(title: str, paragraphs: Sequence[str], rejected: set[int]) -> bool:
    """Whether a rejected claim opens the document or is repeated by its opening, and so is its subject."""
    opening = [_stems(each) for each in (title, *paragraphs[:_OPENING])]
    for at in rejected:
        is_title = len(opening[0]) > 3 and 3 * len(opening[0] & _stems(paragraphs[at])) >= 2 * len(opening[0])
        # Each row of a table repeats the heading above it.
        if is_title and not paragraphs[at].startswith(f"{title}, "):
            return True
        if at < _OPENING and _MYTH_LABEL.search(paragraphs[at]):
            return True
        if label := _CLAIM_LABEL.search(paragraphs[at]):
            claim = _stems(paragraphs[at][label.end() :].strip() or " ".join(paragraphs[at + 1 : at + 2]))
            if at < _OPENING or any(2 * len(claim & each) >= len(claim) for each in opening):
                return True
    return False


def _is_ruled_on(paragraphs: Sequence[str], box: range) -> bool:
    text = "\n\n".join(paragraphs[box.start : box.stop])
    return rules_on_a_claim(re.sub(r"(?i)^(?:fiction|what was said)\b", "Claim", text))


def _box(paragraphs: Sequence[str], start: int) -> range:
    """From a labelled claim to its last labelled answer. A label that stands alone has its text below it."""
    end = start + 1 + _is_bare_label(paragraphs[start])
    is_answered = bool(_ANSWER_LABEL.search(paragraphs[start]))
    for at in range(start + 1, min(start + _LONGEST_BOX, len(paragraphs))):
        if _ANSWER_LABEL.match(paragraphs[at]):
            end, is_answered = at + 1 + _is_bare_label(paragraphs[at]), True
        elif (is_answered and at >= end) or _MYTH_LABEL.match(paragraphs[at]):
            break
    return range(start, min(end, len(paragraphs)))


def _is_bare_label(paragraph: str) -> bool:
    labels = (pattern.match(paragraph) for pattern in (_MYTH_LABEL, _CLAIM_LABEL, _ANSWER_LABEL))
    return any(label and not paragraph[label.end() :].strip() for label in labels)


def _section(paragraphs: Sequence[str], start: int) -> range:
    """Up to the next heading that names a subject. A heading that could be a sentence may be a myth."""
    for at in range(start + 2, len(paragraphs)):
        text = paragraphs[at]
        if _is_heading(text) and not (_MYTH_LABEL.match(text) or _ANSWER_LABEL.match(text)):
            subject = _CONNECTOR.split(re.sub(r"^[\d.)]+ ", "", text))[0]
            if not is_worded(subject) and not is_verdict(text):
                return range(start, at)
    return range(start, len(paragraphs))


def _is_heading(paragraph: str) -> bool:
    return len(paragraph) <= _LONGEST_HEADING and not paragraph.rstrip('"”’)').endswith((".", "!", "?"))


def _rejected_by(paragraphs: Sequence[str], at: int) -> Iterator[int]:
    """For a rating with no label: "… FALSE.", or "Wrong." below the claim."""
    paragraph = paragraphs[at]
    for found in _SHORT_PHRASE.finditer(paragraph):
        phrase = found["phrase"].strip()
        before = paragraph[: found.start()]
        if not (_REJECTION.search(phrase) and doubts_a_claim(phrase)):
            continue
        is_lower = phrase.lstrip("❌✗✘ ")[:1].islower()
        # "False, misleading and cruel adverts…" opens a sentence, and "(false)" may be a setting's value.
        if found["goes_on"] in (", ", "; ") or (is_lower and (found["goes_on"] or not found["joined"])):
            continue
        if is_lower and "(" in found["joined"] and phrase == "false":
            continue
        if phrase.casefold() == "nope" and (before.strip() or paragraphs[at - 1]).endswith("?"):
            continue  # a question states nothing
        if is_worded(before):
            yield at
        elif at and is_worded(paragraphs[at - 1]):
            yield from (at - 1, at)
    if at and (preface := _ANSWER_PREFACE.match(paragraph)):
        answer = re.split(r"[.!,]", paragraph[preface.end() :], maxsplit=1)[0]
        if _REJECTION.search(answer) and doubts_a_claim(answer) and is_worded(paragraphs[at - 1]):
            yield from (at - 1, at)


def _cells(paragraph: str) -> list[tuple[str, str]]:
    """The headers and values of a paragraph that `rows_as_sentences` could have written."""
    parts = (part.partition(": ") for part in paragraph.removesuffix(".").split("; "))
    return [(header.rpartition(", ")[2], value) for header, colon, value in parts if colon]


def _is_rated_row(paragraph: str) -> bool:
    cells = _cells(paragraph) if ": " in paragraph else []
    if "; " in paragraph and any(is_worded(part.rpartition(": ")[2]) for part in paragraph.split("; ")):
        return any(_cell_rejects(names.name_words(header), value) for header, value in cells)
    # With no headers, a row is "The mayor sold the library: False."
    claim, _, value = paragraph.removesuffix(".").rpartition(": ")
    is_rating = value[:1].isupper() and len(value) < 20 and _REJECTION.search(value) and doubts_a_claim(value)
    return bool(is_rating) and len(claim.rpartition(", ")[2].split()) > 3


def _cell_rejects(name: str, value: str) -> bool:
    if _is_one_of(name, names.TRUTH) and names.is_no(value) and value != "0":
        return True
    if _is_one_of(name, names.FALSITY) and names.is_yes(value):
        return True
    if len(value) > 200 or not doubts_a_claim(value):
        return False
    # "False" alone may be a flag's value, and "Scam" a kind of crime.
    is_flag = value.casefold() == "false"
    is_plain = not is_flag and bool(re.search(r"(?i)true|false|misleading|debunked", value[:20]))
    return is_plain or _is_one_of(name, names.RATING + names.OUTCOME)


def _table(paragraphs: Sequence[str], row: int) -> range:
    """All the rows around a rated one, since a wide row's claim and rating are in different paragraphs."""
    headers = {header for header, _ in _cells(paragraphs[row])}
    caption = paragraphs[row].partition(": ")[0].rpartition(", ")[0]

    def belongs(at: int) -> bool:
        own = {header for header, _ in _cells(paragraphs[at])}
        return bool(own & headers or (own and caption and paragraphs[at].startswith(f"{caption}, ")))

    start, end = row, row + 1
    while start and belongs(start - 1):
        start -= 1
    while end < len(paragraphs) and belongs(end):
        end += 1
    return range(start, end)


def _is_one_of(name: str, patterns: Sequence[re.Pattern[str]]) -> bool:
    return any(pattern.fullmatch(name) for pattern in patterns)


def _stems(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[^\W_]+", text.casefold()) if word not in FUNCTION_WORDS}
