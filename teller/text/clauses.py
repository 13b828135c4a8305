"""Whether the words that follow "said" are a statement of their own, judged by their shape."""

import re

from teller.text.quotations import outside_quotations

# What follows "said" is a statement of its own only if it opens with a subject and has a verb.
_NO_SUBJECT = re.compile(
    r"""(?:
        in | on | at | to | of | for | by | with | from | as | so | about | after | before | during | while
        | when | how | what | why | who | whether | where | which | and | but | or | earlier | later | last
        | this | that | yes | no | nothing | little | much | more | something | anything | goodbye | sorry
        | will | would | could | should | can | may | might | must | is | was | were | are | has | have | had
        | does | did | took | stole | shot | made | gave | led | sold | paid | ran | hit | went | won | lost
        | the\ same | a\ (?:prayer|few\ words) | [a-z]{3,}(?:ed|ly) | yesterday | today
        | (?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day | morning | afternoon | evening | night
    )(?![\w'’-])""",
    re.VERBOSE,
)
_VERB = re.compile(
    r"""
    \b(?i:s?he|it|that|there)['’]s\b | ['’](?:re|ve|ll|d|m)\b | n['’]t\b | \ (?:
        is | are | was | were | has | have | had | will | would | can | cannot | could | may | might | must
        | should | do | did | rose | fell | grew | took | made | gave | hid | won | lost | left | met | paid
        | cut | hit | shot | sent | spent | struck | sank | began | broke | came | went | got | held | kept
        | led | ran | saw | sold | stole | built | found | cost | set | put | knew | told | fled | burst
        | need | want | remain | face | [a-z]{2,}ed | [a-z]{2,}[^su\W]s(?=\ (?!of\b|and\b|for\b|in\b|on\b))
    )\b
    """,
    re.VERBOSE,
)
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|has|had|did|does|will|would|can|could)(?:n['’]t)?\b")
# In "Lee said that decision cost £4m", "that" belongs to the statement.
_POINTED_AT = re.compile(
    r"""(?:
        decision | figure | number | amount | total | plan | move | claim | money | approach | idea | view
        | deal | bill | law | policy | process | change | report | meeting | case | issue | kind | sort | type
        | day | night | year | time | one | would | could | means | meant | includes | makes | leaves
    )\b""",
    re.VERBOSE,
)
# After any of these, the words may be the reporter's, or tell what else the speaker did.
_REPORT_MAY_END = re.compile(
    r"""
    [;—–―] | :\  | \ --?\  | \b(?:but|though|although|despite|amid|according\ to|(?:and|or)\ that)\b
    | ,\ (?:as|while|after|with|yet|and|which|an?|the|his|her|its|even|ahead|without|something|[a-z]+ing)\b
    # The reporter's own background: 'Lee says deal is "over" as talks stall'.
    | “”.{0,80}?\ (?:as|after|while|following)\  | \ as\ (?!an?\b|the\b|of\b|part\b|\w+\ as\b)[A-Z]
    # In the headline "Lee says bridge unsafe, resigns" it is Lee who resigns.
    | ,\ [a-z]+s\b(?!,|\ (?:and|or)\b) | ,\ (?:will|won['’]t|to|has|is|may|can|could)\b
    | ,\ (?:then|later|before|only|[a-z]+ed)\b | \b(?:before|then)\ [a-z]+ing\b
    | \band\ (?:(?:also|then|later)\ )?(?:
        call(?:s|ed)\ (?:on|for) | said | says | told | den(?:ies|ied) | express(?:es|ed)
        | (?:add|warn|vow|ask|threaten|demand|thank|suggest|insist)(?:s|ed)
        | (?:urge|accuse|promise|decline|pledge|refuse|blame|praise|argue|note|describe|cite)[sd]
        | (?:apologi|critici)[sz]e[sd]
    )\b
    """,
    re.VERBOSE,
)
_DESCRIBES_THE_SUBJECT = re.compile(
    r"""
    # It opens with a verb: "The drug officials say | causes cancer is on sale".
    ^(?!(?:all|both|half|its|his|her|their)\b)[a-z]+\ (?:the|an?|its|his|her|their)\b
    | ^[a-z]+s\ (?!(?:are|were|have|had|will|can|could|may|must|should|of|in|on|at|and|hit|[a-z]+ed)\b)
    # Two verbs meet: "The weapons Israel says | Hamas hid were never found".
    | \b(?:[a-z]{2,}ed|hid|took|stole|sold|built|made|paid|sent|gave|held|won|lost)
      \ (?:is|are|was|were|has|have|had|will|[a-z]{3,}ed(?:\W*$|\ (?:on|in|last)\b))\b
    """,
    re.VERBOSE,
)


def has_verb(words: str) -> bool:
    return bool(_VERB.search(words))


def has_auxiliary(words: str) -> bool:
    return bool(_AUXILIARY.search(words))


def is_statement(what: str) -> bool:
    """Whether the words open with a subject, and are all part of what was said."""
    words = outside_quotations(re.sub(r""",(["”’'])""", r"\1,", what))
    # Commas before the verb only describe the subject.
    subject = re.match(r"[^,]{1,40}, (?:the|an?) [^,]{1,80},(?= [a-z])", words)
    start = subject.end() if subject and not has_verb(words.partition(",")[0]) else 0
    return not _NO_SUBJECT.match(what) and not _REPORT_MAY_END.search(words, start)


def may_follow_a_pointing_that(what: str) -> bool:
    """Whether the "that" before the words may be part of them, as in "Police found that man dead"."""
    return bool(_POINTED_AT.match(what)) or (what[:1].islower() and not has_verb(what))


def may_describe_the_subject(what: str) -> bool:
    """Whether "said" may be inside a description of the sentence's subject, and so report no statement."""
    return bool(_DESCRIBES_THE_SUBJECT.search(what))
