import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in
from teller.evidence.copied_claims import is_copied_claim

FIRST = "The island ferry carried 212,000 passengers last year, the most in the history of the crossing."
SECOND = "Harbour master Ann Lee did not raise fares in 2024, and the council approved a second boat."
THIRD = "The pier at Marwick will close for six weeks, engineers said."
REPORT = f"Ferry has its busiest year on record\n\n{FIRST} {SECOND} {THIRD}"


def copied(title, text, document=REPORT):
    """For each claim that is really taken from the article, whether it is a copy."""
    claims = [each.claim for each in statements_in(ArticleText(title, text))]
    return [is_copied_claim(claim, f"{title}\n\n{text}", document) for claim in claims]


def test_a_reprint_copies_every_claim():
    assert copied("Ferry has its busiest year on record", f"{FIRST} {SECOND} {THIRD}") == [True] * 4


def test_a_headline_of_its_own_is_checked_though_the_story_is_copied():
    assert copied("Island ferry carried 500,000 passengers last year", FIRST) == [False, True]
    assert copied("Island ferry had its worst year", FIRST) == [False, True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ann Lee", "Tom Ray"),
        ("did not raise", "did raise"),
        ("did not raise", "raised"),
        ("2024", "2023"),
        ("approved", "rejected"),
        ("approved", "never approved"),
        ("second", "third"),
        ("Harbour master", "Former harbour master"),
    ],
)
def test_only_the_changed_sentence_of_a_reprint_is_checked(old, new):
    assert copied("", f"{FIRST} {SECOND.replace(old, new)} {THIRD}") == [True, False, True]


@given(st.integers(1, 10**7).filter(lambda number: number != 212_000))
def test_any_other_figure_is_a_change(number):
    assert copied("", FIRST.replace("212,000", f"{number:,}")) == [False]


@pytest.mark.parametrize(
    ("story", "original"),
    [
        ("Lee beat Ray in the final on the island.", "Ray beat Lee in the final on the island."),
        (
            "The council passed the budget for the ferry.",
            "The council failed to pass the budget for the ferry.",
        ),
        ("The pier will close for six weeks.", "The pier may close for six weeks."),
    ],
)
def test_a_swap_or_a_lost_qualifier_is_a_change(story, original):
    assert copied("", story, original) == [False]


@pytest.mark.parametrize(
    "story",
    [
        f"LONDON (Reuters) - {FIRST}",
        f"WIRE - {FIRST}",
        "The island ferry carried 212,000 passengers last year.",
        "The ferry carried 212000 passengers last year, the most in the history of the crossing.",
        "The pier at Marwick will close for six weeks, engineers said on Tuesday.",
    ],
)
def test_a_lightly_edited_wire_sentence_is_still_a_copy(story):
    assert copied("", story) == [True]


@pytest.mark.parametrize(
    "story",
    [f"“{FIRST}”", f'"{FIRST[:-1]}," the port said.', f"According to the port's report, t{FIRST[1:]}"],
)
def test_a_sentence_that_is_quoted_or_credited_is_checked(story):
    assert copied("", story) == [False]


def test_a_quotation_that_the_wire_also_quotes_is_a_copy():
    wire = f'"{FIRST[:-1]}," the port said.'
    assert copied("", wire, wire) == [True]


def test_a_claim_with_names_and_dates_filled_in_is_traced_to_its_sentence():
    story = f"{FIRST} It ran 40 extra sailings on Tuesday."
    claim = "The island ferry ran 40 extra sailings on 8 July 2025."
    assert is_copied_claim(claim, story, story)
    assert not is_copied_claim(claim, story, story.replace("40", "14"))


@given(st.text(max_size=200), st.text(max_size=200), st.text(max_size=200))
def test_no_text_raises(claim, article, document):
    assert is_copied_claim(claim, article, document) in (True, False)
