"""A rewritten sentence must not become a claim that nobody made."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teller.claims.extraction import Extractor
from teller.claims.records import ArticleText
from teller.claims.settings import ClaimSettings
from teller.claims.statements import statements_in
from teller.cognition.protocols import Draft
from teller.text.doubt import doubts


def last(text, title=""):
    return statements_in(ArticleText(title, text))[-1]


def headline(title, text="", **article):
    return statements_in(ArticleText(title, text, **article))[0]


@pytest.mark.parametrize(
    "before",
    [
        "Judge Mary Cole sentenced the nurse on Monday.",
        "Judge Mary Cole sentenced the au pair on Monday.",
        "Judge Mary Cole jailed a 33-year-old for life.",
        "Judge Mary Cole sentenced Letby on Monday.",
        "Judge Mary Cole sent her to prison.",
        "Judge Mary Cole sentenced someone on Monday.",
        "Mary Cole's lodger was arrested.",
        "Mary Cole and Sue Ray were arrested.",
        "The nurse was arrested in May. Judge Mary Cole passed sentence on Monday.",
        "Detective Mary Cole said the childminder had confessed.",
        '"The nurse was cruel," Judge Mary Cole said.',
        "Police arrested a friend of Mary Cole.",
        "The au pair was in the dock. Judge Mary Cole passed sentence.",
        "Judge Mary Cole passed sentence on Monday.",
        "Mary Cole visited her sibling.",
        "Mary Cole sued the Duchess.",
        "Mary Cole shouted at Letby.",
        "Mary Cole blamed one of the nurses.",
    ],
)
def test_a_pronoun_that_could_mean_someone_else_gets_no_name(before):
    # The title shows that "she" would fit, so only the second person stands in the way.
    for title in ("", "Mrs "):
        statement = last(f"{before} She killed seven babies in 2016.".replace("Mary", f"{title}Mary"))
        assert (statement.claim, statement.reason) == ("She killed seven babies in 2016.", "needs_context")


def test_a_pronoun_may_mean_someone_in_the_headline():
    text = "Ms Mary Cole spoke on Monday. She killed seven babies in 2016."
    assert last(text).claim == "Mary Cole killed seven babies in 2016."
    assert last(text, title="Nurse jailed for life").reason == "needs_context"


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ('Judge Mary Cole sentenced the nurse. "The ward was short of staff," she said.', None),
        ('Ann Lee said the cleaner had complained. "The ward was short of staff," she said.', None),
        ('"It is over," Mr Ray said. "The ward was short of staff," she said.', None),
        ('"The nurse lied," Mrs Ann Lee said.\n\n"The ward was short of staff," she added.', "Ann Lee"),
        ('Ann Lee said that Ray had sent a note. "The ward was short of staff."', None),
        ('"It is over," Lee said. "The ward was short of staff. Go," Ray yelled.', None),
        ('"The ward was short of staff. It is over," Ann Lee said.', "Ann Lee"),
        ('Ann Lee said: "It is over. The ward was short of staff."', "Ann Lee"),
        ('"The ward was short of staff," Tom Ray, a nurse and union rep, said Sunday night.', "Tom Ray"),
        ("Ann Lee met Bob Lee. The ward was short of staff, Lee said.", "Lee"),
        ("Ann Lee spoke. The ward was short of staff, Lee said. Bob Lee agreed.", "Lee"),
        ("Tom Ray spoke first. The ward was short of staff, Mrs Ray said.", "Mrs Ray"),
        ("Tom Ray and his brother came. The ward was short of staff, Ray said.", "Ray"),
        ("President Ray came with Sue Ray. The ward was short of staff, Ray said.", "Ray"),
        ("Ben Jordan works in Jordan. The ward was short of staff, Jordan said.", "Jordan"),
        ("Dr Ann Lee spoke first. The ward was short of staff, Dr Lee said.", "Ann Lee"),
        ("A nurse at Bay General Ann Lee spoke. The ward was short of staff, Lee said.", "Ann Lee"),
        ("A nurse at Leeds Royal Ann Lee spoke. The ward was short of staff, Lee said.", "Lee"),
        ("President Pro Tem Ann Lee spoke. The ward was short of staff, Lee said.", "Lee"),
        ("An Wei said the ward was short of staff.", "An Wei"),
    ],
)
def test_a_speaker_is_named_only_when_nobody_else_can_be_meant(text, speaker):
    statements = statements_in(ArticleText("", text))
    assert [each.speaker for each in statements if each.claim == "The ward was short of staff."] == [speaker]


def test_words_that_a_speaker_quotes_are_not_given_to_that_speaker():
    text = (
        "Ann Lee said: “Ray told me, ‘It is over. I took the money. Go home at once.’ The club lost £40,000.”"
    )
    *_, taken, _, lost = statements_in(ArticleText("", text))
    assert (taken.claim, taken.speaker, taken.reason) == ("I took the money.", None, "needs_context")
    assert (lost.claim, lost.speaker, lost.reason) == ("The club lost £40,000.", "Ann Lee", None)


def test_a_pronoun_inside_a_quotation_or_before_its_speaker_is_not_the_speaker():
    assert last("He stole £40,000 from the club, Judge Tom Ray said.").reason == "needs_context"
    assert last('Tom Ray said: "It is sad. He stole £40,000 from the club."').reason == "needs_context"


@pytest.mark.parametrize(
    "sentence",
    [
        "Nothing suggests that the mayor took £40,000 in bribes.",
        "None of the studies found that the drug causes cancer.",
        "The council cannot say the bridge is safe.",
        "Few experts say the bridge is safe.",
        "Neither report found that the mayor took bribes.",
        "Little evidence shows that the drug causes cancer.",
        "Hardly anyone says the bridge is safe.",
        "Engineers hardly say the bridge is safe.",
        "Lee denies reports that the mayor took bribes.",
        "Police doubt witnesses said the mayor took bribes.",
        "The trial failed to show that the drug cures cancer.",
        "The inquiry has yet to find that the mayor took bribes.",
        "Only if tests show that the water is clean can the beach open.",
        "Unless the audit finds that the mayor took bribes, Lee stays.",
        "Should tests show that the water is dirty, the beach shuts.",
        "Whether the audit found that the mayor took bribes is unknown.",
        "Did Lee say the mayor took bribes?",
        "A retracted study found that the drug causes cancer.",
        "The study suggests that the drug causes cancer.",
        "Rumours say the mayor took bribes.",
        "Earlier reports said 40 people had died.",
        "Lee initially said 40 people had died.",
        "Lee said in a joke that the mayor took bribes.",
        "Lee said in 2010 that unemployment is 9%.",
        '"Unemployment is at 9%," Lee said in 2010.',
        "The mayor took bribes, nobody says.",
        "The mayor took bribes, few reports say.",
        "The mayor took bribes, or so Lee said.",
        "The mayor took bribes, according to no one.",
        "The mayor took bribes, according to Lee, who later withdrew the remark.",
        "The mayor took bribes, according to Lee, but the audit cleared him.",
        "The bridge is safe, said Ann Lee, unless the river floods.",
        "The bridge is safe, said Ann Lee, as long as lorries keep off.",
        '"The bridge is safe," Lee said, adding that this was true only in summer.',
        "Mayor Took Bribes, No Study Finds",
        "Lee insisted that the mayor repay £40,000.",
        "Lee said that decision cost the town £4m.",
        "Lee said a prayer for the 40 victims.",
        "Police said last month 40 people were arrested.",
        "The drug officials say causes cancer is still on sale.",
        "State television said the tanker was hit but did not claim the attack.",
        "Army shells the port, says 2 tankers on fire",
        "According to Lee, the mayor, rents rose 5%.",
        "The mayor took bribes, said Lee, who has since recanted.",
        "The mayor took bribes, according to Lee, an allegation the mayor calls nonsense.",
        '"The mayor took bribes," Lee said, mocking his critics.',
        '"The mayor took bribes," Lee said in a deepfake video.',
        "Lee said the mayor took bribes, then took it back.",
        "Apparently Lee said the mayor took £40,000.",
        "A man officials say drove the van has been freed.",
        "Rockets Israel says Hamas hid were never found.",
        "The bridge Lee said the council had inspected collapsed.",
        "Police found that man dead in the river on Monday.",
        "Lee says Ray is a 'dangerous fool,' endorses Cole",
        "Lee says bridge is unsafe, resigns from council",
        'The debate was private, but the motion "condemns the mayor," said Ann Lee.',
        "The indictment alleged that the mayor took £40,000.",
        "Lee says the truce is 'over' as talks stall",
        "Lee says the town is safe as Leeds floods",
        "So few people voted that the poll was void.",
        "But for the flood, the school had a good year.",
    ],
)
def test_a_sentence_stays_whole_if_cutting_it_would_change_its_meaning(sentence):
    statement = last(sentence)
    assert (statement.claim, statement.speaker) == (sentence, None)


@pytest.mark.parametrize(
    "sentence",
    [
        "Ann Lee said Amazon hid its profits.",
        "Ann Lee says NASA lost her files.",
        "Ukraine says Russia hit its power plants.",
        "Parents say teachers hit their children.",
        "Scientists say our brains shrink by 5% a decade.",
        "The mayor was taller than he had expected, Tom Ray said.",
    ],
)
def test_a_statement_that_leans_on_its_speaker_keeps_the_speaker_and_its_capitals(sentence):
    statement = last(sentence)
    assert (statement.claim, statement.reason) == (sentence, None)
    assert statement.speaker


@pytest.mark.parametrize(
    ("sentence", "claim", "speaker"),
    [
        (
            "The audit found that the mayor did not take bribes.",
            "The mayor did not take bribes.",
            "the audit",
        ),
        ("The beach opens only if tests pass, Lee said.", "The beach opens only if tests pass.", "Lee"),
        ("On Monday, police said the man shot his dog.", "The man shot his dog.", "police"),
        ("Lee told the BBC that eBay sold 40 stolen vans.", "eBay sold 40 stolen vans.", "Lee"),
        (
            "Rents rose in Leeds and York, Ann Lee, the mayor, said.",
            "Rents rose in Leeds and York.",
            "Ann Lee",
        ),
        ("'The nurses' pay rose 5%,' said Ann Lee.", "The nurses' pay rose 5%.", "Ann Lee"),
    ],
)
def test_a_plain_attribution_is_taken_off(sentence, claim, speaker):
    statement = last(sentence)
    assert (statement.claim, statement.speaker, statement.reason) == (claim, speaker, None)


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *("Ann Lee", "the report", "police", "said", "found that", "according to", ",", "Nobody"),
                *("not", "few", "if", "denied", "hardly", "rents rose 5%", "the mayor", "who", '"'),
            ]
        ),
        max_size=12,
    )
)
def test_no_word_of_denial_or_doubt_is_ever_dropped(pieces):
    text = " ".join(pieces).replace(" ,", ",")
    for statement in statements_in(ArticleText("", text)):
        assert doubts(statement.claim) == doubts(statement.sentence.wording)


@pytest.mark.parametrize(
    "sentence",
    [
        "Nobody at the Fire Service (NFS) took £40,000.",
        "Office for National Statistics (ONS) figures put growth at 2%.",
        "National Fire Service (NFS) – 40 jobs go in May",
        "US GDP -0.3% in first quarter",
        "LONDON -0.3% at the close of trade",
        "WHO – measles cases rose 20%",
        "UNICEF — Measles cases rose 20%",
        "BOEING, Airbus — Orders fell 20% in May.",
        "JAMAICA: Storm kills 40 people in the capital",
        "TESCO - Profits fell 4% in May",
        "UNCONFIRMED – The dam has burst in Leeds",
        "(Not) everyone paid the £40 fee",
        "Live-Action Remake Earns $40m",
        "– 0.3% was the change in May prices",
        "Crime fell 12% last year - Home Office",
        "Mayor took £40,000 in bribes - Not Proven",
        "Heat record broken three times | Not Yet",
        "Most goals in the final round – Brazil",
    ],
)
def test_an_opening_or_ending_that_is_not_recognised_stays(sentence):
    assert last(sentence).claim == headline(sentence).claim == sentence


@pytest.mark.parametrize(
    "opening",
    [
        "WASHINGTON (AP) — ",
        "NEW YORK, July 3 (Reuters) - ",
        "Paris (AFP) - ",
        "(CNN) ",
        "LONDON — ",
        "LEEDS -- ",
        "ST. PAUL, Minn. — ",
        "DAYTON, Ohio (WXYZ) - ",
        "MILLBROOK — ",
        "KHARKIV, Ukraine — ",
        "NEW DELHI: ",
        "Watch: ",
        "BREAKING: ",
        "UPDATE 2-",
        "• ",
    ],
)
def test_a_dateline_or_a_label_goes(opening):
    assert (
        last(f"{opening}The bridge in Millbrook shut in May.").claim == "The bridge in Millbrook shut in May."
    )


@pytest.mark.parametrize(
    "ending", [" - AP News", " - apnews.com", " | World news | The Guardian", " – Bay Herald", " | Riverside"]
)
def test_an_outlets_name_goes(ending):
    statement = headline(f"Fares rise 9% in May{ending}", url="https://www.riverside.example/fares")
    assert statement.claim == "Fares rise 9% in May"


def test_an_aggregators_summary_shows_an_unknown_outlets_name():
    article = ArticleText("Fares rise 9% across the city - Tidings", "Fares rise 9% across the city  Tidings")
    assert [each.claim for each in statements_in(article)] == ["Fares rise 9% across the city"]


@pytest.mark.parametrize(
    "title",
    [
        "Police say 4,000 passports seized in Leeds are fake",
        "Half of the honey sold online is fake",
        "Report finds 4,000 passports are fake",
        "Man falsely claimed £40,000 in benefits",
        "Firm pays $4m over false claims for flood repairs",
        "Fake, cheap and deadly: 4,000 vapes seized",
        "Social network ends its fact-checking programme",
        "United get a reality check in 4-0 defeat",
    ],
)
def test_news_of_something_fake_is_not_a_fact_check(title):
    url = "https://a.example/news/" + "-".join(title.lower().split())
    text = "Officers raided 12 homes. They were fake addresses.\n\nWe rate this a 4 out of 5."
    reasons = [each.reason for each in statements_in(ArticleText(title, text, url))]
    assert reasons[:2] == [None, None]


@pytest.mark.parametrize(
    "article",
    [
        {"title": "FACT FOCUS: The dam"},
        {"title": "The dam | Fact check"},
        {"title": "Fact-checking the mayor's speech"},
        {"title": "Viral video of the dam is fake"},
        {"title": "Claim that the dam burst is false"},
        {"title": "Posts falsely claim that the dam burst"},
        {"title": "Old clip shared with false claim about the dam"},
        {"title": "The dam", "url": "https://factcheck.a.example/dam"},
        {"title": "The dam", "url": "https://a.example/news/fact-check-did-the-dam-burst"},
        {"title": "The dam", "categories": ["BBC Reality Check"]},
    ],
)
def test_a_fact_check_gives_no_claims(article):
    assert statements_in(ArticleText(text="The dam burst in 2020.", **article))[-1].reason == "debunked"


@pytest.mark.parametrize(
    ("text", "claim", "reason"),
    [
        (
            "Judge Mary Cole sentenced the nurse. She killed seven babies in 2016.",
            "Mary Cole killed seven babies in 2016.",
            "needs_context",
        ),
        ("Few experts say the mayor took £40,000.", "The mayor took £40,000.", "ungrounded"),
    ],
)
def test_a_model_may_not_guess_a_person_or_drop_a_doubt(scorer, text, claim, reason):
    class Writer:
        def generate(self, prompts, max_tokens):
            return [Draft(claim)]

    (statements,) = Extractor(ClaimSettings(), scorer, Writer()).read([ArticleText("", text)])
    assert (statements[-1].claim, statements[-1].reason) == (claim, reason)


@pytest.mark.parametrize(
    "piece", ["Ann Lee ", "a, ", '" ', "'a ", "the ", "A. ", "claims ", "He said. ", "- "]
)
def test_a_long_repetitive_article_gains_no_words(piece):
    statements = statements_in(ArticleText(piece * 200, piece * (100_000 // len(piece))))
    assert all(set(each.claim.lower().split()) <= set(piece.lower().split()) for each in statements)
