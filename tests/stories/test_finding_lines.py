from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.publish.page import marked
from teller.stories.findings import listed, of_amendment, of_discrepancy
from teller.stories.records import Account, Amendment, Discrepancy, Excerpt

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


def excerpt(outlet, sentence, words):
    return Excerpt(Account(outlet, outlet, "", sentence, NOON, NOON, story_id="s"), sentence, words)


def test_a_corrected_age_is_quoted_with_its_years():
    before, after = (excerpt("Post", f"The {age}-year-old swam ashore.", age) for age in ("six", "five"))
    found = of_amendment(Amendment("figure", before, after), [], None, is_whole=True)
    assert found.summary == "Post changed “six-year-old” to “five-year-old”, and did not say so."


@pytest.mark.parametrize(
    ("sentence", "about", "quoted"),
    [
        ("{} fishing boats in the bay are adrift.", "", "12 fishing boats"),
        ("The bay has {} boats, tugs included.", "", "12 boats"),
        ("The fleet has shrunk to {}. Tugs are next.", "", "12"),
        ("{} sailors died.", "the number dead", "12"),
    ],
)
def test_a_discrepancy_says_what_is_counted(sentence, about, quoted):
    one, other = (excerpt(outlet, sentence.format(n), n) for outlet, n in (("Post", "12"), ("Radio", "21")))
    summary = of_discrepancy(Discrepancy("figure", about, "k", (one,), (other,)), None).summary
    assert summary.endswith(f": Post says “{quoted}”; Radio says “{quoted.replace('12', '21')}”.")


def test_a_denial_is_quoted_whole():
    one, other = (
        excerpt("Post", "The pier has shut.", ""),
        excerpt("Radio", "The pier has not shut.", "has not"),
    )
    assert of_discrepancy(Discrepancy("negation", "", "k", (one,), (other,)), None).summary == (
        "Outlets differ: Post says “The pier has shut”; Radio says “The pier has not shut”."
    )


@pytest.mark.parametrize(
    ("names", "words"), [("A", "A"), ("ABA", "A and B"), ("ABC", "A, B and C"), ("ABCD", "A, B and 2 others")]
)
def test_outlets_are_listed_once_and_briefly(names, words):
    assert listed(names) == words


def test_only_the_whole_figure_is_marked():
    assert marked("Of 112, 12 died & 12.5% fled", "12") == "Of 112, <mark>12</mark> died &amp; 12.5% fled"


@given(st.text("<>&a1 .\\"), st.text("<>&a1 .\\", max_size=3))
def test_marking_leaves_an_outlets_words_as_text(sentence, words):
    shown = marked(sentence, words)
    bare = str(shown).replace("<mark>", "").replace("</mark>", "")
    assert ("<" in bare, type(shown)(bare).unescape()) == (False, sentence)
