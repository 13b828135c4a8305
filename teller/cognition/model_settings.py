from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from teller.section import Section

DEFAULT_READER = "google/flan-t5-base"
DEFAULT_STANCE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
DEFAULT_WRITER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

NO_INT8 = (
    "The default stance model is not run in int8, which can reverse its answer. "
    'Its precision is taken as "auto": set that in teller.toml.'
)

_LOCAL_ONLY = ("precision",)
_SERVER_ONLY = ("url", "api_key_env", "concurrency", "timeout_seconds", "samples")


class ModelSettings(Section):
    """A model that answers questions or writes text."""

    kind: Literal["seq2seq", "decoder", "classifier", "server"]
    """seq2seq (FLAN-T5), decoder (an instruct model), classifier (NLI or any other), or server."""
    name: str = Field(min_length=1)
    """A Hugging Face name, a folder, or the name that the server knows."""
    revision: str | None = None
    """A commit, tag or branch on the hub. Unset, a default model is taken at the commit that Teller pins.
    For a server, any text: change it when the model behind `name` changes."""
    precision: Literal["auto", "float32", "bfloat16", "int8"] = "auto"
    """auto is bfloat16 on a GPU that has it, and for the default models on a processor that has it. Else it
    is float32, but int8 for the default writer. int8 is for the processor, and is taken as auto for the
    default stance model."""
    max_tokens: int | None = Field(default=None, ge=64, le=131_072)
    """The longest prompt that is read at once. Longer text is read in overlapping windows."""
    url: str | None = None
    """An OpenAI-compatible server's base address, such as "http://localhost:11434/v1"."""
    api_key_env: str | None = None
    """The name of the environment variable that holds the server's key."""
    concurrency: int = Field(default=4, ge=1, le=256)
    """The most requests that the server is sent at once."""
    timeout_seconds: float = Field(default=120, gt=0, le=3600)
    """How long the server may take over one request."""
    samples: int = Field(default=10, ge=1, le=100)
    """How many answers are sampled from a server that gives no log-probabilities."""

    @property
    def is_default_stance(self) -> bool:
        return (self.kind, self.name) == ("classifier", DEFAULT_STANCE)

    @field_validator("url")
    @classmethod
    def _plain_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        try:
            parts = urlsplit(url.strip())
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise ValueError("give an address such as http://localhost:11434/v1")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError("leave out any user, password or query, and name the key with api_key_env")
        return parts.geturl().rstrip("/").removesuffix("/chat/completions")

    @field_validator("api_key_env")
    @classmethod
    def _variable_name(cls, name: str | None) -> str | None:
        # Some keys are valid identifiers, but they mix cases, and this name is shown in messages.
        if name is not None and not (name.isascii() and name.isidentifier() and name.isupper()):
            raise ValueError("give the name of a variable in capitals, such as OPENAI_API_KEY, not the key")
        return name

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "server" and self.url is None:
            raise ValueError("a server needs a url")
        for key in _LOCAL_ONLY if self.kind == "server" else _SERVER_ONLY:
            if getattr(self, key) != type(self).model_fields[key].default:
                raise ValueError(f"{key} does not apply to a {self.kind} model")
        return self


SCREEN = ModelSettings(kind="classifier", name="cross-encoder/nli-deberta-v3-xsmall")
