"""How close a text is to a reference."""

from collections.abc import Sequence

import torch
from transformers import AutoModel, AutoTokenizer

from teller.hub import fetch_model

# The layer that BERTScore's authors chose for this encoder.
_ENCODER, _LAYER = "FacebookAI/roberta-base", 10


@torch.no_grad()
def bert_scores(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    """F1 by greedy matching, with no weighting and no rescaling."""
    folder = fetch_model(_ENCODER).folder
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder, num_hidden_layers=_LAYER)
    vectors = {}
    for text in {*texts, *references}:
        states = model(**tokenizer(text, truncation=True, return_tensors="pt")).last_hidden_state[0, 1:-1]
        vectors[text] = torch.nn.functional.normalize(states)
    alike = (vectors[text] @ vectors[reference].T for text, reference in zip(texts, references, strict=True))
    halves = ((each.amax(1).mean(), each.amax(0).mean()) for each in alike)
    return [float(2 * precision * recall / (precision + recall)) for precision, recall in halves]
