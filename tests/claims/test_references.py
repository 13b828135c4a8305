"""Claims that lean on their article get a name where it is sure, and otherwise rank lower."""

import pytest

from teller.claims.extraction import Extractor
from teller.claims.records import ArticleText
from teller.claims.settings import ClaimSettings
from teller.claims.statements import statements_in
from teller.text.references import loose_ends, relative_time


def last(text, title=""):
    return statements_in(ArticleText(title, text))[-1]


@pytest.mark.parametrize(
    ("claim", "leans"),
    [
        ("The bill passed by 234 votes to 193.", True),
        ("Police charged him with theft.", True),
        ("Ann Lee signed it on Friday.", True),
        ("Forty people live there.", True),
        ("Thirty nations have similar laws.", True),
        ("A day earlier, a gunman shot four people.", True),
        ("The offer for that post was made in 2009.", True),
        ("The mayor of Leeds cut 40 jobs.", False),
        ("Acme said it had cut 40 jobs.", False),
        ("After losing her job, Ann Lee sued Acme.", False),
        ("There are 40 schools in Leeds.", False),
        ("Acme is the largest employer in the world.", False),
        ("Spain's fires are the country's worst.", False),
    ],
)
def test_a_loose_end_is_noticed(claim, leans):
    assert bool(loose_ends(claim)) is leans


@pytest.mark.parametrize(
    ("words", "span"),
    [
        ("on Tuesday", "day"),
        ("last week", "week"),
        ("last year", "year"),
        ("in May", "year"),
        ("in May 2024", None),
    ],
)
def test_a_relative_date_is_noticed(words, span):
    assert relative_time(f"Rents fell {words}.") == span


def test_a_claim_that_stands_alone_is_chosen_before_one_that_does_not(scorer):
    extractor = Extractor(ClaimSettings(per_article=1), scorer)
    text = "Skies were grey. " * 25 + "The scheme cost £400. Repairs to Leeds Bridge cost £40."
    (statements,) = extractor.read([ArticleText("", text)])
    assert [each.claim for each in extractor.choose(statements)] == ["Repairs to Leeds Bridge cost £40."]


@pytest.mark.parametrize(
    ("before", "sentence", "claim"),
    [
        ("Mayor Ann Lee spoke.", "Lee cut 40 jobs.", "Ann Lee cut 40 jobs."),
        ("Tom Ray, 44, was held.", "Police charged Ray in May.", "Police charged Tom Ray in May."),
        ("Walt Disney opened a studio.", "Disney cut 40 jobs.", None),
        ("Mayor Ann Lee met Bob Lee.", "Lee cut 40 jobs.", None),
        ("Mayor Tom Ray spoke.", "Mrs Ray cut 40 jobs.", None),
        ("Mayor Ann Lee spoke.", "A senior Lee aide took £400.", None),
        ("Mayor Ann Lee spoke.", 'Banners read "Lee must go" in 40 streets.', None),
    ],
)
def test_a_surname_gets_its_first_name_only_if_it_is_that_persons(before, sentence, claim):
    assert last(f"{before} {sentence}").claim == (claim or sentence)
