import doctest
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

import teller as package
from teller import GivenFile, InputError
from teller.library.results import CheckResult, SentenceResult
from teller.pipeline.evidence.sources import read_sources
from teller.pipeline.operations.backups import back_up, restore
from tests import manual
from tests.conftest import FACTS, NOW


def test_importing_teller_imports_no_library():
    code = "import sys; before = set(sys.modules); import teller; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {name.partition(".")[0] for name in loaded.split()} - sys.stdlib_module_names == {"teller"}


def test_the_manuals_python_runs_as_shown(desk, tmp_path, monkeypatch):
    manual.write_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TELLER_HOME", str(desk.home))
    outcome = doctest.testfile(str(manual.MANUAL), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, manual.TEXT.count(">>> "))


def test_results_come_in_order_with_the_keys_that_their_types_promise(informed):
    newsroom, heard = package.open(informed.home, NOW), []
    claims = ["The goat won.", {"claim": "The ferry carried 212,000 passengers.", "speaker": "Ann Lee"}]
    results = newsroom.check(claims, date=date(2025, 7, 1))
    assert [("goat" in each["claim"], each["speaker"]) for each in results] == [
        (True, None),
        (False, "Ann Lee"),
    ]
    assert results[0].keys() == CheckResult.__annotations__.keys()
    assert newsroom.check([]) == []
    draft = newsroom.check_draft(FACTS[0], GivenFile("a.md", FACTS[0].encode()), on_result=heard.append)
    assert (heard, len(draft), draft.notes) == (draft, 2, [])
    assert draft[0].keys() == SentenceResult.__annotations__.keys()
    assert newsroom.sql("select $n as a, 2 as a", {"n": 1}) == [{"a": 1, "a_1": 2}]


def test_bad_input_names_its_cause(desk):
    newsroom = package.open(desk.home)
    for call, cause in [
        (lambda: package.open(desk.home / "nowhere"), "no workspace"),
        (lambda: package.open(desk.home, "soon"), "`as_of` is not a day"),
        (lambda: newsroom.check("claims.csv"), "must be the words"),
        (lambda: newsroom.check(["It rained.", {"text": "It snowed."}]), "Claim 2 has the key 'text'"),
        (lambda: newsroom.check("It rained.", date="2999-01-01"), "yet to come"),
        (lambda: newsroom.check_draft("story.docx"), "pathlib.Path"),
        (lambda: newsroom.check_draft(Path("nowhere.docx")), "no file at nowhere.docx"),
        (lambda: newsroom.check_draft(GivenFile("a.txt", "It rained.")), "content as bytes"),
        (lambda: newsroom.rule("x", False, by="Ann", reason="No."), "Choose a ruling"),
        (lambda: newsroom.rule("x", "false", by="Ann", reason="No."), "no claim x"),
        (lambda: newsroom.add_evidence(), "Give a path"),
        (lambda: newsroom.add_evidence("a.csv", options="unit=%"), "`options` as a dict"),
        (lambda: newsroom.add_evidence(GivenFile("a.txt", b"x"), options={"path": "."}), "no option `path`"),
        (lambda: newsroom.sql("select ?", "a"), "as a list"),
        (lambda: newsroom.sql("select nothing from verdicts"), "nothing"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()


def test_an_upload_is_kept_once_and_is_still_trusted_after_a_restore(desk, tmp_path):
    newsroom, file = package.open(desk.home, NOW), GivenFile("../../ferry.txt", FACTS[0].encode())
    assert [newsroom.add_evidence(file)["added"] for _ in range(2)] == [1, 0]
    with pytest.raises(InputError, match=r"^broken\.pdf: "):
        newsroom.add_evidence(GivenFile("broken.pdf", b"Not a PDF."))
    (kept,) = desk.uploads.glob("*/*")
    assert (kept.name, kept.read_bytes()) == ("ferry.txt", file.content)
    back_up(desk, tmp_path / "backup.tar.gz")
    kept.unlink()
    refreshed = read_sources(restore(tmp_path / "backup.tar.gz", tmp_path / "restored"))
    assert (refreshed.failed, refreshed.withdrawn) == (0, 0)
