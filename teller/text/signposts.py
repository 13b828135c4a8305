"""Sentences that tell of the coverage and not of the news, and such words around a headline."""

import re

from teller.text.clauses import has_verb
from teller.text.doubt import doubts
from teller.text.trimmings import KNOWN_OUTLETS

_NAME = r"[A-ZÀ-Þ][\w'’-]*(?:\ (?:[A-ZÀ-Þ][\w'’-]*|de|van|al)){1,3}"
# What an outlet does only in covering a story. "The BBC asks a court to ..." is news.
_COVERS = r"""(?:
    (?:speaks?|spoke|talks?|talked|chats?|sits?\ down|sat\ down|checks?\ in)\ (?:with|to|about)
    | explains? | explores? | examines? | discuss(?:es)? | outlines | unpacks | recaps | visits | finds\ out
    | (?:breaks?|broke)\ down | (?:takes\ a\ look|looks?)\ (?:at|back|into) | hears\ from
    | goes\ (?:on|inside) | reports?\ (?:on|from) | asks\ (?:if|whether|wh\w+|how)
)\b"""
_PRESENTS = rf"""(?:
    {_COVERS} | asks? | interviews | investigates | visited | brings? | takes? | joins | meets | goes | went
    | travels | follows | shares | reviews | answers | assesses | analy[sz]es | catch(?:es)?\ up
    | has\ (?:more|your|the\ (?:latest|story|details))
)\b"""
_SIGNPOST = re.compile(
    rf"""
    # The outlet or its reporter at work: "The BBC looks at ...", "NPR's Ann Lee speaks with ...".
    (?:^|[,:–-]\ )(?:[Tt]he\ )?(?:{KNOWN_OUTLETS}(?:\ Verify)?|Our)(?:
        \ {_COVERS}
        | (?:['’]s)?(?:\ [A-Za-z]+){{0,3}}?\ {_NAME}(?:\ \(.{{1,30}}\))?(?:\ and\ {_NAME})?\ {_PRESENTS}
        | ['’]s(?:\ [a-z]+){{0,3}}\ (?:correspondent|editor|reporter)\ {_PRESENTS}
    )
    | ^(?:The\ )?{KNOWN_OUTLETS}['’]s\ {_NAME}\ reports\W*$
    | ^{_NAME}(?:\ and\ {_NAME})?\ of\ {KNOWN_OUTLETS}\b.{{0,40}}?\ {_PRESENTS}
    | ^{_NAME}\ (?:explains|reports|has\ (?:more|the\ (?:latest|story)))(?:\W*$|\ (?:from|how|why|what)\b)
    | ^We\ (?:look|take\ a\ look|explain|explore|examine|ask|hear\ from|speak|talk|break\ down|discuss)\b
    # The reader is sent somewhere.
    | (?:^|:\ )(?:
        Here(?:['’]s|\ is|\ are)\b
        | (?:Watch|Meet|Follow|Listen\ to|Read|See|Hear|Test|Take|Try)\ (?:
            the | our | an? | how | what | why | as | all | more | live | your | this | {_NAME}(?=[:,])
        )\b
        | (?:Find\ out|Sign\ up|Subscribe|Click|Catch\ up|Check\ out|Tune\ in)\b
        | (?:Everything|All|What)\ (?:you\ need\ )?to\ know
        | (?:Where|When|Who|Which|How)\ (?:to|is|are|was)\b
        | (?:\w+\ )?[Tt]akeaways\b | A\ (?:\w+\ )?(?:look|guide|timeline)\ (?:at|to|of|back|inside)\b
        | (?:Photos|Pictures)\ (?:of|from|show\ (?:the\ aftermath|how|an?\ (?:\w+\ )?look))\b
        | Watch\ [A-Z][^:]{{1,40}}: | Inside\ (?:the|an?|[A-Z]\w+['’]s)\ [^,]+$
        | (?:All\ the\ )?[Ll]ive\ (?:coverage|updates|text|commentary|blog|stream)\b
    )
    # A headline that promises an answer: "Tariffs: How the plan fell apart".
    | ^[^:]{{1,80}}:\ (?:How|Why|What)\b[^.]*$
    | ^(?:(?:Movie|Film|Music|Book|TV|Theat(?:er|re))\ [Rr]eview|Quiz|Week\ in\ \w+|Morning\ news\ brief)\b
    | ^[^:]{{1,60}}\ vs?\.?\ [^:]{{1,60}}:\ (?!.*\d[-–]\d).*\b(?:LIVE|[Ll]ive|preview|teams?|lineups?|start)\b
    | ^[^:]{{1,60}}\ vs?\.?\ [^:]{{1,60}}\ (?:LIVE|[Ll]ive):
    """,
    re.VERBOSE,
)
_KICKER = re.compile(
    r"""
    (?:[\w'’.-]+\ ){1,4}(?:LIVE|[Ll]ive(?:\ updates)?|latest|weekly):[ ]
    | (?i:The\ Latest|In\ p(?:hoto|icture)s):[ ]
    # Someone's words, which the outlet does not assert.
    | ['‘"“][^:]{1,60}['’"”]:\ (?=[A-Z\d])
    """,
    re.VERBOSE,
)
_TAIL = re.compile(
    r"""
    (?:,|:|\ [-–—]|(?<=\.))\ (?i:
        in\ p(?:hoto|icture)s | key\ takeaways | live(?:\ updates)? | as\ it\ happened | video
        | (?:here['’]s\ )?(?:what|all)\ (?:to|we|you\ need\ to)\ know(?:\ so\ far)?
        | what\ (?:it|that|this)\ means(?:\ for\ [\w ]+)? | what['’]s\ (?:next|the\ latest) | latest\ events
    )$
    """,
    re.VERBOSE,
)
_FEWEST_WORDS = 4


def is_signpost(sentence: str) -> bool:
    return bool(_SIGNPOST.search(sentence))


def news_span(sentence: str) -> tuple[int, int]:
    """Where the news starts and ends in "Floods live: Dam bursts – what we know"."""
    kicker = _KICKER.match(sentence)
    start = kicker.end() if kicker and not doubts(kicker[0]) else 0
    end = tail.start() if (tail := _TAIL.search(sentence)) else len(sentence)
    news = sentence[start:end]
    is_news = len(news.split()) >= _FEWEST_WORDS and (start or has_verb(f"{news} "))
    return (start, end) if is_news and not is_signpost(sentence[:end]) else (0, len(sentence))
