"""A real resident process, with small models."""

import json
import os
import signal
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from teller.cognition.protocols import Prompt
from teller.desk.app import make_app
from teller.desk.forms import User, form_token
from teller.errors import InputError
from teller.pipeline import models
from teller.pipeline.evidence.sources import add_evidence
from teller.remote import client
from teller.resident.keeper import AlreadyKeptError, keeping
from teller.workspace import Workspace
from tests.conftest import FACTS, SMALL_MODELS
from tests.resident.conftest import logged, residents, wait_for

FERRY = "The island ferry carried 212,000 passengers last year."
BRIDGE = "The Tolby bridge was reopened to lorries after two years of repairs."
COMMAND = """
import sys
from teller.cli.main import main
try:
    main(sys.argv[1:])
finally:
    print("heavy:", sorted({"torch", "duckdb", "faiss", "numpy"} & set(sys.modules)), file=sys.stderr)
"""


def check(desk, *arguments):
    command = [sys.executable, "-c", COMMAND, "--home", str(desk.home), "check", "--json", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_commands_and_the_desk_use_it_and_it_notices_changes(desk, tmp_path):
    with keeping(desk) as socket:
        assert (socket.stat().st_mode & 0o777, socket.parent.stat().st_mode & 0o777) == (0o600, 0o700)
        with pytest.raises(AlreadyKeptError), keeping(desk):
            pass

        before = check(desk, FERRY)
        assert json.loads(before.stdout)["status"] == "unverified"
        assert "There is no evidence yet" in before.stderr
        assert "heavy: []" in before.stderr

        (tmp_path / "council.txt").write_text("\n\n".join([*FACTS, BRIDGE]))
        add_evidence(desk, tmp_path / "council.txt")
        assert json.loads(check(desk, FERRY).stdout)["status"] == "supported"

        (tmp_path / "draft.txt").write_text(f"{FERRY.replace('212', '512')} It has no zanthorpe.")
        draft = check(desk, "--draft", str(tmp_path / "draft.txt"))
        assert [json.loads(line)["outcome"] for line in draft.stdout.splitlines()] == [
            "wrong",
            "nothing_raised",
        ]
        assert "torch" not in draft.stderr
        assert not any(b"zanthorpe" in each.read_bytes() for each in desk.home.rglob("*") if each.is_file())

        (tmp_path / "claims.txt").write_text(FACTS[1])
        from_a_file = check(desk, "--file", str(tmp_path / "claims.txt"))
        assert json.loads(from_a_file.stdout)["status"] == "supported"
        assert "'duckdb'" in from_a_file.stderr
        assert "torch" not in from_a_file.stderr

        empty = check(desk, " ")
        assert (empty.returncode, empty.stderr.startswith("teller: ")) == (2, True)

        woken, user, now = [], User("An editor", True, True), Workspace.open(desk.home)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("teller.desk.visits._WAIT_SECONDS", 120)
            web = TestClient(make_app(lambda: user, lambda: woken.append(1), lambda: now))
            page = web.post("/check", data={"claim": BRIDGE, "token": form_token(now, user)})
        assert (f">{BRIDGE}</a>" in page.text, woken) == (True, [])
        assert '<article class="supported"' in page.text

        (desk.home / "teller.toml").write_text(f"{SMALL_MODELS}\n[evidence]\nmin_similarity = 1\n")
        assert json.loads(check(desk, FERRY).stdout)["status"] == "unverified"
    assert (residents(), client.socket_of(desk.home), socket.exists()) == ([], None, False)


def test_its_models_answer_as_a_processes_own_do_and_it_outlasts_a_kill_and_a_rest(desk):
    texts = [FERRY, "A broken \ud800 character"]
    prompts = [Prompt(FACTS[0], each) for each in texts]

    def everything():
        stance, writer = models.reader(desk, "explain.guard_model"), models.writer(desk, "explain.model")
        return (
            stance.fingerprint,
            [(each.value and round(each.value, 4), each.reason) for each in stance.answer(prompts)],
            writer.generate(["Name a colour."], 4),
            models.embedder(desk).embed(FACTS).round(3).tolist(),
            [round(each.checkworthy, 3) for each in models.worthiness(desk).score(FACTS)],
        )

    own = everything()
    with keeping(desk):
        assert everything() == own
        with pytest.raises(InputError, match='no label "maybe"'):
            models.reader(desk, "explain.guard_model").answer([Prompt(FERRY, FERRY, "maybe")])

        (first,) = residents()
        first.send_signal(signal.SIGKILL)
        assert models.embedder(desk).embed(FACTS).round(3).tolist() == own[3]
        (second,) = residents()
        assert second.pid != first.pid

        (desk.home / "teller.toml").write_text(f"{SMALL_MODELS}\n[compute]\nidle_minutes = 0.01\n")
        assert wait_for(lambda: logged(desk, "Ending, since it has long been idle")) == [second.pid]
        (third,) = wait_for(lambda: [each for each in residents() if each.pid != second.pid])
        assert "result" in client.post(desk.home, "/call", {"call": NAMING, "device": "cpu"})
        assert not any("libtorch" in each.path for each in third.memory_maps())


NAMING = {"task": "name_answerer", "model": {"kind": "seq2seq", "name": "google/flan-t5-small"}}


def test_it_declines_what_it_would_do_otherwise_than_the_sender(desk, monkeypatch):
    (desk.home / "teller.toml").write_text("compute.on_workers = true")  # so that it loads nothing
    with keeping(desk):
        assert client.ask(desk.home, "/requests", {"is_a_decision": False})["result"] == 0
        with monkeypatch.context() as patch:
            patch.setenv("TELLER_EVIDENCE__PASSAGES", "1")
            assert client.ask(desk.home, "/requests", {"is_a_decision": False}) is None
        with monkeypatch.context() as patch:
            patch.setattr(client, "build", lambda: "another release")
            assert client.post(desk.home, "/call", {"call": NAMING, "device": "cpu"}) is None
        with monkeypatch.context() as patch:
            patch.setattr(os, "getuid", lambda: 54321)
            assert client.socket_of(desk.home) is None


def test_it_ends_with_a_keeper_that_is_killed_and_commands_then_fend_for_themselves(desk):
    command = [sys.executable, "-m", "teller", "--home", str(desk.home), "serve"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as keeper:
        assert keeper.stdout.readline().strip() == str(client.socket_of(desk.home))
        (resident,) = wait_for(residents)
        keeper.kill()
    wait_for(lambda: not resident.is_running() or resident.status() == "zombie")
    assert models.are_elsewhere(desk)
    assert models.embedder(desk).embed(FACTS).shape == (2, 384)
