"""The daily report as one HTML file that asks for nothing from outside."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

from teller.config import DeskSettings
from teller.publish.daily import Daily


def render(daily: Daily, desk: DeskSettings) -> str:
    def local(time: datetime) -> str:
        shown = time.replace(tzinfo=UTC).astimezone(desk.timezone)
        return f"{shown.day} {shown:%b %H:%M}"

    environment = Environment(
        loader=PackageLoader("teller.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"local": local, "age": _age, "counted": _counted}
    environment.tests["web_link"] = _is_web_link
    return environment.get_template("daily.html").render(daily=daily, desk=desk)


def _is_web_link(url: str | None) -> bool:
    try:
        return urlsplit(url or "").scheme in ("http", "https")
    except ValueError:
        return False


def _age(gap: timedelta) -> str:
    hours = int(gap / timedelta(hours=1))
    if hours < 1:
        return "under an hour"
    return _counted(hours, "hour") if hours < 48 else _counted(hours // 24, "day")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
