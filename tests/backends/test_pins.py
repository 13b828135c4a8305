import pytest
from huggingface_hub import constants

from teller.cognition.model_settings import SCREEN
from teller.config import Config
from teller.errors import ModelError
from teller.hub import PINNED, fetch_model, is_at_hand

DEFAULT, NEWER = "google/flan-t5-base", "1" * 40


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Puts a model's commits in an empty cache, the last as `main`. The hub is out of reach."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)

    def hold(name, *commits):
        model = tmp_path / f"models--{name.replace('/', '--')}"
        for commit in commits:
            (model / "snapshots" / commit).mkdir(parents=True)
            (model / "snapshots" / commit / "model.safetensors").touch()
        (model / "refs").mkdir()
        (model / "refs" / "main").write_text(commits[-1])

    fetch_model.cache_clear()
    yield hold
    fetch_model.cache_clear()


def test_every_default_model_is_pinned():
    config = Config()
    names = {each.name for each in config.models.values()}
    former = "HuggingFaceTB/SmolLM2-360M-Instruct"
    assert (
        names | {config.compute.embedding_model, config.evidence.reranker, SCREEN.name, former}
        == PINNED.keys()
    )


def test_a_default_model_stays_at_its_pin_when_the_hub_moves_on(cache):
    cache(DEFAULT, PINNED[DEFAULT], NEWER)
    assert fetch_model(DEFAULT).revision == PINNED[DEFAULT]
    assert fetch_model(DEFAULT, "main").revision == NEWER


def test_another_model_is_pinned_only_by_its_user(cache):
    cache("desk/own", "2" * 40, NEWER)
    assert fetch_model("desk/own").revision == NEWER
    assert fetch_model("desk/own", "2" * 40).revision == "2" * 40


def test_with_the_pin_out_of_reach_the_cached_commit_is_used_and_named(cache, caplog):
    cache(DEFAULT, NEWER)
    assert not is_at_hand(DEFAULT)
    assert fetch_model(DEFAULT).revision == NEWER
    assert "so the cached 1111111 is used" in caplog.text
    with pytest.raises(ModelError, match="could not be downloaded"):
        fetch_model(DEFAULT, PINNED[DEFAULT])
