from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from teller.stories.amendments import amendments_between, still_carried
from teller.stories.records import Account, Amendment

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


def account(text: str, title: str = "News from the town", hours: int = 0) -> Account:
    return Account("a", "Bugle", title, text, MONDAY, MONDAY + timedelta(hours=hours))


def amended(old: str, new: str) -> list[Amendment]:
    return amendments_between(account(old), account(new, hours=2))


def versions(edit: str) -> tuple[str, str]:
    """The two versions in "Rents rose [5|7]%"."""
    opening, _, rest = edit.partition("[")
    change, _, ending = rest.partition("]")
    old, new = change.split("|")
    return opening + old + ending, opening + new + ending


@pytest.mark.parametrize(
    ("edit", "kind", "before", "after"),
    [
        ("The scheme will reach [512,000|212,000] homes.", "figure", "512,000", "212,000"),
        ("The scheme will reach [212,000|512,000] homes.", "figure", "212,000", "512,000"),
        ("The bridge cost [$4m|$40m] to build.", "figure", "$4m", "$40m"),
        ("The bridge cost [$4m|£4m] to build.", "figure", "$4m", "£4m"),
        ("Council tax will rise by [4.9%|2.9%] in April.", "figure", "4.9%", "2.9%"),
        ("The poet has died aged [81|82].", "figure", "81", "82"),
        ("The arsonist was jailed for [five|eight] years over the fire.", "figure", "five", "eight"),
        ("The fire caused [£2m|£3m] of damage.", "figure", "£2m", "£3m"),
        ("At least [21|12] people died in the flood.", "figure", "21", "12"),
        ("[Mill fire kills six|Five killed in mill fire].", "figure", "six", "Five"),
        ("The firm [will cut 400|plans to shed 140] jobs at its Leeds plant.", "figure", "400", "140"),
        ("Mayor [Ann Clark|Ann Clarke] opened the school.", "name", "Ann Clark", "Ann Clarke"),
        ("Mayor [Ann William|Ann Williams] opened the school.", "name", "Ann William", "Ann Williams"),
        ("Mayor [Ann Lee|Ann Li] opened the school.", "name", "Ann Lee", "Ann Li"),
        ("The report was written by [Tom Reyes|Ann Okafor].", "name", "Tom Reyes", "Ann Okafor"),
        ("The vote was a farce, [Reyes said|Okafor stated] on Friday.", "name", "Reyes", "Okafor"),
        ("The plant is in [Austria|Australia].", "place", "Austria", "Australia"),
        ("The senator is from [Arizona|Nevada].", "place", "Arizona", "Nevada"),
        ("The school will open in [June|July].", "date", "June", "July"),
        ("The hall was built in [1974|1947].", "date", "1974", "1947"),
        ("The hearing is on [12 May|14 May].", "date", "12 May", "14 May"),
        ("The board [approved|did not approve] the merger.", "negation", "approved", "did not approve"),
        ("The driver [was not|was] insured.", "negation", "was not insured", "was insured"),
        ("The minister [has|has not] resigned.", "negation", "has resigned", "has not resigned"),
        ("Rents [rose|fell] by 4% last year.", "direction", "rose", "fell"),
        ("The treasurer [admitted|denied] the fraud.", "direction", "admitted", "denied"),
    ],
)
def test_a_changed_fact_is_a_correction(edit: str, kind: str, before: str, after: str) -> None:
    (found,) = amended(*versions(edit))
    assert (found.kind, found.before.words, found.after.words, found.notice) == (kind, before, after, None)


@pytest.mark.parametrize(
    "edit",
    [
        "The bridge cost [$5.6m|$5.6 million] to build.",
        "The bridge cost [$5m|$5.2m] to build.",
        "The bridge cost [£5m|$6.7m] to build.",
        "The scheme will reach [500,000|512,000] homes.",
        "The scheme will reach [more than 200|243] homes.",
        "The scheme will reach [hundreds of|640] homes.",
        "The road is [five miles|8 km] long.",
        "[Three|3] ships left the port.",
        "The talks pass [2|3] hours.",
        "The party took about [60|61]% of the vote.",
        "[Raid kills 16 in city market|Raids on city kill two, a day after market attack], officials say.",
        "A man was held at the [Reyes golf course with a knife|Dayton golf course with a knife hidden].",
        "[Two Ann Lees stand for the seat, as does a nurse|Ann Lee and her namesake stand for the seat].",
        "At least [12|21] people died in the flood.",
        "The death toll from the flood rose to [12|21].",
        "[Nine|Four] people are missing after the flood.",
        "The blast left [two dead and nine|three dead and eight] injured.",
        "Raids kill [ten people in 24 hours|six people] despite the truce.",
        "Crews have rescued [53|67] passengers from the ferry.",
        "The wildfire has burned [3,000|4,500] hectares.",
        "Rovers lead United [1-0|2-1] in the final.",
        "Acme shares [rose 14%|fell 3%] in early trading.",
        "A magnitude [6.4|6.1] earthquake struck the coast.",
        "The petition has [40,000|65,000] signatures.",
        "The city is shelled for the [8th|9th] consecutive night.",
        "The miners have been trapped for [12|14] hours.",
        "[Lee|Ann Lee] opened the school.",
        "[Bob|Robert] Lee opened the school.",
        "[The mayor|Ann Lee] opened the school.",
        "[Police|Interpol] seized the yacht at dawn.",
        "The march took place in [NYC|New York].",
        "The march took place in [Houston|Texas].",
        "The march took place in [Lyon|France].",
        "[Erdogan|Erdoğan] opened the bridge.",
        "The [Muslim|Islamic] charity opened a school.",
        "Rovers [defeats|beat] United in the final.",
        "The board [did not accept|rejected] the offer.",
        "Calm[| ,] not scared, say the volunteers.",
        "The council [will vote|voted] on the plan.",
        "The victim [has not been|has been] named.",
        "The firm [did not respond|responded] to a request for comment.",
        "The road is [|no longer ]closed.",
        "The suspect was [arrested|released] on Monday.",
        "The team is [Reyes and Okafor|Okafor and Reyes].",
        "[Spain meet Austria|Brazil meet Norway] in the next round of the cup.",
        "Rents rose by 4%.[| Wages rose by 2%.]",
    ],
)
def test_rewording_and_news_that_moves_on_are_not(edit: str) -> None:
    old, new = versions(edit)
    assert amended(old, new) == []
    assert amendments_between(account("", old), account("", new, 2)) == []


def test_an_outlets_suffix_and_a_live_page_are_left_alone() -> None:
    for edit in (
        "Rents rise again in the north - [AP News|Reuters]",
        "Floods live: [Reyes|Okafor] visits the town",
    ):
        old, new = versions(edit)
        assert amendments_between(account("", old), account("", new, 2)) == []


def test_a_daily_page_may_turn_to_the_next_day() -> None:
    old, new = versions("The pass is closed on [Monday|Tuesday].")
    assert amendments_between(account(old), account(new, hours=24)) == []


def test_a_fact_changed_in_headline_and_text_is_one_amendment() -> None:
    before = account("The council will spend £5 million on the pool.", "Pool to cost £5m")
    after = account("The council will spend £3 million on the pool.", "Pool to cost £3m", 2)
    (found,) = amendments_between(before, after)
    assert found.after.sentence == "Pool to cost £3m"


def test_a_surname_that_is_also_a_word_is_a_name() -> None:
    opening = "Ann Brown and Tom Green ran the shop. "
    (found,) = amended(opening + "Brown paid the fine.", opening + "Green paid the fine.")
    assert (found.before.words, found.after.words) == ("Brown", "Green")


@pytest.mark.parametrize(
    "note",
    [
        "Correction: An earlier version said that 12 people died in the flood.",
        "This story has been corrected to show that the toll is 21, not 12.",
        "This article originally said that 12 people died. We are sorry.",
        "This article was amended on 2 March 2026.",
    ],
)
def test_a_note_makes_a_rising_toll_a_correction(note: str) -> None:
    (found,) = amended(
        "In all, 12 people died in the flood.", f"In all, 21 people died in the flood.\n\n{note}"
    )
    assert (found.before.words, found.after.words, found.notice) == ("12", "21", note)


def test_a_note_about_a_name_leaves_a_rising_toll_an_update() -> None:
    old = "The flood killed 12 people. Mayor Ann Clark visited the town."
    new = "The flood killed 21 people. Mayor Ann Clarke visited the town. Correction: We misspelled her name."
    assert [each.kind for each in amended(old, new)] == ["name"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Correction: The hall is in Leeds.",) * 2,
        ("", "This story has been updated to add a comment."),
        ("", "She opposed an earlier version of the bill."),
        ("", "She opposed an earlier version of this bill."),
    ],
)
def test_only_a_new_admission_is_a_notice(old: str, new: str) -> None:
    (found,) = amended(f"The hall has 400 seats. {old}", f"The hall has 140 seats. {new}")
    assert found.notice is None


@pytest.mark.parametrize(
    ("edit", "text", "words"),
    [
        (
            "The scheme will reach [512,000|212,000] homes.",
            "Some 512,000 households are in the scheme.",
            "512,000",
        ),
        ("The scheme will reach [512,000|212,000] homes.", "The scheme covers 212,000 homes.", None),
        (
            "The scheme will reach [512,000|212,000] homes.",
            "The scheme covers 212,000 homes, not 512,000.",
            None,
        ),
        ("The scheme will reach [512,000|212,000] homes.", "Correction: the scheme had 512,000 homes.", None),
        ("The scheme will reach [512,000|212,000] homes.", "The film sold 512,000 tickets.", None),
        ("The bridge cost [$4m|$40m] to build.", "The new bridge had a price of $4 million.", "$4 million"),
        ("The flood killed [21|12] people.", "Floods leave 21 dead.", "21"),
        ("The flood killed [21|12] people.", "The flood injured 21 people.", None),
        ("Mayor [Ann Clark|Ann Clarke] opened the school.", "Ms Clark toured the school.", "Clark"),
        ("Mayor [Ann Clark|Ann Clarke] opened the school.", "Tom Clark toured the school.", None),
        ("Mayor [Tom Lee|Ann Lee] opened the school.", "Mayor Lee opened the school.", None),
        ("The board [approved|did not approve] the merger.", "Acme's board approves merger.", "approves"),
        ("The board [approved|did not approve] the merger.", "The board hasn't approved the merger.", None),
        ("Rents [rose|fell] by 4% last year.", "Rents climbed 4% over the year.", "climbed"),
        ("The school will open in [June|July].", "The school opens its doors in June.", "June"),
        ("The school will open in [June|July].", "The school's head retired in June.", None),
    ],
)
def test_who_still_carries_the_old_fact(edit: str, text: str, words: str | None) -> None:
    (amendment,) = amended(*versions(edit))
    found = still_carried(amendment, replace(account(f"It rained. {text}"), outlet="Post"))
    assert (found and (found.sentence, found.words)) == (words and (text, words))


@pytest.mark.parametrize(
    "text", ["", "7", "1 " * 100_000, "word " * 40_000, "Rents rose 4%. " * 13_000], ids=len
)
def test_odd_texts_are_harmless(text: str) -> None:
    (amendment,) = amended("The hall has 400 seats.", "The hall has 140 seats.")
    assert amendments_between(account(text, text), account(f"{text} Yes", "")) == []
    assert still_carried(amendment, account(text, "")) is None


_WORDS = st.sampled_from(
    ["Ann", "Lee", "not", "rose", "fell", "12", "$4m", "0", "killed", "in", "June", "Peru", ".", "1-0"]
)


@seed(1)
@settings(max_examples=60, deadline=None)
@given(st.lists(_WORDS, max_size=9), _WORDS, _WORDS, st.lists(_WORDS, max_size=4))
def test_excerpts_are_word_for_word(opening: list[str], one: str, other: str, ending: list[str]) -> None:
    old, new = (" ".join([*opening, each, *ending]) for each in (one, other))
    assert amended(old, old) == []
    for each in amended(old, new):
        assert each.before.words in each.before.sentence in old
        assert each.after.words in each.after.sentence in new
        still_carried(each, account(new))


def test_not_until_a_day_is_on_that_day():
    assert amended(*versions("Work on the new school would [not start until|start in] June.")) == []
