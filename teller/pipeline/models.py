"""The models that a workspace's settings name. Making one loads nothing."""

from operator import attrgetter

from teller.claims.grouping import Judge, entailment_judge
from teller.cognition.backends import answerer, generator
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Answerer, Generator
from teller.embedding import Embedder
from teller.errors import InputError
from teller.workspace import CONFIG_FILE, Workspace


def embedder(workspace: Workspace) -> Embedder:
    return Embedder(workspace.config.compute.embedding_model, workspace.config.compute.device)


def reader(workspace: Workspace, setting: str) -> Answerer | None:
    """The model that a setting such as "claims.paraphrase_model" names. None when it is empty."""
    model = _named(workspace, setting)
    return answerer(model, workspace.config.compute.device) if model else None


def writer(workspace: Workspace, setting: str) -> Generator | None:
    model = _named(workspace, setting)
    return generator(model, workspace.config.compute.device) if model else None


def paraphrase_judge(workspace: Workspace) -> Judge | None:
    model = reader(workspace, "claims.paraphrase_model")
    return entailment_judge(model) if model else None


def _named(workspace: Workspace, setting: str) -> ModelSettings | None:
    name, models = attrgetter(setting)(workspace.config), workspace.config.models
    if name and name not in models:
        raise InputError(f"Mend {CONFIG_FILE}: {setting} is {name!r}, not one of {', '.join(models)}.")
    return models.get(name)
