"""A job, rank or title read into its parts: the office, and the words that say which holder is meant."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from teller.text.offices import COURTESIES, FULL_TIME, OFFICES, POSTS, by_first_form
from teller.text.places import folded, known_place
from teller.text.roles import is_role_noun
from teller.text.sentences import words
from teller.text.vocabulary import PHRASE_ENDS

_LOOKS_BACK = re.compile(
    r"""\b(?: (?:[Ii]n|since|from|until)\ (?:\w+\ )?(?:19|20)\d\d | (?:years?|decades?)\ (?:ago|earlier)
        | at\ the\ time | under\ (?:former\ )?[A-Z]\w+ | (?:appointed|nominated|signed)\ by | when\ s?he\ was
        | served | predecessor | administration\ of | [A-Z]\w+(?:['’]s)?\ administration
        | was\ (?:an?|the) )\b""",
    re.VERBOSE,
)
_LEAVES_OFFICE = re.compile(
    r"""\b(?: ousted | fired | sacked | dismissed | removed | resign\w* | stepp?(?:s|ed|ing)?\ down
        | the\ late | die[sd] | death | passed\ away )\b""",
    re.VERBOSE,
)
_RANKS = by_first_form(
    """former = ex = retired = ret = onetime = then = late = emeritus = previous = past = ousted = fired
    = resigned, acting = interim = caretaker, deputy = vice = lieutenant = lt, assistant, associate,
    under, shadow, junior, elect = incoming = designate"""
)
# These make another office of it, where "former" and "acting" say how the same office is held.
LESSER_RANKS = words("deputy assistant associate under shadow junior")
_PARTIES = by_first_form(
    """republican = gop = r, democrat = democratic = dem = d, libertarian, tory = conservative, snp, ukip,
    labour = labor, liberal = lib, green, independent = i, reform, dup, plaid, bjp"""
)
_ALSO_ORDINARY = words("conservative labour labor liberal green independent reform")
_OF_A_PARTY = words("mp mep msp councillor senator representative mayor candidate peer leader")
_FIELDS = by_first_form(
    """health, education = schools, defence = defense = pentagon, foreign = state = external, justice,
    finance = treasury = financial = economy = economic = economics = budget, home = interior = homeland,
    transport = transportation, energy, environment = climate, agriculture = farming, housing, culture,
    business = commerce = trade = industry, labour = labor = employment = work, immigration, sport, tourism,
    intelligence, judiciary, oversight, appropriations, armed, communications = press, marketing, sales,
    law, history, physics, chemistry, biology, psychology, sociology, mathematics, engineering"""
)
_SIDES = [words("majority minority"), words("house senate")]
_STATES = by_first_form(
    """alabama = ala = al, alaska = ak, arizona = ariz = az, arkansas = ark = ar, california = calif = ca,
    colorado = colo = co, connecticut = conn = ct, delaware = del = de, florida = fla = fl, georgia = ga,
    hawaii = hi, idaho = id, illinois = ill = il, indiana = ind = in, iowa = ia, kansas = kan = ks,
    kentucky = ky, louisiana = la, maine = me, maryland = md, massachusetts = mass = ma, michigan = mich = mi,
    minnesota = minn = mn, mississippi = miss = ms, missouri = mo, montana = mont = mt, nebraska = neb = ne,
    nevada = nev = nv, new hampshire = nh, new jersey = nj, new mexico = nm, new york = ny,
    north carolina = nc, north dakota = nd, ohio = oh, oklahoma = okla = ok, oregon = ore = or,
    pennsylvania = pa = penn, rhode island = ri, south carolina = sc, south dakota = sd,
    tennessee = tenn = tn, texas = tex = tx, utah = ut, vermont = vt, virginia = va, washington = wash = wa,
    west virginia = wva = wv, wisconsin = wis = wisc = wi, wyoming = wyo = wy"""
)
_STATE_NAMES = frozenset(_STATES.values())
# Nearly any body's name may have these.
IN_ANY_NAME = PHRASE_ENDS | words(
    """university college school institute center centre company group inc ltd plc corp co council committee
    department office agency national city county district federal new senior chief executive general
    association union bank hospital police party foundation board trust service international global
    security white black"""
)
WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W\d_](?:[\w&]|['’](?!s\b)\w)*")
_LEADS_ON = words("of for at in from with on to")
_LONGEST_NAME = 3


@dataclass(frozen=True)
class Title:
    office: str
    """The same for "CEO" and "chief executive". It is "member" where only a party is given."""
    start: int
    end: int
    ranks: frozenset[str] = frozenset()
    parties: frozenset[str] = frozenset()
    states: frozenset[str] = frozenset()
    countries: frozenset[str] = frozenset()
    fields: frozenset[str] = frozenset()
    sides: frozenset[str] = frozenset()
    body: tuple[str, ...] = ()
    """All its other capitalised words, folded."""
    is_prefix: bool = False

    @property
    def names(self) -> frozenset[str]:
        """The words that tell its organisation or town from others."""
        return frozenset(self.body) - IN_ANY_NAME - _FIELDS.keys() - self.sides

    @property
    def is_full_time(self) -> bool:
        return self.office in FULL_TIME

    @property
    def is_one_post(self) -> bool:
        """False of a calling or a general word, such as "economist" and "official"."""
        return self.office in POSTS

    @property
    def sits_for_a_state(self) -> bool:
        return self.office in ("member", "senator", "representative", "governor", "attorney general")

    def is_described_by(self, other: "Title") -> bool:
        """Whether "the mayor" or "the deputy mayor" may mean the holder of this title."""
        is_elsewhere = any(
            a and not a & b for a, b in ((other.names, self.names), (other.fields, self.fields))
        )
        return self.office == other.office and self.ranks == other.ranks and not is_elsewhere

    def may_abbreviate(self, other: "Title") -> bool:
        """Whether either names its body by the initials of the other's."""
        return any(
            re.search(".*".join(map(re.escape, name)), " ".join(long.body))
            or (long.countries and len(name) < 5)
            for short, long in ((self, other), (other, self))
            for name in short.names
            if len(name) < 6 and len(long.body) > 1
        )


def looks_back(sentence: str) -> bool:
    """Whether the sentence may tell of a time when people had other titles."""
    return bool(_LOOKS_BACK.search(sentence))


def tells_of_leaving(sentence: str) -> bool:
    """Whether someone in the sentence may be losing an office, so that "former" is as true as not."""
    return bool(_LEAVES_OFFICE.search(sentence))


def are_opposite_sides(one: frozenset[str], other: frozenset[str]) -> bool:
    return any(one & pair and other & pair and not one & other & pair for pair in _SIDES)


def is_rank(word: str) -> bool:
    return folded(word) in _RANKS


@lru_cache(maxsize=20_000)
def is_title_word(word: str) -> bool:
    plain = folded(word).removesuffix("-elect").removesuffix("-designate")
    return plain.rpartition("-")[2] in OFFICES or plain in ("tory", "peer") or is_role_noun(plain)


def party_tag(party: str, state: str, start: int, end: int) -> Title:
    """From the two halves of "R-Ky."."""
    states = frozenset(filter(None, [_STATES.get(folded(state))]))
    return Title("member", start, end, parties=frozenset({_PARTIES[party.lower()]}), states=states)


def titles_in(text: str, start: int, end: int) -> list[Title]:
    """Each title in a stretch that describes one person, such as "chair and former finance chief of Acme"."""
    found = list(WORD.finditer(text, start, end))
    plain = [folded(each[0]) for each in found]
    titles: list[Title] = []
    at = first = 0
    while at < len(found):
        office, length = _office_at(plain, at)
        is_an_owner = text.startswith(("'s ", "’s "), found[at + length - 1].end())
        if not office or is_an_owner or _only_qualifies(plain, at, length):
            if (
                plain[at] in PHRASE_ENDS
                and plain[at] not in ("us", "then")
                and plain[at : at + 2] != ["under", "secretary"]
            ):
                first = at + 1
            at += 1
            continue
        last = _end_of_title(plain, at + length)
        rest = [*found[first:at], *found[at + length : last]]
        stop = found[last - 1].end()
        stop += text[stop : stop + 1] == "." and stop < end
        title = _with_parts(Title(office, found[first].start(), stop), rest, plain[at])
        # In "former chair and chief executive" both are past.
        if titles and plain[first - 1] == "and" and "former" in titles[-1].ranks:
            title = replace(title, ranks=title.ranks | {"former"})
        titles.append(title)
        at = first = last
    return titles


def _office_at(plain: list[str], at: int) -> tuple[str | None, int]:
    for length in range(min(_LONGEST_NAME, len(plain) - at), 0, -1):
        if office := OFFICES.get(" ".join(plain[at : at + length])):
            return office, length
    if plain[at] in _PARTIES:
        return ("member" if plain[at] in ("republican", "democrat", "tory") else None), 1
    return (plain[at] if is_title_word(plain[at]) else None), 1


def _only_qualifies(plain: list[str], at: int, length: int) -> bool:
    """True of the first word in "deputy mayor", "Republican senator" and "justice minister"."""
    qualifies = plain[at] in _RANKS or plain[at] in _PARTIES or plain[at] in _FIELDS
    is_adjective = plain[at] in ("chief", "executive", "general", "head", "principal", "major", "fellow")
    if length > 1 or not (qualifies or is_adjective or plain[at].endswith("an")):
        return False
    if plain[at].endswith("man"):
        return False
    ahead = plain[at + 1 : at + (6 if plain[at] in _RANKS else 4)]
    before_a_stop = next((ahead[:n] for n, word in enumerate(ahead) if word in PHRASE_ENDS - {"us"}), ahead)
    return any(is_title_word(word) and word not in COURTESIES and word != "dr" for word in before_a_stop)


def _end_of_title(plain: list[str], at: int) -> int:
    """Past the "of the Bank of Norland" that may follow the office."""
    at += plain[at : at + 1] in (["elect"], ["designate"], ["emeritus"])
    if at == len(plain) or plain[at] not in _LEADS_ON:
        return at
    for end in range(at + 1, len(plain)):
        if plain[end] == "and" and any(map(is_title_word, plain[end + 1 : end + 6])):
            return end
        if plain[end] in ("dr", "prof", "professor", "sir"):
            return end
    return len(plain)


def _with_parts(title: Title, rest: list[re.Match[str]], head: str) -> Title:
    plain = [folded(each[0]) for each in rest]
    # In "an aide to former Republican Senator Lee" the rank and the party are another's.
    own = next((at for at, word in enumerate(plain) if word in _LEADS_ON), len(plain))
    ranks = {_RANKS[word] for word in plain[:own] if word in _RANKS}
    parties = {
        _PARTIES[word]
        for word, written in zip([head, *plain[:own]], ["", *(each[0] for each in rest)], strict=False)
        if word in _PARTIES and len(word) > 1
        if word not in _ALSO_ORDINARY or (written.istitle() and title.office in _OF_A_PARTY)
    }
    states, countries, body, at = set(), set(), [], 0
    while at < len(rest):
        name, length = _place_at(plain, at) if rest[at][0][0].isupper() else ("", 1)
        if name in _STATE_NAMES:
            states.add(name)
        elif name:
            countries.add(name)
        elif rest[at][0][0].isupper() and plain[at] not in _RANKS and plain[at] not in _PARTIES:
            body.append(plain[at])
        at += length
    fields = {_FIELDS[word] for word in plain if word in _FIELDS and word != "state"}
    if title.office == "minister" and plain[own : own + 3] == ["of", "state"] and not fields:
        fields.add("foreign")
    if title.office == "vp":
        title, ranks = replace(title, office="president"), {*ranks, "deputy"}
    return replace(
        title,
        ranks=frozenset(ranks),
        parties=frozenset(parties),
        states=frozenset(states),
        countries=frozenset(countries),
        fields=frozenset(fields),
        sides=frozenset(
            word for word in plain if any(word in pair for pair in _SIDES) and "white" not in plain
        ),
        body=tuple(body),
    )


def _place_at(plain: list[str], at: int) -> tuple[str, int]:
    """A US state's name or a country's code, and how many words it takes."""
    for length in range(min(_LONGEST_NAME, len(plain) - at), 0, -1):
        name = " ".join(plain[at : at + length])
        if name in _STATE_NAMES:
            return name, length
        if (place := known_place(name)) and place.is_country and name != "island":
            return place.key, length
    return "", 1
