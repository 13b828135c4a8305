from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.decision.base_rates import RiskScale, SpotChecks, estimated_base_rate, published_risk
from teller.decision.rules import starter_rules
from teller.decision.verdicts import decide
from teller.items import Item
from teller.pipeline.scoring.base_rates import record_risk_scale
from teller.warehouse.base_rates import spot_checks
from teller.warehouse.connection import transaction
from tests.conftest import column, configured

RULES = starter_rules()
BLANK = decide(RULES, Item("A claim.", ("A claim.",)), [])

risks = st.floats(0, 1)
base_rates = st.floats(0.001, 0.99)


def published(risk, stance="neutral", **scale):
    verdict = replace(BLANK, risk=risk, stances={"p": stance})
    return published_risk(verdict, "evidence", RULES.thresholds, RiskScale(**scale))


def test_the_odds_are_moved_from_the_rate_of_training_to_the_desks():
    assert published(0.5, "contradicts") == pytest.approx(0.02)
    assert published(0.98, "contradicts") == pytest.approx(0.5)
    assert published(0.8, "contradicts", base_rate=0.1, evidence=0.1) == pytest.approx(0.8)
    assert published_risk(replace(BLANK, risk=0.2), "triage", RULES.thresholds) == pytest.approx(1 / 197)


@given(risks, base_rates, base_rates)
def test_a_claim_that_nothing_speaks_against_is_never_risky(risk, base_rate, fitted):
    assert 0 <= published(risk, base_rate=base_rate, evidence=fitted) <= 0.25
    assert published(risk, evidence=fitted) < 0.08
    assert published(risk) <= published(max(0.5, RULES.thresholds.contradicted_from), "contradicts") + 1e-9


@given(risks, risks, base_rates, st.sampled_from(["neutral", "contradicts"]))
def test_the_rules_order_is_kept(one, other, base_rate, stance):
    low, high = (published(each, stance, base_rate=base_rate) for each in sorted([one, other]))
    assert low <= high + 1e-12


def test_spot_checks_count_once_there_are_enough_and_accusations_only_for_their_share():
    assert estimated_base_rate(0.02, SpotChecks(49, 20)) == 0.02
    assert estimated_base_rate(0.02, SpotChecks(100, 10)) == 0.06
    assert estimated_base_rate(0.02, SpotChecks(140, 40, 40, 40, accused_share=1 / 101)) == 0.0149


def test_the_rate_in_force_follows_the_settings(workspace):
    def in_force(**sections):
        return record_risk_scale(configured(workspace, **sections), RULES)

    assert [in_force(), in_force()] == [RiskScale(0.02, 0.5, 0.5)] * 2
    assert in_force(training={"base_rate": 0.1}) == RiskScale(0.1, 0.5, 0.5)
    assert in_force(training={"base_rate": 0.1}, scoring={"base_rate": 0.05}).base_rate == 0.05
    assert column(workspace, "select base_rate from raw.base_rates order by seq") == [0.02, 0.1, 0.05]


def rule_on_news(workspace, *, found_at, ruled_true):
    """Twenty days of ten claims. A claim's `place` is that of its hash among its day's."""
    with transaction(workspace) as db:
        db.connection.execute(
            f"""
            create temp table news as
            select n::varchar as claim_id,
                row_number() over (partition by n // 10 order by md5(n::varchar)) as place,
                date_trunc('day', $now) - to_days((1 + n // 10)::int) + {found_at} as seen_at
            from range(200) as numbers (n)
            """,
            {"now": db.now},
        )
        db.connection.execute(
            f"""
            insert into raw.claims by name
            select claim_id, claim_id as claim, 1 as checkworthiness, seen_at as recorded_at from news;
            insert into raw.rulings by name
            select claim_id, ({ruled_true})::varchar as ruling, seen_at as recorded_at from news
            """
        )
        key = {"article_id": "a", "version_id": "v"}
        sighting = {"article_id": "a", "reading": 1, "statement": "", "wording": "", "part": "text"}
        db.append("article_versions", [key | {"feed_id": "f", "publisher": "p", "title": "", "text": ""}])
        db.append("extractions", [key | {"reading": 1}])
        db.append("sightings", [row | sighting for row in db.rows("select claim_id, seen_at from news")])
    with transaction(workspace) as db:
        return spot_checks(db, db.now, workspace.config.desk.timezone)


def test_rulings_on_spot_checks_set_the_rate_and_other_rulings_do_not(workspace):
    assert rule_on_news(workspace, found_at="to_hours(12)", ruled_true="place < 3") == SpotChecks(60, 20)
    assert [record_risk_scale(workspace, RULES).base_rate for _ in range(2)] == [0.138] * 2
    assert column(workspace, "select [spot_checks, ruled_false] from raw.base_rates") == [[60, 20]]


def test_a_spot_check_that_a_later_claim_displaced_still_counts(workspace):
    # The claims in places 4 to 6 are found first, and are the spot checks until the rest come.
    found_at = "to_hours(if(place between 4 and 6, 11, 12))"
    assert rule_on_news(workspace, found_at=found_at, ruled_true="place != 5") == SpotChecks(120, 20)
