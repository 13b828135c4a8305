"""The words that name a measure, reduced to keys that a claim and a series' title share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import Stemmer

from teller.text.lexicon import lemmas
from teller.text.places import folded
from teller.text.sentences import words
from teller.text.vocabulary import is_participle, is_past

GROWTH, PEOPLE, REAL, NOMINAL, PRICE, GDP, OF_GDP = (
    "growth",
    "people",
    "real",
    "nominal",
    "price",
    "gdp",
    "%gdp",
)
OF_GNI = "%gni"
PRICE_INDEXES = frozenset(["cpi", "cpih", "rpi", "pce"])
LESSER_INDEXES = PRICE_INDEXES - {"cpi"}
"""They may be what "inflation" means, but it is never contradicted by them."""

# On the left are keys, and on the right the wordings that stand for them.
_WORDINGS = """
    gdp = gross domestic product, economy, economic, economic output, national output
    gni = gross national income, national income, gnp
    %gdp = of gdp, to gdp, of gross domestic product
    %gni = of gni, of gross national income, of national income
    gdp growth = growth of gdp, growth of gross domestic product
    growth = growth, rate of growth, rate of change, rate of increase, change, percentage change, chg
    price growth inflation = inflation
    price = cost of living
    price cpi = cpi, consumer price index, hicp, cpiu, cpi u, harmonised index of consumer prices
    price cpih = cpih
    price rpi = rpi, retail price index
    price pce = pce
    price producer = ppi, producer price, factory gate price, wholesale price
    real = real terms, inflation adjusted, adjusted for inflation, after inflation, constant prices, constant
    real = cvm, chained volume measure, chain linked volume, chained, volume terms
    nominal = current prices, cash terms, cur price, current us, current international, current dollars
    people = population, person, inhabitant, resident, citizen, individual, populous, human
    unemployment = jobless, joblessness, out of work, without a job
    employment = in work, job, workforce, labour force, labor force, working population, payroll, employee
    employment = worker, staff
    pay = wage, earnings, salary
    spending = expenditure, spent, budget, funding, outlay
    access electricity = have electricity, with electricity, had electricity
    death = death toll, died, die, dying, fatality, killed, mortality, dead
    homicide = murder
    cancer = malignant neoplasm
    cardiovascular = heart disease, cardiovascular disease
    road = road accident, road crash, road injury, road traffic, traffic accident, car crash
    firearm = gun
    health = healthcare, health care
    doctor = physician, medical doctor
    military = defence, defense
    aid = foreign aid, overseas aid, official development assistance, oda, development aid
    warhead = nuclear weapon, nuclear warhead, nuclear bomb, nuke
    smoking = tobacco, smoker
    literacy = literate
    fertility = fertility
    emission = emit, emitter, pollution
    co2 = carbon dioxide, carbon
    ghg = greenhouse gas, greenhouse
    electricity = power, electric
    wind = wind energy, wind farm, wind turbine
    solar = solar energy, solar panel, solar farm
    nuclear = nuclear energy, nuclear plant, nuclear reactor
    electricity = power station, power plant
    sterling = pound
    visit = trip
    burglary = break in
    house price = home price
    stock price = share price
    currentaccount = current account
    forces = armed forces, hm forces
    hydro = hydropower, hydroelectric, hydroelectricity
    fossil = fossil fuel
    produce = production, output, generate, generation, producer
    consume = consumption, use, usage
    consumer = consumers, consumer
    agriculture = farming, agricultural sector
    urban = city, urban area, urbanised, urbanized
    rural = rural area, countryside
    immigrant = migrant, foreign born
    parliament = parliamentary seat, mps
    female = woman, women, girl
    male = man, men, boy
    child = children, kid, childhood
    youth = young, young people, youngster
    government = gov, govt
    corporation = corps
    administration = admin, adm
    labour = labor
    overseas = os, abroad
    excluding = excl, ex, except, less
    parttime = part time
    fulltime = full time
    equivalent = co2 equivalent, carbon dioxide equivalent, co2e
    fte = full time equivalent
    adjusted = seasonally adjusted, not seasonally adjusted, non seasonally adjusted, sa, nsa, unadjusted
    headcount = hc, headcount basis
    total = all items, both sexes, all ages, all persons, at birth, mid year, in all, as a whole
    total = all urban consumers, city average, at market prices
"""
# Their stems are those of other words.
_UNSTEMMED = words("productivity employer employers consumer consumers important organic general us")
_GRAMMAR = words(
    """a an the and or of in on at to for from by with as is are was were be been being has have had do does
    did that which who it its their his her they we i you our this these those there than then so also s into
    among amongst across within per up out about such both each all any no what where due"""
)
# Neither a claim nor a title changes its meaning by having or lacking one of these.
_WEAK = """
    total overall number rate ratio share proportion percentage percent cent level figure amount size value
    average mean annual year yearly monthly month quarterly quarter estimate index headline official national
    nationwide country nation reported recorded adjusted headcount lfs ilo modeled modelled current latest
    data statistic series measure period count prevalence quantity volume term basis type category group
    thousand million billion aged age old people pace reading table source
"""
# A claim may use these and a series not.
_INCIDENTAL = """
    stand stood reach hit remain stay come came make made account represent constitute comprise contribute
    affect lose lost see saw seen experience show shown get got provide supply enjoy face suffer run ran sit
    hold held post register log amount equal carry live home go went gone take took boast feature bring
    only just still already again even almost nearly around some mere further slight sharp steep modest small
    big large huge massive staggering whopping alarming new fresh marked steady strong sluggish
    robust rapid significant
    combined alone together however meanwhile addition contrast comparison here entire whole actual last
    edge tick inch back while well every time find found put now ever far much peak stable equivalent
    recent allocate went part passed responsible
"""
# Before a noun these narrow it, as in "small firms", so the pair is a key of its own.
_MODIFIERS = "small big large new old home supply peak"
# Each narrows a measure to a part of what it covers, or turns it into another.
_QUALIFIERS = """
    female male child youth teenage teenager elderly older younger senior pensioner infant adult student
    graduate black white asian hispanic latino indigenous aboriginal ethnic minority immigrant foreign
    disabled veteran urban rural regional local central federal private public household corporate core
    underlying food energy fuel rent housing house services goods manufacturing real nominal net gross median
    minimum maximum long short parttime fulltime temporary permanent excluding without extreme
        severe acute violent
    forecast projected target expected cumulative deficit debt surplus export import producer fte north south
    east west northern southern eastern western %gdp %gni co2 ghg methane cpi cpih rpi pce non
"""
# With the key on the left, a series need not be asked for by those on the right. After the bar come those
# that it stands for even if its title lacks them.
_USUAL = """
    price = cpi cpih rpi pce | consumer inflation consume
    consumer = | cpi
    unemployment = 15- 16- 15-64 16-64 15-74 | employment adult
    employment = 15- 16- 15-64 16-64 20-64 |
    youth = 15-24 16-24 |
    emission = co2 ghg | equivalent produce responsible
    electricity = | produce source consume
    wind = renewable | electricity
    sterling = exchange | against worth
    dollar = @US |
    capacity = installed |
    crime = | offence offense
    parliament = | seat
    forest = land | cover area
    refugee = | host
    solar = renewable | electricity
    hydro = renewable |
    energy = primary final |
    inequality = gini coefficient atkinson |
    gdp = real market |
    fertility = | birth child female live /female
    obesity = 18- | adult
    literacy = 15- | adult
    smoking = | adult consume
    debt = government general gross public sector net |
    deficit = government general public sector | spending
    spending = government general public domestic |
    aid = given net | spending
    warhead = stockpile |
    immigrant = international stock |
    pay = weekly employment regular |
    expectancy = | birth
    health = | care
    death = best based occurred | cause disease
    urban = | live area
    rural = | live area
    poverty = | live
    access = | home
    measles = case |
    tax = revenue |
    government = public sector |
    nhs = public sector |
    civil = public sector |
    corporation = sector |
    administration = sector |
    police = public sector |
    forces = public sector |
"""
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*(?![^\W_])|[^\W_]+")
AGES = re.compile(
    r"""\b(?:
        (?P<lead>(?:those\ |people\ )?age[ds]?\ (?:group:?\ |between\ |of\ )?)?
        (?: (?P<low>\d{1,3})-?\ ?(?:to|[-–]|and(?=\ \d))[\ -]?(?P<high>\d{1,3})(?![\d%]|[.,]\d)
          | (?P<least>\d{1,3})\ ?(?:years\ )?(?:\+|plus|(?:and|or)\ (?:over|older|above|more))
          | (?(lead)(?P<only>\d{1,3})(?![\d%]|[.,]\d)|(?!))
          | (?:over[\ -](?P<over>\d\d)|under[\ -](?P<under>\d\d?))(?![\d%]|[.,]\d)
        )(?P<tail>s\b|[\ -]?(?:years?|yrs?)(?:[\ -]olds?|\ of\ age)?)?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_WORDING = 5


@dataclass(frozen=True)
class Word:
    key: str
    text: str
    start: int = 0


UNKNOWN = Word("@", "")
"""Stands for words that were not understood, and is in no series' name."""


def words_of(text: str) -> list[Word]:
    """Without words of grammar. A range of ages is one word, and a wording may give several keys."""
    found = [Word(age_key(each), each[0], each.start()) for each in AGES.finditer(text)]
    found += [Word("youth", each.text, each.start) for each in found if each.key in ("15-24", "16-24")]
    return sorted(
        [*found, *plain_words(AGES.sub(lambda each: " " * len(each[0]), text))], key=lambda w: w.start
    )


def age_key(found: re.Match[str]) -> str:
    if found["only"]:
        return f"{found['only']}-{found['only']}"
    if found["under"]:
        return f"0-{int(found['under']) - 1}"
    return f"{found['low'] or found['least'] or found['over']}-{found['high'] or ''}"


def plain_words(text: str) -> Iterator[Word]:
    tokens = list(_TOKEN.finditer(text))
    stems = [stem_of(each[0]) for each in tokens]
    at = 0
    while at < len(tokens):
        sizes = range(min(_LONGEST_WORDING, len(tokens) - at), 0, -1) if stems[at] in _openings() else ()
        size = next((size for size in sizes if tuple(stems[at : at + size]) in _wordings()), 0)
        written = text[tokens[at].start() : tokens[at + max(size, 1) - 1].end()]
        keys = _wordings()[tuple(stems[at : at + size])] if size else [stems[at]]
        if size or written.lower() not in _GRAMMAR:
            yield from (Word(key, written, tokens[at].start()) for key in keys)
        if not size and stems[at] in _keys(_MODIFIERS) and _is_a_noun_phrase(text, tokens[at : at + 2]):
            yield Word(f"{stems[at]} {stems[at + 1]}", written, tokens[at].start())
        at += max(size, 1)


def _is_a_noun_phrase(text: str, pair: list[re.Match[str]]) -> bool:
    if len(pair) < 2 or text[pair[0].end() : pair[1].start()] not in " -" or pair[1][0].lower() in _GRAMMAR:
        return False
    key = stem_of(pair[1][0])
    return not (is_weak(key) or key in _keys("growth case infection") or key[0].isdigit())


@lru_cache(maxsize=200_000)
def stem_of(word: str) -> str:
    plain = folded(word).replace(",", "") if word[0].isalpha() else word.replace(",", "")
    if not plain.endswith("ed") and (is_past(plain) or is_participle(plain)):
        plain = lemmas(plain).get("VERB", (plain,))[0]
    return plain if plain in _UNSTEMMED or not plain.isalpha() else str(_stemmer().stemWord(plain))


@lru_cache(maxsize=65_536)
def stems_in(text: str) -> frozenset[str]:
    return frozenset(map(stem_of, _TOKEN.findall(text)))


@lru_cache(maxsize=4096)
def stems_giving(key: str) -> tuple[str, ...]:
    """A text that has this key has one of these among its `stems_in`."""
    wordings = (stems for stems, keys in _wordings().items() if key in keys)
    own = filter(None, key.split("-")) if key[0].isdigit() else [key]
    return tuple(dict.fromkeys([*own, *(max(stems, key=len) for stems in wordings)]))


def is_weak(key: str) -> bool:
    return key in _keys(_WEAK)


def is_incidental(word: Word) -> bool:
    is_adverb = word.text.endswith("ly") and word.text.islower() and not is_qualifier(word.key)
    return is_adverb or is_weak(word.key) or word.key in _keys(_INCIDENTAL)


def is_qualifier(key: str) -> bool:
    return key in _keys(_QUALIFIERS) or key[0].isdigit() or key[0] in "/@"


def of_those_ages(keys: frozenset[str]) -> frozenset[str]:
    """The words that add nothing to a range of ages, as in "children aged 2 to 8"."""
    has_ages = any(key[0].isdigit() and "-" in key for key in keys)
    return _keys("child youth teenager adult senior") if has_ages else frozenset()


def is_broad(key: str) -> bool:
    """So many measures have it in their names that sharing it shows nothing."""
    return key in _keys("people produce consume death spending growth %gdp") or key[0] == "@"


def is_umbrella(key: str) -> bool:
    """In a table's title, it says only what kind of thing its labels are."""
    return key in _keys("crime offence offense police indicator component summary key selected main")


def is_a_flow(keys: frozenset[str]) -> bool:
    """Whether a year's figure is the total of its months."""
    flows = (
        "birth passenger visit spending export import produce consume emission sale revenue gdp arrival crime"
    )
    return counts_events(keys) or not keys.isdisjoint(_keys(flows))


def counts_events(keys: frozenset[str]) -> bool:
    """Whether it is a count that the news also gives for one crash, one storm or one outbreak."""
    return not keys.isdisjoint(_keys("death homicide case attack injury victim wildfire displaced infection"))


def is_of_work(keys: frozenset[str]) -> bool:
    """Such rates are shares of the labour force, and not of everyone."""
    return not keys.isdisjoint(_keys("employment unemployment"))


def usual_with(keys: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """Of a series with these keys: those that a claim may leave out, and those that it may add."""
    rows = [_usual()[key] for key in keys & _usual().keys()]
    added = frozenset().union(*(row[1] for row in rows))
    return added.union(*(row[0] for row in rows)), added


@cache
def _stemmer() -> Stemmer.Stemmer:
    return Stemmer.Stemmer("english")


@cache
def _wordings() -> dict[tuple[str, ...], list[str]]:
    rows = (line.split("=") for line in _WORDINGS.strip().splitlines())
    return {
        tuple(map(stem_of, each.split())): [_key(key) for key in keys.split()]
        for keys, listed in rows
        for each in listed.split(",")
    } | {(stem_of(PEOPLE),): [PEOPLE]}


def _key(word: str) -> str:
    return word if word in (PEOPLE, NOMINAL) or word[0] == "@" else stem_of(word)


@cache
def _openings() -> frozenset[str]:
    return frozenset(each[0] for each in _wordings())


@cache
def _keys(listed: str) -> frozenset[str]:
    return frozenset(map(_key, listed.split()))


@cache
def _usual() -> dict[str, tuple[frozenset[str], frozenset[str]]]:
    rows = (re.split("[=|]", line) for line in _USUAL.strip().splitlines())
    return {_key(key.strip()): (_keys(spared), _keys(added)) for key, spared, added in rows}
