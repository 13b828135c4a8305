"""A fine-tuned classifier as one more predicate for Constraint: `python -m benchmarks.train_classifier DATA`.

It learns from the training posts that are not in `benchmarks/atoms/constraint.jsonl`, so that every atom
that it adds to that file is out of fold. The folder that it saves is an ordinary `classifier` model.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

from benchmarks.arguments import open_lab
from benchmarks.paper import ATOMS
from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.evaluation.files import Split
from teller.evaluation.news_sets import News, constraint
from teller.evaluation.paper import experiment, tasks
from teller.evaluation.paper_atoms import CLASSIFIER, ScoredNews, dump_rows, read_rows
from teller.evaluation.scores import with_interval
from teller.files import write_text
from teller.hub import fetch_model

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_EPOCHS, _BATCH, _LEARNING_RATE, _MOST_TOKENS = 2, 16, 1e-4, 96


def fine_tune(news: Sequence[News], folder: Path) -> None:
    torch.manual_seed(0)
    chance, encoder = random.Random(0), fetch_model(_ENCODER).folder
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    # Dropout takes a third of the time on a processor, and two epochs are too few to overfit.
    model = AutoModelForSequenceClassification.from_pretrained(
        encoder, id2label={0: "true", 1: "false"}, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
    ).train()
    batches = []
    for _ in range(_EPOCHS):
        # Posts of about one length share a batch, or most of the work would be padding.
        ordered = sorted(news, key=lambda each: len(each.item.message) * chance.uniform(0.7, 1.3))
        epoch = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
        batches += chance.sample(epoch, len(epoch))
    optimiser = torch.optim.AdamW(model.parameters(), lr=_LEARNING_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
    for batch in batches:
        texts = [each.item.message for each in batch]
        tokens = tokenizer(texts, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
        model(**tokens, labels=torch.tensor([int(each.label == "false") for each in batch])).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)


def main() -> None:
    lab, _ = open_lab(argparse.ArgumentParser(description=__doc__))
    path, folder = ATOMS / "constraint.jsonl", lab.folder / "constraint-classifier"
    rows = {row.news_id: row for row in read_rows(path)}
    splits = {split: constraint(lab.data, split) for split in get_args(Split)}
    sampled = {each.item.message for news in splits.values() for each in news if each.news_id in rows}
    if not (folder / "model.safetensors").exists():
        fine_tune([each for each in splits["train"] if each.item.message not in sampled], folder)
    model = answerer(ModelSettings(kind="classifier", name=str(folder)))
    tested = []
    for split, news in splits.items():
        asked = [each for each in news if split != "train" or each.news_id in rows]
        answers = model.answer([Prompt(each.item.message, "", "false") for each in asked])
        right = []
        for each, answer in zip(asked, answers, strict=True):
            atom = {} if answer.value is None else {CLASSIFIER: round(answer.value, 4)}
            right.append((atom.get(CLASSIFIER, 0) > 0) == (each.label == "false"))
            if each.news_id in rows:
                rows[each.news_id].atoms.update(atom)
            if split == "test":
                tested.append(ScoredNews(each.news_id, split, each.label, atom))
        print(
            f"The classifier alone, on {len(right)} {split} posts: {with_interval(np.mean, np.array(right))}"
        )
    write_text(path, dump_rows(list(rows.values())))
    learning = [row for row in rows.values() if row.split != "test"]
    result = experiment(list(tasks("constraint", learning))[-1], learning + tested)
    print(f"The pruned rules, on all {len(tested)} test posts with this atom alone: {result['pruned']}")


if __name__ == "__main__":
    main()
