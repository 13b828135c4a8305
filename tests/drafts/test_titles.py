import pytest

from teller.drafts.titles import title_problems
from tests.drafts.by_words import marked

REPORT = """Jane Holt, Chief Executive of Norland Water, said bills would rise in April.

Tej Rana, chief economist at the Institute of Builders, expects thousands of site jobs to go by winter.

Deputy Mayor Carl Ames opened the depot with Sen. Ruth Okafor, D-Ohio, and Health Minister Paul Dreyer.

Anne Vik, a research scientist at the observatory, took the pictures.

Andy Barr, a spokesman for Howard County Executive Alan Kittle, said everyone had been found.

Former President Luis Ortega sent a message. Peter Lund, a lawyer for the families, did not attend."""


@pytest.mark.parametrize(
    ("draft", "claimed"),
    [
        ("Norland Water chairman Jane Holt defended the rise.", "Norland Water chairman"),
        ("Jane Holt, chief executive of Eastern Gas, defended it.", "chief executive of Eastern Gas"),
        ("Mayor Carl Ames cut the ribbon.", "Mayor"),
        ("Rep. Ruth Okafor was there.", "Rep."),
        ("Sen. Ruth Okafor, R-Ohio, was there.", "R-Ohio"),
        ("Finance Minister Paul Dreyer was there.", "Finance Minister"),
        ("Jobs will go, said Tej Rana, director general at the Institute of Builders.", "director general"),
        ("Anne Vik, an observatory spokeswoman, was delighted.", "observatory spokeswoman"),
        ("Nobody is missing, said Andy Barr, the Howard County executive.", "Howard County executive"),
        ("Peter Lund, a strategist for the families, did not attend the opening.", "strategist"),
        ("Peter Lund, a nurse, stayed away.", "nurse"),
    ],
)
def test_a_title_that_the_documents_give_otherwise(draft, claimed):
    ((kind, words, stated),) = marked(title_problems, draft, REPORT)
    assert kind == "title"
    assert words.startswith(claimed)
    assert stated in REPORT


@pytest.mark.parametrize(
    "draft",
    [
        REPORT,
        "Norland Water CEO Jane Holt said bills would rise in April.",
        "Jane Holt, the head of Norland Water, said bills would rise in April.",
        "Norland Water boss Jane Holt, a mother of two, defended the rise.",
        "Ms Holt defended the rise.",
        "Ohio Democrat Ruth Okafor and Senator Okafor's aides were there.",
        "Tej Rana, an analyst at the Institute of Builders, expects thousands of site jobs to go by winter.",
        "Anne Vik, a researcher at the observatory, took the pictures.",
        "Peter Lund, an attorney for the families, did not attend.",
        "Ruth Okafor, a former prosecutor, was there.",
        "The dam was built under President Luis Ortega.",
        "In 2009, then-Councillor Carl Ames opposed the depot.",
        "Mayor Linda Ames, who runs the next town, stayed away.",
        "WASHINGTON — Senator Ruth Okafor opened a depot on Monday.",
        "Okafor, key Republican U.S. governor spar over depot costs.",
        "Jane Holt, the mayor's oldest friend, defended the rise.",
        "Flags were lowered for the late Health Minister Paul Dreyer.",
        "The mayor Okafor worked for has retired.",
    ],
)
def test_a_fair_description_is_left_alone(draft):
    assert marked(title_problems, draft, REPORT) == []


def test_a_title_that_any_document_gives_is_right():
    other = "Jane Holt chairs Norland Water and two charities."
    assert marked(title_problems, "Norland Water chair Jane Holt defended the rise.", REPORT, other) == []


def test_nothing_is_marked_without_documents():
    assert marked(title_problems, REPORT) == []
