"""Which two passages are read as one. The places and events are invented."""

from datetime import UTC, datetime, timedelta

import pytest

from teller.evidence.retrieval import Hit, item_of
from teller.items import Passage

CLAIM = "A Norvik fossil was sold for £40,000 in Tolby."
PRICE, SALEROOM = "A Norvik fossil was sold for £40,000.", "The Norvik fossil was sold at auction in Tolby."


def pair(*texts, days_between=0):
    first = datetime(2025, 7, 15, 12, tzinfo=UTC)
    passages = [
        Passage(f"p{n}", f"d{n}", "wire", text, published_at=first + timedelta(days=n * days_between))
        for n, text in enumerate(texts)
    ]
    return [each.text for each in item_of(CLAIM, [Hit(each, 0.9, 1.0) for each in passages]).pair]


def test_each_of_a_pair_adds_words_of_the_claim():
    assert pair(PRICE, "Norvik has a fossil museum.", SALEROOM) == [PRICE, SALEROOM]


@pytest.mark.parametrize(
    "texts",
    [
        [PRICE],
        [CLAIM, SALEROOM],
        ["A Norvik fossil was sold.", SALEROOM],
        [PRICE, SALEROOM, "A Norvik fossil was sold for £40,000 in Portugal."],
    ],
    ids=["alone", "one has it all", "neither has the figure", "a third conflicts"],
)
def test_there_is_no_pair(texts):
    assert pair(*texts) == []


def test_passages_days_apart_are_no_pair():
    assert pair(PRICE, SALEROOM, days_between=5) == []


def test_two_events_that_share_only_their_place_are_not_read_as_one():
    claim = "The paintings of two sisters were recovered from a cellar in Norway."
    texts = (
        "A stolen bicycle was recovered from a cellar in Norway.",
        "Two sisters showed paintings in Norway.",
    )
    hits = [Hit(Passage(f"p{n}", f"d{n}", "wire", text), 0.9, 1.0) for n, text in enumerate(texts)]
    assert len(item_of(claim, hits).heard) == 2
    assert item_of(claim, hits).pair == ()


def test_a_title_that_is_nearly_the_claim_is_read_with_its_text():
    title, text = "Tolby pupils defy floods to mark exam results", "Pupils in Tolby defy floods to end exams."
    passage = Passage("p", "d", "wire", text, title=title)
    assert passage.as_read("Tolby pupils defy floods to celebrate exam results") == f"{title}. {text}"
    assert passage.as_read("The county's pupils had their best results in a decade") == text
