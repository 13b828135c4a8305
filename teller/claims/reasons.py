"""Why a sentence is not a claim to hold against its outlet."""

import re
from urllib.parse import unquote

from teller.claims.records import ArticleText, Reason


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_UNTRUE = (
    r"(?:false|untrue|not true|incorrect|inaccurate|wrong|misleading|baseless|unfounded|unsubstantiated|"
    r"bogus|fake|fabricated|doctored|a (?:hoax|myth|lie|fabrication)|not the case|not correct)"
)
_TALK = (
    r"(?:claims?|rumou?rs?|posts?|reports?|stor(?:y|ies)|assertions?|theor(?:y|"
    r"ies)|allegations?|messages?|videos?|statements?)"
)
_FACT_CHECK = _any_of(
    r"\bfact[- _]?check(?!ers?\b)",
    r"\bdebunk",
    r"\breality check\b",
    r"\bmyth[- ]?bust|\bmyths? (?:about|that)\b",
    r"^(?:no|false|fake|misleading|hoax)[,:] ",
    rf"\b(?:is|are) {_UNTRUE}\W*$",
    rf"\b{_UNTRUE} (?:claims?|rumou?rs?)\b",
    r"\b(?:falsely|wrongly) (?:claim|sa[iy]|link|shared)",
)
_RATING = re.compile(
    r"^(?:our )?(?:rating|verdict|ruling)\W{1,6}(?:mostly |partly )?(?:false|true|unproven|misleading|"
    r"mixture)\b"
    r"|\bwe rate (?:this|the|it|that)\b",
    re.IGNORECASE | re.MULTILINE,
)
_DISOWNS = _any_of(
    r"\b(?:falsely|wrongly|incorrectly|baselessly|erroneously|mistakenly|misleadingly) "
    r"(?:claim|sa[iy]|stat|assert|suggest|report|alleg|link|told|insist|blam|accus)",
    r"\b(?:claim|said|say|alleg|assert)\w*,? (?:falsely|wrongly|incorrectly|without (?:\w+ )?(?:evidence|"
    r"proof))",
    rf"\b(?:{_UNTRUE}|debunked|discredited|disproven) (?:\w+ )?{_TALK} (?:that|about|of|\w+ing)\b",
    rf"\b{_TALK}\b.*\b(?:is|are|was|were|been|proved|be) (?:\w+ )?(?:{_UNTRUE}|debunked|disproved|refuted)\b",
    r"\b(?:myth|hoax|conspiracy theory|misconception|falsehood|misinformation) that\b",
    r"\b(?:debunk|refut|disprov)\w+ .{0,40}\bthat\b",
    rf"\b(?:it is|it['’]s) {_UNTRUE} that\b|\b(?:but|which|that|this) (?:is|was) {_UNTRUE}\W*$",
    rf"\b(?:contrary to|despite) (?:\w+ ){{0,3}}{_TALK}\b",
    r"^(?:the )?(?:claim|myth|rumou?r)\s*:",
)
_CORRECTS = _any_of(
    r"\b(?:earlier|previous|original) version of (?:this|the)\b|^correction\b",
    r"\b(?:article|story) (?:was|has been) (?:amended|corrected)",
)
_REFUTES = _any_of(
    r"^(?:(?:but|however|yet),? )?(?:that|this|it|these|those|they|(?:the|that|this|these|those|his|her|"
    r"their) "
    rf"(?:\w+ )?(?:{_TALK}|figures?|numbers?))(?: is| are| was| were|['’]s| has been| have been) "
    rf"(?:\w+ )?(?:{_UNTRUE}|debunked)\b",
    r"^(?:but )?(?:that|this|it) (?:is|was)n['’]t (?:true|correct|the case)",
    r"^(?:but )?(?:it|he|she|they) (?:did|does|do|is|was|were|are|has|have)(?: not|n['’]t)\W*$",
    rf"\bno (?:\w+ )?(?:evidence|proof|basis|truth) (?:\w+ ){{1,3}}(?:this|that\W*$|it\b|(?:the|these|"
    rf"such) {_TALK})",
    r"^(?:but )?there is no (?:\w+ )?(?:evidence|proof)\W*$",
    r"^(?:false|not true|not so|wrong)\W*$|^(?:the )?facts?\s*:",
)
_FORESEES = re.compile(
    r"(?<!\bthe )(?<!\bhis )(?<!\bher )(?<!\bfree )(?<!\btheir )(?<!\bpolitical )\bwill\b"
    r"|\bwon['’]t\b|['’]ll\b|\b(?:could|might|would)\b(?!n| (?:not|have|only|see|hear)\b)"
    r"|(?<!\bhad )(?<!\bmore )(?<!\bless )(?<!\bas )\b(?:expected|likely|unlikely|set|poised|forecast|"
    r"projected|predicted|going|on track|plans|planning|hopes?|aims?|vows?) to (?!the\b|an?\b)[a-z]"
    r"|\b(?:predicts?|expects|forecasts) (?:that|an?|the|to)\b"
)
_OPINES = _any_of(
    r"\b(?:I|we) (?:\w+ )?(?:think|believe|feel|hope|suspect|reckon|love|hate)\b",
    r"\bin (?:my|our) (?:view|opinion)\b",
    r"\b(?:should|shouldn['’]t|ought to|deserves?)\b",
    r"\bit(?: is|['’]s) (?:high )?time\b",
)
_COMMENT = _any_of(
    r"\b(?:opinions?|op-?ed|editorials?|comment(?:ary|isfree)?|columns?|columnists?|letters)\b"
)
_SIDE_CLAUSE = re.compile(r"\b(?:which|who|that|and|but|as|after|because|although|while|amid)\b|;")


def is_fact_check(article: ArticleText) -> bool:
    """Such an article repeats the falsehood in many forms, so nothing in it is taken as its own claim."""
    labels = [article.title, *article.categories, unquote(article.url or "")]
    return any(_FACT_CHECK.search(label[:500]) for label in labels) or bool(_RATING.search(article.text))


def is_comment(article: ArticleText) -> bool:
    """The headline of a column is its writer's view. The facts in its body are still checked."""
    label = re.match(r"([\w -]{3,12})(?::| \|)", article.title)
    sections = (article.url or "").split("/")[3:-1]
    return any(
        _COMMENT.fullmatch(name) for name in [*article.categories, *sections, label[1] if label else ""]
    )


def disowns(sentence: str) -> bool:
    """Whether the sentence calls what it reports untrue."""
    return bool(_DISOWNS.search(sentence))


def is_correction(sentence: str) -> bool:
    """A note that repeats the article's own earlier mistake."""
    return bool(_CORRECTS.search(sentence))


def refutes_previous(sentence: str) -> bool:
    return bool(_REFUTES.search(sentence.lstrip('"“')))


def kind_of(statement: str) -> Reason | None:
    """What the wording alone shows the statement to be, if it is not an assertion of fact."""
    if re.search(r"\?\W*$|^(?:What|How|Why)\b[^.]*$", statement):
        return "question"
    parts = statement.split()
    if sum(part[0].isupper() for part in parts) > 0.7 * len(parts):
        statement = parts[0] + " " + " ".join(parts[1:]).lower()
    # "The council approved homes that will cost £4m" reports a fact.
    subject_ends = len(" ".join(parts[:4]))
    side_clause = _SIDE_CLAUSE.search(statement, subject_ends)
    main_clause = statement[: side_clause.start()] if side_clause else statement
    if _FORESEES.search(main_clause):
        return "prediction"
    return "opinion" if _OPINES.search(main_clause) else None
