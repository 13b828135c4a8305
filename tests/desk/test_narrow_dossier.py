from teller.publish.claims import read_dossier
from teller.publish.page import render
from teller.warehouse.connection import snapshot
from tests.conftest import NOW, claim_id

CUT_OFF = """() => [...document.querySelectorAll("table")].map(
    table => table.getBoundingClientRect().right > table.parentElement.getBoundingClientRect().right + 1
)"""


def test_no_table_of_a_dossier_is_cut_off_on_a_phone(browser, town):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    with snapshot(town) as db:
        claims = [read_dossier(db, claim_id(town, words)) for words in ("tap water", "Burglaries")]
    for claim in claims:
        claim["atoms"][0] |= {"state": "missing", "value": None, "reason": "the model gave no answer in time"}
        page.set_content(render("dossier.html", town.config.desk, claim=claim, known_at=NOW))
        assert set(page.evaluate(CUT_OFF)) == {False}
