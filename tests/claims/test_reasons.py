"""News that mentions a falsehood loses only the sentences that repeat it."""

import pytest

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in

NEWS = "Officers raided 12 homes in Leeds."


def reasons(title, text, **article):
    return [each.reason for each in statements_in(ArticleText(title, text, **article))]


@pytest.mark.parametrize(
    "title",
    [
        "Housing reality check: rents are up 9% in Leeds",
        "Ferry Plan Gets A Reality Check: Costs Double",
        "Insurer says 4,000 claims last year were false",
        "Insurer says 12 claims last year were false",
        "Half of whiplash claims are bogus",
        "Watchdog finds that 40% of reports to its hotline were unfounded",
    ],
)
def test_an_idiom_or_a_count_of_false_claims_is_news(title):
    url = "https://a.example/news/" + "-".join(title.lower().replace(":", "").split()) + "/"
    assert reasons(title, NEWS, url=url) == [None, None]


@pytest.mark.parametrize(
    "title",
    [
        "Mayor returns to work, falsely claiming that the river is safe to drink",
        "Mayor opens ferry and falsely claims the river is safe to drink",
        "Mayor suspended for wrongly saying the river is safe to drink",
        "Mayor falsely claims the river is safe to drink as protests grow",
    ],
)
def test_news_with_a_falsehood_in_its_headline_loses_only_the_falsehood(title):
    text = (
        "The mayor returned to work on Monday.\n\n"
        "In a long speech to 400 guests the mayor called the river safe to drink.\n\n"
        f"The river is safe to drink, Lee said.\n\n{NEWS}"
    )
    assert reasons(title, text) == ["debunked", None, "debunked", "debunked", None]


def test_a_falsehood_that_is_not_quoted_sets_nothing_aside():
    text = "Acme, the target of baseless theories about the vote, filed a $2m lawsuit against Bay News."
    assert reasons("Acme files $2m lawsuit against Bay News", text) == [None, None]


def test_the_true_part_of_a_denial_may_be_repeated():
    text = "Acme filed a $2m lawsuit against Bay News over false claims that its machines switched votes."
    assert reasons("Acme files $2m lawsuit against Bay News", text) == [None, "debunked"]


@pytest.mark.parametrize(
    "text",
    [
        "The dam burst in 2020, Lee falsely claimed on a late radio show.",
        "Lee falsely claimed on Monday that the dam burst in 2020.",
        "Lee repeated false claims about the town, including that the dam burst in 2020.",
        "All 400 posts that say the dam burst in 2020 are false.",
        "Lee's 2020 claim, that the dam burst, was false.",
    ],
)
def test_a_falsehood_is_found_on_either_side_of_its_denial(text):
    assert reasons("The dam burst in 2020", text) == ["debunked", "debunked"]


@pytest.mark.parametrize(
    "title",
    [
        "Reality Check: Did the dam burst?",
        "BBC Reality Check: the dam",
        "Dam - reality check: did it burst?",
        "Mayor falsely claims that the dam burst",
        "Old video spreads online, falsely claiming that the dam burst",
        "These 5 viral claims are false",
    ],
)
def test_a_fact_check_is_still_set_aside_whole(title):
    assert reasons(title, NEWS)[-1] == "debunked"


def test_a_fact_checkers_own_site_needs_no_label():
    assert reasons("Team denies gift of cars", NEWS, url="https://newschecker.in/a/team")[-1] == "debunked"
    assert reasons("Team denies gift of cars", NEWS, url="https://a.example/newschecker.in/")[-1] is None
