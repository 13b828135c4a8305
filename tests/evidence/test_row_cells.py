import pytest

from teller.evidence.bearings import bearing_of
from teller.evidence.row_labels import is_another_row
from teller.items import ClaimContext, Passage

CASUALTIES = "Road casualties in Tolby, District: Ashby; Injured, 2024: 96; Killed, 2024: 3."
LANGUAGES = (
    "Languages of dock workers in Tolby, Ward: North Quay; "
    "First language, Welsh: 85.2%; First language, Polish: 14.6%."
)
SLEEP = (
    "Mean nightly sleep of Tolby nurses, including naps, Shift: Night; "
    "Women, Mean minutes: 383; Women, 95% confidence interval, to: 391."
)
SMOKERS = "Daily diet in Tolby, Ward: Ivel; Adults, Non-smokers, kcal: 2,100; Adults, Non-smokers, meals: 3."
HOSPITAL = "Tolby cottage hospital, Nurses: 40; Beds: 120; Wards: 6."


@pytest.mark.parametrize(
    ("row", "claim", "stated"),
    [
        (CASUALTIES, "In 2024, 120 road casualties were injured in Ashby.", ["96"]),
        (LANGUAGES, "Polish is the first language of 24.7% of dock workers in North Quay.", ["14.6%"]),
        (LANGUAGES, "24.7% of dock workers in North Quay, Tolby, speak a foreign language.", []),
        (SLEEP, "The average nightly sleep of Tolby nurses on the night shift was shorter.", []),
        (SLEEP, "Excluding naps, nightly sleep of Tolby nurses on the night shift was short.", []),
        (SLEEP, "The gap in nightly sleep for women nurses on Tolby's night shift was 84 minutes.", []),
        (SMOKERS, "In 2024 smokers in Ivel ward, Tolby, ate 1,800 kcal a day.", []),
        (HOSPITAL, "Tolby cottage hospital has 60 nurses.", ["40"]),
    ],
)
def test_a_row_conflicts_only_in_the_cell_that_the_claim_names(row, claim, stated):
    bearing = bearing_of(claim, ClaimContext(), Passage("row", "table", "Council", row))
    assert [each.conflict.stated for each in bearing.corrections] == stated


@pytest.mark.parametrize(
    ("claim", "is_heard"),
    [
        ("Adult non-smokers in Ivel ward, Tolby, have a daily diet of 2,100 kcal.", True),
        ("Adult non-smokers in Ivel ward, Tolby, eat several meals daily.", True),
        ("The gap in daily diet among adults of Ivel ward, Tolby, is 59 kcal.", False),
    ],
)
def test_a_row_cannot_bear_out_a_figure_that_it_lacks(claim, is_heard):
    assert bearing_of(claim, ClaimContext(), Passage("row", "table", "Council", SMOKERS)).is_heard == is_heard


def test_a_ranked_row_is_known_by_its_name():
    row = "Top exports of Tolby, Rank: 10; Product: Cider; Share of exports: 3.1."
    claims = "The top 10 exports were 91.7% of the total.", "Cider was 4% of exports."
    assert [is_another_row(each, row) for each in claims] == [True, False]
