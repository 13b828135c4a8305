"""Telling an assertion of fact from a question, a prediction or an opinion, by its wording alone."""

import re

_ASKS = re.compile(
    r"""
    \?\W*$ | ^(?:Who|Which|When\ and\ where)\ [a-z][^.]*$
    # A full stop shows a sentence, unless it is in "U.S." or "2.2".
    | ^(?:What|How|Why)\b(?:[^.]|\.(?=\w)|(?<=\.[A-Z])\.)*$
    # A quoted question can end in a comma.
    | ^(?:Did|Does|Is|Was|Has|Are)(?:n['’]t)?\ (?:the|an?|he|she|it|they|we|you|there|this|that)\b
    """,
    re.VERBOSE,
)
_FORESEES = re.compile(
    r"""
    # Not the noun, as in "the will".
    (?<!\bthe\ )(?<!\bhis\ )(?<!\bher\ )(?<!\bfree\ )(?<!\btheir\ )(?<!\bpolitical\ )\bwill\b
    | \bwon['’]t\b | ['’]ll\b
    | \b(?:could|might|would)\b(?!\ (?:not|have|only|see|hear)\b)
    # Not "had hoped to", nor "more likely to".
    | (?<!\bhad\ )(?<!\bmore\ )(?<!\bless\ )(?<!\bas\ )\b(?:
        expected | likely | unlikely | set | poised | forecast | projected | predicted | going | on\ track
        | plans | planning | hopes? | aims? | vows?
    )\ to\ (?!the\b|an?\b)[a-z]
    | \b(?:predicts?|expects|forecasts)\ (?:that|an?|the|to)\b
    """,
    re.VERBOSE,
)
_OPINES = re.compile(
    r"""
    \b(?:I|we)\ (?:\w+\ )?(?:think|believe|feel|hope|suspect|reckon|love|hate)\b
    | \bin\ (?:my|our)\ (?:view|opinion)\b
    | \b(?:should|shouldn['’]t|ought\ to|deserves?)\b
    | \bit(?:\ is|['’]s)\ (?:high\ )?time\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(
    r"opinions? | op-?ed | editorials? | comment(?:ary|isfree)? | columns? | columnists? | letters",
    re.IGNORECASE | re.VERBOSE,
)
_SIDE_CLAUSE = re.compile(r"\b(?:which|who|that|and|but|as|after|because|although|while|amid)\b|;")


def is_question(statement: str) -> bool:
    return bool(_ASKS.search(statement))


def is_prediction(statement: str) -> bool:
    return bool(_FORESEES.search(_main_clause(statement)))


def is_opinion(statement: str) -> bool:
    return bool(_OPINES.search(_main_clause(statement)))


def names_comment(label: str) -> bool:
    """Whether a section or a label, such as "Op-Ed", marks an article as its writer's view."""
    return bool(_COMMENT.fullmatch(label))


def _main_clause(statement: str) -> str:
    """The statement up to its first side clause: "Lee approved homes that will cost £4m" is a fact."""
    parts = statement.split()
    if sum(part[0].isupper() for part in parts) > 0.7 * len(parts):
        statement = parts[0] + " " + " ".join(parts[1:]).lower()
    side_clause = _SIDE_CLAUSE.search(statement, len(" ".join(parts[:4])))
    return statement[: side_clause.start()] if side_clause else statement
