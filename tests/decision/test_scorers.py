"""A desk that moves between float32 and bfloat16 keeps its answers, and can still retrain."""

from dataclasses import dataclass, replace

import pytest

from teller.cognition.protocols import Answer
from teller.cognition.questions import load_questions
from teller.decision.examples import load_examples
from teller.decision.panel import Asker, prompt_hash
from teller.items import Item
from teller.quality.expectations import failures_of
from teller.quality.training_data import training_suites

ITEM = Item("A claim", ("A claim",))


def scorer(precision):
    return f"a/model@1 seq2seq/1 {precision} window=1024"


@dataclass
class Model:
    fingerprint: str

    def answer(self, prompts):
        return [Answer(0.5) for _ in prompts]


@pytest.mark.parametrize(
    ("was", "now", "is_kept"),
    [("float32", "bfloat16", True), ("bfloat16", "float32", True), ("int8", "float32", False)],
)
def test_a_known_answer_is_kept_and_still_names_who_gave_it(was, now, is_kept):
    questions = load_questions()
    (slot,) = questions["one_sided"].slots(ITEM)
    asker = Asker(questions, {"triage": Model(scorer(now))}, {(scorer(was), prompt_hash(slot.prompt)): -0.5})
    ((atom,),) = asker.ask([(ITEM, ["one_sided"])])
    assert (atom.value, atom.scorer) == ((-0.5, scorer(was)) if is_kept else (0.5, scorer(now)))


@pytest.mark.parametrize(("other", "is_refused"), [("bfloat16", False), ("int8", True)])
def test_only_a_real_mixture_of_models_is_refused_for_training(tmp_path, other, is_refused):
    examples = [
        replace(each, atoms=[replace(atom, scorer=scorer(other if n % 2 else "float32")) for atom in atoms])
        for n, each in enumerate(load_examples()[0][:60])
        if (atoms := [atom for atom in each.atoms if atom.question == "passage_supports"])
    ]
    failures = failures_of(training_suites(examples, [], [], 20), tmp_path)
    assert any("more than one model" in each for each in failures) == is_refused
