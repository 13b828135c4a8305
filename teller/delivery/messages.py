"""A message, and what became of it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from teller.errors import InputError
from teller.hashing import content_hash


class Link(NamedTuple):
    label: str
    url: str


@dataclass(frozen=True)
class Message:
    key: str
    """Names the report or alert, and its day. Each recipient gets one message with this key."""
    subject: str
    paragraphs: Sequence[str]
    link: str = ""
    html: str | None = None
    attachments: dict[str, str] = field(default_factory=dict)
    """HTML files, by name."""
    data: dict[str, Any] = field(default_factory=dict)
    links: Mapping[int, Sequence[Link]] = field(default_factory=dict)
    """By the place of the paragraph that they follow. Slack gets the paragraphs as plain text."""

    @property
    def text(self) -> str:
        return "\n\n".join(
            "\n".join([paragraph, *(f"{each.label}: {each.url}" for each in self.links.get(at, ()))])
            for at, paragraph in enumerate(self.paragraphs)
        )

    def id_with(self, *extras: object) -> str:
        """The same only while the text and the channel's `extras` are, since receivers drop a repeated id."""
        content = content_hash("message/2", self.subject, self.text, self.link, extras)
        return f"{self.key}-{content[:8]}"


@dataclass(frozen=True)
class Receipt:
    state: Literal["sending", "sent", "failed", "refused", "unconfirmed"]
    """Only `failed` is tried again. `refused` is for good, and `unconfirmed` may have arrived."""
    detail: str | None = None


def secret(variable: str) -> str:
    if not (value := os.environ.get(variable, "").strip()):
        raise InputError(f"The variable {variable} is not set, and delivery needs it.")
    return value
