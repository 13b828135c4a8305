"""What tells of the coverage is no claim, and nor are words whose speaker is unknown."""

import pytest

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in


def headline(title):
    return statements_in(ArticleText(title, ""))[0]


@pytest.mark.parametrize(
    "sentence",
    [
        "NPR's Ann Lee speaks with Tom Ray about the 40 homes lost in the flood.",
        "The BBC's political editor Ann Lee explains the £4m plan.",
        "As rents rise 9%, Al Jazeera asks whether caps work.",
        "Ann Lee reports from the flooded town.",
        "We look at the 40 homes lost in the flood.",
        "Here's what to know about the 9% fare rise",
        "Watch the moment that a dam burst in Eastwick",
        "Five takeaways from the mayor's budget",
        "Eastwick floods: What we know so far",
        "Eastwick floods: How 40 homes were lost",
        "Leeds vs York LIVE: County Cup final 2024",
        "Live coverage and text updates as Leeds play York.",
        "Movie Review: 'Floods' is a wet remake",
    ],
)
def test_a_signpost_is_set_aside(sentence):
    assert headline(sentence).reason == "signpost"


@pytest.mark.parametrize(
    "sentence",
    [
        "Ruritania's Ann Lee speaks with Tom Ray about a truce",
        "BBC asks court to dismiss £4m lawsuit",
        "Bloomberg takes 4% of the vote in Iowa",
        "Watchdog fines Acme £4m",
        "Test that found the outbreak was a false positive",
        "Reuters cuts 40 jobs in London",
        "Leeds vs York: Hosts win 2-0 in live televised final",
        "'Not true': Mayor took £40,000 in bribes",
    ],
)
def test_news_that_looks_like_one_stays_whole(sentence):
    assert (headline(sentence).claim, headline(sentence).reason) == (sentence, None)


@pytest.mark.parametrize(
    "form",
    [
        "LIVE: {}",
        "Eastwick floods live: {}",
        "‘A miracle’: {}",
        "{}, in photos",
        "{}: What to know",
        "{} – live",
    ],
)
def test_the_words_around_a_headline_go(form):
    news = "Crews rescued 40 people from the flood"
    statement = headline(title := form.format(news))
    assert (statement.claim, statement.reason) == (news, None)
    assert title[statement.sentence.start_offset : statement.sentence.end_offset] == news


def test_a_headline_that_goes_on_to_explain_a_story_asserts_nothing():
    assert headline("Garlic cures the flu in days: How the story spread").reason == "signpost"


@pytest.mark.parametrize(
    "text",
    [
        "He said rents fell 4%.",
        "Rents fell 4%, she said.",
        '"Rents fell 4%."',
        "Rents fell 4%, they added.",
        '"Rents fell 4%," he added, before leaving.',
    ],
)
def test_words_whose_speaker_is_unknown_are_not_held_against_the_outlet(text):
    (statement,) = statements_in(ArticleText("", text))
    assert (statement.speaker, statement.reason) == (None, "needs_context")


@pytest.mark.parametrize(
    "title", ["Who won and lost in the Tolby primaries", "Why the U.S. paid $2.2 billion for Norvik Motors"]
)
def test_a_headline_that_promises_an_answer_is_no_claim(title):
    assert headline(title).reason == "question"
