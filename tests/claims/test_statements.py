import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.claims.extraction import Extractor
from teller.claims.records import ArticleText
from teller.claims.settings import ClaimSettings
from teller.claims.statements import MAX_SENTENCES, statements_in
from teller.cognition.protocols import Draft
from teller.text.facts import facts_of


def last(text, **article):
    return statements_in(ArticleText("", text, **article))[-1]


@pytest.mark.parametrize(
    ("text", "claim", "speaker"),
    [
        ('"Crime fell by 12%," Ann Lee said on Monday.', "Crime fell by 12%.", "Ann Lee"),
        ("“Crime fell by 12%,” said Ann Lee, the mayor.", "Crime fell by 12%.", "Ann Lee"),
        ("Ann Lee, the mayor, told reporters that crime fell by 12%.", "Crime fell by 12%.", "Ann Lee"),
        ("The WHO said in a statement cases have doubled.", "Cases have doubled.", "the WHO"),
        ("According to the audit, rents rose 5%.", "Rents rose 5%.", "the audit"),
        ("Coffee lowers cancer risk, study finds", "Coffee lowers cancer risk", "study"),
        ("LEEDS (Wire) - But the bridge closed in May.", "The bridge closed in May.", None),
        ("The man police say opened fire was 26.", "The man police say opened fire was 26.", None),
        ("Lee never said that crime fell.", "Lee never said that crime fell.", None),
        ("Acme said it had cut 900 jobs.", "Acme said it had cut 900 jobs.", "Acme"),
        ('"We built 400 homes," Ann Lee said.', 'Ann Lee said: "We built 400 homes."', "Ann Lee"),
        ('"It is done," Ann Lee said. "Rents fell 5%."', "Rents fell 5%.", "Ann Lee"),
        ("Ann Lee opened the depot. Rents fell 5%, Lee said.", "Rents fell 5%.", "Ann Lee"),
        ("Congresswoman Ann Lee spoke in New Haven. She has cut 40 jobs.", "Ann Lee has cut 40 jobs.", None),
        ("Mr Tom Ray resigned. He left town. His firm owes £2m.", "Tom Ray's firm owes £2m.", None),
        ("Mr Tom Ray resigned. He said he had repaid £2m.", "Tom Ray said he had repaid £2m.", "Tom Ray"),
        ("It is illegal to fish in the lake.", "It is illegal to fish in the lake.", None),
        (
            "The council approved 450 homes that will cost £4m.",
            "The council approved 450 homes that will cost £4m.",
            None,
        ),
        ("Smokers are more likely to get cancer.", "Smokers are more likely to get cancer.", None),
    ],
)
def test_a_claim_stands_alone_with_its_speaker(text, claim, speaker):
    statement = last(text)
    assert (statement.claim, statement.speaker, statement.reason) == (claim, speaker, None)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Did the council spend £4m?", "question"),
        ("Prices will rise by 5% next year.", "prediction"),
        ("The plant is expected to close, officials said.", "prediction"),
        ("The council should sack 40 managers.", "opinion"),
        ("They spent £4m on it.", "needs_context"),
        ("Ann Lee met Sue Ray. She has cut 40 jobs.", "needs_context"),
        ("The judge questioned Tom Ray. He has cut 40 jobs.", "needs_context"),
        ("Tom Ray blamed his deputy. He has cut 40 jobs.", "needs_context"),
        ("Mr Tom Ray spoke first. She has cut 40 jobs.", "needs_context"),
        ("The council spent £4m on a […]", "needs_context"),
        ("Lee falsely claimed that 40 people died.", "debunked"),
        ("Rumours that the dam has burst are untrue.", "debunked"),
        ("Posts repeat the myth that vaccines cause autism.", "debunked"),
        ("An earlier version of this article said 40 people died.", "debunked"),
    ],
)
def test_a_sentence_is_set_aside_with_its_reason(text, reason):
    assert last(text).reason == reason


@pytest.mark.parametrize(
    "article",
    [
        ArticleText("Fact check: the dam", "The dam burst in 2020."),
        ArticleText("No, the dam did not burst", "The dam burst in 2020."),
        ArticleText("The dam", "The dam burst in 2020.", url="https://a.example/factcheck/dam"),
        ArticleText("The dam", "The dam burst in 2020.", categories=["Fact Check"]),
        ArticleText("The dam", "The dam burst in 2020.\n\nRating\n\nFalse"),
        ArticleText("The dam", "The dam burst in 2020, a post says. There is no evidence for this claim."),
        ArticleText("The dam burst in 2020", "Claims that the dam burst in 2020 are false."),
    ],
)
def test_a_falsehood_quoted_to_debunk_it_is_set_aside(article):
    assert {each.reason for each in statements_in(article) if "burst in 2020" in each.claim} == {"debunked"}


def test_a_report_of_a_falsehood_or_a_correction_keeps_its_other_claims():
    text = (
        "The flood hit 14 homes. Lee falsely said the dam burst. "
        "Correction: we said the flood hit 40 homes, not 14."
    )
    assert [each.claim for each in statements_in(ArticleText("", text)) if not each.reason] == [
        "The flood hit 14 homes."
    ]


def test_a_column_loses_its_headline_and_keeps_its_facts():
    article = ArticleText(
        "Buses fail the poor", "Fares rose 9% in May.", url="https://a.example/opinion/buses"
    )
    assert [each.reason for each in statements_in(article)] == ["opinion", None]


def test_an_outlets_name_and_links_are_no_part_of_a_claim():
    article = ArticleText(
        "Fares rise 9% across the city - City Wire",
        "Fares rise 9% across the city City Wire\nRelated: Tolls rise 4%",
    )
    assert [each.claim for each in statements_in(article)] == ["Fares rise 9% across the city"]


def test_only_the_start_of_an_endless_article_is_read():
    assert len(statements_in(ArticleText("", "Rents rose 5% here. " * 100_000))) == MAX_SENTENCES


_PIECES = [
    "Ann Lee",
    "He",
    "she",
    "said",
    "that",
    "rents rose 5%",
    "We",
    '"',
    "“",
    ",",
    ".",
    "\n\n",
    "But",
    "'",
    "…",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map(" ".join) | st.text(), st.text(max_size=40))
def test_wordings_are_verbatim_and_claims_invent_no_word(text, title):
    for statement in statements_in(ArticleText(title, text)):
        sentence = statement.sentence
        source = title if sentence.part == "title" else text
        assert source[sentence.start_offset : sentence.end_offset] == sentence.wording
        assert facts_of(statement.claim).stems <= facts_of(source).stems | {"said", "a"}


def test_the_top_few_are_chosen_without_repeating_the_headline(scorer):
    extractor = Extractor(ClaimSettings(per_article=2), scorer)
    article = ArticleText(
        "Flood destroys 40 homes", "A flood destroyed 40 homes. Skies were grey. Repairs cost £2m. It hit 9."
    )
    (statements,) = extractor.read([article])

    assert [each.claim for each in extractor.choose(statements)] == [
        "Flood destroys 40 homes",
        "Repairs cost £2m.",
    ]


class Scripted:
    def __init__(self, draft):
        self.draft = draft

    def generate(self, prompts, max_tokens):
        return [self.draft] * len(prompts)


def written(scorer, draft):
    article = ArticleText(
        "", "Acme has a plant in Leeds. It employs 400 people there. Lee falsely said that 90 staff died."
    )
    extractor = Extractor(ClaimSettings(), scorer, Scripted(draft))
    return {each.claim: each.reason for each in extractor.read([article])[0]}


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("Acme employs 400 people in Leeds.", None),
        ("Acme employs 500 people in Leeds.", "ungrounded"),
        ("Acme employs 90 people in Leeds.", "ungrounded"),
        ("Acme employs 400 people in York.", "ungrounded"),
        ("Globex employs 400 people.", "ungrounded"),
        ("Acme does not employ 400 people.", "ungrounded"),
        ("90 Acme staff died.", "debunked"),
    ],
)
def test_a_generated_claim_must_be_borne_out_by_the_article(scorer, claim, reason):
    assert written(scorer, Draft(f"Here are the claims:\n1. {claim}"))[claim] == reason


def test_the_articles_own_sentences_serve_when_the_model_writes_nothing(scorer):
    assert written(scorer, Draft(None, "timed out"))["Acme has a plant in Leeds."] is None
