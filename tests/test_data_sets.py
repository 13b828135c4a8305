"""The traps in the public data sets, on a few invented rows in their formats."""

import json

import numpy as np

from teller.evaluation.claim_sets import averitec
from teller.evaluation.news_sets import constraint, liar
from teller.evaluation.scores import calibration_error, macro_f1, share


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def test_liar_joins_evidence_by_position_and_counts_only_earlier_ratings(tmp_path):
    said = [("7.json", "false", '"Taxes doubled'), ("3.json", "false", "Bridges crumbled")]
    rows = ["\t".join([*each, "", "a-speaker", "", "", "", "0", "2", "0", "0", "0", ""]) for each in said]
    plus = ["\t" * 15 + reason for reason in ("Taxes never doubled.", "Bridges have not crumbled.")]
    write(tmp_path, {"liar/train.tsv": "\n".join(rows), "liar_plus/train2.tsv": "\n".join(plus)})
    later, earlier = liar(tmp_path, "train")
    assert (later.item.message, later.item.passages[0].text) == ('"Taxes doubled', "Taxes never doubled.")
    assert ("on 1 of" in later.item.history, earlier.item.history, "on 2 of" in earlier.leaked_history) == (
        True,
        None,
        True,
    )


def test_constraint_loses_its_links_and_the_posts_that_test_repeats(tmp_path):
    train = "id,tweet,label\n1,Cases fell https://t.example/1,real\n2,Garlic cures it,fake\n"
    test = "id,tweet,label\n1,Garlic cures it,fake\n"
    write(
        tmp_path, {"constraint/Constraint_Train.csv": train, "constraint/english_test_with_labels.csv": test}
    )
    assert [each.item.message for each in constraint(tmp_path, "train")] == ["Cases fell"]


def test_averitec_never_indexes_a_justification_nor_validates_on_a_test_claim(tmp_path):
    def row(claim):
        questions = [{"question": "Who?", "answers": [{"answer": claim, "answer_type": "Extractive"}]}]
        return {"claim": claim, "label": "Refuted", "justification": "It is false.", "questions": questions}

    write(
        tmp_path,
        {
            "averitec/dev.json": json.dumps([row("A")]),
            "averitec/train.json": json.dumps([row("A"), row("B")]),
        },
    )
    claims, corpus = averitec(tmp_path, "dev")
    assert ([each.text for each in claims], [each.text for each in corpus.values()]) == (["B"], ["Who? B"])


def test_the_scores():
    assert macro_f1(np.array([1, 1, 1, 1]), np.array([1, 1, 1, 0])) == (6 / 7 + 0) / 2
    assert calibration_error(np.array([0.25] * 4 + [1.0] * 4), np.array([1, 0, 0, 0, 1, 1, 0, 0])) == 0.25
    assert share(0, 50) == "0.000 (0.000 to 0.071), 0 of 50"
