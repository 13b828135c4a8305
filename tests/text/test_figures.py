import re
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.evidence.timeliness import other_time
from teller.items import Passage
from teller.text.facts import facts_of
from teller.text.figures import compare, figures_in
from teller.text.plain_figures import as_written, with_plain_figures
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
        ("It rose 2 percentage points.", "It rose 2%.", False),
        ("COVID-19 spread by 5G.", "COVID-20 spread by 4G.", None),
        ("It has 14 buses.", "It has 3 libraries.", None),
    ],
)
def test_figures_are_compared_as_amounts(claim, passage, agrees):
    assert [each.agrees for each in compare(claim, passage)] == [agrees] * (agrees is not None)


PIECES = (
    "nearly over under between and to from 0 3.9 1,200 2024 one in half of % km May $ bn - , people killed "
    "hundreds before 3-1 2023-24 Route 40 minus points"
)
phrases = st.lists(st.sampled_from(PIECES.split())).map(" ".join)


@given(phrases)
def test_each_figure_of_a_text_agrees_with_the_same_text(phrase):
    text = f"It cost £17 million; {phrase}"
    compared = compare(text, text)
    assert [each.claimed for each in compared] == [each.wording for each in figures_in(text)]
    assert (compared[0].claimed, compared[0].stated) == ("£17 million", "£17 million")
    assert all(each.agrees for each in compared)


@given(phrases, phrases, st.integers(-400, 400))
def test_any_two_texts_can_be_placed_in_time(claim, text, days_old):
    passage = Passage("p", "d", "source", text, published_at=NOW - timedelta(days=days_old))
    differs = any(not (each.agrees or each.is_date) for each in compare(claim, text))
    assert other_time(claim, NOW, passage) is None or differs


SPELLINGS = [
    str,
    "{:,}".format,
    *(lambda number, mark=mark: f"{number:,}".replace(",", mark) for mark in " \u00a0\u202f'’"),
    lambda number: re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", ",", str(number)),
    lambda number: f"{Decimal(number) / 10**6:f} mln",
    lambda number: f"{Decimal(number) / 10**5:f} lakh".replace(".", "·"),
]


@given(st.integers(2, 10**11), st.sampled_from(SPELLINGS), st.sampled_from(SPELLINGS))
def test_a_number_is_the_same_however_it_is_spelled(number, one, other):
    claim, passage = (f"The scheme built {spell(number)} homes in 2024." for spell in (one, other))
    assert [each.value for each in figures_in(claim)] == [number, 2024]
    assert [each.agrees for each in compare(claim, passage)] == [True, True]
    assert facts_of(claim).tokens == facts_of(passage).tokens
    assert figures_in(with_plain_figures(claim))[0].value == number
    doubled = f"The scheme built {other(2 * number)} homes in 2024."
    assert [each.agrees for each in compare(claim, doubled)] == [False, True]


@pytest.mark.parametrize(
    ("file", "claim", "expected"),
    [
        ("pp", "Turnout in the Merrow election rose by 5%.", ("5%", "5 percentage points", False)),
        ("neg", "The Calder Valley economy grew by 0.4% in 2024.", ("0.4%", "-0.4%", False)),
        ("space", "The Redmoor district had 48,500 registered voters in 2024.", ("48,500", "48 500", True)),
        ("indian", "The Kolvar housing scheme built 240,000 homes.", ("240,000", "2,40,000", True)),
        (
            "bln",
            "The Averne pension fund held assets of $3.6 billion in 2024.",
            ("$3.6 billion", "$3.6 bln", True),
        ),
        (
            "range",
            "The Belwick bypass cost between £30 million and £40 million to build.",
            ("between £30 million and £40 million", "between £30 and £40 million", True),
        ),
        (
            "scores",
            "All three Tolland schools had attendance rates between 90% and 95% in 2024.",
            ("between 90% and 95%", "91%", True),
        ),
        (
            "fiscal",
            "The Ashcombe ambulance trust answered 61,000 calls in the year to March 2024.",
            ("2024", "2023-24", True),
        ),
        ("words", "The Ivybank mill employed 250 workers in 2024.", ("250", "two hundred and fifty", True)),
        (
            "dot",
            "In the Kelder vaccine trial, 3.5% of participants developed a fever.",
            ("3.5%", "3·5%", True),
        ),
        (
            "bound",
            "The Oakhanger shelter housed no more than 40 people in 2024.",
            ("no more than 40", "35", True),
        ),
        (
            "ccy",
            "The Port Sarn stadium cost US$250 million to build.",
            ("US$250 million", "A$250 million", False),
        ),
    ],
)
def test_a_documents_figure_is_set_beside_the_claims(file, claim, expected):
    passage = (Path(__file__).parent / "files" / f"figure-{file}.txt").read_text(encoding="utf-8")
    compared = [(each.claimed, each.stated, each.agrees) for each in compare(claim, passage)]
    assert expected in compared
    assert all(agrees for *_, agrees in set(compared) - {expected})


@pytest.mark.parametrize(
    ("text", "figures", "dates"),
    [
        ("The school had 1950 pupils in 2024.", ("1950",), ("2024",)),
        ("In March 40 people died.", ("40",), ("march",)),
        ("Some 2000 took part, and 1800 homes may flood.", ("2000", "1800"), ()),
    ],
)
def test_a_count_is_no_date(text, figures, dates):
    assert (facts_of(text).figures, facts_of(text).dates) == (figures, dates)
    assert tuple(f"{each.value:g}" for each in figures_in(text) if each.kind == "count") == figures


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("It has 48 500 voters and 2,40,000 homes.", "It has 48,500 voters and 240,000 homes."),
        ("Some 3·50% earn $3.6 bln or Rs 2.5 lakh.", "Some 3.50% earn $3.6 billion or Rs 250,000."),
        ("It employs two hundred and fifty.", "It employs 250."),
        ("Output grew by –0,4% in 2024.", "Output fell by 0.4% in 2024."),
        ("On May 3 500 people paid £4m, $2B or 1,200.50 for twenty-five seats at -3C.", None),
    ],
)
def test_a_model_reads_unusual_figures_in_plain_spelling(text, plain):
    passage = Passage("p", "d", "source", text)
    assert passage.as_read("it is so") == (plain or text)
    assert passage.as_read(text) == passage.text == text


@pytest.mark.parametrize(
    "piece", ["1", "1,", "1 000 ", "1-", "one hundred and ", "$", "May 1 ", "killed 4, "]
)
def test_a_long_run_of_figures_is_read_in_one_pass(piece):
    text = piece * (6000 // len(piece))
    assert compare("It cost £17 million.", f"{text}. It cost £17 million.")[0].agrees
    assert facts_of(text).tokens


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
        ("It grew 5% in 2024.", "It grew 3% in 2023-24.", 1, False),
        ("At least 21 were killed.", "At least 18 were killed.", 1, True),
        ("Half of voters back the mayor.", "Only 31% of voters back the mayor.", 40, False),
        ("A third of homes are now empty.", "Some 12% of homes are empty.", 90, True),
        ("The toll has risen to over 2000 people.", "The toll stands at 1950 people.", 2, True),
        ("The ferry took 500 passengers.", "The ferry took 212 passengers.", 300, False),
    ],
)
def test_a_figure_for_another_time_is_no_contradiction(claim, text, days_old, is_other):
    passage = Passage("p", "d", "source", text, published_at=NOW - timedelta(days=days_old))
    assert bool(other_time(claim, NOW, passage)) == is_other


@pytest.mark.parametrize(
    ("text", "read", "written"),
    [
        ("The economy grew by -0.4% in 2024.", "fell by 0.4%", "grew by -0.4%"),
        ("The economy grew by -0.4% in 2024.", "fell", "grew by -0.4"),
        ("It has 48 500 members, and 3·5% are new.", "3.5%", "3·5%"),
        ("It cost $3.6 bln in all.", "$3.6 billion", "$3.6 bln"),
        ("Two hundred and fifty homes flooded.", "250 homes", "Two hundred and fifty homes"),
        ("It has 48 500 members.", "members", "members"),
    ],
)
def test_a_respelled_figure_is_quoted_as_its_source_wrote_it(text, read, written):
    assert read in with_plain_figures(text)
    assert as_written(read, text) == written
