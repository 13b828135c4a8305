"""Whether a passage is about the same thing, and where it conflicts. The places and events are invented."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from teller.evidence.bearings import bearing_of
from teller.items import ClaimContext, Conflict, Passage

NOON = datetime(2025, 7, 15, 12, tzinfo=UTC)


def bearing(claim, text, hours_old=None, title=None, **context):
    published = None if hours_old is None else NOON - timedelta(hours=hours_old)
    if hours_old is not None:
        context.setdefault("date", NOON)
    return bearing_of(claim, ClaimContext(**context), Passage("p", "d", "wire", text, title, None, published))


def conflicts(*arguments, **keywords):
    return [each.conflict for each in bearing(*arguments, **keywords).corrections]


@pytest.mark.parametrize(
    ("claim", "text", "conflict"),
    [
        (
            "Tolby council spent £40m on the Harbour Bridge.",
            "Tolby council spent £14m on the Harbour Bridge.",
            ("figure", "£40m", "£14m"),
        ),
        (
            "Ada Quill was named conductor of the Tolby symphony orchestra.",
            "The Tolby symphony orchestra has named Bram Oduya as its conductor.",
            ("name", "Ada Quill", "Bram Oduya"),
        ),
        (
            "Norvik Motors opened a €2bn battery factory in Portugal.",
            "Norvik Motors opened a €2bn battery factory in Spain.",
            ("place", "Portugal", "Spain"),
        ),
        (
            "The Tolby lifeboat station was rebuilt in 1962.",
            "The Tolby lifeboat station was rebuilt in 1987.",
            ("date", "1962", "1987"),
        ),
        (
            "Tolby's harbour festival drew record crowds on Sunday.",
            "Tolby's harbour festival drew record crowds on Friday.",
            ("date", "Sunday", "Friday"),
        ),
        (
            "Norvaxin does not reduce the risk of stroke.",
            "Norvaxin reduces the risk of stroke in adults.",
            ("negation", "does not reduce the risk", "reduces the risk of stroke"),
        ),
        (
            "The inspector approved the Tolby quarry extension.",
            "The inspector rejected the Tolby quarry extension.",
            ("direction", "approved", "rejected"),
        ),
    ],
)
def test_the_point_of_conflict_is_named_in_the_words_of_each(claim, text, conflict):
    found = bearing(claim, text, hours_old=0)
    assert found.is_heard
    assert found.corrections[0].conflict == Conflict(*conflict)


def test_a_correction_changes_one_point_and_only_the_fact_that_has_it():
    claim = "The storm destroyed 400 homes in Tolby and cut power to the hospital."
    (correction,) = bearing(claim, "The storm destroyed 40 homes in Tolby.").to_confirm
    assert correction.corrected == "The storm destroyed 40 homes in Tolby."


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Wildfire spreads in Portugal", "Wildfire spreads in Spain"),
        ("Earthquake of magnitude 5.6 hits Peru", "Earthquake of magnitude 7.3 hits Mexico"),
        ("Ada Quill wins the marathon", "Bram Oduya wins the marathon"),
    ],
)
def test_a_like_event_is_no_conflict(claim, text):
    found = bearing(claim, text, hours_old=2)
    assert not found.is_heard
    assert not found.corrections


def test_a_name_that_the_article_repeats_is_its_subject_and_not_a_slip():
    claim = "Ada Quill was placed on the injured list by the Tolby Mariners."
    text = "Bram Oduya was placed on the injured list by the Tolby Mariners."
    assert conflicts(claim, text)[0] == Conflict("name", "Ada Quill", "Bram Oduya")
    assert not conflicts(claim, text, headline="Quill out for the season", lead=claim)


@pytest.mark.parametrize(
    ("context", "is_same"),
    [
        ({"place": "Lisbon"}, True),
        ({"place": "portugal"}, True),
        ({"place": "Madrid"}, False),
        ({"headline": "Night of unrest in Spain"}, False),
        ({}, True),
    ],
)
def test_a_claim_that_names_no_place_takes_its_articles(context, is_same):
    found = bearing(
        "Police arrested two people.", "Police arrested two people in Lisbon, Portugal.", **context
    )
    assert found.same_place == is_same


def test_a_claim_that_names_nobody_takes_its_articles_names():
    claim, text = "The company cut 300 jobs.", "Norvik Motors said the company cut 300 jobs."
    assert bearing(claim, text, headline="Hard times at Norvik Motors").same_subject
    assert not bearing(claim, text, headline="Hard times at Castell Foods").same_subject


def test_the_days_news_of_what_recurs_needs_a_passage_of_those_days():
    strike = "Drone attack kills four in Kyiv"
    assert bearing(strike, strike, hours_old=20).same_time
    assert not bearing(strike, strike, hours_old=24 * 8).same_time
    known = "The Tolby mill fire killed four people."
    assert bearing(known, known, hours_old=24 * 80).same_time


def test_a_year_that_is_only_a_bound_is_not_another_time():
    assert bearing("The Tolby pier opened after 1990.", "The Tolby pier opened in 1994.").same_time


@pytest.mark.parametrize(
    ("claim", "text", "hours_old"),
    [
        ("Ferry fire off Tolby kills 14", "Ferry fire off Tolby kills 9", 5),
        ("Ferry fire off Tolby kills 9", "Ferry fire off Tolby kills 14", -5),
        ("Ferry fire off Tolby kills 9", "Ferry fire off Tolby kills 14", 3),
        ("The missing Tolby climbers were found alive.", "The Tolby climbers have not been found yet.", 9),
        (
            "The Tolby economy grew by 1% in the spring.",
            "The Tolby economy will grow by 3% in the spring.",
            900,
        ),
        ("Tolby council passed a tax rise of 3%.", "Tolby council proposed a tax rise of 5%.", 200),
        (
            "Petition to save the Tolby lido gains over 17,000 signatures",
            "A petition to save the Tolby lido has more than 6,000 signatures.",
            75,
        ),
        ("The Tolby tunnel is open to lorries.", "The Tolby tunnel is closed to lorries.", 30),
    ],
)
def test_news_that_has_moved_on_is_no_conflict(claim, text, hours_old):
    assert not conflicts(claim, text, hours_old)


def test_a_toll_conflicts_on_its_own_day_and_when_it_shrinks_days_later():
    expected = [Conflict("figure", "9", "14")]
    claim, text = "The ferry fire off Tolby killed 9 people.", "The ferry fire off Tolby killed 14 people."
    assert conflicts(claim, text, 0, date=NOON.replace(hour=0)) == expected
    assert conflicts(claim, text, 24 * 5) == expected


def test_a_record_needs_less_of_the_claims_wording_than_another_piece_of_news():
    claim = "Councillors have voted to close two of the town's three libraries."
    text = "Members voted by seven to two to keep all three of the town's libraries open."
    first, *_ = bearing(claim, text, 140, "Minutes of the finance committee").corrections
    assert (first.conflict, first.is_plain) == (Conflict("direction", "close", "open"), True)
    assert not conflicts(claim, text, 140, "Council holds late sitting")


def test_headlines_days_apart_tell_of_two_events():
    claim = "Falling Danube forces shutdown of Romania's sole nuclear plant"
    other = "Falling Danube forces shutdown of Hungary's only nuclear plant"
    assert conflicts(claim, other, 3, other)
    assert not conflicts(claim, other, 24 * 14, other)


def test_the_largest_of_many_does_not_conflict_with_their_total():
    claim = "Tolby council is paying traders refunds of up to £2,000."
    assert not conflicts(claim, "Tolby council is paying traders £900,000 in refunds.")
    assert conflicts(claim, "Tolby council is paying traders refunds of up to £20,000.")


def test_a_headline_that_drops_a_decimal_gives_no_other_figure():
    assert not conflicts("Norvik Motors paid $5.6m in damages.", "Norvik Motors pays $5m in damages", 1)


@pytest.mark.parametrize(
    ("text", "asserts"),
    [
        ("Norvik Motors has closed its Tolby plant.", True),
        ("Norvik Motors has closed its Tolby plant, the labour ministry said.", True),
        ("Norvik Motors has closed its Tolby plant, but denies that it broke the law.", True),
        ("Has Norvik Motors closed its Tolby plant? Yes, in May.", True),
        ("Norvik Motors has reportedly closed its Tolby plant.", False),
        ("Workers fear that Norvik Motors has closed its Tolby plant.", False),
        ("A union alleges that Norvik Motors has closed its Tolby plant.", False),
        ("Norvik Motors denies it has closed its Tolby plant.", False),
        ("Ada Quill says Norvik Motors has closed its Tolby plant.", False),
        ("Norvik Motors has closed its Tolby plant: report", False),
        ("Norvik Motors may have closed its Tolby plant", False),
        ("Has Norvik Motors closed its Tolby plant?", False),
        ("Norvik Motors has closed its Tolby plant, per reports", False),
        ("Danish media: Norvik Motors has closed its Tolby plant", False),
        ("Norvik Motors Might Have Closed Its Tolby Plant", False),
        ("Fake news: Norvik Motors has closed its Tolby plant", False),
        ("Story that Norvik Motors has closed its Tolby plant is completely false", False),
        ("Norvik Motors has not closed its Tolby plant: it's a hoax", True),
        ("Norvik Motors has closed its Tolby plant, which was made up of three sheds.", True),
    ],
)
def test_reporting_is_not_asserting(text, asserts):
    assert bearing("Norvik Motors has closed its Tolby plant.", text).asserts == asserts


def test_an_allegation_bears_out_a_report_of_the_allegation():
    text = "A union alleges that Norvik Motors has closed its Tolby plant."
    assert bearing("Norvik Motors is accused of closing its Tolby plant.", text).asserts


def test_an_alleged_figure_is_no_conflict():
    assert not conflicts(
        "Norvik Motors cut 300 jobs in Tolby.", "Norvik Motors reportedly cut 900 jobs in Tolby."
    )


def test_any_words_give_conflicts_that_quote_both_texts():
    pool = """Tolby Spain Portugal Quill the not never rose fell 14 40% £3m 1987 Monday killed and but as says
        reportedly was has opened closed , ; . ? " ( é 🙂 in of no""".split()  # noqa: SIM905
    chance, found = random.Random(0), 0
    for _ in range(300):
        words = chance.choices(pool, k=chance.randint(1, 14))
        other = [chance.choice(pool) if chance.random() < 0.15 else word for word in words]
        claim, text = " ".join(words), " ".join(other)
        for conflict in conflicts(claim, text):
            found += 1
            assert conflict.claimed in claim
            assert conflict.stated.rstrip("…") in text
            assert conflict.claimed.strip()
            assert conflict.stated.strip()
    assert found > 20


def test_another_days_news_in_other_words_is_another_story():
    claim = "The Tolby councillor is on trial in Norvik after being accused of two counts of tax fraud."
    other = "Actor cleared by Norvik jury of fraud"
    assert bearing(claim, other, 5, headline="Councillor denies charges").same_subject
    assert not bearing(claim, other, 100, headline="Councillor denies charges").same_subject


def test_a_passage_without_the_name_that_a_claim_opens_with_is_about_someone_else():
    claim = "Ada Quill checked into a Tolby clinic on medical advice."
    assert not bearing(claim, "Bram Oduya has checked into rehab in Tolby.").same_subject
    assert bearing(claim, "Quill has checked into rehab in Tolby.").same_subject


def test_only_a_record_conflicts_loosely_with_an_articles_claim():
    claim = "The Tolby harbour dredger was scrapped by its Norvik owners last winter."
    text = "The Tolby harbour dredger still clears silt for the Norvik ferry each spring."

    def is_loose(**keywords):
        return any(each.is_loose for each in bearing(claim, text, **keywords).corrections)

    assert is_loose()
    assert is_loose(title="Harbour board minutes", headline="Dredger gone")
    assert not is_loose(headline="Dredger gone")


MIDNIGHT = NOON.replace(hour=0)


@pytest.mark.parametrize(
    ("claim", "text", "is_conflict"),
    [
        (
            "A helicopter crash in Tolby killed seven people.",
            "Six people were killed in a Tolby crash.",
            False,
        ),
        (
            "Missile strikes on Tolby killed 17 people.",
            "At least six people were killed in Tolby strikes.",
            False,
        ),
        ("A helicopter crash in Tolby killed 40 people.", "14 people were killed in a Tolby crash.", True),
        (
            "A helicopter crash in Tolby killed seven people.",
            "A helicopter crash in Tolby killed six people.",
            True,
        ),
    ],
)
def test_a_toll_with_a_day_and_no_hour_may_drift(claim, text, is_conflict):
    assert bool(conflicts(claim, text, 0, date=MIDNIGHT)) == is_conflict


def test_an_undated_denial_that_holds_for_now_is_no_conflict():
    claim = "Ada Quill has been formally charged in Tolby."
    assert not conflicts(claim, "As of Tuesday, Ada Quill has not been formally charged in Tolby.", date=NOON)
    assert conflicts(claim, "Ada Quill has not been formally charged in Tolby.", date=NOON)


def test_a_figure_conflicts_only_where_the_figure_itself_is_asserted():
    claim = "Ada Quill's move from Tolby Rovers to Norvik City is worth £60m."
    text = "Ada Quill joins Norvik City from Tolby Rovers in a move {} £51m."
    assert conflicts(claim, text.format("worth"), 0)
    assert not conflicts(claim, text.format("understood to be worth"), 0)
    assert conflicts(
        "Tolby College agreed to pay £35m over mishandled donated remains.",
        "Tolby College agreed to pay £53m to families who alleged it mishandled donated remains.",
        0,
    ) == [Conflict("figure", "£35m", "£53m")]


@pytest.mark.parametrize(
    ("text", "is_asserted"),
    [
        ("The ONS said unemployment in Tolby rose.", True),
        ("The ministry reports that unemployment in Tolby rose.", True),
        ("The Bugle reports that unemployment in Tolby rose.", False),
        ("Unemployment in Tolby rose, the Bugle understands", False),
    ],
)
def test_an_agencys_word_is_asserted_and_an_outlets_is_not(text, is_asserted):
    assert bearing("Unemployment in Tolby rose.", text).asserts == is_asserted


def test_a_given_town_is_not_another_town_of_its_country():
    claim, text = (
        "Several people were hurt at a school.",
        "Several people were hurt at a school in {}, Sweden.",
    )
    assert bearing(claim, text.format("Tolby"), place="Tolby, Sweden").same_place
    assert not bearing(claim, text.format("Norvik"), place="Tolby, Sweden").same_place


def test_a_swapped_winner_is_named_and_no_name_runs_over_a_full_stop():
    assert conflicts(
        "Pakistan beat England by an innings and 103 runs in the first Test.",
        "England thrash Pakistan by an innings and 103 runs in first Test. Bram Oduya's side won.",
        0,
    ) == [Conflict("name", "Pakistan beat England", "England thrash Pakistan")]


def test_the_stated_figure_is_the_exact_one():
    assert conflicts(
        "Tolby College to pay £35 million over morgue scandal",
        "Tolby College to pay millions over morgue scandal. Tolby College has agreed to pay £53 million.",
        0,
    ) == [Conflict("figure", "£35 million", "£53 million")]


def test_a_question_that_is_answered_no_denies_what_it_asks():
    claim = "Norvaxin cures measles in children."
    found = bearing(claim, "Does Norvaxin cure measles? No. Trials are still under way.").corrections[0]
    assert (found.conflict.kind, found.conflict.stated) == ("negation", "Does Norvaxin cure measles? No")
    assert found.is_plain
    other = conflicts(claim, "Does Norvaxin cause drowsiness? No. It is taken for measles.")
    assert "negation" not in [each.kind for each in other]


def test_an_end_date_conflicts_only_with_another_end_date():
    claim = "Ada Quill agrees a new four-year contract as Tolby coach through 2030 World Cup"
    text = "Ada Quill agrees to a new four-year contract as Tolby coach {}."
    assert not conflicts(claim, text.format("after a last-16 finish at World Cup 2026"), 1)
    assert conflicts(claim, text.format("through the 2034 World Cup"), 1)


def test_a_rewording_swaps_like_for_like():
    claim = "Scientists certain a Norvik rocket crashed into the moon"
    assert not conflicts(
        claim, "Why scientists are thrilled that a Norvik rocket has crashed into the Moon.", 3
    )


def test_a_quoted_conflict_does_not_stop_inside_a_phrase():
    claim = "Three children have died in the Tolby measles outbreak."
    found = conflicts(claim, "Nine children caught measles in the Tolby outbreak, and nobody has died.")
    assert Conflict("negation", "have died", "nobody has died") in found
