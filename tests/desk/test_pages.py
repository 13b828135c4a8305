import re

import httpx

from teller.desk.app import make_app
from teller.pipeline.operations.requests import carry_out_requests
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.connection import writer_lock
from teller.warehouse.requests import submitted
from teller.warehouse.rulings import commit_rulings
from tests.conftest import claim_id, column
from tests.desk.conftest import identify
from tests.loopback import item, rss

RULING = {"ruling": "false", "reason": "<script>alert(1)</script> No lead was found."}


def test_anonymous_requests_get_nothing(address):
    described = make_app(identify, lambda: None).openapi()["paths"]
    assert {"/search", "/findings/{finding_id}", "/stories/{story_id}"} < described.keys()
    for path, methods in described.items():
        for method in methods:
            reply = httpx.request(method, address + re.sub(r"{\w+}", "x", path), trust_env=False)
            assert (method, path, reply.status_code) == (method, path, 401)


def test_a_source_of_tables_counts_its_series_and_no_model_is_asked_about_a_sum(visit, town):
    assert "2 series" in visit("viewer", "/sources").text
    by_sum, by_quote = (
        visit("editor", f"/claims/{claim_id(town, each)}") for each in ("Burglar", "tap water")
    )
    assert [(mark in by_sum.text, mark in by_quote.text) for mark in ("<svg", "Ask a question")] == [
        (True, False),
        (False, True),
    ]


def test_viewers_and_other_sites_cannot_write(visit, town):
    path = f"/claims/{claim_id(town, 'tap water')}"
    (live,) = column(town, "select rule_set_id from rule_sets where state = 'live'")
    chiefs = re.search(r'name="token" value="(\w+)"', visit("chief", "/check").text)[1]
    assert "<form" not in visit("viewer", path).text
    refused = [
        visit("viewer", f"{path}/ruling", RULING),
        visit("editor", f"{path}/ruling", RULING | {"token": chiefs}),
        visit("editor", f"{path}/ruling", RULING, **{"Sec-Fetch-Site": "cross-site"}),
        visit("editor", f"/rules/{live}/promote", {}),
    ]
    assert ([each.status_code for each in refused], submitted(town)) == ([403] * 4, [])


def test_a_ruling_made_while_the_pipeline_writes_shows_at_once_and_is_stored_once(visit, town):
    path = f"/claims/{claim_id(town, 'tap water')}"
    with writer_lock(town):
        shown = visit("editor", f"{path}/ruling", RULING).text
        assert ("Ruled false by The editor" in shown, "<script>" in shown) == (True, False)
        assert (
            "tap water" in visit("viewer", "/?show=ruled").text,
            "tap water" in visit("viewer", "/").text,
        ) == (True, False)
    for step in (commit_rulings, commit_rulings, publish_snapshot):
        step(town)
        assert "Ruled false by The editor" in visit("viewer", path).text
    assert (
        column(town, "select label from live.labels where claim_id = ?", claim_id(town, "tap water")),
        len(column(town, "from rulings where editor = 'The editor'")),
        submitted(town),
    ) == (["false"], 1, [])
    assert "Ruled false by The editor:</strong>" not in visit("editor", f"{path}/undo", {}).text


def test_the_queue_is_searched_as_plain_text(visit):
    assert visit("viewer", "/?words=TAP+water&status=contradicted").text.count("<article") == 1
    assert visit("viewer", "/?words=%25' or 1=1 -- zebra").text.count("<article") == 0
    assert 0 < visit("viewer", "/?show=spot").text.count("<article") <= 6
    assert visit("viewer", "/?page=0").status_code == 400


def test_pasted_claims_feeds_and_rule_sets_are_carried_out_by_the_pipeline(visit, town, site):
    (retired,) = column(town, "select rule_set_id from rule_sets where state != 'live'")
    assert "Checking" in visit("editor", "/check", {"claim": "The goat won."}).text
    assert visit("editor", "/feeds", {"address": str(town.home / "teller.toml")}).status_code == 400
    visit("editor", "/feeds", {"address": site.serve("/feed", rss(item("News")))})
    assert "What it would change" in visit("viewer", f"/rules/{retired}").text
    visit("chief", f"/rules/{retired}/promote", {})
    assert (carry_out_requests(town), carry_out_requests(town)) == (3, 0)
    publish_snapshot(town)
    assert f"/claims/{claim_id(town, 'goat')}" in visit("viewer", "/check").text
    assert "fitted to other questions or models" in visit("viewer", "/rules").text
    assert ("private address" in visit("viewer", "/feeds").text, site.requests) == (True, [])


def test_the_queue_opens_with_findings_and_a_dismissal_shows_at_once_and_is_stored(visit, town):
    (repeat,) = column(town, "select finding_id from findings where kind = 'repeat'")
    (differing,) = column(town, "select finding_id from findings where kind = 'discrepancy'")
    front, _, rest = visit("editor", "/").text.partition("Changed since yesterday")
    assert re.findall(r'id="finding-(\w+)', front)[0] == repeat
    assert ("Widely reported" in rest, "/dismiss" in visit("viewer", "/").text) == (True, False)
    refused = [
        visit("viewer", f"/findings/{repeat}/dismiss", {}),
        visit("editor", f"/findings/{differing}/not-the-same", {}),
        visit("editor", "/findings/nothing/dismiss", {}),
    ]
    assert [each.status_code for each in refused] == [403, 400, 400]

    with writer_lock(town):
        shown = visit("editor", f"/findings/{repeat}/not-the-same", {"reason": "<b>Another one</b>"}).text
    still_open, _, put_away = shown.partition("Lately dismissed")
    assert (repeat in still_open, "<b>Another" in shown) == (False, False)
    assert "Called not the same claim by The editor" in put_away
    publish_snapshot(town)
    query = "select (state, dismissed_by, dismissal_reason) from findings where finding_id = ?"
    assert column(town, query, repeat) == [("not_the_same", "The editor", "<b>Another one</b>")]
    assert "Lately dismissed" not in visit("editor", f"/findings/{repeat}/restore", {}).text


def test_a_story_leads_to_its_speakers_and_their_record_has_no_machine_status(visit, town):
    (story_id,) = column(town, "select story_id from findings where kind = 'discrepancy'")
    story = visit("viewer", f"/stories/{story_id}").text
    assert all(words in story for words in ("2 independent voices", "<mark>£4 million", "<mark>£40 million"))
    record = visit("viewer", re.search(r'href="/teller(/speakers/\w+)">Mara Quill', story)[1]).text
    assert ("11 boats" in record, "as “Ms Quill”" in record, ">unverified<" in record) == (True, True, False)
    assert ["Mara Quill" in visit("viewer", f"/speakers?words={each}").text for each in ("quill", "zed")] == [
        True,
        False,
    ]
    assert [visit("viewer", f"/{each}/nothing").status_code for each in ("stories", "speakers")] == [404, 404]


def test_a_dossier_and_the_rulings_are_downloaded_and_history_is_in_order(visit, town):
    path = f"/claims/{(tap := claim_id(town, 'tap water'))}"
    assert "no public address" in visit("editor", f"{path}/ruling", RULING).text
    dossier = visit("viewer", f"{path}/dossier")
    assert dossier.headers["content-disposition"] == f'attachment; filename="dossier-{tap}.html"'
    assert ("Ruled false by The editor" in dossier.text, "<script" in dossier.text) == (True, False)
    assert visit("viewer", "/claimreview").status_code == 409
    publish_snapshot(town)
    assert [each["identifier"] for each in visit("viewer", "/claimreview").json()] == [tap]
