import random

import pytest

from teller.drafts.quotations import quotation_problems
from teller.drafts.spellings import spelling_problems
from teller.drafts.titles import title_problems
from tests.drafts.by_words import draft_of, marked, problems, reference_of

RELEASE = """Jane Holt, Chief Executive of Norland Water, said:

“We are deeply sorry for the disruption to our customers. It should never have happened, and we will not rest until every home is reconnected.

“Our engineers have replaced twelve miles of pipe in a programme that cost £4 million.”

Under a “pessimistic scenario” the repairs to the northern main would last until March.

The regulator called the company's handling of complaints “a serious failure” in its annual review.

Holt said that the company had underestimated the damage done by the frost.

“If the contractors were careless, they should be held accountable,” said Mayor Carl Ames."""  # noqa: E501
TRANSCRIPT = """INTERVIEWER: Will the bridge open on time?

RUTH OKAFOR: Well, um, I think it's, you know, it's going to open in the spring, and we, we can't promise more.

INTERVIEWER: And the cost?

RUTH OKAFOR: The cost is under control."""  # noqa: E501


@pytest.mark.parametrize(
    ("draft", "claimed", "stated"),
    [
        ("“We are truly sorry for the disruption to our customers,” Holt said.", "truly", "deeply"),
        ("‘We are truly sorry for the disruption to our customers,’ Holt said.", "truly", "deeply"),
        ("'We are truly sorry for the disruption to our customers,' Holt said.", "truly", "deeply"),
        ("“We are sorry for the disruption to our customers,” Holt said.", "are sorry", "deeply"),
        ("Holt said: “We will not rest until every single home is reconnected.”", "single", "every home"),
        ("“Our engineers have replaced twenty miles of pipe,” Holt said.", "twenty", "twelve"),
        ("“If the contractors were careless, they must be made to pay,” Ames said.", "made to pay", "held"),
        ("Repairs to the main could last until March in a “worst-case scenario”.", "worst", "pessimistic"),
        ("The regulator said the handling of complaints was “a grave failure”.", "grave", "serious"),
        ("“The company had underestimated the damage done by the frost,” Holt said.", "frost", "frost"),
    ],
)
def test_a_quotation_that_is_not_word_for_word(draft, claimed, stated):
    (problem,) = problems(quotation_problems, draft, RELEASE)
    assert problem.kind == "quotation"
    assert claimed in problem.claimed
    assert stated in problem.stated
    assert stated in problem.quote.text


@pytest.mark.parametrize(
    "draft",
    [
        RELEASE,
        '"We\'re deeply sorry for the disruption to our customers," Holt said.',
        "“We are deeply sorry,” Holt said, “for the disruption to our customers.”",
        "“We are deeply sorry … and we will not rest until every home is reconnected,” Holt said.",
        "“[The outage] should never have happened,” Holt said.",
        "“Our engineers have replaced 12 miles of pipe in a program that cost £4 million,” Holt said.",
        "Holt said she was ‘deeply sorry’ and that it ‘should never have happened’.",
        "The regulator found a “serious failure” in the handling of complaints.",
        "Repairs to the northern main would last until March in a “scenario” that the company called gloomy.",
        "Residents call it the “big freeze”.",
        "Her book, “Water Under the Bridge and Other Stories”, is out in May.",
        "The engineers' union and the drivers' union both objected to the plan.",
    ],
)
def test_a_faithful_quotation_is_left_alone(draft):
    assert marked(quotation_problems, draft, RELEASE) == []


def test_speech_may_be_tidied_of_its_stumbles():
    draft = "“I think it's going to open in the spring, and we can't promise more,” Okafor said."
    assert marked(quotation_problems, draft, TRANSCRIPT) == []
    (problem,) = problems(quotation_problems, draft.replace("spring", "autumn"), TRANSCRIPT)
    assert "spring" in problem.stated


def test_a_quotation_in_no_document_is_not_found_and_never_wrong():
    (problem,) = problems(quotation_problems, "“Nobody warned us about any of this,” Holt said.", RELEASE)
    assert problem.kind == "not_found"


def test_nothing_is_marked_without_documents():
    assert marked(quotation_problems, RELEASE) == []


@pytest.mark.parametrize("seed", range(40))
def test_on_any_text_a_problem_marks_its_own_words_and_quotes_a_document(seed):
    chance = random.Random(seed)
    pieces = [*RELEASE.split(" "), *TRANSCRIPT.split(" "), *"“”\"'‘’…[]():", "\n\n", "said", "he", "İß", "□"]

    def jumble() -> str:
        starts = (chance.randrange(len(pieces)) for _ in range(30))
        return " ".join(word for at in starts for word in pieces[at : at + chance.randint(1, 12)])

    draft, document = draft_of(jumble()), jumble()
    for check in (spelling_problems, title_problems, quotation_problems):
        for at, found in check(draft, [reference_of(document), reference_of(RELEASE)]).items():
            for each in found:
                assert each.claimed == draft.sentences[at].text[each.start : each.end] != ""
                assert each.quote is None or each.quote.text in f"{document}{RELEASE}"
        assert not any(each.is_wrong for each in problems(check, document, document))
