"""Currencies and units of measure, and the ways in which news writes them."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Unit:
    name: str
    kind: str
    """A dimension or a currency. Amounts of one kind can be converted and compared."""
    size: float = 1.0
    is_money: bool = False


# Each currency's kind, its name, its signs and codes, and its words.
_CURRENCIES = """
    $    | dollar             | $                   | dollar, buck
    US$  | US dollar          | US$, U.S.$, USD$, $US, USD | us dollar, u.s. dollar, american dollar
    A$   | Australian dollar  | A$, AU$, AUD$, $A, $AU, AUD | australian dollar
    C$   | Canadian dollar    | C$, CA$, Can$, CAD$, Cdn$, $C, CAD | canadian dollar
    NZ$  | New Zealand dollar | NZ$, $NZ, NZD       | new zealand dollar
    HK$  | Hong Kong dollar   | HK$, $HK, HKD       | hong kong dollar
    S$   | Singapore dollar   | S$, SG$, SGD        | singapore dollar, singaporean dollar
    NT$  | Taiwan dollar      | NT$, TWD            | taiwan dollar, new taiwan dollar
    J$   | Jamaican dollar    | J$, JMD             | jamaican dollar
    Z$   | Zimbabwe dollar    | Z$, ZWL             | zimbabwe dollar, zimbabwean dollar
    £    | pound sterling     | £, GB£, GBP         | pound, pounds sterling, british pound, quid
    €    | euro               | €, EUR              | euro
    ¥    | Japanese yen       | ¥, JP¥, JPY         | yen, japanese yen
    CNY  | Chinese yuan       | CN¥, CNY, RMB       | yuan, chinese yuan, renminbi
    ₹    | rupee              | ₹, Rs, Rs., INR     | rupee, indian rupee
    PKR  | Pakistani rupee    | PKR                 | pakistani rupee
    BRL  | Brazilian real     | R$, BRL             | reais, brazilian reais
    MXN  | Mexican peso       | MX$, MXN            | mexican peso
    PHP  | Philippine peso    | ₱, PHP              | philippine peso
    peso | peso               |                     | peso
    CHF  | Swiss franc        | CHF, SFr            | swiss franc, franc
    RUB  | rouble             | ₽, RUB              | rouble, ruble, russian rouble, russian ruble
    UAH  | hryvnia            | ₴, UAH              | hryvnia
    KRW  | South Korean won   | ₩, KRW              | korean won, south korean won
    TRY  | lira               | ₺, TRY              | lira, turkish lira
    ILS  | shekel             | ₪, ILS, NIS         | shekel
    NGN  | naira              | ₦, NGN              | naira
    ZAR  | rand               | ZAR                 | rand
    KES  | shilling           | KES, KSh, Ksh, Sh   | shilling, kenyan shilling
    EGP  | Egyptian pound     | E£, EGP             | egyptian pound
    MYR  | Malaysian ringgit  | RM, MYR             | ringgit, malaysian ringgit
    IDR  | rupiah             | Rp, IDR             | rupiah
    THB  | baht               | ฿, THB              | baht
    VND  | dong               | ₫, VND              | dong
    BDT  | taka               | ৳, Tk, BDT          | taka
    AED  | dirham             | AED, Dh, Dhs        | dirham
    SAR  | riyal              | SAR                 | riyal, saudi riyal
    SEK  | Swedish krona      | SEK                 | kronor, krona, swedish kronor
    NOK  | Norwegian krone    | NOK                 | norwegian kroner
    DKK  | Danish krone       | DKK                 | danish kroner
    PLN  | zloty              | PLN                 | zloty
    HUF  | forint             | HUF                 | forint
    BTC  | bitcoin            | ₿, BTC              | bitcoin
"""
# Each unit's kind, its size in that kind, its name, its symbols (whose case counts) and its other words.
_MEASURES = """
    %        | 1        | percentage       | %, pc, ％      | percent, per cent, per-cent, pct
    points   | 1        | percentage point | pp, p.p., ppt, ppts, %pt | percent point, per cent point, % point
    points   | 1        | point            | pt, pts        |
    points   | 0.01     | basis point      | bp, bps        |
    ppm      | 1        | part per million | ppm            | parts per million
    times    | 1        | times            | x, ×           | fold
    $        | 0.01     | cent             | ¢              |
    £        | 0.01     | penny            | p              | pence
    length   | 1e-9     | nanometre        | nm             |
    length   | 1e-6     | micrometre       | μm, µm         | micron
    length   | 0.001    | millimetre       | mm             |
    length   | 0.01     | centimetre       | cm             |
    length   | 1        | metre            | m              |
    length   | 1000     | kilometre        | km, KM, Km, kms |
    length   | 0.0254   | inch             |                | inches
    length   | 0.3048   | foot             | ft             | feet
    length   | 0.9144   | yard             | yd, yds        |
    length   | 1609.344 | mile             | mi             |
    length   | 1852     | nautical mile    |                |
    area     | 1        | square metre     | m², m2, sqm    | sq m, sq metre
    area     | 1e6      | square kilometre | km², km2       | sq km, square km, sq kilometre
    area     | 0.092903 | square foot      | ft², sqft      | square feet, sq ft, sq. ft, sq feet
    area     | 2589988  | square mile      |                | sq mi, sq mile
    area     | 4046.86  | acre             |                |
    area     | 1e4      | hectare          | ha             |
    volume   | 0.001    | millilitre       | ml, mL, cc     |
    volume   | 1        | litre            | l, L           |
    volume   | 1000     | cubic metre      | m³, m3         |
    volume   | 28.3168  | cubic foot       |                | cubic feet, cu ft
    volume   | 3.78541  | gallon           | gal            |
    volume   | 0.56826  | pint             |                |
    barrels  | 1        | barrel           | bbl            |
    mass     | 1e-9     | microgram        | μg, µg, mcg    |
    mass     | 1e-6     | milligram        | mg             |
    mass     | 0.001    | gram             | g              | gramme
    mass     | 1        | kilogram         | kg, KG, Kg, kgs | kilo
    mass     | 1000     | tonne            | t              | metric ton, metric tonne
    mass     | 1000     | ton              |                |
    mass     | 0.028350 | ounce            | oz             |
    mass     | 0.453592 | pound-mass       | lb, lbs        |
    speed    | 1        | kilometre per hour | km/h, kph, kmh, kmph | kilometres per hour, kilometres an hour, km per hour
    speed    | 1.609344 | mile per hour    | mph, MPH       | miles per hour, miles an hour
    speed    | 3.6      | metre per second | m/s            | metres per second
    speed    | 1.852    | knot             | kn, kt         |
    time     | 2.778e-7 | millisecond      | ms             |
    time     | 2.778e-4 | second           | sec, secs      |
    time     | 0.016667 | minute           | min, mins      |
    time     | 1        | hour             | h, hr, hrs     |
    time     | 24       | day              |                |
    time     | 168      | week             |                |
    time     | 730.5    | month            |                |
    time     | 8766     | year             | yr, yrs        |
    time     | 87660    | decade           |                |
    time     | 876600   | century          |                | centuries
    age      | 1        | year of age      |                | year old, years old, year olds, years of age
    degrees  | 1        | degree           | °, º, deg      |
    celsius  | 1        | celsius          | C, °C, ºC, ° C, ℃, degC, deg C | degrees celsius, degree celsius, degrees c, degrees centigrade
    fahrenheit | 1      | fahrenheit       | F, °F, ºF, ° F, ℉, degF, deg F | degrees fahrenheit, degree fahrenheit, degrees f
    power    | 1        | watt             | W              |
    power    | 1e3      | kilowatt         | kW, KW, kw     |
    power    | 1e6      | megawatt         | MW             |
    power    | 1e9      | gigawatt         | GW             |
    power    | 745.7    | horsepower       | hp, HP, bhp, PS |
    energy   | 1        | kilowatt hour    | kWh, kwh, KWh  |
    energy   | 1e3      | megawatt hour    | MWh            |
    energy   | 1e6      | gigawatt hour    | GWh            |
    energy   | 1e9      | terawatt hour    | TWh            |
    calories | 1        | calorie          | kcal           |
    voltage  | 1        | volt             | V              |
    voltage  | 1e3      | kilovolt         | kV             |
    charge   | 1        | milliampere hour | mAh            |
    data     | 1e3      | kilobyte         | kB, KB         |
    data     | 1e6      | megabyte         | MB             |
    data     | 1e9      | gigabyte         | GB, gb         |
    data     | 1e12     | terabyte         | TB             |
    data rate | 1       | megabit per second | Mbps, Mb/s   |
    data rate | 1e3     | gigabit per second | Gbps, Gb/s   |
    frequency | 1       | hertz            | Hz             |
    frequency | 1e3     | kilohertz        | kHz            |
    frequency | 1e6     | megahertz        | MHz            |
    frequency | 1e9     | gigahertz        | GHz            |
    pixels   | 1        | megapixel        | MP             |
    magnitude | 1       | magnitude        |                |
    loudness | 1        | decibel          | dB             |
    rotation | 1        | revolution per minute | rpm, RPM  |
    torque   | 1        | newton metre     | Nm             |
    torque   | 1.35582  | pound-foot       | lb-ft, lb ft   | pound feet
    pressure | 6.89476  | pound per square inch | psi       |
    mileage  | 1        | mile per gallon  | mpg, MPG       | miles per gallon
"""  # noqa: E501
# A text that says only "$" or "degrees" may mean any of these.
_LOOSE_KINDS = {
    "$": {"US$", "A$", "C$", "NZ$", "HK$", "S$", "NT$", "J$", "Z$"},
    "¥": {"CNY"},
    "₹": {"PKR"},
    "peso": {"MXN", "PHP"},
    "degrees": {"celsius", "fahrenheit"},
}


def _rows(table: str) -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


def _listed(cell: str) -> list[str]:
    return cell.split(", ") if cell else []


def _key(written: str) -> str:
    return re.sub(r"[\s-]", " ", written.lower()).replace("meter", "metre").replace("liter", "litre")


def _spellings() -> tuple[dict[str, Unit], dict[str, Unit], dict[str, Unit]]:
    signs: dict[str, Unit] = {}
    symbols: dict[str, Unit] = {}
    names: dict[str, Unit] = {}
    for kind, name, marks, spelt in _rows(_CURRENCIES):
        unit = Unit(name, kind, is_money=True)
        signs |= dict.fromkeys(_listed(marks), unit)
        names |= dict.fromkeys(_listed(spelt), unit)
    for kind, size, name, marks, spelt in _rows(_MEASURES):
        unit = Unit(name, kind, float(size), is_money=kind in "$£")
        symbols |= dict.fromkeys(_listed(marks), unit)
        names |= dict.fromkeys(map(_key, [name, *_listed(spelt)]), unit)
    return signs, symbols | signs, {f"{name}s": unit for name, unit in names.items()} | names


def _any_of(spellings: dict[str, Unit]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_SIGNS, _SYMBOLS, _NAMES = _spellings()
_CURRENCY_KINDS = frozenset(unit.kind for unit in _NAMES.values() if unit.is_money)
AGE, MAGNITUDE, PERCENT, POUND_MASS = (
    _NAMES["year of age"],
    _NAMES["magnitude"],
    _SYMBOLS["%"],
    _SYMBOLS["lb"],
)

_SIGN_BEFORE = re.compile(
    rf"(?:(?<![A-Za-z])(?P<nation>US|U\.S\.|NZ|HK|C|S)\s(?=\$)|(?<![A-Za-z])|(?=\W))(?P<sign>{_any_of(_SIGNS)})\s?\Z"
)
_SYMBOL_AFTER = re.compile(rf"[\s-]?({_any_of(_SYMBOLS)})(?:(?<=%)|(?![\w&]|\.[a-z]\b|-[A-Z]))")
_WORD_AFTER = re.compile(r"[\s-]?(?:[A-Za-z%]{1,12}(?:\.[A-Za-z]\.)?|(?<=sq)\.)(?!\w)")
_NATION_AFTER = re.compile(
    r"\s(\()?(?P<nation>US|U\.S\.?|USD|AUD|CAD|NZD|Canadian|Australian)(?![\w$])(?(1)\)|(?!\s[a-z]{3,}(?<!per)(?<!for)\b))"
)
_NATIONS = {"US": "USD", "U.S": "USD", "U.S.": "USD", "Canadian": "CAD", "Australian": "AUD"}
# A lone R or N is a currency only before a large sum, unlike the N of "N95".
_LETTERED_SUM = re.compile(r"(?<![\w-])([RN])[0-9.]{1,8}(?:,[0-9]{3}|\s?(?:m|bn|tn|[a-z]{1,2}illion)\b)")
_WEIGHING = re.compile(r"\b(?:weigh\w*|heav(?:y|ier)|overweight|payload|bombs?|warheads?)\b", re.IGNORECASE)
_RATE = re.compile(
    r"""(?:\s(?:per|an?|each|every)[\s-]|/)
        (?P<known>second|minute|hour|day|night|week|month|quarter|year|annum|century|barrel|gallon|lit(?:re|er)
            |ounce|tonne|ton|pound|kilo|kg|share|head|person|piece|mile|km)\b(?!\s(?:ago|earlier|later|before|after))
      | \sper[\s-](?P<other>[a-z]{2,20}|10{1,2}(?:,?000){0,2}|1(?:,?000){1,2})\b
      | \s(?P<adverb>annually|yearly|monthly|weekly|daily|hourly)\b(?!\s[a-z]{3,}s\b)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SAME_RATE = {
    "annum": "year", "annually": "year", "yearly": "year", "monthly": "month", "weekly": "week",
    "daily": "day", "hourly": "hour", "liter": "litre", "head": "person", "capita": "person",
}  # fmt: skip


def currency_before(text: str, position: int) -> tuple[Unit, int] | None:
    """The currency whose sign or code ends at `position`, and where that begins."""
    found = _SIGN_BEFORE.search(text, max(0, position - 8), position)
    if not found:
        lettered = _LETTERED_SUM.match(text, position - 1) if position else None
        return (_SIGNS["ZAR" if lettered[1] == "R" else "NGN"], position - 1) if lettered else None
    return _SIGNS.get(f"{found['nation'] or ''}{found['sign']}", _SIGNS[found["sign"]]), found.start()


def unit_after(text: str, position: int) -> tuple[Unit, int] | None:
    """The longest unit that begins at `position`, and where it ends."""
    symbol = _SYMBOL_AFTER.match(text, position)
    # In "2024 $5" the sign is the next number's.
    leads_on = symbol and symbol[1] in _SIGNS and text[symbol.end() : symbol.end() + 2].strip()[:1].isdigit()
    best = (_SYMBOLS[symbol[1]], symbol.end()) if symbol and not leads_on else None
    end = position
    for _ in range(4):
        if not (word := _WORD_AFTER.match(text, end)):
            break
        end = word.end()
        if (unit := _NAMES.get(_key(text[position:end]).strip())) and (not best or end > best[1]):
            best = unit, end
    is_pounds = best and text[position : best[1]].lower().endswith(("pound", "pounds"))
    if best and is_pounds and _WEIGHING.search(text, max(0, position - 60), best[1] + 30):
        return POUND_MASS, best[1]
    return best


def nation_after(text: str, position: int) -> tuple[Unit, int] | None:
    """Whose dollars are meant, where that follows the amount: "$76 US"."""
    found = _NATION_AFTER.match(text, position)
    return (_SIGNS[_NATIONS.get(found["nation"], found["nation"])], found.end()) if found else None


def rate_after(text: str, position: int) -> tuple[str, int] | None:
    """What an amount is reckoned by, as in "a year" or "per barrel", and where that ends."""
    if not (found := _RATE.match(text, position)):
        return None
    word = (found["known"] or found["other"] or found["adverb"]).lower().replace(",", "")
    return _SAME_RATE.get(word, word), found.end()


def same_kind(one: str, other: str) -> bool:
    return one == other or other in _LOOSE_KINDS.get(one, ()) or one in _LOOSE_KINDS.get(other, ())


def is_currency(kind: str) -> bool:
    return kind in _CURRENCY_KINDS
