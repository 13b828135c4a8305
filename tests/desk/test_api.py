import base64
import io
import json
import logging
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import docx
import httpx
import pytest
from anyio.from_thread import start_blocking_portal

from teller.desk.api import access, description, limits
from teller.desk.api.answers import Finding
from teller.desk.app import make_app
from teller.warehouse.connection import writer_lock
from teller.warehouse.requests import submitted
from tests import manual
from tests.conftest import column

SECRET = "Quillfeather"
DRAFT = f"The {SECRET} ferry carried 512,000 passengers."
REPORT = f"The {SECRET} ferry carried 212,000 passengers."


@pytest.fixture
def web(address):
    """An editor's. No resident process runs, so the server does all of the work."""
    with httpx.Client(base_url=f"{address}/api", headers=as_a("editor"), trust_env=False, timeout=120) as web:
        yield web


def as_a(role):
    return {"Authorization": f"Bearer {role}"}


def word_file(text):
    document = docx.Document()
    document.add_paragraph(text)
    document.save(written := io.BytesIO())
    return written.getvalue()


def test_no_route_of_the_desk_or_its_api_is_open_without_a_login(address):
    routes = make_app(lambda: None, lambda: None).routes
    assert {"/api/check", "/api/openapi.json", "/draft/check", "/"} < {route.path for route in routes}
    with httpx.Client(trust_env=False) as stranger:
        for route in routes:
            for method in ("GET", "POST", "PUT", "DELETE", "OPTIONS"):
                reply = stranger.request(method, address + re.sub(r"{.+?}", "x", route.path), content=b"{")
                assert reply.status_code == 401, (method, route.path)
                assert not route.path.startswith("/api") or "/auth/token" in reply.json()["error"]


def test_a_viewer_only_reads_and_a_browsers_cookie_cannot_post(web, address, town):
    for path in ("/check", "/drafts", "/rulings", "/evidence"):
        assert web.post(path, json={}, headers=as_a("viewer")).json()["status"] == 403
        by_cookie = httpx.post(f"{address}/api{path}", json={}, cookies={"role": "editor"}, trust_env=False)
        assert by_cookie.json()["status"] == 401
    assert (web.get("/findings", headers=as_a("viewer")).status_code, submitted(town)) == (200, [])


def test_the_manuals_requests_are_answered_as_shown(address, tmp_path):
    manual.write_files(tmp_path)
    variables = {"AIRFLOW": address.removesuffix("/teller"), "TOKEN": "editor"}
    replies = [manual.run_example(each, variables, tmp_path) for each in manual.REQUESTS]
    assert len(replies) + 1 == manual.TEXT.count("```sh")


def test_the_document_the_page_and_the_manual_state_the_same_and_need_no_other_host(web):
    document, page = web.get("/openapi.json"), web.get("/").text
    for name, text in (limits.stated() | description.STATUSES).items():
        assert f"| {name} | {text} |" in manual.TEXT
        assert f"{name}: {text}" in document.json()["info"]["description"]
    listed = set(re.findall(r"`(?:GET|POST) (/\w+)`", manual.TEXT))
    assert {f"/api{each}" for each in listed} == document.json()["paths"].keys()
    assert all(f" /teller/api{each}<" in page for each in listed)
    named = set(re.findall(r'"#/components/schemas/(\w+)"', document.text))
    assert named <= document.json()["components"]["schemas"].keys()
    assert not re.search(r"(?:href|src)=\"(?![/#\"])", page)


def test_findings_and_rows_come_in_pages_and_a_ruling_shows_while_the_pipeline_writes(web, town):
    whole = web.get("/findings").json()
    pages = [web.get("/findings", params={"limit": 2}).json()]
    while (offset := pages[-1]["next_offset"]) is not None:
        pages.append(web.get("/findings", params={"limit": 2, "offset": offset}).json())
    assert [each for page in pages for each in page["findings"]] == whole["findings"]
    assert (len(pages) > 1, whole["total"]) == (True, len(whole["findings"]))
    assert whole["findings"][0].keys() == Finding.__annotations__.keys()
    assert web.get("/findings", params={"day": "2020-01-01"}).json()["total"] == 0

    claim_id = next(each["claim_id"] for each in whole["findings"] if each["kind"] == "contradicted")
    with writer_lock(town):
        ruled = web.post("/rulings", json={"claim_id": claim_id, "ruling": "true", "reason": "Seen."}).json()
        still_open, every = (web.get("/findings", params={"state": e}).json() for e in ("open", "all"))
    assert (ruled["editor"], ruled["is_in_marts"]) == ("The editor", False)
    assert claim_id not in [each["claim_id"] for each in still_open["findings"]]
    assert {each["verdict"]["ruling"] for each in every["findings"] if each["claim_id"] == claim_id} == {
        "true"
    }

    stored = column(town, "select claim_id from verdicts order by 1")
    query = {"query": "select claim_id from verdicts order by 1", "limit": len(stored) - 1}
    first = web.post("/sql", json=query).json()
    last = web.post("/sql", json=query | {"offset": first["next_offset"]}).json()
    assert ([row["claim_id"] for row in first["rows"] + last["rows"]], last["next_offset"]) == (stored, None)


def test_every_refusal_is_json_that_names_its_cause(web, town, site):
    json_type = {"Content-Type": "application/json"}
    ruling = {"claim_id": "x", "ruling": "false", "reason": "No."}
    for reply, status, cause in [
        (web.get("/nothing"), 404, "nothing at that address"),
        (web.get("/check"), 405, "takes POST"),
        (web.get("/findings?limit=201"), 422, "`limit`"),
        (web.get("/findings?beat=chess"), 422, "no such beat"),
        (web.post("/check", data={"claims": "It rained."}), 415, "application/json"),
        (web.post("/check", content=b'{"claims": [', headers=json_type), 400, "line 1, column 13"),
        (web.post("/check", content=iter([b" " * (limits.BODY_BYTES + 1)]), headers=json_type), 413, "limit"),
        (web.post("/check", json={"claims": ["It rained."] * 51}), 422, "at most 50"),
        (web.post("/check", json={"claims": [{"claim": "It rained.", "by": "Ann"}]}), 422, "`claims[0].by`"),
        (web.post("/rulings", json=ruling), 404, "No claim with that id"),
        (web.post("/rulings", json=ruling | {"ruling": False}), 422, "`ruling`"),
        (web.post("/drafts", json={"draft": str(town.home / "notes.txt")}), 422, "reads as a file's name"),
        (web.post("/drafts?format=docx", json={"draft": DRAFT}), 422, "Only a Word draft"),
        (web.post("/evidence", json={"file": str(town.home / "teller.toml")}), 422, "the file itself"),
        (web.post("/evidence", json={"url": str(town.home)}), 422, "begins with http"),
        (web.post("/evidence", json={"url": site.url}), 422, "private address"),
        (web.post("/evidence", files={"file": ("a.pdf", b"No PDF.")}), 422, "a.pdf: "),
    ]:
        assert (reply.status_code, reply.json()["status"]) == (status, status), cause
        assert cause in reply.json()["error"]
    assert (site.requests, list(town.uploads.glob("*"))) == ([], [])
    town.snapshot.unlink()
    for reply in (web.get("/findings"), web.post("/sql", json={"query": "select 1"})):
        assert (reply.status_code, "`teller report`" in reply.json()["error"]) == (503, True)


def test_checks_at_once_are_all_stored_and_one_too_many_is_told_to_wait(web, town, monkeypatch):
    claims = [f"The goat won {count} prizes." for count in (2, 3, 4)]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda claim: web.post("/check", json={"claims": [claim]}).json(), claims))
    assert [each["results"][0]["claim"] for each in replies] == claims
    assert column(town, "select claim from verdicts where claim like 'The goat won%' order by 1") == claims

    monkeypatch.setattr(limits, "WAITING_SECONDS", 1)
    with start_blocking_portal() as portal, ExitStack() as taken:
        for _ in range(limits.WORK_AT_ONCE):
            taken.enter_context(portal.wrap_async_context_manager(access.FOR_WORK.place()))
        busy = web.post("/check", json={"claims": claims})
    assert (busy.json()["status"], busy.headers["Retry-After"]) == (429, "1")
    assert web.post("/check", json={}).status_code == 422


def test_a_draft_comes_back_in_each_form_and_leaves_no_trace_even_in_failure(web, town, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    # A file that is spooled is deleted again, so it would not be found afterwards.
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda _: pytest.fail("It was spooled."))
    files = {"draft": ("a.docx", word_file(DRAFT)), "against": ("b.txt", REPORT.encode() + b" " * 2**21)}
    first, result = map(json.loads, web.post("/drafts?format=lines", files=files).text.splitlines())
    assert (first["sentences"][0]["sentence"], result["problems"][0]["stated"]) == (DRAFT, "212,000")
    word = {"name": "a.docx", "content": base64.b64encode(word_file(DRAFT)).decode()}

    def comments():
        reply = web.post("/drafts?format=docx", json={"draft": word, "against": [REPORT]})
        return " ".join(each.text for each in docx.Document(io.BytesIO(reply.content)).comments)

    def fail(*_):
        raise ValueError(DRAFT)

    assert "212,000" in comments()
    monkeypatch.setattr("teller.drafts.proofreading.Proofreader.read", fail)
    assert "Not checked" in comments()
    monkeypatch.setattr("teller.desk.api.routes.check_draft", fail)
    assert web.post("/drafts", json={"draft": DRAFT}).json()["status"] == 500
    assert ("failed with ValueError" in caplog.text, SECRET in caplog.text) == (True, False)
    assert not [
        each for each in town.home.rglob("*") if each.is_file() and SECRET.encode() in each.read_bytes()
    ]
