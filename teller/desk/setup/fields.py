"""The settings that a browser may change: each one's label, and its value as a form's text and back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time
from functools import cache
from typing import Any, Literal
from zoneinfo import available_timezones

from teller.config import Config
from teller.config_editing import Key, overriding_variable
from teller.errors import InputError

_LONGEST_LINE = 1000
_HOST = re.compile(r"[\w.-]+|[\da-fA-F:]*:[\da-fA-F]*:[\da-fA-F:.]*")


@dataclass(frozen=True)
class Field:
    key: Key
    label: str
    kind: Literal["text", "sender", "url", "host", "port", "time", "choice", "addresses", "names"] = "text"
    hint: str = ""
    choices: Sequence[str] = ()
    is_required: bool = False

    @property
    def name(self) -> str:
        return self.key[-1]

    @property
    def variable(self) -> str | None:
        return overriding_variable(self.key)

    def text_in(self, config: Config) -> str:
        value: Any = config
        for part in self.key:
            value = value.get(part) if isinstance(value, dict) else getattr(value, part, None)
        return self.text_of(value)

    def text_of(self, value: object) -> str:
        if isinstance(value, list):
            return "\n".join(dict.fromkeys(" ".join(each.split()) for each in value))
        if self.kind == "time":
            return str(value)[:5]
        return " ".join(str("" if value is None else value).split())

    def value_of(self, text: str) -> object:
        """For `teller.toml`, whose own validation comes after this. None leaves the key out."""
        if self.kind in ("addresses", "names"):
            parts = re.split(r"[,;\n]" if self.kind == "addresses" else "\n", text)
            return list(dict.fromkeys(self._line(each) for each in parts if each.strip()))
        if not (line := self._line(text)) and self.is_required:
            raise InputError(f"{self.label}: this cannot be left empty.")
        try:
            match self.kind:
                case "port":
                    return int(line)
                case "time":
                    return f"{time.fromisoformat(line.zfill(5)):%H:%M}"
        except ValueError as error:
            example = "a number, such as 587" if self.kind == "port" else "a time, such as 06:30"
            raise InputError(f"{self.label}: give {example}.") from error
        if self.kind == "host" and not _HOST.fullmatch(line):
            raise InputError(f"{self.label}: give its name alone, such as smtp.example.org.")
        if self.kind == "choice" and line not in self.choices:
            raise InputError(f"{self.label}: choose one from the list.")
        return line or None

    def _line(self, text: str) -> str:
        line = " ".join(text.split())
        if len(line) > _LONGEST_LINE or re.search(r"[\x00-\x1f\x7f-\x9f]", line):
            raise InputError(f"{self.label}: give plain text of at most {_LONGEST_LINE:,} characters.")
        # Mail programs copy an address as `Name <address>`.
        named = self.kind in ("addresses", "sender") and re.fullmatch(r"[^<>@]*<([^<>]+)>", line)
        return named[1] if named else line


@cache
def desk_fields() -> list[Field]:
    zones = sorted(available_timezones() - {"localtime"})
    return [
        Field(("desk", "name"), "Name of the desk", hint="Heads the reports.", is_required=True),
        Field(("desk", "timezone"), "Time zone", "choice", "Where the desk's days begin and end.", zones),
        Field(
            ("desk", "fact_check_url"),
            "Public page of a ruling",
            "url",
            "For ClaimReview. Put {claim_id} in it.",
        ),
    ]


_ONE_A_LINE = "One address a line."
EMAIL_FIELDS = [
    Field(("delivery", "recipients"), "Report recipients", "addresses", _ONE_A_LINE),
    Field(
        ("delivery", "finding_recipients"),
        "Urgent recipients",
        "addresses",
        "Told of an urgent finding at once.",
    ),
    Field(
        ("delivery", "alert_recipients"), "Alert recipients", "addresses", "Told when something is failing."
    ),
    Field(("delivery", "at"), "Delivery time", "time", "The day's first report from then on is sent."),
    Field(("delivery", "sender"), "Sender", "sender", "The address that mail comes from."),
    Field(
        ("delivery", "desk_url"),
        "Address of these pages",
        "url",
        "For the links in email. It ends in /teller.",
    ),
    Field(("delivery", "smtp_host"), "Mail server", "host", is_required=True),
    Field(("delivery", "smtp_port"), "Port", "port", "Usually 587 for starttls, and 465 for tls."),
    Field(("delivery", "smtp_security"), "Encryption", "choice", choices=("starttls", "tls", "none")),
]


def beat_fields(beat: str) -> list[Field]:
    return [
        Field(("beats", beat, "about"), "What it covers", hint="In plain words."),
        Field(("beats", beat, "names"), "Names to watch", "names", "One a line. Always on the beat."),
        Field(("beats", beat, "mute"), "Names to mute", "names", "One a line. Never on the beat."),
        Field(("beats", beat, "recipients"), "Beat recipients", "addresses", _ONE_A_LINE),
    ]
