"""Trains the shipped check-worthiness head: python -m benchmarks.claims_train DATA_FOLDER WORK_FOLDER

It learns from ClaimBuster's crowdsourced.csv less the two-class test sentences, from the training claims of
SciFact and Check-COVID, and from claims_news.tsv, which is model-written and model-labelled. ClaimBuster's
groundtruth.csv, less the same test sentences, is for validation. Stopped, it resumes from the work folder.
"""

import argparse
import csv
import json
import random
import re
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file

from teller.claims.worthiness import HEAD_FILE, Worthiness, load_encoder, pooled
from teller.files import replacing
from teller.hub import fetch_model

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RANK, BATCH, EPOCHS, RATE = 16, 32, 2, 2e-3
NONFACTUAL, UNIMPORTANT, CHECKWORTHY = range(3)
# Each epoch draws this many of the plentiful non-factual sentences, which also evens the classes.
NONFACTUAL_PER_EPOCH = 5500

Example = tuple[str, int]


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def _rows(path: Path, **dialect: Any) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def claimbuster(data: Path, name: str) -> list[Example]:
    held_out = json.loads((data / "claimbuster/two_class/test.json").read_text(encoding="utf-8"))
    ids, texts = {row["sentence_id"] for row in held_out}, {_letters(row["text"]) for row in held_out}
    return [
        (row["Text"], int(row["Verdict"]) + 1)
        for row in _rows(data / "claimbuster" / name)
        if int(row["Sentence_id"]) not in ids and _letters(row["Text"]) not in texts
    ]


def _science(data: Path) -> list[Example]:
    claims = {row["claim"] for row in _rows(data / "scifact/claims_train.csv")}
    for file in data.glob("check_covid/covidCheck_train_*.json"):
        claims |= {json.loads(line)["claim"] for line in file.read_text(encoding="utf-8").splitlines()}
    return [(claim, CHECKWORTHY) for claim in sorted(claims)]


def _as_headline(text: str) -> str:
    return re.sub(r"\b(?:[Tt]he|an?) ", "", text).rstrip(".")


def _batches(data: Path) -> list[list[Example]]:
    chance = random.Random(0)
    debates, science = claimbuster(data, "crowdsourced.csv"), _science(data)
    written = _rows(Path(__file__).with_name("claims_news.tsv"), delimiter="\t", quoting=csv.QUOTE_NONE)
    news = [(row["text"], int(row["verdict"]) + 1) for row in written]
    nonfactual = [example for example in debates if example[1] == NONFACTUAL]
    factual = [example for example in debates if example[1] != NONFACTUAL]
    chance.shuffle(nonfactual)
    batches = []
    for epoch in range(EPOCHS):
        drawn = nonfactual[epoch * NONFACTUAL_PER_EPOCH :][:NONFACTUAL_PER_EPOCH]
        drawn += factual + chance.sample(science, 700) + news * 3
        drawn = [(_as_headline(text) if chance.random() < 0.15 else text, label) for text, label in drawn]
        # Batches of like length waste little on padding; the jitter keeps their classes mixed.
        drawn.sort(key=lambda example: len(example[0]) * chance.uniform(0.85, 1.15))
        cut = [drawn[start : start + BATCH] for start in range(0, len(drawn), BATCH)]
        batches += chance.sample(cut, len(cut))
    return batches


def _adapt(encoder: Any) -> dict[str, Any]:
    """Freezes the encoder and gives each of its linear layers a trainable low-rank addition."""
    encoder.requires_grad_(False)
    linear = torch.nn.functional.linear
    weights: dict[str, Any] = {}
    for name, layer in encoder.encoder.named_modules(prefix="encoder"):
        if isinstance(layer, torch.nn.Linear):
            down = (torch.randn(RANK, layer.in_features) / layer.in_features**0.5).requires_grad_()
            up = torch.zeros(layer.out_features, RANK, requires_grad=True)
            weights |= {f"{name}.down": down, f"{name}.up": up}
            layer.to(torch.bfloat16).register_forward_hook(
                lambda _, given, result, down=down, up=up: result + linear(linear(given[0], down), up)
            )
    return weights


def train(data: Path, work: Path) -> dict[str, Any]:
    torch.manual_seed(0)
    tokenizer, encoder = load_encoder(ENCODER)
    head = torch.nn.Linear(encoder.config.hidden_size, 3)
    weights = _adapt(encoder) | {"head.weight": head.weight, "head.bias": head.bias}
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.01, fused=True)
    batches, checkpoint, done = _batches(data), work / "checkpoint.pt", 0
    if checkpoint.exists():
        done, saved, state = torch.load(checkpoint, weights_only=True)
        optimiser.load_state_dict(state)
        for name, weight in weights.items():
            weight.data = saved[name].data
    for step, batch in enumerate(batches[done:], start=done + 1):
        optimiser.param_groups[0]["lr"] = RATE * min(step / 40, 1 - step / len(batches))
        with torch.autocast("cpu", torch.bfloat16):
            states = pooled(tokenizer, encoder, [text for text, _ in batch])
        loss = torch.nn.functional.cross_entropy(head(states), torch.tensor([label for _, label in batch]))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 25 == 0 or step == len(batches):
            print(f"step {step} of {len(batches)}: loss {loss.item():.3f}", flush=True)
            with replacing(checkpoint) as draft:
                torch.save((step, weights, optimiser.state_dict()), draft)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--out", type=Path, default=HEAD_FILE)
    arguments = parser.parse_args()
    weights = train(arguments.data, arguments.work)
    about = {
        "encoder": ENCODER,
        "encoder_revision": fetch_model(ENCODER).revision,
        "command": "python -m benchmarks.claims_train",
        "data": "ClaimBuster (Arslan et al. 2020; no licence stated with the CSV files), "
        "SciFact claims (Wadden et al. 2020; CC BY 4.0), Check-COVID claims (Wang et al. 2023; MIT), "
        "benchmarks/claims_news.tsv (model-written and model-labelled)",
    }
    save_file({name: weight.detach().half() for name, weight in weights.items()}, arguments.out, about)

    texts, labels = zip(*claimbuster(arguments.data, "groundtruth.csv"), strict=True)
    scores = torch.tensor([worth.checkworthy for worth in Worthiness("cpu", arguments.out).score(texts)])
    worthy = torch.tensor(labels) == CHECKWORTHY
    for threshold in (0.3, 0.4, 0.5, 0.6, 0.7):
        recalls = (scores[worthy] >= threshold).float().mean(), (scores[~worthy] < threshold).float().mean()
        print(f"validation, threshold {threshold}: balanced accuracy {sum(recalls) / 2:.3f}")


if __name__ == "__main__":
    main()
