import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.claims.grouping import Grouper, entailment_judge, wording_of
from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
from teller.warehouse.claims import add_claims, wordings_near
from teller.warehouse.connection import transaction


def credulous(one, other):
    return True


def merged(one, other, judge=None):
    grouper = Grouper([], judge)
    return grouper.place(wording_of(one)) == grouper.place(wording_of(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The council spent £4m on roads.", "COUNCIL SPENT £4 MILLION ON ROADS"),
        ("Crime has fallen 12 per cent.", "Crime dropped 12%"),
        ("Twenty-five people didn’t vote in the U.S.", "25 people did not vote in the US."),
        ("More than 1,500 left on Sept. 3.", "Over 1500 left on September 3."),
        ("The fund has lost US$3.6 bln.", "Fund lost 3.6 billion US dollars"),
        ("It has two hundred and fifty staff.", "It has 250 staff."),
        ("No more than 48 500 voted.", "At most 48,500 voted."),
        ("Output grew −0.5%.", "Output grew -0.5 per cent."),
        ("A man has been charged.", "Man has been charged"),
    ],
)
def test_spelling_does_not_make_another_claim(one, other):
    assert merged(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("rose 1.5%", "rose 15%"),
        ("cost £4m", "cost £4bn"),
        ("cost £4m", "cost $4m"),
        ("was -3", "was 3"),
        ("went from 3 to 5", "went from 5 to 3"),
        ("hit more than 40", "hit fewer than 40"),
        ("rose 2%", "rose 2 percentage points"),
        ("doubled", "tripled"),
        ("rose on Monday", "rose on Tuesday"),
        ("rose in 2019", "rose in 2020"),
        ("rose last year", "rose this year"),
        ("rose in Austria", "rose in Australia"),
        ("rose in Leeds", "rose"),
        ("rose under Ann Lee", "rose under Ann Ray"),
        ("favoured Iran over Iraq", "favoured Iraq over Iran"),
        ("rose with vitamin A", "rose with vitamin D"),
        ("did rise", "didn't rise"),
        ("has ever risen", "has never risen"),
        ("grew –0.5%", "grew 0.5%"),
        ("was -2000", "was 2000"),
        ("cost US$4m", "cost A$4m"),
        ("cost £4 a week", "cost £4 a day"),
        ("hit no more than 40", "hit more than 40"),
        ("covers more than half of farms", "covers less than half of farms"),
        ("has errors", "had errors"),
        ("has advanced flaws", "had advanced flaws"),
        ("is wrong", "was wrong"),
        ("does not count", "did not count"),
        ("supports owners", "supported owners"),
        ("covers few farms", "covers a few farms"),
        ("gives little help", "gives a little help"),
        ("is a cause of debt", "is the cause of debt"),
        ("may rise", "will rise"),
        ("will rise", "rose"),
        ("covers all farms", "covers some farms"),
        ("rose before the vote", "rose after the vote"),
    ],
)
def test_a_figure_date_name_or_negation_keeps_claims_apart_whatever_the_model_says(one, other):
    frame = "The official index of regional farm prices and rural land rents {}."
    assert merged(frame.format(one), frame.format(f"really {one}"), credulous)
    assert not merged(frame.format(one), frame.format(other), credulous)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The mayor has cancer.", "The mayor had cancer."),
        ("Few people were injured.", "A few people were injured."),
        ("Grew –0.5%", "Grew 0.5%"),
        ("The girl has been missing.", "The girl had been missing."),
    ],
)
def test_a_small_word_or_sign_makes_two_claims(one, other):
    assert not merged(one, other, credulous)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Leeds council to close 40 rural schools", "Leeds council will close 40 rural schools."),
        ("Leeds council closes 40 rural schools", "Leeds council has closed 40 rural schools."),
        (
            "Police said 40 people were arrested in Leeds.",
            "Police said 40 people have been arrested in Leeds.",
        ),
        ("Leeds council may close 40 rural schools.", "Leeds council could close 40 rural schools."),
    ],
)
def test_a_restatement_is_left_to_the_judge(one, other):
    assert merged(one, other, credulous)


_FACTS = st.tuples(
    st.sampled_from(["Leeds", "York", "Niger", "Nigeria"]),
    st.sampled_from(["has", "has not"]),
    st.integers(1, 3) | st.integers(1, 10**7),
    st.sampled_from(["May", "June", "2020"]),
)


@given(st.lists(st.tuples(_FACTS, st.booleans()), max_size=25))
def test_claims_share_an_id_exactly_when_they_share_their_facts(drawn):
    grouper, ids = Grouper([], credulous), {}
    for (name, verb, figure, date), restyled in drawn:
        text = f"{name} {verb} closed {figure:{',' if restyled else ''}} rural schools since {date}"
        claim_id = grouper.place(wording_of(f"{text.upper()}." if restyled else text))
        assert ids.setdefault((name, verb, figure, date), claim_id) == claim_id
    assert len(set(ids.values())) == len(ids)


@given(st.text())
def test_any_text_has_an_identity_that_ignores_white_space(text):
    assert wording_of(text) == wording_of(f" {text.replace(' ', '  ')}\n")


def test_the_warehouse_gives_back_only_the_wordings_that_could_match(workspace):
    near, far = (wording_of(f"The flood destroyed {count} homes in Eastwick.") for count in (40, 14))
    with transaction(workspace) as db:
        add_claims(db, [(near, 1.0), (far, 1.0)])
        assert wordings_near(db, [wording_of("The flood wrecked 40 homes in Eastwick.")]) == [near]


def test_a_real_model_joins_a_paraphrase_and_parts_opposites():
    judge = entailment_judge(
        answerer(ModelSettings(kind="classifier", name="cross-encoder/nli-deberta-v3-xsmall"))
    )
    claim = "Leeds council approved the sale of 40 houses on Monday."

    assert merged(claim, "On Monday, Leeds council approved selling 40 houses.", judge)
    assert not merged(claim, "Leeds council rejected the sale of 40 houses on Monday.", judge)
