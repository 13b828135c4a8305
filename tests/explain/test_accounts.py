import re
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.evidence.timeliness import is_earlier_version
from teller.explain.accounts import account
from teller.explain.excerpts import excerpt, nearest_sentence
from teller.items import ClaimContext, Conflict, Item, Passage, Review
from teller.statistics.calculations import Calculation, Cell, Chart
from teller.text.explanations import bare_argument, is_no_answer
from teller.text.questions import may_answer

MAY = datetime(2025, 5, 3, tzinfo=UTC)
CLAIM = "Fares rose 9% last year."
AGAINST = Passage("a", "a", "Port", "The timetable is new. Fares rose 4% last year.", published_at=MAY)
BACKING = Passage("b", "b", "Gazette", CLAIM)
NINE_FOR_FOUR = Conflict("figure", "9%", "4%")


def told(status, stances, conflict=None, date=None):
    item = Item(CLAIM, (CLAIM,), tuple(each for each, _ in stances), context=ClaimContext(date=date))
    sides = {each.passage_id: stance for each, stance in stances}
    return account(item, SimpleNamespace(status=status, stances=sides, conflict=conflict, unanswered=False))


def test_a_dispute_gives_both_sides_and_says_that_it_is_open():
    assert told("disputed", [(AGAINST, "contradicts"), (BACKING, "supports")], NINE_FOR_FOUR) == (
        "Disputed: the claim says “Fares rose 9% last year”, but Port (3 May 2025) says “Fares rose 4% last "
        "year.” On the other side, Gazette (undated) says “Fares rose 9% last year.” Which source is "
        "right is not known."
    )


def test_an_old_source_is_said_to_be_old():
    words = told("contradicted", [(AGAINST, "contradicts")], NINE_FOR_FOUR, MAY.replace(month=12))
    assert words.endswith("things may have changed in the 7 months before the claim was made.")


def test_a_rating_is_given_as_the_checkers_and_not_as_tellers():
    rated = replace(AGAINST, review=Review(CLAIM, "Checkers", "Mostly false", "false"))
    assert told("contradicted", [(rated, "contradicts")], Conflict("rating", CLAIM, "Mostly false")) == (
        "Contradicted: the claim says “Fares rose 9% last year”, but Checkers (3 May 2025) rated it “Mostly "
        "false”. Teller goes by that rating, and has not checked the reasons for it."
    )


def test_a_calculation_is_given_with_its_working():
    cells = tuple(Cell("s", "Fares", None, *each, None, "Port") for each in (("2023", 100), ("2024", 104)))
    working = "From 100 to 104 is 4%.", cells, Chart("Fares", None, ())
    sums = replace(
        AGAINST, calculation=Calculation("change", "differs", "9%", "a rise of 4%", 4, "%", *working)
    )
    assert told("contradicted", [(sums, "contradicts")], NINE_FOR_FOUR) == (
        "Contradicted: the claim says “Fares rose 9% last year”, but figures from Port (3 May 2025) show a "
        "rise of 4%. They are for “Fares”, 2023 and 2024: From 100 to 104 is 4%. The source may yet revise "
        "its figures."
    )


@pytest.mark.parametrize(
    ("passage", "quoted"),
    [
        ("Did fares rise last year? No.", "Did fares rise last year? No."),
        ("Did fares rise 9% last year? Fares rose 4% over the year.", "Fares rose 4% over the year."),
    ],
)
def test_a_question_is_never_quoted_without_its_answer(passage, quoted):
    assert nearest_sentence(passage, "Fares rise 9% last year") == quoted


def test_a_bare_answer_that_holds_the_point_comes_with_its_question():
    passage = "What did fares rise by last year? 4%."
    assert nearest_sentence(passage, CLAIM, "4%") == passage


def test_a_sentence_of_a_usual_length_is_quoted_to_its_end():
    sentence = f"Fares rose 4% {'and so on ' * 10}but only on Sundays."
    assert excerpt(sentence, "4%", is_last=True) == f"“{sentence}”"


@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=80), st.data())
def test_an_excerpt_is_word_for_word_and_holds_the_point(words, data):
    words.insert(data.draw(st.integers(0, len(words))), "40%")
    inside = re.fullmatch("“(…?)(.*?)(…?)”", excerpt(text := " ".join(words), "40%"))
    assert "40%" in inside[2]
    assert inside[2] in text
    assert bool(inside[1] or inside[3]) == (inside[2] != text)


def test_an_argument_loses_its_own_wording_of_the_claim_and_its_closing_inference():
    draft = (
        "The evidence contradicts the claim that fares soared, because they rose 4%, suggesting a cover-up."
    )
    assert bare_argument(draft) == "The evidence contradicts the claim, because they rose 4%."


@pytest.mark.parametrize(
    ("reply", "is_none"),
    [("The evidence does not specify who.", True), ("The minister did not say who paid.", False)],
)
def test_a_reply_that_the_evidence_is_silent_is_no_answer(reply, is_none):
    assert is_no_answer(reply) == is_none


TEASER = replace(AGAINST, text="Commuters say that they were not asked.", title="Fares rose 4% last year")


def test_where_the_fact_is_in_the_headline_that_is_what_is_quoted():
    backing = replace(TEASER, title="Fares rose 9% last year")
    assert "Port (3 May 2025) says “Fares rose 9% last year”." in told("supported", [(backing, "supports")])
    assert "says “Fares rose 4% last year”." in told("contradicted", [(TEASER, "contradicts")], NINE_FOR_FOUR)


def test_a_source_that_was_found_is_not_said_to_be_missing():
    words = told("contradicted", [(AGAINST, "contradicts"), (BACKING, "neutral")], NINE_FOR_FOUR)
    assert words.endswith("What Gazette says of it did not count for either side.")


def test_an_unverified_claim_is_given_with_what_its_nearest_source_does_say():
    assert told("unverified", [(AGAINST, "neutral")]) == (
        "Unverified: Port (3 May 2025) touches on the subject, but no passage clearly takes a side. "
        "Port says “Fares rose 4% last year.”"
    )


@pytest.mark.parametrize(
    ("question", "text", "may"),
    [
        ("How many were hurt?", "Injuries are reported across the county.", False),
        ("How many were hurt?", "Fourteen people were hurt.", True),
        ("How many were hurt?", "Nobody was hurt.", True),
        ("What are the names of the people arrested?", "Seven people were arrested in a raid.", False),
        ("What are the names of the people arrested?", "Police arrested Ann Lee and her son.", True),
        ("Why did it close?", "It closed for repairs.", True),
    ],
)
def test_a_passage_cannot_answer_without_the_kind_of_thing_asked_for(question, text, may):
    assert may_answer(question, text) == may


def test_only_a_reworded_item_is_an_earlier_version():
    first = replace(TEASER, url="https://port.example/1", title="Storm damages eight homes on the coast road")
    later = replace(first, title="Storm damages 14 homes on the coast road", published_at=MAY.replace(hour=8))
    others = [
        replace(later, url="https://port.example/2"),
        replace(later, title="Ferry timetable for the summer"),
        replace(later, published_at=MAY.replace(day=20)),
    ]
    assert is_earlier_version(first, later)
    assert not any(is_earlier_version(first, each) for each in [first, *others])
    assert not is_earlier_version(later, first)
