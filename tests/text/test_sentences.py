import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.claims.records import ArticleText
from teller.claims.statements import statements_in
from teller.ingest.formats import read_feed_file
from teller.text.sentences import sentence_spans
from tests.conftest import NOW


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. J. K. Lee paid $3.5m.| She has since left.",
        "The U.S. Navy denied it.| It happened in the U.S.| The ship sank.",
        "Acme Inc. Chief Ann Lee left at 5 p.m. on Jan. 6.| Shares fell.",
        "Sen. Ruiz, D-Calif., won Roe v. Wade.| No. 10 refused.| 40 people came.",
        '"It is over."| "Is it?" Lee asked.| “Yes!” he said.',
        "He waited... and left.| Why?| Nobody knows…| It rained.",
        "E. coli grew (Fig. 2; p < 0.05).| mRNA fell, as in Wu et al. (2020).| p53 did not.| β-cells died.",
        "Risk fell (OR 0.8 vs. 1.1, i.e. 27%).[3]| They lacked vitamin D.| The rest did not.",
        "Cases rose in winter.12,13| Deaths did not.",
        "See example.com/a.html for St. Louis data.| Thanks.",
        "it rained.| mr. lee left.",
        "A heading|\nThe text begins.|\n1. First point|\n2. Second point",
        "This line was wrapped at a\nfixed width by Ann\nLee.| So was this.",
        "No stop here|\n\nand none here",
        "Windows line\r\nends wrap too.|\r\n\r\nNext.",
        "The band has seven U.K. No. 1 singles.| No album sold more.",
        "She beat the U.S. No 2 in May.| It was shown in the U.S.| No one watched.",
        "It closed in April.|Meanwhile, Node.js was fine.",
        "下雨了。|他走了。",
        '"The dam is safe.| We checked it twice," Lee said.| Engineers agree.',
        "The vote was held in Leeds.| Turnout was 40%.",
        "She did not go to Leeds.| The mayor went.",
        "Lee said: „The dam is safe.“| Engineers agree.",
        "He has MS.| Doctors confirmed it.",
        "Council approves its budget for the coming year|\nThe vote was close.",
        "Rents rise in every ward of the city|\nFerry fares frozen for another year",
        "Costs|\nThe council spent more on its roads than in\nany year since the bridge was opened.",
        "Spending rose in three areas of the\nbudget:|\n- roads|\n- Schools and libraries",
    ],
)
def test_sentences_end_at_the_marks(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_feeds_denial_is_one_statement():
    feed = (Path(__file__).parent / "cases" / "abbreviations.xml").read_bytes()
    (entry,) = read_feed_file(feed, None, NOW).entries
    assert [each.claim for each in statements_in(ArticleText("", entry.text))] == [DENIALS[0]]


DENIALS = [
    "The inquiry did not find that Coun. Avery Stroud took $40,000 from the roads budget.",
    "There is no evidence Const. Dale Orr struck the driver 14 times.",
    "The board denied that Asst. Chief Lena Voss falsified 200 records.",
    "It is not true that Mass. Governor Ida Bell raised tolls by 40%.",
    "Auditors found no losses, incl. Harbour Trust's missing £2m.",
    "The minister never received Ksh. 40 million from the contractor.",
    "The report does not say D.C. Police arrested 300 students.",
    # Abbreviations that are on no list.
    "The panel never said Alh. Musa Bello diverted 40 lorries of grain.",
    "Nothing shows Engr. Dr. Tunde Ojo approved the 12 contracts.",
    "The court didn’t rule that Smt. Rekha Rao forged 90 ballots.",
    "Police rejected reports Commr. Ian Hale hid 30 complaints.",
    "She was cleared of taking Tk. 500,000 in bribes.",
    "The audit did not show a tot. $40,000 went missing.",
    "It is false that dep. Mayor Ann Lee sold the park.",
    "Reports that Adv. Sipho Dube misled the court are untrue.",
    "Shri. Anil Rao did not take the money.",
    "No one says the Salem (Mass.) Police Department lost 40 guns.",
    "The regulator did not find Yahoo! Japan sold 2 million records.",
    "The judge did not find that… Avery Stroud took the money.",
    "INQUIRY DID NOT FIND ALH. MUSA BELLO TOOK $40,000.",
]


@pytest.mark.parametrize("denial", DENIALS)
def test_a_denial_stays_with_what_it_denies(denial):
    assert split(f"It rained. {denial} The case is closed.") == ["It rained.", denial, "The case is closed."]


@pytest.mark.parametrize("denial", DENIALS)
def test_a_wrapped_sentence_is_whole_at_every_width(denial):
    for width in range(36, 80):
        wrapped = textwrap.fill(denial, width)
        assert split(wrapped) == [wrapped]


@pytest.mark.parametrize(
    "unit",
    [".", "?!", ".)", "A. ", "not Ab. ", "' ", '"a. ', "(a. ", "(a) B. ", "[1] ", "a\n", " ", "1. ", "a@b."],
)
def test_nothing_of_a_long_odd_text_is_lost(unit):
    text = f"A {unit * (20_000 // len(unit))}x. B"
    assert "".join("".join(split(text)).split()) == "".join(text.split())


@given(
    st.lists(
        st.sampled_from([*'.!?"”) \n\r\t1', "Dr", "U.S", "The", "word", "。", "[2]", "…", "\ud800", "É"])
    ).map("".join)
    | st.text()
)
def test_spans_are_ordered_lose_nothing_and_cross_no_blank_line(text):
    spans = sentence_spans(text)

    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert "".join("".join(split(text)).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() and not re.search(r"\n\s*\n", piece) for piece in split(text))
