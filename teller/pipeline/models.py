"""The models that a workspace's settings name, wherever they are held. Making one loads nothing."""

import logging
from operator import attrgetter

from teller.claims.grouping import Judge, entailment_judge
from teller.claims.worthiness import Scorer, Worthiness
from teller.cognition.backends import answerer, generator
from teller.cognition.model_settings import SCREEN, ModelSettings
from teller.cognition.protocols import Answerer, Generator
from teller.decision.panel import Panel
from teller.embedding import Embedder
from teller.errors import DeviceError, InputError, ModelError
from teller.remote.models import RemoteEmbedder, RemoteModel, RemoteWorthiness, are_elsewhere
from teller.workspace import CONFIG_FILE, Workspace

log = logging.getLogger(__name__)


def embedder(workspace: Workspace) -> Embedder:
    named = workspace.config.compute.embedding_model, workspace.config.compute.device
    return RemoteEmbedder(*named, workspace=workspace) if are_elsewhere(workspace) else Embedder(*named)


def worthiness(workspace: Workspace) -> Scorer:
    return (
        RemoteWorthiness(workspace)
        if are_elsewhere(workspace)
        else Worthiness(workspace.config.compute.device)
    )


def reranker(workspace: Workspace) -> Answerer | None:
    name = workspace.config.evidence.reranker
    return _answerer(workspace, ModelSettings(kind="classifier", name=name)) if name else None


def answerers(workspace: Workspace, panel: Panel, *, is_own: bool = False) -> dict[str, Answerer]:
    """Those that the panel's questions go to, by their names under [models].

    With `is_own` they are loaded in this process, whoever else holds them.
    """
    names = dict.fromkeys(each.model for each in panel.questions.values())
    return {name: _answerer(workspace, panel.models[name], is_own) for name in names}


def screen(workspace: Workspace, panel: Panel, *, is_own: bool = False) -> Answerer | None:
    """None unless the stances are asked of the default model, which the screen was measured against."""
    stances = [panel.models[each.model] for each in panel.questions.values() if each.stance]
    if not (workspace.config.scoring.screen and all(each.is_default_stance for each in stances)):
        return None
    small = _answerer(workspace, SCREEN, is_own)
    try:
        log.debug("Screening with %s", small.fingerprint)
    except DeviceError:
        raise
    except ModelError as error:  # a desk with no network may hold the stance model alone
        log.warning("Scoring is slower without its screen, which scoring.screen turns off. %s", error)
        return None
    return small


def reader(workspace: Workspace, setting: str) -> Answerer | None:
    """The model that a setting such as "claims.paraphrase_model" names. None when it is empty."""
    model = _named(workspace, setting)
    return _answerer(workspace, model) if model else None


def writer(workspace: Workspace, setting: str) -> Generator | None:
    if (model := _named(workspace, setting)) is None:
        return None
    own = generator(model, workspace.config.compute.device)
    return RemoteModel(workspace, model, is_writer=True) if _is_remote(workspace, model) else own


def paraphrase_judge(workspace: Workspace) -> Judge | None:
    model = reader(workspace, "claims.paraphrase_model")
    return entailment_judge(model) if model else None


def _answerer(workspace: Workspace, model: ModelSettings, is_own: bool = False) -> Answerer:
    if not is_own and _is_remote(workspace, model):
        return RemoteModel(workspace, model)
    return answerer(model, workspace.config.compute.device)


def _is_remote(workspace: Workspace, model: ModelSettings) -> bool:
    """A model server is called directly, with the key that this process has."""
    return model.kind != "server" and are_elsewhere(workspace)


def _named(workspace: Workspace, setting: str) -> ModelSettings | None:
    name, models = attrgetter(setting)(workspace.config), workspace.config.models
    if name and name not in models:
        raise InputError(f"Mend {CONFIG_FILE}: {setting} is {name!r}, not one of {', '.join(models)}.")
    return models.get(name)
