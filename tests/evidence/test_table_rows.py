from types import SimpleNamespace

import pytest

from teller.documents.rows import rows_as_sentences
from teller.evidence.table_rows import other_rows

GRID = [["Ward", "2023", "2024"], ["Eastry", "202", "134"], ["Ivel", "254", "178"], ["Kesh", "280", "200"]]


@pytest.mark.parametrize(
    ("claim", "others"),
    [
        ("There were 178 burglaries in Ivel ward in 2024.", {0, 2}),
        ("There were 134 burglaries in Ivel ward in 2024.", {0, 2}),
        ("Kesh had more burglaries than Ivel.", {0}),
        ("Burglaries fell in every ward.", set()),
    ],
)
def test_a_claim_about_one_row_is_not_judged_by_the_others(claim, others):
    texts = [*rows_as_sentences(GRID, "Burglaries"), "Burglaries fell in Eastry; the police said so."]
    passages = [
        SimpleNamespace(passage_id=n, document_id="report", text=text) for n, text in enumerate(texts)
    ]
    assert other_rows(claim, passages) == others
