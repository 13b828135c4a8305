from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teller.embedding import Embedder
from teller.hashing import content_hash
from teller.stories.beats import beats_of
from teller.stories.grouping import WINDOW, place
from teller.stories.records import Account, Said
from teller.stories.settings import BeatSettings
from teller.text.credits import agency_credited
from teller.text.watch_lists import WatchList
from tests.conftest import NOW

KEPT = {}
CRASH = "Bus crash kills 12 near Dunmore|Twelve people died when a bus left the road near Dunmore on Monday."
COACH = "21 dead as coach overturns outside Dunmore|A coach overturned near Dunmore, killing 21 passengers."
TOLL = "Dunmore bus crash toll rises to 15|Three more people have died after Monday's bus crash near Dunmore."
LYON = "Bus crash kills 12 near Lyon|Twelve people died when a bus left the road near Lyon."
BRIDGE = "Mayor Ann Lee opens new bridge in Dunmore|Mayor Ann Lee opened the Harbour Bridge to traffic."
WIRE = (
    "A ferry carrying 116 people ran aground off Skerry Island early on Monday, and lifeboat crews worked "
    "through heavy fog to bring everyone ashore, the coastguard said. The vessel was taking on water at noon."
)


def embed(texts):
    if missing := [text for text in texts if text not in KEPT]:
        KEPT.update(
            zip(missing, Embedder("sentence-transformers/all-MiniLM-L6-v2").embed(missing), strict=True)
        )
    return np.array([KEPT[text] for text in texts])


def account(outlet, article, hours=0):
    at = NOW + timedelta(hours=hours)
    return Account(outlet, outlet, *article.split("|"), at, at)


def placed(*accounts):
    return place(accounts, [], embed)


def stories(*accounts):
    return len({each.story_id for each in placed(*accounts)})


@pytest.mark.parametrize(
    ("one", "other", "hours"),
    [
        (CRASH, COACH, 1),
        (CRASH, TOLL, 50),
        ("Actor John Marsh dies at 84|", "Tributes for John Marsh|Friends recall the actor, dead at 84.", 2),
        (
            "Factory blast kills 12 and injures 30|A Dunmore chemical works blew up. 400 homes were cleared.",
            "Dunmore explosion leaves 21 dead|A chemical plant blast hurt 45, and 650 homes were cleared.",
            1,
        ),
    ],
)
def test_one_event_is_one_story_though_its_figures_differ(one, other, hours):
    assert stories(account("a", one), account("b", other, hours)) == 1


@pytest.mark.parametrize(
    ("one", "other", "hours"),
    [
        (CRASH, LYON, 1),
        ("Earthquake kills 12 in Peru|", "Earthquake kills 12 in Turkey|", 1),
        ("Israeli attack on Gaza kills six|", "Israeli attack on Lebanon kills four|", 2),
        (BRIDGE, "Dunmore library to close for repairs|The roof leaks, Mayor Ann Lee said.", 1),
        (
            "Russian strikes kill 4 in Kharkiv|Russian drones killed four people in Kharkiv on Monday.",
            "Russian attack on Kharkiv kills 7|Russian missiles killed seven people in Kharkiv on Tuesday.",
            24,
        ),
        ("|", "|", 0),
    ],
)
def test_like_events_stay_apart(one, other, hours):
    assert stories(account("a", one), account("b", other, hours)) == 2


def test_a_daily_item_does_not_snowball():
    assert stories(*(account(str(day), CRASH, 24 * day) for day in range(12))) == 3


def test_a_story_is_named_for_its_first_article_and_an_edit_stays_in_it():
    earlier = placed(account("a", CRASH, 5), account("b", BRIDGE))
    late, edit = place([account("c", COACH), account("a", BRIDGE, 5)], earlier, embed)
    assert late.story_id == edit.story_id == content_hash("story/1", "a")


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.integers(0, 200), st.sampled_from([CRASH, COACH, TOLL, LYON, BRIDGE])), max_size=8)
)
def test_batches_do_not_change_the_stories(drawn):
    accounts = [account(str(at), article, hours) for at, (hours, article) in enumerate(sorted(drawn))]
    singly = []
    for each in accounts:
        earlier = [other for other in reversed(singly) if each.published_at - other.published_at <= WINDOW]
        singly += place([each], earlier, embed)
    assert singly == placed(*accounts)


@pytest.mark.parametrize("text", ["7 " * 100_000, "By " + "Aa " * 70_000, '"' * 200_000], ids=len)
def test_odd_text_is_placed(text):
    assert all(each.story_id for each in placed(account("a", f"{text}|{text}"), account("b", f"|{text}")))


def test_copies_and_light_rewrites_are_one_voice():
    rewritten = WIRE.replace("116", "120").replace("early on", "on").replace("at noon", "by midday")
    own = "Lifeboats rescued all 116 passengers from a ferry aground off Skerry Island on Monday."
    texts = {"a": WIRE, "b": rewritten, "c": own, "d": f"LERWICK (AP) — {own}"}
    accounts = [account(outlet, f"Ferry runs aground|{text}") for outlet, text in texts.items()]
    assert [each.voice for each in placed(*accounts)] == ["a", "a", "c", "Associated Press"]


def test_a_shared_quotation_is_not_a_copy_and_a_long_headline_is():
    title = "Ferry carrying 116 people runs aground in fog off Skerry Island"
    quoting = account("a", f"Ferry aground|“{WIRE}” So said the minister.")
    also = account("b", f"Ferry runs aground|The minister told MPs: “{WIRE}”")
    voices = placed(quoting, also, account("c", f"{title}|"), account("d", f"{title}|All are safe."))
    assert len({each.story_id for each in voices}) == 1
    assert [each.voice for each in voices] == ["a", "b", "c", "c"]


@pytest.mark.parametrize(
    ("text", "agency"),
    [
        ("DAYTON, Ohio (AP) — A dam burst.", "Associated Press"),
        ("A caption\nLONDON/PARIS, July 3 (Reuters) - A dam burst.", "Reuters"),
        ("Lima (AFP) – A dam burst.", "AFP"),
        ("By The Associated Press\nA dam burst.", "Associated Press"),
        ("By The Associated Press. A dam burst.", "Associated Press"),
        ("By ANN LEE and TOM ROE, Associated Press\nA dam burst.", "Associated Press"),
        ("By Ann Lee, AP Business Writer\nA dam burst.", "Associated Press"),
        ("Ann Lee | Reuters\nA dam burst.", "Reuters"),
        ("A dam burst. (Reuters)", "Reuters"),
        ("A dam burst.\nCopyright 2025 The Associated Press. All rights reserved.", "Associated Press"),
        ("A dam burst.\nThe Associated Press contributed to this report.", None),
        ("A dam burst, an engineer told Reuters.", None),
        ("The Associated Press (AP) - a news agency - cut jobs.", None),
        ("The Palestinian Authority (PA) President spoke.", None),
        ("The dam on Monday. (AP Photo/Ann Lee)\nA dam burst.", None),
        ("The dam on Monday. (Associated Press)\nA dam burst.", None),
        ("Ann Lee/Reuters\nA dam burst.", None),
        ("By Ann Lee and Reuters\nA dam burst.", None),
        ("By Monday, Reuters had counted six dead.", None),
    ],
)
def test_an_agency_is_credited_only_with_its_own_text(text, agency):
    assert agency_credited("Dam bursts", text) == agency


@pytest.mark.parametrize(
    ("name", "text", "is_found"),
    [
        ("WHO", "The WHO's chief spoke", True),
        ("WHO", "Who knows who spoke", False),
        ("US", "Tell us", False),
        ("US", "The U.S. said so", True),
        ("NATO", "Nato met", True),
        ("Lee", "The fleet sailed", False),
        ("ann lee", "ANN LEE’S plan", True),
        ("Ann Lee", "Ann, Lee and Tom", False),
        ("José Muñoz", "Jose Munoz won", True),
        ("Orsted", "Ørsted fell", True),
        ("Apple", "An apple fell", False),
        ("AT&T", "AT&T-owned masts", True),
    ],
)
def test_a_listed_name_is_found_as_whole_words(name, text, is_found):
    assert WatchList([name]).first_in(text) == (name if is_found else None)


@pytest.mark.parametrize(
    ("about", "sport"),
    [("Health: hospitals and vaccines", "sport"), ("We cover medicine", "Sports desk")],
)
def test_a_claim_is_on_the_beat_of_its_subject(about, sport):
    claims = ["Measles cases doubled in June.", "Rovers won the cup final 2-1.", "The bank raised rates.", ""]
    beats = {"health": BeatSettings(about=about), "sport": BeatSettings(about=sport)}
    found = beats_of([Said("id", claim) for claim in claims], beats, embed)
    assert found == [{"health": "its subject"}, {"sport": "its subject"}, {}, {}]


def test_a_muted_name_or_outlet_outweighs_a_watched_name():
    said = Said("id", "Rates rose.", speaker="Ann Lee")
    items = [said, replace(said, headline="Tom Roe objects"), replace(said, outlet="Daily Bugle")]
    beats = {"hall": BeatSettings(names=["Ann Lee"], mute=["Tom Roe", "daily bugle"])}
    assert beats_of(items, beats, embed=None) == [{"hall": "names Ann Lee"}, {}, {}]
