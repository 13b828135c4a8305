"""HTML pages that ask for nothing from outside."""

from datetime import UTC, datetime, time, timedelta
from functools import cache, partial
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from teller.config import DeskSettings
from teller.publish import charts, sums
from teller.publish.quotes import quoted
from teller.publish.speakers import whose_claim
from teller.statistics.numbers import shown


def render(template: str, desk: DeskSettings, package: str = "teller.publish", **values: object) -> str:
    """A template of another `package` may use the report's macros and styles."""
    return _environment(desk.timezone, package).get_template(template).render(values, desk=desk)


@cache
def _environment(zone: ZoneInfo, package: str) -> Environment:
    def local(moment: datetime) -> str:
        there = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(zone)
        return f"{there.day} {there:%b %H:%M}"

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("teller.publish")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"local": local, "age": age, "counted": counted, "quoted": quoted}
    environment.filters |= {"dated": partial(dated, zone=zone), "whose_claim": whose_claim}
    of_sums = sums.calculation_in, sums.rests_on_a_sum, sums.sources_of, sums.steps_of
    environment.filters |= {
        each.__name__: each for each in (*of_sums, charts.bars_of, charts.lines_of, shown)
    }
    environment.tests |= {"web_link": is_web_link, "caveat": sums.is_caveat}
    return environment


def is_web_link(url: str | None) -> bool:
    try:
        return urlsplit(url or "").scheme in ("http", "https")
    except ValueError:
        return False


def dated(moment: datetime, zone: ZoneInfo) -> str:
    """The desk's day of a time in a mart. Exactly midnight is a date that was given with no time."""
    there = moment if moment.time() == time() else moment.replace(tzinfo=UTC).astimezone(zone)
    return f"{there.day} {there:%B %Y}"


def age(gap: timedelta) -> str:
    hours = int(gap / timedelta(hours=1))
    if hours < 1:
        return "under an hour"
    return counted(hours, "hour") if hours < 48 else counted(hours // 24, "day")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
