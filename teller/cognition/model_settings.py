from typing import Literal

from teller.section import Section


class ModelSettings(Section):
    """A model that answers questions or writes text."""

    kind: Literal["seq2seq", "decoder", "classifier", "server"]
    """seq2seq (FLAN-T5), decoder (an instruct model), classifier (NLI or any other), or server."""
    name: str
    """A Hugging Face name, a folder, or the name that the server knows."""
