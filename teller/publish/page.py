"""HTML pages that ask for nothing from outside."""

from datetime import UTC, datetime, timedelta
from functools import cache
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from teller.config import DeskSettings


def render(template: str, desk: DeskSettings, package: str = "teller.publish", **values: object) -> str:
    """A template of another `package` may use the report's macros and styles."""
    return _environment(desk.timezone, package).get_template(template).render(values, desk=desk)


@cache
def _environment(zone: ZoneInfo, package: str) -> Environment:
    def local(time: datetime) -> str:
        shown = (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(zone)
        return f"{shown.day} {shown:%b %H:%M}"

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("teller.publish")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"local": local, "age": age, "counted": counted}
    environment.tests["web_link"] = is_web_link
    return environment


def is_web_link(url: str | None) -> bool:
    try:
        return urlsplit(url or "").scheme in ("http", "https")
    except ValueError:
        return False


def age(gap: timedelta) -> str:
    hours = int(gap / timedelta(hours=1))
    if hours < 1:
        return "under an hour"
    return counted(hours, "hour") if hours < 48 else counted(hours // 24, "day")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
