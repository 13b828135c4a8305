"""A desk's everyday work, in a real browser, behind the login of a real Airflow, and inside its frame."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from teller.workspace import Workspace
from tests.conftest import SMALL_MODELS
from tests.dags.test_dags import password_of
from tests.desk.everywhere import faults_of, paths_of
from tests.desk.first_report import go_to_first_report
from tests.loopback import page as article_page
from tests.mail_server import serving_mail

PATIENCE = 240_000


@contextmanager
def airflow_up(home):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "teller", "--home", home, "up", "--port", str(port)]
    users = {"AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin,ann:user"}
    with subprocess.Popen(command, env=os.environ | users, stdout=subprocess.PIPE, text=True) as up:
        try:
            yield up.stdout.readline().strip()
        finally:
            up.terminate()


def logged_in(browser, desk, name, address):
    """As from a link in an email: by way of the login, and back to that address."""
    (page := browser.new_context().new_page()).set_default_timeout(PATIENCE)
    page.goto(address)
    page.get_by_role("link", name="Log in").click()
    page.locator("input[name=username]").fill(name)
    page.locator("input[name=password]").fill(password_of(desk, name))
    page.locator("button[type=submit]").click()
    page.wait_for_url(address)
    return page


def rule(page, ruling, reason):
    page.get_by_role("radio", name=ruling).check()
    page.get_by_label("Reason", exact=True).fill(reason)
    page.get_by_role("button", name="Rule as").click()


def test_an_empty_desk_is_set_up_and_worked_by_two_editors(browser, desk, site, tmp_path, monkeypatch):
    settings = SMALL_MODELS.replace("claims = 1", "claims = 0")
    (desk.home / "teller.toml").write_text(
        f"{settings}\n[web]\nallow_private_links = true\npage_delay_seconds = 0\n"
    )
    desk = Workspace.open(desk.home)
    with serving_mail(tmp_path, monkeypatch, "none") as mailbox, airflow_up(desk.home) as airflow:
        pages = f"{airflow}/teller"
        page = logged_in(browser, desk, "admin", f"{pages}/")
        page.goto(f"{airflow}/plugin/teller")
        frame = page.wait_for_selector("iframe").content_frame()
        frame.get_by_role("heading", name="Queue").wait_for()
        go_to_first_report(frame, pages, site, mailbox)

        site.serve("/crime", article_page("Crime is up"))
        with page.context.expect_page() as opened:
            frame.locator(f'article a[href="{site.url}/crime"]').first.click()
        opened.value.wait_for_url(f"{site.url}/crime")
        opened.value.close()

        frame.get_by_role("link", name="Queue", exact=True).click()
        frame.get_by_role("button", name="Take", exact=True).click()
        expect(frame.get_by_text("Taken by you")).to_be_visible(timeout=PATIENCE)
        ann = logged_in(browser, desk, "ann", f"{pages}/search?words=leeds+burglary&status=contradicted")
        ann.get_by_role("region", name="Claims").get_by_role("link", name="900 recorded").click()
        expect(ann.get_by_text("Taken by admin")).to_be_visible(timeout=PATIENCE)
        frame.goto(ann.url)
        rule(frame, "false", "The figure is 352.")
        expect(frame.get_by_text("Ruled false by admin").first).to_be_visible(timeout=PATIENCE)
        rule(ann, "misleading", "It counts attempts too.")
        expect(ann.get_by_role("alert")).to_contain_text("admin ruled it false", timeout=PATIENCE)
        ann.goto(f"{pages}/settings")
        expect(ann.get_by_role("button", name="Save")).to_have_count(0)

        frame.goto(f"{pages}/check")
        frame.get_by_label("One claim").fill("There were 388 recorded burglaries in Leeds in 2023.")
        frame.get_by_role("button", name="Check it").click()
        expect(frame.locator("article.supported")).to_contain_text("388", timeout=PATIENCE)

        errors = []
        for each in (page, ann):
            each.on("pageerror", lambda error: errors.append(error.message))
        page.set_viewport_size({"width": 460, "height": 800})
        for path in paths_of(desk):
            assert (path, frame.goto(pages + path).status, ann.goto(pages + path).status) == (path, 200, 200)
            assert (path, faults_of(frame), errors) == (path, [], [])
            expect(frame.get_by_role("link", name="Pop out")).to_be_visible()
            expect(ann.get_by_role("link", name="Pop out")).to_be_hidden()
