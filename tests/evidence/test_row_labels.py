import pytest

from teller.documents.rows import rows_as_sentences
from teller.evidence.row_labels import is_another_row
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.scoring.checking import check_claims

WARDS = [
    ["Ward", "2023", "2024"],
    ["Ivel", "254", "178"],
    ["Marsh End", "280", "200"],
    ["Total", "534", "378"],
]
SEATS = [["Ward", "Councillor"], ["Ivel", "Ann Lee"], ["Kesh", "Bo Tan"], ["Marsh End", "Cy Dunn"]]


@pytest.mark.parametrize(
    ("grid", "claim", "heard"),
    [
        (WARDS, "There were 178 burglaries in Ivel ward in 2024.", [0, 2]),
        (WARDS, "Marsh End's burglaries fell to 200.", [1, 2]),
        (WARDS, "There were 300 burglaries in West End ward in 2024.", [2]),
        ([["", "Farms"], ["Goats", "115"], ["Horses and ponies", "90"]], "There are 90 horse farms.", [1]),
        ([["Year", "Trips"], ["2022", "391"], ["2023-24", "482"]], "It made 482 trips in 2024.", [1]),
        ([["Year", "Trips"], ["2022", "391"], ["2024", "482"]], "It made 482 trips.", [0, 1]),
        ([["Year", "Port", "Trips"], ["2024", "Ash", "39"], ["2024", "Elm", "48"]], "Elm had 48 trips.", [1]),
        ([["Name", "Role"], ["Ann Lee", "Mayor"], ["Bo Tan", "Clerk"]], "Bo Tan is the mayor.", [0, 1]),
        (SEATS, "Bo Tan is the councillor for Kesh ward.", [1]),
        (SEATS, "Ann Lee is the councillor for Kesh.", [0, 1]),
        (SEATS, "Councillor Dunn sits for Zelby.", [2]),
        (SEATS, "No ward has a councillor.", [0, 1, 2]),
    ],
)
def test_only_the_rows_that_a_claim_names_are_heard(grid, claim, heard):
    rows = rows_as_sentences(grid, "Table 1: Counts, by kind")
    assert [at for at, row in enumerate(rows) if not is_another_row(claim, row)] == heard


@pytest.mark.parametrize(
    "passage",
    [
        "Burglaries fell in Kesh; the police gave no reason.",
        "Smoking raised the risk in both groups (arm: placebo; odds ratio: 1.2).",
        "The count was made again by the county's own staff in spring; final tally: 412.",
        "The result was clear: Kesh won; the reason: a late goal.",
        "Winner: Ann Lee; runner-up: Bo Tan.",
        "Background: Thefts are common; Results: They fell.",
        "Tolby library, Status: Closed; Manager: Ann Lee.",
    ],
)
def test_prose_is_no_row(passage):
    assert not is_another_row("There were 178 burglaries in Ivel.", passage)


def test_a_claim_is_checked_against_its_own_row_alone(desk, tmp_path):
    (tmp_path / "burglaries.csv").write_text("Ward,2024\nIvel,178\nKesh,200\n")
    add_evidence(desk, tmp_path / "burglaries.csv")
    claims = [f"There were 178 burglaries in {ward} ward in 2024." for ward in ("Ivel", "Zelby")]
    quotes = [[each["quote"] for each in result["evidence"]] for result in check_claims(desk, claims)]
    assert quotes == [["burglaries, Ward: Ivel; 2024: 178.", "burglaries, Ivel: 178 in 2024."], []]
