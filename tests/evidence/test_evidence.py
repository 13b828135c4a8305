import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.evidence.carriers import WithheldDocument
from teller.evidence.passages import passage_spans
from teller.evidence.retrieval import Carrier, Query
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.evidence.sources import add_evidence, read_sources, remove_source
from tests.conftest import NOW, column
from tests.loopback import page

FERRY = (
    "The island ferry carried 212,000 passengers last year, up from 187,000 the year before. "
    "It was the busiest year in the history of the crossing."
)
WATER = "No lead was detected in any sample of the town's tap water, and it is safe to drink."
CLAIM = "The ferry carried 500,000 passengers last year."


def found(workspace, text=CLAIM, **query):
    (hits,) = open_retriever(workspace).evidence([Query(text, **query)])
    return [hit.passage.text for hit in hits]


@pytest.fixture
def table(workspace, tmp_path):
    ferry = {"text": FERRY, "url": "https://port.example/year", "published_at": "2025-07-01"}
    (tmp_path / "reports.json").write_text(json.dumps([ferry, {"text": WATER}]))
    add_evidence(workspace, tmp_path / "reports.json")
    return tmp_path / "reports.json"


@given(st.text("ab .\n!", max_size=900) | st.text())
def test_passages_are_slices_that_lose_no_word(text):
    assert "".join("".join(text[start:end].split()) for start, end in passage_spans(text)) == "".join(
        text.split()
    )


def test_only_relevant_passages_pass_the_gate(workspace, table):
    assert found(workspace) == [FERRY]
    assert found(workspace, "The striker signed a new contract.") == []


def test_nothing_is_evidence_before_it_was_published(workspace, table):
    assert found(workspace, as_of=NOW - timedelta(days=30)) == []


@pytest.mark.parametrize(
    "carrier",
    [
        Carrier("http://www.port.example/year?utm_source=x", "A year", "Edited."),
        Carrier(None, "A year", f"WIRE - {FERRY}"),
        Carrier("https://port.example/year", CLAIM, FERRY),
        WithheldDocument(None, CLAIM, FERRY),
    ],
)
def test_a_story_is_not_its_own_evidence(workspace, table, carrier):
    assert found(workspace, carriers=[carrier]) == []


def test_a_story_that_copies_a_document_is_checked_where_it_departs_from_it(workspace, table):
    story = Carrier("https://news.example/ferry", CLAIM, FERRY)
    assert found(workspace, carriers=[story]) == [FERRY]
    assert found(workspace, FERRY.partition(" It was")[0], carriers=[story]) == []


def test_a_copy_in_a_second_source_is_one_voice_and_outlives_the_first(workspace, table):
    add_evidence(workspace, table, "mirror")
    assert found(workspace) == [FERRY]
    remove_source(workspace, "reports")
    assert found(workspace) == [FERRY]
    remove_source(workspace, "mirror")
    assert found(workspace) == []


def test_a_refresh_takes_edits_and_deletions_but_a_failure_withdraws_nothing(workspace, table):
    assert add_evidence(workspace, table).added == 0
    table.write_text(json.dumps([{"text": FERRY.replace("212", "213")}]))
    assert vars(read_sources(workspace)) == {"added": 1, "withdrawn": 2, "failed": 0}
    table.unlink()
    assert read_sources(workspace).failed == 1
    assert found(workspace) == [FERRY.replace("212", "213")]


@pytest.mark.parametrize("name", ["vectors.faiss", "passages.parquet", "terms/vocab.index.json"])
def test_a_damaged_index_is_built_again(workspace, table, name):
    (file,) = workspace.state.glob(f"indexes/*/*/{name}")
    file.write_bytes(b"damaged")
    assert found(workspace) == [FERRY]


def test_a_folder_of_documents_is_read_as_people_save_them(workspace, tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "ferry.md").write_text(f"# Ferry report\r\n\r\n{FERRY}\r\n", encoding="utf-16", newline="")
    (folder / "water.html").write_text(page("Water tests", WATER))
    (folder / ".DS_Store").write_bytes(b"\0")
    (folder / "logo.png").write_bytes(b"\0")
    add_evidence(workspace, folder)
    assert column(workspace, "select [title, text] from live.passages order by title") == [
        ["Ferry report", FERRY],
        ["Water tests", WATER],
    ]
