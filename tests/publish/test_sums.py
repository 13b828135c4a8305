"""How checks against statistics are shown. The verdicts are written straight to the warehouse."""

import csv
import io
import json
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from pydantic import TypeAdapter

from teller.evidence.calculated import hit_of
from teller.items import Conflict
from teller.pipeline.reporting.exporting import export
from teller.publish.claims import read_dossier
from teller.publish.digest import digest
from teller.publish.page import render
from teller.publish.results import as_text, read_results
from teller.statistics.calculations import Calculation
from teller.statistics.series import Series
from teller.text.intervals import year
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import store_worked_out
from teller.workspace import Workspace
from tests.conftest import NOW, later
from tests.publish.stored import store_news, store_verdict
from tests.publish.test_findings import cards_of, daily_of, text_of
from tests.statistics.held import Library, yearly

MARCH, APRIL, JUNE = (datetime(2025, month, 10, tzinfo=UTC) for month in (3, 4, 6))
ADDRESS, SUM = "https://stats.example/crime", "(178 − 254) ÷ 254 × 100 = −29.9%"
CRIME = yearly("Recorded burglaries", 2022, [150, 254, 178], "Ivel", None, released=[MARCH] * 3)
FIRST = Series("Unemployment rate", [year(2024)], [4.0], "Ivel", "%", released=[MARCH])
REVISED = Series("Unemployment rate", [year(2024)] * 2, [4.0, 4.4], "Ivel", "%", released=[MARCH, JUNE])
CLAIMS = {
    "wrong": "Burglaries in Ivel fell by 50% in 2024.",
    "chosen": "Burglaries in Ivel fell between 2023 and 2024.",
    "plain": "There were 178 burglaries in Ivel in 2024.",
    "partly": "There were 178 burglaries in Ivel in 2024, and wages rose by 5%.",
    "near": "Youth unemployment in Ivel was 9% in 2024.",
    "outdated": "Unemployment in Ivel was 4.0% in 2024.",
    "flipped": "Unemployment in Ivel was 4.4% in 2024.",
}
SAID_IN_APRIL = ("outdated",)


def store_sum(db, name, unemployment):
    library = Library(CRIME, unemployment, source="Office <b>")
    library.histories = {key: replace(each, url=ADDRESS) for key, each in library.histories.items()}
    checked = library.check(CLAIMS[name], APRIL if name in SAID_IN_APRIL else NOW)
    hit, found = hit_of(checked), checked.calculation
    status, stance = {"agrees": ("supported", "supports"), "differs": ("contradicted", "contradicts")}.get(
        found and found.outcome, ("unverified", "neutral")
    )
    store_verdict(
        db,
        name,
        status,
        Conflict("figure", found.claimed, found.stated) if status == "contradicted" else None,
        setting="triage" if hit.note else "evidence",
        flip="It would be otherwise if the models were sure.",
        calculation=found and TypeAdapter(Calculation).dump_json(found).decode(),
        revision=found and found.revision,
    )
    store_worked_out(db, [hit.passage])
    cited = {"passage_id": hit.passage.passage_id, "rank": 1, "stance": stance, "similarity": 1.0}
    verdict_id = db.value("select arg_max(verdict_id, seq) from raw.verdicts")
    db.append("citations", [cited | {"verdict_id": verdict_id, "note": hit.note, "is_worked_out": True}])


@pytest.fixture(scope="module")
def shown(initialised_home, tmp_path_factory):
    """Two claims were checked a week ago, and again today after a revision."""
    desk = Workspace.open(shutil.copytree(initialised_home, tmp_path_factory.mktemp("sums") / "desk"), NOW)
    with transaction(later(desk, days=-7)) as db:
        for name in ("outdated", "flipped"):
            store_news(db, name, CLAIMS[name])
            store_sum(db, name, FIRST)
    with transaction(desk) as db:
        for name, claim in CLAIMS.items():
            if name not in ("outdated", "flipped"):
                store_news(db, name, claim)
            store_sum(db, name, REVISED)
    return desk


@pytest.fixture(scope="module")
def daily(shown):
    return daily_of(shown)


def dossier(desk, name):
    with transaction(desk) as db:
        return render("dossier.html", desk.config.desk, claim=read_dossier(db, name), known_at=NOW)


def test_a_finding_shows_its_chart_cells_sum_and_link_and_nothing_of_a_model(shown, daily):
    page = render("daily.html", shown.config.desk, daily=daily)
    card = cards_of(page)["wrong"]
    assert card.startswith("contradicted Checked by arithmetic Says 50%, the")
    assert all(words in card for words in ("Claimed: 50%, drawn at 127", "2023 254 2024 178", SUM))
    assert "Office <b>: Recorded burglaries , 2025-03-10" in card
    assert f'<a href="{ADDRESS}"' in page
    assert not any(words in card for words in ("Risk", "model", "“Recorded", "related"))
    assert "Office <b>" not in page


def test_a_chosen_start_or_a_later_revision_is_in_plain_view_and_is_no_finding(shown, daily):
    page = render("daily.html", shown.config.desk, daily=daily)
    caveats = cards_of(page.partition("Supported, with a caveat")[2].partition("What was checked")[0])
    assert list(caveats) == ["chosen", "outdated"]
    assert "The start matters: from 2022 (150) and not 2023 (254), it is a rise." in caveats["chosen"]
    assert "2024 has since been revised from 4 to 4.4, on 10 June 2025." in caveats["outdated"]
    assert daily.outcome == "1 finding in 6 claims: 1 contradicted. Supported with a caveat: 2."
    assert {each["claim_id"] for each in daily.supported} == {"plain", "flipped"}


def test_a_revision_is_named_in_the_days_changes_and_the_claims_history(shown, daily):
    detail = "2024 was revised to 4.4 from 4, the figure of 10 March 2025."
    for page in (render("daily.html", shown.config.desk, daily=daily), dossier(shown, "flipped")):
        assert f"The source revised its figures. {detail}" in text_of(page)
    assert "Risk 15%" not in dossier(shown, "flipped")


def test_figures_that_give_no_status_say_why_and_are_not_quotations(shown):
    partly, near = (dossier(shown, name) for name in ("partly", "near"))
    assert "Not checked: “wages rose by 5%”." in text_of(partly)
    assert "It gives no status. It bears out only part of the claim." in text_of(partly)
    assert "The nearest series Unemployment rate, Ivel (%): 4.4 in 2024." in text_of(near)
    assert "Not used. The claim's “Youth” is not in this series." in text_of(near)
    assert ("<svg" in partly, "<svg" in near) == (True, False)
    assert not any(words in page for words in ("<blockquote", "would change") for page in (partly, near))


def test_messages_give_the_arithmetic_and_the_link_but_no_chart(shown, daily):
    message = digest(daily, shown.config)
    cells = "Recorded burglaries, Ivel: 254 in 2023; 178 in 2024."
    assert message.paragraphs[2].splitlines()[-2:] == [
        f"Worked out from Office <b> (contradicts): {cells} {SUM}.",
        ADDRESS,
    ]
    assert f"(contradicts) {cells} {SUM}." in text_of(message.html)
    assert (f'href="{ADDRESS}"' in message.html, "<svg" in message.html) == (True, False)
    assert json.loads(json.dumps(message.data))["claims"][0]["calculation"]["arithmetic"] == SUM


def test_check_says_that_a_sum_decided_and_shows_one_that_did_not(shown):
    with transaction(shown) as db:
        found = read_results(db, ["wrong", "partly"])
    wrong, partly = (as_text(found[name]) for name in ("wrong", "partly"))
    assert ("contradicted, by arithmetic, claim wrong" in wrong, "would change" in wrong) == (True, False)
    assert "Giving no status, Office <b>: Recorded burglaries, Ivel: 178 in 2024. Not checked:" in partly
    assert {each.split()[-1] for each in (wrong, partly)} == {ADDRESS}
    (cited,) = found["wrong"]["evidence"]
    assert (cited["is_worked_out"], cited["published_at"]) == (True, "2025-03-10T00:00:00Z")


def test_exports_hold_the_calculation(shown):
    export(shown, "dossier", "json", "wrong", NOW.date(), out := io.BytesIO())
    assert json.loads(out.getvalue())["calculation"]["arithmetic"] == SUM
    export(shown, "verdicts", "csv", None, NOW.date(), out := io.BytesIO())
    table = {
        each["claim_id"]: each for each in csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig")))
    }
    assert (json.loads(table["wrong"]["calculation"])["arithmetic"], table["near"]["calculation"]) == (
        SUM,
        "",
    )
