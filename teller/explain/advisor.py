"""The advisor: a frozen RoBERTa, and cross-attention between a claim and each of its three rationales."""

import copy
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from teller.errors import TellerError
from teller.explain.records import RATIONALES, Attempt
from teller.files import replacing
from teller.hub import fetch_model, quiet_libraries

_TOKENS, _WIDTH, _HEADS = 64, 64, 4
_FOLDS, _EPOCHS, _BATCH = 5, 12, 32

_VOTES = {"true": -1.0, "undecided": 0.0, "false": 1.0}

# Token vectors (claims, texts, tokens, width), which of those tokens are padding, and the rationales' labels.
Encoded = tuple[Tensor, Tensor, Tensor]


class Advisor(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.2), nn.Linear(width, _WIDTH))
        self.attend = nn.ModuleList(
            nn.MultiheadAttention(_WIDTH, _HEADS, batch_first=True) for _ in RATIONALES
        )
        self.decide = nn.Linear(_WIDTH * (1 + 2 * len(RATIONALES)), 1)
        nn.init.zeros_(self.decide.weight)
        nn.init.zeros_(self.decide.bias)
        self.vote = nn.Linear(len(RATIONALES), 1).requires_grad_(False)

    def forward(self, vectors: Tensor, padding: Tensor, votes: Tensor) -> Tensor:
        """The log-odds that each claim is false. Given the claim alone, it is a claim-only classifier."""
        texts = self.narrow(vectors.float())
        claim, pooled = texts[:, 0], [_mean(texts[:, 0], padding[:, 0])]
        for n, attend in enumerate(self.attend[: texts.shape[1] - 1], start=1):
            read, _ = attend(claim, texts[:, n], texts[:, n], key_padding_mask=padding[:, n])
            answered, _ = attend(texts[:, n], claim, claim, key_padding_mask=padding[:, 0])
            pooled += [_mean(read, padding[:, 0]), _mean(answered, padding[:, n])]
        features = torch.cat(pooled, dim=1)
        features = nn.functional.pad(features, (0, self.decide.in_features - features.shape[1]))
        return (self.vote(votes) + self.decide(features))[:, 0]


@torch.no_grad()
def encode(claims: Sequence[str], rationales: Sequence[Sequence[Attempt]], encoder: str) -> Encoded:
    """Each rationale is read with its label. Drafts that the guard dropped are read too: none is shown."""
    quiet_libraries()
    folder = fetch_model(encoder).folder
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()
    texts, votes = [], []
    for claim, attempts in zip(claims, rationales, strict=True):
        said = {each.kind: f"{each.label}: {each.text or ''}" for each in attempts}
        texts += [claim, *(said.get(kind, "undecided:") for kind in RATIONALES)]
        voted = {each.kind: _VOTES[each.label] if each.lean is None else -each.lean for each in attempts}
        votes.append([voted.get(kind, 0.0) for kind in RATIONALES])
    vectors = torch.zeros(len(texts), _TOKENS, model.config.hidden_size, dtype=torch.float16)
    padding = torch.ones(len(texts), _TOKENS, dtype=torch.bool)
    for rows in torch.tensor([len(text) for text in texts]).argsort().split(_BATCH):
        batch = tokenizer(
            [texts[row] for row in rows],
            padding=True,
            truncation=True,
            max_length=_TOKENS,
            return_tensors="pt",
        )
        length = batch["input_ids"].shape[1]
        vectors[rows, :length] = model(**batch).last_hidden_state.half()
        padding[rows, :length] = batch["attention_mask"] == 0
    return (
        vectors.unflatten(0, (len(claims), -1)),
        padding.unflatten(0, (len(claims), -1)),
        torch.tensor(votes),
    )


def fit(encoded: Encoded, false: np.ndarray, seed: int) -> Advisor:
    """The labels are weighed first, and the texts then add only what helps on a held-out fifth.

    Trained together on a few hundred claims, the head learns the texts by heart and ignores the labels.
    """
    from sklearn.linear_model import LogisticRegression

    torch.manual_seed(seed)
    advisor, labels = Advisor(encoded[0].shape[-1]), torch.tensor(false, dtype=torch.float32)
    weighed = LogisticRegression(class_weight="balanced").fit(encoded[2].numpy(), false)
    advisor.vote.load_state_dict(
        {"weight": torch.tensor(weighed.coef_), "bias": torch.tensor(weighed.intercept_)}
    )
    optimiser = torch.optim.AdamW(advisor.parameters(), lr=1e-3, weight_decay=0.1)
    loss = nn.BCEWithLogitsLoss(pos_weight=(1 - labels).sum().clamp(min=1) / labels.sum().clamp(min=1))
    held, learn = torch.randperm(len(labels)).tensor_split([max(1, len(labels) // _FOLDS)])

    @torch.no_grad()
    def checkpoint() -> tuple[float, Advisor]:
        kept = copy.deepcopy(advisor).eval()
        return float(loss(kept(*_rows(encoded, held)), labels[held])), kept

    checkpoints = [checkpoint()]
    for _ in range(_EPOCHS):
        for rows in learn[torch.randperm(len(learn))].split(_BATCH):
            optimiser.zero_grad()
            loss(advisor(*_rows(encoded, rows)), labels[rows]).backward()
            optimiser.step()
        checkpoints.append(checkpoint())
    return min(checkpoints, key=lambda each: each[0])[1]


@torch.no_grad()
def advise(advisor: Advisor, encoded: Encoded) -> np.ndarray:
    """As atoms: 2·P(false) − 1."""
    return np.asarray(torch.tanh(advisor(*encoded) / 2), dtype=np.float64)


def out_of_fold(encoded: Encoded, false: np.ndarray, groups: Sequence[object], seed: int) -> np.ndarray:
    """Each claim's advice from an advisor that saw nothing of its group."""
    from sklearn.model_selection import StratifiedGroupKFold

    advice = np.zeros(len(false))
    for learn, held in StratifiedGroupKFold(_FOLDS, shuffle=True, random_state=seed).split(
        false, false, groups
    ):
        advisor = fit(_rows(encoded, learn), false[learn], seed)
        advice[held] = advise(advisor, _rows(encoded, held))
    return advice


def save(advisor: Advisor, path: Path) -> None:
    with replacing(path) as draft:
        save_file(advisor.state_dict(), draft, {"checksum": _checksum(advisor.state_dict())})


def load(path: Path) -> Advisor:
    try:
        weights = load_file(path)
        with safe_open(path, "pt") as opened:
            # Earlier releases kept no checksum.
            if (opened.metadata() or {}).get("checksum") not in (None, _checksum(weights)):
                raise ValueError("its checksum is wrong")
    except (SafetensorError, ValueError) as error:
        raise TellerError(f"{path} is damaged ({error}): `teller train-advisor` makes it again.") from error
    advisor = Advisor(len(weights["narrow.0.weight"]))
    advisor.load_state_dict(weights)
    return advisor.eval()


def _checksum(weights: dict[str, Tensor]) -> str:
    return str(zlib.crc32(b"".join(weights[name].numpy().tobytes() for name in sorted(weights))))


def _rows(encoded: Encoded, rows: Tensor | np.ndarray) -> Encoded:
    return encoded[0][rows], encoded[1][rows], encoded[2][rows]


def _mean(tokens: Tensor, padding: Tensor) -> Tensor:
    kept = (~padding)[..., None]
    return (tokens * kept).sum(1) / kept.sum(1)
