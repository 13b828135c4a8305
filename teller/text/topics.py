"""The usual topics of the news: what an editor calls each, and what its stories tell of.

An embedding model puts the word "sport" far from a match report, and the words of a match report near it.
"""

import re
from dataclasses import dataclass

# Before the bar, a topic's names. After it, typical matter.
_TOPICS = """
health, medicine, public health, healthcare | hospital patients and doctors;
    disease outbreak cases rise; new drug or vaccine trial; cancer treatment;
    health insurance and medical costs; mental health care
football, soccer, sport, sports | striker scores as team wins cup match; club signs player in transfer;
    football coach and federation; World Cup and league title
sport, sports | tennis champion wins final; basketball or baseball game; NFL quarterback injured;
    cricket and rugby test; athlete wins Olympic gold; boxing title fight; golf, cycling and motor race
business, companies, industry | company profits and sales; merger or takeover deal; firm cuts jobs;
    chief executive and investors; shops, prices and customers
economy, economics, money | inflation and interest rates; economic growth slows; unemployment and wages;
    government borrowing and taxes; tariffs and trade deal; cost of living and household bills
markets, finance, economy, business | shares rise and fall on the stock market; oil prices;
    banks and mortgages; currency and bond yields
technology, tech | artificial intelligence models; social media platform; smartphone apps and software;
    hackers and data privacy; robots and computer chips
science, research | scientists discover; study by researchers; fossils, genes and physics experiment
space, astronomy, science | rocket launch and astronauts; telescope sees stars and planets; moon and sun
climate, climate change, environment | global warming and carbon emissions; record heat and drought;
    pollution and recycling; renewable energy targets
weather, extreme weather, natural disasters | floods after heavy rain; storm or hurricane; heatwave;
    wildfire forces evacuations
nature, wildlife, animals, environment | endangered species conservation; birds and forests; zoo animal born
disasters, accidents | earthquake death toll; rescuers search for survivors; building fire kills;
    bus, boat or plane crash
energy | oil and gas supply; electricity grid and power cuts; nuclear plant; wind and solar power
transport, travel | rail and bus services; airline flights and airports; roads and drivers;
    holidays and tourists
education, schools | pupils and teachers; exam results; university students and fees
housing, property | house prices and rents; new homes planned; tenants, landlords and homelessness
crime, police, policing | man arrested and charged; shooting or stabbing; murder investigation; drug gang
courts, law, justice | judge rules on lawsuit; trial jury verdict; sentenced to prison; supreme court appeal
politics, government | prime minister and cabinet; parliament votes on bill; party leader and opposition;
    president and Congress; minister resigns
elections, politics | candidate wins election; voters go to the polls; Senate primary campaign
local government, councils | city council and mayor; council budget and services; planning application
diplomacy, foreign affairs, international relations | leaders hold talks; sanctions and peace deal;
    foreign minister visits; United Nations
war, conflict, defence, military | air strikes and missile attacks; troops and rebels fight; ceasefire;
    army weapons and navy; civilians killed by drones
protests, human rights | protesters clash with police; activists detained; rights group condemns abuses
immigration, migration, migrants, refugees | migrants cross the border; deportation and immigration agents;
    asylum seekers; visas and citizenship
work, labour, trade unions | workers strike over pay; union and employers; pensions and benefits
arts, culture, entertainment, showbiz, film, television | actor stars in new film; television series;
    box office and awards
arts, culture, entertainment, showbiz, music | singer releases album; concert, band and festival
arts, culture, books | novelist and author; artist's museum exhibition; theatre play
celebrities, showbiz, royals | celebrity wedding; king and royal family; tributes after star dies
media, journalism | newspaper and broadcaster; journalists and press freedom
religion, faith | church and pope; mosque and worshippers; funeral prayers
food, farming, agriculture | farmers and crops; restaurants and recipes; food safety
"""
_BETWEEN_SUBJECTS = re.compile(r"[:;,.()\n]|\b(?:and|or|such as|including|especially|like)\b")
_PREAMBLE = re.compile(
    r"""\b(?:
        (?:we|I|(?:this|our|the)\ (?:beat|desk|team|reporter))
        \ (?:covers?|follows?|reports?\ on|writes?\ about)
        | (?:anything|everything|news|stories)\ (?:about|on|to\ do\ with|related\ to)
        | other | all\ things | (?<=\w\ )(?:desk|beat|news|stories|coverage|reporter|correspondent|issues)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Topic:
    names: tuple[str, ...]
    matter: tuple[str, ...]


TOPICS = tuple(
    Topic(tuple(names.split(", ")), tuple(matter.split("; ")))
    for line in _TOPICS.replace("\n    ", " ").strip().splitlines()
    for names, matter in [line.split(" | ")]
)


def subjects_in(about: str) -> list[str]:
    """The things listed in an editor's description of a beat, without "we cover" and the like."""
    parts = (re.sub(r"^the ", "", part.strip()) for part in _BETWEEN_SUBJECTS.split(_PREAMBLE.sub("", about)))
    return list(dict.fromkeys(part for part in parts if part))
