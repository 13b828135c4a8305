"""`teller check --draft`, with real small models."""

import json
import logging
import tempfile

import docx
import pytest

from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.pipeline.drafts.checking import check_draft
from teller.publish.results import blank_result
from tests.conftest import FACTS, column, configured

SECRET = "Zanthorpe"
REPORT = f"""Report of the {SECRET} Harbour Board

The board approved a new landing stage at {SECRET}, which will cost £4.5 million.

Harbour master Ines Okonjo said: "We had no choice but to rebuild the whole pier."

Divers found that the old piles were not safe for winter crossings.
"""
DRAFT = f"""# {SECRET} to get a new landing stage

By Our Reporter

The board approved a new landing stage at {SECRET}, which will cost £5.4 million.

Harbour master Ines Okonju said the work was overdue. Who could blame her?

Moorings will go from 40 to 50, a rise of 20%. Work starts on Monday 22 July 2025.

The island ferry carried 512,000 passengers last year.

Norway has lent the town 30 cranes since March.
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "draft.md").write_text(DRAFT)
    (tmp_path / "report.txt").write_text(REPORT)
    (tmp_path / "more.txt").write_text("The harbour office has moved to the old customs house.")
    return ["--draft", tmp_path / "draft.md", "--against", tmp_path / "report.txt", tmp_path / "more.txt"]


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_sentence_gets_a_line_and_nothing_of_the_draft_is_left_anywhere(
    teller, informed, files, tmp_path, monkeypatch, caplog
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    caplog.set_level(logging.DEBUG)

    done = teller("check", "--json", *files)

    results = [json.loads(line) for line in done.out.splitlines()]
    assert (done.status, len(results)) == (0, 9)
    assert all(blank_result().keys() <= each.keys() for each in results)
    wrong = [
        (problem["kind"], problem["claimed"], problem["stated"])
        for each in results
        for problem in each["problems"]
        if problem["kind"] != "not_found"
    ]
    assert wrong == [
        ("figure", "£5.4 million", "£4.5 million"),
        ("name", "Okonju", "Okonjo"),
        ("arithmetic", "20%", "25%"),
        ("weekday", "Monday", "Tuesday"),
    ]
    assert [results[at]["outcome"] for at in (1, 4, 8)] == ["nothing_raised", "nothing_raised", "not_found"]
    (alone,) = check_draft(informed, GivenFile("a.txt", results[7]["sentence"].encode())).results
    assert (alone["status"], alone["problems"][0]["quote"]["text"]) == ("contradicted", FACTS[0])

    left = [*(stored(informed.home) | stored(scratch)).values(), caplog.text.encode(), done.err.encode()]
    assert not [word for word in (SECRET, "Okonj", "512,000") if any(word.encode() in each for each in left)]
    assert column(informed, "select count(*) from raw.claims") == [0]


def test_the_terminal_marks_the_copy_and_word_gets_comments(teller, files, tmp_path):
    written = docx.Document()
    written.add_paragraph(DRAFT.split("\n\n")[2])
    written.save(tmp_path / "draft.docx")

    done = teller("check", "--draft", tmp_path / "draft.docx", *files[2:], "--comments", tmp_path / "c.docx")

    assert "will cost [£5.4 million](1).\n    (1) Wrong (figure). Says “£5.4 million”" in done.out
    assert "report.txt, paragraph 2: “The board approved" in done.out
    assert done.out.endswith("1 sentence: 1 wrong.\n")
    (comment,) = docx.Document(tmp_path / "c.docx").comments
    assert "£4.5 million" in comment.text


def test_a_headline_is_held_to_its_story_and_a_table_has_the_last_word_on_its_figures(desk):
    story = "Ashby had 520 burglaries in 2024\n\nThere were 250 burglaries in Ashby in 2024."
    table = b"Ward,2022,2023,2024\nAshby,1210,150,90\nColdham,244,176,212\n"
    alone, _ = check_draft(desk, GivenFile("a.txt", story.encode())).results
    _, against = check_draft(
        desk, GivenFile("a.txt", story.encode()), [GivenFile("burglaries.csv", table)]
    ).results
    assert [(each["kind"], each["claimed"]) for each in alone["problems"]] == [("headline", "520")]
    assert [(each["claimed"], each["stated"]) for each in against["problems"]] == [("250", "90")]


def test_a_claim_that_was_ruled_false_is_a_repeat(teller, desk):
    claim = "The council has sold the town library to a hotel chain."
    claim_id = json.loads(teller("check", "--json", claim).out)["claim_id"]
    teller("ruling", "add", claim_id, "false", "--by", "Ada", "--reason", "No sale is recorded")

    (result,) = check_draft(desk, GivenFile("a.txt", claim.encode())).results

    assert [each["in_words"] for each in result["problems"]] == [
        "Repeats a claim that Ada ruled false on 15 July 2025: No sale is recorded."
    ]


def test_a_draft_goes_to_no_model_server_unless_that_is_allowed(desk, site):
    (desk.home / "teller.toml").write_text(
        f'drafts.model = "far"\n[models]\nfar = {{ kind = "server", name = "m", url = "{site.url}" }}\n'
    )
    with pytest.raises(InputError, match="use_model_servers"):
        check_draft(type(desk).open(desk.home), GivenFile("a.txt", DRAFT.encode()))
    assert not site.requests


def test_a_draft_is_not_queued_for_the_workers(desk):
    elsewhere = configured(desk, compute={"on_workers": True})
    (result,) = check_draft(elsewhere, GivenFile("a.txt", REPORT.split("\n\n")[1].encode())).results
    assert result["outcome"] == "nothing_raised"
    assert not any(SECRET.encode() in each for each in stored(desk.home).values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--draft", "nowhere.txt"], "no file at nowhere.txt"),
        (["A claim.", "--against", "a.txt"], "go with --draft"),
        (["A claim.", "--draft", "a.txt"], "Give one thing"),
        (["--draft", "a.txt", "--comments", "b.docx"], "must end in .docx"),
        (["--draft", "a.docx", "--comments", "a.docx"], "would replace a.docx"),
        (["A", "claim"], "put a claim in quotes"),
    ],
)
def test_a_mistake_is_named(teller, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "a.docx"):
        (tmp_path / name).write_text("It rained.")
    done = teller("check", *arguments)
    assert done.status != 0
    assert cause in " ".join(done.err.replace("│", " ").split())
