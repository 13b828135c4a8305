import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.text.sentences import sentence_spans


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. J. K. Lee paid $3.5m.| She has since left.",
        "The U.S. Navy denied it.| It happened in the U.S.| The ship sank.",
        "Acme Inc. Chief Ann Lee left at 5 p.m. on Jan. 6.| Shares fell.",
        "Sen. Ruiz, D-Calif., won Roe v. Wade.| No. 10 said no.| 40 people came.",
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
        "It closed in April.|Meanwhile, Node.js was fine.",
        "下雨了。|他走了。",
    ],
)
def test_sentences_end_at_the_marks(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@given(
    st.lists(st.sampled_from([*'.!?"”) \n\r\t1', "Dr", "U.S", "The", "word", "。", "[2]"])).map("".join)
    | st.text()
)
def test_spans_are_ordered_lose_nothing_and_cross_no_blank_line(text):
    spans = sentence_spans(text)

    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert "".join("".join(split(text)).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() and not re.search(r"\n\s*\n", piece) for piece in split(text))
