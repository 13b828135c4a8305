from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Answer
from teller.embedding import Embedder
from teller.stories.records import Ruled, Said
from teller.stories.repeats import repeats_among
from teller.text.rumours import as_subject

JOBS = "Riverton council cut 4,870 jobs in 2023."
WATER = "Tap water in Riverton causes cancer."
LIBRARY = "Mayor Ann Lee sold the Elm Street library to her brother."
SHARK = "A photograph shows a shark swimming on a flooded motorway in Leeds."
HOAX = "The Skerry ferry disaster was a hoax."
QUOTE = "Ann Lee said that pensioners are a burden on the town."
STRIKE = "Russian drone attack on Kyiv kills at least 12"
BRIBE = "Transport minister Paul Okoro resigned after taking a bribe from a rail contractor."
TOLD = "Transport minister Paul Okoro took a bribe from a rail contractor"
DAY = datetime(2024, 5, 3, tzinfo=UTC)

embed = Embedder("sentence-transformers/all-MiniLM-L6-v2", "cpu").embed


class Agreeing:
    """Finds that everything follows, so that only the words can rule a pair out."""

    fingerprint = "agreeing"

    def __init__(self, value=1.0):
        self.value, self.asked = value, []

    def answer(self, prompts):
        self.asked += prompts
        return [Answer(self.value) for _ in prompts]


class Unsure:
    """Finds each text to be about the claim, but not to entail it."""

    fingerprint = "unsure"

    def __init__(self, contradiction=-1.0):
        self.contradiction = contradiction

    def answer(self, prompts):
        return [
            Answer(1.0 if each.question.startswith(as_subject("")) else -1.0)
            if each.label == "entailment"
            else Answer(self.contradiction)
            for each in prompts
        ]


def all_alike(texts):
    return np.ones((len(texts), 1), dtype=np.float32)


def is_repeat(ruled, claim, model, embed=all_alike, is_a_summary=False, **setting):
    old = Ruled("r", ruled, DAY, is_a_summary)
    return bool(repeats_among([Said("c", claim, **setting)], [old], embed, model))


@pytest.fixture(scope="module")
def model():
    return answerer(ModelSettings(kind="classifier", name="cross-encoder/nli-deberta-v3-xsmall"), "cpu")


@pytest.mark.parametrize(
    ("ruled", "claim", "setting"),
    [
        (WATER, "People get cancer from drinking Riverton's tap water.", {}),
        (WATER, "The mayor said that tap water in Riverton causes cancer.", {}),
        (WATER, "The town's tap water causes cancer.", {"headline": "Anger at Riverton meeting"}),
        (f"Viral post claims that t{WATER[1:]}", "Riverton's tap water is causing cancer.", {}),
        (f"Says t{WATER[1:]}", "Riverton's tap water is causing cancer.", {}),
        (WATER, "#Riverton tap water causes cancer! https://t.example/1 — Bo (@bo) May 3, 2024", {}),
        (JOBS, "Nearly 5,000 jobs were axed by Riverton council in 2023.", {}),
        (LIBRARY, "Lee's brother bought the Elm Street library from her.", {}),
        (f"In May 2023, {LIBRARY}", "The Elm Street library was sold by Ann Lee to her brother.", {}),
        (SHARK, "Photo: a shark swims along a flooded Leeds motorway", {}),
        (SHARK, "A shark was swimming along a flooded Leeds motorway.", {}),
        (HOAX, "The disaster on the Skerry ferry was a hoax.", {}),
        (QUOTE, "Pensioners are a burden on the town.", {"speaker": "Ann Lee"}),
        ("Ann Lee, a former nurse, stole a bus in Austin, Texas.", "Ann Lee stole a bus.", {}),
    ],
)
def test_repeats_in_other_words(model, ruled, claim, setting):
    assert is_repeat(ruled, claim, model, embed, **setting)


@pytest.mark.parametrize(
    ("ruled", "claim"),
    [
        (WATER, "Tap water in Riverton does not cause cancer."),
        (WATER, "Tap water in Riverton is being tested for chemicals that cause cancer."),
        (WATER, "Tap water in Riverton may cause cancer."),
        (WATER, "If tap water in Riverton causes cancer, the council will pay."),
        (JOBS, "Riverton council cut jobs in 2023."),
        (JOBS, "Riverton council created 4,870 jobs in 2023."),
        (JOBS, "Riverton council planned to cut 4,870 jobs in 2023."),
        (LIBRARY, "Mayor Ann Lee sold the Elm Street library."),
        (LIBRARY, "Mayor Ann Lee opened the Elm Street library with her brother."),
        (QUOTE, "Pensioners are a burden on the town."),
        ("A bright comet will be visible in April 2013.", "A bright comet will be visible."),
        (
            "Russia launches drones at Ukraine in night attack",
            "Russia attacks Ukraine's ports with drones at night",
        ),
    ],
)
def test_denials_and_weaker_statements(model, ruled, claim):
    assert not is_repeat(ruled, claim, model, embed)


@pytest.mark.parametrize(
    ("ruled", "claim", "setting"),
    [
        (WATER, "Posts falsely claimed that tap water in Riverton causes cancer.", {}),
        (WATER, "There is no evidence that tap water in Riverton causes cancer.", {}),
        (WATER, "A hoax that tap water in Riverton causes cancer has spread.", {}),
        (WATER, "Officials rejected claims that tap water in Riverton causes cancer.", {}),
        (WATER, "Tap water in Riverton causes cancer?", {}),
        (WATER, WATER, {"wording": "Lee wrongly said that tap water in Riverton causes cancer."}),
        (WATER, WATER, {"headline": "No, Riverton's water won't make you ill"}),
        (WATER, WATER, {"headline": "Fact check: five things said at the debate"}),
        (WATER, WATER, {"headline": "Riverton tap water does not cause cancer, study finds"}),
        (HOAX, "Lee falsely claimed that the Skerry ferry disaster was a hoax.", {}),
        (HOAX, "The claim that the Skerry ferry disaster was a hoax is wrong.", {}),
        (WATER, "Tap water in Riverton doesn't cause cancer.", {}),
        (WATER, "Tap water in Oakham causes cancer.", {}),
        ("U.S. troops closed a base in Benghazi.", "U.S. troops closed a base in California.", {}),
        ("Rents doubled in the United States.", "Rents doubled in California.", {}),
        ("Rents rose in 2019 and fell in 2021.", "Rents rose in 2015 and fell in 2021.", {}),
        (WATER, "The tap water causes cancer.", {"headline": "Anger in Oakham"}),
        (WATER, "Tap water in Oakham causes cancer.", {"headline": "Riverton and Oakham compared"}),
        (JOBS, "Riverton council cut 487 jobs in 2023.", {}),
        (JOBS, "Riverton council cut more than 100 jobs in 2023.", {}),
        (JOBS, "Riverton council cut 4,870 jobs in 2019.", {}),
        (LIBRARY, "Mayor Tom Lee sold the Elm Street library to her brother.", {}),
        (LIBRARY, "Mayor Ann Lee sold the Oak Street library to her brother.", {}),
        (STRIKE, "Russian drone attack on Kyiv kills at least 14", {}),
        (STRIKE, "Russian drone attack on Odesa kills at least 12", {}),
        ("Russian drones attack Ukraine", "Russian drones attack Ukraine, killing three", {}),
        ("Actor Tom Lee has died.", "Ray Lee, the cricket coach, has died.", {}),
        ("Actor Tom Lee has died.", "The coach Ray Lee has died. Lee was a champion.", {}),
        (WATER, "Tap water in Riverton found not to cause cancer", {}),
        (WATER, "Town was tricked into thinking that tap water in Riverton causes cancer", {}),
        ("‘Ferry’", "A new ferry has been launched.", {}),
        (WATER, "Experts doubt that tap water in Riverton causes cancer.", {}),
        ("The film Skerry 2 was banned in schools.", "So Skerry 4 got banned, and schools are to blame.", {}),
        (WATER, "Riverton's tap water is not why we get cancer. Tap water causes cancer, my foot.", {}),
        ("A video shows flooding in Leeds.", "There is flooding in Leeds.", {}),
    ],
)
def test_debunkings_and_look_alikes_never_reach_the_model(ruled, claim, setting):
    model = Agreeing()
    assert not is_repeat(ruled, claim, model, **setting)
    assert not is_repeat(ruled, claim, model, is_a_summary=True, **setting)
    assert not model.asked


def test_only_a_summary_may_say_more_than_its_repeat():
    assert is_repeat(BRIBE, TOLD, Unsure(), is_a_summary=True)
    assert not is_repeat(BRIBE, TOLD, Unsure())


@pytest.mark.parametrize("contradiction", [0.0, None])
def test_a_summary_that_may_be_contradicted_is_not_repeated(contradiction):
    assert not is_repeat(BRIBE, TOLD, Unsure(contradiction), is_a_summary=True)


@pytest.mark.parametrize(("days", "expected"), [(-3, False), (0, False), (20, False), (90, True)])
def test_a_summary_must_be_entailed_while_its_story_runs(days, expected):
    assert is_repeat(BRIBE, TOLD, Unsure(), is_a_summary=True, dated=DAY + timedelta(days)) == expected


@pytest.mark.parametrize(
    ("ruled", "claim"),
    [
        (BRIBE, f"{TOLD}, but I will not believe it"),
        (BRIBE, "A bribe from a rail contractor, and Tom Hardwick the transport minister is gone"),
        (
            "Paul Okoro saluted Kim Hardwick at a summit in Ankara.",
            "Paul Okoro likes Kim Hardwick and Ankara.",
        ),
        (SHARK, "A flooded motorway in Leeds is fit for a shark."),
    ],
)
def test_a_partial_repeat_changes_nothing_and_offers_the_picture(ruled, claim):
    assert not is_repeat(ruled, claim, Unsure(), is_a_summary=True)


@pytest.mark.parametrize("is_a_summary", [False, True])
def test_true_news_beside_a_false_twist(model, is_a_summary):
    assert not is_repeat(BRIBE, "Transport minister Paul Okoro resigned.", model, embed, is_a_summary)


@pytest.mark.parametrize("claim", [f"{WATER[:-1]}?!", f"{WATER[:-1]}, and nobody cares."])
def test_an_outcry_or_a_denial_of_something_else_still_repeats(claim):
    assert is_repeat(WATER, claim, Agreeing())


@pytest.mark.parametrize(
    ("claim", "recurs"),
    [
        (STRIKE, True),
        ("Police arrested two people", True),
        ("Three people were injured in an explosion", True),
        ("Vaccines killed five children", False),
        (WATER, False),
    ],
)
def test_a_routine_event_is_repeated_only_near_its_date(claim, recurs):
    assert is_repeat(claim, claim, None)
    assert is_repeat(claim, claim, None, dated=DAY + timedelta(1))
    assert is_repeat(claim, claim, None, dated=DAY + timedelta(9)) != recurs


def test_without_a_model_only_copies_are_found():
    assert is_repeat(WATER, "Tap water in Riverton causes cancer, the mayor said.", None)
    assert is_repeat(JOBS, "Riverton Council cut 4870 jobs in 2023", None)
    assert not is_repeat(WATER, "Tap water in Riverton cures cancer.", None)


def test_a_pair_that_the_model_cannot_read_is_no_repeat():
    assert not is_repeat(WATER, "Riverton's tap water is causing cancer.", Agreeing(None))


def test_the_best_match_comes_first_and_other_news_is_not_asked_about():
    model = Agreeing()
    ruled = [
        Ruled("near", "Riverton's water gives people cancer."),
        Ruled("same", WATER),
        Ruled("jobs", JOBS),
    ]
    said = [Said("a", WATER), Said("b", "Rovers won the cup on penalties.")]
    assert repeats_among(said, ruled, embed, model) == [("a", "same"), ("a", "near")]
    assert len(model.asked) == 1


@pytest.mark.parametrize("odd", ["", "?", "1234567890", "a " * 100_000, "— (@" * 350, "In A " * 290])
def test_odd_input(odd):
    assert not is_repeat(WATER, odd, None)
    assert not is_repeat(odd, WATER, None)
    assert is_repeat(WATER, WATER, None, headline=odd, wording=odd, speaker=odd)
    assert repeats_among([], [Ruled("r", odd)], all_alike, None) == []


_WORDS = ["Ann", "Lee", "in", "Leeds", "cut", "12", "5,000", "jobs", "not", "said", "2023", "#Ann", ",", "."]
_CLAIMS = st.lists(st.lists(st.sampled_from(_WORDS), max_size=7).map(" ".join), max_size=3)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(_CLAIMS, _CLAIMS)
def test_a_pair_depends_on_nothing_else(claims, ruled_claims):
    said = [Said(str(at), each) for at, each in enumerate(claims)]
    ruled = [Ruled(str(at), each) for at, each in enumerate(ruled_claims)]
    alone = [
        pair for one in said for old in ruled for pair in repeats_among([one], [old], all_alike, Agreeing())
    ]
    assert sorted(repeats_among(said, ruled, all_alike, Agreeing())) == sorted(alone)


@pytest.mark.parametrize(
    "opening", ["Facebook has removed a post claiming", "An MP has apologised for sharing a post which said"]
)
def test_taking_a_claim_back_does_not_repeat_it(opening):
    claim = "refugees in Norby receive £29,900 a year."
    assert not is_repeat(claim.capitalize().replace("norby", "Norby"), f"{opening} that {claim}", Agreeing())
