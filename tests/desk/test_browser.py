import pytest
from playwright.sync_api import expect

from teller.pipeline.reporting.marts import publish_snapshot
from tests.conftest import claim_id, column

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_the_report_is_read_with_no_request_and_no_sideways_scrolling(browser, town, size):
    page, requests = browser.new_page(viewport=size), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (town.reports / "2025-07-15" / "index.html").as_uri())
    expect(page.get_by_label("Whether to trust this report")).to_contain_text("4 of 4 feeds read")
    expect(page.get_by_role("article").first).to_contain_text("Checks (invented) rated “False”")
    expect(page.get_by_role("img", name="Line chart of Recorded burglaries")).to_be_visible()
    expect(page.get_by_role("article").filter(has_text="dangerous levels")).to_contain_text(
        "No lead was detected"
    )
    page.get_by_text("The figures", exact=True).click()
    expect(page.get_by_role("columnheader", name="Found evidence")).to_be_visible()
    assert (requests, fits(page)) == ([address], True)


def test_an_editor_rules_from_a_phone(browser, town, address):
    context = browser.new_context(viewport=PHONE)
    context.add_cookies([{"name": "role", "value": "editor", "url": address}])
    page = context.new_page()
    for path in (
        "/check",
        "/feeds",
        "/rules",
        "/reports/latest/rules",
        f"/claims/{claim_id(town, 'ferry')}",
        f"/claims/{claim_id(town, 'Burglaries')}",
        "/speakers",
        *(
            f"/stories/{each}"
            for each in column(town, "select story_id from findings where kind = 'correction'")
        ),
        "/",
    ):
        assert (page.goto(address + path).status, fits(page)) == (200, True)
    page.get_by_role("button", name="Not the same claim").click()
    expect(page.get_by_text("Lately dismissed (1)")).to_be_visible()
    page.get_by_role("searchbox").fill("tap water")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("link", name="dangerous levels").click()
    page.get_by_role("radio", name="false").check()
    page.get_by_label("Reason").fill("The water company found none.")
    page.get_by_role("button", name="Rule as The editor").click()
    expect(page.get_by_role("article")).to_contain_text(
        "Ruled false by The editor: The water company found none."
    )
    publish_snapshot(town)
    assert column(town, "select ruled_by from verdicts where claim like '%tap water%'") == ["The editor"]
    assert column(town, "select state from findings where kind = 'repeat'") == ["not_the_same"]
