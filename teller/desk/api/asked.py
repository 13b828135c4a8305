"""The bodies that the routes take."""

import base64
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    WithJsonSchema,
    model_validator,
)

from teller.desk.api import limits
from teller.drafts.records import GivenFile
from teller.library.arguments import reads_as_a_place, text_file
from teller.library.results import Ruling
from teller.pipeline.drafts import files
from teller.pipeline.learning.labels import MAX_REASON_CHARACTERS
from teller.pipeline.news.claims import MAX_CLAIM_CHARACTERS
from teller.statistics.tables.options import DateOrder, DecimalMark, PeriodKind

_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


def _decoded(content: object) -> object:
    """Multipart's files come as bytes. Line breaks are allowed, since `base64` writes them."""
    try:
        return (
            base64.b64decode("".join(content.split()), validate=True) if isinstance(content, str) else content
        )
    except ValueError:
        raise ValueError("It is not base64") from None


def _text(text: str) -> str:
    if reads_as_a_place(text):
        raise ValueError("It reads as a file's name or an address: send the text, or the file itself")
    return text


def _kind(given: object) -> str:
    return "<text>" if isinstance(given, str) else "<object>"


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class File(_Body):
    name: _Words = Field(description="Its ending says how to read it, as in report.pdf.")
    content: Annotated[
        bytes, BeforeValidator(_decoded), WithJsonSchema({"type": "string", "contentEncoding": "base64"})
    ] = Field(description="Its bytes, in base64.", max_length=files.MAX_FILE_BYTES, repr=False)

    def given(self) -> GivenFile:
        return GivenFile(self.name, self.content)


_Document = Annotated[
    Annotated[str, AfterValidator(_text), Tag("<text>")] | Annotated[File, Tag("<object>")],
    Discriminator(_kind),
]
_ClaimText = Annotated[str, Field(max_length=MAX_CLAIM_CHARACTERS), AfterValidator(_text)]


class Claim(_Body):
    claim: _ClaimText
    date: str | None = Field(None, description="When it was said, as in 2026-03-14 or 2026-03-14T09:30:00Z.")
    place: str | None = Field(None, description="Where it was said.")
    speaker: str | None = Field(None, description="Who said it.")


class ClaimsToCheck(_Body):
    claims: list[
        Annotated[
            Annotated[_ClaimText, Tag("<text>")] | Annotated[Claim, Tag("<object>")], Discriminator(_kind)
        ]
    ] = Field(description="Each is worded to stand alone.", min_length=1, max_length=limits.CLAIMS)


class DraftToCheck(_Body):
    draft: _Document = Field(
        description="Its text, or a file: text, Markdown, Word, HTML or PDF.", repr=False
    )
    against: list[_Document] = Field(
        [],
        description="What it was written from: texts, documents and tables.",
        max_length=files.MAX_REFERENCES,
    )

    def given(self) -> tuple[GivenFile, list[GivenFile]]:
        def file(document: str | File, name: str) -> GivenFile:
            return text_file(document, name) if isinstance(document, str) else document.given()

        return file(self.draft, "draft"), [file(e, f"document {n}") for n, e in enumerate(self.against, 1)]


class NewRuling(_Body):
    claim_id: _Words
    ruling: Ruling
    reason: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_REASON_CHARACTERS)
    ]


class NewEvidence(_Body):
    """Has either `file` or `url`. The fields from `title` on are for a file that holds a table of figures."""

    file: File | None = Field(None, description="A document or a table. The desk keeps it.")
    url: str | None = Field(
        None, description="A public site's feed or sitemap, or a page that names its feed."
    )
    source: _Words | None = Field(None, description="The name shown beside its quotes. Default: its own.")
    title: _Words | None = Field(None, description="What the table measures.")
    unit: _Words | None = None
    place: _Words | None = None
    period: _Words | None = None
    published_at: _Words | None = None
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    frequency: PeriodKind | None = None

    def options(self) -> dict[str, str]:
        return self.model_dump(exclude={"file", "url", "source"}, exclude_none=True)

    @model_validator(mode="after")
    def _has_one_thing(self) -> "NewEvidence":
        if (self.file is None) == (self.url is None):
            raise ValueError("Give either `file` or `url`")
        if self.url is not None and self.options():
            raise ValueError(f"`{next(iter(self.options()))}` is only for a file")
        return self


class Query(_Body):
    query: str = Field(
        description="One SELECT, in DuckDB's SQL, on the marts by their bare names.",
        max_length=limits.QUERY_CHARACTERS,
    )
    parameters: Annotated[
        Annotated[list[Any], Tag("<list>")] | Annotated[dict[str, Any], Tag("<object>")],
        Discriminator(lambda given: "<object>" if isinstance(given, dict) else "<list>"),
    ] = Field([], description="A list for ?, or an object for $name.")
    limit: int = Field(1000, ge=1, le=limits.ROWS, description="The most rows to give.")
    offset: int = Field(0, ge=0, le=10**9, description="Rows to skip. Only an ordered query pages reliably.")
