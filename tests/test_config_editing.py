import pytest
from pydantic import ValidationError

from teller.config import load_config
from teller.config_editing import overriding_variable, write_settings
from teller.config_template import config_template

BEAT = ("beats", "Health")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "teller.toml"


def test_a_new_value_goes_under_its_default_and_every_line_stays(path):
    path.write_text(template := config_template())
    path.chmod(0o600)
    write_settings(path, {("desk", "name"): 'The "Echo"', ("delivery", "sender"): "t@desk.example"})
    write_settings(path, {(*BEAT, "about"): "Hospitals"})
    assert '# name = "The desk"\nname = "The \\"Echo\\""\n' in path.read_text()
    assert (load_config(path).beats["Health"].about, path.stat().st_mode & 0o777) == ("Hospitals", 0o600)
    write_settings(path, {BEAT: None, ("desk", "name"): None, ("delivery", "sender"): None})
    assert path.read_text().strip() == template.strip()


def test_comments_outlast_the_beat_above_them_and_changes_to_their_list(path):
    path.write_bytes(
        b'[beats.Health]\r\nabout = "Hospitals"\r\n\r\n# Ask Ann first.\r\n[delivery]\r\n'
        b'sender = "t@d.example"  # ours\r\n'
        b'recipients = [\r\n  "a@d.example",  # Ann\r\n  "b@d.example",\r\n]\r\n'
    )
    edits = {
        ("delivery", "recipients"): ["a@d.example", "c@d.example"],
        ("delivery", "sender"): "u@d.example",
    }
    write_settings(path, edits | {BEAT: None})
    assert path.read_bytes().strip() == (
        b'# Ask Ann first.\r\n[delivery]\r\nsender = "u@d.example"  # ours\r\n'
        b'recipients = [\r\n  "a@d.example",  # Ann\r\n  "c@d.example",\r\n]'
    )


@pytest.mark.parametrize(
    "text",
    [
        'desk.name = "Old"\nbeats.Health.about = "x"\n[web]\n',
        'desk = { name = "Old" }\nbeats = { Health = { about = "x" } }',
        '\ufeff[beats]\nHealth = { about = "x" }\n',
        '[beats.Health]\nabout = "x"\n[desk]\n[beats.Sport]\nabout = "y"\n',
    ],
)
def test_any_layout_is_edited(path, text):
    path.write_text(text)
    write_settings(path, {("desk", "name"): "New", ("beats", "Arts.etc", "names"): ["Tate"]})
    write_settings(path, {BEAT: None})
    config = load_config(path)
    assert (config.desk.name, config.beats["Arts.etc"].names, "Health" in config.beats) == (
        "New",
        ["Tate"],
        False,
    )


def test_unusable_settings_are_not_written(path):
    path.write_text("# Mine\n")
    with pytest.raises(ValidationError, match="needs a sender"):
        write_settings(path, {("delivery", "recipients"): ["a@d.example"]})
    assert path.read_text() == "# Mine\n"


def test_the_variable_that_overrides_a_key_is_named(monkeypatch):
    monkeypatch.setenv("TELLER_DELIVERY", '{"smtp_port": 25}')
    monkeypatch.setenv("TELLER_DELIVERY__AT", "07:00")
    found = [overriding_variable(("delivery", each)) for each in ("smtp_port", "at", "sender")]
    assert found == ["TELLER_DELIVERY", "TELLER_DELIVERY__AT", None]
