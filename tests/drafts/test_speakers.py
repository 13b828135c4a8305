import pytest

from teller.drafts.quotations import quotation_problems
from tests.drafts.by_words import marked, problems

RELEASE = """Norland Water has finished its repairs.

Jane Holt, Chief Executive of Norland Water, said:

“We are deeply sorry for the disruption to our customers.

“Every household will be paid within ten working days.”

Councillor Peter Lund, who chairs the flood committee, said:

‘Residents were left without water or information for a week.’

‘Somebody has to answer for that.’"""
ARTICLE = """Mayor Carl Ames opened the depot on Monday.

“This town has waited long enough for decent buses,” he said.

Ruth Okafor, an economist at Harlow University, said ticket prices would have to double within five years to cover the depot's running costs.

“The sums simply do not add up,” she said.

“We have no plans to raise fares this year,” a spokesman for Ames said.

“Drivers were never consulted about the new rosters,” the Transport Workers Union said.

“The depot meets every safety standard,” the Highways Agency said."""  # noqa: E501
TRANSCRIPT = """Interview with Ruth Okafor and Carl Ames

RUTH OKAFOR: The bridge will not open before the spring.

It needs a new deck and new lighting first.

CARL AMES: I would rather have it late than unsafe.

RUTH OKAFOR: So would I.

CARL AMES: Then we agree."""
NOTES = """Call with Ruth Okafor and Carl Ames, Tuesday

RO: The bridge will not open before the spring.

CA: I would rather have it late than unsafe."""


@pytest.mark.parametrize(
    ("document", "draft", "claimed", "stated"),
    [
        (RELEASE, "“We are deeply sorry for the disruption,” Peter Lund said.", "Peter Lund", "Jane Holt"),
        (RELEASE, "Mr Lund said: ‘Every household will be paid within ten days.’", "Lund", "Jane Holt"),
        (RELEASE, "“Somebody has to answer for that,” said Jane Holt.", "Jane Holt", "Peter Lund"),
        (RELEASE, "Peter Lund was angry. “We are deeply sorry,” he said.", "he", "Jane Holt"),
        (RELEASE, "“We are deeply sorry for the disruption,” Lund said.", "Lund", "Jane Holt"),
        (
            RELEASE,
            "“We are deeply sorry for the disruption,” the councillor said.",
            "the councillor",
            "Jane Holt",
        ),
        (ARTICLE, "“This town has waited long enough,” Ruth Okafor said.", "Ruth Okafor", "Carl Ames"),
        (ARTICLE, "“The sums simply do not add up,” the mayor said.", "the mayor", "Ruth Okafor"),
        (ARTICLE, "“We have no plans to raise fares,” Carl Ames said.", "Carl Ames", "a spokesman for Ames"),
        (
            ARTICLE,
            "“Drivers were never consulted,” Carl Ames said.",
            "Carl Ames",
            "the Transport Workers Union",
        ),
        (
            ARTICLE,
            "“Drivers were never consulted,” the Highways Agency said.",
            "the Highways Agency",
            "the Transport Workers Union",
        ),
        (
            ARTICLE,
            "Covering the running costs would mean doubling ticket prices in five years, Carl Ames said.",
            "Carl Ames",
            "Ruth Okafor",
        ),
        (TRANSCRIPT, "“It needs a new deck and new lighting,” Carl Ames said.", "Carl Ames", "Ruth Okafor"),
        (NOTES, "“I would rather have it late than unsafe,” Ruth Okafor said.", "Ruth Okafor", "Carl Ames"),
    ],
)
def test_words_given_to_the_wrong_speaker(document, draft, claimed, stated):
    assert ("speaker", claimed, stated) in marked(quotation_problems, draft, document)


@pytest.mark.parametrize(
    ("document", "draft"),
    [
        *((each, each) for each in (RELEASE, ARTICLE, TRANSCRIPT, NOTES)),
        (RELEASE, "“We are deeply sorry for the disruption,” Norland Water said."),
        (RELEASE, "“We are deeply sorry for the disruption,” the company said."),
        (RELEASE, "“We are deeply sorry for the disruption,” its chief executive said."),
        (RELEASE, "Jane Holt met Peter Lund. “We are deeply sorry for the disruption,” she said."),
        (RELEASE, "Peter Lund mocked her claim that “every household will be paid within ten working days”."),
        (RELEASE, "Peter Lund said Jane Holt had told him she was “deeply sorry for the disruption”."),
        (ARTICLE, "“The sums simply do not add up,” one expert said."),
        (ARTICLE, "“The sums simply do not add up,” the Harlow University professor said."),
        (ARTICLE, "“We have no plans to raise fares,” Carl Ames said through a spokesman."),
        (ARTICLE, "“We have no plans to raise fares,” the mayor's office said."),
        (ARTICLE, "“Drivers were never consulted,” the TWU said."),
        (ARTICLE, "“Drivers were never consulted,” the union said."),
        (ARTICLE, "Ruth Okafor said ticket prices must double in five years to cover running costs."),
        (TRANSCRIPT, "“It needs a new deck and new lighting,” Ms Okafor said."),
    ],
)
def test_a_fair_attribution_is_left_alone(document, draft):
    assert marked(quotation_problems, draft, document) == []


def test_words_that_two_people_say_may_be_given_to_either():
    other = "“The sums simply do not add up,” Carl Ames said."
    assert marked(quotation_problems, other, ARTICLE, other) == []


def test_the_margin_names_whom_a_pronoun_means():
    (problem,) = problems(
        quotation_problems, "Peter Lund was angry. “We are deeply sorry,” he said.", RELEASE
    )
    assert problem.in_words == "The source gives these words to Jane Holt, not to Peter Lund."
