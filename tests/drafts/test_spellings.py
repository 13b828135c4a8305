import pytest

from teller.drafts.spellings import spelling_problems
from tests.drafts.by_words import marked, problems

REPORT = """The review was led by Professor Stephen Whitcombe of Harlow University.

Whitcombe visited clinics in Kenya and in Middlesbrough with Dr Inés Muñoz and Robert Kaplan, an economist.

Bridget Anne Kelly, who runs the Thornfield Centre, and Ambassador J. Christopher Dane gave evidence.

The council leader, Tom Ashby, said the findings would be debated at a special meeting next month."""


@pytest.mark.parametrize(
    ("draft", "claimed", "stated"),
    [
        ("Steven Whitcombe led the review.", "Steven", "Stephen"),
        ("The review was led by Stephen Whitcomb.", "Whitcomb", "Whitcombe"),
        ("The clinics were crowded, Whitcmobe said.", "Whitcmobe", "Whitcombe"),
        ("The team went to clinics in Middlesborough.", "Middlesborough", "Middlesbrough"),
        ("Costs were high, Kapln found.", "Kapln", "Kaplan"),
        ("Staff at the Thornfeild Centre gave evidence.", "Thornfeild", "Thornfield"),
        ("Ms Peña travelled with Dr Inés Munoz.", "Munoz", "Muñoz"),
        ("Mark Ashby said the findings would be debated at a special meeting.", "Mark Ashby", "Tom Ashby"),
    ],
)
def test_a_name_spelt_otherwise_than_in_the_documents(draft, claimed, stated):
    assert marked(spelling_problems, draft, REPORT) == [("name", claimed, stated)]


@pytest.mark.parametrize(
    "draft",
    [
        REPORT,
        "Steve Whitcombe and Bob Kaplan toured Kenyan clinics.",
        "Bridget Kelly runs the Thornfield Center and gave evidence.",
        "Ambassador Chris Dane gave evidence.",
        "Dr Ines Munoz went too.",
        "The Ashbys have lived in the town for years.",
        "His daughter, Emma Ashby, is a nurse.",
        "WHITCOMBE REVIEW FAULTS CLINICS",
        "She posts as @RKaplan.",
    ],
)
def test_other_forms_of_a_name_and_other_people_are_left_alone(draft):
    assert marked(spelling_problems, draft, REPORT) == []


def test_the_sources_sentence_and_place_are_given():
    (problem,) = problems(spelling_problems, "Costs were high, Kapln found.", REPORT)
    assert problem.quote.where == "paragraph 2"
    assert "Robert Kaplan" in problem.quote.text


def test_with_no_documents_the_rarer_of_two_spellings_is_marked():
    draft = "Asa Hutchinson led the panel. Mr Hutchison was paid for it. Hutchinson declined to say how much."
    assert marked(spelling_problems, draft) == [("name", "Hutchison", "Hutchinson")]


@pytest.mark.parametrize(
    "draft",
    [
        "Cases rose in South Africa, a South African panel said. South Africa has closed its schools.",
        "He won at the Tony Awards. The Tony Awards were held late, a Tony Award nominee said.",
        "John Kerry met Rick Perry. Perry left early.",
        "Iran and Iraq share a border. Iran closed it.",
    ],
)
def test_with_no_documents_two_real_names_are_left_alone(draft):
    assert marked(spelling_problems, draft) == []
