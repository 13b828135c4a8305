"""What a desk does when a release ships other starter rules."""

import pytest

from teller.cognition.questions import SHIPPED_QUESTIONS
from teller.decision import rules
from teller.pipeline.scoring.rules import live_rules, open_panel, promote_rules, record_live_rules, roll_back
from teller.warehouse.rule_sets import is_shipped
from tests.conftest import column, configured, rows


@pytest.fixture
def ship(monkeypatch, tmp_path):
    """Installs a release whose starter rules differ. Returns their id."""

    def install(version=None):
        written = rules.starter_rules().model_dump(mode="json")
        written["evidence"]["rules"][0]["weight"] *= 2
        if version:
            written["evidence"]["predicates"]["passage_supports"]["version"] = version
        (file := tmp_path / "rules.json").write_text(rules.RuleSet.model_validate(written).model_dump_json())
        monkeypatch.setattr(rules, "STARTER_RULES", file)
        return rules.starter_rules().rule_set_id

    return install


def recorded(workspace):
    return record_live_rules(workspace, open_panel(workspace)).rule_set_id


def test_a_desk_that_chose_no_rules_follows_each_release_and_the_cause_is_recorded(workspace, ship):
    assert is_shipped(rules.starter_rules().provenance)
    first, second = recorded(workspace), ship()
    assert live_rules(workspace, open_panel(workspace)).rule_set_id == second
    assert len(rows(workspace, "from raw.promotions")) == 1
    assert [recorded(workspace), recorded(workspace), ship()] == [second, second, recorded(workspace)]
    _, *causes = column(workspace, "select reason from raw.promotions order by seq")
    assert [each.partition(",")[0] for each in causes] == [
        f"This release of Teller ships new starter rules. They replace {old}" for old in (first, second)
    ]


def test_a_desk_that_rolled_back_stays(workspace, ship):
    first = recorded(workspace)
    ship()
    assert roll_back(workspace, "The old ones were better.") == first
    newest = ship()
    assert recorded(workspace) == first
    promote_rules(workspace, newest, "These will do.")
    assert recorded(workspace) == newest


def test_promoting_the_live_starter_rules_keeps_them(workspace, ship):
    first = recorded(workspace)
    for _ in range(2):
        promote_rules(workspace, first, "Keep these.")
    ship()
    assert (recorded(workspace), column(workspace, "select chosen from raw.promotions order by seq")) == (
        first,
        [False, True],
    )


def test_a_desk_that_steers_training_stays_until_it_stops(workspace, ship):
    steering = configured(workspace, training={"pin": ["passage_supports"]})
    first, second = recorded(steering), ship()
    assert [recorded(steering), recorded(workspace)] == [first, second]


def test_rules_that_suit_the_desks_own_questions_are_not_given_up_for_stand_ins(workspace, ship):
    (workspace.home / "questions.toml").write_text(SHIPPED_QUESTIONS.read_text())
    first = recorded(workspace)
    ship(version="of a wording that this desk lacks")
    assert recorded(workspace) == first
