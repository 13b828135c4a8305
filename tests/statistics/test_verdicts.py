"""From a table in the warehouse to a verdict in the marts."""

import json
from datetime import UTC, datetime

from teller.decision.plain import SERIES_RULES
from teller.decision.rules import RuleSet, starter_rules
from teller.items import ClaimContext
from teller.pipeline.evidence.sources import remove_source
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.warehouse.connection import transaction
from teller.warehouse.rule_sets import make_live
from tests.conftest import column, later, rows
from tests.statistics.held import hold, yearly

MARCH, APRIL = (datetime(2025, month, 10, tzinfo=UTC) for month in (3, 4))
RIGHT, WRONG = (f"UK unemployment rose by {each} percentage points in 2024." for each in (0.3, 0.9))


def test_a_sum_gives_a_status_through_the_rules_until_a_revision_or_a_withdrawal_changes_it(desk, teller):
    hold(
        desk,
        yearly("Unemployment rate", 2022, [3.7, 4.0, 4.3], url="https://stats.example/u"),
        published_at=MARCH,
    )
    wrong = json.loads(teller("check", "--json", WRONG).out)
    assert (wrong["status"], wrong["conflict"]) == (
        "contradicted",
        {"kind": "figure", "claimed": "0.9 percentage points", "stated": "0.3 percentage points"},
    )
    assert (wrong["calculation"]["arithmetic"], wrong["calculation"]["result"]) == ("4.3 − 4 = 0.3", 0.3)
    assert [(each["period"], each["value"]) for each in wrong["calculation"]["cells"]] == [
        ("2023", 4),
        ("2024", 4.3),
    ]
    assert wrong["rule"] == "Likely false when every fair reading of a trusted series gives another result."
    assert {each["question"]: each["value"] for each in wrong["atoms"] if each["passage_id"]} == {
        "series_agrees": -1,
        "series_differs": 1,
    }
    assert [(each["stance"], each["url"]) for each in wrong["evidence"]] == [
        ("contradicts", "https://stats.example/u")
    ]

    (exported,) = json.loads(teller("export", "verdicts", "--format", "json").out)
    assert exported["calculation"] == wrong["calculation"]

    right, youth = check_claims(desk, [RIGHT, f"Youth {RIGHT}"], contexts=[ClaimContext(date=APRIL)] * 2)
    assert (right["status"], youth["status"], youth["calculation"]) == ("supported", "unverified", None)
    assert youth["evidence"][0]["note"] == "The claim's “Youth” is not in this series."

    hold(
        desk := later(desk, days=40),
        yearly("Unemployment rate", 2022, [3.7, 4.0, 4.9]),
        published_at=desk.now(),
    )
    score_claims(desk)
    assert rows(desk, "select claim, cause, was, became, detail from verdict_changes") == [
        {
            "claim": WRONG,
            "cause": "revision",
            "was": "contradicted",
            "became": "supported",
            "detail": "2024 was revised to 4.9 from 4.3, the figure of 10 March 2025.",
        }
    ]
    query = "select status, calculation ->> 'revision' as revision from verdicts where claim = ?"
    assert rows(desk, query, RIGHT) == [
        {"status": "supported", "revision": "2024 has since been revised from 4.3 to 4.9, on 24 August 2025."}
    ]

    remove_source(desk, "ONS")
    score_claims(desk)
    assert column(desk, "select distinct status from verdicts") == ["unverified"]


def test_rules_chosen_before_there_were_series_gain_the_rules_for_them_and_later_ones_do_not(workspace):
    written = starter_rules().model_dump(mode="json")
    evidence, names = written["evidence"], ("series_agrees", "series_differs")
    evidence["rules"] = evidence["rules"][:-2]
    evidence["predicates"] = {
        name: each for name, each in evidence["predicates"].items() if name not in names
    }
    evidence["steps"][0]["questions"] = list(evidence["predicates"])
    old, panel = RuleSet.model_validate(written), open_panel(workspace)

    def choose(rule_set):
        with transaction(workspace) as db:
            make_live(db, rule_set, "Ours.", chosen=True)
        return live_rules(workspace, panel)

    assert choose(old) == old
    hold(workspace, yearly("Unemployment rate", 2024, [4.3]))
    cut = [each.model_copy(update={"cuts": dict.fromkeys(each.conditions, 0.0)}) for each in SERIES_RULES]
    assert live_rules(workspace, panel).evidence.rules == (*old.evidence.rules, *cut)
    choose(starter_rules())
    assert choose(old) == old
