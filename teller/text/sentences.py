"""Where sentences begin and end, in news and in scientific abstracts.

sentencex proposes the cuts. A wrong cut can part a denial from what it denies, and so make a claim that
nobody made, while a missed cut only makes a long one. So a doubtful cut is not made.
"""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These stand before a name or an example, and never end a sentence.
_LEADING = words(
    "mr mrs ms mx messrs dr drs prof profs rev fr msgr hon rt sen sens rep reps gov govs pres gen lt col maj "
    "capt cpl sgt pvt adm cmdr brig det insp supt atty amb cllr coun const asst v vs e.g i.e eg ie cf viz "
    "approx incl excl esp para paras"
)
# After one of these, with a capital, the stop before it very likely ended a sentence.
_OPENERS = words(
    "The An A This That These Those There Here It Its He She They We I You His Her Their Our My But And Yet "
    "So However Meanwhile Moreover Furthermore Therefore Thus Although Though While When Where What Why How "
    "Who If In On At As For From With By To Of After Before Since Because Despite During According Some Many "
    "Most Both All Each Other Others Such No Not Now Then Also Still Last Among One Two Three "
    "Even Only Just Instead Indeed Nor Or Neither Nothing Nobody None Another Any Every Several Few More "
    "Under Over About Without Within Between Until Unless Once Earlier Later Today Yesterday Is Are Was Were"
)
# A line that ends in one of these goes on.
_UNFINISHED = words(
    "the a an of and or but by to in for with from at as than that whether if not never "
    "is are was were has have had"
)
# Words that deny or doubt what follows them.
_DENIAL = re.compile(
    r"""\b(?: no | not | never | none | nobody | nothing | neither | nor | cannot | without
        | whether | if | unless
        | den(?:y|ies|ied|ying|ial) | reject\w* | dismiss\w* | disput\w* | refut\w* | disprov\w* | debunk\w*
        | false(?:ly)? | wrong(?:ly)? | untrue | unfounded | baseless | hoax | myth | doubt\w* | unlikely
        | alleg\w* | rumou?r\w* | claim\w* | accus\w* | cleared | acquitted
    )\b | n['’]t\b""",
    re.I | re.X,
)
# An initial, "D.C", a word with no vowel ("Ksh"), or one that ends as no English word does ("Engr", "govt").
_ABBREVIATION = re.compile(
    r"""(?:[^\W\d]{1,2}\.)+[^\W\d] | [A-Z] | [A-Z][b-df-hj-np-tv-xz]+
        | [A-Za-z][a-z]{0,3}(?:[bcdfgkpstv][lr] | vt | ss[nt])""",
    re.X,
)
_SHORT_WORD = re.compile(r"[A-Z][^\W\d]{1,6}|[^\W\d]{1,4}")
# "The inquiry found that Alh." cannot be a whole sentence, nor can "Alh." alone.
_BARELY_BEGUN = re.compile(r"\A\W*[^\W\d]{1,5}\.\Z|\b(?:that|whether|if)\s+\w{1,5}\.\Z")
# The "No" of "U.K. No. 1" is an abbreviation, and not the word that often opens a sentence.
_NUMBERED = re.compile(r"\s*+No\.? ?\d")
_ITEM_NUMBER = re.compile(r"\d\d?\.")
_MORE_PUNCTUATION = re.compile(r"""\s*+["”’']?[.,;:](?!\.)|\s+(?:…|\.\.\.)\s""")
_QUOTED_CRY = re.compile(r"""[?!]["”’']\Z""")
_ATTRIBUTION = re.compile(r"\s+(?:[A-Z][\w.’'-]* ){1,3}(?:said|asked|shouted|wrote|replied|added|told)\b")

_PARAGRAPH_BREAK = re.compile(r"(?>\r\n|[\n\r])[^\S\r\n]*+[\n\r]|[\u2029\f]")
_LINE_BREAK = re.compile(r"[\r\n]\s*+")
_WRAPPED = re.compile(r"[\w,][\r\n]++[ \t]{0,8}[a-z]{2,}\b")
_BULLET = re.compile(r"[-*•·▪]\s")
# These open a list item, but a wrapped line may also happen to start with one.
_NUMBER_OR_DASH = re.compile(r"(?:–|\d{1,2}[.)])\s")
_FINAL_STOP = re.compile(r"""[.!?…]["”’')\]]*\s*\Z""")
_WRAP_WIDTHS = range(30, 140)
# What sentencex is shown as spaces. It would keep a quotation, or all from < to >, in one piece, and it
# cannot take a surrogate.
_HIDDEN = re.compile(
    r"""[\s"“”‘«»<>\ud800-\udfff] | (?<!\w)['’] | ['’](?!\w)
        | (?<=[a-z]{3}\.) \d{1,3} (?:[,–-]\d{1,3}){0,5} (?=\s)  # a citation, as in "winter.12,13"
        | \[(?=(?:\.\.\.|…)\]) | (?<=\[\.\.\.)\] | (?<=\[…)\]   # the brackets of "[...]"
    """,
    re.X,
)
# Shown as a capital, since sentencex would let no sentence open with a figure.
_OPENING_DIGIT = re.compile(r"(?<=[a-z]{4}\. )\d")
_CLOSERS = re.compile(r"""["“”‘’'«»\]]*+(?:(?<=\.)\d[\d,–-]*+)?(?=\s)""")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_NEXT_WORD = re.compile(r"[$£€¥₹]|\w+(?:(?<=\b[A-Z])\.)?")
_LOOK_BACK = 400


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Each sentence's start and end offsets, in order and without the white space around it.

    All but white space lies in exactly one span, and no span crosses a blank line.
    """
    spans = []
    start = 0
    for end in _ends(text):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans


def spans_of_copy(text: str) -> list[tuple[int, int]]:
    """As `sentence_spans`, but with no more doubt after a denial: a draft's sentences are kept together."""
    return sentence_spans(
        _DENIAL.sub(lambda found: "a" * len(found[0]) if found[0].islower() else found[0], text)
    )


def spans_between(divider: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    """The offsets of what splitting at the divider would give."""
    edges = [0, *(at for each in divider.finditer(text) for at in each.span()), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _ends(text: str) -> Iterator[int]:
    start = 0
    for end in _block_ends(text):
        block, last = text[start:end], 0
        for cut in _proposed_cuts(block):
            if not _is_doubtful(block[max(last, cut - _LOOK_BACK) : cut].lstrip(), block[cut : cut + 80]):
                yield start + cut
                last = cut
        yield end
        start = end


def _block_ends(text: str) -> Iterator[int]:
    """The end of each paragraph, heading and list item."""
    start = 0
    for end in [*(gap.start() for gap in _PARAGRAPH_BREAK.finditer(text)), len(text)]:
        yield from (start + offset for offset in _line_ends(text[start:end]))
        yield end
        start = end


def _line_ends(paragraph: str) -> Iterator[int]:
    """The line breaks that end a heading or a list item, and not those that wrap a sentence to a width."""
    lines = [line.strip() for line in _LINE_BREAK.split(paragraph)]
    width = max(map(len, lines))
    is_wrapped = bool(_WRAPPED.search(paragraph))
    may_be_wrapped = width in _WRAP_WIDTHS and bool(_FINAL_STOP.search(paragraph.rstrip()[-20:]))
    for gap, line, below in zip(_LINE_BREAK.finditer(paragraph), lines, lines[1:], strict=False):
        following = _next_word(below)
        is_full = len(line) + len(following) >= 0.8 * width
        if _BULLET.match(below):
            runs_on = False
        elif _NUMBER_OR_DASH.match(below):
            runs_on = is_wrapped and is_full and line[-1:].isalpha()
        elif _is_unfinished(line, below):
            runs_on = True
        elif is_wrapped:
            runs_on = is_full or following not in _OPENERS
        else:
            runs_on = may_be_wrapped and following not in _OPENERS and (is_full or bool(_DENIAL.search(line)))
        if not runs_on:
            yield gap.start()


def _is_unfinished(line: str, below: str) -> bool:
    if line.endswith(",") or line.rpartition(" ")[2] in _UNFINISHED or _is_leading(line):
        return True
    return line.endswith(".") and len(line) < _WRAP_WIDTHS.stop and _is_doubtful(line, f" {below}")


def _proposed_cuts(block: str) -> Iterator[int]:
    shown = _HIDDEN.sub(lambda hidden: " " * len(hidden[0]), block).replace("…", ".")
    for sentence in get_sentence_boundaries("en", _OPENING_DIGIT.sub("X", shown))[:-1]:
        cut = sentence["start_index"] + len(sentence["text"].rstrip())
        closers = _CLOSERS.match(block, cut)
        yield closers.end() if closers else cut


def _is_doubtful(before: str, after: str) -> bool:
    """Whether the sentence so far, `before`, may well go on in `after`."""
    following = _next_word(after)
    if before.endswith(("。", "！", "？", "」", "』")):
        return False
    if _is_leading(before) or _ITEM_NUMBER.fullmatch(before) or _MORE_PUNCTUATION.match(after):
        return True
    if _QUOTED_CRY.search(before[-2:]) and _ATTRIBUTION.match(after):
        return True
    if following in _OPENERS and not _NUMBERED.match(after):
        return False
    # "mRNA", "p53" and "β-cells" open sentences; "coli" does not.
    is_lower_case = following.isascii() and following.isalpha() and following.islower()
    if (
        not after[:1].isspace()
        or before.rstrip("]").endswith(("…", "..."))
        or (is_lower_case and not before.islower())
    ):
        return True
    if _BARELY_BEGUN.search(before[-20:]):
        return True
    if not before.endswith((".", ".)", "!")):
        return False
    word = _last_word(before.rstrip("!)"))
    if _ABBREVIATION.fullmatch(word):
        return True
    # No list has every abbreviation. Any short word may be one, before a figure or after a denial.
    if not _SHORT_WORD.fullmatch(word):
        return False
    is_name, before_figure = word.istitle() or before.isupper(), not following[:1].isalpha()
    return (is_name and before_figure) or ((is_name or before_figure) and bool(_DENIAL.search(before)))


def _is_leading(text: str) -> bool:
    """Whether the text ends in a title such as "Dr.". "MS" and "GEN" are none, unless all is in capitals."""
    word = _last_word(text)
    return word.lower() in _LEADING and (text.isupper() or not word.isupper())


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text[-16:])
    return found[0].strip(".") if found else ""


def _next_word(text: str) -> str:
    """The first word or currency sign. An initial keeps its stop, so that "A." is not taken for "A"."""
    found = _NEXT_WORD.search(text[:40])
    return found[0] if found else ""
