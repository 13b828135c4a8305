"""A description such as "the company" gets a name only where no other can be meant."""

import pytest

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in

CUT = "The company cut 40 jobs."


def last(text, title=""):
    return statements_in(ArticleText(title, text))[-1]


@pytest.mark.parametrize(
    ("before", "sentence", "claim", "speaker"),
    [
        ("Northwind Foods Ltd is shrinking.", CUT, "Northwind Foods Ltd cut 40 jobs.", None),
        ("The toy maker Zorvex is shrinking.", CUT, "Zorvex cut 40 jobs.", None),
        ("Zorvex, a toy company, is shrinking.", CUT, "Zorvex cut 40 jobs.", None),
        ("Zorvex has shut its plant in Leeds.", CUT, "Zorvex cut 40 jobs.", None),
        ("Shares in Zorvex fell.", "The firm's debts hit £4m.", "Zorvex's debts hit £4m.", None),
        ("Zorvex Inc is ailing.", "Sales fell 4%, the company said.", "Sales fell 4%.", "Zorvex Inc"),
        ("Zorvex Inc is ailing. The company lost money. Winds rose.", CUT, "Zorvex Inc cut 40 jobs.", None),
        (
            "Nurses sued the Health Ministry.",
            "The ministry said it had hired 40 nurses.",
            "The Health Ministry said it had hired 40 nurses.",
            "the Health Ministry",
        ),
        ("Eastwick Council met.", "The council spent £4m.", "Eastwick Council spent £4m.", None),
        ("Mayor Ann Lee spoke.", "The mayor has cut 40 jobs.", "Mayor Ann Lee has cut 40 jobs.", None),
    ],
)
def test_a_description_gets_the_only_name_that_fits(before, sentence, claim, speaker):
    statement = last(f"{before} {sentence}")
    assert (statement.claim, statement.speaker, statement.reason) == (claim, speaker, None)


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("Zorvex Ltd has sued Quillon.", CUT),
        ("Zorvex Ltd has bought a rival.", CUT),
        ("Zorvex Ltd has bought a bakery.", CUT),
        ("Zorvex Ltd has bought two bakeries.", CUT),
        ("Zorvex Ltd has sold its toy business.", CUT),
        ("Zorvex Ltd bought a stake in Quillon.", CUT),
        ("Zorvex Ltd has invested in Quillon.", CUT),
        ("Quillon is ailing. Rain fell. Winds rose. Zorvex Ltd has made an offer.", CUT),
        ("Ofwat said it had fined a bakery.", CUT),
        ("France has doubled its fines.", CUT),
        ("Annual profits fell.", CUT),
        ("Ann Lee resigned.", CUT),
        ("Zorvex Ltd is shrinking. Rain fell. Winds rose.", CUT),
        ("Zorvex Ltd is shrinking.", "The company that makes its boxes cut 40 jobs."),
        ("Zorvex Ltd is shrinking.", "The company hired by the town cut 40 jobs."),
        ("The Supreme Court overruled a lower court.", "The court had jailed 40 people."),
        ("The Supreme Court overruled the High Court.", "The court had jailed 40 people."),
        ("The Supreme Court sat.", "The court order freed 40 people."),
        ("Lee left the University of\xa0York for Hull University.", "The university cut 40 jobs."),
        ("Former Mayor Ann Lee spoke.", "The mayor has cut 40 jobs."),
        ("Deputy Mayor Ann Lee spoke.", "The mayor has cut 40 jobs."),
        ("President Ann Lee met Ruritania's president.", "The president has cut 40 jobs."),
        ("President Ann Lee flew to France.", "The president of France has cut 40 jobs."),
    ],
)
def test_a_description_that_could_be_anothers_stays(before, sentence):
    assert last(f"{before} {sentence}").claim == sentence


def test_the_headline_may_name_the_company_that_is_meant():
    assert last(f"Zorvex Ltd has made an offer. {CUT}", "Quillon up for sale").claim == CUT


def test_quoted_words_stay_as_they_were_spoken():
    assert last(f'Zorvex Ltd is shrinking. "{CUT[:-1]}," a worker said.').claim == CUT
