"""Rival figures, timelines of counts, and who else reports a claim. Every sentence is invented."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teller.embedding import Embedder
from teller.stories.discrepancies import discrepancies_in
from teller.stories.echoes import echoes_of
from teller.stories.records import Account, Said
from teller.stories.tallies import tallies_in

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
EMBED = Embedder("sentence-transformers/all-MiniLM-L6-v2").embed
FERRY = "Ferry capsizes off Port Alder, killing {}"
SINKING = "{} dead after ferry sinks near Port Alder"


def account(outlet, title, hours=0.0, text="", voice=""):
    at = NOON + timedelta(hours=hours)
    return Account(f"{outlet} {hours}", outlet, title, text, at, at, voice=voice)


def rivals(*accounts):
    found = discrepancies_in(accounts)
    return [{each.one[0].words, each.other[0].words} for each in found]


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (FERRY.format(12), SINKING.format(21), {"12", "21"}),
        (
            "Fossil of a sea dragon is sold for $8m to a museum",
            "Auction fetches $18m for sea dragon",
            {"$8m", "$18m"},
        ),
        (FERRY.format("at least 12"), SINKING.format(21), {"at least 12", "21"}),
        ("Norbank fined $4m over data leak", "Regulator fines Norbank $40m for data leak", {"$4m", "$40m"}),
        ("Norbank fined $4m over data leak", "Regulator fines Norbank $4bn for data leak", {"$4m", "$4bn"}),
        ("Cyclist Ida Marsh, 34, wins the tour", "Tour goes to 43-year-old Marsh", {"34", "43-year-old"}),
        ("Ida Marsh, poet of the north, dies at 81", "Poet Ida Marsh has died aged 78", {"81", "78"}),
        ("Norbank to cut 400 jobs in Leeds", "Norbank will axe 900 jobs at its Leeds office", {"400", "900"}),
        (
            "At least 9 people, including two pilots, were injured in the Alder air crash",
            "Alder air crash injures 30",
            {"At least 9", "30"},
        ),
        (
            "Alder council votes on Tuesday to close the library",
            "Alder council votes on Thursday to close library",
            {"Tuesday", "Thursday"},
        ),
        (
            "The Alder ferry captain was arrested at the harbour",
            "The Alder ferry captain was not arrested at the harbour",
            {"", "was not"},
        ),
    ],
)
def test_rival_facts_are_found(one, other, words):
    assert rivals(account("a", one), account("b", other)) == [words]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Norbank fined $5m over data leak", "Norbank fined $5.8m over data leak"),
        ("Norbank fined $324m over data leak", "Norbank fined $330m over data leak"),
        ("Norbank fined $4m over data leak", "Norbank fined £3m over data leak"),
        ("Norbank to cut 2,000 jobs", "Norbank to cut 2,295 jobs"),
        (FERRY.format("more than 10"), SINKING.format(21)),
        (FERRY.format("dozens"), SINKING.format(41)),
        (FERRY.format(12), "21 injured after ferry sinks near Port Alder"),
        (FERRY.format("five children"), SINKING.format(21)),
        (FERRY.format("20 children and one adult"), SINKING.format(21)),
        ("Skipper and four passengers killed as ferry sinks near Port Alder", SINKING.format(5)),
        ("Three more die after ferry sinks near Port Alder", SINKING.format(21)),
        ("Ferry sinks near Port Alder, where 80 died in 1994", SINKING.format(21)),
        ("Bus crash in Peru kills 12", "Bus crash in Nepal kills 21"),
        ("Missile strike on Kharkiv school kills 7", "Missile attacks on Kharkiv kill 14"),
        ("Ukrainian drone attacks on Russia kill 8", "Russian drone attacks on Ukraine kill 3"),
        (
            "Ida Marsh, 78, was found dead at her home",
            "A 26-year-old man was held over the death of Ida Marsh",
        ),
        ("One villager, two soldiers killed in Alder flood", "One person was killed in the Alder flood"),
        (
            "Peru offers $25m reward for cartel chief",
            "Peru offers more than $100m in rewards for cartel chiefs",
        ),
        ("The deficit grew $205 billion last year", "The deficit stood at $779 billion last year"),
        ("Prices were up 3.4% on the year", "Energy prices, down 1.5% in a month, were up 14.7% on the year"),
        ("Police say two suspects fired shots", "Police say one suspect surrendered after the shots"),
        ("Five takeaways from the Alder debate", "Six takeaways from the Alder debate"),
        ("Alder and Brook tied 1-1 at halftime of cup final", "Alder beat Brook 2-1 in cup final"),
        ("Mayor wants $70m more for the Alder dam", "Mayor has spent $37m on the Alder dam"),
        ("Alder dam burst late Monday, flooding farms", "Alder dam burst early Tuesday, flooding farms"),
    ],
)
def test_figures_that_can_both_be_right_are_left(one, other):
    assert not rivals(account("a", one), account("b", other))


@pytest.mark.parametrize(
    ("first", "second", "hours", "is_found"),
    [(12, 21, 1, True), (12, 21, 3, False), (12, 14, 1, False), (14, 12, 1, False), (14, 12, 3, True)],
)
def test_a_toll_may_grow_and_feeds_may_lag(first, second, hours, is_found):
    found = rivals(account("a", FERRY.format(first)), account("b", SINKING.format(second), hours))
    assert bool(found) == is_found


def test_an_edit_that_leaves_an_old_toll_is_given_longer():
    stale = replace(account("b", SINKING.format(12), -2), written_at=NOON + timedelta(hours=3))
    assert not rivals(account("a", FERRY.format(14)), stale)


@pytest.mark.parametrize(
    "missing",
    [
        "{} missing after ferry sinks near Port Alder",
        "Gas slows bid to rescue {} workers trapped in Alder mine",
    ],
)
def test_the_missing_may_be_found(missing):
    assert not rivals(account("a", missing.format(30)), account("b", missing.format(9), 5))


def test_one_voice_does_not_disagree_with_itself():
    assert not rivals(account("a", FERRY.format(12)), account("b", SINKING.format(21), voice="a"))


def test_an_outlet_that_has_come_round_no_longer_disagrees():
    accounts = account("a", FERRY.format(21)), account("b", SINKING.format(12))
    assert not rivals(*accounts, account("b", SINKING.format(21), 2))


def test_an_article_that_gives_both_figures_knows_them_for_two_things():
    both = account("b", "Norbank fined $40m over data leak", text="Its director was fined $4m over the leak.")
    assert not rivals(account("a", "Norbank fined $4m over data leak"), both)


def test_one_discrepancy_has_every_outlet_and_keeps_its_key():
    accounts = [account("a", FERRY.format(12)), account("b", SINKING.format(21), 0.1)]
    (first,) = discrepancies_in(accounts)
    accounts += [account("c", FERRY.format(21), 0.2), account("d", FERRY.format(40), 0.5)]
    (later,) = discrepancies_in(accounts[::-1])
    assert (later.key, later.about) == (first.key, "the number killed")
    assert [[each.account.outlet for each in side] for side in (later.one, later.other)] == [
        ["a"],
        ["b", "c"],
    ]


def timeline(*versions):
    return [(each.about, each.value) for each in tallies_in(versions)]


def test_a_timeline_has_only_counts_that_changed():
    first = account("a", FERRY.format(3), text="Nine people are missing. Three people died.")
    later = account("b", SINKING.format(12), 4, "Nine people are missing.")
    assert timeline(later, first) == [("killed", 3), ("killed", 12)]


def test_an_edit_is_a_point_only_if_it_changes_the_count():
    first = account("a", FERRY.format(3))
    edits = (
        replace(first, title=title, written_at=NOON + timedelta(hours=hours))
        for hours, title in ((1, SINKING.format(3)), (2, SINKING.format(8)))
    )
    assert timeline(first, *edits) == [("killed", 3), ("killed", 8)]


@pytest.mark.parametrize(
    "background",
    [
        "A ferry sinking off Port Alder killed 80 people in 1994.",
        "Last year a ferry sinking off Port Alder killed 8 people.",
        "Ferry accidents off Port Alder have killed 40 people since the war began.",
        "Two of the dead on the Port Alder ferry were children.",
    ],
)
def test_background_is_no_point_on_a_timeline(background):
    assert not timeline(account("a", FERRY.format(3)), account("b", "Ferry sinks", 2, background))


def test_an_area_keeps_its_first_unit():
    fire = "The Alder Ridge wildfire has burned {}"
    assert timeline(account("a", fire.format("400 acres")), account("b", fire.format("900 acres"), 5)) == [
        ("area burned", 400),
        ("area burned", 900),
    ]


CLAIM = "Norbank will close 40 branches in Wales on Monday to cut costs."


@pytest.mark.parametrize(
    ("claim", "sentence", "is_an_echo"),
    [
        (CLAIM, "To cut its costs, Norbank will shut 40 of its Welsh branches on Monday.", True),
        (CLAIM, "Norbank will close 14 branches in Wales on Monday to cut costs.", False),
        (CLAIM, "Norbank will close branches in Wales on Monday to cut costs.", False),
        (CLAIM, "Norbank will close 40 branches in Scotland on Monday to cut costs.", False),
        (CLAIM, "Norbank will close 40 branches in Wales on Friday to cut costs.", False),
        (CLAIM, "Norbank will not close 40 branches in Wales on Monday to cut costs.", False),
        (CLAIM, "Norbank will open 40 branches in Wales on Monday to cut costs.", False),
        (CLAIM, "Norbank denies it will close 40 branches in Wales on Monday to cut costs.", False),
        ("Peru imposes new tariffs on steel imports", "Peru to impose new tariffs on steel imports", False),
        ("Peru sues Chile over fishing rights at sea", "Chile sues Peru over fishing rights at sea", False),
        ("Ferry sinks in a storm, 12 people killed", "Ferry sinks in a storm, 12 people injured", False),
        ("2 killed as fishing boats collide off Alder", "Two fishing boats collide off Alder", False),
    ],
)
def test_an_echo_states_the_same_fact(claim, sentence, is_an_echo):
    accounts = [account("a", claim), account("b", "Business news", text=f"It rained. {sentence}")]
    found = echoes_of([Said("1", claim, outlet="a")], accounts, EMBED)
    assert [(key, each.sentence) for key, each in found] == [("1", sentence)] * is_an_echo


def test_odd_articles_raise_nothing():
    texts = ["", "7" * 200_000, "12 dead and " * 17_000, "12 dead. " * 22_000, "0 killed, -4% and $0."]
    accounts = [account(str(at), text, text=text) for at, text in enumerate(texts)]
    assert not discrepancies_in(accounts)
    assert not tallies_in(accounts)
    assert not echoes_of([Said("1", ""), Said("2", "77")], accounts, EMBED)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 60), st.integers(0, 9)), max_size=6))
def test_sides_are_quoted_word_for_word_in_any_order(reports):
    accounts = [
        replace(account(outlet, FERRY.format(toll), hours), article_id=str(at))
        for at, (outlet, toll, hours) in enumerate(reports)
    ]
    found = discrepancies_in(accounts)
    assert found == discrepancies_in(accounts[::-1])
    assert len(found) <= 1
    for each in found:
        quoted = (*each.one, *each.other)
        assert min(len(each.one), len(each.other)) > 0
        assert len({one.account.outlet for one in quoted}) == len(quoted)
        assert all(one.words in one.sentence == one.account.title for one in quoted)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            (
                "Teenager stabbed in Norby",
                "A 17-year-old boy was stabbed to death in Norby on Saturday night.",
            ),
            ("Arrest in Norby", "A 19-year-old man was arrested after a boy was stabbed to death in Norby."),
        ),
        (
            (
                "Norby couple win £3m on lottery",
                "Sue and Alan Birch from Norby have won £3 million on the lottery.",
            ),
            ("Norby plumber wins £1m on lottery", "Dave Noble, of Norby, has won £1 million on the lottery."),
        ),
        (
            (
                "Drink-driver banned for two years",
                "Sarah Webb, of Norby, was banned from driving for two years.",
            ),
            (
                "Drink-driver banned for three years",
                "Paul Grant, of Norby, was banned from driving for three years.",
            ),
        ),
    ],
)
def test_like_reports_of_other_people_do_not_differ(one, other):
    assert rivals(account("a", one[0], text=one[1]), account("b", other[0], 0.5, other[1])) == []


def test_the_rejection_of_a_claim_is_not_its_echo():
    claim = "The flu vaccine has killed 23 pensioners in Norby."
    rejection = "Doctors have rejected claims that the flu vaccine has killed 23 pensioners in Norby."
    assert echoes_of([Said("1", rejection, outlet="a")], [account("b", claim)], EMBED) == []
