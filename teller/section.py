"""The base of everything that people write in TOML, and how its mistakes are reported."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from teller.documents.decoding import decode
from teller.errors import InputError

_LARGEST_BYTES = 10**6


class Section(BaseModel):
    """A table of settings. Unknown keys are refused, and a field's docstring is its help."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _LARGEST_BYTES:
            raise InputError(
                f"{path} is over the limit of 1 MB for a TOML file: check that it is the right one."
            )
        # Text pasted from a web page or a word processor has no-break spaces.
        return tomllib.loads(re.sub(r"\r\n?", "\n", decode(path.read_bytes())).replace("\xa0", " "))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend that line.") from error


def describe(error: ValidationError) -> str:
    """Every mistake on one line, each under its dotted key. Values are left out: one may be a secret."""
    mistakes = []
    for mistake in error.errors():
        key = ".".join(str(part) for part in mistake["loc"])
        unknown = mistake["type"] == "extra_forbidden"
        cause = "there is no such setting" if unknown else mistake["msg"].removeprefix("Value error, ")
        mistakes.append(f"{key}: {cause}" if key else cause)
    return "; ".join(mistakes)
