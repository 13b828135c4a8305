"""A claim's figures beside a passage's. Each line is a claim, a sign and a passage.

"=" means that every figure compared agrees, "≠" that one differs, and "?" that none is compared.
"""

import re

import pytest

from teller.text.figures import compare

KINDS = {
    "percent and points": """
        Turnout rose by 5%. ≠ Turnout rose by 5 percentage points to 61%.
        The rate was cut by 0.25 per cent. ≠ The rate was cut by 25 basis points.
        The rate was cut by a quarter of a percentage point. = The rate was cut by 25bps.
        Support fell 3 points. = Support fell 3pp.
        The bank raised its rate by half a point. = The bank raised its rate by 0.5 percentage points.
        Turnout was 61%. = Turnout rose by 5 percentage points to 61pc.
    """,
    "signs": """
        Output grew 0.4%. ≠ Output grew –0.4%.
        Output grew 0.4%. ≠ Growth was −0.4 per cent.
        Output shrank by 0.4%. = Growth was -0.4%.
        It reached minus 12 degrees. = It reached -12°C.
        It reached 12C. ≠ It reached minus-12 degrees Celsius.
        The balance was £5m. ≠ The balance was -£5m.
        The club made a loss of £5m. = The result was £-5m.
        The margin is 3 points. = The margin is plus or minus 3 points.
        The toll was 40. = The toll - 40 people - shocked the town.
    """,
    "grouping and decimal marks": """
        It has 1,250,000 users. = It has 1 250 000 users.
        It has 48,500 users. = It has 48\u202f500 users.
        It has 1,250,000 users. = It has 1'250'000 users.
        It has 1.25 million users. = It has 12,50,000 users.
        It cost €1,250,000.50. = It cost 1.250.000,50 €.
        Prices rose 3.5%. = Prices rose 3,5 %.
        Prices rose 5%. ≠ Prices rose 3·5%.
        Prices rose 0.5%. = Prices rose .5%.
        500 people marched. = On May 3 500 people marched.
        500 people marched. = In 2024 500 people marched.
        500 people marched. ≠ In May 3 500 people marched.
    """,
    "scales": """
        It cost $2.4 billion. = It cost $2.4 B.
        It cost €310m. = It cost 310 mln euros.
        It cost $2 trillion. = It cost $2T.
        It cost $45 million. = It cost $45MM.
        It built 240,000 homes. = It built 2.4 lakh homes.
        It cost 50 million rupees. = It cost Rs 5 crore.
        It cost ₹1.5 trillion. = It cost Rs. 1.5 lakh crore.
        It has 5 million users. = It has 5m users.
        The wall is 5 metres high. = The wall is 5m high.
        It is 443 metres high. = It stands 1,454ft (443m).
        It has 40,000 users. = It has 40k users.
        It has 1.2 million cells. = It has 1.2 × 10⁶ cells.
        It cost $3.6 million. ≠ It cost $3.6 bln.
    """,
    "ranges and lists": """
        It cost £30m to £40m. = It cost £30-40 million.
        It cost £35 million. = It cost between £30 and £40 million.
        It cost £50 million. ≠ It cost £30–40m.
        It cost between £30m and £60m. = It cost between £30m and £40m.
        It cost between £30m and £40m. ≠ It cost between £50m and £60m.
        Between 4,000 and 5,000 people came. = Four to five thousand people came.
        Between 200 and 300 people came. = Between two hundred and three hundred people came.
        Prices will rise 5-10%. = Prices will rise by 5 to 10 per cent.
        Rates were between 90% and 95%. = Rates were 91, 93 and 94.5 per cent.
        Rates were between 90% and 95%. ≠ Rates were 91%, 93% and 97%.
        The debt is $419 billion. = The debt rose by $43 billion to $419 billion.
        The debt is $200 billion. ≠ The debt rose by $43 billion to $419 billion.
        Savings start at $200,000. = Savings range from $200,000 to $414 million.
        Sales were £3 million. = Sales rose from £3 to £5 million.
        The rate rose from 3% to 5%. ≠ The rate fell from 5% to 3%.
        The rate rose to 5% from 3%. = The rate rose from 3 to 5 per cent.
        Rovers won 3-1. = United lost 1–3.
        Rovers beat United 3-1. = United 1-3 Rovers
        Rovers won 3-1. ≠ Rovers won 2-1.
    """,
    "years and days": """
        It opened in 2024. = It opened in 2023/24.
        It opened in 2000. = It opened in 1999–00.
        It lost money in FY24. = It lost money in 2024.
        It lost money in 2023-24. ≠ It lost money in 2022-23.
        It lost money in 2024. = It lost money in FY 23/24.
        The toll rose to 1950. = The toll rose to 1,950.
        It lost money in 2025. ≠ It lost money in 2023-24.
        It opened in the 1990s. = It opened in 1994.
        It opened on 3 Sept. = It opened on 2024-09-03.
        It ran on 4 May. = It ran on May 3-5.
        It had 1950 pupils in 2024. = In 2024 it had 1,950 pupils.
        It had 1950 pupils in 2024. ≠ It had 1,200 pupils in 2024.
        In 1950 pupils were caned. = Pupils were caned in 1950.
        In March 40 people died. = Forty people died on 3 March.
        In March 14 people died. ≠ Forty people died in March.
        On March 14 people marched. = People marched on 14 March.
        The 2024 results were late. = The results for 2024 were late.
        It opened before 1967. = It opened on 16 July 1965.
        It opened after 3 May 2020. = It opened on 9 May 2020.
        It opened after 1967. ≠ It opened in 1965.
        Riots after 2020 election ≠ Riots followed the 2024 election.
        It opens at 9:30 or 11am. ? It opens at 10.15am.
    """,
    "words": """
        It has 1,200,000 users. = It has one million two hundred thousand users.
        It has 2,350 users. = It has two thousand, three hundred and fifty users.
        It has 5,000,000 users. = It passed five million two years ago.
        It is three times higher. = It rose threefold.
        It has 105 users. = It has a hundred and five users.
        It has 500,000 users. = It has half a million users.
        It has 250,000 users. = It has a quarter of a million users.
        It has 2.5m users. = It has two and a half million users.
        It has 1.5m users. = It has one point five million users.
        It has 24 users. = It has two dozen users.
        It took 30 minutes. = It took half an hour.
        It took 2½ hours. = It took 150 minutes.
        Two-thirds of voters agree. = Some 66% of voters agree.
        Half of voters agree. ≠ Some 31% of voters agree.
        Nine out of 10 agree. = In all, 90% agree.
        One person died. ≠ Three people died.
        Hundreds of people died. = The flood killed 340 people.
        Thousands of people died. ≠ The flood killed 340 people.
        The flood killed 340 people. ? Hundreds of people died.
        It is one of the best schools. ? It has 14 schools.
        It was his twenty-first goal. ? He has 20 goals.
        He won a third term in the second half of the year. ? He won 60%.
    """,
    "bounds": """
        Over 500 died. ≠ Under 500 died.
        More than 500 died. ≠ Nearly 500 died.
        More than 400 died. = Nearly 500 died.
        More than 400 died. ? Fewer than 500 died.
        Over 500 died. = At least 500 died.
        Over 500 died. = More than 620 died.
        Over 500 died. ≠ More than 120 died.
        Over 500 died. = About 500 died.
        More than 3 died. ≠ Three died.
        No fewer than 40 died. = The fire killed 44.
        Not more than 40 died. ≠ The fire killed 44.
        The cost did not exceed £40. = The cost was £35.
        40 or more people came. = In all 52 people came.
        It has 40+ shops. = It has 52 shops.
        Just over 500 died. ≠ The fire killed 900.
        It didn't cost more than £40. = It cost £35.
        It didn't cost more than £40. ≠ It cost £52.
        No school had more than 40 pupils. = The largest had 35 pupils.
        More than half agree. ≠ Less than half agree.
        The trial ran over five weeks. = The trial took five weeks.
        Its global total was under $93m. ≠ It took $75m at home, for a global total of $93.4m.
        Fares went up to £40. ≠ Fares are £35.
    """,
    "currencies and units": """
        It cost US$250m. ≠ It cost C$250m.
        It cost US$250m. ≠ It cost 250 million Australian dollars.
        It cost £250m. ≠ It cost EUR 250m.
        It cost US$250m. = It cost USD250 million.
        It cost $250m. = It cost A$250m.
        It cost US$165m. = It cost A$250m (US$165m).
        It cost US$165m. ? It cost A$250m.
        It cost US$5m. ≠ It cost $5m (AUD).
        It cost R500 million. = It cost 500 million rand.
        It took 2 hours and 30 minutes. = It took 150 minutes.
        The rate is 50 per 100,000. ≠ The rate is 80 per 100,000.
        It cost £0.50. = It cost 50p.
        It cost £5. = It cost five pounds.
        It weighs 5kg. = It weighs 11 pounds.
        It pays £500 a week. ≠ It pays £500 per month.
        It pays £500 a week. ? It pays £26,000 a year.
        It is 60 miles long. = It is 100km long.
        It is 5 miles long. ≠ It is 5 km long.
        It reached 40C. ≠ It reached 40°F.
        A 40-year-old man was held. = Tom Ray, 40, was held.
        The singer died at 75. = The singer has died aged 75.
        A 7.1 quake killed 18. = The magnitude 7.1 earthquake left 18 dead.
        He was jailed for 5 years. ? A 40-year-old man was jailed.
    """,
    "names": """
        The crash killed 40. ≠ The crash killed 14 on Route 40.
        Killed 40. ≠ Killed 14 on Route 40.
        The virus killed 19. ≠ Covid-19 killed 7.
        The airline has 737 jets. ≠ The airline has 12 jets, all of them Boeing 737 jets.
        The crash killed 40. ≠ The number 40 bus crashed, killing 14.
        It had 500 cases. = With Covid-19 500 cases were found.
        Seven leaders met. ≠ Five G7 leaders met.
        Ten people were held. ≠ Two people were held at 10 Downing Street.
        The index has 500 firms. ? The S&P 500 rose.
        The strike killed 40. = In Gaza 40 died in the strike.
        Kyiv got 31 tanks. = Washington sent Ukraine 31 tanks.
        The strike killed 40. = Strike Kills 40 Near Border Town
        They reached the round of 16. ? They lost in the round of 32.
        Twelve died. = Last week 12 died.
    """,
    "what is counted": """
        It killed 40 and injured 14. ≠ It killed 14 and injured 40.
        It killed 40 and injured 14. = Fourteen people were wounded and 40 died.
        Blast kills 40, injures 14 ≠ The blast left 14 dead and 40 injured.
        Blast kills 40, injures 14 = The death toll rose to 40, with 14 others hurt.
        Forty people died. ≠ The blast killed 14 people and injured 40.
        Forty people died. ? Fourteen people were injured.
        Forty people died. ? The ferry had 300 people on board.
        40 voted for and 14 against. ≠ 14 voted for and 40 against.
        The storm killed 40 people. = 40 people, including 14 children, were killed.
        Nineteen migrants died. ? Some 60,000 migrants crossed.
        The school has 40 teachers. ≠ The school has 14 teachers and 40 classrooms.
        The firm cut 200 jobs. = The firm laid off 200 staff, leaving 900 jobs.
        Inflation is 4% and unemployment is 7%. ≠ Inflation is 7% and unemployment is 4%.
        Inflation is 4% and unemployment is 7%. = Unemployment is 7%, while prices rose 4%.
        Labour won 40 seats and the Greens won 14 seats. ≠ Labour won 14 seats and the Greens won 40 seats.
        The party won 212 seats. = The party won 212 of the 400 seats.
        Thirty patients are in hospital, out of 48 cases. ≠ There are 48 cases, and six are in hospital.
    """,
    "rounding": """
        It cost £1 million. ≠ It cost £510,000.
        It cost £510,000. ≠ It cost £1 million.
        It cost about £1 million. ≠ It cost £1.4 million.
        It cost £1 million. = It cost £980,000.
        It cost $3 billion. = It cost $3.2bn.
        It cost $1.3 billion. = It cost $1,250 million.
        Prices rose 1%. ≠ Prices rose 0.6%.
        Forty died. ≠ The fire killed 41.
        It has 500,000 users. = It has 512,000 users.
        It has 500,000 users. ≠ It has 540,000 users.
    """,
}


@pytest.mark.parametrize("kind", KINDS)
def test_figures_are_set_side_by_side(kind):
    wrong = []
    for line in KINDS[kind].strip().splitlines():
        claim, sign, passage = re.split(r" ([=≠?]) ", line.strip())
        compared = compare(claim, passage)
        if sign != ("?" if not compared else "=" if all(each.agrees for each in compared) else "≠"):
            wrong.append(f"{line.strip()} gave {compared}")
    assert not wrong, "\n".join(wrong)
