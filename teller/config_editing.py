"""Changing `teller.toml` as a person would: its comments, order and other settings stay as they are."""

import os
import re
import shutil
import tomllib
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import tomlkit
from pydantic_settings import EnvSettingsSource
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Table

from teller.config import Config
from teller.documents.decoding import decode
from teller.errors import InputError
from teller.files import replacing
from teller.section import read_toml

Key = tuple[str, ...]
Edits = Mapping[Key, object]
"""New values. None removes a key, or a whole table."""


def overriding_variable(key: Key) -> str | None:
    """The TELLER_ variable that sets this key, or anything under it, whatever the file says."""
    given: Any = EnvSettingsSource(Config)()
    for part in key:
        if not isinstance(given, dict) or part not in given:
            return None
        given = given[part]
    own = f"TELLER_{'__'.join(key)}__".upper()
    related = (
        each for each in os.environ if own.startswith(name := f"{each.upper()}__") or name.startswith(own)
    )
    return max(related, key=len, default=own.removesuffix("__"))


def config_after(path: Path, edits: Edits) -> Config:
    """Raises pydantic's `ValidationError` if the edits would leave the settings unusable."""
    return Config(**_applied(read_toml(path), edits))


def write_settings(path: Path, edits: Edits) -> None:
    """Whole or not at all. The caller holds a lock from the time that it read the values that it changes."""
    config_after(path, edits)
    path, wanted = path.resolve(), _applied(read_toml(path), edits)
    written = decode(path.read_bytes())
    text = re.sub(r"\r\n?", "\n", written).replace("\xa0", " ")
    for start in (_with_places_for(text, edits), text):
        with suppress(TOMLKitError, ValueError):
            if _pruned(tomllib.loads(edited := _edited(start, edits))) == _pruned(wanted):
                break
    else:
        raise InputError(f"{path.name} is laid out in a way that cannot be edited safely: change it by hand.")
    try:
        with replacing(path) as draft:
            draft.write_text(edited, encoding="utf-8", newline="\r\n" if "\r\n" in written else "\n")
            shutil.copymode(path, draft)
    except OSError as error:
        raise InputError(f"{path.name} cannot be written ({error.strerror}), so nothing changed.") from error


def _applied(data: dict[str, Any], edits: Edits) -> dict[str, Any]:
    for (*parents, name), value in edits.items():
        table = data
        for each in parents:
            table = table.setdefault(each, {})
        if value is None:
            table.pop(name, None)
        else:
            table[name] = value
    return data


def _pruned(data: Any) -> Any:
    """Without empty tables, which say nothing."""
    if not isinstance(data, dict):
        return data
    return {key: kept for key, each in data.items() if (kept := _pruned(each)) != {}}


def _with_places_for(text: str, edits: Edits) -> str:
    """Gives each new key a line under the comment that shows its default."""
    data = tomllib.loads(text)
    for (table, *rest), value in edits.items():
        if len(rest) == 1 and value is not None and rest[0] not in data.get(table, {}):
            name = re.escape(rest[0])
            comment = rf"(?m)^\[{table}\]\n(?:(?!\[).*\n)*?#+ {name} (?:= .*|is unset\.)\n"
            text = re.sub(comment, rf'\g<0>{name} = ""\n', text, count=1)
    return text


def _edited(text: str, edits: Edits) -> str:
    document, doomed = tomlkit.parse(text), uuid4().hex
    for (*parents, name), value in edits.items():
        table: MutableMapping[str, Any] = document
        for depth, each in enumerate(parents, 1):
            if each not in table:
                is_inline = isinstance(table, InlineTable)
                table[each] = tomlkit.inline_table() if is_inline else tomlkit.table(depth < len(parents))
            table = table[each]
        old = table.get(name)
        if value is None and isinstance(old, Table) and not old.is_super_table():
            # The comments above the next table belong to this one, so only its own lines go.
            for key in list(old):
                del old[key]
            old.comment(doomed)
        elif value is None:
            table.pop(name, None)
        elif isinstance(old, Array) and isinstance(value, list):
            _edit_list(old, value)
        else:
            table[name] = value
    return re.sub(rf"(?m)^.*{doomed}\n?", "", document.as_string())


def _edit_list(array: Array, values: list[Any]) -> None:
    """An item that stays keeps the comment beside it."""
    for place in reversed(range(len(array))):
        if array[place] not in values:
            del array[place]
    for place, value in enumerate(values):
        if array[place : place + 1] != [value]:
            array.insert(place, value)
    del array[len(values) :]
