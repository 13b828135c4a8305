import pytest

from teller.evidence.copies import says_the_same
from teller.text.posts import without_list_mark

REPORT = (
    "The regional statistics office said on Monday that output in the valley grew by {} last year, after a "
    "long and wet summer kept visitors away from the hotels, and the closure of the paper mill cost the "
    "towns along the river most of their skilled work, which the council has promised to replace."
)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("3·5%", "3.5%", True),
        ("-0.5%", "0.5%", False),
        ("two units", "three units", False),
        ("£4m", "£4bn", False),
    ],
)
def test_two_passages_are_one_voice_only_if_their_figures_are_the_same(one, other, is_same):
    assert says_the_same(REPORT.format(one), REPORT.format(other)) == is_same


@pytest.mark.parametrize(
    ("line", "query"),
    [
        ("1. Ferry passengers in 2024", "Ferry passengers in 2024"),
        ("- 40 people died.", "40 people died"),
        ("3.5% fever rate", "3.5% fever rate"),
    ],
)
def test_a_listed_query_keeps_its_figures(line, query):
    assert without_list_mark(line) == query
