"""The models that explain: one writes, one answers yes or no, and the guard has the last word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from teller.cognition.protocols import Answerer, Draft, Generator
from teller.cognition.scorers import at_full_precision
from teller.explain.guard import Guard
from teller.explain.novelty import why_idle
from teller.explain.records import Attempt, Case
from teller.hashing import content_hash
from teller.prompts import prompts_version
from teller.text.explanations import bare_argument, without_afterthought
from teller.text.sentences import sentence_spans

_MOST_SENTENCES = 3
_FINISHED = re.compile(r"[.!?][\"”’)]?(?: ?\[\d+\])*$")


@dataclass(frozen=True)
class Explainer:
    writer: Generator
    judge: Answerer
    guard: Guard

    @property
    def version(self) -> str:
        """Stands for all that decides a draft, besides the case."""
        models = [
            at_full_precision(each.fingerprint) for each in (self.writer, self.judge, self.guard.entailment)
        ]
        return content_hash("explainer/2", models, prompts_version())

    def write(self, wanted: Sequence[tuple[Case, Attempt, str]], max_tokens: int) -> list[Attempt]:
        """Each attempt with the text that its prompt got, and with the fault if there is one."""
        drafts = self.writer.generate([prompt for _, _, prompt in wanted], max_tokens) if wanted else []
        return [
            self._checked(case, attempt, draft)
            for (case, attempt, _), draft in zip(wanted, drafts, strict=True)
        ]

    def _checked(self, case: Case, attempt: Attempt, draft: Draft) -> Attempt:
        text = whole_sentences(draft.text or "")
        if attempt.kind in ("evidence", "round"):
            text = bare_argument(text[: next((end for _, end in sentence_spans(text)), 0)])
        if not text:
            reason = draft.reason or "its reply holds no whole sentence"
            return replace(attempt, text=draft.text, fault=f"The model gave no explanation: {reason}.")
        if attempt.kind in ("commonsense", "style"):
            return replace(attempt, text=text, fault=self.guard.opinion_fault(case, text, attempt.label))
        fault, shorter = self._fault(case, attempt, text), without_afterthought(text)
        if fault and shorter != text and not self._fault(case, attempt, shorter):
            return replace(attempt, text=shorter, fault=None)
        return replace(attempt, text=text, fault=fault)

    def _fault(self, case: Case, attempt: Attempt, text: str) -> str | None:
        """The guard is the costlier check, so it is last. An answer may well be its passage's own words."""
        is_idle = attempt.kind == "evidence" and why_idle(case, text)
        return is_idle or self.guard.faults([(case, text)])[0]


def whole_sentences(reply: str) -> str:
    """The reply's first few, each once. A small model repeats itself, and is cut off in mid-sentence."""
    text = " ".join(reply.replace("**", "").split())
    sentences = dict.fromkeys(text[start:end] for start, end in sentence_spans(text))
    return " ".join([each for each in sentences if _FINISHED.search(each)][:_MOST_SENTENCES])
