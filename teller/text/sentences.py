"""Where sentences begin and end, in news and in scientific abstracts."""

import re
from collections.abc import Iterator


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These lead into what follows, so they never end a sentence.
_LEADING = words(
    "Mr Mrs Ms Mx Messrs Dr Drs Prof Profs Rev Fr Hon Rt Sen Sens Rep Reps Gov Govs Pres Gen Lt Col Maj Capt "
    "Cpl Sgt Pvt Adm Cmdr Brig Det Insp Supt Atty Amb Cllr Mt Ft v vs e.g E.g i.e I.e eg ie cf viz approx"
)
# These are abbreviations only before a number.
_NUMBERING = words(
    "no nos fig figs eq eqs ref refs vol vols p pp art sec ch ca c est rs tab suppl para prop pt min max "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
# These may also end a sentence, as initials and "U.S." may: the next word decides.
_TRAILING = words(
    "al etc inc ltd co corp bros jr sr st ave blvd rd dept univ assn govt spp sp subsp var resp ph.d "
    "ala ariz calif colo conn fla ga kan ky md mich minn neb nev okla tenn va vt wis wyo tues thurs fri"
)
_OPENERS = words(
    "The An A This That These Those There Here It Its He She They We I You His Her Their Our My But And Yet "
    "So However Meanwhile Moreover Furthermore Therefore Thus Although Though While When Where What Why How "
    "Who If In On At As For From With By To Of After Before Since Because Despite During According Some Many "
    "Most Both All Each Other Others Such No Not Now Then Also Still Last Among One Two Three Officials "
    "Police Researchers Patients Results Mr Mrs Ms Dr"
)

_PARAGRAPH_BREAK = re.compile(r"(?>\r\n|[\n\r])[^\S\r\n]*+[\n\r]|[\u2029\f]")
_LINE_BREAK = re.compile(r"[\r\n]\s*+")
_WRAPPED = re.compile(r"[\w,][\r\n]++[ \t]{0,8}[a-z]{2,}\b")
_BULLET = re.compile(r"(?:[-*•–·▪]|\d{1,2}[.)])\s")
_STOP = re.compile(
    r"(?<![.!?…])(?P<marks>[.!?…]++)(?P<closers>[\"'”’»)\]]*+)"
    r"(?:\[[\d,–\- ]{1,20}\]|(?<=[a-z]{3}\.)\d{1,3}(?:[,–-]\d{1,3}){0,5})?(?=\s)"
    r"|[。！？]++[」』”]?"
)
# Left where markup between two paragraphs was stripped.
_UNSPACED_STOP = re.compile(r"(?<=[a-z]{2})\.(?=([A-Z][a-z]{1,12}),? )")
_WORD_BEFORE = re.compile(r"[\w.’']*\Z")
_WORD_AFTER = re.compile(r"\s*+(?P<opening>[\"'“‘«(\[]{0,3})(?P<word>\w{0,40})(?P<stop>\.?)")
_ANSWERED_NO = re.compile(r"\b(?:said|says?|vot(?:ed|es?)|answered|replied|is|was|or) no\Z")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_ATTRIBUTION = re.compile(r"\s+(?:[A-Z][\w.’'-]* ){1,3}(?:said|asked|shouted|wrote|replied|added|told)\b")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Each sentence's start and end offsets, in order and without the white space around it.

    All but white space lies in exactly one span, and no span crosses a blank line.
    """
    spans = []
    start = 0
    for end in [*(gap.start() for gap in _PARAGRAPH_BREAK.finditer(text)), len(text)]:
        paragraph = text[start:end]
        first = 0
        for last in sorted({*_line_ends(paragraph), *_stops(paragraph), len(paragraph)}):
            piece = paragraph[first:last]
            if piece.strip():
                spans.append((start + last - len(piece.lstrip()), start + first + len(piece.rstrip())))
            first = last
        start = end
    return spans


def _line_ends(paragraph: str) -> Iterator[int]:
    """A line break ends a heading or a list item, unless the text was wrapped to a width."""
    wrapped = _WRAPPED.search(paragraph)
    for gap in _LINE_BREAK.finditer(paragraph):
        before = _word_before(paragraph, gap.start()).removesuffix(".")
        runs_on = before in _LEADING or before in {"the", "a", "of", "and", "by", "to", "in", "for", "with"}
        if _BULLET.match(paragraph, gap.end()) or not (wrapped or runs_on):
            yield gap.start()


def _stops(paragraph: str) -> Iterator[int]:
    yield from (stop.end() for stop in _UNSPACED_STOP.finditer(paragraph) if stop[1] in _OPENERS)
    caseless = paragraph == paragraph.lower()
    for stop in _STOP.finditer(paragraph):
        if stop["marks"] is None or _ends_sentence(paragraph, stop, caseless):
            yield stop.end()


def _word_before(paragraph: str, end: int) -> str:
    found = _WORD_BEFORE.search(paragraph[max(0, end - 16) : end])
    return found[0].lstrip(".’'") if found else ""


def _ends_sentence(paragraph: str, stop: re.Match[str], caseless: bool) -> bool:
    after = _WORD_AFTER.match(paragraph, stop.end())
    if after is None or (after["stop"] and not after["word"]):
        return False
    word, following = _word_before(paragraph, stop.start()), after["word"]
    # "mRNA", "p53" and "β-cells" open sentences; "coli" does not.
    lower_case = following.isascii() and following.isalpha() and following.islower()
    if lower_case and not caseless:
        return False
    if stop["marks"] != ".":
        return not (stop["closers"] and _ATTRIBUTION.match(paragraph[stop.end() : stop.end() + 80]))
    if stop["closers"]:
        return True
    if word in _LEADING or (caseless and word.capitalize() in _LEADING):
        return False
    if word.lower() in _NUMBERING and re.match(r"S?\d", following):
        return bool(_ANSWERED_NO.search(paragraph[max(0, stop.start() - 16) : stop.start()]))
    if word.lower() in _TRAILING or _DOTTED.fullmatch(word):
        initial = len(following) == 1 and after["stop"]
        return following in _OPENERS and not initial and after["opening"] != "("
    line_so_far = paragraph[max(0, stop.start() - 4) : stop.start()].rpartition("\n")[2]
    numbers_an_item = word.isdigit() and len(word) <= 2 and line_so_far == word
    return not numbers_an_item
