"""What people and programs call the columns of a table."""

import re

# For each column that a command asks for. Tried in order, and only when no column has the name itself.
OTHER_NAMES = {
    "claim": ("claims", "claim_text", "statement"),
    "label": ("labels", "verdict", "rating"),
    "labelled_at": ("labeled_at", "labelled", "labeled", "date"),
    "date": ("claim_date", "date_said", "said_at", "said_on", "when"),
    "place": ("location", "where"),
    "speaker": ("claimant", "said_by", "who"),
    "text": ("body", "content", "abstract"),
    "title": ("headline",),
    "url": ("link",),
    "published_at": ("published", "published_date", "publication_date", "date"),
}

# The patterns below meet a whole name as `name_words` writes it, such as "claim_review_0_textual_rating".
# In each list, the best name comes first.
_PATH = r"(?:.*_)?"


def _names(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.VERBOSE) for pattern in patterns]


CLAIM = _names(
    rf"{_PATH} (?: claim_?reviewed | reviewed_claim )",
    rf"{_PATH} (?: claim | statement | rumou?r ) _? text",
    r"""
    (?:(?:the|original|viral|checked|fields|attributes|data)_)?
    (?: claims? | statement | rumou?rs? | myths? | allegation | assertion | what_was_claimed
      | behauptung | afirmacion | afirmacao | alegacao | affirmation )
    (?:_(?:made|checked))?
    """,
)
# Such as `vclaim` or "Claim summary". One of these holds claims only if it holds sentences.
ABOUT_A_CLAIM = _names(
    r"(?:[a-z]+_){0,2} (?: v?claims? | rumou?rs? | hoax(?:es)? | myths? ) (?:_[a-z]+){0,2}"
)
TEXT = _names("text", "body | content | abstract", "tweet | post | quote | sentence | message")
# Only a fact-check has one of these.
REVIEW_RATING = _names(
    rf"{_PATH} textual_?rating | {_PATH} (?:review_?)?rating_(?:\d_)?alternate_?name", "claim_?reviews?"
)
LABEL = _names(rf"{_PATH} labels?")
_OTHER_RATINGS = _names(
    rf"""
    {_PATH} (?: (?:review_?)?rating | verdict | ruling | veracity | truth_?o_?meter | truthfulness )
    (?: _\d )? (?: _(?: name | text | label | slug | wording ) )?
    """,
    r"""
    truth(?:_value)? | (?:is_)?true | true_(?:or_)?false | accura(?:te|cy) | correct | alternate_?name
    | fact_?check(?:_(?:result|label|status|outcome))?
    | bewertung | calificacion | veredicto
    """,
)
RATING = REVIEW_RATING + _OTHER_RATINGS + LABEL + _names(rf"{_PATH} rating_?value")
# These are ratings only when they hold ratings.
OUTCOME = _names(
    rf"{_PATH} (?: status | result | outcome | conclusion | assessment | finding | class | answer )"
)
# No in one of these means that the text is false.
TRUTH = _names(
    r"""
    (?:(?:is|was)_(?:(?:it|this|that)_)?)? (?: true | accurate | correct | factual )
    | truth(?:_value)? | veracity | true_(?:or_)?false | (?:real|fact)_or_(?:fake|fiction|myth)
    """
)
# True in one of these means that the text is false.
FALSITY = _names(r"(?:is_)? (?: fake(?:_news)? | false | hoax | rumou?r | misinformation | debunked )")
VERIFIED = _names(r"(?:is_)? verified")
CLAIMANT = _names(r"claimant(?:_name)? | claim_?date | claim_?reviews?")
FACT_CHECKER = _names(rf"{_PATH} (?:fact_?)?checker (?:_name)? | fact_checked_by")
CHECKER = FACT_CHECKER + _names(
    rf"{_PATH} publisher (?:_name)?",
    r"reviewer | checked_by | (?:review_)?author_name",
    rf"{_PATH} publisher_site",
)
TITLE = _names("title", "headline")
REVIEW_URL = _names(r"(?:claim_?)? (?:reviews?|fact_?check) _? (?:\d_)? (?:url|link)", "url | link")
REVIEW_DATE = _names(
    rf"{_PATH} (?: review_?date | date_?published )",
    r"(?:reviewed|checked|published)(?:_(?:at|on|date))? | publication_date",
    "date",
)

_GRADE = re.compile(
    r"""
    outstanding | excellent | (?:very\ )?(?:good|poor|high|low) | fair | (?:un)?satisfactory | (?:in)?adequate
    | (?:requires|needs)\ improvement | average | medium | moderate | exceptional | pass(?:ed)? | fail(?:ed)?
    | gold | silver | bronze | red | amber | green | (?:not\ )?guilty | upheld | dismissed | allowed
    | (?:[A-G]{1,3} | [ABC]a{1,2}[1-3]?) [-+−*]? | (?:[0-5]|one|two|three|four|five)[-\ ]stars? | ★+☆*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NO = re.compile(r"false|no?|f|0|[❌✗✘]", re.IGNORECASE)
_YES = re.compile(r"true|y(?:es)?|[✅✓✔]", re.IGNORECASE)
_CODE = re.compile(r"-?\d(?:\.0)?|yes|no|[yntf]", re.IGNORECASE)


def name_words(name: str) -> str:
    """Lower-case words joined by "_", without any remark in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\([^()]*\)", " ", name[:80]))
    return "_".join(re.findall(r"[^\W_]+", spaced.casefold()))


def is_no(cell: str) -> bool:
    return bool(_NO.fullmatch(cell))


def is_yes(cell: str) -> bool:
    return bool(_YES.fullmatch(cell))


def is_code(cell: str) -> bool:
    """Such as 0 and 1, or yes and no, which say nothing without a key."""
    return bool(_CODE.fullmatch(cell))


def is_grade(wording: str) -> bool:
    """Whether this rates a school, a bond or a court case, and says nothing of a claim's truth."""
    return bool(_GRADE.fullmatch(wording))
