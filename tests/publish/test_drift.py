"""What the drift report says of each change of rules."""

import html
import re
import tomllib
from dataclasses import replace
from datetime import timedelta

from teller.decision.editing import edited_rules, rule_file
from teller.decision.rules import Calibration, starter_rules
from teller.publish.daily import read_daily
from teller.publish.drift import edits_from_live
from teller.publish.page import render
from teller.warehouse.connection import transaction
from teller.warehouse.rule_sets import make_live, store_rule_set
from tests.conftest import NOW, column
from tests.decision.test_verdicts import PANEL
from tests.publish.stored import store_news, store_verdict

STARTER = starter_rules()


def edited(old, new):
    file = rule_file(STARTER)
    assert old in file
    return edited_rules(tomllib.loads(file.replace(old, new, 1)), STARTER, PANEL, [], 0.5, "Edited.")


STRICT = edited("disputes = 0.9", "disputes = 0.95")


def promote(desk, rule_set, reason):
    with transaction(desk) as db:
        make_live(db, rule_set, reason, chosen=True)


def decide(desk, rule_set, answer=0.9, evidence="", **statuses):
    with transaction(desk) as db:
        for name, status in statuses.items():
            if not db.value("select count(*) from raw.claims where claim_id = ?", [name]):
                store_news(db, name, hours_ago=24 * 30 if name == "old" else 1)
                db.connection.execute(
                    "update raw.claims set recorded_at = ? where claim_id = 'old'", [NOW - timedelta(30)]
                )
            store_verdict(db, name, status, rule_set_id=rule_set.rule_set_id, evidence_hash=evidence)
            atom = {"question": "passage_supports", "slot": 0, "state": "answered", "value": answer}
            key = {"verdict_id": db.value("select arg_max(verdict_id, seq) from raw.verdicts")}
            db.append("atoms", [atom | key | {"used": True, "question_version": "1"}])


def sections(desk):
    """The words about each change, the latest first."""
    with transaction(desk) as db:
        page = render("rules.html", desk.config.desk, daily=read_daily(db, desk))
    assert f'<a data-desk="/reports/{desk.today()}" href="index.html">' in page
    parts = page.partition("<h2>What changed in the rules</h2>")[2].partition("<h2>")[0].split("<h3>")
    words = (" ".join(html.unescape(re.sub("<[^>]*>", " ", part)).split()) for part in parts)
    return [each for each in words if each]


def test_each_change_has_its_own_edit_reason_and_flips_and_says_what_is_still_to_be_decided(desk):
    promote(desk, STARTER, "Shipped.")
    decide(desk, STARTER, **dict.fromkeys(["a", "b", "c", "d", "old"], "disputed"))
    assert sections(desk) == ["The rules were not changed in this period."]

    promote(desk, STRICT, "By Ann.")
    (said,) = sections(desk)
    assert "By Ann. 4 recent verdicts have not yet been decided again" in said
    assert said.endswith("Threshold disputes: 0.9 → 0.95")

    decide(desk, STRICT, a="unverified")
    assert "So far 1 of 4 verdicts has been decided again, and 1 flipped" in sections(desk)[0]

    promote(desk, STRICT, "Kept.")
    decide(desk, STRICT, b="supported", evidence="new")
    decide(desk, STRICT, c="supported", answer=0.2)
    decide(desk, STRICT, d="disputed")
    promote(desk, STARTER, "Rolled back by Bo.")
    promote(desk, STRICT, "By Cy.")
    promote(desk, STARTER, "By Di.")
    decide(desk, STARTER, a="disputed", d="disputed")
    last, again, back, first = sections(desk)
    assert "By Ann. 4 verdicts were decided again, and 1 flipped as a result. 2 others changed" in first
    assert re.findall(r"(\w+) → (\w+) The claim called (\w)", first) == [("disputed", "unverified", "a")]
    assert "Rolled back by Bo. It was replaced before any" in back
    assert "By Cy. It was replaced before any" in again
    assert "By Di. So far 2 of 4 verdicts have been decided again, and 1 flipped" in last
    assert "0.95 → 0.9 What flipped unverified → disputed The claim called a." in last

    later = replace(desk, as_of=NOW + timedelta(days=3))
    decide(later, STARTER, c="disputed", answer=0.2)
    (said,) = sections(later)
    assert "1 verdict changed status on being decided again under rules that went live before" in said


def test_an_edit_of_any_part_is_shown_as_that_edit_before_and_after_it_goes_live(desk):
    def of_triage(**changes):
        return STARTER.model_validate(
            STARTER.model_dump() | {"triage": STARTER.triage.model_copy(update=changes)}
        )

    context, step = STARTER.triage.predicates["gives_context"], STARTER.triage.steps[-1]
    (rule,), level = STARTER.triage.rules, Calibration(slope=2, intercept=0)
    biased = context.model_copy(update={"centre": 0.25, "scale": 2})
    cases = {
        "Condition “passage contradicts”: 0.92 or more → 0.95 or more": edited("s = 0.92", "s = 0.95"),
        "Condition “passage relevant” removed: 0.6 or more": edited("passage_relevant = 0.001, ", ""),
        "Condition “improper intent”: no → yes": edited("improper_intent = -", "improper_intent = "),
        "Weight of “rated false”: 2 → 1": edited("rated_false = 2.0", "rated_false = 1.0"),
        "Rule risk: 0.99 → 0.8": edited("risk = 0.99", "risk = 0.8"),
        "Sure enough to give a status: yes → no": edited("from = 0.75", "from = 0.96"),
        "→ slope 2 and intercept 0": of_triage(steps=(step.model_copy(update={"calibration": level}),)),
        "→ centre 0.25 and scale 2": of_triage(
            predicates=STARTER.triage.predicates | {"gives_context": biased}
        ),
        "→ 1.17": of_triage(rules=(rule.model_copy(update={"weight": 1.17}),)),
    }
    for edit, rule_set in cases.items():
        with transaction(desk) as db:
            make_live(db, STARTER, "Back.", chosen=True)
            store_rule_set(db, rule_set)
            assert edit in str(edits_from_live(db, rule_set.rule_set_id))
            make_live(db, rule_set, "Tried.", chosen=True)
    for edit, said in zip(cases, sections(desk)[::-2], strict=True):
        assert edit in said
        assert not re.search("Added|Removed", said)
    assert column(desk, "select edit from rule_edits where was = became") == []
