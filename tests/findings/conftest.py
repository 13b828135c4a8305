import pytest

from tests.conftest import configured
from tests.findings.newsroom import Newsroom


@pytest.fixture
def room(desk):
    """Every statement is a claim, and no page is read."""
    return Newsroom(configured(desk, claims={"min_checkworthiness": 0}, ingest={"page_seconds": 0}))
