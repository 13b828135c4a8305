"""All that Teller offers to programs, a line for each thing, so that a release's list can be kept."""

import ast
import importlib
import inspect
import json
import pkgutil
import re
from importlib.metadata import entry_points
from io import BytesIO
from pathlib import Path

import typer
from pydantic import BaseModel

from teller.cli.main import app
from teller.cognition.model_settings import ModelSettings
from teller.cognition.questions import Question
from teller.config import Config
from teller.desk.app import make_app
from teller.evidence.sources import ENTRY_POINT_GROUP, option_names
from teller.pipeline.reporting.exporting import export
from teller.pipeline.scoring.checking import results
from teller.publish.daily import read_daily
from teller.publish.digest import digest
from teller.warehouse.connection import snapshot

PACKAGES = ("teller", "evidence_sources", "teller_airflow")
# These need a running Airflow, or start the command line.
NOT_IMPORTED = ("teller.__main__", "teller_airflow.desk", "teller_airflow.plugin")


def offered(desk):
    """All but the DAGs' tasks and the Python names, which have tests of their own."""
    return {*commands(), *settings(), *pages(), *source_kinds(), *marts(desk), *json_keys(desk)}


def released(*kinds, name="*"):
    """The lines of those kinds, from the named release or from every one."""
    files = Path(__file__).parent.glob(f"{name}.txt")
    return {line for file in files for line in file.read_text().splitlines() if line.split()[0] in kinds}


def commands(command=None, name="teller"):
    command = command or typer.main.get_command(app)
    yield f"command {name}"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        for flag in [f"argument-{arguments.index(each) + 1}"] if each in arguments else each.opts:
            yield f"flag {name} {flag}"
            yield from (f"flag {name} {flag}={choice}" for choice in each.type_descriptor.choices or ())
    for word, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{name} {word}")


def settings():
    sections = {name: field.annotation for name, field in Config.model_fields.items()}
    for name, section in (sections | {"models.NAME": ModelSettings, "questions.NAME": Question}).items():
        yield from (f"setting {name}.{key}" for key in getattr(section, "model_fields", ()))


def pages():
    routes = make_app(lambda: None, lambda: None).routes
    return [f"route {method} {route.path}" for route in routes for method in route.methods]


def marts(desk):
    with snapshot(desk) as db:
        return db.column(
            "select concat('mart ', table_name, '.', column_name, ' ', data_type) from duckdb_columns() "
            "where schema_name = 'main' and not internal"
        )


def json_keys(desk):
    with snapshot(desk) as db:
        claim_ids = db.column("select claim_id from verdicts")
        yield from _keys("webhook", digest(read_daily(db, desk), desk.config).data)
    yield from _keys("check", results(desk, claim_ids))
    for what, claim_id in [("claimreview", None), *(("dossier", each) for each in claim_ids)]:
        export(desk, what, "json", claim_id, None, written := BytesIO())
        yield from _keys(what, json.loads(written.getvalue()))


def _keys(path, value):
    if isinstance(value, list):
        for each in value:
            yield from _keys(path, each)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"json {path}.{key}"
            yield from _keys(f"{path}.{key}", each)


def tasks(dags):
    """`dags` is what tests/dags/driver.py describes."""
    return [f"task {name}.{task['id']}" for name, dag in dags.items() for task in dag["tasks"]]


def source_kinds():
    kinds = entry_points(group=ENTRY_POINT_GROUP).names
    return [f"source {kind} {option}" for kind in kinds for option in option_names(kind)]


def imports():
    """Each public name that a module defines, each public member of a class, and their parameters."""
    for package in map(importlib.import_module, PACKAGES):
        below = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for name in [package.__name__, *(each.name for each in below if each.name not in NOT_IMPORTED)]:
            module = importlib.import_module(name)
            yield f"import {name}"
            for path in _defined(ast.parse(Path(module.__file__).read_text()).body):
                yield f"import {name}:{path}{parameters(pkgutil.resolve_name(f'{name}:{path}'))}"


def _defined(body, prefix=""):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value and not prefix:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)]
        else:
            continue
        # Loggers and type variables serve only their own module.
        is_local = isinstance(node, ast.Assign) and re.match(
            r"(TypeVar|logging\.getLogger)\(", ast.unparse(node.value)
        )
        for name in (each for each in names if not each.startswith("_") and not is_local):
            yield prefix + name
            if isinstance(node, ast.ClassDef):
                yield from _defined(node.body, f"{prefix}{name}.")


def parameters(thing):
    """As in "(path,limit=,*,force=)", where "=" marks a default. Empty for what is not called."""
    is_class = inspect.isclass(thing) and thing.__module__.startswith(PACKAGES)
    if not (inspect.isfunction(inspect.unwrap(thing) if callable(thing) else None) or is_class):
        return ""
    if is_class and (
        issubclass(thing, BaseModel | Exception | str | dict) or getattr(thing, "_is_protocol", False)
    ):
        return ""
    written = []
    for each in inspect.signature(thing).parameters.values():
        if each.kind == each.KEYWORD_ONLY and "*" not in written:
            written.append("*")
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            written.append(each.name + "=" * (each.default is not each.empty))
    return f"({','.join(written)})"
