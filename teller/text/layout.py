"""What wording shows of a page's layout: a sentence that is cut off, a caption, a bullet, a page number."""

import re

_ENDED = re.compile(
    r"""[.!?…:。！？؟।] ["'”’»)\]」*†‡⁰¹²³⁴-⁹]*+ (?: [ ]? \[ [^\]]{1,12} \] )*+ \Z""", re.VERBOSE
)
# No sentence or heading ends on one of these words, a comma or a broken word.
_DANGLING = re.compile(
    r"""
    (?: (?<![\w'’-])
        (?: a | an | the | that | whether | if | of | to | by | from | with | for | in | on | at | into | than
          | and | or | nor | but | not | no | never | any | its | their | because | which | who | between
          | is | are | was | were | has | have | had | been | did | does | will | would | could | cannot
          | (?: Mr | Mrs | Ms | Dr | Prof | Cllr ) \.?
        )
      | n['’]t | , | \w[-‐\xad]
    ) \Z
    """,
    re.VERBOSE,
)
_ADDRESS = re.compile(r"https?://\S++\Z")
_OPENS_CLAUSE = re.compile(r"\b(?:that|whether|if|unless|to|would|could|should|might):?\Z")
_DENIAL = re.compile(
    r"""
    \b (?: no | not | never | none | nothing | neither | cannot | false | untrue | unfounded | myths?
         | den(?:y|ies|ied) | reject(?:s|ed)? | dismiss(?:es|ed) | ruled?[ ]out | alleg\w+ | rumou?rs?
         | nobody | nowhere | hardly | doubt(?:s|ed)? | disput(?:es|ed) | refut(?:es|ed) | disproved
         | (?: unable | failed | refused ) [ ] to | unproven | unsubstantiated | baseless | unlikely ) \b
    | n['’]t \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AWAITS_CLAUSE = re.compile(
    r"""
    \b (?: believe[sd]? | thinks? | thought | suggest(?:s|ed)? | accept(?:s|ed)? | says? | said
         | claim(?:s|ed) | shows? | showed | prove[sd]? | finds? | found | conclude[sd]?
         | den(?:y|ies|ied) ) \Z
    """,
    re.VERBOSE,
)
_OPENS_SENTENCE = re.compile(r"(?:The|An?|This|These|There|It|He|She|They|We|In|On|At|But|By)\b")
_FIRST_WORD = re.compile(r"""["'“‘]?([^\W\d_]++)(?![\d@:_]|[./][A-Za-z0-9])""")
_CAPTION = re.compile(
    r"""
    (?: (?P<table> (?i: table | tab\. | exhibit ) ) | (?i: figure | fig\. | chart | map | box | photo ) )
    (?: [ ] (?: [A-Z]{0,3} [-.]? \d [\w.–-]*+ | [IVX]++\b | [A-Z]\b ) (?! ,?[ ][a-z] | [,)] )
      | (?<=[A-Z]) [.:] )
    | (?: Sources? | Notes? | NOTES? | SOURCES? | Photo | Image | Picture ) :
    """,
    re.VERBOSE,
)
BULLET = re.compile(r"(?:[•◦▪■□●○‣⁃➢►✓\ue000-\uf8ff]\s*+|[-*–·]\s++)")
# "3.5 The council" opens a numbered paragraph, and "3.5 million" does not.
ITEM_NUMBER = re.compile(
    r"""
    \(? (?: \d{1,2} | [a-z] | [ivx]{2,4} ) [.)] (?: \s++ | \Z )
    | \d{1,2} (?: \.\d{1,3} ){1,3} \.? (?: \s++ (?= [A-Z][a-z ] ) | \Z )
    """,
    re.VERBOSE,
)
_PAGE_LABEL = r"(?:page|pg\.?|p\.) ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?|\d{1,4} ?\| ?p ?a ?g ?e"
_PAGE_NUMBER = re.compile(rf"{_PAGE_LABEL}|[-–—] ?\d{{1,4}} ?[-–—]", re.IGNORECASE)
_PAGE_LINE = re.compile(
    rf"""
    (?:{_PAGE_LABEL.replace(" ", "[ ]")}) (?: \s{{2}} | [ ][|·•–—-][ ] ) .*
    | .* (?: \s{{2}} | [|·•–—-][ ] ) (?:{_PAGE_LABEL.replace(" ", "[ ]")})
    | .* \b page [ ] \d+ [ ] of [ ] \d+
    | \(? continued (?: [ ] (?: overleaf | (?:on|from) [ ] (?:next[ ]|previous[ ])? page [ \d]* ) )? \)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_PAGE_LINE = 160


def ends_sentence(text: str) -> bool:
    """An address at the end is often left without a stop."""
    return bool(_ENDED.search(text[-60:]) or _ADDRESS.search(text[-200:])) and not dangles(text)


def dangles(text: str) -> bool:
    """Whether the last word shows that the sentence must go on."""
    return bool(_DANGLING.search(text[-16:]))


def continues(text: str) -> bool:
    """Whether it opens in lower case, with a word that is not a name ("iPhone"), an address or a label."""
    word = _FIRST_WORD.match(text)
    return bool(word and word[1].islower()) and not ITEM_NUMBER.match(text)


def governs_list(lead_in: str, first_item: str) -> bool:
    """Whether the items after this sentence would say something else without it."""
    if _OPENS_CLAUSE.search(lead_in[-12:]) or (dangles(lead_in.removesuffix(":")) and continues(first_item)):
        return True
    return (lead_in.endswith(":") or dangles(lead_in)) and bool(_DENIAL.search(lead_in))


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def denies_what_follows(text: str) -> bool:
    """True of "They did not find that:", which says nothing without the next paragraph."""
    return bool(_OPENS_CLAUSE.search(text[-12:]) and _DENIAL.search(text))


def stops_in_denial(text: str) -> bool:
    """True of "Nobody on the panel believes", but not of the headline "No sign of fraud, inquiry finds"."""
    clause = re.split(r"[.,;:–—] ", text[-200:])[-1]
    return bool(_AWAITS_CLAUSE.search(clause[-12:]) and _DENIAL.search(clause))


def stops_mid_paragraph(text: str) -> bool:
    """Whether whole sentences are followed by some words of an unfinished one."""
    return not ends_sentence(text) and bool(re.search(r"[a-z]{3}\. [A-Z][^.]* [^\W\d]+\Z", text[-400:]))


def may_lose_denial(line: str, following: str) -> bool:
    """Whether a line that denies something stops short, and the next could be the rest of its sentence."""
    is_open = not ends_sentence(line) and bool(_DENIAL.search(line.rpartition(". ")[2]))
    return is_open and not _OPENS_SENTENCE.match(following) and bool(re.search(r"[a-z]\.(?: |\Z)", following))


def is_caption(text: str) -> bool:
    """True of "Table 2: Crime by ward" and "Source: the police", but not of "Table 2 shows"."""
    return bool(_CAPTION.match(text))


def is_table_caption(text: str) -> bool:
    found = _CAPTION.match(text)
    return bool(found and found["table"])


def without_page_label(line: str) -> str:
    """Gives "Minutes" for "Minutes | Page 1 of 2"."""
    return re.sub(rf"\b(?:{_PAGE_LABEL})(?! ?\d)", "", line, flags=re.IGNORECASE).strip(" \t|·•–—-,")


def is_page_line(line: str) -> bool:
    """Whether a line says that it is a header or footer, as "Minutes  Page 1 of 2" and "- 3 -" do."""
    return len(line) <= _LONGEST_PAGE_LINE and bool(
        _PAGE_NUMBER.fullmatch(line) or _PAGE_LINE.fullmatch(line)
    )
