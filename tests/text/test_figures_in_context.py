"""The words around a figure: its direction, its time, and whether it is an amount at all.

Each line is a claim, a sign and a passage. "=" means that every figure compared agrees, "≠" that one differs,
and "?" that none is compared.
"""

import re
from datetime import UTC, datetime

import pytest

from teller.claims.grouping import wording_of
from teller.evidence.timeliness import other_time
from teller.items import Passage
from teller.text.facts import facts_of, same_facts
from teller.text.figures import compare

KINDS = {
    "direction": """
        Crime rose 12%. ≠ Crime fell 12%.
        Crime in Leeds rose 12% in 2024. ≠ Police said crime fell by 12 per cent in Leeds in 2024.
        The economy grew 1.2%. ≠ The economy contracted by 1.2%.
        Profits were up 8%. ≠ Profits were down 8%.
        Exports up 8% ≠ Exports were 8% lower.
        The council increased its budget by £2m. ≠ The council's budget decreased by £2m.
        There was a 12% rise in burglary. ≠ Burglary dropped 12%.
        Rents saw an increase of 6%. ≠ Rents have fallen by 6%.
        Sales rose more than 10%. ≠ Sales slumped 14%.
        Unemployment rose to 5%. ≠ Unemployment fell to 5%.
        The firm made a profit of £4m. ≠ The firm posted a £4m pre-tax loss.
        The trust ran a surplus of £9m. ≠ The trust's deficit was £9m.
        The firm created 400 jobs. ≠ The firm cut 400 jobs.
        The firm hired 400 staff. ≠ The firm laid off 400 workers.
        400 jobs were created. ≠ 400 jobs were lost.
        Crime fell 12%. = There was a 12% drop in crime.
        Crime fell 12%. = Fraud rose 12%, but crime fell 12%.
        Crime did not rise 12%. = Crime fell 12%.
        Losses rose to £4m. = The firm lost £4m.
        Profits fell 8%. ? Losses rose 8%.
        Inflation fell to 3%. = Prices rose by 3%.
        Growth slowed to 2%. = The economy grew 2%.
        Women make up 40% of the board. = The share of women on the board fell to 40%.
        The army shot down 40 drones. = The army said drone attacks rose to 40 drones.
        The charity raised £4m. = The charity's total rose to £4m.
        The dollar rose 2% against the yen. ? The yen fell 2% against the dollar.
        UK exports rose 5% in 2024. ? UK imports fell 5% in 2024.
        Labour gained 40 seats. ? The Tories lost 40 seats.
    """,
    "a change or a level": """
        Unemployment rose by 5%. ≠ Unemployment rose to 5%.
        The tax was cut to 20%. ≠ The tax was cut by 20%.
        The bank raised the rate by 5%. ≠ The bank raised the rate from 3% to 5%.
        Debt rose to £5bn. ≠ Debt rose by £5bn to £40bn.
        Debt rose by £5bn. = Debt rose by £5bn to £40bn.
        Debt rose to £40bn. = Debt rose by £5bn to £40bn.
        Claims rose to 419,000. = Claims jumped 51,000 to 419,000.
        Claims dropped 20,000 to 385,000. = Claims dip to 385,000.
        Claims fell to 2 million. ? Claims rose by 2 million.
        The rate was expected to fall from 5.8%. = The rate rose from 5.8%.
        Turnout fell below 50%. = Turnout fell to 48%.
        Support rose to 40%. = The tax cut was backed by 40%.
        Debt rose to £40bn. ? Debt rose by £5bn.
    """,
    "months and sides of a date": """
        Inflation was 9% in June 2022. ≠ Inflation was 9% in January 2022.
        The bridge opened in March 2020. ≠ The bridge was opened on October 5, 2020.
        The bridge opened in March 2020. = The bridge opened on 5 March 2020.
        The bridge opened in March 2020. = The bridge opened in 2020.
        The bridge opened in March 2020. = The bridge, tested in January 2020, opened in March 2020.
        The bridge opened in March 2020. ? The bridge was tested in January 2020.
        It opened in May 2020 and shut in July 2020. = It opened in May 2020.
        It was shut in May 2020. = It was shut from March 2020 to July 2020.
        It opened before 1990. ≠ It opened after 1990.
        It opened before 1995. ? It opened after 1990.
        It opened before May 2020. ? It opened after March 2020.
        It was banned before 1990. ? It was legal after 1990.
    """,
    "the time of a figure": """
        Inflation was 5% in May. ≠ Inflation was 3% in May, down from 5% in April.
        Inflation was 5% in April. = Inflation was 3% in May, down from 5% in April.
        Inflation was 5% in May. ? Inflation was 5% in April.
        Sales were £4m in 2023 and £6m in 2024. ≠ Sales were £6m in 2023 and £4m in 2024.
        Sales were £4m in 2023 and £6m in 2024. = In 2024, sales were £6m, and in 2023 they were £4m.
        Sales were £4m in 2023. = Sales were £4m and £6m in 2023 and 2024 respectively.
        In 2021, 90 people drowned. ≠ Some 90 people drowned in 2020, and 60 drowned in 2021.
        Sales were £6m in 2024. = Sales were £6m, up from £4m in 2023, the 2024 accounts show.
    """,
    "labels": """
        The crash killed 15 people. ≠ The crash at junction 15 killed two people.
        The fire injured 9. ≠ A fire on platform 9 injured three.
        The crash killed 15 people. ≠ The junction 15 crash killed two people.
        The blast killed 4 workers. ≠ The blast in reactor 4 killed 31 workers.
        Fifteen died. = At the junction 15 died.
        It plans 400 homes. = The cost of building 400 new homes is high.
        Millions play it. ? They play Mega Millions.
        Mega Millions had two winners. = The draw had two winners and sold 40 million tickets.
    """,
    "vague words": """
        Hundreds of people died. ≠ Thousands of people died.
        Hundreds were arrested. ≠ Dozens were arrested.
        Dozens were arrested. ≠ Hundreds were arrested.
        Tens of thousands of fans came. ≠ Hundreds of thousands of fans came.
        Thousands of fans came. = Tens of thousands of fans came.
        Tens of thousands of fans came. ? Thousands of fans came.
        Dozens were arrested. ? Police arrested 900.
    """,
    "bounds and signs": """
        She got 300 votes. ≠ She fell short of 300 votes.
        The appeal raised £1m. ≠ The appeal failed to reach £1m.
        She needed 300 votes. ? She fell short of 300 votes.
        A majority takes 326 seats. = It was three seats short of 326 seats.
        The bill topped £5m. ≠ The bill fell short of £5m.
        The bill fell short of £5m. = The bill was £4m.
        The bill was north of £5m. ≠ The bill was just shy of £5m.
        The bill was north of £5m. = The bill was £6m.
        It was 20C. ≠ It was 20C below zero.
        It was -20C. = It was 20 degrees below freezing.
    """,
    "lengths of time": """
        The state passed a 20-week ban. ? The state argued for five years.
        The strike lasted one day. ? Two weeks later, talks began.
        The state passed a 20-week ban. ≠ The state passed a six-week ban.
        The state passed a 20-week ban. ≠ The ban starts at three months.
        The strike lasted one day. ≠ The strike lasted two weeks.
        He was jailed for five years. ≠ He was sentenced to 18 months.
        He served 18 months. = He served a year and a half.
        It took 90 minutes. = It took an hour and a half.
        He served 30 months. = He served two years and a half.
    """,
    "other spellings": """
        Debt is $1.4 trillion. = Debt is $1.4 trln.
        The Senate voted 52-48. ≠ The Senate voted 48-52.
        The Senate voted 52-48 to reject the bill. ? The Senate voted 48-52 on the bill.
        The Senate voted 48-52. ≠ The Senate voted 45-55.
        It was 104F. = It was 40C.
        It was 38C. = It was 100 degrees Fahrenheit.
        It was 104F. ≠ It was 30C.
        The sea rose by 2C. ? The sea rose by 3.6F.
        The death toll reached 2015. = The death toll reached 2,015.
        Sales fell to 2019 levels. = Sales are as low as in 2019.
    """,
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_words_around_a_figure_count(kind):
    wrong = []
    for line in KINDS[kind].strip().splitlines():
        claim, sign, passage = re.split(r" ([=≠?]) ", line.strip())
        compared = compare(claim, passage)
        if sign != ("?" if not compared else "=" if all(each.agrees for each in compared) else "≠"):
            wrong.append(f"{line.strip()} gave {compared}")
        for text in (claim, passage):
            assert all(each.agrees for each in compare(text, text)), text
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("claim", "passage", "shown"),
    [
        ("Crime rose 12%.", "Crime fell by 12%.", ("rose 12%", "fell by 12%")),
        ("It made a profit of £4m.", "It made a £4m loss.", ("profit of £4m", "£4m loss")),
        ("It opened in March 2020.", "It opened in October 2020.", ("March 2020", "October 2020")),
    ],
)
def test_a_difference_shows_the_words_that_make_it(claim, passage, shown):
    assert [(each.claimed, each.stated) for each in compare(claim, passage)] == [shown]


@pytest.mark.parametrize(
    ("claim", "text", "is_other"),
    [
        (
            "The fire killed 40 people in 2024.",
            "The fire killed 4 people in the tower, built in 1974.",
            False,
        ),
        ("The fire killed 40 people in 2024.", "The fire killed 4 people in a tower built in 1974.", False),
        ("The bridge cost £4m in 2024.", "The bridge, planned in 2019, cost £9m.", False),
        ("The firm had 90 staff in 2024.", "The firm, which was founded in 1990, has 12 staff.", False),
        ("Sales were £4m in 2023 and £6m in 2024.", "Sales were £6m in 2023 and £4m in 2024.", False),
        ("The bridge cost £4m in 2024.", "The bridge, built in 2019, cost £9m.", True),
        ("The firm had 90 staff in 2024.", "The firm was founded in 1990 with 12 staff.", True),
        ("The shop had 90 staff in 2024.", "The shop opened in 1990 with 12 staff.", True),
        ("The quake killed 40 in 2024.", "The quake, which struck in 2019, killed 12.", True),
        ("The quake killed 40 in 2024.", "It was 2019. The quake killed 12.", True),
        ("The tower, built in 2001, has 40 flats.", "The tower, built in 1974, has 12 flats.", True),
        ("The firm had 90 staff in 2026.", "The firm, founded in 1990, has 12 staff.", True),
        ("It grew 5% in 2024.", "It grew 3% in 2019, a report of 2024 says.", True),
        ("Inflation was 9% in June 2022.", "Inflation was 5% in January 2022.", True),
        ("Inflation was 5% in May.", "Inflation was 3% in April.", True),
    ],
)
def test_a_year_silences_a_passage_unless_it_only_dates_an_origin(claim, text, is_other):
    day = datetime(2025, 3, 1, tzinfo=UTC)
    assert not all(each.agrees or each.is_date for each in compare(claim, text))
    assert bool(other_time(claim, day, Passage("p", "d", "source", text, published_at=day))) == is_other


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The rating was cut to AA-", "The rating was cut to AA"),
        ("The rating was cut to BBB− on Monday.", "The rating was cut to BBB on Monday."),
        ("The rating was cut to A-.", "The rating was cut to A+."),
        ("She has type O- blood.", "She has type O+ blood."),
        ("Lee, says Ray, stole £400.", "Lee says Ray stole £400."),
        ("The mayor, claimed the police chief, lied.", "The mayor claimed the police chief lied."),
        ("No, deaths were reported.", "No deaths were reported."),
        ("A third man died.", "The third man died."),
        ("Police found a second bomb.", "Police found the second bomb."),
        ("Rates rose by 5%.", "Rates rose to 5%."),
        ("Crime rose 12%.", "Crime fell 12%."),
        ("Crime rose last year.", "Crime fell last year."),
        ("Exports rose and imports fell.", "Exports fell and imports rose."),
        ("The firm created 400 jobs.", "The firm cut 400 jobs."),
        ("It made a profit of £4m.", "It made a loss of £4m."),
    ],
)
def test_two_claims_stay_apart(one, other):
    assert wording_of(one).wording_key != wording_of(other).wording_key
    assert not same_facts(facts_of(one), facts_of(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Crime rose 12%.", "Crime is up by 12%."),
        ("Crime rose 12%, says Ray.", "Crime rose 12% says Ray"),
        ("A third man died.", "Third man died"),
        ("A third of voters agree.", "Third of voters agree"),
        ("The F-16 crashed.", "The F16 crashed."),
        ("It was cut to AA-.", "It was cut to AA−."),
    ],
)
def test_two_wordings_keep_the_same_facts(one, other):
    assert same_facts(facts_of(one), facts_of(other))
