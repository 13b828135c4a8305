import os
import shutil
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from teller.cli.main import main
from teller.config import Config
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.operations.demo import run_demo
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.connection import transaction
from teller.workspace import Workspace
from tests.loopback import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
NOW = datetime(2025, 7, 15, 12, tzinfo=UTC)
FACTS = [
    "The island ferry carried 212,000 passengers last year. It was the busiest year in the ferry's history.",
    "No lead was detected in any sample of the town's tap water, and the water is safe to drink.",
]
SMALL_MODELS = """\
[models]
reader.name = "google/flan-t5-small"
triage.name = "google/flan-t5-small"
stance.name = "cross-encoder/nli-deberta-v3-xsmall"
writer = { kind = "seq2seq", name = "google/flan-t5-small" }

[explain]
claims = 1

[scoring]
audit_share = 0
"""

for name in [name for name in os.environ if name.startswith("TELLER_")]:
    del os.environ[name]
os.environ["TELLER_OFFLINE"] = "1"


def configured(workspace, **sections):
    """The workspace with some settings changed, as in `configured(workspace, web={"contact": "x"})`."""
    merged = workspace.config.model_dump(exclude_unset=True)
    for name, keys in sections.items():
        merged[name] = merged.get(name, {}) | keys
    return replace(workspace, config=Config(**merged))


def later(workspace, **gap):
    return replace(workspace, as_of=workspace.now() + timedelta(**gap))


def rows(workspace, query, *parameters):
    with transaction(workspace) as db:
        return db.rows(query, parameters)


def column(workspace, query, *parameters):
    with transaction(workspace) as db:
        return db.column(query, parameters)


@pytest.fixture(scope="module")
def browser():
    if not (BROWSER or os.environ.get("CI")):
        pytest.skip("this needs Chromium or Chrome")
    with sync_playwright() as playwright:
        # The browser's own background requests go nowhere.
        alone = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=BROWSER, args=[alone])


@pytest.fixture
def site():
    with closing(Site()) as opened:
        yield opened


@pytest.fixture
def other_site():
    with closing(Site()) as opened:
        yield opened


@pytest.fixture
def workspace(tmp_path):
    """An empty workspace whose clock stands at NOW. Its marts are not built, so it is quick to make."""
    return create_workspace(tmp_path / "desk", NOW)


def made_once(tmp_path_factory, name, make):
    """A folder that whichever of xdist's workers needs it first makes for all of them."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with FileLock(folder.with_suffix(".lock")):
        if not folder.with_suffix(".made").exists():
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            folder.with_suffix(".made").touch()
    return folder


@pytest.fixture(scope="session")
def initialised_home(tmp_path_factory):
    def make(home):
        publish_snapshot(create_workspace(home, NOW))
        (home / "teller.toml").write_text(SMALL_MODELS)

    return made_once(tmp_path_factory, "initialised", make)


@pytest.fixture
def desk(initialised_home, tmp_path):
    """An empty workspace as `teller init` leaves it, marts included, set to use small models."""
    shutil.copytree(initialised_home, tmp_path / "desk", dirs_exist_ok=True)
    return Workspace.open(tmp_path / "desk", NOW)


@pytest.fixture
def no_dbt_tests(monkeypatch):
    """Saves ten seconds a report. The demo, the DAGs and the fault harness do run them."""
    monkeypatch.setattr("teller.pipeline.reporting.reports.run_dbt", lambda *_: [])


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def teller(desk, capsys):
    """Runs the command line on `desk`, in this process."""

    def run(*arguments, as_of=NOW):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main(["--home", str(desk.home), "--as-of", as_of.isoformat(), *map(str, arguments)])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def informed(desk, tmp_path):
    """The desk, with two trusted documents."""
    (tmp_path / "council.csv").write_text(
        "text,url\n" + "".join(f'"{fact}",https://c.example/{n}\n' for n, fact in enumerate(FACTS))
    )
    add_evidence(desk, tmp_path / "council.csv")
    return desk


@pytest.fixture(scope="session")
def demo_home(initialised_home, tmp_path_factory):
    """Where the demo ran. One file's tests run it again there, so the rest use a copy kept beside it."""

    def make(folder):
        run_demo(home := shutil.copytree(initialised_home, folder / "desk"), NOW)
        shutil.copytree(home, folder / "kept")

    return made_once(tmp_path_factory, "demo", make) / "desk"


@pytest.fixture
def town(desk, demo_home):
    """The desk, after the demo's two days."""
    shutil.copytree(demo_home.with_name("kept"), desk.home, dirs_exist_ok=True)
    return Workspace.open(desk.home, NOW)


def claim_id(workspace, words):
    return column(workspace, "select claim_id from verdicts where contains(claim, ?)", words)[0]
