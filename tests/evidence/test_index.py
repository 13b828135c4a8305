from datetime import timedelta

import numpy as np
import pytest

from teller.cognition.protocols import Draft
from teller.embedding import Embedder
from teller.evidence import index
from teller.evidence.index import SourceIndex, build_index
from teller.evidence.queries import generated_queries, keywords, searchable_claim
from teller.items import Passage
from tests.conftest import NOW


class Numbers:
    """Embeds "passage 7" as a fixed random vector."""

    def __init__(self, fingerprint="numbers", fails_after=None):
        self.fingerprint, self._calls_left = fingerprint, fails_after

    def embed(self, texts):
        if self._calls_left == 0:
            raise MemoryError
        self._calls_left = self._calls_left and self._calls_left - 1
        drawn = np.array(
            [np.random.default_rng(int(text.split()[1])).normal(size=8) for text in texts], "float32"
        )
        return drawn / np.linalg.norm(drawn, axis=1, keepdims=True)


def passages(count):
    return [
        Passage(str(n), str(n), "s", f"passage {n}", published_at=NOW + timedelta(days=n))
        for n in range(count)
    ]


@pytest.mark.parametrize("largest_exact", [100, 10**6])
def test_exact_and_approximate_indexes_find_a_passage_and_keep_to_a_date(
    tmp_path, monkeypatch, largest_exact
):
    monkeypatch.setattr(index, "LARGEST_EXACT", largest_exact)
    build_index(tmp_path / "v1", passages(600), Numbers())
    built, vector = SourceIndex(tmp_path / "v1"), Numbers().embed(["passage 500"])
    assert built.nearest(vector, 1) == [500]
    early = built.nearest(vector, 10, built.published_by(NOW + timedelta(days=99)))
    assert (len(early), max(early) <= 99) == (10, True)


def test_only_what_changed_is_embedded_even_after_a_stopped_build(tmp_path):
    with pytest.raises(MemoryError):
        build_index(tmp_path / "v1", passages(1100), Numbers(fails_after=1))
    assert build_index(tmp_path / "v1", passages(1100), Numbers()) == 1100 - 1024
    assert build_index(tmp_path / "v2", passages(1103)[50:], Numbers()) == 3
    assert build_index(tmp_path / "v3", passages(10), Numbers("another model")) == 10
    assert [folder.name for folder in tmp_path.iterdir()] == ["v3"]


def test_a_query_is_the_claims_words_or_the_nearest_that_a_model_writes():
    class Writer:
        def generate(self, prompts, max_tokens):
            return [Draft("1. Who won the cup?\n2. How many people took the ferry?") for _ in prompts]

    assert (
        searchable_claim("#FerryRecord says @IslandPort https://t.example/x")
        == "Ferry Record says Island Port"
    )
    assert keywords('The ferry of Skerry AND "Lark" carried passengers', 3) == [
        "Skerry",
        "Lark",
        "passengers",
    ]
    embedder = Embedder("sentence-transformers/all-MiniLM-L6-v2")
    assert generated_queries(["The ferry carried 500 people."], Writer(), embedder) == [
        "How many people took the ferry?"
    ]
