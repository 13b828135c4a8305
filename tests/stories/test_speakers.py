from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from teller.stories.records import Account
from teller.stories.speakers import Speaker, identify, surnames_in

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def speakers(*articles: str, story: str = "s", known: Sequence[Speaker] = ()) -> list[Speaker]:
    """Each article is its speaker as written, and after a bar any text. Stored speakers load by surname."""
    quoted, accounts = [], []
    for at, article in enumerate(articles):
        written, _, text = article.partition("|")
        time = NOON + timedelta(hours=at)
        quoted.append((f"{story}{at}", written))
        accounts.append(
            Account(f"{story}{at}", "Bugle", "", f"{text} {written} said so.", time, time, None, story)
        )
    surnames = surnames_in([written for _, written in quoted], accounts)
    found = identify(quoted, accounts, [each for each in known if each.name.split()[-1].lower() in surnames])
    return [found[each] for each in quoted]


def test_a_story_gives_its_fullest_name_and_role() -> None:
    found = speakers(
        "Ms Lee", "Ann Lee|Ann Lee, the mayor of Leeds, spoke.", "the mayor", "Mayor Ann Lee", "Lee"
    )
    assert {(each.name, each.role) for each in found} == {("Ann Lee", "mayor of Leeds")}
    assert len(set(found)) == 1


@pytest.mark.parametrize(
    ("articles", "groups"),
    [
        (["Ann Lee", "Tom Lee", "Lee", "Ms Lee", "Mr Lee"], "abcab"),
        (["Ms Lee", "Mr Lee", "Lee"], "abc"),
        (["Tom Lee", "Ms Lee"], "ab"),
        (["Zed Lee", "Ms Lee", "Mr Lee"], "abc"),
        (["Zed Lee", "Mrs Lee|Zed Lee and his wife were there."], "ab"),
        (["Mayor Ann Lee", "Ann Lee|Ann Lee, a nurse, was there.", "the mayor", "Ms Lee"], "abac"),
        (["Ann Lee|The mayor, Ann Lee, was there.", "Ann Lee|Nurse Ann Lee was there."], "ab"),
        (["Ann Lee|The mayor, Ann Lee, was there.", "the mayor"], "aa"),
        (["Ann Lee|In a letter to the mayor, Ann Lee quit.", "the mayor"], "ab"),
        (["Mayor Ann Lee", "Mayor Tom Ray", "the mayor"], "abc"),
        (["Deputy Mayor Ann Lee", "former mayor Tom Ray", "the mayor"], "abc"),
        (["Leeds Mayor Ann Lee", "the mayor|The mayor of York was there."], "ab"),
        (["Home Secretary Ann Lee", "The Home Secretary", "the Health Secretary"], "aab"),
        (["Sen. Bob Ray", "Robert J. Ray|Robert J. Ray, a lawyer, was there.", "Mr. Ray"], "aaa"),
        (["student Omar Ray", "Omar Ray|The teenager Omar Ray was there."], "aa"),
        (["Tom Ray", "Tom Ray Jr."], "ab"),
        (["Judge Tom Ray", "Judge Tom H. Ray Jr."], "aa"),
        (
            ["Ann Lee", "Ann Lee's lawyer", "a Lee spokesman", "Ann Lee and Tom Ray", "Ann Lee of Acme"],
            "abcda",
        ),
        (["Secretary of State Ann Lee", "acting chief of staff Ann Lee", "Lee"], "aaa"),
        (["Xi Jinping", "Mr Xi"], "aa"),
        (["Mayor Ann Lee", "a spokesman for Mayor Ann Lee", "lawyers representing Mayor Lee"], "abc"),
        (["J. Ann Lee", "Ann Lee", "Administrator Lee"], "aaa"),
        (["Police", "police", "the police", "officials"], "aaab"),
        (["a witness", "a witness"], "ab"),
        (["the World Health Organization", "WHO"], "aa"),
        (["the Health Ministry", "the health ministry"], "aa"),
    ],
)
def test_within_a_story(articles: list[str], groups: str) -> None:
    ids = [each.speaker_id for each in speakers(*articles)]
    assert [ids.index(each) for each in ids] == [groups.index(each) for each in groups]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Ann Lee", "Ann Lee", True),
        ("Mayor Ann Lee", "Ann Lee", True),
        ("Mayor Ann Lee", "Ann Lee|Ann Lee, the mayor of Leeds, spoke.", True),
        ("Mayor Ann Lee", "Ann Lee|Ann Lee, a nurse, spoke.", False),
        ("Mayor Ann Lee", "Ann Lee|Ann Lee, a resident, spoke.", False),
        ("Ann Lee|Ann Lee, the mayor of York, spoke.", "Ann Lee|Ann Lee, the mayor of Leeds, spoke.", False),
        ("Acme director Ann Lee", "Zentrix director Ann Lee", False),
        ("Senator Ann Lee", "Defense Secretary Ann Lee", True),
        ("US President Tom Reyes", "President Reyes", True),
        ("US President Tom Reyes", "Reyes|President Reyes spoke.", True),
        ("US President Tom Reyes", "Mexican President Reyes", False),
        ("US President Tom Reyes", "university president Reyes", False),
        ("US President Tom Reyes", "Reyes", False),
        ("Mayor Ann Lee", "Mayor Lee", False),
        ("Ms Lee", "Ms Lee", False),
        ("Lee", "Lee", False),
        ("the mayor", "the mayor", False),
        ("Police", "Police", False),
        ("the Health Ministry", "the Health Ministry", False),
        ("Peru's health ministry", "the Peruvian Health Ministry", True),
        ("Peru's health ministry", "Chile's health ministry", False),
        ("NASA", "NASA", True),
        ("NASA", "Nasa", True),
        ("Kent Police", "Kent Police", True),
        ("the Bank of England", "Bank of England", True),
        ("the Red Cross", "The Red Cross", True),
        ("Zentrix|Zentrix shut its plant.", "Zentrix|Zentrix said it would close.", True),
    ],
)
def test_across_stories(one: str, other: str, is_same: bool) -> None:
    for first, second in ((one, other), (other, one)):
        known = speakers(first)
        assert (speakers(second, story="t", known=known)[0].speaker_id == known[0].speaker_id) is is_same


def test_a_name_that_two_stored_people_have_is_neither() -> None:
    known = speakers("Mayor Ann Lee")
    known += speakers("nurse Ann Lee", story="t", known=known)
    known += speakers("Ann Lee", story="u", known=known)
    assert len({each.speaker_id for each in known}) == 3
    assert speakers("Mayor Ann Lee", story="v", known=known) == known[:1]


def test_an_id_stays_as_the_story_learns_more() -> None:
    articles = ["Ms Lee", "Ann Lee", "Mayor Ann Lee", "Tom Lee"]
    known: list[Speaker] = []
    for size in range(1, 5):
        known += speakers(*articles[:size], known=known)[:1]
    assert len({each.speaker_id for each in known}) == 1
    assert (known[-1].name, known[-1].role) == ("Ann Lee", "Mayor")


def test_a_surname_gives_way_to_the_stored_person_it_proves_to_be() -> None:
    known = speakers("Mayor Ann Lee", story="t")
    known += speakers("Ms Lee", known=known)
    assert speakers("Ms Lee", "Mayor Ann Lee", known=known)[0] == known[0]


@pytest.mark.parametrize("text", ["", "7", "Ann Lee " * 25_000, "Mayor Ann Lee spoke. " * 9_000], ids=len)
def test_odd_texts_are_harmless(text: str) -> None:
    assert len(speakers(text, f"the mayor|{text}")) == 2
    assert identify([], [], []) == {}


_WORDS = st.sampled_from(
    ["Ann", "Tom", "Lee", "Ms", "Mayor", "the", "nurse", "of", "Jr.", ",", "Peru", "and", "II"]
)


@seed(1)
@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(_WORDS, min_size=1, max_size=4).map(" ".join), max_size=4))
def test_a_second_call_changes_nothing(articles: list[str]) -> None:
    first = speakers(*articles)
    assert speakers(*articles, known=first) == first
