"""What the models are asked to write: a template file for each task."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from teller.hashing import content_hash
from teller.section import read_toml

_FOLDER = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def prompt(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.txt").render(values).strip()


@cache
def judgements() -> dict[str, Any]:
    return read_toml(_FOLDER / "judgements.toml")


@cache
def prompts_version() -> str:
    return content_hash("prompts/1", [file.read_text("utf-8") for file in sorted(_FOLDER.glob("*.t*"))])
