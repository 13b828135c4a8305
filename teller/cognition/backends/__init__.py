"""The models behind `Answerer` and `Generator`. Nothing heavy is imported or loaded before it is needed."""

from functools import cache

from teller.cognition.backends.classifier import Classifier
from teller.cognition.backends.decoder import Decoder
from teller.cognition.backends.seq2seq import Seq2Seq
from teller.cognition.backends.server import Server
from teller.cognition.model_settings import DEFAULT_WRITER, ModelSettings
from teller.cognition.protocols import Answerer, Generator
from teller.errors import InputError

__all__ = ["answerer", "generator"]


def answerer(settings: ModelSettings, device: str = "auto") -> Answerer:
    return _backend(settings, device)


def generator(settings: ModelSettings, device: str = "auto") -> Generator:
    is_too_large = (settings.kind, settings.name, settings.precision) == ("decoder", DEFAULT_WRITER, "auto")
    backend = _large_writer(settings, device) if is_too_large else _backend(settings, device)
    if isinstance(backend, Classifier):
        raise InputError(f"{settings.name} is a classifier and cannot write text: choose another model.")
    return backend


@cache
def _large_writer(settings: ModelSettings, device: str) -> Decoder:
    """It takes 7 GB in float32. Only its writing is in int8, since rules are fitted to a model's answers."""
    return Decoder(settings, device, is_too_large=True)


@cache
def _backend(settings: ModelSettings, device: str) -> Classifier | Decoder | Seq2Seq | Server:
    """One object both answers and writes, so a model's weights are held once."""
    if settings.kind == "classifier":
        return Classifier(settings, device)
    if settings.kind == "decoder":
        return Decoder(settings, device)
    if settings.kind == "seq2seq":
        return Seq2Seq(settings, device)
    return Server(settings)
