import pytest

from teller.cognition.questions import SHIPPED_QUESTIONS, load_questions
from teller.errors import InputError
from teller.items import Item, Passage, Review


def test_a_claims_braces_stay_text_and_an_article_is_asked_about_each_statement():
    passages = tuple(Passage(name, name, "source", f"Passage {name} {{0}}") for name in "ab")
    item = Item("A story", ("It cost {publisher}", "It rained"), passages, publisher="Gazette")
    questions = load_questions()
    assert [
        (slot.prompt.context, slot.prompt.question) for slot in questions["passage_supports"].slots(item)
    ] == [(passage.text, statement) for statement in item.statements for passage in passages]
    assert len(questions["message_true"].slots(item)) == 1
    assert not questions["publisher_record"].slots(item)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Claim: {message}", "{publisher} says: {message}", "not {publisher}"),
        ("Report: {message}", "Report: {message.__class__}", "not {message.__class__}"),
        ("Report: {message}", "Report: {message", "gives_context"),
        ("Report: {message}", "Report: {message:d}", "gives_context"),
        ('stance = "supports"', "", 'stance = "supports"'),
        ("points_to", "pointsto", "no such setting"),
    ],
)
def test_a_mistake_in_the_questions_file_is_named(tmp_path, old, new, cause):
    (tmp_path / "questions.toml").write_text(SHIPPED_QUESTIONS.read_text().replace(old, new, 1))
    with pytest.raises(InputError) as raised:
        load_questions(tmp_path / "questions.toml")
    assert cause in str(raised.value)


def test_each_wording_gives_its_own_atom_and_no_model_reads_a_fact_check():
    question = load_questions()["message_true"].model_copy(
        update={"wording": ("Is {message}?", "{message}, yes?")}
    )
    review = Passage(
        "r", "r", "source", "Claim: pigs fly", review=Review("pigs fly", "Checker", "False", "false")
    )
    item = Item("it so", ("it so",), (review, Passage("p", "p", "source", "A fact.")))
    assert [(slot.prompt.context, slot.prompt.question) for slot in question.slots(item)] == [
        ("A fact.", "Is it so?"),
        ("A fact.", "it so, yes?"),
    ]


def test_a_passage_is_read_under_the_heading_that_names_the_claims_subject():
    passage = Passage("p", "d", "Larkby Council", "The council runs 14 buses.", "Minutes")
    assert passage.as_read("Larkby runs 14 buses.") == "Larkby Council: The council runs 14 buses."
    assert passage.as_read("Porton council runs 14 buses.") == passage.text
