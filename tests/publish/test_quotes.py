from teller.publish.quotes import quoted

CLAIM = "Tolby council's debt tops £40 million."


def test_a_headline_is_quoted_when_it_has_the_fact_and_the_teaser_does_not():
    teaser = {"title": "Tolby council debt passes £40 million", "quote": "It comes after\nrates rose."}
    assert quoted(teaser, CLAIM) == "“Tolby council debt passes £40 million” … “It comes after rates rose.”"


def test_a_title_that_adds_nothing_is_not_quoted():
    assert quoted({"title": "Tolby council debt passes £40 million", "quote": CLAIM}, CLAIM) == f"“{CLAIM}”"
    assert quoted({"title": None, "quote": CLAIM}, CLAIM) == f"“{CLAIM}”"
