"""The shipped rules on the default models, which they were fitted to. The town and its news are invented."""

import csv
import json

PASSAGES = [
    ("Tolby council spent £14m on the Harbour Bridge, which reopened in 2023.", "2025-07-01"),
    ("The Tolby symphony orchestra has named Bram Oduya as its new conductor.", "2025-07-14"),
    ("Norvik Motors has moved its head office to Spain.", "2025-07-14"),
    ("No lead was detected in any sample of Tolby's tap water.", "2025-07-10"),
    ("Rents in Tolby rose by 6% last year.", "2025-07-02"),
    ("A ferry fire off Tolby has killed nine people.", "2025-07-14T08:00:00Z"),
    ("Castell Foods has reportedly closed its Tolby bakery.", "2025-07-14"),
    ("Police arrested two people after a protest in Lisbon.", "2025-07-15"),
]
CLAIMS = [
    ("The Harbour Bridge cost Tolby council £14m.", "", "supported", None),
    ("Bram Oduya is the new conductor of the Tolby symphony orchestra.", "", "supported", None),
    ("Police arrested two people.", "Lisbon", "supported", None),
    ("Tolby council spent £40m on the Harbour Bridge.", "", "contradicted", "figure"),
    (
        "Tolby's Harbour Bridge, on which the council spent £14m, reopened in 2019.",
        "",
        "contradicted",
        "date",
    ),
    ("The Tolby symphony orchestra has named Ada Quill as its new conductor.", "", "contradicted", "name"),
    ("Norvik Motors has moved its head office to Portugal.", "", "contradicted", "place"),
    ("Lead was detected in Tolby's tap water.", "", "contradicted", "negation"),
    ("Rents in Tolby fell by 6% last year.", "", "contradicted", "direction"),
    ("A ferry fire off Tolby has killed 14 people.", "", "unverified", None),
    ("Castell Foods has closed its Tolby bakery.", "", "unverified", None),
    ("Police arrested two people.", "Oslo", "unverified", None),
]


def written(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def test_a_dozen_claims_get_their_statuses_and_conflicts(desk, teller, tmp_path):
    (desk.home / "teller.toml").write_text("[scoring]\naudit_share = 0\n")
    assert not teller("evidence", "add", written(tmp_path / "town.csv", ["text", "date"], PASSAGES)).status
    rows = [(claim, place, "2025-07-15T09:00:00Z") for claim, place, _, _ in CLAIMS]
    outcome = teller(
        "check", "--file", written(tmp_path / "claims.csv", ["claim", "place", "date"], rows), "--json"
    )
    results = [json.loads(line) for line in outcome.out.splitlines()]
    assert [(each["claim"], each["status"], (each["conflict"] or {}).get("kind")) for each in results] == [
        (claim, status, kind) for claim, _, status, kind in CLAIMS
    ]
    assert results[3]["conflict"] == {"kind": "figure", "claimed": "£40m", "stated": "£14m"}
    accused = [each["risk"] for each in results if each["conflict"]]
    assert max(each["risk"] for each in results if not each["conflict"]) < min(0.1, *accused)
