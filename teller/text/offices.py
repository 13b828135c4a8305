"""The offices that people hold: the words for each, and which of them one person does not have together."""

import re

from teller.text.roles import conflict, role_of
from teller.text.sentences import words


def by_first_form(rows: str) -> dict[str, str]:
    """From "a = b = c, d" to the first name in its row for each of a, b, c and d."""
    split = ([" ".join(form.split()) for form in row.split("=")] for row in rows.split(","))
    return {form: row[0] for row in split for form in row}


def _rows(*rows: str) -> list[frozenset[str]]:
    return [frozenset(" ".join(office.split()) for office in row.split(",")) for row in rows]


OFFICES = by_first_form(
    """
    senator = sen = sens, representative = rep = reps = congressman = congresswoman = member of congress,
    governor = gov, mp = member of parliament, mep, msp, prime minister = pm = premier = taoiseach,
    first minister, chief minister, minister = secretary, president = pres, vp, mayor, speaker, whip,
    councillor = cllr = councilor = councilman = councilwoman = council member = councilmember = alderman,
    attorney general, solicitor general, inspector general, surgeon general, ambassador = envoy, chancellor,
    secretary general = general secretary, director general, chief of staff, press secretary, first lady,
    chair = chairman = chairwoman = chairperson, chief executive = ceo = chief executive officer = chief exec,
    managing director, executive director, treasurer, commissioner, administrator, general manager,
    chief financial officer = cfo = finance director = finance chief = chief finance officer,
    chief operating officer = coo = chief operations officer, chief technology officer = cto,
    spokesperson = spokesman = spokeswoman = press officer, adviser = advisor, founder = cofounder,
    professor = prof, dr, lecturer, doctor = physician = gp, surgeon, nurse, midwife, paramedic, pharmacist,
    headteacher = head teacher = principal = headmaster = headmistress, teacher,
    general = gen, lieutenant general = lt gen, major general = maj gen,
    brigadier = brig gen = brigadier general,
    colonel = col, lieutenant colonel = lt col, major = maj, captain = capt, lieutenant = lt = lieut,
    sergeant = sgt, corporal = cpl, admiral = adm, commander = cmdr, marshal,
    constable = pc, inspector = insp, chief inspector = dci, superintendent = supt, chief superintendent,
    chief constable, sheriff, police chief = chief of police, detective = det,
    judge, justice, chief justice, magistrate, coroner, prosecutor, district attorney,
    lawyer = attorney = solicitor = barrister = counsel,
    pope, cardinal, archbishop, bishop, priest = vicar, reverend = rev, rabbi, imam,
    king, queen, prince, princess, duke, duchess, sir, lord, dame, baroness, mr, mrs, ms, miss, mx,
    coach, goalkeeper, defender, midfielder, striker, quarterback, editor, reporter, fellow, curator
    """
)
COURTESIES = words("mr mrs ms miss mx")
# Whoever has one office of a row does not have another of it at the same time.
_RIVALS = _rows(
    """senator, representative, governor, mayor, president, councillor, attorney general, ambassador,
        judge, sheriff, prime minister, spokesperson""",
    "senator, representative, governor, mayor, minister, ambassador, councillor, chief of staff",
    "prime minister, president, chancellor, minister, speaker, first minister, king, queen",
    "mp, mep, msp, councillor, mayor, senator",
    """chief executive, chair, chief financial officer, chief operating officer, chief technology officer,
        spokesperson, treasurer""",
    "chair, managing director, executive director, director general, secretary general, spokesperson",
    "chief of staff, press secretary",
    "attorney general, solicitor general, inspector general, surgeon general, district attorney",
    "speaker, whip",
    "leader, whip",
    "director, spokesperson",
    """general, brigadier, colonel, major, captain, lieutenant, sergeant, corporal, admiral""",
    "lieutenant general, major general, brigadier, lieutenant colonel, colonel, major, captain",
    "lieutenant colonel, general, lieutenant, sergeant",
    """constable, sergeant, inspector, chief inspector, superintendent, chief superintendent,
        chief constable, commissioner""",
    "sheriff, police chief, sergeant, lieutenant, captain",
    "judge, prosecutor, coroner, district attorney",
    "doctor, nurse, paramedic, pharmacist",
    "surgeon, nurse, midwife, paramedic",
    "professor, lecturer",
    "pope, cardinal, rabbi, imam",
    "pope, archbishop, bishop, priest, rabbi, imam",
    "king, queen, prince, princess",
    "sir, lord",
    "coach, goalkeeper, defender, midfielder, striker, quarterback",
)
# Offices of which a person has one at a time, so that another body's name beside it is no second job.
FULL_TIME = words("mayor mp governor sheriff president spokesperson coach chancellor commissioner") | {
    "chief executive", "chief financial officer", "chief operating officer", "managing director",
    "executive director", "secretary general", "director general", "police chief", "chief constable",
    "district attorney", "headteacher",
}  # fmt: skip
POSTS = FULL_TIME.union(*_RIVALS) - words("doctor nurse surgeon lecturer general")
_HOLDING = {"chair": ["chaired", "chairing"], "senator": ["senate"], "professor": ["professorship"]}
# A writer may fairly use any word of a row for someone whom a document describes by another.
_AKIN = _rows(
    "professor, dr, lecturer, researcher, scientist, scholar, fellow, analyst, specialist, academic, author",
    "doctor, dr, surgeon, professor, specialist, consultant",
    "lawyer, prosecutor, district attorney, attorney general, solicitor general",
    "judge, justice, chief justice, magistrate",
    "adviser, strategist, consultant, aide, assistant",
    "spokesperson, press secretary",
    "director, manager, executive director, managing director, director general, general manager",
    "chief executive, managing director, administrator",
    "founder, owner",
    "coach, manager",
    "reporter, journalist, correspondent, columnist, editor",
    "priest, reverend, pastor, minister",
    "teacher, headteacher",
    "chancellor, minister",
    "sheriff, police chief, chief constable",
    "detective, constable, sergeant, inspector, chief inspector, superintendent",
    "commander, general, admiral, colonel, captain, lieutenant general, major general",
)
_HONOURS = COURTESIES | words("dr sir dame lord baroness reverend")
_JOBS = (
    frozenset(OFFICES.values()).union(*_AKIN)
    - _HONOURS
    - words("aide assistant specialist fellow author defender")
)
_A_SCIENCE = re.compile(r"\w+(?:ologist|icist|ician|omist|[aeo]trist|chemist|storian)", re.VERBOSE)


def names_the_office(text: str, office: str) -> bool:
    """Whether the text has a word for the office, or for holding it: "chairs", "the Senate"."""
    forms = [form for form, each in OFFICES.items() if each == office] + _HOLDING.get(office, [])
    return bool(re.search(rf"\b(?:{'|'.join(map(re.escape, forms or [office]))})s?\b", text, re.IGNORECASE))


def are_rival_offices(one: str, other: str) -> bool:
    return one != other and any(one in row and other in row for row in _RIVALS)


def is_a_job(office: str) -> bool:
    """False of an honour, and of a word such as "official" or "critic" that fits many jobs."""
    return office in _JOBS or _is_a_scientist(office)


def are_akin(one: str, other: str) -> bool:
    """True of "professor" and "economist", and of "adviser" and "strategist"."""
    if _is_a_scientist(one) != _is_a_scientist(other):
        return bool({one, other} & (_AKIN[0] | _AKIN[1]))
    return one == other or any(one in row and other in row for row in _AKIN)


def are_apart(one: str, other: str) -> bool:
    """Whether the two belong to different walks of life, as a nurse and a mayor do."""
    if not (is_a_job(one) and is_a_job(other)) or are_akin(one, other):
        return False
    callings = [role_of("scientist" if _is_a_scientist(each) else each) for each in (one, other)]
    if "spokesperson" in (one, other):
        return any(each.callings & {"learning", "medicine", "sport"} for each in callings)
    return conflict(*callings) and not {one, other} & words(
        "adviser founder owner manager director treasurer president"
    )


def _is_a_scientist(office: str) -> bool:
    return bool(_A_SCIENCE.fullmatch(office)) and office not in ("politician", "musician", "technician")
