"""The commented `teller.toml` of a new workspace, written from the settings' own help."""

import textwrap

import tomlkit
from pydantic import BaseModel

from teller.config import DEFAULT_MODELS, Config

_HEAD = """\
# Teller's settings. Each is shown at its default: remove the "#" to change one.
# The variable TELLER_DESK__NAME overrides `name` under [desk], and so on for every key.
# Secrets never go in this file.
"""
_BEAT = """\
## A beat gets its own section of the report, and its own email. Give each a table like this one:
## [beats.health]
## about = "Hospitals, disease outbreaks, vaccines and medicines"
## names = ["World Health Organization"]
## mute = []
## recipients = ["health@example.org"]
"""


def config_template() -> str:
    defaults = {name: field.default for name, field in Config.model_fields.items()}
    tables = [_table(name, section) for name, section in defaults.items() if isinstance(section, BaseModel)]
    models = [_table(f"models.{name}", model, only_set=True) for name, model in DEFAULT_MODELS.items()]
    return "\n".join([_HEAD, *tables, *models, _BEAT])


def _table(name: str, section: BaseModel, *, only_set: bool = False) -> str:
    lines = [*_comment(section.__doc__ or ""), f"[{name}]"]
    for key, value in section.model_dump(mode="json", exclude_unset=only_set).items():
        lines += _comment(type(section).model_fields[key].description or "")
        if value is None:
            lines.append(f"## {key} is unset.")
        else:
            lines.append(f"# {key} = {_toml(value)}")
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table.as_string()
    return tomlkit.item(value).as_string()


def _comment(text: str) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), 108, initial_indent="## ", subsequent_indent="## ")
