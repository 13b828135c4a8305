import re
import socket
import threading
import tomllib
from pathlib import Path

import httpx
import lxml.html
import pytest
import uvicorn
from fastapi import FastAPI

from teller.desk.app import make_app
from teller.desk.setup.start import Run, scheduler
from teller.desk.sources import routes
from teller.drafts.records import GivenFile
from teller.pipeline.cycle import run_cycle
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.evidence.uploads import keep_upload
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.operations.requests import carry_out_requests
from teller.pipeline.operations.setup import awaits_first_news
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.requests import submitted
from teller.workspace import Workspace
from tests.conftest import NOW, column, later, rows
from tests.desk.conftest import identify
from tests.desk.first_report import FERRY, FILES, READER, go_to_first_report
from tests.loopback import item, page, rss
from tests.mail_server import serving_mail


class Pipeline:
    """Stands where Airflow does, and takes the same steps."""

    def __init__(self, desk):
        self.open, self.cycle = lambda: Workspace.open(desk.home, NOW), None

    def wake(self):
        carry_out_requests(self.open())
        publish_snapshot(self.open())

    def start(self, dag_ids):
        self.cycle = threading.Thread(target=lambda: (run_cycle(self.open()), publish_snapshot(self.open())))
        self.cycle.start()

    def latest_runs(self, dag_ids):
        return {dag_ids[0]: Run("running")} if self.cycle and self.cycle.is_alive() else {}


@pytest.fixture
def address(desk):
    pipeline, app = Pipeline(desk), FastAPI()
    app.mount("/teller", pages := make_app(identify, pipeline.wake, pipeline.open))
    pages.dependency_overrides[scheduler] = lambda: pipeline
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/teller"
        server.should_exit = True
        for each in filter(None, [thread, pipeline.cycle]):
            each.join()


class Person:
    """Sends the pages' own forms, as a browser with no JavaScript does."""

    def __init__(self, address, role):
        self.address, self.cookies = address, {"role": role}

    def request(self, method, url, **sent):
        with httpx.Client(cookies=self.cookies, trust_env=False, follow_redirects=True, timeout=120) as web:
            reply = web.request(method, url, **sent)
        reply.tree = lxml.html.fromstring(reply.text, base_url=str(reply.url))
        reply.words = " ".join(reply.tree.body.text_content().split())
        return reply

    def get(self, path):
        return self.request("GET", self.address + path)

    def send(self, shown, action, files=None, **typed):
        shown = self.get(shown) if isinstance(shown, str) else shown
        form = next(each for each in shown.tree.forms if each.action.endswith(action))
        parts = files and [("files", each) for each in files.items()]
        return self.request("POST", form.action, data=dict(form.form_values()) | typed, files=parts)


@pytest.fixture
def chief(address):
    return Person(address, "chief")


@pytest.fixture
def editor(address):
    return Person(address, "editor")


def add_settings(desk, text):
    with (desk.home / "teller.toml").open("a") as file:
        file.write(text)


def saved(desk):
    return tomllib.loads((desk.home / "teller.toml").read_text())


def changes(desk):
    return [
        tuple(each.values())
        for each in rows(desk, "select item, outcome from desk_changes order by change_id")
    ]


def test_a_new_desk_gets_its_first_report_from_a_phone(
    browser, desk, address, site, tmp_path, monkeypatch, no_dbt_tests
):
    add_settings(desk, "[web]\nallow_private_links = true\npage_delay_seconds = 0\n")
    context = browser.new_context(viewport={"width": 390, "height": 800})
    context.add_cookies([{"name": "role", "value": "chief", "url": address}])
    with serving_mail(tmp_path, monkeypatch, "none") as mailbox:
        go_to_first_report(context.new_page(), address, site, mailbox, NOW, seconds=200)
    assert not awaits_first_news(desk)
    assert set(column(desk, "select made_by from desk_changes")) == {"The chief"}
    context.close()


def test_a_new_desk_holds_back_its_email_but_not_through_an_outage(workspace, site):
    assert awaits_first_news(later(workspace, days=3))
    add_feeds(workspace, site.serve("/feed", rss()))
    assert [awaits_first_news(later(workspace, hours=each)) for each in (1, 3)] == [True, False]


def test_each_change_needs_its_role_and_the_forms_token(desk, address, chief, editor):
    token = editor.get("/feeds").tree.forms[0].fields["token"]
    for route in routes.routes:
        (method,), path = route.methods, re.sub(r"{\w+}", "x", route.path)
        assert httpx.request(method, address + path, trust_env=False).status_code == 401
        if method == "POST":
            files = {"files": ("a.txt", b"Text.")} if path.endswith(("/files", "/list")) else None
            tries = [Person(address, "viewer"), chief]  # the token is not the chief's
            tries += [editor] if re.search("settings|remove|withdraw", path) else []
            for person in tries:
                reply = person.request("POST", address + path, data={"token": token}, files=files)
                assert reply.status_code == 403, path
    assert (submitted(desk), changes(desk), desk.uploads.exists()) == ([], [], False)


def test_a_list_of_feeds_gives_a_result_for_each_and_names_nothing_private(desk, editor, site):
    listed = {
        "Gazette": "https://gazette.example/feed",
        "Again": "http://gazette.example/feed/",
        "Local": f"{site.url}/feed",
        "File": (desk.home / "teller.toml").as_uri(),
        "Login": "https://me:hush@paid.example/feed",
    }
    outlines = "".join(f'<outline text="{name}" xmlUrl="{url}"/>' for name, url in listed.items())
    reply = editor.send("/feeds", "/list", {"mine.opml": f"<opml><body>{outlines}</body></opml>"})
    refused = [(name, "refused") for name in ("Local", "File", "Login")]
    assert changes(desk) == [*refused, ("Gazette", "added"), ("Gazette", "unchanged")]
    assert ("127.0.0.1 is a private address" in reply.words, "hush" in reply.text) == (True, False)
    for content, status, cause in [
        (rss(), 400, "a copy of a feed"),
        (b" " * 3_000_000, 413, "limit of 2 MB"),
    ]:
        reply = editor.send("/feeds", "/list", {"mine.opml": content})
        assert (reply.status_code, cause in reply.words) == (status, True)
    editor.send("/feeds", "/starters", one="https://feeds.npr.org/1001/rss.xml", other=f"{site.url}/feed")
    assert rows(desk, "select title, typed from live.feeds order by 1") == [
        {"title": name, "typed": False} for name in ("Gazette", "NPR")
    ]
    assert site.requests == []


def test_a_paused_feed_is_neither_polled_nor_missed(desk, chief, teller, site):
    url = site.serve("/feed", rss(item("News")))
    add_feeds(desk, url)
    publish_snapshot(desk)
    stale = chief.get("/feeds")
    assert "polled → paused" in chief.send(stale, "/pause").words
    assert (ingest_feeds(desk, force=True).feeds, rows(desk, "from feed_health")) == (0, [])
    assert "The Gazette (paused)" in teller("feeds", "list").out
    assert teller("feeds", "resume", "the gazette").out == f"Resumed {url}\n"
    assert (ingest_feeds(desk).new_articles, column(desk, "select is_healthy from feed_health")) == (
        1,
        [True],
    )
    teller("feeds", "pause", url)
    chief.send("/feeds", "/remove")
    assert chief.send(stale, "/pause").status_code == 404
    add_feeds(desk, url)
    assert column(desk, "select title from feed_health") == ["The Gazette"]
    assert changes(desk) == [("The Gazette", "paused"), ("The Gazette", "removed")]


def test_uploads_are_described_replaced_and_withdrawn(desk, chief, editor):
    def held():
        return column(desk, "select text from live.passages where title = 'Harbour report'")

    def described(name):
        link = chief.get("/sources").tree.xpath("//a[text() = $name]/@href", name=name)[0]
        return chief.get(link.removeprefix("/teller"))

    sent = FILES | {"scan.pdf": "No PDF.", "empty.txt": ""}
    reply = editor.send("/sources", "/files", sent, source="Council", unit="offences")
    assert dict(changes(desk)) == dict.fromkeys(sent, "refused") | dict.fromkeys(FILES, "added")
    assert str(desk.home) not in reply.text
    assert sorted(each.name for each in desk.uploads.glob("*/*")) == sorted(FILES)
    assert f"Harbour report No date. 1 passage. {FERRY}" in described("harbour.md").words
    assert (
        "Unitoffences PlacesNot stated Periods2022 until 2024, 3 figures" in described("burglaries.csv").words
    )

    revised = {name: text.replace("212", "221").replace("352", "325") for name, text in FILES.items()}
    editor.send("/sources", "/files", revised)
    editor.send("/sources", "/files", {"harbour.md": revised["harbour.md"]})
    editor.send("/sources", "/files", {"harbour.md": " \n"})
    assert [each for _, each in changes(desk)[4:]] == ["replaced", "replaced", "unchanged", "refused"]
    assert ["221,000" in each for each in held()] == [True]
    assert rows(desk, "select source, unit, last_value from series") == [
        {"source": "Council", "unit": "offences", "last_value": 325}
    ]
    chief.send(described("harbour.md"), "/withdraw")
    assert (held(), column(desk, "select name from source_origins")) == ([], ["burglaries.csv"])
    chief.send("/sources", "/remove-source")
    assert rows(desk, "from series") == []
    unclear = {"visits.csv": "Date,Visitors\n01/02/2024,5\n02/03/2024,7\n04/11/2024,9\n"}
    assert "set “Order of dates” to “Day first”" in editor.send("/sources", "/files", unclear).words
    scanned = {"part.pdf": (Path(__file__).parents[1] / "documents/files/part-scanned.pdf").read_bytes()}
    editor.send("/sources", "/files", unclear | scanned, dates="dmy")
    assert re.search("Left out .*scan", described("part.pdf").words)
    assert "as if they had been revised" in editor.send("/sources", "/files", unclear, dates="mdy").words
    assert column(desk, "select max(period_start)::varchar from observations") == ["2024-11-04"]
    reply = editor.send("/sources", "/files", {"empty.txt": ""}, title="Kept")
    assert (reply.status_code, 'value="Kept"' in reply.text) == (400, True)


def test_only_a_public_site_is_trusted_and_starters_are_chosen(desk, editor, site):
    url = site.serve("/feed", rss(item("Ferry", site.serve("/ferry", page("Ferry", FERRY * 6)))))
    assert ("private address" in editor.send("/sources", "/site", address=url).words, site.requests) == (
        True,
        [],
    )
    add_settings(desk, "[web]\nallow_private_links = true\npage_delay_seconds = 0\n")
    assert "Read 1 new page" in editor.send("/sources", "/site", address=url, name="Port").words
    editor.send("/sources", "/starters", one="ONS")
    assert column(desk, "select source from evidence_health order by 1") == ["ONS", "Port"]


def test_a_stale_form_undoes_nothing_and_a_mistake_loses_nothing(desk, chief):
    stale = chief.get("/settings")
    chief.send("/settings", "/email", sender="t@desk.example", recipients="Ann Lee <ann@desk.example>;")
    chief.send(stale, "/email", at="07:30")
    first = {"sender": "t@desk.example", "recipients": ["ann@desk.example"], "at": "07:30"}
    assert saved(desk)["delivery"] == first
    mistaken = chief.send(stale, "/email", recipients="bob@desk.example\r\nbob")
    assert "Report recipients is now “ann@desk.example”" in mistaken.words
    mistaken = chief.send(mistaken, "/email")
    assert (mistaken.status_code, "“bob” is not an email address" in mistaken.words) == (400, True)
    assert saved(desk)["delivery"] == first
    chief.send(mistaken, "/email", recipients="bob@desk.example")
    assert saved(desk)["delivery"] == first | {"recipients": ["bob@desk.example"]}
    assert "ann@desk.example → bob@desk.example" in chief.get("/settings").words


def test_only_managers_see_recipients_and_a_variable_outranks_the_form(desk, chief, editor, monkeypatch):
    shown = chief.get("/settings")
    chief.send(shown, "/email", sender="t@desk.example", recipients=READER)
    chief.send(shown, "/add", beat="Health & <care>", about="Hospitals", recipients=READER)
    theirs = editor.get("/settings")
    assert (READER in theirs.text, "1 recipient" in theirs.words, theirs.tree.forms) == (False, True, [])
    assert (READER in str(rows(desk, "from desk_changes, desk_requests")), "<care>" in theirs.text) == (
        False,
        False,
    )
    assert "already a beat" in chief.send(shown, "/add", beat="health & <care>", about="Doctors").words
    stale = chief.get("/settings")
    chief.send(stale, "/edit", names="NHS\r\nWorld Health Organization")
    assert saved(desk)["beats"]["Health & <care>"]["names"] == ["NHS", "World Health Organization"]
    assert chief.send(stale, "/remove").status_code == 409
    chief.send("/settings", "/remove")
    revived = chief.send(stale, "/edit", mute="Sport")
    assert (saved(desk).get("beats", {}), "Sport" in revived.text) == ({}, True)
    monkeypatch.setenv("TELLER_DESK__NAME", "Set outside")
    assert "TELLER_DESK__NAME sets this" in chief.send(shown, "/desk", name="Mine").words
    chief.send("/settings", "/desk", name="Mine", timezone="UTC")
    assert "desk" not in saved(desk)


def test_the_password_never_goes_to_a_server_named_in_the_browser(desk, chief, tmp_path, monkeypatch):
    with serving_mail(tmp_path, monkeypatch) as own:
        add_settings(desk, "[delivery]\n" + "".join(f"{k} = {v!r}\n" for k, v in own.settings.items()))
        assert "took the message" in chief.send("/settings", "/test-email", to=READER).words
    with serving_mail(tmp_path, monkeypatch) as other:
        port = str(other.settings["smtp_port"])
        assert "never sends that password" in chief.send("/settings", "/email", smtp_port=port).words
        with monkeypatch.context() as outside:
            outside.setenv("TELLER_DELIVERY__SMTP_USER", "teller")
            assert chief.send("/settings", "/email", smtp_port=port, stop_logging_in="on").status_code == 400
        chief.send("/settings", "/email", smtp_port=port, stop_logging_in="on")
        assert f"Nothing was sent to {READER}" in chief.send("/settings", "/test-email", to=READER).words
    assert (len(own.passwords_seen), other.passwords_seen, other.mail) == (1, [], [])


def test_a_partly_read_upload_is_named_as_it_was_sent(desk):
    scanned = Path(__file__).parents[1] / "documents" / "files" / "part-scanned.pdf"
    kept, _ = keep_upload(desk, GivenFile("minutes.pdf", scanned.read_bytes()))
    add_evidence(desk, kept)
    (failure,) = rows(desk, "select item, cause from failures")
    assert (failure["item"], "uploads" in failure["cause"]) == ("minutes.pdf", False)
