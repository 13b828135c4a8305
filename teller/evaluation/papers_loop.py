"""The paper's loop: plain transformers, float32, one prompt at a time. Nothing is windowed or cached."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import torch
from transformers import (
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    AutoModelForSequenceClassification,
    AutoTokenizer,
)

from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.panel import Panel
from teller.evaluation.paper_atoms import INTERVENTION
from teller.hub import fetch_model, quiet_libraries
from teller.items import Item

Scorer = Callable[[Sequence[Prompt]], list[float]]

_CLASSES: dict[str, Any] = {
    "seq2seq": AutoModelForSeq2SeqLM,
    "decoder": AutoModelForCausalLM,
    "classifier": AutoModelForSequenceClassification,
}


def baseline(settings: ModelSettings, batch_size: int = 1, device: str = "cpu") -> Scorer:
    """Loads the model now, and returns the function to time. Larger batches are sorted by length."""
    quiet_libraries()
    folder = fetch_model(settings.name, settings.revision).folder
    tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="right")
    model = _CLASSES[settings.kind].from_pretrained(folder, dtype=torch.float32).to(device).eval()

    def encode(prompt: Prompt) -> Any:
        if settings.kind == "classifier":
            return tokenizer(prompt.context, prompt.question or None)
        if settings.kind == "seq2seq":
            return tokenizer(text_of(prompt))
        chat = [{"role": "user", "content": text_of(prompt)}]
        return tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_dict=True)

    def values(prompts: Sequence[Prompt], batch: Any) -> list[float]:
        if settings.kind == "classifier":
            labels = {name.lower(): index for index, name in model.config.id2label.items()}
            rows = zip(prompts, model(**batch).logits.softmax(-1), strict=True)
            return [2 * row[labels[str(prompt.label).lower()]].item() - 1 for prompt, row in rows]
        if settings.kind == "seq2seq":
            start = torch.full((len(prompts), 1), model.config.decoder_start_token_id, device=device)
            return atoms(model(**batch, decoder_input_ids=start).logits[:, 0], tokenizer)
        last = batch["attention_mask"].sum(1) - 1
        return atoms(model(**batch, logits_to_keep=last).logits.diagonal().T, tokenizer)

    @torch.inference_mode()
    def score(prompts: Sequence[Prompt]) -> list[float]:
        encoded = [encode(prompt) for prompt in prompts]
        order = sorted(range(len(prompts)), key=lambda index: len(encoded[index]["input_ids"]))
        found: dict[int, float] = {}
        for first in range(0, len(order), batch_size):
            part = order[first : first + batch_size]
            batch = tokenizer.pad([encoded[index] for index in part], return_tensors="pt").to(device)
            found.update(zip(part, values([prompts[index] for index in part], batch), strict=True))
        return [found[index] for index in range(len(prompts))]

    return score


def text_of(prompt: Prompt) -> str:
    return f"{prompt.context}\n\n{prompt.question}" if prompt.context else prompt.question


def atoms(logits: torch.Tensor, tokenizer: Any) -> list[float]:
    """Eq. 1 from a row of logits per prompt, over the one-token spellings of yes and no."""
    probabilities = logits.cpu().double().softmax(-1)

    def chance(*forms: str) -> torch.Tensor:
        encoded = [tokenizer.encode(form, add_special_tokens=False) for form in forms]
        return probabilities[:, sorted({tokens[0] for tokens in encoded if len(tokens) == 1})].sum(1)

    yes, no = chance("yes", "Yes", " yes", " Yes"), chance("no", "No", " no", " No")
    return (2 * yes / (yes + no) - 1).tolist()


def papers_prompts(panel: Panel, items: Sequence[Item]) -> dict[str, list[Prompt]]:
    """All eight questions go to the reader, with or without evidence or a record of the publisher."""
    prompts: dict[str, list[Prompt]] = defaultdict(list)
    for item in items:
        for name, question in panel.questions.items():
            if name in INTERVENTION or name == CORRECTION_SUPPORTED:
                continue
            if question.stance:
                prompts["stance"] += [
                    slot.prompt for slot in question.slots(item) if question.stance == "supports"
                ]
            elif slots := question.slots(
                replace(item, publisher="A newspaper", history="No rulings so far.")
            ):
                prompts["reader"] += [slot.prompt for slot in slots]
            else:
                prompts["reader"].append(
                    Prompt("", question.wordings[0].format(message=item.message, statement=item.message))
                )
    return prompts
