"""The words which show that news has moved on: an incident that recurs, a later stage, a change of course."""

import re

from teller.text.amounts import figures_in

_INCIDENTS = r"""
    (?:air)?strikes? | struck | attack(?:s|ed)? | bomb\w* | shell(?:s|ed|ing) | raid(?:s|ed)?
  | clash(?:es|ed)? | shootings? | shot | stabb\w+ | blasts? | explosions? | kill\w* | die[sd]? | dead
  | deaths? | wound\w* | injur\w+ | crash(?:es|ed)? | capsiz\w+ | sinks? | sank | derail\w* | collaps\w+
  | (?:wild)?fires? | blazes? | flood\w* | (?:earth)?quakes? | landslides? | storms? | tornado\w*
  | typhoons? | hurricanes? | blackouts? | outages? | arrest\w* | detain\w+ | rescue[sd]? | evacuat\w+
  | robber(?:y|ies|s) | heists? | thefts? | thieves | stolen | murder(?:s|ed)?
  | protests? | riots? | beats? | defeats? | scores?
  | (?:stocks?|shares|prices?|markets?|oil|dollar|pound|yields?)\ (?:\w+\ )?
    (?:r[io]se|f[ae]ll|jump|drop|climb|slid|slip|surge|plunge|tumble|rall|gain|sink)\w*
"""
_INCIDENT = re.compile(rf"\b(?:{_INCIDENTS})\b", re.VERBOSE | re.IGNORECASE)
_KNOWN_INCIDENT = re.compile(
    rf"""\b(?:the|(?:year|month|week)['’]s)
        \ (?:(?!latest|new\b|(?:ha[sd]|have|is|are|was|were)\b)[\w'’-]+\ ){{0,4}}?
        (?:{_INCIDENTS})(?<!ed)(?<!ing)\b
      | \b(?:ago|last\ (?:year|month))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FORESEEN = r"""
    will | would | (?:set|due|poised|expected|likely|projected)\ to | forecasts? | predict\w+ | projections?
  | expects? | plans\ to | propos\w+ | threat(?:ens?|ened)?
"""
_TO_COME = re.compile(rf"\b(?:{_FORESEEN})\b", re.VERBOSE | re.IGNORECASE)
# Each is one course of events, with its stages in order.
_COURSES = [
    [re.compile(rf"\b(?:{stage})\b", re.VERBOSE | re.IGNORECASE) for stage in course]
    for course in (
        (
            rf"{_FORESEEN} | planned | consider(?:s|ing)? | weighs? | vows? | seeks?",
            r"pass(?:es|ed) | approve[sd] | sign(?:s|ed) | adopt(?:s|ed) | enact\w+ | reject(?:s|ed)",
        ),
        (
            r"missing | search(?:es|ing)? | trapped | at\ large | manhunt",
            r"found | rescued | recovered | captured",
        ),
        (r"critical(?:ly)? | hospitali[sz]ed | in\ hospital", r"(?:has|later)\ died | dies | discharged"),
        (r"charged | indicted | on\ trial", r"convicted | acquitted | guilty", r"sentenced"),
        (r"leads? | leading | ahead | exit\ polls?", r"wins | won | loses | lost | concede[sd]"),
    )
]
_CHANGE_OF_COURSE = re.compile(
    r"""\b(?:
        scrap\w* | drop(?:s|ped) | abandon\w* | revers\w+ | u-turn | backtrack\w* | no\ longer | now | again
      | still | yet | so\ far | immediate | resum\w+ | restor\w+ | reopen\w* | reinstat\w+ | suspend\w*
      | paus\w+ | halt\w* | lift(?:s|ed) | overturn\w* | withdr[ae]w\w* | releas\w+ | freed | remains?
      | keeps? | continu\w+ | revis\w+ | clos(?:es|ed) | open(?:s|ed)? | ends | ended
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FOR_NOW = re.compile(r"\b(?:as of|so far|to date|not yet|yet to)\b", re.IGNORECASE)
_PRICES = re.compile(
    r"\b(?:prices?|tickets?|shares|stocks?|index|barrel|trading|odds|polls?|yields?)\b", re.IGNORECASE
)
_OF_THE_DAY = re.compile(
    r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[Tt]oday|[Tt]onight|[Yy]esterday)\b"
)
_DENIES_THE_PAST = re.compile(
    r"""\b(?:was|were|did|has|have|had)(?:\ not|n['’]t|\ never)\b | \bnever\ [a-z]+(?:ed|ght)\b
      | \bno(?:body|[ -]one)?\b.{0,40}?\b(?:was|were|ha(?:s|ve)\ (?:been|\w+ed))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FIRST_ESTIMATE = re.compile(r"\b(?:magnitude|straight|consecutive|in\ a\ row)\b", re.IGNORECASE)


def is_fresh_incident(statement: str) -> bool:
    """Whether it tells of a kind of event that recurs, as news of the day: "Drone attack kills four"."""
    return bool(_INCIDENT.search(statement)) and not _KNOWN_INCIDENT.search(statement)


def tells_of_the_day(text: str) -> bool:
    """Whether it places itself in the week of its writing, as news does and a work of reference does not."""
    return bool(_OF_THE_DAY.search(text))


def has_early_figures(statement: str) -> bool:
    """Whether its figures are revised by the hour, as a count of the dead or a magnitude is."""
    return tells_a_toll(statement) or bool(_INCIDENT.search(statement) or _FIRST_ESTIMATE.search(statement))


def tells_a_toll(statement: str) -> bool:
    """Whether it counts the dead, the injured, the arrested or the like."""
    return any(figure.kind == "count" and figure.subject.outcome for figure in figures_in(statement))


def are_at_other_stages(one: str, other: str) -> bool:
    """True of "proposed" and "passed", of "missing" and "found", and of a forecast and its outcome."""
    for course in _COURSES:
        these, those = (
            {at for at, stage in enumerate(course) if stage.search(text)} for text in (one, other)
        )
        if these and those and not these & those:
            return True
    return bool(_TO_COME.search(one)) != bool(_TO_COME.search(other))


def tells_of_change(statement: str) -> bool:
    """Whether it says that something has changed, or is so only for now."""
    return bool(_CHANGE_OF_COURSE.search(statement))


def holds_for_now(statement: str) -> bool:
    return bool(_FOR_NOW.search(statement))


def tells_of_prices(statement: str) -> bool:
    """Whether it gives a price or a poll, which changes from day to day."""
    return bool(_PRICES.search(statement))


def denies_the_past(statement: str) -> bool:
    return bool(_DENIES_THE_PAST.search(statement))
