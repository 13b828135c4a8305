"""A matched series in the claim's own terms: as it is, per head, per day, as a share or as growth."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from teller.statistics.catalogue import Indicator
from teller.statistics.figures import Figures
from teller.statistics.lines import PERCENT, Line, divided, growth_of, spread
from teller.statistics.matching import Match
from teller.statistics.places import breadth
from teller.text.statistical.assertions import CHANGES, Assertion
from teller.text.statistical.rates import DAYS_IN, Rate
from teller.text.statistical.words import GDP, GROWTH, NOMINAL, OF_GDP, PEOPLE, REAL, is_of_work

Lines = dict[str, Line]
"""By the key of each place."""


@dataclass(frozen=True)
class View:
    lines: Lines
    is_firm: bool = True
    may_accuse: bool = True


def views_of(assertion: Assertion, match: Match, places: Collection[str], figures: Figures) -> Iterator[View]:
    """Real is not nominal. The growth of an economy is real unless the claim says otherwise."""
    about, keys = match.indicator.description, assertion.subject.keys
    is_over_time = assertion.subject.is_growth or assertion.operation in (*CHANGES, "record", "run")
    is_real = REAL in about.keys - keys and about.scale.is_money
    if (is_real and not assertion.is_relative) or not _is_same_form(assertion, match.indicator):
        return
    if NOMINAL in about.keys - keys and GDP in keys and is_over_time and assertion.is_relative:
        return
    # "Spending rose" may be said of either, so real figures can bear it out and never contradict it.
    may_accuse = not (is_real and is_over_time and GDP not in keys)
    yield from (replace(each, may_accuse=may_accuse) for each in _views(assertion, match, places, figures))


def _views(assertion: Assertion, match: Match, places: Collection[str], figures: Figures) -> Iterator[View]:
    indicator, about, subject = match.indicator, match.indicator.description, assertion.subject
    is_level = assertion.operation not in (*CHANGES, "comparison")
    is_share = assertion.is_percent and is_level and about.scale.kind != "%" and not subject.is_growth
    for lines in _reckoned(assertion, indicator, figures.lines(indicator, places), figures):
        if is_share or OF_GDP in subject.keys - about.keys:
            yield from _shares(assertion, match, lines, figures)
        elif match.place.whole and breadth(match.place.key):
            return
        elif subject.is_growth and not about.is_growth and GROWTH not in about.keys:
            usual: list[int | None] = [12] if subject.is_of_prices else [None, 12]
            paces = [assertion.pace] if assertion.pace else usual
            for pace in paces if about.scale.kind != "%" and assertion.is_relative else ():
                yield View({key: growth_of(line, pace) for key, line in lines.items()})
        elif not about.is_growth or _is_same_growth(assertion, indicator):
            # "The biggest emitter" is by total, though being so per head would spare the claim.
            is_per_head = about.rate and about.rate.noun == PEOPLE
            yield View(lines, not is_per_head or bool(subject.rate) or subject.form == "rate")


def _is_same_form(assertion: Assertion, indicator: Indicator) -> bool:
    """ "The number of…" is not a rate, and "the rate of…" is not a number. A level shows it by its unit."""
    about, subject = indicator.description, assertion.subject
    if subject.rate or (assertion.amount and assertion.operation not in (*CHANGES, "comparison")):
        return True
    is_rate = about.scale.kind == "%" or about.rate is not None
    if subject.form == "rate":
        return is_rate or about.is_average or about.scale.kind in ("", "index") or subject.is_growth
    return not (subject.form == "number" and is_rate)


def _is_same_growth(assertion: Assertion, indicator: Indicator) -> bool:
    """Inflation is on the year unless the claim says otherwise. A change in prices is compounded from it."""
    about = indicator.description
    if not assertion.subject.is_growth:
        return assertion.operation in (*CHANGES, "run")
    pace = 12 if assertion.operation == "run" or not assertion.pace else assertion.pace
    is_asked = assertion.subject.is_of_prices or (assertion.pace and assertion.operation != "run")
    return not is_asked or about.pace in (None, pace)


def _reckoned(assertion: Assertion, indicator: Indicator, lines: Lines, figures: Figures) -> Iterator[Lines]:
    about, wanted = indicator.description, assertion.subject.rate
    held, is_count = about.rate, about.scale.kind not in ("%", "index")
    # In "grew 2% a year" the words belong to the change.
    if wanted and wanted.noun == "year" and (assertion.is_relative or assertion.operation in CHANGES or held):
        wanted = None
    if not wanted:
        yield from [lines] if not held or held.noun != PEOPLE or _may_be_a_rate(assertion) else []
    elif held:
        # "Per 1,000" leaves it to the series to say of what.
        if held.noun == wanted.noun or (
            held.count == wanted.count > 1 and PEOPLE in (held.noun, wanted.noun)
        ):
            size = about.scale.size * wanted.count / held.count
            yield {key: replace(line, scale=replace(line.scale, size=size)) for key, line in lines.items()}
    elif wanted.noun in DAYS_IN and is_count and not about.is_average:
        days = DAYS_IN[wanted.noun] * wanted.count
        yield {key: spread(line, days, wanted.noun) for key, line in lines.items()}
    elif wanted.noun == PEOPLE and is_count and not about.is_average:
        for people in figures.totals(PEOPLE, _is_a_count, indicator.source, lines):
            yield {key: _per_head(line, people[key], wanted) for key, line in lines.items() if key in people}
    elif wanted.noun != PEOPLE and wanted.noun in about.keys:
        yield lines


def _may_be_a_rate(assertion: Assertion) -> bool:
    return assertion.subject.form == "rate" or (assertion.rival is not None and assertion.is_relative)


def _per_head(line: Line, people: Line, rate: Rate) -> Line:
    scale = line.scale
    unit = f"{scale.plain_unit(line.unit)} per {'head' if rate.count == 1 else f'{rate.count:,.0f} people'}"
    plain = replace(scale, size=scale.size / scale.multiple, multiple=1.0)
    shared = divided(line, people, rate.count * scale.multiple / people.scale.multiple, unit.strip(), plain)
    return replace(shared, name=f"{line.name}, divided by {people.name}")


def _is_a_count(indicator: Indicator) -> bool:
    return indicator.description.scale.kind in ("", "count")


def _shares(assertion: Assertion, match: Match, lines: Lines, figures: Figures) -> Iterator[View]:
    """A share is firm only when one whole can be meant."""
    about = match.indicator.description
    if about.scale.kind in ("%", "index") or about.rate or about.is_average:
        return
    wholes = [each for each in _wholes(assertion, match, lines, figures) if each]
    for whole in wholes:
        shares = {key: _share(line, whole[key]) for key, line in lines.items() if key in whole}
        # A region's share may be of its own total or of its country's.
        is_one_whole = bool(breadth(match.place.key) or match.place.whole or not match.place.key)
        yield View(shares, len(wholes) == 1 and len(about.labels) <= 1 and is_one_whole)


def _share(part: Line, whole: Line) -> Line:
    of = whole.name if whole.place == part.place else whole.place
    share = divided(part, whole, 100 * part.scale.size / whole.scale.size, "%", PERCENT)
    return replace(share, name=f"{part.name}, as a share of {of}")


def _wholes(assertion: Assertion, match: Match, lines: Lines, figures: Figures) -> list[Lines]:
    indicator, about, keys = match.indicator, match.indicator.description, assertion.subject.keys

    def is_same_money(gdp: Indicator) -> bool:
        is_nominal = REAL not in gdp.description.keys | about.keys
        return gdp.description.scale.kind == about.scale.kind and (is_nominal or gdp.unit == indicator.unit)

    if OF_GDP in keys:
        return list(figures.totals(GDP, is_same_money, indicator.source, lines))[:1]
    if not assertion.is_share:
        return []
    if whole := match.place.whole:
        return [dict.fromkeys(lines, line) for line in figures.lines(indicator, [whole]).values()]
    totals = [figures.lines(each, lines) for each in figures.catalogue.totals_over(indicator)]
    countries = [each for each in indicator.places if breadth(each)]
    if len(countries) == 1 and not breadth(match.place.key) and about.needed != {PEOPLE}:
        totals += [dict.fromkeys(lines, line) for line in figures.lines(indicator, countries).values()]
    if any(totals):
        return totals
    if PEOPLE in about.keys & keys and about.needed != {PEOPLE} and not is_of_work(keys):
        return list(figures.totals(PEOPLE, _is_a_count, indicator.source, lines))[:1]
    return []
