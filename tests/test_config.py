import re

import pytest

from teller.config import Config, load_config
from teller.config_template import config_template
from teller.errors import InputError


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "teller.toml").write_text(text, encoding=encoding)
    return load_config(tmp_path / "teller.toml")


def test_the_template_shows_the_true_defaults(tmp_path):
    uncommented = re.sub(r"(?m)^# (?=\w+ = )", "", config_template())
    assert "\ntimezone = " in uncommented
    assert load(tmp_path, uncommented).model_dump() == Config().model_dump()


def test_the_environment_overrides_one_key_and_leaves_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("TELLER_DESK__NAME", "Night desk")
    monkeypatch.setenv("TELLER_MODELS__READER__NAME", "google/flan-t5-small")
    config = load(tmp_path, '[desk]\nname = "Day desk"\ntimezone = "Asia/Tokyo"')
    assert (config.desk.name, config.desk.timezone.key) == ("Night desk", "Asia/Tokyo")
    assert (config.models["reader"].kind, config.models["reader"].name) == ("seq2seq", "google/flan-t5-small")
    assert "stance" in config.models


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_reads_the_same(tmp_path, encoding):
    assert load(tmp_path, '[desk]\r\nname = "Rédaction"', encoding).desk.name == "Rédaction"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[desk\n", "line 1"),
        ('[desk]\nnmae = "x"', "desk.nmae: there is no such setting"),
        ('[desk]\ntimezone = "Mars/Olympus"', "desk.timezone"),
        ("[dsek]", "dsek is not one of desk"),
        ('[models.reader]\napi_key = "hunter2"', "models.reader.api_key"),
    ],
)
def test_a_mistake_is_named_and_no_secret_is_echoed(tmp_path, text, named):
    with pytest.raises(InputError, match=re.escape(named)) as refused:
        load(tmp_path, text)
    assert "hunter2" not in str(refused.value)
