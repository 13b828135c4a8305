import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from teller.desk.forms import User, form_token
from teller.pipeline.cycle import run_cycle
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.learning.labels import import_labels
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.steps import CycleStep, ScoringStep
from teller.remote.client import socket_of
from teller.scheduler import airflow_environment, prepare_airflow
from teller.warehouse.connection import snapshot, transaction
from teller.workspace import Workspace
from tests.conftest import claim_id, column, configured, rows
from tests.loopback import item, rss
from tests.manual import LOGGING_IN, run_example
from tests.releases import surface

DAGS = [
    "ingest_feeds",
    "refresh_evidence",
    "score_claims",
    "retrain_rules",
    "publish_reports",
    "desk_requests",
]
CLAIM = "The island ferry carried 512,000 passengers last year"
FACT = "The island ferry carried 212,000 passengers last year, which was the busiest in its history."
CITED = "https://port.example/release"


def drive(workspace, *dags, **variables):
    out = workspace.home / "result.json"
    command = [sys.executable, Path(__file__).with_name("driver.py"), out, *dags]
    ran = subprocess.run(
        command, env=airflow_environment(workspace, 8080) | variables, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout[-3000:] + ran.stderr[-3000:]
    return json.loads(out.read_text())


def airflow_column(workspace, query):
    with closing(sqlite3.connect(workspace.state / "airflow" / "airflow.db")) as database:
        return [value for (value,) in database.execute(query)]


def password_of(workspace, name):
    passwords = workspace.state / "airflow" / "simple_auth_manager_passwords.json.generated"
    return json.loads(passwords.read_text())[name]


def log_in(web, workspace, name):
    login = {"username": name, "password": password_of(workspace, name)}
    return {"Authorization": f"Bearer {web.post('/auth/token', json=login).json()['access_token']}"}


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != "zombie"
    return False


def ending_of_the_desks_request(workspace):
    """How the first task ends in the run that the desk's pages triggered."""
    query = """
        select task.state from task_instance as task join dag_run using (dag_id, run_id)
        where triggered_by = 'UI' and task_id = 'carry_out'
            and task.state not in ('scheduled', 'queued', 'running')
    """
    for _ in range(1500):
        if states := airflow_column(workspace, query):
            return states[0]
        time.sleep(0.2)
    return "never ended"


@pytest.fixture(scope="module")
def newsroom(initialised_home, tmp_path_factory):
    home = shutil.copytree(initialised_home, tmp_path_factory.mktemp("dags") / "desk")
    workspace = Workspace.open(home)
    prepare_airflow(workspace, airflow_environment(workspace, 8080))
    (home / "feed.xml").write_text(rss(item(CLAIM, "https://a.example/1", CITED, date=None)))
    add_feeds(workspace, str(home / "feed.xml"))
    (home / "port.txt").write_text("The harbour is closed.")
    add_evidence(workspace, home / "port.txt")
    (home / "port.txt").write_text(FACT)
    labelled = [
        f"The {thing} {end}"
        for thing in "abcdefghijklmno"
        for end in ("road is open.,true", "team ate the moon!,false")
    ]
    (home / "labels.csv").write_text("\n".join(["claim,label", *labelled]))
    import_labels(workspace, home / "labels.csv")
    return workspace


@pytest.fixture(scope="module")
def cycle(newsroom):
    return drive(
        newsroom,
        *DAGS,
        TELLER_TRAINING__MIN_LABELS="20",
        TELLER_EVIDENCE__CITED_HOSTS='["port.example"]',
        AIRFLOW__CORE__MAX_MAP_LENGTH="2",
    )


def test_the_dags_parse_lightly_and_keep_the_conventions(newsroom, cycle):
    assert (cycle["errors"], set(cycle["dags"])) == ({}, set(DAGS))
    assert not {"torch", "faiss", "duckdb", "dbt", "great_expectations"} & set(cycle["modules"])
    pools = airflow_column(newsroom, "select pool from slot_pool")
    for dag in cycle["dags"].values():
        assert ("When it is red" in dag["doc"], dag["catchup"], dag["runs"]) == (True, False, 1)
        assert all(
            task["pool"] in pools and task["owner"] == "teller" and task["timeout"] for task in dag["tasks"]
        )


def test_every_released_dag_and_task_id_is_still_there(cycle):
    assert surface.released("task") - set(surface.tasks(cycle["dags"])) == set()


def test_the_ingesting_dag_follows_an_articles_links(newsroom, cycle):
    with snapshot(newsroom) as db:
        assert db.rows("select link, state from cited_pages") == [{"link": CITED, "state": "waiting"}]


def test_every_dag_runs_and_a_feed_item_reaches_the_report(newsroom, cycle):
    assert [run["state"] for run in cycle["runs"]] == ["success"] * len(DAGS), cycle["runs"]
    assert cycle["runs"][2]["tasks"]["score_news"] == cycle["runs"][3]["tasks"]["train"] == "success"
    with snapshot(newsroom) as db:
        assert db.column(
            "select quote from citations join verdicts using (claim_id) where claim = ?", [CLAIM]
        ) == [FACT]
        assert db.column("select count(*) from rules where provenance like 'Trained on%'")[0] > 0
    (report,) = newsroom.reports.glob("*/index.html")
    assert CLAIM in report.read_text()
    events = airflow_column(newsroom, "select name from asset join asset_event on asset.id = asset_id")
    assert set(events) == {"teller_claims", "teller_evidence", "teller_rules", "teller_verdicts"}


def test_more_batches_than_airflow_maps_are_shared_among_its_tasks(newsroom, cycle):
    scored = airflow_column(newsroom, "select value from xcom where task_id = 'score_labelled'")
    assert (len(scored), sum(map(int, scored))) == (2, 30)


def test_teller_run_takes_the_steps_of_the_dags_in_their_order(newsroom, cycle, monkeypatch):
    taken = []
    for kind in (CycleStep, ScoringStep):
        monkeypatch.setattr(kind, "take", lambda step, _: taken.append(step.name))
    run_cycle(newsroom)
    order = ["desk_requests", "ingest_feeds", "refresh_evidence", "score_claims", "publish_reports"]
    tasks = [task["id"] for dag in order for task in cycle["dags"][dag]["tasks"]]
    plumbing = ("score_", "commit_", "publish_snapshot", "fail_if_a_step_did")
    assert taken == [each.removeprefix("plan_") for each in tasks if not each.startswith(plumbing)]
    assert taken[3:10] == ["group", "follow_links", "read", "look_up", "index", "news", "find_repeats"]
    assert taken[-3:] == ["explain", "back_up", "tidy"]


def test_a_failed_explanation_is_an_incident_and_fails_neither_the_dag_nor_teller_run(
    town, newsroom, cycle, no_dbt_tests
):
    # The demo's desk has claims with a status to explain. It borrows the other's Airflow.
    (town.state / "airflow").symlink_to(newsroom.state / "airflow")
    # Airflow keeps the real time, by which that news is old. An explanation that failed is due at any age.
    decided = column(town, "select claim_id from verdicts where status != 'unverified'")[0]
    earlier = {"item": "", "attempt": "earlier code", "tries": 1, "cause": "It failed."}
    with transaction(town) as db:
        db.append("failures", [{"step": "explain", "item_id": decided, "kind": "claim"} | earlier])
    (run,) = drive(town, "publish_reports", TELLER_EXPLAIN__MODEL="none_such")["runs"]
    assert (run["state"], run["tasks"]["explain"], run["tasks"]["tidy"]) == ("success", "failed", "success")
    assert run_cycle(configured(town, explain={"model": "none_such"})).exists()
    from_dag, from_run = rows(town, "select step, message from incidents")
    assert from_dag == from_run
    assert "none_such" in from_run["message"]


def test_an_idle_run_is_green_and_a_failure_is_red_and_recorded(newsroom, cycle):
    # The model is needed only by a run that has something to score.
    variables = {"TELLER_MODELS__STANCE__NAME": "no-such/model/at-all"}
    idle, failed = drive(newsroom, "retrain_rules", "score_claims", **variables)["runs"]
    assert (idle["state"], idle["tasks"]["score_labelled"], idle["tasks"]["train"]) == (
        "success",
        "skipped",
        "skipped",
    )
    assert (failed["state"], failed["tasks"]["publish_snapshot"]) == ("failed", "success")
    assert "could not be downloaded" in column(newsroom, "select message from incidents")[0]


def use_the_api(web, workspace, reader):
    """With Airflow's own tokens and roles. The admin logs in as the manual says."""
    variables = {"AIRFLOW": str(web.base_url).rstrip("/"), "PASSWORD": password_of(workspace, "admin")}
    admin = {"Authorization": f"Bearer {run_example(LOGGING_IN, variables)['access_token']}"}
    ruling = {"claim_id": claim_id(workspace, CLAIM), "ruling": "misleading", "reason": "Half of it."}
    for headers, status in (({}, 401), ({"Authorization": "Bearer made-up"}, 403), (reader, 403)):
        assert web.post("/teller/api/rulings", json=ruling, headers=headers).json()["status"] == status
    assert web.post("/teller/api/rulings", json=ruling, headers=admin).json()["editor"] == "admin"
    query = {"query": "select claim from verdicts where claim_id = ?", "parameters": [ruling["claim_id"]]}
    assert CLAIM in web.post("/teller/api/sql", json=query, headers=reader).json()["rows"][0]["claim"]
    assert web.get("/teller/api/findings", headers=reader).json()["next_offset"] is None
    described = web.get("/teller/api/openapi.json", headers=reader).json()
    assert described["servers"] == [{"url": "/news/airflow/teller"}]
    upload = {"file": ("pier.txt", b"The pier is 400 metres long.")}
    assert web.post("/teller/api/evidence", files=upload, headers=admin).json()["added"] == 1


def test_up_under_a_path_runs_tasks_serves_the_desk_behind_airflows_roles_and_stops_cleanly(newsroom, cycle):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "teller", "--home", newsroom.home, "up", "--port", str(port)]
    idle = os.environ | {
        "AIRFLOW__API__BASE_URL": f"http://127.0.0.1:{port}/news/airflow",
        "AIRFLOW__SCHEDULER__USE_JOB_SCHEDULE": "false",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin,reader:viewer",
    }
    with subprocess.Popen(command, env=idle, stdout=subprocess.PIPE, text=True) as up:
        try:
            address = up.stdout.readline().strip()
            assert address == f"http://127.0.0.1:{port}/news/airflow/"
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as web:
                assert web.get("/teller/reports/latest").status_code == 401
                admin, reader = (log_in(web, newsroom, name) for name in ("admin", "reader"))
                assert CLAIM in web.get("/teller/reports/latest", headers=reader).text
                path = f"/teller/claims/{claim_id(newsroom, CLAIM)}"
                assert "(read only)" in web.get(path, headers=reader).text
                for name, headers, status in (("reader", reader, 403), ("admin", admin, 303)):
                    form = {
                        "token": form_token(newsroom, User(name, True, True)),
                        "ruling": "false",
                        "reason": "No.",
                    }
                    posted = web.post(f"{path}/ruling", data=form, headers=headers)
                    assert posted.status_code == status
                assert posted.headers["location"] == f"/news/airflow{path}"
                assert "Ruled false by admin" in web.get(path, headers=reader).text
                plugins = web.get("/api/v2/plugins", headers=admin).json()["plugins"]
                (menu,) = (view["href"] for each in plugins for view in each["external_views"])
                assert menu == "/news/airflow/teller/"
                for each in ("/teller/", path, "/teller/check", "/teller/feeds", "/teller/rules"):
                    links = re.findall(r'(?:href|action)="(/[^"]*)', web.get(each, headers=admin).text)
                    assert {link[: len(menu)] for link in links} == {menu}
                use_the_api(web, newsroom, reader)
                # The resident process took the ruling. Without it, the pages trigger the DAG.
                socket_of(newsroom.home).unlink()
                assert web.post(f"{path}/undo", data=form, headers=admin).status_code == 303
            assert ending_of_the_desks_request(newsroom) == "success"
            family = psutil.Process(up.pid).children(recursive=True)
            # A task's process may end at any moment, so the sockets are listed in one call.
            pids, sockets = {each.pid for each in family}, psutil.net_connections()
            listening = {each.laddr for each in sockets if each.pid in pids and each.status == "LISTEN"}
            assert listening == {("127.0.0.1", port)}
        finally:
            up.terminate()
    assert up.returncode == 0
    assert not [each for each in family if is_alive(each)]
