from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.drafts.records import DraftText, Paragraph, Problem, Quote, Reference
from teller.drafts.weekdays import weekday_problems

TODAY = date(2026, 6, 15)  # a Monday


def problems(
    text: str, source: str = "", today: date = TODAY, published: datetime | None = None
) -> list[Problem]:
    references = [Reference("report", [Quote(source, "report")], published_at=published)] if source else []
    draft = DraftText([Paragraph(text)])
    found = [
        (at, each) for at, listed in weekday_problems(draft, references, today).items() for each in listed
    ]
    assert all(draft.sentences[at].text[each.start : each.end] == each.claimed for at, each in found)
    return [each for _, each in found]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("The inquest opened on {} 12 March 2024.", "Monday", "Tuesday"),
        ("Police were called on {} night, June 12.", "Saturday", "Friday"),
        ("Sentencing has been set for {}, Sept. 4.", "Monday", "Friday"),
        ("The fair will open on {} 9th January.", "Sunday", "Saturday"),
        ("She was last seen on {}, 20 December.", "Friday", "Saturday"),
        ("Polling day is 2 July, a {}.", "Tuesday", "Thursday"),
        ("December 25 falls on a {} this year.", "Monday", "Friday"),
        ("The fire broke out on {} 3 May last year.", "Friday", "Saturday"),
        ("The council meets on {} (18 June).", "Wednesday", "Thursday"),
        ("Rain fell on {}, June 13. It was the worst flood since 1971.", "Sunday", "Saturday"),
    ],
)
def test_a_weekday_is_checked_against_its_date(text, wrong, right):
    assert [(each.claimed, each.stated) for each in problems(text.format(wrong))] == [(wrong, right)]
    assert not problems(text.format(right))


@pytest.mark.parametrize(
    "text",
    [
        "The festival runs on Friday and Saturday, June 19 and 20.",
        "The shop opens every Sunday, 1 May to 30 September.",
        "She wrote in The Sun, 12 March 2024, that she would stand.",
        "In 1987 the town was hit twice. The first storm came on Friday, 16 October.",
        "He left on Tuesday 3 March that year.",
        "Officials said Monday June 30 is the deadline.",
        "The revolt began on Thursday, 23 February 1917.",
        "It opened on Monday 4 March, shut on Friday 8 March and reopened on Tuesday 2 April.",
    ],
)
def test_a_weekday_that_may_be_right_is_left_alone(text):
    assert not problems(text)


def test_an_assumed_year_is_named():
    [problem] = problems("Police were called on Saturday, June 12.")
    assert problem.in_words == "Taking the year to be 2026, 12 June was a Friday, not a Saturday."


def test_two_wrong_weekdays_are_not_excused_by_a_distant_year_that_fits_both():
    found = problems(
        "Curbs were eased on Wednesday 1 May and lifted on Saturday 1 June.", today=date(2027, 6, 15)
    )
    assert [each.stated for each in found] == ["Saturday", "Tuesday"]


def test_a_date_that_does_not_exist():
    [problem] = problems("Entries close on 31 September.")
    assert (problem.kind, problem.in_words) == ("date", "There is no 31 September: September has 30 days.")


def test_the_year_is_taken_from_a_reference():
    source = "The bridge was closed on 14 March 2019."
    assert not problems("The bridge shut on Thursday 14 March.", source)
    [problem] = problems("The bridge shut on Monday 14 March.", source)
    assert (problem.stated, problem.quote.text) == ("Thursday", source)


def test_a_draft_may_be_as_old_as_its_reference():
    published = datetime(2019, 3, 15, tzinfo=UTC)
    assert not problems("The bridge shut on Thursday 14 March.", "The bridge is shut.", published=published)


def test_a_weekday_alone_is_checked_against_the_date_in_a_reference():
    source = "Engineers closed the harbour bridge on 11 June after cracks were found in two piers."
    text = "Engineers closed the harbour bridge on {} after finding cracks in two piers."
    [problem] = problems(text.format("Friday"), source)
    assert (problem.claimed, problem.stated, problem.quote.text) == ("Friday", "Thursday", source)
    assert not problems(text.format("Thursday"), source)
    assert not problems(
        "Engineers said on Friday that cracks in two piers closed the harbour bridge.", source
    )
    assert not problems("The ferry to the harbour was full on Friday.", source)


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.integers(-110, 110), st.integers(1, 6))
def test_only_the_wrong_weekday_of_a_near_date_is_found(today, away, slip):
    day = today + timedelta(away)
    text = f"The hearing {'was' if away < 0 else 'will be'} on {{:%A}}, {day:%B} {day.day}."
    assert not problems(text.format(day), today=today)
    found = problems(text.format(day + timedelta(slip)), today=today)
    assert [each.stated for each in found] == [f"{day:%A}"]
