import io
import re

import pdfplumber
import pytest
from playwright.sync_api import expect

from teller.pipeline.operations.requests import carry_out_requests
from teller.pipeline.reporting.marts import publish_snapshot
from tests.conftest import claim_id, column
from tests.desk.everywhere import SANDBOX, faults_of, paths_of


@pytest.fixture
def open_as(browser, address):
    contexts = []

    def opened(role, path, **options):
        contexts.append(context := browser.new_context(**options))
        context.add_cookies([{"name": "role", "value": role, "url": address}])
        (page := context.new_page()).goto(address + path)
        return page

    yield opened
    for each in contexts:
        each.close()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def rule(page, ruling, reason):
    page.get_by_role("radio", name=ruling).check()
    page.get_by_label("Reason", exact=True).fill(reason)
    press(page, "Rule as")


def test_every_page_fits_a_phone_and_has_no_serious_fault(open_as, address, town):
    page, faults = open_as("chief", "/", viewport={"width": 390, "height": 800}), {}
    for at, path in enumerate(paths_of(town)):
        page.emulate_media(color_scheme="dark" if at % 2 else "light")
        assert (path, page.goto(address + path).status) == (path, 200)
        faults[path] = faults_of(page)
    assert {path: found for path, found in faults.items() if found} == {}


def test_a_ruling_from_a_stale_page_shows_the_other_and_asks(open_as, town):
    path = f"/claims/{claim_id(town, 'tap water')}"
    first, second = open_as("editor", path), open_as("chief", path)
    rule(first, "false", "No lead was found.")
    rule(second, "misleading", "One old pipe had some.")
    expect(second.get_by_role("alert")).to_contain_text(
        re.compile("The editor ruled it false.*No lead was", re.S)
    )
    expect(second.get_by_role("textbox")).to_have_value("One old pipe had some.")
    publish_snapshot(town)
    query = "select ruling from rulings where claim like '%tap water%' order by is_current, ruled_at"
    assert column(town, query) == ["false"]

    press(second, "Replace it with my ruling")
    press(first, "Undo this ruling")
    expect(first.get_by_role("alert")).to_contain_text("The chief ruled it misleading")
    first.get_by_role("link", name="Leave it as it is").click()
    publish_snapshot(town)
    assert column(town, query) == ["false", "misleading"]


def test_a_taken_finding_shows_who_has_it_and_is_not_taken_or_dismissed_unawares(open_as, town):
    (finding,) = column(town, "select finding_id from findings where kind = 'discrepancy'")
    first, second = (open_as(role, f"/findings/{finding}") for role in ("editor", "chief"))
    press(first, "Take")
    expect(first.get_by_role("article")).to_contain_text("Taken by you")
    second.get_by_label("Reason, if any").fill("A typo.")
    press(second, "Dismiss")
    expect(second.get_by_role("alert")).to_contain_text("Taken by The editor")
    expect(second.get_by_label("Reason, if any")).to_have_value("A typo.")

    publish_snapshot(town)
    reader = open_as("viewer", "/")
    expect(reader.locator(f"#finding-{finding}")).to_contain_text("Taken by The editor")
    press(first, "Hand back")
    reader.reload()
    expect(reader.locator(f"#finding-{finding}")).not_to_contain_text("Taken")
    publish_snapshot(town)
    assert column(town, "select kind from desk_requests order by request_id") == ["take", "hand_back"]


def test_the_queue_is_worked_by_keyboard_alone(open_as):
    page = open_as("editor", "/")
    keys, card = page.keyboard, page.locator("article:focus")
    expect(page.get_by_text("Keys:")).to_be_visible()
    first, second, third = page.locator("article").evaluate_all("cards => cards.map(card => card.id)")[:3]
    keys.type("jjjk")
    expect(card).to_have_id(second)
    keys.type("t")
    expect(card).to_contain_text("Taken by you")
    keys.type("djust a joke\n")
    expect(page.get_by_text("Lately dismissed (1)")).to_be_visible()
    expect(card).to_have_id(third)
    keys.type("k")
    expect(card).to_have_id(first)
    keys.type("o")
    expect(page.get_by_role("heading", name="Review a claim")).to_be_visible()


def test_a_check_shows_its_progress_and_then_its_result_with_no_reload(open_as, town):
    page = open_as("editor", "/check")
    page.evaluate("window.isSamePage = true")
    page.get_by_role("textbox").fill("   ")
    press(page, "Check it")
    expect(page.get_by_role("alert")).to_contain_text("Give a claim")
    page.get_by_role("textbox").fill("The island ferry carried 900,000 passengers last year.")
    press(page, "Check it")
    expect(page.get_by_role("progressbar", name="Checking")).to_be_visible()
    page.get_by_role("textbox").fill("The next one")
    carry_out_requests(town)
    publish_snapshot(town)
    expect(page.get_by_role("article")).to_contain_text("900,000", timeout=30_000)
    expect(page.get_by_role("article")).to_contain_text("212,000")
    expect(page.get_by_role("progressbar").or_(page.get_by_role("alert"))).to_have_count(0)
    assert (page.evaluate("isSamePage"), page.get_by_role("textbox").input_value()) == (True, "The next one")


def test_links_open_from_a_report_in_a_frame_like_airflows(open_as, address, town):
    page = open_as("viewer", "/scripts/desk.js")
    page.context.route("https://*/**", lambda route: route.fulfill(body="The article"))
    page.set_content(
        f'<iframe sandbox="{SANDBOX}" src="{address}/reports/latest" height="600" width="900"></iframe>'
    )
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("link", name="Pop out")).to_be_visible()
    article = frame.locator('article a[href^="https://"]').first
    with page.context.expect_page() as opened:
        article.click()
    expect(opened.value).to_have_url(article.get_attribute("href"))
    assert opened.value.evaluate("opener") is None
    frame.get_by_role("link", name="dangerous levels").first.click()
    expect(frame.get_by_role("heading", name="Review a claim")).to_be_visible()


def test_a_printed_report_has_what_was_folded_and_its_addresses(open_as, town):
    page = open_as("viewer", "/reports/latest")
    folded = page.locator("main > details:not([open]) article h3").first.text_content()
    with pdfplumber.open(io.BytesIO(page.pdf())) as printed:
        text = "".join("".join(each.extract_text(use_text_flow=True).split()) for each in printed.pages)
    (url,) = column(town, "select url from sightings where wording like '%tap water%' and is_first")
    assert ("".join(folded.split()) in text, f"<{url}>" in text, "Skiptothepage" in text) == (
        True,
        True,
        False,
    )
