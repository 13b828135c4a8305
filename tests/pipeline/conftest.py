import pytest

from teller.pipeline.evidence import add_evidence

FACTS = [
    "The island ferry carried 212,000 passengers last year. It was the busiest year in the ferry's history.",
    "No lead was detected in any sample of the town's tap water, and the water is safe to drink.",
]


@pytest.fixture
def informed(desk, tmp_path):
    """The desk, with two trusted documents."""
    (tmp_path / "council.csv").write_text(
        "text,url\n" + "".join(f'"{fact}",https://c.example/{n}\n' for n, fact in enumerate(FACTS))
    )
    add_evidence(desk, tmp_path / "council.csv")
    return desk
