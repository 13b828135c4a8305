import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.cognition.backends.outcomes import answers
from teller.cognition.backends.windows import PromptError, windows
from teller.cognition.protocols import Answer, Prompt


def count(context, question):
    return len(context.split()) + len(question.split()) + 2


def starts(text):
    return [word.start() for word in re.finditer(r"\S+", text)]


def numbered(words, sentence):
    return " ".join(f"w{index}{'.' if (index + 1) % sentence == 0 else ''}" for index in range(words))


@given(st.integers(0, 700), st.integers(1, 90), st.integers(1, 30), st.integers(64, 300))
def test_windows_fit_overlap_and_cover_the_text(words, sentence, question_words, limit):
    prompt = Prompt(numbered(words, sentence), "q " * question_words)
    parts = windows(prompt, limit, count, starts)
    assert all(count(part, prompt.question) <= limit for part in parts)
    every = prompt.context.split()
    neighbours = {pair for part in parts for pair in zip(part.split(), part.split()[1:], strict=False)}
    assert neighbours == set(pairwise(every))
    if count(prompt.context, prompt.question) <= limit:
        assert parts == [prompt.context]


def test_windows_hold_whole_sentences():
    parts = windows(Prompt(numbered(1000, 10), "Is it so?"), 256, count, starts)
    assert len(parts) > 1
    assert all(part.endswith(".") and part.split()[0].endswith("0") for part in parts)


def test_questions_of_similar_length_get_the_same_windows():
    text = numbered(1000, 7)
    assert windows(Prompt(text, "q " * 5), 256, count, starts) == windows(
        Prompt(text, "q " * 30), 256, count, starts
    )


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        (Prompt("some text", "q " * 100), "no room"),
        (Prompt("", " \n"), "empty"),
        (Prompt("half a pair \ud83d", "q"), "Unicode"),
        (Prompt("w " * 10_000, "q"), "too long"),
        (Prompt("w " * 5_000_000, "q"), "too long"),
    ],
    ids=["question", "empty", "surrogate", "long", "huge"],
)
def test_a_prompt_that_cannot_be_read_says_why(prompt, reason):
    with pytest.raises(PromptError, match=reason):
        windows(prompt, 64, count, starts)


def test_windows_combine_by_the_highest_and_equal_ones_run_once():
    outputs = {"no": -0.9, "yes": 0.4, "nan": float("nan"), "bad": PromptError("it broke")}
    asked = []

    def run(pairs):
        asked.extend(part for part, _ in pairs)
        return [outputs[part] for part, _ in pairs]

    prompts = [Prompt(text, "q") for text in ("no yes no", "no", "yes bad", "yes nan")]
    assert answers(prompts, lambda prompt: prompt.context.split(), run, [float] * 4) == [
        Answer(0.4),
        Answer(-0.9),
        Answer(None, "it broke"),
        Answer(None, "the model's output is not a number"),
    ]
    assert sorted(asked) == sorted(outputs)
