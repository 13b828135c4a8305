"""HTML pages that ask for nothing from outside."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, partial
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from teller.config import DeskSettings
from teller.publish import charts, sums
from teller.publish.changes import history_of, what_changed, why_changed
from teller.publish.proof import main_proof
from teller.publish.quotes import quoted
from teller.publish.reach import who_carries, who_reports
from teller.publish.speakers import speaker_in, whose_claim
from teller.statistics.numbers import shown
from teller.text.wording import fold


def render(
    template: str,
    desk: DeskSettings,
    package: str = "teller.publish",
    *,
    desk_url: str | None = None,
    **values: object,
) -> str:
    """A template of another `package` may use the report's macros and styles.

    `desk_url` is where the desk's pages are, if that is known.
    """
    return _environment(desk.timezone, package, desk_url).get_template(template).render(values, desk=desk)


def to_desk(path: str, desk_url: str | None) -> Markup:
    """The attributes of a link to one of the desk's pages.

    The desk sets the address from `data-desk` when it serves a report, so there it needs no `desk_url`.
    """
    address = "" if desk_url is None else Markup(' href="{}"').format(desk_url.rstrip("/") + path)
    return Markup('data-desk="{}"{}').format(path, address)


@cache
def _environment(zone: ZoneInfo, package: str, desk_url: str | None) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("teller.publish")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "local": partial(local, zone=zone),
        "age": age,
        "counted": counted,
        "quoted": quoted,
    }
    environment.filters |= {"dated": partial(dated, zone=zone), "whose_claim": whose_claim}
    environment.filters |= {"when_seen": partial(when_seen, zone=zone)}
    of_findings = (
        who_reports,
        who_carries,
        speaker_in,
        is_said_in,
        history_of,
        marked,
        main_proof,
        what_changed,
        why_changed,
    )
    environment.filters |= {each.__name__: each for each in of_findings}
    of_sums = sums.calculation_in, sums.rests_on_a_sum, sums.sources_of, sums.steps_of
    environment.filters |= {
        each.__name__: each for each in (*of_sums, charts.bars_of, charts.lines_of, shown)
    }
    environment.globals |= {"to_desk": partial(to_desk, desk_url=desk_url)}
    environment.tests |= {"web_link": is_web_link, "caveat": sums.is_caveat}
    return environment


def marked(sentence: str, words: str) -> Markup:
    """The sentence, with the first place where it has those whole words marked."""
    if not (words and (found := re.search(rf"(?<![\w.,]){re.escape(words)}(?!\w|[.,]\d)", sentence))):
        return escape(sentence)
    return Markup("{}<mark>{}</mark>{}").format(sentence[: found.start()], words, sentence[found.end() :])


def is_said_in(claim: str, wording: str) -> bool:
    """False where the claim was reworded to stand alone, or has the words of an earlier check or article."""
    return fold(claim) in fold(wording)


def is_web_link(url: str | None) -> bool:
    try:
        return urlsplit(url or "").scheme in ("http", "https")
    except ValueError:
        return False


def local(moment: datetime, zone: ZoneInfo) -> str:
    there = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(zone)
    return f"{there.day} {there:%b %Y %H:%M}"


def dated(moment: datetime, zone: ZoneInfo) -> str:
    day = day_of(moment, zone)
    return f"{day.day} {day:%B %Y}"


def day_of(moment: datetime, zone: ZoneInfo) -> date:
    """The desk's day of a time in a mart. Exactly midnight is a date that was given with no time."""
    return (moment if moment.time() == time() else moment.replace(tzinfo=UTC).astimezone(zone)).date()


def when_seen(row: Mapping[str, Any], zone: ZoneInfo, *, with_time: bool = False) -> str:
    """The date of a sighting, an excerpt or an article, with "first seen" unless the outlet gave it."""
    moment = row.get("seen_at") or row.get("written_at") or row["published_at"]
    written = local(moment, zone) if with_time else dated(moment, zone)
    return written if row["is_dated"] else f"first seen {written}"


def age(gap: timedelta) -> str:
    hours = int(gap / timedelta(hours=1))
    if hours < 1:
        return "under an hour"
    return counted(hours, "hour") if hours < 48 else counted(hours // 24, "day")


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith(("cy", "ry")) else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"
