import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.drafts.arithmetic import arithmetic_problems
from teller.drafts.records import DraftText, Paragraph, Problem

TODAY = date(2026, 6, 15)
CHOICE = re.compile(r"\{(.*)\|(.*)\}")


def lines_of(name: str) -> list[str]:
    lines = (Path(__file__).with_name("cases") / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


TWINS = lines_of("sums.txt")


def problems(text: str, today: date = TODAY) -> list[Problem]:
    draft = DraftText([Paragraph(text)])
    found = [(at, each) for at, listed in arithmetic_problems(draft, today).items() for each in listed]
    assert all(draft.sentences[at].text[each.start : each.end] == each.claimed for at, each in found)
    return [each for _, each in found]


def test_each_wrong_sum_is_found_once():
    wrong = [CHOICE.sub(r"\1", line) for line in TWINS if not line.startswith("?")]
    assert [text for text in wrong if len(problems(text)) != 1] == []


def test_correct_copy_is_left_alone():
    right = [CHOICE.sub(r"\2", line).removeprefix("? ") for line in TWINS]
    assert [text for text in [*right, *lines_of("sound_copy.txt")] if problems(text)] == []


@pytest.mark.parametrize(
    ("text", "claimed", "stated", "in_words"),
    [
        (
            "It went from 40 to 50, a rise of 20%.",
            "20%",
            "25%",
            "From 40 to 50 is a rise of 25% (10 ÷ 40), not 20%.",
        ),
        ("Complaints fell from 310 to 455.", "fell", "rose", "From 310 to 455 is a rise, not a fall."),
        (
            "At 61, she is nine years older than her 54-year-old deputy.",
            "nine years",
            "7 years",
            "The difference between 61 and 54 is 7 years, not nine years.",
        ),
        (
            "At 350,000, the figure was 30,000 above the forecast of 380,000.",
            "above",
            "below",
            "350,000 is less than 380,000, so “above” is the wrong way round.",
        ),
        ("Half of the 640 staff, or 160, will go.", "Half", "25%", "160 out of 640 is 25%, not half."),
        (
            "Together, the £40m for roads and £25m for rail come to £75m.",
            "£75m",
            "£65m",
            "The parts come to £65m (£40m + £25m), not £75m.",
        ),
        (
            "The £6m will be shared among 300 families, or £30,000 each.",
            "£30,000",
            "£20,000",
            "£6m ÷ 300 is £20,000, not £30,000.",
        ),
    ],
)
def test_a_problem_shows_its_sum(text, claimed, stated, in_words):
    [problem] = problems(text)
    assert (problem.kind, problem.claimed, problem.stated) == ("arithmetic", claimed, stated)
    assert problem.in_words == in_words


def test_years_ago_count_from_today_except_in_a_quotation():
    text = "The pit closed in 1984, 30 years ago."
    assert not problems(text, date(2014, 3, 1))
    assert [each.stated for each in problems(text)] == ["42 years"]
    assert not problems(f"“{text}”")


def millions(value: float) -> str:
    return f"£{value / 1e6:.1f}m"


def sums(less: int, more: int, error: float) -> list[str]:
    """Each figure is rounded by itself, from the true amounts. The result is then multiplied by `error`."""
    low, high = millions(less), millions(more)
    return [
        f"Sales rose from {low} to {high}, an increase of {error * 100 * (more - less) / less:.0f}%.",
        f"Sales were {low}, down {100 * (more - less) / more / error:.0f}% from {high} a year ago.",
        f"At {high}, the bill is {millions(error * (more - less))} above the forecast of {low}.",
        f"The {low} grant covers {100 * less / more / error:.0f}% of the {high} cost.",
        f"Together, the {low} for roads and {high} for rail come to {millions(error * (less + more))}.",
        f"The {high} will be shared among 340 families, or £{round(error * more / 340, -2):,.0f} each.",
    ]


@given(st.integers(5_000_000, 900_000_000), st.floats(1.01, 9))
def test_honest_rounding_is_never_accused(less, factor):
    assert [text for text in sums(less, round(less * factor), 1) if problems(text)] == []


@given(st.integers(10_000_000, 900_000_000), st.floats(1.4, 3), st.floats(1.3, 1.5))
def test_a_clearly_wrong_result_is_always_found(less, factor, error):
    assert [text for text in sums(less, round(less * factor), error) if not problems(text)] == []


@given(st.sampled_from(TWINS), st.data())
def test_odd_figures_raise_no_error(line, data):
    odd = st.sampled_from(["0", "-3", "0.0001", "1", "9" * 30, "half", "dozens", "2020", "5%", "Ⓝ"])
    problems(re.sub(r"\d[\d,]*", lambda _: data.draw(odd), CHOICE.sub(r"\1", line)))
