import base64
import io
import json
import logging
import re
import socket
import threading
import time
import zipfile
from urllib.parse import urlsplit

import docx
import httpx
import pytest
from playwright.sync_api import expect

from teller.desk import drafts, scripting
from teller.drafts.results import DraftCheck
from teller.errors import ModelError
from teller.pipeline.drafts import files
from tests.conftest import FACTS
from tests.desk.everywhere import SANDBOX

MARKUP = "<img src=x onerror=alert(1)>"
SECRET = "Quillfeather"


@pytest.fixture
def town(desk):
    """The page needs none of the demo's news."""
    return desk


@pytest.fixture
def page(browser, address):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.add_cookies([{"name": "role", "value": "editor", "url": address}])
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{address}/draft")
    yield page
    context.close()
    assert errors == []


def result(sentence, *problems, **others):
    outcome = (
        ("not_found" if problems[0]["kind"] == "not_found" else "wrong") if problems else "nothing_raised"
    )
    blank = {"part": "text", "paragraph": 1, "passages": [], "evidence": [], "failure": None}
    placed = [
        each | {"start": (at := sentence.index(each["claimed"])), "end": at + len(each["claimed"])}
        for each in problems
    ]
    return blank | {"sentence": sentence, "outcome": outcome, "problems": placed} | others


def problem(kind, claimed, stated=None, quote=None):
    quote = quote and {
        "text": quote,
        "source": f"{MARKUP}.pdf",
        "where": "page 4",
        "url": "javascript:alert(1)",
    }
    return {
        "kind": kind,
        "claimed": claimed,
        "stated": stated,
        "in_words": f"Look at {claimed}.",
        "quote": quote,
    }


CLEAN = result("Ferry news", part="headline", paragraph=0)
WRONG = result(
    f"The 🚢🚢 {MARKUP} made 40 trips.", problem("figure", "40", "4", "Of 14 boats, 4.5% made 4 trips.")
)
NOT_FOUND = result("A grant paid for it.", problem("not_found", "A grant"))
FAILED = result("It sails at dawn.", outcome="not_checked", failure="The model fell over.", paragraph=2)


class Staged:
    """Stands in for the check, to give set results at set moments. An exception among them is raised."""

    def __init__(self, monkeypatch):
        self.results, self.notes, self.held_after, self.given, self.made = [CLEAN], [], None, [], 0
        self.release, self.closed = threading.Event(), threading.Event()
        monkeypatch.setattr(drafts, "check_draft", self.check)

    def check(self, _, draft, against):
        self.given.append((draft, against))
        return DraftCheck(
            [each if isinstance(each, dict) else FAILED for each in self.results], self.notes, self.work()
        )

    def work(self):
        try:
            for number, each in enumerate(self.results):
                if number == self.held_after:
                    self.release.wait(20)
                if isinstance(each, Exception):
                    raise each
                time.sleep(0.01)
                self.made += 1
                yield each
        finally:
            self.closed.set()


@pytest.fixture
def staged(monkeypatch, address):
    yield (staged := Staged(monkeypatch))
    staged.release.set()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check(page, text="A draft."):
    page.get_by_label("Paste it here").fill(text)
    button(page, "Check the draft").click()


def upload(name, content=b"Words."):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def word_file(text):
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Ferry news", 1)
    document.add_paragraph(text)
    document.save(saved)
    return saved.getvalue()


def comments_in_the_copy(page, frame):
    with page.expect_download() as download:
        button(frame, "Word copy with comments").click()
    with zipfile.ZipFile(download.value.path()) as commented:
        return download.value.suggested_filename, commented.read("word/comments.xml").decode()


def drop(page, zone, name):
    moved = page.evaluate_handle(
        """name => {
            const moved = new DataTransfer();
            moved.items.add(new File(["Words."], name));
            return moved;
        }""",
        name,
    )
    page.get_by_role("region", name=zone).dispatch_event("drop", {"dataTransfer": moved})


def test_a_word_draft_is_checked_commented_and_mended_inside_a_frame_like_airflows(
    page, address, informed, caplog
):
    caplog.set_level(logging.DEBUG, "teller")
    story = f"The island ferry carried 312,000 passengers last year. Captain {SECRET} retired in May."
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{address}/scripts/elements.js")
    page.set_content(f'<iframe sandbox="{SANDBOX}" src="{address}/draft" width="1200" height="850"></iframe>')
    frame = page.frame_locator("iframe")
    expect(button(frame, "Check the draft")).to_be_visible()
    frame.locator("#draft-picker").set_input_files(upload("ferry.docx", word_file(story)))
    frame.get_by_label("Or paste a source").fill(f"{FACTS[0]}\n\nCaptain {SECRET} retired in May.")
    button(frame, "Check the draft").click()

    expect(frame.locator("#outcome")).to_have_text(re.compile(r"problems? in"), timeout=120_000)
    copy, margin = (frame.get_by_role("region", name=name) for name in ("The copy", "The sentence in hand"))
    expect(copy.get_by_role("heading")).to_contain_text("Ferry news")
    expect(copy.locator("mark.wrong")).to_contain_text(["312,000"])
    copy.locator("mark.wrong").click()
    expect(margin.locator("blockquote mark").first).to_contain_text("212,000")
    expect(margin.get_by_role("link").first).to_have_attribute("href", "https://c.example/0")
    copy.get_by_text(SECRET).click()
    expect(margin.get_by_role("article").first).to_contain_text(
        re.compile(f"Borne out.*{SECRET}.*Pasted source 1")
    )

    name, comments = comments_in_the_copy(page, frame)
    assert (name, "212,000" in comments) == ("ferry (checked).docx", True)
    assert requests.count(f"{address}/draft/check") == 1

    button(frame, "Edit draft or sources").click()
    button(frame, "Edit its text here").click()
    check(frame, frame.get_by_label("Paste it here").input_value().replace("312,000", "212,000"))
    expect(frame.locator("#counts")).to_contain_text(re.compile("[23] borne out"), timeout=60_000)
    expect(copy.get_by_role("heading")).to_contain_text("Ferry news")
    expect(copy.locator("mark.wrong")).to_have_count(0)

    assert all(each.startswith(address) and "?" not in each for each in requests)
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert SECRET not in caplog.text
    assert not [
        each for each in informed.home.rglob("*") if each.is_file() and SECRET.encode() in each.read_bytes()
    ]


def test_results_come_one_by_one_and_are_read_by_keyboard_and_on_a_phone(page, staged):
    staged.results, staged.held_after, staged.notes = (
        [CLEAN, WRONG, NOT_FOUND, FAILED],
        2,
        ["Page 7 is a picture."],
    )
    check(page)
    margin = page.get_by_role("region", name="The sentence in hand")
    expect(page.locator("#outcome")).to_have_text("Checked 2 of 4: 1 problem so far")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "2")
    expect(page.locator("#copy mark")).to_have_text(["40"])
    assert (
        margin.locator("blockquote p").inner_html()
        == 'Of 14 boats, 4.5% made <mark class="stated">4</mark> trips.'
    )
    expect(margin).to_contain_text(f"{MARKUP}.pdf, page 4")
    expect(page.locator("main img, main a")).to_have_count(0)

    staged.release.set()
    expect(page.locator("#outcome")).to_have_text("Incomplete: 1 sentence not checked, 2 problems so far")
    expect(page.locator("#counts li")).to_have_text(
        ["4 sentences:", "1 may be wrong", "1 not found", "1 not checked", "1 with nothing raised"]
    )
    expect(page.get_by_text("Page 7 is a picture.")).to_be_visible()
    lines = page.locator("#copy mark").evaluate_all(
        "all => all.map(each => getComputedStyle(each).textDecorationStyle)"
    )
    assert lines == ["wavy", "dotted"]

    page.get_by_role("button", name="(Problem: Figure)").focus()
    for key, shown in [
        ("n", "Not found"),
        ("n", "The model fell over."),
        ("n", "Figure"),
        ("ArrowUp", "Nothing raised"),
    ]:
        page.keyboard.press(key)
        expect(margin).to_contain_text(shown)
        expect(page.get_by_role("status")).to_contain_text(shown)
        expect(page.locator(".sentence[aria-current]")).to_be_focused()

    page.set_viewport_size({"width": 390, "height": 740})
    button(page, "Next problem").click()
    expect(page.locator("#copy #margin blockquote")).to_be_in_viewport()
    expect(page.locator("#copy .sentence mark.wrong")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_check_that_does_not_finish_never_looks_clean(page, staged, caplog):
    alert, outcome = page.get_by_role("alert"), page.locator("#outcome")
    staged.results = [CLEAN, ModelError("The model could not be loaded.")]
    check(page)
    expect(alert).to_have_text("The model could not be loaded.")
    expect(outcome).to_have_text("Incomplete: 1 sentence not checked")

    staged.results = [CLEAN, KeyError(SECRET), CLEAN]
    button(page, "Check again").click()
    expect(outcome).to_have_text("Incomplete: 2 sentences not checked")
    expect(alert).to_contain_text("KeyError")
    assert SECRET not in caplog.text

    cut = "\n".join(map(json.dumps, [{"sentences": [CLEAN, WRONG], "notes": []}, CLEAN, WRONG]))[:-40]
    page.route(
        "**/check", lambda route: route.fulfill(body=cut, content_type="application/x-ndjson"), times=1
    )
    button(page, "Check again").click()
    expect(alert).to_contain_text("broke before the check was finished")
    expect(outcome).to_have_text("Incomplete: 1 sentence not checked")

    staged.results, staged.held_after = [CLEAN] * 500, 1
    staged.closed.clear()
    button(page, "Check again").click()
    expect(outcome).to_have_text("Checked 1 of 500…")
    with page.expect_event("requestfailed"):
        button(page, "Stop").click()
    expect(outcome).to_have_text("Incomplete: 499 sentences not checked")
    staged.release.set()
    assert (staged.closed.wait(10), staged.made < 500) == (True, True)

    page.context.clear_cookies()
    button(page, "Edit draft or sources").click()
    button(page, "Check the draft").click()
    expect(alert).to_contain_text("Your login has expired")
    expect(page.get_by_label("Paste it here")).to_have_value("A draft.")


def test_a_word_copy_says_which_sentences_were_not_checked(page, staged):
    staged.results = [CLEAN, ModelError("The model could not be loaded.")]
    page.locator("#draft-picker").set_input_files(upload("a.docx", word_file(FAILED["sentence"])))
    button(page, "Check the draft").click()
    assert "Not checked: The check ended before this sentence." in comments_in_the_copy(page, page)[1]


def test_files_are_dropped_listed_removed_and_refused(page, staged, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2000)
    monkeypatch.setattr(files, "MAX_REFERENCES", 2)
    page.reload()
    alert, listed = page.get_by_role("alert"), page.get_by_role("list", name="Sources given").locator("b")
    check(page, " ")
    expect(alert).to_have_text("Paste a draft, or choose its file.")
    drop(page, "The draft", "story.md")
    drop(page, "Its sources", "a.txt")
    chosen = [upload("photo.jpg"), upload("big.pdf", bytes(2001)), upload("b.csv"), upload("c.txt")]
    page.locator("#source-picker").set_input_files(chosen)
    expect(alert.locator("p")).to_contain_text(
        ["photo.jpg cannot be read", "big.pdf is over", "c.txt was left out"]
    )
    expect(listed).to_have_text(["a.txt", "b.csv"])
    button(page, "Remove a.txt").click()
    page.get_by_label("Or paste a source").fill("£5 a trip.")
    button(page, "Check the draft").click()
    expect(page.locator("#outcome")).to_have_text("Nothing raised")
    expect(button(page, "Word copy with comments")).to_be_hidden()
    ((draft, against),) = staged.given
    assert [(each.name, each.content.decode()) for each in (draft, *against)] == [
        ("story.md", "Words."),
        ("b.csv", "Words."),
        ("Pasted source 1.txt", "£5 a trip."),
    ]


def test_leaving_the_page_with_copy_on_it_asks_first(page):
    page.get_by_label("Paste it here").click()
    page.keyboard.type("Mended.")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Feeds").click(no_wait_after=True)
    expect(page.get_by_label("Paste it here")).to_have_value("Mended.")


def test_only_an_editor_on_the_desks_own_page_may_send_a_draft(address):
    def send(role, path, body=None, **headers):
        with httpx.Client(cookies={"role": role}, trust_env=False, timeout=60) as web:
            return web.request("POST" if body else "GET", address + path, json=body, headers=headers)

    for route in (*drafts.routes.routes, *scripting.routes.routes):
        (method,) = route.methods
        assert (
            httpx.request(method, address + route.path.format(name="draft.js"), trust_env=False).status_code
            == 401
        )
    assert not re.search(r"<form|draft\.js", send("viewer", "/draft").text)
    assert send("editor", "/scripts/..%2Fdrafts.py").status_code == 404

    token = {"X-Form-Token": re.search(r'data-token="(\w+)"', send("editor", "/draft").text)[1]}
    damaged = {"name": "a.docx", "content": base64.b64encode(b"PK\x03\x04 cut short").decode()}
    for path, others in (("/draft/check", "against"), ("/draft/comments", "results")):
        body = {"draft": damaged, others: []}
        answers = [
            send("viewer", path, body, **token),
            send("chief", path, body, **token),
            send("editor", path, body),
            send("editor", path, body, **token, **{"Sec-Fetch-Site": "cross-site"}),
            send("editor", path, {"draft": [SECRET]}, **token),
            send("editor", path, body, **token),
        ]
        assert [each.status_code for each in answers] == [403, 403, 403, 403, 422, 422]
        assert (SECRET in answers[-2].text, "a.docx" in answers[-1].text) == (False, True)

    with socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=10) as connection:
        headers = {"Host": "desk", "Cookie": "role=editor", "Content-Type": "application/json", **token}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        connection.sendall(
            f"POST /teller/draft/check HTTP/1.1\r\n{head}Content-Length: {10**10}\r\n\r\n".encode()
        )
        assert connection.recv(12) == b"HTTP/1.1 413"
