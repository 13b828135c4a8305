"""An editor's way from an empty desk to its first report, in a Playwright page or frame.

The desk needs `web.allow_private_links`, since its feeds are on loopback, and a login that may manage it.
"""

import time
from datetime import UTC, datetime
from email.utils import format_datetime

from playwright.sync_api import expect

from tests.loopback import item, rss

FERRY = "The island ferry carried 212,000 passengers last year."
BURGLARIES = "There were 900 recorded burglaries in Leeds in 2024."
FILES = {
    "harbour.md": f"# Harbour report\n\n{FERRY} It was the busiest year in the ferry's history.\n",
    "burglaries.csv": "Year,Recorded burglaries\n2022,410\n2023,388\n2024,352\n",
}
READER = "editor@desk.example"


def as_files(texts):
    return [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()]


def go_to_first_report(page, address, site, mailbox, now=None, seconds=600):
    """`address` is where the pages are, `site` a loopback `Site`, and `mailbox` one that needs no login."""

    def shows(selector, text):
        expect(page.locator(selector)).to_contain_text(text, timeout=seconds * 1000)

    def follow(link):
        page.get_by_role("link", name=link, exact=True).click()

    def press(button):
        page.get_by_role("button", name=button, exact=True).click()

    date = format_datetime(now or datetime.now(UTC))
    news = item("Ferry has a record year", f"{site.url}/ferry", FERRY, date)
    wrong = item("Crime is up", f"{site.url}/crime", BURGLARIES, date)
    page.goto(f"{address}/")
    follow("Set it up")
    shows("#steps", "It needs at least one feed.")

    follow("Add feeds")
    page.get_by_label("Follow a feed or a news site").fill(site.serve("/gazette.xml", rss(news, wrong)))
    press("Add")
    shows("#feeds", "The Gazette")

    follow("Start")
    follow("Add sources")
    page.get_by_label("Documents and tables").set_input_files(as_files(FILES))
    page.get_by_text("If a table needs explaining").click()
    page.get_by_label("Place", exact=True).fill("Leeds")
    press("Trust these files")
    shows("#sources", "2 trusted sources")
    follow("burglaries.csv")
    shows("main", "Leeds, 2024: 352")

    follow("Start")
    follow("Set recipients and beats")
    page.get_by_label("Report recipients").fill(READER)
    page.get_by_label("Delivery time").fill("00:00")
    page.get_by_label("Sender").fill(mailbox.settings["sender"])
    page.get_by_label("Mail server").fill(mailbox.settings["smtp_host"])
    page.get_by_label("Port", exact=True).fill(str(mailbox.settings["smtp_port"]))
    page.get_by_label("Encryption").select_option(mailbox.settings["smtp_security"])
    press("Save email settings")
    shows("#results", f"none → {READER}")
    page.get_by_text("Add a beat").click()
    page.get_by_label("Name of the beat").fill("Transport")
    page.get_by_label("Names to watch").fill("island ferry")
    press("Add the beat")
    shows("#results", "Beat Transport")
    press("Send a test email")
    shows("#results", f"The mail server took the message for {READER}.")
    assert "a test of Teller's email" in mailbox.subjects(READER)

    follow("Start")
    page.get_by_role("button", name="report now").click()
    shows("#steps", "Read the report")
    follow("Read the report")
    shows("body", "212,000 passengers")
    shows("body", "Says 900, the source says 352")
    deadline = time.monotonic() + seconds
    while len(mailbox.subjects(READER)) < 2 and time.monotonic() < deadline:
        time.sleep(0.2)
    _, report = mailbox.subjects(READER)
    assert "no claim was checked" not in report
