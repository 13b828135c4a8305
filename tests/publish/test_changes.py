from datetime import UTC, datetime

from teller.publish.changes import history_of
from teller.publish.lead import Lead
from teller.publish.page import is_said_in


def test_the_last_listed_change_of_a_claim_is_its_latest():
    oldest_first = [
        ("bridge", "unverified", "supported"),
        ("bridge", "contradicted", "supported"),
        ("pier", "supported", "unverified"),
        ("bridge", "supported", "unverified"),
    ]
    changes = [
        {"claim_id": each, "cause": "rules", "was": was, "became": became}
        for each, was, became in oldest_first
    ]
    assert Lead(changes=changes[::-1]).notable_changes == [changes[3], changes[1]]


def test_rulings_and_verdicts_are_in_one_order_of_time():
    first, ruled, last = (datetime(2025, 7, 15, hour, tzinfo=UTC) for hour in (1, 2, 3))
    claim = {
        "rulings": [{"ruled_at": ruled}],
        "verdict_history": [{"decided_at": last}, {"decided_at": first}],
    }
    assert [next(iter(each.values())) for each in history_of(claim)] == [last, ruled, first]


def test_an_outlets_own_words_are_given_when_the_claim_has_others():
    said = "The UK unemployment rate was 4.3% in 2024, the chancellor said."
    assert is_said_in("The UK unemployment rate was 4.3% in 2024.", said)
    assert not is_said_in("UK unemployment was 4.3% in 2024.", said)
