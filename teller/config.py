"""`teller.toml`: typed, validated, and overridden by `TELLER_SECTION__KEY` variables."""

import re
from pathlib import Path
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from teller.claims.settings import ClaimSettings
from teller.cognition.model_settings import DEFAULT_READER, DEFAULT_STANCE, DEFAULT_WRITER, ModelSettings
from teller.decision.settings import ScoringSettings, TrainingSettings
from teller.delivery.settings import DeliverySettings
from teller.drafts.settings import DraftSettings
from teller.errors import InputError
from teller.evidence.settings import EvidenceSettings
from teller.explain.settings import ExplainSettings
from teller.ingest.settings import IngestSettings
from teller.section import Section, describe, read_toml
from teller.stories.settings import BeatName, BeatSettings, FindingSettings
from teller.web.settings import WebSettings

DEFAULT_MODELS = {
    "reader": ModelSettings(kind="seq2seq", name=DEFAULT_READER),
    "stance": ModelSettings(kind="classifier", name=DEFAULT_STANCE),
    "triage": ModelSettings(kind="seq2seq", name=DEFAULT_READER),
    "writer": ModelSettings(kind="decoder", name=DEFAULT_WRITER),
}


class DeskSettings(Section):
    """The newsroom."""

    name: str = "The desk"
    """Heads the reports."""
    timezone: ZoneInfo = ZoneInfo("UTC")
    """Where the desk's days begin and end, such as "Europe/London"."""
    fact_check_url: str = ""
    """The public page of each ruling, for ClaimReview, such as "https://example.org/checks/{claim_id}"."""

    @field_validator("fact_check_url")
    @classmethod
    def _is_a_page_for_each_claim(cls, url: str) -> str:
        if url and not (re.fullmatch(r"https?://[^\s/?#]+[/?#]\S*", url) and "{claim_id}" in url):
            raise ValueError("give an address that begins with https:// or http://, and has {claim_id} in it")
        return url


class ComputeSettings(Section):
    """Where local models run."""

    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    """auto takes CUDA, then Apple's MPS, then the processor."""
    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    """Turns passages and claims into vectors. A change rebuilds the evidence indexes."""
    idle_minutes: float = Field(default=60, gt=0)
    """The resident process of `teller up` or `teller serve` gives back its memory after this long unused."""
    on_workers: bool = False
    """Load no model here, but hand all model work to the workers that run `teller serve --worker`."""


class RetentionSettings(Section):
    """How long raw text is kept. What a ruling or a verdict cites is kept for ever."""

    text_days: int = Field(default=0, ge=0, le=36_500)
    """After this long, uncited articles and withdrawn documents lose their text. 0 keeps it all."""

    @field_validator("text_days")
    @classmethod
    def _outlasts_the_news(cls, days: int) -> int:
        if 0 < days < 30:
            raise ValueError("give 0, or at least 30")
        return days


class BackupSettings(Section):
    """Automatic backups: one a day, and one before an upgrade changes the warehouse."""

    keep: int = Field(default=7, ge=0, le=3650)
    """How many of each are kept. 0 stops the daily ones."""
    folder: str = Field(default="backups", min_length=1)
    """Within the workspace, or a full path. It is best on another disk. Give each desk its own."""


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TELLER_", env_nested_delimiter="__", frozen=True, extra="forbid"
    )

    desk: DeskSettings = DeskSettings()
    web: WebSettings = WebSettings()
    ingest: IngestSettings = IngestSettings()
    claims: ClaimSettings = ClaimSettings()
    evidence: EvidenceSettings = EvidenceSettings()
    scoring: ScoringSettings = ScoringSettings()
    training: TrainingSettings = TrainingSettings()
    explain: ExplainSettings = ExplainSettings()
    findings: FindingSettings = FindingSettings()
    drafts: DraftSettings = DraftSettings()
    delivery: DeliverySettings = DeliverySettings()
    retention: RetentionSettings = RetentionSettings()
    backups: BackupSettings = BackupSettings()
    compute: ComputeSettings = ComputeSettings()
    models: dict[str, ModelSettings] = DEFAULT_MODELS
    beats: dict[BeatName, BeatSettings] = Field(default_factory=dict, max_length=100)

    @model_validator(mode="after")
    def _can_send_beats(self) -> Self:
        if not self.delivery.sender and any(beat.recipients for beat in self.beats.values()):
            raise ValueError("a beat's email needs delivery.sender")
        return self

    @model_validator(mode="after")
    def _has_public_fact_checks(self) -> Self:
        pages = self.delivery.desk_url.rstrip("/")
        if pages and self.desk.fact_check_url.startswith(f"{pages}/"):
            raise ValueError("desk.fact_check_url must be public, and the desk's own pages need a login")
        return self

    @field_validator("models", mode="before")
    @classmethod
    def _over_default_models(cls, given: Any) -> Any:
        """A table for a default model need give only the keys that differ."""
        if not isinstance(given, dict):
            return given
        merged: dict[str, Any] = dict(DEFAULT_MODELS)
        for name, keys in given.items():
            default = DEFAULT_MODELS.get(name)
            partial = default and isinstance(keys, dict) and keys.get("kind", default.kind) == default.kind
            merged[name] = default.model_dump(exclude_unset=True) | keys if default and partial else keys
        return merged

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_config(path: Path) -> Config:
    written = read_toml(path)
    # BaseSettings would take a key such as `_env_file` as an option of its own.
    if unknown := sorted(written.keys() - Config.model_fields.keys()):
        raise InputError(f"Mend {path}: {unknown[0]} is not one of {', '.join(Config.model_fields)}.")
    try:
        return Config(**written)
    except ValidationError as error:
        raise InputError(f"Mend {path} or the TELLER_ variable: {describe(error)}.") from error
    except SettingsError as error:
        raise InputError(f"A TELLER_ variable cannot be read ({error}): write lists as JSON.") from error
