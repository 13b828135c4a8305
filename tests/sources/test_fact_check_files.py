"""A fact-check is never read as a statement of the thing that it rejects, whatever its format."""

import json

import pytest
from openpyxl.styles import Font

from evidence_sources.table_files import read_table_file
from teller.documents.tables.reader import read_table
from teller.errors import InputError
from teller.evidence.reviews import is_unrated_fact_check, reviews_on_page
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.scoring.checking import check_claims
from tests.conftest import NOW
from tests.documents.test_sheets import CASES, book_of

CLAIM = "The mayor sold the town hall."


@pytest.fixture
def read(tmp_path):
    def read(content, name="file.csv"):
        if isinstance(content, dict | list):
            content, name = json.dumps(content), "file.json"
        if isinstance(content, str):
            (tmp_path / name).write_text(content, "utf-8")
        else:
            content.save(tmp_path / (name := "file.xlsx"))
        return read_table_file(tmp_path / name)

    return read


def ratings(found):
    return [(each.review.claim, each.review.rating) if each.review else each.text for each in found.documents]


def test_the_status_of_a_claim_follows_the_review_in_each_file(desk):
    expected = {
        "The mayor of Gorsley sold the town hall to a casino company.": "contradicted",
        "A tram derailed in central Vessing and injured dozens of schoolchildren.": "unverified",
        "The Brackwater swimming pool was closed because of a cholera outbreak.": "contradicted",
        "The Wendle footbridge is closed to the public.": "unverified",
        "The Thorley cinema shows films free of charge to pensioners.": "contradicted",
    }
    add_evidence(desk, CASES)
    assert [each["status"] for each in check_claims(desk, list(expected))] == list(expected.values())


@pytest.mark.parametrize("claim", ["text", "claim", "Claim Text", "claimReviewed", "Statement", "tweet"])
@pytest.mark.parametrize(
    "rating",
    ["textualRating", "claimReview.0.textualRating", "claimReview/0/textualRating", "Our verdict",
     "label", "ruling", "reviewRating", "reviewRating.alternateName", "status", "Truth-O-Meter", "is_true"],
)  # fmt: skip
def test_the_columns_may_have_any_likely_name(read, claim, rating):
    assert ratings(read(f"id,{claim},{rating}\n1,{CLAIM},False")) == [(CLAIM, "false")]


NESTED = {"text": CLAIM, "claimReview": [{"textualRating": "False"}]}
REVIEWS = [
    f"Claim ID,Claim summary,Final rating\n1,{CLAIM},False",
    f"text,label\n{CLAIM},REFUTES",
    f"text,Urteil\n{CLAIM},Falsch",
    f"Checks\n\ntext;rating\n{CLAIM};False",
    f"claim,text,verdict\n{CLAIM},We asked the council and it said no.,False",
    f'text,claimReview\n{CLAIM},"{NESTED["claimReview"]}"',
    [{"text": CLAIM, "textualRating": "False"}],
    [{"text": CLAIM, "claimReview.0.textualRating": "False"}],
    [{"claimReviewed": CLAIM, "reviewRating.alternateName": "False"}],
    [{"text": CLAIM, "review": {"verdict": "False"}}],
    [{"claim": CLAIM, "label": False}],
    {"data": {"checks": [{"claim": {"text": CLAIM}, "reviews": [{"rating": {"name": "Fake"}}]}]}},
    {"pages": [{"response": {"claims": [NESTED]}}]},
    {"text": CLAIM, "claimReview": {"textualRating": "False"}},
    book_of(Checks=[["July"], [], ["Claim", "Verdict"], [CLAIM, False]]),
]


@pytest.mark.parametrize("content", REVIEWS, ids=range(len(REVIEWS)))
def test_reviews_in_every_shape(read, content):
    assert ratings(read(content)) == [(CLAIM, "false")]


def test_each_review_in_a_flattened_row_keeps_its_own_checker(read):
    names = [
        f"claimReview.{n}.{name}"
        for n in (0, 1)
        for name in ("publisher.name", "reviewDate", "textualRating")
    ]
    found = read(f"text,{','.join(names)}\n{CLAIM},Ash,2025-01-02,False,Elm,2025-03-04,Misleading")
    assert [
        (each.review.checker, each.review.rating, each.published_at.month) for each in found.documents
    ] == [
        ("Ash", "false", 1),
        ("Elm", "mixed", 3),
    ]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (f"text,label\n{CLAIM},0", "`label`"),
        (f"text,rating\n{CLAIM},Zmyślone", "`rating`"),
        (f"text,is_fake\n{CLAIM},true", "`is_fake`"),
        (f"text,claimant\n{CLAIM},A post", "`claimant`"),
        (f"claim,date\n{CLAIM},2025-01-02", "`claim`"),
        (f"claim\n{CLAIM}", "`claim`"),
        (f"Myth,Fact\n{CLAIM},It is still the town's.", "`Myth`"),
        (f"headline,verdict\n{CLAIM},False", "`verdict`"),
        (f"vclaim,title\n{CLAIM},Did he sell it?", "`vclaim`"),
        (f"description,textualRating\n{CLAIM},Old photo", "`textualRating`"),
        (f"text,verified\n{CLAIM},no", "`verified`"),
        (f"Claim,{CLAIM}\nRating,False", "first column"),
        ({"claims": [{"text": CLAIM, "claimReview": []}]}, "`claimReview`"),
        (f"{CLAIM},False", "column 2"),
        (f"{CLAIM}, False\nThe pool is closed today., True", "column 2"),
        ({"verdict": "False", "posts": [{"text": CLAIM}]}, "`verdict`"),
        ({"true": [{"text": "Rents rose."}], "false": [{"text": CLAIM}]}, "`false`"),
    ],
)
def test_what_may_be_rejected_claims_is_refused_by_its_column(read, content, named):
    with pytest.raises(InputError, match=named):
        read(content)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("text,rating\nElm School has 400 pupils.,Requires improvement", "Elm School has 400 pupils."),
        ("text,label,archived\nRents rose in May.,housing,false", "Rents rose in May."),
        ("Film,Genre\nThe Long Way Home,Fiction", "Film: The Long Way Home; Genre: Fiction."),
        ("Network,Text,Voice\nAsh,250,400", "Network: Ash; Text: 250; Voice: 400."),
        ("Issuer,Rating\nDunmere,AA-", "Issuer: Dunmere; Rating: AA-."),
        ("Claim,Status,Paid\nC-104,Confirmed,400", "Claim: C-104; Status: Confirmed; Paid: 400."),
        (
            "School,Intake,Rating\nElm Road High School,Mixed,Good",
            "School: Elm Road High School; Intake: Mixed; Rating: Good.",
        ),
    ],
)
def test_other_ratings_make_no_fact_check(read, content, text):
    assert ratings(read(content)) == [text]


def test_a_rating_that_decides_nothing_leaves_no_fact(read):
    assert ratings(read(f"text,conclusion\n{CLAIM},Unproven")) == [(CLAIM, "unknown")]
    scored = {"claimReviewed": CLAIM, "reviewRating": {"ratingValue": 1}}
    assert ratings(read(scored)) == [(CLAIM, "unknown")]


def test_a_row_with_no_rating_is_a_fact_only_in_tellers_own_form(read):
    rows = f"\n{CLAIM},False\nRents rose in May.,"
    assert ratings(read("text,rating" + rows))[1] == "Rents rose in May."
    assert ratings(read("text,textualRating" + rows))[1] == ("Rents rose in May.", "unknown")


def test_a_hidden_or_struck_rating_leaves_no_fact_and_other_sheets_are_named(read):
    book = book_of(
        Done=[["text", "rating"], [CLAIM, "False"], ["Rents rose in May.", "True"]],
        Inbox=[["From", "Heard"], ["Ann", "The pool has cholera."]],
    )
    book["Done"].column_dimensions["B"].hidden = True
    book["Done"]["B3"].font = Font(strike=True)
    found = read(book)
    assert ratings(found) == [(CLAIM, "false"), ("Rents rose in May.", "unknown")]
    assert "The sheet 'Inbox' was left out" in found.omissions[-1]


def test_a_fact_checks_article_in_a_table_of_documents_is_left_out(read):
    found = read(f"title,text\nFact check: the hall,{CLAIM}\nRents,Rents rose in May.")
    assert (ratings(found), len(found.omissions)) == (["Rents rose in May."], 1)


@pytest.mark.parametrize(
    "content",
    [
        f"sentence,verdict\n{CLAIM},False\nExported on Monday",
        "sentence,verdict\n" + f'"{"It was sold, they say. " * 300}",False\n' * 50,
        f"sentence,verdict,note\n{CLAIM},False\n{CLAIM},False,a",
    ],
    ids=["a note below", "long rows", "uneven rows"],
)
def test_a_table_is_never_taken_for_a_list(read, tmp_path, content):
    assert all(each.review for each in read(content).documents)
    with pytest.raises(InputError, match="no `claim` column"):
        read_table(tmp_path / "file.csv", required=["claim"])


@pytest.mark.parametrize(
    "markup",
    [
        f"""<div itemscope itemtype="http://schema.org/ClaimReview" itemref="said">
        <div itemprop="itemReviewed" itemscope><b itemprop="author">A post</b></div>
        <span itemprop="author" itemscope><meta itemprop="name" content="Ash Checks"></span>
        <p itemprop="reviewRating" itemscope><i itemprop="alternateName"><s>True</s> False</i></p></div>
        <q id="said" itemprop="claimReviewed">{CLAIM}</q>""",
        f"""<div vocab="https://schema.org/" typeof="ClaimReview"><p property="claimReviewed">{CLAIM}</p>
        <p property="author">Ash Checks</p>
        <p property="reviewRating" typeof="Rating"><img property="alternateName" alt="False"></p></div>""",
        f"""<div typeof="schema:ClaimReview"><meta property="schema:claimReviewed" content="{CLAIM}">
        <p property="schema:author">Ash Checks</p><p property="schema:reviewRating">False</p></div>""",
    ],
)
def test_microdata_and_rdfa(markup):
    (found,) = reviews_on_page(f"<html><body>{markup}</body></html>".encode(), None, NOW)
    assert (found.review.claim, found.review.checker, found.review.rating) == (CLAIM, "Ash Checks", "false")


@pytest.mark.parametrize(
    ("title", "url", "text"),
    [
        ("FACT CHECK: the town hall", None, CLAIM),
        ("The town hall", "https://news.example/fact-check/hall", CLAIM),
        ("No, the mayor did not sell the town hall", None, CLAIM),
        ("Notes", None, f"Claim: {CLAIM}\nRating: False"),
        ("Notes", None, f"## The claim\n\n{CLAIM}\n\n## Our verdict\n\nThere is no record of any sale."),
        ("Notes", None, f"**Claim:** {CLAIM} **Verdict:** Misleading."),
        ("Notes", None, f"Checks, Statement: {CLAIM[:-1]}; Ruling: Pants on Fire."),
        ("Notes", None, f"Myth: {CLAIM}\nFact: The town still owns it."),
        ("Notes", None, f"{CLAIM} So says a post. We rate this claim False."),
        ("Notes", None, f"CLAIM: {CLAIM}\n\nAP’S ASSESSMENT: False. The deeds have not changed."),
    ],
)
def test_a_fact_check_in_prose_is_known(title, url, text):
    assert is_unrated_fact_check(title, url, text)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Annual report", "We gave £40,000 to fact-checking. One claim was rated false by a local checker."),
        ("Funding for fact-checking rose in 2024", "Grants doubled."),
        ("Inspection of Elm School", "Rating: Good\nStatement: The head welcomed the report."),
        ("Insurance cases", "Claim: flood damage to the depot\nStatus: Confirmed\nPaid: £4,000"),
        ("Court list", "Allegation: theft of a bicycle\nVerdict: Not guilty"),
        ("Small claims", "Claim: £4,000 in unpaid rent\nVerdict: Dismissed"),
        ("Minutes", "Conclusion: the accounts are a true and fair view. We rate the risk as low."),
    ],
)
def test_an_ordinary_report_is_no_fact_check(title, text):
    assert not is_unrated_fact_check(title, None, text)
