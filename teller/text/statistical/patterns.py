"""The wordings of each operation on a statistic."""

import re

from teller.text.numerals import NUMBERS
from teller.text.statistical.times import COUNT, LENGTH

ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
)  # fmt: skip
NTH = rf"(?:{'|'.join(ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th))"
FACTORS = {"doubl": 2, "twice": 2, "tripl": 3, "trebl": 3, "quadr": 4, "quint": 5, "halv": 0.5}

_UP = r"""
    r[io]s(?:e|es|en|ing)|increas\w+|gr[oe]w(?:s|n|ing)?|up|climb\w*|jump\w*|surg(?:e[ds]?|ing)|soar\w*
    |gain(?:ed|s)?|expan(?:d\w*|sion)|rais(?:ed|ing)|boost\w*|accelerat\w+|leap\w*|rocket(?:ed|ing)|spik\w+
    |enhanced|picked\ up|added|strengthened|sw[eo]ll(?:ed|en)|balloon(?:ed|s)"""
_DOWN = r"""
    (?<!from\ )f[ae]ll(?:s|en|ing)?(?!\ (?:far\ |well\ )?short)|decreas\w+|declin\w+|down|drop(?:s|ped|ping)?
    |shr[aiu]nk\w*|contract(?:ed|ion|ing)|reduc\w+|cut|slid|slip(?:s|ped)|dip(?:s|ped)?|plung\w+|plummet\w*
    |tumbl\w+|slump\w*|eas(?:ed|es|ing)|slow(?:ed|s|ing)|cool(?:ed|s)|s[au]nk|lowered|slash\w+
    |shed|weakened|dwindl\w+|collaps\w+"""
_HIGHER = r"""
    higher|greater|larger|bigger|more|faster|longer|above|ahead\ of|overt(?:ook|aken|akes)|exceed\w*
    |surpass\w*"""
_LOWER = r"lower|smaller|less|fewer|slower|shorter|below|behind"
_SOURCE = r"""
    (?:the\ )?(?:(?:latest|new|official|government|revised|(?-i:[A-Z]\w+))\ ){0,3}
    (?:figures|data|statistics|estimates)(?:\ (?:from|by|released|published)\ [^,;]{1,60}?)?"""
_SHOWS = r"(?:ha(?:s|ve)\ )?(?:show(?:s|ed|n)?|suggests?|reveal(?:s|ed)?|confirm(?:s|ed)?)"
_SAYS = r"""(?:
    sa(?:id|ys?)|t(?:old|ells?)|claim(?:s|ed)?|not(?:es?|ed)|report(?:s|ed)?|point(?:s|ed)?\ out|boast(?:s|ed)
    |remind(?:s|ed)|announc(?:es|ed)|insist(?:s|ed)|add(?:s|ed)|warn(?:s|ed)?|argu(?:es?|ed)|f(?:ound|inds)
    |wr(?:ote|ites)|stat(?:es|ed)|declar(?:es|ed)|heard|estimat(?:es|ed)|show(?:s|ed|n)?|confirm(?:s|ed)
)"""
_FLAGS = re.VERBOSE | re.IGNORECASE

# Words that say who gave the figures or what others expected, and idioms that only look like operations.
NOT_THE_POINT = re.compile(
    rf"""
    ,?\ ?according\ to\ [^,;.]+,? | ^{_SOURCE}\ {_SHOWS}(?:\ that)? | ,\ {_SOURCE}\ {_SHOWS}[^,;.]*
    | ^(?:the\ |an?\ )?(?:[^\W\d][\w.’'-]*\ ){{0,7}}?(?<!falsely\ )(?<!wrongly\ )(?<!never\ )(?<!not\ )
        (?:says?|claims(?=\ that|\ (?-i:[A-Z]))|claimed|said|told\ [\w ]{{2,25}}\ that)\ (?:that\ )?
    | ,["”]?\ (?!and\b|but\b|which\b)(?:(?!falsely|wrongly|not\b|never)[^\W\d][\w.’'-]*\ ){{1,8}}{_SAYS}\b
        (?:\ [^,;\d]{{0,40}})?\.?$
    | \((?:see\ )?(?:table|figure|chart)\ [^()]*\) | \((?-i:[A-Z]{{2,5}})\) | \#\w+ | \(not\ an?\ [^()]*\)
    | (?:(?:by\ )?(?:more|less|faster|slower|higher|lower)[\ -]than|as)[\ -](?:expected|forecast)
    | (?:the\ )?(?:coalition\ )?(?:government|administration)
        (?=\ ha(?:s|d|ve)\ (?:reduced|cut|raised|increased)\ (?!its|by|to))
    | ^(?:the\ )?(?:police|officials|authorities)(?=\ (?:ha(?:s|ve)\ )?(?:recorded|logged|registered)\ )
    | \(the\ (?:rate|amount|number|share)\ [^()%]*\) | ,\ that\ is(?=,)
    | \b(?:made|makes?|making)\ up\b | \bwork(?:s|ed)\ out(?=\ at)
    | \b(?:12|twelve)[\ -]month(?=\ (?:inflation\ )?rate)
    """,
    _FLAGS,
)
# These assert something that is not checked, and leave the rest of their clause as it is.
UNCHECKED = re.compile(r"\bfor\ (?:the\ )?first\ time(?:\ (?:ever|(?:since|in)\ [^,;.]+))?", _FLAGS)
UNSURE = re.compile(
    r"""\b(?:
        (?:one\ of|among)\ the\ (?:\w+est|most|least|top) | almost\ (?:any|every) | respectively
        | (?:first|second)\ half | so\ far | to\ date | winter | spring | summer | autumn | season
        | (?:last|this)\ week
    )\b""",
    _FLAGS,
)
OF_THE_ECONOMY = re.compile(
    r"""\b(?:of|to)\ (?:(?:the|its|our|their)\ )?(?:\x00+\ ?|nation|country)?(?:['’]s\ )?
        (?:annual\ |total\ )?
        (?P<whole>GDP|gross\ domestic\ product|economy|GNI|(?:gross\ )?national\ income)\b""",
    _FLAGS,
)
RUN = re.compile(
    rf"""\b(?:for\ |in\ )?(?:(?:the|an?|its)\ )?(?:past\ |last\ )?
        (?P<count>{NTH}|\d\d?|{"|".join(NUMBERS)})[\ -](?:
            (?:consecutive|successive|straight)\ (?P<length>month|quarter|year)(?:s|ly)?
            | (?P<named>month|quarter|year)s?\ (?:in\ a\ row|running|straight|in\ succession)
        )\b""",
    _FLAGS,
)
RECORD = re.compile(
    rf"""\b(?:
        (?:an?\ )?(?:(?:new|fresh)\ )?
            (?:(?P<length>{COUNT}[\ -]{LENGTH})|record|all-time|historic)
            [\ -](?P<side>high|low)s?
        | (?P<bare>(?<=\ba\ )record|record(?=\ (?:amounts?|numbers?|levels?)))
        | on\ record | ever(?:\ recorded|\ seen)?(?!\ since) | in\ (?:its\ |recorded\ )?history
            | of\ all\ time
        | than\ (?:ever(?:\ before)?|(?:in\ )?any\ (?:previous|earlier)\ (?:year|month|quarter))
        | since\ (?:(?:comparable\ )?records|the\ series)\ began(?:\ in\ (?P<began>\d{{4}}))?
        | since\ the\ start\ of\ the\ series(?:\ in\ (?P<started>\d{{4}}))?
    )\b""",
    _FLAGS,
)
FACTOR = re.compile(
    r"\b(?:(?:doub|trip|treb|quadrup|quintup)l(?:e[ds]?|ing)|twice|halv(?:e[ds]?|ing))\b(?!-)", _FLAGS
)
# A part that has been read already is blanked with \x00.
OPERATION = re.compile(
    rf"""\b(?:
        (?P<peers>
            (?:than\ |of\ )?(?:in\ )?(?:any|every|all)\ other
                (?:\ (?:country|countries|nation|region|state)s?)?
            | (?:of|in)\ (?:any|all)\ (?:the\ )?
                (?:region|state|ward|district|province|borough|countr(?:y|ie))s?
        )
      | (?P<superlative>(?:(?P<nth>{NTH})[\ -])?(?:
            (?P<top>highest|largest|biggest|greatest|fastest|longest|strongest|busiest
                |(?:(?<=the\ )|(?<=[dh][\ -])|(?<=['’]s\ ))most
                |(?<=['’]s\ )(?:top|leading)|(?:led|leads)(?=\ the\ \x00))
            |lowest|smallest|fewest|slowest|shortest|weakest|(?<=the\ )least
        ))
      | (?P<ranked>rank(?:s|ed)?\ (?P<position>{NTH})(?![\ -](?:\w+est|most|least)))
      | (?P<move>(?P<up>{_UP})|(?P<down>{_DOWN})|unchanged|no\ change|flat|held\ steady|stagnated)
      | (?P<comparative>(?P<higher>{_HIGHER})|{_LOWER})
      | (?P<average>averag(?:ed|ing|es)|(?:on\ )?average)
      | (?P<total>totall?(?:ed|ing)|(?:a\ |in\ )total|cumulatively|altogether|combined)
      | (?P<throughout>throughout|consistently|always|remained|stayed)
      | (?P<denial>not|never|no\ longer|cannot|\w+n['’]t|neither|nor|none|no)
    )\b""",
    _FLAGS,
)
BREAK = re.compile(
    r"""[;—,()] | \ [-–]\  | [.!:](?=\s|$) | \b(?:
        and|but|while|whilst|whereas|although|though|(?<!in\ )which|compared\ (?:with|to)|versus|vs|including
        |against(?!\ the\ +\x00*\ ?(?:dollar|euro|pound|yen))
        |after|amid|despite|following|because|due\ to|thanks\ to|driven\ by|with(?=\ \w+\ \w+ing\b)
        |(?<!such\ )(?<!\x00\ )as(?!\ (?:an?|of|well|high|much|many|large|big|fast|low)\b|\ *\x00)
        |(?<=\x00\ )as(?!\ (?:an?|of|well|high|much|many|large|big|fast|low|in)\b|\ *\x00)
    )\b""",
    _FLAGS,
)
# From one of these to the end of the claim, nothing states what was measured.
UNMEASURED = re.compile(
    r"""\b(?:
        will|won['’]t|would|could|should|(?-i:may)|might|must|shall|if|unless|whether
        |forecast\w*|predict\w*|project(?:s|ed|ions?)|expect(?:s|ed|ing|ations?)?|on\ (?:track|course)
        |targets?|aim\w*|goals?|pledg\w+|promis\w+|vow\w*|plan(?:s|ned)?|wants?|needs?|hop(?:es?|ing)|fear\w*
        |seen\ (?:at|\w+ing)|polls?|believ\w+|think\w*|den(?:y|ies|ied)|false\w*|wrong\w*|myth
        |recommend\w*
        |to\ (?:be|rise|fall|hit|reach|grow|drop|double|halve|shrink|slow|climb|cut|raise|reduce
            |[a-z]{2}crease)
    )\b""",
    _FLAGS,
)
