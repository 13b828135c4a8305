from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.evidence.timeliness import other_time
from teller.items import Passage
from teller.text.figures import compare
from tests.conftest import NOW


@pytest.mark.parametrize(
    ("claim", "passage", "agrees"),
    [
        ("It is 3.9%.", "It is 3.9 percent.", True),
        ("It is nearly 4%.", "It is 3.9 per cent.", True),
        ("It is nearly 4%.", "It is 4.3 per cent.", False),
        ("One in four left.", "Some 25% left.", True),
        ("It cost $2.5bn.", "It cost 2,500 million dollars.", True),
        ("It is 1.2 km long.", "It is 1,200 metres long.", True),
        ("More than 100 people came.", "Twenty-five people came.", False),
        ("500,000 passengers sailed.", "It took 212,000 passengers and 9 dogs.", False),
        ("It opened on 3 May.", "It opened on May 3rd.", True),
        ("It opened in 1962.", "It opened in 1987.", False),
        ("It rose 2 percentage points.", "It rose 2%.", None),
        ("COVID-19 spread by 5G.", "COVID-20 spread by 4G.", None),
        ("It has 14 buses.", "It has 3 libraries.", None),
    ],
)
def test_figures_are_compared_as_amounts(claim, passage, agrees):
    assert [each.agrees for each in compare(claim, passage)] == [agrees] * (agrees is not None)


@given(
    st.lists(
        st.sampled_from(
            [
                "nearly",
                "over",
                "0",
                "3.9",
                "1,200",
                "2024",
                "one",
                "in",
                "half",
                "of",
                "%",
                "km",
                "May",
                "$",
                "bn",
                "-",
                ",",
                "people",
            ]
        )
    )
)
def test_a_text_agrees_with_itself(words):
    assert all(each.agrees for each in compare(" ".join(words), " ".join(words)))


@pytest.mark.parametrize(
    ("claim", "text", "days_old", "is_other"),
    [
        ("The death toll has risen to 31.", "The death toll has risen to 14, police said.", 2, True),
        ("The death toll has risen to 14.", "The death toll has risen to 31.", -2, True),
        ("The death toll is 5.", "The death toll has risen to 14.", 2, False),
        ("At least 400 people were arrested.", "At least 120 people were arrested.", 1, True),
        ("Inflation is now 4%.", "Inflation stands at 7%.", 90, True),
        ("Inflation is now 4%.", "Inflation stands at 7%.", 2, False),
        ("The toll in 1953 was 12,000 people.", "The 1953 quake killed 410 people.", 200, False),
        ("It grew 5% in 2024.", "It grew 3% in 2019.", 1, True),
        ("The ferry took 500 passengers.", "The ferry took 212 passengers.", 300, False),
    ],
)
def test_a_figure_for_another_time_is_no_contradiction(claim, text, days_old, is_other):
    passage = Passage("p", "d", "source", text, published_at=NOW - timedelta(days=days_old))
    assert bool(other_time(claim, NOW, passage)) == is_other
